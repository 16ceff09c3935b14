//! The constraints of values that have ended, in an answer that has not.

use super::containers::{Frame, OpenContainers};
use crate::error::{Issue, MAX_ISSUES};
use crate::graph::{Edge, EdgeId, Graph, Kind, NodeId};
use crate::json::{Step, pointer, push_quoted};
use crate::read::{Decoder, Slot};
use crate::reply::target::{Target, only_node};

/// A rule on a whole container has all of it read again, which in a recursive type would cost depth times size. Once
/// its bytes have been read this many times, it waits to be read with a container around it.
const MAX_CHECKS_OF_A_BYTE: usize = 6;
/// How much a stream may read beyond that, so that nothing waits in a short reply.
const SPARE_BYTES: usize = 64 << 10;

#[derive(Default)]
pub(super) struct Checks {
    issues: Vec<Issue>,
    /// The answer may turn out to start elsewhere, so the issues are not shown yet.
    pub are_withheld: bool,
    spare_bytes_used: usize,
    /// By node, once it is known: whether a value has constraints that need all of it.
    has_own_rules: Vec<Option<bool>>,
}

impl Checks {
    pub fn issues(&self) -> &[Issue] {
        if self.are_withheld { &[] } else { &self.issues }
    }

    pub fn clear(&mut self) {
        self.issues.clear();
    }

    /// Keeps only the issues that the whole reply has, and adds the others that it has if it `is_complete`.
    pub fn agree_with(&mut self, whole: &[Issue], is_complete: bool) {
        self.issues.retain(|issue| whole.contains(issue));
        whole.iter().filter(|_| is_complete).for_each(|issue| self.add(issue.clone()));
        self.are_withheld = false;
    }

    fn add(&mut self, issue: Issue) {
        if self.issues.len() < MAX_ISSUES && !self.issues.contains(&issue) {
            self.issues.push(issue);
        }
    }

    /// Whether a value that has ended needs a check. `has_unchecked` says that some value inside it has had none.
    #[inline]
    pub fn is_due(&mut self, graph: &Graph, id: EdgeId, has_unchecked: bool) -> bool {
        if !graph[graph.root.to].facts.constrained || self.issues.len() == MAX_ISSUES {
            return false;
        }
        let edge = id.get(graph);
        constrained_key(graph, id).is_some()
            || !edge.rules.is_empty()
            || graph.is_constrained(edge) && (has_unchecked || self.has_own_rules(graph, edge.to))
    }

    fn has_own_rules(&mut self, graph: &Graph, id: NodeId) -> bool {
        let needs_holder = |edge: &Edge| edge.rules.iter().any(|&rule| graph[rule].needs_holder());
        let has_rules = |id: NodeId| {
            let node = &graph[id];
            let inner = if let Kind::Optional(inner) = &node.kind { Some(inner) } else { node.kind.wrapped() };
            !node.rules.is_empty()
                || !node.kind.computed().is_empty()
                || inner.is_some_and(|inner| !inner.rules.is_empty())
                || node.kind.fields().iter().any(|field| needs_holder(&field.edge))
        };
        self.has_own_rules.resize(graph.ids().len(), None);
        *self.has_own_rules[id.index()].get_or_insert_with(|| graph.same_value_nodes(id).into_iter().any(has_rules))
    }

    /// Whether a container of `length` bytes that has just closed may be read again.
    pub fn may_reread(&mut self, graph: &Graph, open: &OpenContainers, closed: &Frame, length: usize) -> bool {
        if closed.reread <= length.saturating_mul(MAX_CHECKS_OF_A_BYTE) || outermost_like(graph, open, closed).is_none()
        {
            return true;
        }
        let is_spare = self.spare_bytes_used + length <= SPARE_BYTES;
        self.spare_bytes_used += if is_spare { length } else { 0 };
        is_spare
    }

    /// Checks `json`, which is the current value of containers that are all certain, and has the type of `edge`.
    pub fn run(&mut self, open: &OpenContainers, edge: EdgeId, json: &str, decoder: &Decoder<'_>, slot: &mut dyn Slot) {
        let graph = decoder.graph;
        let mut issues = Vec::new();
        if let Some((key_edge, map)) = constrained_key(graph, edge).zip(open.frames.last()) {
            let mut key = String::new();
            push_quoted(&mut key, open.key(map));
            issues = decoder.issues_at(&route(graph, open, key_edge), &key, slot);
        }
        issues.extend(decoder.issues_at(&route(graph, open, edge), json, slot));
        for issue in issues {
            self.add(Issue { path: current_pointer(graph, open) + &issue.path, ..issue });
        }
    }
}

/// The edge to the keys, if `value` leads to the values of a map whose keys have constraints.
#[inline]
fn constrained_key(graph: &Graph, value: EdgeId) -> Option<EdgeId> {
    let EdgeId::Content(id) = value else { return None };
    matches!(&graph[id].kind, Kind::Map(map) if graph.is_constrained(&map.key)).then_some(EdgeId::Key(id))
}

/// The edges from the root to `last`. Each turn through a recursive type is left out, since it ends where it began.
fn route(graph: &Graph, open: &OpenContainers, last: EdgeId) -> Vec<EdgeId> {
    let (mut edges, mut outer) = (vec![last], &open.frames[..]);
    while let Some(frame) = outer.last() {
        let at = outermost_like(graph, open, frame).unwrap_or(outer.len() - 1);
        edges.extend(outer[at].ty.edge);
        outer = &outer[..at];
    }
    edges.reverse();
    edges
}

fn current_pointer(graph: &Graph, open: &OpenContainers) -> String {
    let envelope = Target::new(graph, &[]).envelope.map(|key| Step::Key(key.name.clone()));
    let step =
        |frame: &Frame| if frame.is_keyed() { Step::Key(open.key(frame).into()) } else { Step::Index(frame.count - 1) };
    pointer(&envelope.into_iter().chain(open.frames.iter().map(step)).collect::<Vec<_>>())
}

/// The position of the outermost open container that has the same recursive type as `frame`.
fn outermost_like(graph: &Graph, open: &OpenContainers, frame: &Frame) -> Option<usize> {
    let type_of = |frame: &Frame| frame.ty.edge.map(|edge| only_node(graph, edge.get(graph).to));
    let ty = type_of(frame).filter(|&ty| graph[ty].facts.recursive)?;
    open.frames.iter().position(|outer| type_of(outer) == Some(ty))
}
