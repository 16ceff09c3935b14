//! The values of expressions: borrowed where possible, and owned where computed.

use super::data::{Data, OwnedRecord};
use super::failure::{Failure, Outcome, deeper, invalid, missing};
use super::number::Number;
use super::text::{self, SharedText};
use crate::naming::Naming;
use crate::view::{Category, Content, Declaration, Entries, Fields, Items, Record, Unavailable, View, go_on_if};
use crate::wording;
use std::ops::{ControlFlow, Range};
use std::sync::Arc;

/// What the first five variants can hold is never in the last two, so most operations need not look there.
pub(crate) enum Value<'a> {
    None,
    Bool(bool),
    Int(i64),
    Float(f64),
    Str(&'a str),
    List(&'a dyn Items),
    Map(&'a dyn Entries),
    /// A struct with named fields, or an enum value.
    Record(Record<'a>),
    Borrowed(&'a Data),
    Owned(Box<Data>),
}

impl<'a> From<&'a Data> for Value<'a> {
    #[inline]
    fn from(data: &'a Data) -> Self {
        match *data {
            Data::None => Value::None,
            Data::Bool(value) => Value::Bool(value),
            Data::Number(Number::Int(value)) => value.try_into().map_or(Value::Borrowed(data), Value::Int),
            Data::Number(Number::Float(value)) => Value::Float(value),
            Data::Text(SharedText::Short(ref text)) => Value::Str(text),
            _ => Value::Borrowed(data),
        }
    }
}

impl From<Data> for Value<'_> {
    fn from(data: Data) -> Self {
        match Value::from(&data) {
            Value::None => Value::None,
            Value::Bool(value) => Value::Bool(value),
            Value::Int(value) => Value::Int(value),
            Value::Float(value) => Value::Float(value),
            _ => Value::Owned(Box::new(data)),
        }
    }
}

impl From<Number> for Value<'_> {
    fn from(number: Number) -> Self {
        Data::Number(number).into()
    }
}

impl From<String> for Value<'_> {
    fn from(text: String) -> Self {
        Data::Text(text.into()).into()
    }
}

