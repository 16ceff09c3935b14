//! The values of expressions: borrowed from the Rust value where possible, and owned where computed.

use super::text::{self, Text};
use super::{Failure, Number, Outcome};
use crate::scalar::Literal;
use crate::scalar::{Meaning, Rank, Scale};
use crate::source::derived::definition::{Definition, Style, Variant};
use crate::view::{Entries, Fields, Items, Record, Unavailable, View};
use crate::wording;
use std::collections::HashMap;
use std::ops::{ControlFlow, Range};
use std::sync::{Arc, OnceLock};

#[derive(Clone)]
pub(crate) enum Value<'a> {
    Data(Data),
    Str(&'a str),
    List(&'a dyn Items),
    Map(&'a dyn Entries),
    /// A struct with named fields, or an enum value.
    Record(Record<'a>),
}

/// An owned value, cheap to clone.
#[derive(Clone)]
pub(crate) enum Data {
    None,
    Bool(bool),
    Number(Number),
    Text(Text),
    Ranked(Arc<Ranked>),
    List(Arc<List>),
    Map(Arc<Map>),
    Record(Arc<OwnedRecord>),
}

pub(crate) struct Ranked {
    pub text: String,
    pub scale: &'static Scale,
    pub rank: Rank,
}

pub(crate) struct List {
    pub items: Vec<Data>,
    /// Built by the first `in`.
    pub(super) index: OnceLock<super::compare::Index>,
}

pub(crate) struct Map {
    pub entries: Vec<(Data, Data)>,
    by_key: OnceLock<HashMap<String, usize>>,
}

pub(crate) struct OwnedRecord {
    pub definition: &'static Definition,
    pub variant: &'static Variant,
    /// In declaration order.
    pub fields: Vec<Data>,
}

impl Data {
    pub fn list(items: Vec<Data>) -> Data {
        Data::List(Arc::new(List { items, index: OnceLock::new() }))
    }

    pub fn map(entries: Vec<(Data, Data)>) -> Data {
        Data::Map(Arc::new(Map { entries, by_key: OnceLock::new() }))
    }

    pub fn record(definition: &'static Definition, variant: usize, fields: Vec<Data>) -> Data {
        Data::Record(Arc::new(OwnedRecord { definition, variant: &definition.variants()[variant], fields }))
    }

    /// A copy of a Rust value, which may be nested `depth` levels deep.
    pub fn copy(view: View<'_>, depth: usize) -> Outcome<Data> {
        match view {
            View::Temporary(value) => Data::copy(value.view(), depth),
            view => Value::of(view, depth)?.into_data(depth),
        }
    }

    pub fn literal(literal: Literal) -> Data {
        match literal {
            Literal::Bool(value) => Data::Bool(value),
            Literal::Int(value) => Data::Number(Number::Int(value)),
            Literal::BigInt(digits) => Data::Number(Number::from_digits(digits)),
            Literal::Float(value) => Data::Number(Number::Float(value)),
            Literal::String(text) => Data::Text(text.into()),
        }
    }

    pub fn text(text: String, meaning: Meaning) -> Outcome<Data> {
        match meaning {
            Meaning::Verbatim | Meaning::Normalized => Ok(Data::Text(text.into())),
            Meaning::Decimal => Number::from_decimal(&text).map(Data::Number),
            Meaning::Ranked(scale) => Ok(Data::Ranked(Arc::new(Ranked { rank: rank(scale, &text)?, text, scale }))),
        }
    }
}

pub(super) fn rank(scale: &Scale, text: &str) -> Outcome<Rank> {
    (scale.rank)(text)
        .ok_or_else(|| Failure::invalid(format!("{} is not a valid {}", wording::quoted(text), scale.name)))
}

fn deeper(depth: usize) -> Outcome<usize> {
    depth.checked_sub(1).ok_or(Failure::TooDeep)
}

impl From<Number> for Value<'_> {
    #[inline]
    fn from(number: Number) -> Self {
        Value::Data(Data::Number(number))
    }
}

impl From<bool> for Value<'_> {
    #[inline]
    fn from(value: bool) -> Self {
        Value::Data(Data::Bool(value))
    }
}

impl From<String> for Value<'_> {
    fn from(text: String) -> Self {
        Value::Data(Data::Text(text.into()))
    }
}

