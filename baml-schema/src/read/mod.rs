//! Exact decoding, straight into the Rust type.
//!
//! Typed code only makes slots and takes them apart. The rest is here, follows the graph, and is not generic.

mod as_read;
mod collection;
mod decoder;
mod describe;
mod in_order;
mod object;
mod report;
mod scalar;
mod slot;
mod union;

use crate::Issue;
use crate::constraint::{Checker, Constraints, Occasion, Snapshot};
use crate::graph::{Edge, Field, Graph, Kind, NodeId, Source, StandIn};
use crate::json::{Limits, Outline, Repeats, Scanner, Stop};
use crate::view::Reflect;
use as_read::Document;
use std::ops::Range;

pub use collection::EntrySlots;
pub(crate) use decoder::Decoder;
pub(crate) use describe::expectation;
pub use slot::{Slot, Slots};

pub struct Reader<'a> {
    scan: Scanner<'a>,
    graph: &'a Graph,
    constraints: &'a Constraints,
    /// Present in the pass that explains a failure, which goes on after each problem.
    report: Option<Box<report::Report>>,
    /// Set just before a flattened part is read: what that part does with keys that are not its own.
    sharing: Option<object::Leftovers>,
    /// Set just before a tagged member is read, if its object began with the tag: the offset after that.
    tag_end: Option<usize>,
    /// The stretches of the open objects whose keys earlier parts have taken.
    claims: Vec<Range<usize>>,
    /// Where the claims of the innermost such object begin.
    first_claim: usize,
    trials: union::Trials,
    /// The nodes that can loop in place and are being read, with the depth at which each began.
    loops: Vec<(usize, NodeId)>,
    document: Document<'a>,
    /// While a missing field is read from its stand-in text: the offset of its holder.
    absent_from: Option<usize>,
    /// Where a value would have had to be decoded into a reference.
    borrowed_at: Option<usize>,
    /// The warnings that a first pass found, sorted by their takers.
    warnings: Vec<Warning>,
}

struct Warning {
    /// The offset and node of the `Validated` that takes it.
    taker: (usize, NodeId),
    issue: Issue,
}

impl<'a> Reader<'a> {
    #[inline]
    fn new(text: &'a str, graph: &'a Graph, constraints: &'a Constraints, limits: Limits, repeats: Repeats) -> Self {
        Reader {
            scan: Scanner::new(text, limits, repeats),
            graph,
            constraints,
            report: None,
            sharing: None,
            tag_end: None,
            claims: Vec::new(),
            first_claim: 0,
            trials: union::Trials::default(),
            loops: Vec::new(),
            document: Document::new(graph, constraints, Outline::new(text, limits)),
            absent_from: None,
            borrowed_at: None,
            warnings: Vec::new(),
        }
    }

    /// Reads a struct, a tuple or a variant into its slots.
    pub fn fill(&mut self, node: NodeId, slots: Slots<'_, '_>) -> Result<(), Stop> {
        match &self.graph[node].kind {
            Kind::Class(class) => self.object(node, class, slots),
            _ => self.fill_other(node, slots),
        }
    }

