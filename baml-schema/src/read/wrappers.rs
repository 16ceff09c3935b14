//! The types that wrap another: optionals, references, `Validated` and conversions.

use super::reader::{Purpose, Reader};
use super::slot::Slot;
use crate::constraint::{Checker, Occasion};
use crate::error::Issue;
use crate::graph::{Edge, Kind, NodeId, StandIn};
use crate::json::Stop;
use crate::view::{Reflect, Untyped};

impl Reader<'_> {
    /// Takes a null, or else gives the node of the value to read.
    #[inline]
    pub(crate) fn optional(&mut self, node: NodeId) -> Result<Option<NodeId>, Stop> {
        match &self.graph[node].kind {
            _ if self.scan.eat_word("null") => Ok(None),
            Kind::Optional(inner) if self.graph[inner.to].has_form() => {
                if self.report.is_some() {
                    self.note_nullable();
                }
                Ok(Some(inner.to))
            }
            // Only null is left, which such a dialect spells as a string.
            _ if self.graph.spells_null && self.scan.eat_word("\"null\"") => Ok(None),
            _ => Err(self.mismatch(node)),
        }
    }

    /// Whether the value stands in for a field that was left out, where that is not the same as null.
    pub(crate) fn is_left_out(&self) -> bool {
        matches!(self.absent_from, Some((_, StandIn::Nothing)))
    }

    /// Whether the dialect has put the value inside an object of its own.
    pub(crate) fn is_wrapped(&self, node: NodeId) -> bool {
        self.graph[node].kind.wraps_value()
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
        let taker = (self.offset_for(at), node);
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
    pub(crate) fn copy_wire(&mut self, node: NodeId, at: usize, wire: &dyn Reflect) -> Option<Untyped> {
        self.notes.copy_wire(node, self.offset_for(at), wire, self.scan.limits.layers())
    }

    /// Keeps that copy, now that it has become `value`.
    pub(crate) fn keep_wire(&mut self, node: NodeId, at: usize, wire: Untyped, value: &dyn Reflect) {
        self.notes.keep_wire(node, self.offset_for(at), wire, value);
    }

    /// The offset in the document that a value read at `at` goes by.
    pub(super) fn offset_for(&self, at: usize) -> usize {
        self.absent_from.map(|(holder_at, _)| holder_at).or(self.computed_in).unwrap_or(at)
    }

    /// Runs the constraints that can run before the document is whole.
    pub(super) fn check_early(&mut self, edge: &Edge, value: Option<&dyn Reflect>, at: usize) -> Result<(), Stop> {
        let can_run = match self.purpose {
            Purpose::Decoding => true,
            Purpose::Showing => !self.graph[edge.to].facts.needs_rust,
            Purpose::Rewriting => false,
        };
        let Some(value) = value.filter(|_| can_run && self.graph.is_constrained(edge)) else {
            return Ok(());
        };
        let mut checker = Checker::new(self.graph, self.constraints, Occasion::Early, self.scan.limits, Vec::new());
        checker.is_quiet = self.report.as_ref().is_none_or(|report| report.capacity == 0);
        let findings = checker.check(edge, &self.notes.as_read(value.view(), edge.to, self.offset_for(at)));
        if findings.is_clean() { Ok(()) } else { Err(self.failed_constraints(at, findings)) }
    }
}
