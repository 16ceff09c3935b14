//! Which conversions must keep the wire value that they were given.
//!
//! A constraint sees a `via` value as it was read. Most run before the conversion, when that is at hand. For the
//! others the decoder keeps a copy, which costs time, and so it keeps only those that an expression can reach.

use super::{Absent, Class, Edge, Field, Graph, Kind, NodeId};
use crate::constraint::Program;
use std::collections::HashSet;
use std::sync::Arc;

#[derive(Clone, Copy, Default)]
pub(crate) struct WireFacts {
    pub kept: KeptWire,
    /// A conversion in it or below has constraints that run before it. A default escapes those.
    pub checked_early: bool,
    /// A constraint may need to know how it, or something below, was read.
    pub traced: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum KeptWire {
    #[default]
    Never,
    /// A string that the Rust value would be written as again need not be kept.
    IfChanged,
    /// The items of a set are put in another order after their conversion, so each must be known by its wire value.
    Always,
}

impl Graph {
    pub(super) fn wire_facts(&self, parents: &[Vec<NodeId>], constrained: &[bool]) -> Vec<WireFacts> {
        let conversions: Vec<_> = self.ids().filter_map(|id| Some((id, self.wire_edge(id)?))).collect();
        let mut facts = vec![WireFacts::default(); self.nodes.len()];
        if conversions.is_empty() {
            return facts;
        }
        let at_or_below = |is_it: &dyn Fn(NodeId) -> bool| {
            self.settle(parents, false, |id, known| {
                is_it(id) || self[id].kind.children().iter().any(|child| known[child.index()])
            })
        };
        let waits = |program: &Arc<Program>| program.rule.warning || !program.refs().is_empty();
        let has_late = at_or_below(&|id| self.programs(id).any(waits));
        let has_late_call = at_or_below(&|id| {
            let binds = self[id].kind.fields().iter().flat_map(|field| &field.binds).map(|(_, program)| program);
            self.programs(id)
                .filter(|program| waits(program))
                .chain(binds)
                .any(|program| program.rule.callers.is_some())
        });
        let (reachable, in_set) = (self.reachable_by_expressions(), self.items_of_sets());
        for (id, wire) in conversions {
            let inside = self.inline_nodes(id);
            let needs_holder = inside
                .iter()
                .flat_map(|&id| self[id].kind.edges())
                .flat_map(|edge| &edge.rules)
                .any(|program| program.needs_holder());
            // A copy cannot call the Rust functions of the declarations in it.
            let calls_inside = inside
                .iter()
                .flat_map(|&id| self[id].kind.children())
                .any(|child| self[child].name.is_some() && has_late_call[child.index()]);
            if (reachable[id.index()] || has_late[id.index()] || needs_holder) && !calls_inside {
                facts[id.index()].kept = if in_set.contains(&id) { KeptWire::Always } else { KeptWire::IfChanged };
            }
            facts[id.index()].checked_early = !wire.rules.is_empty() || constrained[wire.to.index()];
        }
        let checked_early = at_or_below(&|id| facts[id.index()].checked_early);
        let escapes = |field: &Field| field.absent == Absent::Default && checked_early[field.edge.to.index()];
        let traced =
            at_or_below(&|id| facts[id.index()].kept != KeptWire::Never || self[id].kind.fields().iter().any(escapes));
        for (at, facts) in facts.iter_mut().enumerate() {
            (facts.checked_early, facts.traced) = (checked_early[at], traced[at]);
        }
        facts
    }

    fn wire_edge(&self, id: NodeId) -> Option<&Edge> {
        if let Kind::Converted(wire) = &self[id].kind { Some(wire) } else { None }
    }

    /// The constraints of a node and of its edges.
    fn programs(&self, id: NodeId) -> impl Iterator<Item = &Arc<Program>> {
        self[id].rules.iter().chain(self[id].kind.edges().into_iter().flat_map(|edge| &edge.rules))
    }

    /// `start`, and the nodes below it as far as the next declaration.
    fn inline_nodes(&self, start: NodeId) -> Vec<NodeId> {
        let (mut nodes, mut next) = (vec![start], 0);
        while let Some(&id) = nodes.get(next) {
            nodes.extend(self[id].kind.children().into_iter().filter(|&child| self[child].name.is_none()));
            next += 1;
        }
        nodes
    }

    fn items_of_sets(&self) -> HashSet<NodeId> {
        let sets = self.ids().filter(|&id| matches!(&self[id].kind, Kind::List(list) if list.unique));
        sets.flat_map(|set| self.inline_nodes(set)).collect()
    }

    /// The nodes whose values an expression above them may get hold of. It errs on the side of too many.
    fn reachable_by_expressions(&self) -> Vec<bool> {
        let fields = || self.ids().flat_map(|id| self[id].kind.fields());
        let binds = fields().flat_map(|field| &field.binds).map(|(_, program)| program);
        let programs: Vec<_> = self.ids().flat_map(|id| self.programs(id)).chain(binds).collect();
        let names: HashSet<_> = programs.iter().flat_map(|program| program.field_names()).collect();
        let reads_any_field = programs.iter().any(|program| program.reads_unnamed_fields);
        let reads_holder =
            programs.iter().any(|program| program.needs_holder()) || fields().any(|field| !field.binds.is_empty());
        let mut starts = Vec::new();
        for id in self.ids() {
            let kind = &self[id].kind;
            starts.extend(kind.edges().iter().filter(|edge| !edge.rules.is_empty()).map(|edge| edge.to));
            let is_read = |field: &&Field| reads_any_field || names.contains(field.rust_name);
            starts.extend(kind.fields().iter().filter(is_read).map(|field| field.edge.to));
            // `super` and a `bind` read numbered fields by position too.
            let is_numbered =
                matches!(kind, Kind::Tuple(_) | Kind::Alias(_) | Kind::Class(Class { was_tuple: true, .. }));
            starts.extend((!self[id].rules.is_empty() || is_numbered && reads_holder).then_some(id));
        }
        let inside = |id: NodeId| match &self[id].kind {
            Kind::Map(map) => vec![map.key.to, map.value.to],
            Kind::Class(class) if !class.was_tuple => {
                class.fields.iter().filter(|field| !field.is_named()).map(|field| field.edge.to).collect()
            }
            kind => kind.children(),
        };
        let mut reachable = vec![false; self.nodes.len()];
        self.post_order(starts, inside).into_iter().for_each(|id| reachable[id.index()] = true);
        reachable
    }
}

impl Field {
    /// Whether it is a Rust field with a name, and not a numbered one or a variant's content.
    fn is_named(&self) -> bool {
        self.rust_name.starts_with(|c: char| !c.is_ascii_digit())
    }
}
