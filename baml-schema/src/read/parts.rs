//! The fields of a struct, a tuple or a variant, each read into its slot.

use super::reader::Reader;
use super::slot::{Slot, Slots};
use crate::graph::{Edge, Field, Kind, NodeId, Source, StandIn};
use crate::json::Stop;

impl Reader<'_> {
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
            Kind::Alias(field) if self.read_plain_part(field, slots) => Ok(()),
            Kind::Alias(field) => self.without_looping(node, |reader| reader.part(field, slots)),
            _ => self.constant(node),
        }
    }

    #[inline]
    pub(super) fn part(&mut self, field: &Field, slots: Slots<'_, '_>) -> Result<(), Stop> {
        match field.source {
            Source::Part(index) => slots[index].read(self, field.edge.to),
            Source::Inner => slots[0].read(self, field.edge.to),
            Source::Whole => self.fill(field.edge.to, slots),
        }
    }

    /// Reads the field's value if that starts right here, and is a scalar in its usual spelling.
    #[inline]
    pub(super) fn read_plain_part(&mut self, field: &Field, slots: Slots<'_, '_>) -> bool {
        matches!(field.source, Source::Part(index) if self.read_plain(&field.edge, slots[index]))
    }

    /// The same for any slot. It reads nothing while a report is being made.
    #[inline]
    pub(super) fn read_plain(&mut self, edge: &Edge, slot: &mut dyn Slot) -> bool {
        let is_plain = self.report.is_none() && self.graph[edge.to].facts.is_plain_scalar;
        is_plain && self.scan.take(|text, at| Some(((), slot.read_plain(text, at)?))).is_some()
    }

    /// Reads a missing field from the text that stands in for it.
    pub(super) fn part_from(
        &mut self,
        stand_in: StandIn,
        holder_at: usize,
        field: &Field,
        slots: Slots<'_, '_>,
    ) -> Result<(), Stop> {
        let resume = (std::mem::replace(&mut self.scan.text, stand_in.json()), std::mem::take(&mut self.scan.at));
        let outer = self.absent_from.replace((self.offset_for(holder_at), stand_in));
        self.scan.limits.depth = self.scan.limits.depth.saturating_add(1);
        let loops = std::mem::take(&mut self.loops);
        let result = self.part(field, slots);
        self.scan.limits.depth -= 1;
        ((self.scan.text, self.scan.at), self.absent_from, self.loops) = (resume, outer, loops);
        result
    }

    /// Refuses to read `node` where it is being read already, which would never end.
    #[inline]
    pub(super) fn without_looping(
        &mut self,
        node: NodeId,
        read: impl FnOnce(&mut Self) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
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
}
