//! What a JSON Schema is imported as.

use super::boundary::{Boundary, Judge};
use super::field::Edge;
use super::kind::Kind;
use super::node_id::NodeId;
use super::nodes::Graph;
use std::sync::Arc;

pub(crate) struct Imported {
    /// The nearest shape. It has no rules, and is not analysed.
    pub shape: Graph,
    pub judge: Arc<dyn Judge>,
    /// It is `{}`, or an object with empty `properties` and nothing about other keys, as a tool without parameters has.
    pub lists_nothing: bool,
}

impl Graph {
    /// Copies in an imported type, and gives its boundary.
    pub fn add_imported(&mut self, imported: &Imported) -> NodeId {
        let inner = self.append(&imported.shape);
        self.add(Kind::Dynamic(Edge::to(inner), Boundary::Imported(imported.judge.clone())))
    }

    /// For each node, whether it lies inside an imported type.
    pub fn imported_nodes(&self) -> Vec<bool> {
        let inside = |id: NodeId| match &self[id].kind {
            Kind::Dynamic(inner, Boundary::Imported(_)) => Some(inner.to),
            _ => None,
        };
        let mut pending: Vec<_> = self.ids().filter_map(inside).collect();
        let mut is_imported = vec![false; self.ids().len()];
        while let Some(id) = pending.pop() {
            if !std::mem::replace(&mut is_imported[id.index()], true) {
                pending.extend(self[id].kind.children());
            }
        }
        is_imported
    }
}