impl<'a> Value<'a> {
    /// `depth` bounds whatever has to be copied.
    #[inline]
    pub fn of(view: &View<'a>, depth: usize) -> Outcome<Value<'a>> {
        Ok(match *view {
            View::Null | View::Absent => Value::None,
            View::Bool(value) => Value::Bool(value),
            View::Int(value) => Value::Int(value),
            View::UInt(value) if value <= i64::MAX.unsigned_abs() => Value::Int(value.cast_signed()),
            View::Float(value) => Value::Float(value),
            View::Str(text) => Value::Str(text),
            View::List(items) => Value::List(items),
            View::Map(entries) => Value::Map(entries),
            View::Record(record) if record.category != Category::Wrapper => Value::Record(record),
            _ => return Value::converted(view, depth),
        })
    }

    /// For the views that cannot be used as they are.
    fn converted(view: &View<'a>, depth: usize) -> Outcome<Value<'a>> {
        match *view {
            View::Temporary(ref value) => copy(&value.view(), depth).map(Value::from),
            View::Record(record) => Value::content(record, depth),
            View::UInt(value) => Ok(Number::Int(value.into()).into()),
            View::Float32(value) => Ok(Value::Float(Number::widened(value))),
            View::Text(text) => Data::spelt(text.spelling(), text.meaning()).map(Value::from),
            View::Unavailable(Unavailable::Cycle) => Err(Box::new(Failure::TooDeep)),
            View::Unavailable(why) => Err(invalid(why.reason())),
            _ => Value::of(view, depth),
        }
    }

    /// What a struct or a variant holds: a newtype is its value, and numbered fields are a list.
    #[inline]
    pub fn content(record: Record<'a>, depth: usize) -> Outcome<Value<'a>> {
        if record.category == Category::Struct { Ok(Value::Record(record)) } else { declared_content(record, depth) }
    }

    /// The same value, at no cost.
    #[inline]
    pub fn reborrow(&self) -> Value<'_> {
        match *self {
            Value::None => Value::None,
            Value::Bool(value) => Value::Bool(value),
            Value::Int(value) => Value::Int(value),
            Value::Float(value) => Value::Float(value),
            Value::Str(text) => Value::Str(text),
            Value::List(items) => Value::List(items),
            Value::Map(entries) => Value::Map(entries),
            Value::Record(record) => Value::Record(record),
            Value::Borrowed(data) => Value::Borrowed(data),
            Value::Owned(ref data) => Value::from(&**data),
        }
    }

    pub fn to_data(&self, depth: usize) -> Outcome<Data> {
        match *self {
            Value::None => Ok(Data::None),
            Value::Bool(value) => Ok(Data::Bool(value)),
            Value::Int(value) => Ok(Data::Number(Number::Int(value.into()))),
            Value::Float(value) => Ok(Data::Number(Number::Float(value))),
            Value::Str(text) => Ok(Data::Text(text.into())),
            Value::List(items) => copy_items(items, depth),
            Value::Map(entries) => copy_entries(entries, depth),
            Value::Record(record) => copy_record(record, depth),
            Value::Borrowed(data) => Ok(data.clone()),
            Value::Owned(ref data) => Ok(Data::clone(data)),
        }
    }

    #[inline]
    pub fn data(&self) -> Option<&Data> {
        match self {
            Value::Borrowed(data) => Some(data),
            Value::Owned(data) => Some(data),
            _ => None,
        }
    }

    /// For a message: what kind of value this is.
    pub fn noun(&self) -> &'static str {
        match (self, self.data()) {
            (Value::None, _) => "none",
            (Value::Bool(_), _) => "a boolean",
            (Value::Int(_) | Value::Float(_), _) | (_, Some(Data::Number(_))) => "a number",
            (Value::Str(_), _) | (_, Some(Data::Text(_) | Data::Ranked(_))) => "a string",
            _ if self.is_list() => "a list",
            _ if self.is_map() => "a map",
            _ => "an object",
        }
    }

    #[cold]
    pub fn expected(&self, wanted: &str) -> Box<Failure> {
        let reason = format!("expected {wanted}, found {}", self.noun());
        if self.is_none() { missing(reason) } else { invalid(reason) }
    }

    #[inline]
    pub fn is_none(&self) -> bool {
        matches!(self, Value::None)
    }

    pub fn is_list(&self) -> bool {
        matches!(self, Value::List(_)) || matches!(self.data(), Some(Data::List(_)))
    }

    pub fn is_map(&self) -> bool {
        matches!(self, Value::Map(_)) || matches!(self.data(), Some(Data::Map(_)))
    }

    #[inline]
    pub fn boolean(&self) -> Outcome<bool> {
        if let Value::Bool(value) = *self { Ok(value) } else { Err(self.expected("a boolean")) }
    }

    #[inline]
    pub fn as_number(&self) -> Option<Number> {
        match (self, self.data()) {
            (&Value::Int(value), _) => Some(Number::Int(value.into())),
            (&Value::Float(value), _) => Some(Number::Float(value)),
            (_, Some(Data::Number(number))) => Some(number.clone()),
            _ => None,
        }
    }

    pub fn number(&self) -> Outcome<Number> {
        self.as_number().ok_or_else(|| self.expected("a number"))
    }

    pub fn integer(&self) -> Outcome<i128> {
        if let Some(Number::Int(value)) = self.as_number() { Ok(value) } else { Err(self.expected("an integer")) }
    }

    #[inline]
    pub fn as_str(&self) -> Option<&str> {
        match (self, self.data()) {
            (Value::Str(text), _) => Some(text),
            (_, Some(Data::Text(text))) => Some(text),
            (_, Some(Data::Ranked(ranked))) => Some(&ranked.text),
            _ => None,
        }
    }

    #[inline]
    pub fn string(&self) -> Outcome<&str> {
        self.as_str().ok_or_else(|| self.expected("a string"))
    }

    /// The declaration, variant and category of a struct or an enum value.
    pub fn record(&self) -> Option<(&dyn Declaration, usize, Category)> {
        match (self, self.data()) {
            (Value::Record(record), _) => Some((record.fields.declaration(), record.variant, record.category)),
            (_, Some(Data::Record(record))) => Some((&*record.declaration, record.variant, record.category)),
            _ => None,
        }
    }

    /// A string, or the name of an enum value's variant: in Rust, or else on the wire under `naming`.
    pub fn name_in(&self, naming: Option<Naming>) -> Option<&str> {
        self.as_str().or_else(|| match self.record()? {
            (declaration, variant, Category::Enum) => Some(declaration.variant_name(variant, naming)),
            _ => None,
        })
    }

    pub fn name(&self) -> Option<&str> {
        self.name_in(None)
    }

    #[inline]
    pub fn length(&self) -> Outcome<usize> {
        match (self, self.data()) {
            (Value::List(items), _) => Ok(items.len()),
            (Value::Map(entries), _) => Ok(entries.len()),
            (_, Some(Data::List(list))) => Ok(list.items.len()),
            (_, Some(Data::Map(map))) => Ok(map.entries.len()),
            (_, Some(Data::Text(text))) => Ok(text.char_count()),
            _ => self.as_str().map(text::char_count).ok_or_else(|| self.expected("a string, a list or a map")),
        }
    }

    /// Visits a list's items until `visit` breaks or fails.
    #[inline]
    pub fn for_each(&self, depth: usize, mut visit: impl FnMut(&Value<'_>) -> Outcome<ControlFlow<()>>) -> Outcome<()> {
        let mut failure = None;
        let mut stop_at = |error| {
            failure = Some(error);
            ControlFlow::Break(())
        };
        let _ = match (self, self.data()) {
            // The item is lent where it stands, since moving it costs more than most visits do.
            (Value::List(items), _) => items.visit(&mut |view| match &Value::of(&view, depth) {
                Ok(item) => visit(item).unwrap_or_else(&mut stop_at),
                Err(error) => stop_at(error.clone()),
            }),
            (_, Some(Data::List(list))) => {
                list.items.iter().try_for_each(|item| visit(&item.into()).unwrap_or_else(&mut stop_at))
            }
            _ => return Err(self.expected("a list")),
        };
        failure.map_or(Ok(()), Err)
    }

    /// The part of this value's data that `pick` finds. It is cloned only where the data is owned.
    fn part(&self, pick: impl FnOnce(&Data) -> Option<&Data>) -> Option<Value<'a>> {
        match self {
            Value::Borrowed(data) => pick(data).map(Value::from),
            _ => pick(self.data()?).cloned().map(Value::from),
        }
    }

    pub fn item(&self, index: usize, depth: usize) -> Outcome<Option<Value<'a>>> {
        match *self {
            Value::List(items) => items.get(index).map(|view| Value::of(&view, depth)).transpose(),
            _ if self.is_list() => {
                Ok(self.part(|data| if let Data::List(list) = data { list.items.get(index) } else { None }))
            }
            _ => {
                let item = self.substring(index..index.saturating_add(1));
                let item = item.ok_or_else(|| self.expected("a list or a string"))?;
                Ok((item.as_str() != Some("")).then_some(item))
            }
        }
    }

