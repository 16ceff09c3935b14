//! Values that an expression owns: constants, refs and computed results. They are cheap to clone.

use super::failure::{Outcome, invalid};
use super::number::Number;
use super::text::SharedText;
use crate::scalar::{Constant, Meaning, Rank, Scale};
use crate::view::{Category, Declaration};
use crate::wording;
use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

#[derive(Clone)]
pub(crate) enum Data {
    None,
    Bool(bool),
    Number(Number),
    Text(SharedText),
    Ranked(Arc<Ranked>),
    List(Arc<OwnedList>),
    Map(Arc<OwnedMap>),
    Record(Arc<OwnedRecord>),
}

/// A string that compares by its place on a scale, as a date does.
pub(crate) struct Ranked {
    pub text: String,
    pub scale: &'static Scale,
    pub rank: Rank,
}

pub(crate) struct OwnedList {
    pub items: Vec<Data>,
    /// Built by the first `in`.
    pub(super) index: OnceLock<Box<HashIndex>>,
}

/// Finds equal values in a list by their hashes.
pub(super) struct HashIndex {
    /// Strings are hashed as values on this scale, since they compare as such.
    pub scale: Option<&'static Scale>,
    /// Strings are compared with enum values, which must then hash by name alone.
    pub by_name: bool,
    pub positions: HashMap<u64, Vec<usize>>,
}

pub(crate) struct OwnedMap {
    pub entries: Vec<(Data, Data)>,
    /// Built by the first lookup.
    pub(super) by_key: OnceLock<HashMap<String, usize>>,
}

pub(crate) struct OwnedRecord {
    pub declaration: Arc<dyn Declaration>,
    pub variant: usize,
    pub category: Category,
    /// In declaration order.
    pub fields: Vec<Data>,
}

impl Data {
    pub fn list(items: Vec<Data>) -> Data {
        Data::List(Arc::new(OwnedList { items, index: OnceLock::new() }))
    }

    pub fn map(entries: Vec<(Data, Data)>) -> Data {
        Data::Map(Arc::new(OwnedMap { entries, by_key: OnceLock::new() }))
    }

    /// The strings among a list's items, or a map's keys.
    pub fn names(&self) -> Vec<&str> {
        let values: Vec<_> = match self {
            Data::List(list) => list.items.iter().collect(),
            Data::Map(map) => map.entries.iter().map(|(key, _)| key).collect(),
            _ => Vec::new(),
        };
        values.into_iter().filter_map(|value| if let Data::Text(text) = value { Some(&**text) } else { None }).collect()
    }

    /// The value of a scalar that is spelt as `text`.
    pub fn spelt(text: String, meaning: Meaning) -> Outcome<Data> {
        match meaning {
            Meaning::Verbatim | Meaning::OwnSpelling => Ok(Data::Text(text.into())),
            Meaning::Integer => Ok(Data::Number(Number::from_digits(&text))),
            Meaning::Decimal => Number::from_decimal(&text).map(Data::Number),
            Meaning::Ranked(scale) => Ok(Data::Ranked(Arc::new(Ranked { rank: rank(scale, &text)?, text, scale }))),
        }
    }
}

impl From<Constant> for Data {
    fn from(constant: Constant) -> Data {
        match constant {
            Constant::Bool(value) => Data::Bool(value),
            Constant::Int(value) => Data::Number(Number::Int(value)),
            Constant::BigInt(digits) => Data::Number(Number::from_digits(&digits)),
            Constant::Float(value) => Data::Number(Number::Float(value)),
            Constant::String(text) => Data::Text((*text).into()),
        }
    }
}

impl OwnedRecord {
    /// The Rust name of its variant, or of its struct.
    pub fn label(&self) -> &str {
        match self.category {
            Category::Enum => self.declaration.variant_name(self.variant, None),
            _ => self.declaration.name(),
        }
    }

    pub fn named_fields(&self) -> impl Iterator<Item = (&str, &Data)> + Clone {
        self.fields.iter().enumerate().map(|(index, value)| (self.declaration.field_name(self.variant, index), value))
    }
}

pub(super) fn rank(scale: &Scale, text: &str) -> Outcome<Rank> {
    (scale.rank)(text).ok_or_else(|| invalid(format!("{} is not a valid {}", wording::quoted(text), scale.name)))
}
