//! A decoded value as its document has it, which is what constraints judge.
//!
//! The Rust value alone would show a `via` field as it would be written again, such as `"1234"` for `"01234"`,
//! and would not say which fields got their defaults.

use crate::constraint::snapshot::Snapshot;
use crate::graph::{Absent, Field, Graph, KeptWire, Kind, Map, NodeId, Null, Source};
use crate::json::{Outline, Step};
use crate::view::{Caller, Entries, Fields, Items, Part, Record, Reflect, View};
use std::collections::BTreeMap;
use std::ops::ControlFlow;

/// What a reader has noted of its text, and the Rust value does not show.
pub(super) struct Document<'t> {
    graph: &'t Graph,
    pub outline: Outline<'t>,
    /// By the offset and node of the conversion. A missing field has its holder's offset.
    wires: BTreeMap<(usize, NodeId), Snapshot>,
    /// Some default has escaped the constraints that run before a conversion.
    pub has_unchecked_default: bool,
}

/// The value at `node`, which was read at the offset `at`.
struct AsRead<'a, 't> {
    document: &'a Document<'t>,
    view: View<'a>,
    node: NodeId,
    at: usize,
}

enum Located<'g> {
    Read(&'g Field, usize),
    Defaulted,
}

impl<'t> Document<'t> {
    #[inline]
    pub fn new(graph: &'t Graph, outline: Outline<'t>) -> Self {
        Document { graph, outline, wires: BTreeMap::new(), has_unchecked_default: false }
    }

    /// Keeps the `wire` value that the conversion at `node` made `value` from.
    pub fn keep_wire(&mut self, node: NodeId, at: usize, wire: Snapshot, value: &dyn Reflect) {
        let is_unchanged = match (&wire, self.graph[node].facts.wire.kept) {
            (Snapshot::Str(read), KeptWire::IfChanged) => {
                matches!(value.view().again(), View::Str(written) if written == read)
            }
            _ => false,
        };
        if !is_unchanged {
            self.wires.insert((at, node), wire);
        }
    }

    /// Shows `view`, the value at `node`, as it was read at the offset `at`.
    #[inline]
    pub fn as_read<'a>(&'a self, view: View<'a>, node: NodeId, at: usize) -> View<'a> {
        if self.graph[node].facts.wire.traced && (self.has_unchecked_default || !self.wires.is_empty()) {
            return View::Temporary(Box::new(AsRead { document: self, view, node, at }));
        }
        view
    }

    /// Where the Rust field at `index` in a value of `node` came from.
    fn locate(&self, node: NodeId, at: usize, variant: usize, index: usize) -> Option<Located<'_>> {
        let kind = &self.graph[node].kind;
        if let Kind::Union(union) = kind {
            return self.locate(union.member_of(variant)?.node, at, variant, index);
        }
        kind.fields().iter().enumerate().find_map(|(position, field)| {
            let offset = || self.offset_of(field, matches!(kind, Kind::Tuple(_)).then_some(position), at);
            match field.source {
                Source::Part(part) if part == index => Some(match offset() {
                    None if field.absent == Absent::Default => Located::Defaulted,
                    offset => Located::Read(field, offset.unwrap_or(at)),
                }),
                Source::Part(_) => None,
                Source::Whole => self.locate(field.edge.to, offset().unwrap_or(at), variant, index),
            }
        })
    }

    fn offset_of(&self, field: &Field, position: Option<usize>, holder_at: usize) -> Option<usize> {
        let Some(step) = field.step(position) else { return Some(holder_at) };
        let asks_for_default = |at: &usize| field.null == Null::MeansDefault && self.outline.is_null(*at);
        self.outline.step(holder_at, &step).filter(|at| !asks_for_default(at))
    }
}