    /// The code points at these positions, if it is a string.
    pub fn substring(&self, chars: Range<usize>) -> Option<Value<'a>> {
        Some(match (self, self.data()) {
            (&Value::Str(whole), _) => Value::Str(text::slice(whole, chars)),
            (_, Some(Data::Text(whole))) => Data::Text(whole.slice(chars)).into(),
            _ => text::slice(self.as_str()?, chars).to_owned().into(),
        })
    }

    /// The value at `key`, if this is a map that has it.
    pub fn lookup(&self, key: &str, depth: usize) -> Outcome<Option<Value<'a>>> {
        let Value::Map(entries) = *self else { return Ok(self.part(|data| value_at(data, key))) };
        let mut found = None;
        let _ = entries.visit(&mut |known, value| {
            let is_key = Value::of(&known, depth).is_ok_and(|known| known.name() == Some(key));
            found = is_key.then_some(value);
            go_on_if(!is_key)
        });
        found.map(|view| Value::of(&view, depth)).transpose()
    }

    /// The field at `index`, if this is a struct or an enum value.
    pub fn field_at(&self, index: usize, depth: usize) -> Option<Outcome<Value<'a>>> {
        match *self {
            Value::Record(record) => Some(Value::of(&record.fields.field(index), depth)),
            _ => {
                self.part(|data| if let Data::Record(record) = data { record.fields.get(index) } else { None }).map(Ok)
            }
        }
    }

    /// `.name`, on a struct, a variant or a map, or `.0` on a tuple or a list.
    pub fn field(&self, name: &str, depth: usize) -> Outcome<Value<'a>> {
        let lacks = |what| missing(format!("there is no {what} {}", wording::quoted(name)));
        let (declaration, variant) = match self.record() {
            Some((declaration, variant, _)) => (declaration, variant),
            None if self.is_map() => return self.lookup(name, depth)?.ok_or_else(|| lacks("key")),
            None if self.is_list() && name.starts_with(|c: char| c.is_ascii_digit()) => {
                let item = name.parse().map_or(Ok(None), |index| self.item(index, depth))?;
                return item.ok_or_else(|| missing(format!("there is no item at index {name}")));
            }
            None => return Err(self.expected(&format!("a value with the field `{name}`"))),
        };
        let at = |index| self.field_at(index, depth).unwrap_or_else(|| Err(lacks("field")));
        let is_it = |&index: &usize| declaration.field_name(variant, index) == name;
        match declaration.content(variant) {
            Content::Field(index) => match at(index)? {
                inner if is_it(&index) => Ok(inner),
                inner if inner.record().is_some() => inner.field(name, deeper(depth)?),
                _ => Err(lacks("field")),
            },
            _ => at((0..declaration.field_count(variant)).find(is_it).ok_or_else(|| lacks("field"))?),
        }
    }

    /// As `~` and `join` show it.
    pub fn show(&self) -> Outcome<String> {
        match (self, self.name()) {
            (_, Some(name)) => Ok(name.to_owned()),
            (Value::Bool(value), _) => Ok(value.to_string()),
            _ => Ok(self.as_number().ok_or_else(|| self.expected("a string or another scalar"))?.to_string()),
        }
    }
}

