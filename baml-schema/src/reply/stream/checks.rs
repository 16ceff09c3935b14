//! The constraints of values that have ended, in an answer that has not.

use super::containers::{Frame, OpenContainers};
use super::follower::Tools;
use crate::error::{Issue, MAX_ISSUES};
use crate::graph::{Edge, EdgeId, Graph, Kind, NodeId};
use crate::json::{Step, pointer, push_quoted};
use crate::reply::fit::Draft;
use crate::reply::syntax::Loose;
use crate::reply::target::{envelope_key, only_node};
use crate::view::View;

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
    /// The latest route, which is kept for its room.
    route: Vec<EdgeId>,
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
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn is_due(&mut self, graph: &Graph, id: EdgeId, edge: &Edge, has_unchecked: bool) -> bool {
        if !graph[graph.root.to].facts.constrained || self.issues.len() == MAX_ISSUES {
            return false;
        }
        constrained_key(graph, id).is_some()
            || !edge.rules.is_empty()
            || graph.is_constrained(edge) && (has_unchecked || self.has_own_rules(graph, edge.to))
    }

    #[inline]
    fn has_own_rules(&mut self, graph: &Graph, id: NodeId) -> bool {
        self.has_own_rules.get(id.index()).copied().flatten().unwrap_or_else(|| self.find_own_rules(graph, id))
    }

    #[cold]
    fn find_own_rules(&mut self, graph: &Graph, id: NodeId) -> bool {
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
        *self.has_own_rules[id.index()].insert(graph.same_value_nodes(id).into_iter().any(has_rules))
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

    /// Checks `value`, which is the current value of containers that are all certain, and has the type of `edge`. A
    /// scalar may come with its `view`.
    pub fn run(
        &mut self,
        open: &OpenContainers,
        edge: EdgeId,
        value: Loose<'_>,
        view: Option<&View<'_>>,
        tools: &mut Tools<'_>,
    ) {
        let (graph, decoder) = (tools.graph, tools.decoder);
        // Most values pass, and need no repair to show it.
        let has_passed = match view {
            _ if constrained_key(graph, edge).is_some() => false,
            Some(view) => decoder.passes_alone(edge.get(graph), view),
            None => is_json(value) && decoder.passes_at(self.route(graph, open, edge), value.raw(), tools.slot),
        };
        if !has_passed {
            let draft = tools.fitter().part(value, edge.get(graph));
            self.run_on_draft(open, edge, &draft, tools);
        }
    }

    /// The same for a value that has been fitted.
    pub fn run_on_draft(&mut self, open: &OpenContainers, edge: EdgeId, draft: &Draft, tools: &mut Tools<'_>) {
        if !draft.fits() {
            return;
        }
        if let Some((key_edge, map)) = constrained_key(tools.graph, edge).zip(open.frames.last()) {
            let mut key = String::new();
            push_quoted(&mut key, open.key(map));
            self.run_on_json(open, key_edge, &key, tools);
        }
        self.run_on_json(open, edge, &draft.json, tools);
    }

    fn run_on_json(&mut self, open: &OpenContainers, edge: EdgeId, json: &str, tools: &mut Tools<'_>) {
        let route = self.route(tools.graph, open, edge);
        if !tools.decoder.passes_at(route, json, tools.slot) {
            for issue in tools.decoder.issues_at(route, json, tools.slot) {
                self.add(Issue { path: current_pointer(tools.graph, open) + &issue.path, ..issue });
            }
        }
    }

    /// The edges from the root to `last`. Each turn through a recursive type is left out, since it ends where it began.
    fn route(&mut self, graph: &Graph, open: &OpenContainers, last: EdgeId) -> &[EdgeId] {
        self.route.clear();
        self.route.push(last);
        let mut outer = &open.frames[..];
        while let Some(frame) = outer.last() {
            let at = outermost_like(graph, open, frame).unwrap_or(outer.len() - 1);
            self.route.extend(outer[at].ty.edge);
            outer = &outer[..at];
        }
        self.route.reverse();
        &self.route
    }
}

/// Whether a value may be JSON as it is written. If it is, the exact decoder reads it as it was meant.
fn is_json(value: Loose<'_>) -> bool {
    let is_unrepaired = |part: Loose<'_>| part.piece().fixes.is_empty();
    value.is_container() && is_unrepaired(value) && value.descendants().all(is_unrepaired)
}

/// The edge to the keys, if `value` leads to the values of a map whose keys have constraints.
#[inline]
fn constrained_key(graph: &Graph, value: EdgeId) -> Option<EdgeId> {
    let EdgeId::Content(id) = value else { return None };
    matches!(&graph[id].kind, Kind::Map(map) if graph.is_constrained(&map.key)).then_some(EdgeId::Key(id))
}

fn current_pointer(graph: &Graph, open: &OpenContainers) -> String {
    let envelope = envelope_key(graph).map(|key| Step::Key(key.name.clone()));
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
