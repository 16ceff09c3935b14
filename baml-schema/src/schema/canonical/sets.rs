//! A schema as a graph of sets of JSON values.

use crate::constraint::Keywords;
use serde_json::{Number, Value};
use std::cmp::Ordering;

/// An index into [`Sets::sets`].
pub(super) type SetId = usize;
/// An index into [`Sets::members`].
pub(super) type MemberId = usize;

pub(super) struct Sets {
    pub root: SetId,
    pub sets: Vec<Set>,
    pub members: Vec<SetMember>,
}

/// A union. With nothing in it, it has no values.
#[derive(Clone, Default)]
pub(super) struct Set {
    /// Distinct, and sorted by [`compare_constants`].
    pub constants: Vec<Value>,
    pub members: Vec<MemberId>,
}

/// Values of one kind.
pub(super) struct SetMember {
    pub shape: MemberShape,
    pub keywords: Keywords,
}

pub(super) enum MemberShape {
    Any,
    Number,
    String,
    Integer,
    /// `prefix` is `None` for a list.
    Array {
        prefix: Option<Vec<SetId>>,
        rest: SetId,
    },
    /// `properties` is sorted by name. It is `None` for a map, and `keys` is when any string will do.
    Object {
        properties: Option<Vec<(String, SetProperty)>>,
        keys: Option<SetId>,
        rest: SetId,
    },
}

#[derive(Clone, Copy)]
pub(super) struct SetProperty {
    pub values: SetId,
    pub required: bool,
}

/// The kinds of value, in the order that a union lists them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum ValueKind {
    Null,
    Bool,
    Number,
    String,
    Integer,
    Array,
    Object,
    Any,
}

impl Set {
    pub fn is_empty(&self) -> bool {
        self.constants.is_empty() && self.members.is_empty()
    }
}

impl ValueKind {
    pub fn of(constant: &Value) -> ValueKind {
        match constant {
            Value::Null => ValueKind::Null,
            Value::Bool(_) => ValueKind::Bool,
            Value::Number(_) => ValueKind::Number,
            _ => ValueKind::String,
        }
    }
}

impl MemberShape {
    pub fn kind(&self) -> ValueKind {
        match self {
            MemberShape::Any => ValueKind::Any,
            MemberShape::Number => ValueKind::Number,
            MemberShape::String => ValueKind::String,
            MemberShape::Integer => ValueKind::Integer,
            MemberShape::Array { .. } => ValueKind::Array,
            MemberShape::Object { .. } => ValueKind::Object,
        }
    }

    /// Those that it declares, if it is an object.
    pub fn properties(&self) -> &[(String, SetProperty)] {
        if let MemberShape::Object { properties: Some(properties), .. } = self { properties } else { &[] }
    }

    pub fn property(&self, name: &str) -> Option<SetProperty> {
        let properties = self.properties();
        Some(properties[properties.binary_search_by_key(&name, |(known, _)| known).ok()?].1)
    }

    /// The sets inside it. The last is `rest`.
    pub fn children(&self) -> Vec<SetId> {
        let (mut children, rest) = match self {
            MemberShape::Array { prefix, rest } => (prefix.clone().unwrap_or_default(), rest),
            MemberShape::Object { keys, rest, .. } => {
                let mut children: Vec<_> = self.properties().iter().map(|(_, property)| property.values).collect();
                children.extend(*keys);
                (children, rest)
            }
            _ => return Vec::new(),
        };
        children.push(*rest);
        children
    }
}

pub(super) fn compare_numbers(a: &Number, b: &Number) -> Ordering {
    let double = |number: &Number| number.as_f64().unwrap_or(0.0);
    let whole = |number: &Number| number.as_i128().unwrap_or(double(number) as i128);
    double(a).partial_cmp(&double(b)).unwrap_or(Ordering::Equal).then_with(|| whole(a).cmp(&whole(b)))
}

/// `-0` is a constant of its own, and comes before `0`.
pub(super) fn compare_constants(a: &Value, b: &Value) -> Ordering {
    match (a, b) {
        (Value::Bool(a), Value::Bool(b)) => a.cmp(b),
        (Value::String(a), Value::String(b)) => a.cmp(b),
        (Value::Number(a), Value::Number(b)) => compare_numbers(a, b).then(b.is_f64().cmp(&a.is_f64())),
        _ => ValueKind::of(a).cmp(&ValueKind::of(b)),
    }
}