fn declared_content(record: Record<'_>, depth: usize) -> Outcome<Value<'_>> {
    match record.fields.declaration().content(record.variant) {
        Content::NamedFields => Ok(Value::Record(record)),
        Content::Nothing => Ok(Value::None),
        Content::Constant(constant) => Ok(Data::from(constant).into()),
        Content::Field(index) => Value::of(&record.fields.field(index), deeper(depth)?),
        Content::NumberedFields => Ok(Data::list(copy_fields(record.fields, record.variant, depth)?).into()),
    }
}

pub(super) fn value_at<'d>(map: &'d Data, key: &str) -> Option<&'d Data> {
    let Data::Map(map) = map else { return None };
    let named = |(at, (key, _)): (usize, &(Data, Data))| Some((Value::from(key).name()?.to_owned(), at));
    let by_key = map.by_key.get_or_init(|| map.entries.iter().enumerate().filter_map(named).collect());
    Some(&map.entries[*by_key.get(key)?].1)
}

/// A copy of a Rust value, which may be nested `depth` levels deep.
pub(crate) fn copy(view: &View<'_>, depth: usize) -> Outcome<Data> {
    Value::of(view, depth)?.to_data(depth)
}

/// A part with no JSON form is none here, so that its holder can still be compared and bound.
fn copy_part(view: &View<'_>, depth: usize) -> Outcome<Data> {
    match view {
        View::Unavailable(Unavailable::NoJsonForm) => Ok(Data::None),
        view => copy(view, deeper(depth)?),
    }
}

fn copy_record(Record { fields, variant, category }: Record<'_>, depth: usize) -> Outcome<Data> {
    let (declaration, fields) = (fields.declaration().shared(), copy_fields(fields, variant, depth)?);
    Ok(Data::Record(Arc::new(OwnedRecord { declaration, variant, category, fields })))
}

fn copy_fields(fields: &dyn Fields, variant: usize, depth: usize) -> Outcome<Vec<Data>> {
    let count = fields.declaration().field_count(variant);
    let mut copies = Vec::with_capacity(count);
    for index in 0..count {
        copies.push(copy_part(&fields.field(index), depth)?);
    }
    Ok(copies)
}

fn copy_items(items: &dyn Items, depth: usize) -> Outcome<Data> {
    let mut copies = Ok(Vec::with_capacity(items.len()));
    let _ = items.visit(&mut |item| push(&mut copies, copy_part(&item, depth)));
    copies.map(Data::list)
}

fn copy_entries(entries: &dyn Entries, depth: usize) -> Outcome<Data> {
    let mut copies = Ok(Vec::with_capacity(entries.len()));
    let _ = entries.visit(&mut |key, value| match (copy_part(&key, depth), copy_part(&value, depth)) {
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
    go_on_if(copies.is_ok())
}