impl<'a> Value<'a> {
    /// `depth` bounds whatever has to be copied.
    #[inline]
    pub fn of(view: View<'a>, depth: usize) -> Outcome<Value<'a>> {
        // The views that nest are told apart first, so that the others' temporaries stay off a deep stack.
        match view {
            View::Temporary(value) => Data::copy(value.view(), depth).map(Value::Data),
            View::Record(record) if !record.definition.is_enum() && record.variant().style != Style::Named => {
                Value::content(record, depth)
            }
            View::Tuple(fields, length) => Value::tuple(fields, length, depth),
            flat => Value::of_flat(flat),
        }
    }

    /// For a view that needs no look inside.
    #[inline]
    fn of_flat(view: View<'a>) -> Outcome<Value<'a>> {
        Ok(match view {
            View::Bool(value) => value.into(),
            View::Int(value) => Number::Int(value.into()).into(),
            View::UInt(value) => Number::Int(value.into()).into(),
            View::Float(value) => Number::Float(value).into(),
            View::Float32(value) => Number::from_f32(value).into(),
            View::Digits(digits) => Number::from_digits(&digits).into(),
            View::Str(text) => Value::Str(text),
            View::Text(text, kind) => Value::Data(Data::text(text, kind.meaning)?),
            View::List(items) => Value::List(items),
            View::Map(entries) => Value::Map(entries),
            View::Record(record) => Value::Record(record),
            View::Unavailable(Unavailable::Cycle) => return Err(Failure::TooDeep),
            View::Unavailable(why) => return Err(Failure::invalid(why.reason())),
            View::Null | View::Temporary(_) | View::Tuple(..) => Value::Data(Data::None),
        })
    }

    fn tuple(fields: &dyn Fields, length: usize, depth: usize) -> Outcome<Value<'a>> {
        Ok(Value::Data(Data::list(copy_fields(fields, length, depth)?)))
    }

    /// What a struct or a variant holds: a newtype is its value, and numbered fields are a list.
    pub fn content(record: Record<'a>, depth: usize) -> Outcome<Value<'a>> {
        let variant = record.variant();
        match variant.style {
            Style::Named => Ok(Value::Record(record)),
            Style::Unit => Ok(Value::Data(Data::None)),
            Style::Literal(literal) => Ok(Value::Data(Data::literal(literal))),
            Style::Newtype(index) => Value::of(record.fields.field(index).view(), deeper(depth)?),
            Style::Tuple => Value::tuple(record.fields, variant.fields.len(), depth),
        }
    }

    pub fn into_data(self, depth: usize) -> Outcome<Data> {
        match self {
            Value::Data(data) => Ok(data),
            Value::Str(text) => Ok(Data::Text(text.into())),
            Value::Record(record) => copy_record(record, depth),
            Value::List(items) => copy_items(items, depth),
            Value::Map(entries) => copy_entries(entries, depth),
        }
    }

    /// For a message: what kind of value this is.
    pub fn noun(&self) -> &'static str {
        match self {
            Value::Data(Data::None) => "none",
            Value::Data(Data::Bool(_)) => "a boolean",
            Value::Data(Data::Number(_)) => "a number",
            Value::Str(_) | Value::Data(Data::Text(_) | Data::Ranked(_)) => "a string",
            Value::List(_) | Value::Data(Data::List(_)) => "a list",
            Value::Map(_) | Value::Data(Data::Map(_)) => "a map",
            Value::Record(_) | Value::Data(Data::Record(_)) => "an object",
        }
    }

    #[cold]
    pub fn expected(&self, wanted: &str) -> Failure {
        let reason = format!("expected {wanted}, found {}", self.noun());
        if self.is_none() { Failure::Missing(reason) } else { Failure::Invalid(reason) }
    }

    pub fn is_none(&self) -> bool {
        matches!(self, Value::Data(Data::None))
    }

    #[inline]
    pub fn boolean(&self) -> Outcome<bool> {
        if let Value::Data(Data::Bool(value)) = self { Ok(*value) } else { Err(self.expected("a boolean")) }
    }

    #[inline]
    pub fn number(&self) -> Outcome<&Number> {
        if let Value::Data(Data::Number(number)) = self { Ok(number) } else { Err(self.expected("a number")) }
    }

    pub fn integer(&self) -> Outcome<i128> {
        if let Value::Data(Data::Number(Number::Int(value))) = self {
            Ok(*value)
        } else {
            Err(self.expected("an integer"))
        }
    }

    #[inline]
    pub fn as_str(&self) -> Option<&str> {
        match self {
            Value::Str(text) => Some(text),
            Value::Data(Data::Text(text)) => Some(text),
            Value::Data(Data::Ranked(ranked)) => Some(&ranked.text),
            _ => None,
        }
    }

    #[inline]
    pub fn string(&self) -> Outcome<&str> {
        self.as_str().ok_or_else(|| self.expected("a string"))
    }

    /// The variant that an enum value holds.
    pub fn variant(&self) -> Option<&'static Variant> {
        match self {
            Value::Record(record) if record.definition.is_enum() => Some(record.variant()),
            Value::Data(Data::Record(record)) if record.definition.is_enum() => Some(record.variant),
            _ => None,
        }
    }

