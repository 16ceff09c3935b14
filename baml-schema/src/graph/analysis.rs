//! Facts about each node that follow from the whole graph. Each takes time linear in its size.

use super::nodes::{Absent, Facts, Field, Form, Graph, Kind, Node, NodeId, Quoting, StandIn};
use super::order;
use crate::json::JsonKinds;
use crate::scalar::Constant;

impl Graph {
    /// Works out every node's [`Facts`] and indexes each class. Call it again after a rewrite.
    pub fn analyse(&mut self) {
        let parents = self.parents();
        let forms = self.forms(&parents);
        let accepts = self.settle(&parents, JsonKinds::NONE, |id, known| {
            if forms[id.index()] == Form::Json { self.accepts(id, known) } else { JsonKinds::NONE }
        });
        let constrained = self.settle(&parents, false, |id, known| {
            let kind = &self[id].kind;
            !self[id].rules.is_empty()
                || kind.edges().iter().any(|edge| !edge.rules.is_empty())
                || kind.children().iter().any(|child| known[child.index()])
        });
        let takes_rest = self.settle(&parents, false, |id, known| {
            matches!(self[id].kind, Kind::Map(_))
                || self[id].kind.same_value_children().iter().any(|child| known[child.index()])
        });
        let needs_rust = self.settle(&parents, false, |id, known| {
            let kind = &self[id].kind;
            let mut rules = self[id].rules.iter().chain(kind.edges().into_iter().flat_map(|edge| &edge.rules));
            rules.any(|&rule| self[rule].callers.is_some())
                || kind.fields().iter().any(|field| field.absent == Absent::Default && field.default.is_none())
                || kind.children().iter().any(|child| known[child.index()])
        });
        let recursive = self.on_cycle(|id| self[id].kind.children());
        let loops_in_place = self.on_cycle(|id| self[id].kind.same_value_children());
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
