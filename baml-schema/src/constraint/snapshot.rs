//! A copy of a value's view, which outlives the value and holds none of its locks.

use crate::scalar::Meaning;
use crate::view::{Category, Declaration, Entries, Fields, Items, Record, Reflect, Spelling, View};
use std::ops::ControlFlow;
use std::sync::Arc;

/// It shows as the value did, but cannot call a constraint's Rust functions.
pub(crate) enum Snapshot {
    /// A view that borrows nothing.
    Plain(View<'static>),
    Str(Box<str>),
    Text(Box<CopiedText>),
    List(CopiedItems),
    Map(CopiedEntries),
    Record(Box<CopiedRecord>),
}

pub(crate) struct CopiedText(String, Meaning);

pub(crate) struct CopiedItems(Box<[Snapshot]>);

pub(crate) struct CopiedEntries(Box<[(Snapshot, Snapshot)]>);

pub(crate) struct CopiedRecord {
    declaration: Arc<dyn Declaration>,
    variant: usize,
    category: Category,
    fields: CopiedItems,
}

impl Snapshot {
    /// `None` if the value is nested more than `depth` levels deep.
    pub fn of(view: &View<'_>, depth: usize) -> Option<Snapshot> {
        Some(Snapshot::Plain(match *view {
            View::Null => View::Null,
            View::Bool(value) => View::Bool(value),
            View::Int(value) => View::Int(value),
            View::UInt(value) => View::UInt(value),
            View::Float(value) => View::Float(value),
            View::Float32(value) => View::Float32(value),
            View::Unavailable(why) => View::Unavailable(why),
            View::Str(text) => return Some(Snapshot::Str(text.into())),
            View::Text(text) => return Some(Snapshot::Text(Box::new(CopiedText(text.spelling(), text.meaning())))),
            View::Temporary(ref value) => return Snapshot::of(&value.view(), depth),
            View::List(items) => return Snapshot::list(items, depth.checked_sub(1)?),
            View::Map(entries) => return Snapshot::map(entries, depth.checked_sub(1)?),
            View::Record(record) => return Snapshot::record(record, depth.checked_sub(1)?),
        }))
    }

    pub fn is_scalar(&self) -> bool {
        matches!(self, Snapshot::Plain(_) | Snapshot::Str(_) | Snapshot::Text(_))
    }

    fn list(items: &dyn Items, depth: usize) -> Option<Snapshot> {
        let mut copies = Vec::with_capacity(items.len());
        let walk = items.visit(&mut |item| push(&mut copies, Snapshot::of(&item, depth)));
        walk.is_continue().then_some(Snapshot::List(CopiedItems(copies.into())))
    }

    fn map(entries: &dyn Entries, depth: usize) -> Option<Snapshot> {
        let mut copies = Vec::with_capacity(entries.len());
        let walk = entries
            .visit(&mut |key, value| push(&mut copies, Snapshot::of(&key, depth).zip(Snapshot::of(&value, depth))));
        walk.is_continue().then_some(Snapshot::Map(CopiedEntries(copies.into())))
    }

    fn record(Record { fields, variant, category }: Record<'_>, depth: usize) -> Option<Snapshot> {
        let declaration = fields.declaration().shared();
        let mut copies = Vec::with_capacity(declaration.field_count(variant));
        for index in 0..declaration.field_count(variant) {
            copies.push(Snapshot::of(&fields.field(index), depth)?);
        }
        Some(Snapshot::Record(Box::new(CopiedRecord {
            declaration,
            variant,
            category,
            fields: CopiedItems(copies.into()),
        })))
    }
}

fn push<T>(copies: &mut Vec<T>, copy: Option<T>) -> ControlFlow<()> {
    copy.map_or(ControlFlow::Break(()), |copy| {
        copies.push(copy);
        ControlFlow::Continue(())
    })
}

impl Reflect for Snapshot {
    fn __view(&self) -> View<'_> {
        match self {
            Snapshot::Plain(view) => view.again(),
            Snapshot::Str(text) => View::Str(text),
            Snapshot::Text(text) => View::Text(&**text),
            Snapshot::List(items) => View::List(items),
            Snapshot::Map(entries) => View::Map(entries),
            Snapshot::Record(copy) => {
                View::Record(Record { fields: &**copy, variant: copy.variant, category: copy.category })
            }
        }
    }
}

impl Spelling for CopiedText {
    fn spelling(&self) -> String {
        self.0.clone()
    }

    fn meaning(&self) -> Meaning {
        self.1
    }
}

impl Items for CopiedItems {
    fn len(&self) -> usize {
        self.0.len()
    }

    fn visit<'a>(&'a self, visit: &mut dyn FnMut(View<'a>) -> ControlFlow<()>) -> ControlFlow<()> {
        self.0.iter().try_for_each(|item| visit(item.__view()))
    }

    fn get(&self, index: usize) -> Option<View<'_>> {
        self.0.get(index).map(Snapshot::__view)
    }
}

impl Entries for CopiedEntries {
    fn len(&self) -> usize {
        self.0.len()
    }

    fn visit<'a>(&'a self, visit: &mut dyn FnMut(View<'a>, View<'a>) -> ControlFlow<()>) -> ControlFlow<()> {
        self.0.iter().try_for_each(|(key, value)| visit(key.__view(), value.__view()))
    }
}

impl Fields for CopiedRecord {
    fn declaration(&self) -> &dyn Declaration {
        &*self.declaration
    }

    fn field(&self, index: usize) -> View<'_> {
        self.fields.get(index).unwrap_or(View::FORMLESS)
    }
}