    /// A string, or the Rust name of an enum value's variant.
    pub fn name(&self) -> Option<&str> {
        self.as_str().or_else(|| self.variant().map(|variant| variant.name))
    }

    pub fn is_list(&self) -> bool {
        matches!(self, Value::List(_) | Value::Data(Data::List(_)))
    }

    pub fn is_map(&self) -> bool {
        matches!(self, Value::Map(_) | Value::Data(Data::Map(_)))
    }

    #[inline]
    pub fn length(&self) -> Outcome<usize> {
        match self {
            Value::List(items) => Ok(items.len()),
            Value::Map(entries) => Ok(entries.len()),
            Value::Data(Data::List(list)) => Ok(list.items.len()),
            Value::Data(Data::Map(map)) => Ok(map.entries.len()),
            Value::Data(Data::Text(text)) => Ok(text.char_count()),
            _ => {
                self.as_str().map(|text| text.chars().count()).ok_or_else(|| self.expected("a string, a list or a map"))
            }
        }
    }

    /// Visits a list's items until `visit` breaks or fails.
    pub fn for_each(&self, depth: usize, visit: &mut dyn FnMut(Value<'a>) -> Outcome<ControlFlow<()>>) -> Outcome<()> {
        let mut failure = None;
        let mut step = |item: Outcome<Value<'a>>| {
            item.and_then(&mut *visit).unwrap_or_else(|error| {
                failure = Some(error);
                ControlFlow::Break(())
            })
        };
        let _ = match self {
            Value::List(items) => items.visit(&mut |view| step(Value::of(view, depth))),
            Value::Data(Data::List(list)) => list.items.iter().try_for_each(|item| step(Ok(Value::Data(item.clone())))),
            _ => return Err(self.expected("a list")),
        };
        failure.map_or(Ok(()), Err)
    }

