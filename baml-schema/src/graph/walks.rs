//! Searches and fixed points over the graph. Each hands its closure on as a trait object, and so is compiled once.

use super::kind::Kind;
use super::node_id::NodeId;
use super::nodes::Graph;
use super::order;
use crate::json::{Step, pointer};
use std::collections::VecDeque;
use std::mem::replace;

/// Gives the nodes that a walk goes on to.
type Edges<'a> = &'a dyn Fn(NodeId) -> Vec<NodeId>;

impl Graph {
    pub fn parents(&self) -> Vec<Vec<NodeId>> {
        let mut parents = vec![Vec::new(); self.nodes.len()];
        for id in self.ids() {
            for child in self[id].kind.children() {
                parents[child.index()].push(id);
            }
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
        spread_upward(parents, &is_it, &passes)
    }

    /// The fixed point of a monotone `rule` over a node's children, reached from `start` everywhere.
    pub fn settle<T: Copy + PartialEq>(
        &self,
        parents: &[Vec<NodeId>],
        start: T,
        rule: impl Fn(NodeId, &[T]) -> T,
    ) -> Vec<T> {
        let mut known = vec![start; self.nodes.len()];
        update_until_settled(parents, &mut |id| {
            let value = rule(id, &known);
            replace(&mut known[id.index()], value) != value
        });
        known
    }

    /// Which nodes have a path of `edges` back to themselves.
    pub fn on_cycle(&self, edges: impl Fn(NodeId) -> Vec<NodeId>) -> Vec<bool> {
        order::on_cycle(self.nodes.len(), &|index| targets(&edges, index))
    }

    /// The nodes that `edges` reach from `starts`, each after those that it leads to.
    pub fn post_order(
        &self,
        starts: impl IntoIterator<Item = NodeId>,
        edges: impl Fn(NodeId) -> Vec<NodeId>,
    ) -> Vec<NodeId> {
        let starts = &mut starts.into_iter().map(NodeId::index);
        ids(order::post_order(self.nodes.len(), starts, &|index| targets(&edges, index)))
    }

    /// The nodes that `edges` reach from `start`, nearest first, each with the position of its parent.
    pub fn search(&self, start: NodeId, edges: impl Fn(NodeId) -> Vec<NodeId>) -> Vec<(NodeId, usize)> {
        nearest_first(self.nodes.len(), start, &edges)
    }

    /// A JSON Pointer to the node at `position` in a [`search`](Self::search), with `*` for any item.
    pub fn way_to(&self, order: &[(NodeId, usize)], mut position: usize) -> String {
        let mut steps = Vec::new();
        while position != 0 {
            let (child, parent) = order[position];
            let kind = &self[order[parent].0].kind;
            let index = kind.fields().iter().position(|field| field.edge.to == child);
            steps.extend(match kind {
                Kind::List(_) | Kind::Map(_) => Some(Step::Key("*".into())),
                Kind::Tuple(_) => index.map(Step::Index),
                _ => index.and_then(|index| kind.fields()[index].step(None)),
            });
            position = parent;
        }
        pointer(steps.iter().rev())
    }

    /// `start`, and every node below it that reads the same JSON value.
    pub fn same_value_nodes(&self, start: NodeId) -> Vec<NodeId> {
        self.search(start, |id| self[id].kind.same_value_children()).into_iter().map(|(id, _)| id).collect()
    }

    /// The children that have a JSON form, and so appear in the schema.
    pub fn written_children(&self, id: NodeId) -> Vec<NodeId> {
        self.children_where(id, &|child| self[child].has_form())
    }

    pub(super) fn children_where(&self, id: NodeId, is_kept: &dyn Fn(NodeId) -> bool) -> Vec<NodeId> {
        let mut children = self[id].kind.children();
        children.retain(|&child| is_kept(child));
        children
    }
}

fn targets(edges: Edges<'_>, index: usize) -> Vec<usize> {
    edges(NodeId(index as u32)).iter().map(|id| id.index()).collect()
}

fn ids(indexes: Vec<usize>) -> Vec<NodeId> {
    indexes.iter().map(|&index| NodeId(index as u32)).collect()
}

fn spread_upward(
    parents: &[Vec<NodeId>],
    is_it: &dyn Fn(NodeId) -> bool,
    passes: &dyn Fn(NodeId, NodeId) -> bool,
) -> Vec<bool> {
    let mut found = vec![false; parents.len()];
    let mut pending: Vec<_> = (0..parents.len() as u32).map(NodeId).filter(|&id| is_it(id)).collect();
    while let Some(id) = pending.pop() {
        if !replace(&mut found[id.index()], true) {
            pending.extend(parents[id.index()].iter().filter(|&&parent| passes(parent, id)));
        }
    }
    found
}

/// Calls `update` on every node, and again on the parents of each for which it reports a change.
fn update_until_settled(parents: &[Vec<NodeId>], update: &mut dyn FnMut(NodeId) -> bool) {
    let mut is_queued = vec![true; parents.len()];
    let mut queue = VecDeque::from(Vec::from_iter((0..parents.len() as u32).rev().map(NodeId)));
    while let Some(id) = queue.pop_front() {
        is_queued[id.index()] = false;
        if update(id) {
            for &parent in &parents[id.index()] {
                if !replace(&mut is_queued[parent.index()], true) {
                    queue.push_back(parent);
                }
            }
        }
    }
}

fn nearest_first(size: usize, start: NodeId, edges: Edges<'_>) -> Vec<(NodeId, usize)> {
    let (mut order, mut seen, mut next) = (vec![(start, 0)], vec![false; size], 0);
    seen[start.index()] = true;
    while let Some(&(id, _)) = order.get(next) {
        for child in edges(id) {
            if !replace(&mut seen[child.index()], true) {
                order.push((child, next));
            }
        }
        next += 1;
    }
    order
}
