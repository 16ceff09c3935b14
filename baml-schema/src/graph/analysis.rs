//! Facts about each node that follow from the whole graph. Each takes time linear in its size.

use super::field::{Absent, Field, StandIn};
use super::kind::{Kind, Quoting};
use super::node_id::NodeId;
use super::nodes::{Facts, Form, Graph, Node};
use super::order;
use super::rule::Rule;
use crate::json::JsonKinds;
use crate::scalar::Constant;
use std::collections::BTreeSet;

impl Graph {
    /// Works out every node's [`Facts`] and indexes each class. Call it again after a rewrite.
    pub fn analyse(&mut self) {
        let (size, parents) = (self.nodes.len(), self.parents());
        let in_place = |id: NodeId| self[id].kind.same_value_children();
        let (recursive, loops_in_place) = match order::is_acyclic(&parents, |id: &NodeId| id.index()) {
            true => (vec![false; size], vec![false; size]),
            false => (self.on_cycle(|id| self[id].kind.children()), self.on_cycle(in_place)),
        };
        let may_lack_form =
            |id: NodeId| recursive[id.index()] || matches!(self[id].kind, Kind::Never | Kind::Opaque(_));
        let forms = if self.ids().any(may_lack_form) { self.forms(&parents) } else { vec![Form::Json; size] };
        let accepts = self.settle(&parents, JsonKinds::NONE, |id, known| {
            if forms[id.index()] == Form::Json { self.accepts(id, known) } else { JsonKinds::NONE }
        });
        let has_rule = |id: NodeId, is_it: &dyn Fn(&Rule) -> bool| {
            let edges = if self.rules.is_empty() { Vec::new() } else { self[id].kind.edges() };
            self[id].rules.iter().chain(edges.into_iter().flat_map(|edge| &edge.rules)).any(|&rule| is_it(&self[rule]))
        };
        let computes = |id: NodeId| !self[id].kind.computed().is_empty();
        let constrained = self.at_or_below(&parents, |id| has_rule(id, &|_| true) || computes(id), |_, _| true);
        let has_rust_default = |field: &Field| field.absent == Absent::Default && field.default.is_none();
        let is_typed = |id: NodeId| {
            has_rule(id, &|rule| rule.callers.is_some())
                || computes(id)
                || self[id].kind.fields().iter().any(has_rust_default)
        };
        let needs_rust = self.at_or_below(&parents, is_typed, |_, _| true);
        let is_map = |id: NodeId| matches!(self[id].kind, Kind::Map(_));
        let parts = |id: NodeId| {
            self[id].kind.fields().iter().filter(|field| field.key.is_none()).map(move |field| (id, field.edge.to))
        };
        let flattened: BTreeSet<_> =
            self.ids().filter(|&id| matches!(self[id].kind, Kind::Class(_))).flat_map(parts).collect();
        let takes_rest = self.at_or_below(&parents, is_map, |parent, child| match &self[parent].kind {
            Kind::Class(_) => flattened.contains(&(parent, child)),
            kind => !matches!(kind, Kind::List(_) | Kind::Map(_) | Kind::Tuple(_)),
        });
        for (at, node) in self.nodes.iter_mut().enumerate() {
            node.facts = Facts {
                form: forms[at],
                accepts: accepts[at],
                constrained: constrained[at],
                recursive: recursive[at],
                loops_in_place: loops_in_place[at],
                takes_rest: takes_rest[at],
                needs_rust: needs_rust[at],
            };
            if let Kind::Class(class) = &mut node.kind {
                let keys =
                    class.fields.iter().enumerate().filter_map(|(index, field)| Some((field.key.as_ref()?, index)));
                class.names = keys.flat_map(|(key, index)| key.spellings().map(move |name| (name, index))).collect();
                class.flattened = (0..class.fields.len()).filter(|&index| class.fields[index].key.is_none()).collect();
                class.flattened.sort_by_key(|&index| takes_rest[class.fields[index].edge.to.index()]);
            }
        }
    }

    /// Analyses a graph that its source has just built, and lets the fields that admit null be missing.
    pub fn complete(&mut self) {
        self.analyse();
        let nullable: Vec<bool> = self.nodes.iter().map(Node::takes_null).collect();
        let settle = |field: &mut Field| {
            if !field.required && field.absent == Absent::Refused && nullable[field.edge.to.index()] {
                field.absent = Absent::Reads(StandIn::Null);
            }
            field.required = field.absent == Absent::Refused;
        };
        for node in &mut self.nodes {
            match &mut node.kind {
                Kind::Class(class) => class.fields.iter_mut().for_each(settle),
                Kind::Tuple(fields) => {
                    // JSON has no holes, so only the last items may be missing.
                    let mut is_trailing = true;
                    for field in fields.iter_mut().rev() {
                        settle(field);
                        is_trailing &= !field.required;
                        field.required = !is_trailing;
                    }
                }
                _ => {}
            }
        }
    }