    pub fn item(&self, index: usize, depth: usize) -> Outcome<Option<Value<'a>>> {
        match self {
            Value::List(items) => items.get(index).map(|view| Value::of(view, depth)).transpose(),
            Value::Data(Data::List(list)) => Ok(list.items.get(index).cloned().map(Value::Data)),
            _ => {
                let item = self
                    .substring(index..index.saturating_add(1))
                    .ok_or_else(|| self.expected("a list or a string"))?;
                Ok((item.as_str() != Some("")).then_some(item))
            }
        }
    }

    /// The code points at these positions, if it is a string.
    pub fn substring(&self, chars: Range<usize>) -> Option<Value<'a>> {
        Some(match self {
            Value::Str(whole) => Value::Str(text::slice(whole, chars)),
            Value::Data(Data::Text(whole)) => Value::Data(Data::Text(whole.slice(chars))),
            _ => text::slice(self.as_str()?, chars).to_owned().into(),
        })
    }

    /// The value at `key` in a map.
    pub fn lookup(&self, key: &str, depth: usize) -> Outcome<Option<Value<'a>>> {
        match self {
            Value::Map(entries) => {
                let mut found = None;
                let _ = entries.visit(&mut |known, value| {
                    let is_key = Value::of(known, depth).is_ok_and(|known| known.name() == Some(key));
                    found = is_key.then_some(value);
                    if is_key { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
                });
                found.map(|view| Value::of(view, depth)).transpose()
            }
            Value::Data(Data::Map(map)) => {
                let named =
                    |(at, (key, _)): (usize, &(Data, Data))| Some((Value::Data(key.clone()).name()?.to_owned(), at));
                let by_key = map.by_key.get_or_init(|| map.entries.iter().enumerate().filter_map(named).collect());
                Ok(by_key.get(key).map(|&at| Value::Data(map.entries[at].1.clone())))
            }
            _ => Err(self.expected("a map")),
        }
    }

    /// `.name`, on a struct, a variant or a map, or `.0` on a tuple or a list.
    pub fn field(&self, name: &str, depth: usize) -> Outcome<Value<'a>> {
        let missing = |what| Failure::Missing(format!("there is no {what} {}", wording::quoted(name)));
        let variant = match self {
            Value::Record(record) => record.variant(),
            Value::Data(Data::Record(record)) => record.variant,
            _ if self.is_map() => return self.lookup(name, depth)?.ok_or_else(|| missing("key")),
            _ if self.is_list() && name.starts_with(|c: char| c.is_ascii_digit()) => {
                let item = name.parse().map_or(Ok(None), |index| self.item(index, depth))?;
                return item.ok_or_else(|| Failure::Missing(format!("there is no item at index {name}")));
            }
            _ => return Err(self.expected(&format!("a value with the field `{name}`"))),
        };
        let at = |index: usize| match self {
            Value::Data(Data::Record(record)) => Ok(Value::Data(record.fields[index].clone())),
            Value::Record(record) => Value::of(record.fields.field(index).view(), depth),
            _ => Err(missing("field")),
        };
        match variant.style {
            Style::Newtype(index) => match at(index)? {
                inner if variant.fields[index].name == name => Ok(inner),
                inner @ (Value::Record(_) | Value::Data(Data::Record(_))) => inner.field(name, deeper(depth)?),
                _ => Err(missing("field")),
            },
            _ => at(variant.fields.iter().position(|field| field.name == name).ok_or_else(|| missing("field"))?),
        }
    }

    /// As `~` and `join` show it.
    pub fn show(&self) -> Outcome<String> {
        match (self.name(), self) {
            (Some(name), _) => Ok(name.to_owned()),
            (None, Value::Data(data @ (Data::Bool(_) | Data::Number(_)))) => Ok(data.to_string()),
            _ => Err(self.expected("a string or another scalar")),
        }
    }
}

fn copy_record(record: Record<'_>, depth: usize) -> Outcome<Data> {
    let fields = copy_fields(record.fields, record.variant().fields.len(), depth)?;
    Ok(Data::record(record.definition, record.variant, fields))
}

/// A field that cannot be read is none here, so that its holder can still be compared and bound.
fn copy_fields(fields: &dyn Fields, count: usize, depth: usize) -> Outcome<Vec<Data>> {
    let mut copies = Vec::with_capacity(count);
    for index in 0..count {
        copies.push(match fields.field(index).view() {
            View::Unavailable(Unavailable::NoJsonForm) => Data::None,
            view => Data::copy(view, deeper(depth)?)?,
        });
    }
    Ok(copies)
}

fn copy_items(items: &dyn Items, depth: usize) -> Outcome<Data> {
    let (depth, mut copies) = (deeper(depth)?, Ok(Vec::with_capacity(items.len())));
    let _ = items.visit(&mut |item| push(&mut copies, Data::copy(item, depth)));
    copies.map(Data::list)
}

fn copy_entries(entries: &dyn Entries, depth: usize) -> Outcome<Data> {
    let (depth, mut copies) = (deeper(depth)?, Ok(Vec::with_capacity(entries.len())));
    let _ = entries.visit(&mut |key, value| match (Data::copy(key, depth), Data::copy(value, depth)) {
        (Ok(key), Ok(value)) => push(&mut copies, Ok((key, value))),
        (Err(failure), _) | (_, Err(failure)) => push(&mut copies, Err(failure)),
    });
    copies.map(Data::map)
}

/// Adds a copy, or else puts its failure in the place of them all.
fn push<T>(copies: &mut Outcome<Vec<T>>, copy: Outcome<T>) -> ControlFlow<()> {
    match (copy, &mut *copies) {
        (Ok(copy), Ok(copies)) => copies.push(copy),
        (Err(failure), _) => *copies = Err(failure),
        (Ok(_), Err(_)) => {}
    }
    if copies.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
}
