//! Reading a text as one part of a type, which is what a stream checks while the rest has not come.
//!
//! Only a Rust type can make the slots of its parts, so the reader must enter each type on the way. To do that it
//! starts at the end of the text. Each container then finds no opening bracket, and calls here, as it does for any
//! value of the wrong kind. With a route, that call goes on into the next part, and the last one reads the text from
//! its start. Nothing on the way is ever built, so each container fails, without a problem in the report.

use super::reader::{Decoder, Reader};
use super::slot::{Slot, Slots};
use crate::constraint::{Checker, Occasion};
use crate::graph::{Edge, EdgeId, Field, Kind, Member, NodeId, Source, Union};
use crate::json::{Repeats, Stop};
use crate::view::View;

impl Decoder<'_> {
    /// Whether `json` is a value of the part that `route` leads to, with no key unread and no constraint failed. Then
    /// [`issues_at`](Self::issues_at) would find nothing, and takes longer to say so.
    pub fn passes_at(&self, route: &[EdgeId], json: &str, slot: &mut dyn Slot) -> bool {
        let mut reader = Reader::new(json, self, Repeats::Refuse);
        reader.follow_route(route, slot);
        reader.has_passed_route
    }

    /// Whether a value of `edge` passes those of its constraints that need no holder.
    pub fn passes_alone(&self, edge: &Edge, value: &View<'_>) -> bool {
        let bindings = if self.bindings.is_empty() { Vec::new() } else { self.certain_bindings() };
        Checker::new(self.graph, self.constraints, Occasion::Orphaned, self.limits, bindings)
            .check(edge, value)
            .is_clean()
    }
}

impl<'a> Reader<'a> {
    /// Reads the text as the part of the type in `slot` that `route` leads to.
    pub(super) fn follow_route(&mut self, route: &'a [EdgeId], slot: &mut dyn Slot) {
        self.scan.at = self.scan.text.len();
        if let [EdgeId::Root, below @ ..] = route {
            self.route = below;
            self.follow(&self.graph.root, slot);
        } else {
            self.route = route;
            self.route_through_fields(self.graph.root.to, &mut [slot]);
        }
    }

    /// The next value is no class or tuple, as `node` needs. That is a mismatch, unless a route leads through it.
    #[cold]
    pub(super) fn route_through_fields(&mut self, node: NodeId, slots: Slots<'_, '_>) -> Stop {
        let (graph, [next, later @ ..]) = (self.graph, self.route) else { return self.mismatch(node) };
        let field = if next.holder() == Some(node) {
            self.route = later;
            next.field(graph)
        } else {
            graph[node].kind.fields().iter().find(|field| field.key.is_none() && self.is_on_route(field.edge.to))
        };
        match field {
            Some(Field { source: Source::Part(index), edge, .. }) => self.follow(edge, slots[*index]),
            Some(Field { source: Source::Inner, edge, .. }) => self.follow(edge, slots[0]),
            Some(content) => drop(self.arrive().fill(content.edge.to, slots)),
            None => {}
        }
        Stop
    }

    /// The same for a list with the slot of its items, or a map with those of its keys and values.
    #[cold]
    pub(super) fn route_through_content(&mut self, node: NodeId, slots: Slots<'_, '_>) -> Stop {
        let (graph, [next, later @ ..]) = (self.graph, self.route) else { return self.mismatch(node) };
        let index = match (&graph[node].kind, next) {
            (Kind::Map(_), EdgeId::Field(entry, _)) => return self.route_through_fields(*entry, slots),
            (Kind::Map(_), EdgeId::Content(_)) => 1,
            _ => 0,
        };
        self.route = later;
        self.follow(next.get(graph), slots[index]);
        Stop
    }

    pub(super) fn member_on_route(&self, union: &'a Union) -> Option<&'a Member> {
        union.members.iter().find(|member| self.is_on_route(member.node))
    }

    /// Goes on into `edge`. At the end of the route, that reads the text and checks it. Without a report, it only
    /// notes whether the text passed.
    pub(super) fn follow(&mut self, edge: &Edge, slot: &mut dyn Slot) {
        let is_last = self.route.is_empty();
        if slot.read(self.arrive(), edge.to).is_err() {
            return;
        }
        if self.report.is_some() {
            self.check_alone(edge, slot, 0);
        } else if let Some(value) = slot.value().filter(|_| is_last && self.scan.skipped_keys == 0)
            && self.decoder.passes_alone(edge, &self.notes.as_read(value.view(), edge.to, 0))
        {
            self.has_passed_route = true;
        }
    }

    fn arrive(&mut self) -> &mut Self {
        if self.route.is_empty() {
            self.scan.at = 0;
        }
        self
    }

    /// Whether `node` holds the next edge, itself or through what reads the same value.
    fn is_on_route(&self, node: NodeId) -> bool {
        let (holder, node_itself) = (self.route.first().and_then(|next| next.holder()), &self.graph[node]);
        holder == Some(node)
            || matches!(&node_itself.kind, Kind::Map(map) if map.entry == holder)
            || !node_itself.facts.loops_in_place
                && node_itself.kind.same_value_children().into_iter().any(|child| self.is_on_route(child))
    }
}
