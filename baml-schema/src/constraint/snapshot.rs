//! A copy of a value's view, which outlives the value and holds none of its locks.

use crate::source::derived::definition::Definition;
use crate::view::{Entries, Fields, Items, Part, Record, Reflect, View};
use std::ops::ControlFlow;

/// It shows as the value did, but cannot call a constraint's Rust functions.
pub(crate) enum Snapshot {
    /// A view that borrows nothing.
    Plain(View<'static>),
    Str(String),
    List(Vec<Snapshot>),
    Map(Pairs),
    Tuple(Parts),
    Record(Parts, &'static Definition, usize),
}

pub(crate) struct Parts(Vec<Snapshot>);

pub(crate) struct Pairs(Vec<(Snapshot, Snapshot)>);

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
            View::Digits(ref digits) => View::Digits(digits.clone()),
            View::Text(ref text, kind) => View::Text(text.clone(), kind),
            View::Unavailable(why) => View::Unavailable(why),
            View::Str(text) => return Some(Snapshot::Str(text.to_owned())),
            View::Temporary(ref value) => return Snapshot::of(&value.view(), depth),
            View::List(items) => return Snapshot::list(items, depth.checked_sub(1)?),
            View::Map(entries) => return Snapshot::map(entries, depth.checked_sub(1)?),
            View::Tuple(fields, length) => return Parts::of(fields, length, depth).map(Snapshot::Tuple),
            View::Record(record) => {
                let parts = Parts::of(record.fields, record.variant().fields.len(), depth)?;
                return Some(Snapshot::Record(parts, record.definition, record.variant));
            }
        }))
    }

    fn list(items: &dyn Items, depth: usize) -> Option<Snapshot> {
        let mut copies = Vec::with_capacity(items.len());
        let walk = items.visit(&mut |item| push(&mut copies, Snapshot::of(&item, depth)));
        walk.is_continue().then_some(Snapshot::List(copies))
    }

    fn map(entries: &dyn Entries, depth: usize) -> Option<Snapshot> {
        let mut copies = Vec::with_capacity(entries.len());
        let walk = entries
            .visit(&mut |key, value| push(&mut copies, Snapshot::of(&key, depth).zip(Snapshot::of(&value, depth))));
        walk.is_continue().then_some(Snapshot::Map(Pairs(copies)))
    }
}

fn push<T>(copies: &mut Vec<T>, copy: Option<T>) -> ControlFlow<()> {
    copy.map_or(ControlFlow::Break(()), |copy| {
        copies.push(copy);
        ControlFlow::Continue(())
    })
}

impl Parts {
    fn of(fields: &dyn Fields, count: usize, depth: usize) -> Option<Parts> {
        let (depth, mut copies) = (depth.checked_sub(1)?, Vec::with_capacity(count));
        for index in 0..count {
            copies.push(Snapshot::of(&fields.field(index).view(), depth)?);
        }
        Some(Parts(copies))
    }
}

impl Reflect for Snapshot {
    fn __view(&self) -> View<'_> {
        match self {
            Snapshot::Plain(view) => view.again(),
            Snapshot::Str(text) => View::Str(text),
            Snapshot::List(items) => View::List(items),
            Snapshot::Map(pairs) => View::Map(pairs),
            Snapshot::Tuple(parts) => View::Tuple(parts, parts.0.len()),
            Snapshot::Record(fields, definition, variant) => {
                View::Record(Record { fields, definition, variant: *variant })
            }
        }
    }
}

impl Fields for Parts {
    fn field(&self, index: usize) -> Part<'_> {
        self.0[..].get(index).map_or(Part::Unreadable, |part| Part::Place(part))
    }
}

impl Entries for Pairs {
    fn len(&self) -> usize {
        self.0.len()
    }

    fn visit<'a>(&'a self, visit: &mut dyn FnMut(View<'a>, View<'a>) -> ControlFlow<()>) -> ControlFlow<()> {
        self.0.iter().try_for_each(|(key, value)| visit(key.__view(), value.__view()))
    }
}