    fn accepts(&self, id: NodeId, known: &[JsonKinds]) -> JsonKinds {
        match &self[id].kind {
            Kind::Null => JsonKinds::NULL,
            Kind::Bool | Kind::Literal(Constant::Bool(_)) => JsonKinds::BOOL,
            Kind::Int(_) | Kind::Float(_) | Kind::BigInt(Quoting::Bare, _) => JsonKinds::NUMBER,
            Kind::Literal(Constant::Int(_) | Constant::Float(_)) => JsonKinds::NUMBER,
            Kind::Literal(Constant::String(_) | Constant::BigInt(_)) => JsonKinds::STRING,
            Kind::Enum(values) if values.is_numbered => JsonKinds::NUMBER,
            Kind::Text(_) | Kind::Tag(_) | Kind::Enum(_) => JsonKinds::STRING,
            Kind::BigInt(Quoting::Quoted, _) | Kind::Json(Quoting::Quoted) => JsonKinds::STRING,
            Kind::Json(Quoting::Bare) => JsonKinds::ALL,
            Kind::Map(map) if map.entry.is_some() => JsonKinds::ARRAY,
            Kind::List(_) | Kind::Tuple(_) => JsonKinds::ARRAY,
            Kind::Map(_) | Kind::Class(_) => JsonKinds::OBJECT,
            Kind::Optional(inner) => known[inner.to.index()].with(JsonKinds::NULL),
            kind => kind.children().iter().fold(JsonKinds::NONE, |all, child| all.with(known[child.index()])),
        }
    }

    pub fn parents(&self) -> Vec<Vec<NodeId>> {
        let mut parents = vec![Vec::new(); self.nodes.len()];
        for id in self.ids() {
            self[id].kind.children().into_iter().for_each(|child| parents[child.index()].push(id));
        }
        parents
    }

    /// Which nodes are picked by `is_it`, or hold such a node along the edges from parent to child that `passes` picks.
    pub fn at_or_below(
        &self,
        parents: &[Vec<NodeId>],
        is_it: impl Fn(NodeId) -> bool,
        passes: impl Fn(NodeId, NodeId) -> bool,
    ) -> Vec<bool> {
        let (mut found, mut pending) =
            (vec![false; self.nodes.len()], Vec::from_iter(self.ids().filter(|&id| is_it(id))));
        while let Some(id) = pending.pop() {
            if !std::mem::replace(&mut found[id.index()], true) {
                pending.extend(parents[id.index()].iter().filter(|&&parent| passes(parent, id)));
            }
        }
        found
    }

    /// The fixed point of a monotone `rule` over a node's children, reached from `start` everywhere.
    pub fn settle<T: Copy + PartialEq>(
        &self,
        parents: &[Vec<NodeId>],
        start: T,
        rule: impl Fn(NodeId, &[T]) -> T,
    ) -> Vec<T> {
        let mut known = vec![start; self.nodes.len()];
        let mut is_queued = vec![true; self.nodes.len()];
        let mut queue: std::collections::VecDeque<NodeId> = self.ids().rev().collect();
        while let Some(id) = queue.pop_front() {
            is_queued[id.index()] = false;
            let value = rule(id, &known);
            if std::mem::replace(&mut known[id.index()], value) != value {
                queue.extend(
                    parents[id.index()]
                        .iter()
                        .filter(|parent| !std::mem::replace(&mut is_queued[parent.index()], true)),
                );
            }
        }
        known
    }

    /// Which nodes have a path of `edges` back to themselves.
    pub fn on_cycle(&self, edges: impl Fn(NodeId) -> Vec<NodeId>) -> Vec<bool> {
        order::on_cycle(self.nodes.len(), by_index(edges))
    }

    /// The nodes that `edges` reach from `starts`, each after those that it leads to.
    pub fn post_order(
        &self,
        starts: impl IntoIterator<Item = NodeId>,
        edges: impl Fn(NodeId) -> Vec<NodeId>,
    ) -> Vec<NodeId> {
        let order = order::post_order(self.nodes.len(), starts.into_iter().map(NodeId::index), by_index(edges));
        order.into_iter().map(|index| NodeId(index as u32)).collect()
    }

    /// `start`, and every node below it that reads the same JSON value.
    pub fn same_value_nodes(&self, start: NodeId) -> Vec<NodeId> {
        self.search(start, |id| self[id].kind.same_value_children()).into_iter().map(|(id, _)| id).collect()
    }

    /// The children that have a JSON form, and so appear in the schema.
    pub fn written_children(&self, id: NodeId) -> Vec<NodeId> {
        self[id].kind.children().into_iter().filter(|&child| self[child].has_form()).collect()
    }
}

fn by_index(edges: impl Fn(NodeId) -> Vec<NodeId>) -> impl Fn(usize) -> Vec<usize> {
    move |index| edges(NodeId(index as u32)).into_iter().map(NodeId::index).collect()
}

impl Kind {
    /// The children that read the same JSON value as this node does.
    pub fn same_value_children(&self) -> Vec<NodeId> {
        match self {
            Kind::Class(class) => {
                class.fields.iter().filter(|field| field.key.is_none()).map(|field| field.edge.to).collect()
            }
            Kind::List(_) | Kind::Map(_) | Kind::Tuple(_) => Vec::new(),
            _ => self.children(),
        }
    }
}
