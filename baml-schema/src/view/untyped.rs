//! A value without its Rust type: a copy of a view, or what a graph decodes on its own.

use super::value::{Category, Declaration, Entries, Fields, Items, Record, Reflect, Spelling, Unavailable, View};
use crate::scalar::{Meaning, Precision};
use serde_json::{Number, Value};
use std::ops::ControlFlow;
use std::sync::Arc;

/// It shows as the Rust value would, but holds no lock and cannot call a constraint's Rust functions.
#[derive(Clone, Default)]
pub(crate) enum Untyped {
    /// A field that the document leaves out.
    #[default]
    Absent,
    Null,
    Bool(bool),
    Int(i64),
    UInt(u64),
    Float(f64),
    Float32(f32),
    /// A float with its number as it was written, which may be an integer.
    Number(Number, Precision),
    Unavailable(Unavailable),
    Str(Box<str>),
    Text(Box<UntypedText>),
    Json(Box<Value>),
    List(UntypedItems),
    Map(UntypedEntries),
    Record(Box<UntypedRecord>),
}

#[derive(Clone)]
pub(crate) struct UntypedText(pub String, pub Meaning);

#[derive(Clone)]
pub(crate) struct UntypedItems(pub Vec<Untyped>);

#[derive(Clone)]
pub(crate) struct UntypedEntries(pub Vec<(Untyped, Untyped)>);

#[derive(Clone)]
pub(crate) struct UntypedRecord {
    pub declaration: Arc<dyn Declaration>,
    pub variant: usize,
    pub category: Category,
    pub fields: UntypedItems,
    pub others: Vec<(String, Value)>,
}

impl Untyped {
    /// `None` if the value is nested more than `depth` levels deep.
    pub fn copy_of(view: &View<'_>, depth: usize) -> Option<Untyped> {
        Some(match *view {
            View::Null => Untyped::Null,
            View::Absent => Untyped::Absent,
            View::Bool(value) => Untyped::Bool(value),
            View::Int(value) => Untyped::Int(value),
            View::UInt(value) => Untyped::UInt(value),
            View::Float(value) => Untyped::Float(value),
            View::Float32(value) => Untyped::Float32(value),
            View::Unavailable(why) => Untyped::Unavailable(why),
            View::Str(text) => Untyped::Str(text.into()),
            View::Text(text) => Untyped::Text(Box::new(UntypedText(text.spelling(), text.meaning()))),
            View::Temporary(ref value) => Untyped::copy_of(&value.view(), depth)?,
            View::List(items) => Untyped::list(items, depth.checked_sub(1)?)?,
            View::Map(entries) => Untyped::map(entries, depth.checked_sub(1)?)?,
            View::Record(record) => Untyped::record(record, depth.checked_sub(1)?)?,
        })
    }

    pub fn is_scalar(&self) -> bool {
        !matches!(self, Untyped::Json(_) | Untyped::List(_) | Untyped::Map(_) | Untyped::Record(_))
    }

    fn list(items: &dyn Items, depth: usize) -> Option<Untyped> {
        let mut copies = Vec::with_capacity(items.len());
        let walk = items.visit(&mut |item| push(&mut copies, Untyped::copy_of(&item, depth)));
        walk.is_continue().then_some(Untyped::List(UntypedItems(copies)))
    }

    fn map(entries: &dyn Entries, depth: usize) -> Option<Untyped> {
        let mut copies = Vec::with_capacity(entries.len());
        let walk = entries.visit(&mut |key, value| {
            push(&mut copies, Untyped::copy_of(&key, depth).zip(Untyped::copy_of(&value, depth)))
        });
        walk.is_continue().then_some(Untyped::Map(UntypedEntries(copies)))
    }

    fn record(Record { fields, variant, category }: Record<'_>, depth: usize) -> Option<Untyped> {
        let declaration = fields.declaration().shared();
        let mut copies = Vec::with_capacity(declaration.field_count(variant));
        for index in 0..declaration.field_count(variant) {
            copies.push(Untyped::copy_of(&fields.field(index), depth)?);
        }
        let (fields, others) = (UntypedItems(copies), fields.others().to_vec());
        Some(Untyped::Record(Box::new(UntypedRecord { declaration, variant, category, fields, others })))
    }
}

fn push<T>(copies: &mut Vec<T>, copy: Option<T>) -> ControlFlow<()> {
    copy.map_or(ControlFlow::Break(()), |copy| {
        copies.push(copy);
        ControlFlow::Continue(())
    })
}

impl Reflect for Untyped {
    fn __view(&self) -> View<'_> {
        match self {
            Untyped::Absent => View::Absent,
            Untyped::Null => View::Null,
            Untyped::Bool(value) => View::Bool(*value),
            Untyped::Int(value) => View::Int(*value),
            Untyped::UInt(value) => View::UInt(*value),
            Untyped::Float(value) => View::Float(*value),
            Untyped::Float32(value) => View::Float32(*value),
            Untyped::Unavailable(why) => View::Unavailable(*why),
            Untyped::Number(number, precision) => match (number.as_f64().unwrap_or(f64::INFINITY), precision) {
                (float, Precision::Single) => View::Float32(float as f32),
                (float, Precision::Double) => View::Float(float),
            },
            Untyped::Json(value) => value.__view(),
            Untyped::Str(text) => View::Str(text),
            Untyped::Text(text) => View::Text(&**text),
            Untyped::List(items) => View::List(items),
            Untyped::Map(entries) => View::Map(entries),
            Untyped::Record(copy) => {
                View::Record(Record { fields: &**copy, variant: copy.variant, category: copy.category })
            }
        }
    }
}

impl Spelling for UntypedText {
    fn spelling(&self) -> String {
        self.0.clone()
    }

    fn meaning(&self) -> Meaning {
        self.1
    }
}

impl Items for UntypedItems {
    fn len(&self) -> usize {
        self.0.len()
    }

    fn visit<'a>(&'a self, visit: &mut dyn FnMut(View<'a>) -> ControlFlow<()>) -> ControlFlow<()> {
        self.0.iter().try_for_each(|item| visit(item.__view()))
    }

    fn get(&self, index: usize) -> Option<View<'_>> {
        self.0[..].get(index).map(Untyped::__view)
    }
}

impl Entries for UntypedEntries {
    fn len(&self) -> usize {
        self.0.len()
    }

    fn visit<'a>(&'a self, visit: &mut dyn FnMut(View<'a>, View<'a>) -> ControlFlow<()>) -> ControlFlow<()> {
        self.0.iter().try_for_each(|(key, value)| visit(key.__view(), value.__view()))
    }
}

impl Fields for UntypedRecord {
    fn declaration(&self) -> &dyn Declaration {
        &*self.declaration
    }

    fn field(&self, index: usize) -> View<'_> {
        self.fields.get(index).unwrap_or(View::FORMLESS)
    }

    fn others(&self) -> &[(String, Value)] {
        &self.others
    }
}
