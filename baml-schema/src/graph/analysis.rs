//! Facts about each node that follow from the whole graph. Each takes time linear in its size.

use super::field::{Absent, Field, StandIn};
use super::key::Names;
use super::key_table::KeyTable;
use super::kind::{Class, Kind, Quoting};
use super::node_id::NodeId;
use super::nodes::{Facts, Form, Graph, Node};
use super::order;
use super::rule::{Rule, RuleId};
use crate::json::JsonKinds;
use crate::scalar::Constant;
use crate::sort;

impl Graph {
    /// Works out every node's [`Facts`] and indexes each class. Call it again after a rewrite.
    pub fn analyse(&mut self) {
        for node in &mut self.nodes {
            if let Kind::Class(class) = &mut node.kind {
                class.index();
            }
        }
        let (size, parents) = (self.nodes.len(), self.parents());
        let in_place = |id: NodeId| self[id].kind.same_value_children();
        let (recursive, loops_in_place) = match order::is_acyclic(&parents, |id| id.index()) {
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
            let has_it = |rules: &[RuleId]| rules.iter().any(|&rule| is_it(&self[rule]));
            has_it(&self[id].rules) || edges.iter().any(|edge| has_it(&edge.rules))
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
        let is_plain_scalar: Vec<_> = self.ids().map(|id| self.is_plain_scalar(id)).collect();
        let is_map = |id: NodeId| matches!(self[id].kind, Kind::Map(_));
        let takes_rest = self.at_or_below(&parents, is_map, |parent, child| match &self[parent].kind {
            Kind::Class(class) => class.flattened.iter().any(|&index| class.fields[index].edge.to == child),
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
                is_plain_scalar: is_plain_scalar[at],
            };
            if let Kind::Class(class) = &mut node.kind {
                sort::by_key(&mut class.flattened, |&index| takes_rest[class.fields[index].edge.to.index()]);
            }
        }
    }

    /// Makes each class's table, once nothing more will change.
    pub fn tabulate_keys(&mut self) {
        for id in self.ids() {
            let Kind::Class(class) = &self[id].kind else { continue };
            let table = KeyTable::new(&class.fields, &|node| self[node].facts.is_plain_scalar);
            if let Kind::Class(class) = &mut self[id].kind {
                class.table = table;
            }
        }
    }

    fn is_plain_scalar(&self, id: NodeId) -> bool {
        let value = if let Kind::Optional(inner) = &self[id].kind { inner.to } else { id };
        match &self[value].kind {
            Kind::Text(text) => text.normalization.is_none(),
            kind => matches!(kind, Kind::Bool | Kind::Int(_) | Kind::Float(_)),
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
}

impl Class {
    fn index(&mut self) {
        let mut names = Vec::new();
        self.flattened.clear();
        for (index, field) in self.fields.iter().enumerate() {
            match &field.key {
                Some(key) => key.spellings().for_each(|name| names.push((name, index))),
                None => self.flattened.push(index),
            }
        }
        self.names = Names::from_iter(names);
    }
}
