//! The nodes that a Rust enum becomes: a union, its tags, or bare names.

use super::key::{Key, Names};
use super::node_id::NodeId;
use serde_json::Value;
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Tag {
    pub name: Arc<str>,
    pub also: Vec<Arc<str>>,
    /// For an `other` variant: it takes every string but these.
    pub all_but: Option<Vec<Arc<str>>>,
}

/// An enum of bare names.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Enum {
    pub values: Vec<EnumValue>,
    /// Indexes into `values`.
    pub names: Names,
    /// The value that takes every unknown name.
    pub other: Option<usize>,
    /// Its values travel as integers, and their names are those integers' digits.
    pub is_numbered: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct EnumValue {
    /// Its index among the Rust enum's variants.
    pub variant: usize,
    pub rust_name: Arc<str>,
    pub name: Arc<str>,
    /// On one line.
    pub description: Option<String>,
}

#[derive(Clone)]
pub(crate) struct Union {
    pub members: Vec<Member>,
    pub selector: Selector,
    /// Indexes into `members`, for the tagged ones.
    pub names: Names,
    /// The member that takes every unknown tag.
    pub other: Option<usize>,
    /// The members that no tag selects.
    pub untagged: Vec<usize>,
    pub choice: Choice,
}

/// Which untagged member wins when several fit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    FewestUnreadKeys,
    First,
}

#[derive(Clone)]
pub(crate) struct Member {
    /// Its index among the Rust enum's variants.
    pub variant: usize,
    pub rust_name: Arc<str>,
    pub name: Arc<str>,
    pub has_fields: bool,
    /// The whole member, tag included.
    pub node: NodeId,
}

/// Where a value says which member it is.
#[derive(Clone)]
pub(crate) enum Selector {
    Nowhere,
    /// Apart from the value, as a tool's name is. The union has only that member.
    Known,
    /// In the string itself, or in an object's only key.
    Outside,
    /// In this field.
    Field(Key),
}

impl Tag {
    /// One with no other names.
    pub fn new(name: Arc<str>) -> Tag {
        Tag { name, also: Vec::new(), all_but: None }
    }

    /// Whether the decoder takes exactly this string for it.
    pub fn takes(&self, text: &str) -> bool {
        let is_among = |names: &[Arc<str>]| names.iter().any(|name| **name == *text);
        *self.name == *text || is_among(&self.also) || self.all_but.as_deref().is_some_and(|known| !is_among(known))
    }
}

impl Union {
    #[inline]
    pub fn member_of(&self, variant: usize) -> Option<&Member> {
        by_variant(&self.members, variant, |member| member.variant)
    }
}

impl Enum {
    /// One of its values, as the wire has it.
    pub fn json_of(&self, value: &EnumValue) -> Value {
        let number = self.is_numbered.then(|| value.name.parse().ok()).flatten();
        number.map_or_else(|| (*value.name).into(), Value::Number)
    }

    #[inline]
    pub fn value_of(&self, variant: usize) -> Option<&EnumValue> {
        by_variant(&self.values, variant, |value| value.variant)
    }
}

/// Rows are in variant order, and at their variant's index unless an earlier one is skipped.
#[inline]
fn by_variant<T>(rows: &[T], variant: usize, variant_of: impl Fn(&T) -> usize) -> Option<&T> {
    match rows.get(variant) {
        Some(row) if variant_of(row) == variant => Some(row),
        _ => rows.binary_search_by_key(&variant, variant_of).ok().map(|at| &rows[at]),
    }
}
