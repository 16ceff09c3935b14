//! A decoded value as its document has it, which is what constraints judge.
//!
//! The Rust value alone would show a `via` field as it would be written again, such as `"1234"` for `"01234"`,
//! and would not say which fields got their defaults.

use crate::constraint::{Constraints, KeptWire};
use crate::graph::{Absent, Field, Graph, Kind, Map, NodeId, Null, Source};
use crate::json::{Decimal, Outline, Sparse, Step};
use crate::scalar::Precision;
use crate::view::{Caller, Declaration, Entries, Fields, Items, Record, Reflect, Untyped, View};
use std::cell::Cell;
use std::ops::ControlFlow;

/// What a reader has noted of its text, and the Rust value does not show.
pub(super) struct ReadNotes<'t> {
    graph: &'t Graph,
    constraints: &'t Constraints,
    pub outline: Outline<'t>,
    /// By the offset and node of the conversion. A missing field has its holder's offset.
    wires: Sparse<(usize, NodeId), Untyped>,
    /// A wire value is being copied. The kept ones inside it are left out, or each level would hold all below it.
    is_copying: Cell<bool>,
    /// Something was read that the Rust value may show otherwise: a wire value, or a default that escaped the
    /// constraints that run before a conversion.
    pub may_differ: bool,
}

/// The value at `node`, which was read at the offset `at`.
struct AsRead<'a, 't> {
    notes: &'a ReadNotes<'t>,
    view: View<'a>,
    node: NodeId,
    at: usize,
}

enum Located<'g> {
    Read(&'g Field, usize),
    Defaulted,
}

impl<'t> ReadNotes<'t> {
    #[inline]
    pub fn new(graph: &'t Graph, constraints: &'t Constraints, outline: Outline<'t>) -> Self {
        let (wires, is_copying) = Default::default();
        ReadNotes { graph, constraints, outline, wires, is_copying, may_differ: false }
    }

    /// A copy of the `wire` value of the conversion at `node`, if a constraint will need it afterwards.
    pub fn copy_wire(&mut self, node: NodeId, at: usize, wire: &dyn Reflect, depth: usize) -> Option<Untyped> {
        let kept = self.constraints.wire(node).kept;
        self.may_differ |= kept == KeptWire::InDocument;
        let inner =
            self.graph[node].kind.wrapped().filter(|_| matches!(kept, KeptWire::IfChanged | KeptWire::Always))?;
        self.is_copying.set(true);
        let copy = Untyped::copy_of(&self.as_read(wire.view(), inner.to, at), depth);
        self.is_copying.set(false);
        copy
    }

    /// Keeps that copy, now that it has become `value`.
    pub fn keep_wire(&mut self, node: NodeId, at: usize, wire: Untyped, value: &dyn Reflect) {
        let is_unchanged = match (&wire, self.constraints.wire(node).kept) {
            (Untyped::Str(read), KeptWire::IfChanged) => {
                matches!(value.view().again(), View::Str(written) if *written == **read)
            }
            _ => false,
        };
        if !is_unchanged {
            self.wires.insert((at, node), wire);
            self.may_differ = true;
        }
    }