impl Reflect for AsRead<'_, '_> {
    fn __view(&self) -> View<'_> {
        let AsRead { document, node, at, .. } = *self;
        match (&document.graph[node].kind, &self.view) {
            (Kind::Converted(_), view) => {
                document.wires.get(&(at, node)).map_or_else(|| view.again(), Snapshot::__view)
            }
            (Kind::Optional(inner) | Kind::Validated(inner), view) => document.as_read(view.again(), inner.to, at),
            (_, View::Temporary(value)) => document.as_read(value.view(), node, at),
            (_, View::List(_)) => View::List(self),
            (_, View::Map(_)) => View::Map(self),
            (_, View::Tuple(_, length)) => View::Tuple(self, *length),
            (_, View::Record(record)) => View::Record(Record { fields: self, ..*record }),
            (_, view) => view.again(),
        }
    }
}

impl AsRead<'_, '_> {
    fn locate(&self, index: usize) -> Option<Located<'_>> {
        let variant = if let View::Record(record) = self.view { record.variant } else { 0 };
        self.document.locate(self.node, self.at, variant, index)
    }

    fn item<'a>(&'a self, view: View<'a>, index: usize) -> View<'a> {
        let Kind::List(list) = &self.document.graph[self.node].kind else { return view };
        match self.document.outline.step(self.at, &list.step(index)) {
            Some(at) => self.document.as_read(view, list.item.to, at),
            None => view,
        }
    }

    /// The offsets of a key and of its value.
    fn entry_offsets(&self, map: &Map, key: &View<'_>) -> Option<[usize; 2]> {
        let Document { graph, outline, .. } = self.document;
        let at = outline.step(self.at, &Step::Key(graph.key_text(map.key.to, key)?.into()))?;
        let Some(entry) = map.entry else { return Some([outline.key_before(self.at, at)?, at]) };
        let offset = |part: usize| self.document.offset_of(&graph[entry].kind.fields()[part], None, at).unwrap_or(at);
        Some([offset(0), offset(1)])
    }
}

impl Fields for AsRead<'_, '_> {
    fn field(&self, index: usize) -> Part<'_> {
        let Some(part) = self.view.fields().map(|fields| fields.field(index)) else { return Part::Unreadable };
        match self.locate(index) {
            Some(Located::Read(field, at)) if self.document.graph[field.edge.to].facts.wire.traced => {
                Part::Temporary(Box::new(AsRead {
                    document: self.document,
                    view: part.view(),
                    node: field.edge.to,
                    at,
                }))
            }
            _ => part,
        }
    }

    fn is_defaulted(&self, index: usize) -> bool {
        matches!(self.locate(index), Some(Located::Defaulted))
    }

    fn callers<'a>(&'a self, rule: usize, callers: &mut Vec<Caller<'a>>) {
        self.view.fields().into_iter().for_each(|fields| fields.callers(rule, callers));
    }
}

impl Items for AsRead<'_, '_> {
    fn len(&self) -> usize {
        if let View::List(items) = self.view { items.len() } else { 0 }
    }

    fn visit<'a>(&'a self, visit: &mut dyn FnMut(View<'a>) -> ControlFlow<()>) -> ControlFlow<()> {
        let (View::List(items), mut count) = (&self.view, 0) else { return ControlFlow::Continue(()) };
        items.visit(&mut |item| {
            count += 1;
            visit(self.item(item, count - 1))
        })
    }

    fn get(&self, index: usize) -> Option<View<'_>> {
        let View::List(items) = self.view else { return None };
        Some(self.item(items.get(index)?, index))
    }
}

impl Entries for AsRead<'_, '_> {
    fn len(&self) -> usize {
        if let View::Map(entries) = self.view { entries.len() } else { 0 }
    }

    fn visit<'a>(&'a self, visit: &mut dyn FnMut(View<'a>, View<'a>) -> ControlFlow<()>) -> ControlFlow<()> {
        let (document, node) = (self.document, &self.document.graph[self.node]);
        let (View::Map(entries), Kind::Map(map)) = (&self.view, &node.kind) else { return ControlFlow::Continue(()) };
        entries.visit(&mut |key, value| match self.entry_offsets(map, &key) {
            Some([key_at, value_at]) => {
                visit(document.as_read(key, map.key.to, key_at), document.as_read(value, map.value.to, value_at))
            }
            None => visit(key, value),
        })
    }
}