    #[inline(never)]
    fn fill_other(&mut self, node: NodeId, slots: Slots<'_, '_>) -> Result<(), Stop> {
        match &self.graph[node].kind {
            Kind::Tuple(fields) => self.tuple(node, fields, slots),
            Kind::Alias(field) => self.without_looping(node, |reader| reader.part(field, slots)),
            _ => self.constant(node),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn part(&mut self, field: &Field, slots: Slots<'_, '_>) -> Result<(), Stop> {
        match field.source {
            Source::Part(index) => slots[index].read(self, field.edge.to),
            Source::Whole => self.fill(field.edge.to, slots),
        }
    }

    /// Reads a missing field from the text that stands in for it.
    fn part_from(
        &mut self,
        stand_in: StandIn,
        holder_at: usize,
        field: &Field,
        slots: Slots<'_, '_>,
    ) -> Result<(), Stop> {
        let resume = (std::mem::replace(&mut self.scan.text, stand_in.json()), std::mem::take(&mut self.scan.at));
        let outer = self.absent_from.replace(self.absent_from.unwrap_or(holder_at));
        self.scan.limits.depth = self.scan.limits.depth.saturating_add(1);
        let loops = std::mem::take(&mut self.loops);
        let result = self.part(field, slots);
        self.scan.limits.depth -= 1;
        ((self.scan.text, self.scan.at), self.absent_from, self.loops) = (resume, outer, loops);
        result
    }

    /// Refuses to read `node` where it is being read already, which would never end.
    #[inline]
    fn without_looping(&mut self, node: NodeId, read: impl FnOnce(&mut Self) -> Result<(), Stop>) -> Result<(), Stop> {
        if !self.graph[node].facts.loops_in_place {
            return read(self);
        }
        if self.loops.contains(&(self.scan.depth, node)) {
            // Weighed as a wrong tag, so that this member is never a union's closest.
            let at = self.scan.start();
            return Err(self.wrong_constant(node, at));
        }
        self.loops.push((self.scan.depth, node));
        let result = read(self);
        self.loops.pop();
        result
    }

    /// Takes a null, or else gives the node of the value to read.
    #[inline]
    pub(crate) fn optional(&mut self, node: NodeId) -> Result<Option<NodeId>, Stop> {
        match &self.graph[node].kind {
            _ if self.scan.eat_word("null") => Ok(None),
            Kind::Optional(inner) if self.graph[inner.to].has_form() => Ok(Some(inner.to)),
            _ => Err(self.mismatch(node)),
        }
    }

    /// Refuses to decode into a reference.
    #[cold]
    pub(crate) fn reference(&mut self) -> Stop {
        let at = self.scan.start();
        self.borrowed_at.get_or_insert(at);
        Stop
    }

    /// The node inside a `Validated`, and the warnings that it takes.
    pub(crate) fn validated(&mut self, node: NodeId) -> Result<(NodeId, Vec<Issue>), Stop> {
        let Kind::Validated(inner) = &self.graph[node].kind else { return Err(self.mismatch(node)) };
        let at = self.scan.start();
        let taker = (self.place(at), node);
        let rest = &self.warnings[self.warnings.partition_point(|warning| warning.taker < taker)..];
        let own = &rest[..rest.partition_point(|warning| warning.taker == taker)];
        Ok((inner.to, own.iter().map(|warning| warning.issue.clone()).collect()))
    }

    /// Reads the wire value of a `via`, and checks it, since the conversion may rely on its constraints.
    pub(crate) fn wire_value(&mut self, node: NodeId, slot: &mut dyn Slot) -> Result<usize, Stop> {
        let Kind::Converted(inner) = &self.graph[node].kind else { return Err(self.mismatch(node)) };
        let at = self.scan.start();
        slot.read(self, inner.to)?;
        self.check_early(inner, slot.value(), at).map(|()| at)
    }

    /// A copy of the `wire` value that was read at `at`, if a constraint will need it after its conversion.
    pub(crate) fn copy_wire(&mut self, node: NodeId, at: usize, wire: &dyn Reflect) -> Option<Snapshot> {
        self.document.copy_wire(node, self.place(at), wire, self.scan.limits.layers())
    }

    /// Keeps that copy, now that it has become `value`.
    pub(crate) fn keep_wire(&mut self, node: NodeId, at: usize, wire: Snapshot, value: &dyn Reflect) {
        self.document.keep_wire(node, self.place(at), wire, value);
    }

    /// The offset in the document that a value read at `at` goes by.
    fn place(&self, at: usize) -> usize {
        self.absent_from.unwrap_or(at)
    }

    fn check_early(&mut self, edge: &Edge, value: Option<&dyn Reflect>, at: usize) -> Result<(), Stop> {
        let Some(value) = value.filter(|_| self.graph.is_constrained(edge)) else {
            return Ok(());
        };
        let checker = Checker::new(self.graph, self.constraints, Occasion::Early, self.scan.limits, Vec::new());
        let findings = checker.check(edge, &self.document.as_read(value.view(), edge.to, self.place(at)));
        if findings.is_clean() { Ok(()) } else { Err(self.failed_constraints(at, findings)) }
    }
}