    /// The number at the offset `at`, as a value of `node`.
    fn number(&self, node: NodeId, at: usize) -> Option<View<'static>> {
        let number = self.outline.number(at)?;
        match self.graph[node].kind {
            Kind::Int(_) => {
                let digits = Decimal::parse(number).integer(20).ok()?;
                digits.parse().map(View::Int).or_else(|_| digits.parse().map(View::UInt)).ok()
            }
            Kind::Float(Precision::Single) => number.parse().ok().map(View::Float32),
            Kind::Float(Precision::Double) => number.parse().ok().map(View::Float),
            _ => None,
        }
    }

    /// Shows `view`, the value at `node`, as it was read at the offset `at`.
    #[inline]
    pub fn as_read<'a>(&'a self, view: View<'a>, node: NodeId, at: usize) -> View<'a> {
        if self.constraints.wire(node).traced && self.may_differ {
            return View::Temporary(Box::new(AsRead { notes: self, view, node, at }));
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
                Source::Part(_) | Source::Inner => None,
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
        let AsRead { notes, node, at, .. } = *self;
        match (&notes.graph[node].kind, &self.view) {
            (Kind::Converted(inner), view) => match notes.wires.get(&(at, node)) {
                Some(wire) if notes.is_copying.get() && !wire.is_scalar() => View::FORMLESS,
                Some(wire) => notes.as_read(wire.__view(), inner.to, at),
                None => notes.number(inner.to, at).unwrap_or_else(|| view.again()),
            },
            (Kind::Dynamic(..), view) => view.again(),
            (kind, view) if kind.wraps_value() => {
                let field = &kind.fields()[0];
                notes.as_read(view.again(), field.edge.to, notes.offset_of(field, None, at).unwrap_or(at))
            }
            (Kind::Optional(inner) | Kind::Validated(inner), view) => notes.as_read(view.again(), inner.to, at),
            (_, View::Temporary(value)) => notes.as_read(value.view(), node, at),
            (_, View::List(_)) => View::List(self),
            (_, View::Map(_)) => View::Map(self),
            (_, View::Record(record)) => View::Record(Record { fields: self, ..*record }),
            (_, view) => view.again(),
        }
    }
}

impl AsRead<'_, '_> {
    fn locate(&self, index: usize) -> Option<Located<'_>> {
        let variant = if let View::Record(record) = self.view { record.variant } else { 0 };
        self.notes.locate(self.node, self.at, variant, index)
    }

    /// The Rust field at `index`, of a record or a tuple.
    fn part<'a>(&'a self, view: View<'a>, index: usize) -> View<'a> {
        match self.locate(index) {
            Some(Located::Read(field, at)) => self.notes.as_read(view, field.edge.to, at),
            _ => view,
        }
    }

    fn record(&self) -> &dyn Fields {
        match self.view {
            View::Record(record) => record.fields,
            _ => unreachable!("only a record is shown as one"),
        }
    }

    fn item<'a>(&'a self, view: View<'a>, index: usize) -> View<'a> {
        let Kind::List(list) = &self.notes.graph[self.node].kind else { return self.part(view, index) };
        match self.notes.outline.step(self.at, &list.step(index)) {
            Some(at) => self.notes.as_read(view, list.item.to, at),
            None => view,
        }
    }

    /// The offsets of a key and of its value.
    fn entry_offsets(&self, map: &Map, key: &View<'_>) -> Option<[usize; 2]> {
        let ReadNotes { graph, outline, .. } = self.notes;
        let at = outline.step(self.at, &Step::Key(graph.key_text(map.key.to, key)?.into()))?;
        let Some(entry) = map.entry else { return Some([outline.key_before(self.at, at)?, at]) };
        let offset = |part: usize| self.notes.offset_of(&graph[entry].kind.fields()[part], None, at).unwrap_or(at);
        Some([offset(0), offset(1)])
    }
}

impl Fields for AsRead<'_, '_> {
    fn declaration(&self) -> &dyn Declaration {
        self.record().declaration()
    }

    fn field(&self, index: usize) -> View<'_> {
        self.part(self.record().field(index), index)
    }

    fn is_defaulted(&self, index: usize) -> bool {
        matches!(self.locate(index), Some(Located::Defaulted))
    }

    fn callers<'a>(&'a self, rule: usize, callers: &mut Vec<Caller<'a>>) {
        self.record().callers(rule, callers);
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
        let (notes, node) = (self.notes, &self.notes.graph[self.node]);
        let (View::Map(entries), Kind::Map(map)) = (&self.view, &node.kind) else { return ControlFlow::Continue(()) };
        entries.visit(&mut |key, value| match self.entry_offsets(map, &key) {
            Some([key_at, value_at]) => {
                visit(notes.as_read(key, map.key.to, key_at), notes.as_read(value, map.value.to, value_at))
            }
            None => visit(key, value),
        })
    }
}
