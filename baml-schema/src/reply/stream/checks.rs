//! The constraints of values that have ended, in an answer that has not.
//!
//! Constraints run on Rust values, and only the decoder can build one. So a value is put at the end of
//! the shortest document that leads to it, such as `{"items":[VALUE`, and the decoder reads that far.

use super::spine::Spine;
use crate::Issue;
use crate::error::MAX_ISSUES;
use crate::graph::{Edge, Graph, Kind, NodeId};
use crate::json::{Step, pointer, push_quoted};
use crate::read::Decoder;
use crate::reply::fit::Target;
use std::collections::HashMap;

/// A rule on a whole container has all of it read again, which in a recursive type would cost depth times size. Once
/// its bytes have been read this many times, it waits to be checked with a container around it.
const MAX_REREADS: usize = 6;
/// How much a stream may read beyond that, so that nothing waits in a short reply.
const SPARE_BYTES: usize = 64 << 10;

/// [`Decoder::orphaned_issues`] for the stream's type.
pub(super) type Probe = fn(&Decoder<'static>, &str, usize, &[usize]) -> Vec<Issue>;

/// One step towards a value, with the node of the container that it is taken in.
#[derive(Clone, Copy)]
pub(super) enum Link<'k> {
    Key(NodeId, &'k str),
    Item(NodeId, usize),
}

pub(super) struct Checks {
    pub issues: Vec<Issue>,
    decoder: Decoder<'static>,
    probe: Probe,
    document: String,
    /// The offsets in it of the containers that lead to the value.
    open: Vec<usize>,
    spare_bytes: usize,
    /// Whether a value of the node has constraints that need all of it.
    has_own_rules: HashMap<NodeId, bool>,
}

impl Checks {
    pub fn new(decoder: Decoder<'static>, probe: Probe) -> Checks {
        Checks {
            issues: Vec::new(),
            decoder,
            probe,
            document: String::new(),
            open: Vec::new(),
            spare_bytes: SPARE_BYTES,
            has_own_rules: HashMap::new(),
        }
    }

    #[inline]
    pub fn are_wanted(&self) -> bool {
        let graph = self.decoder.graph;
        graph[graph.root.to].facts.constrained && self.issues.len() < MAX_ISSUES
    }

    /// Whether a value that has ended has constraints which those inside it have not seen to.
    pub fn is_due(&mut self, edge: &Edge, has_unchecked: bool) -> bool {
        let graph = self.decoder.graph;
        let has_own_rules = || {
            let has_rules = |&(id, _): &(NodeId, _)| {
                let (node, needs_holder) =
                    (&graph[id], |edge: &Edge| edge.rules.iter().any(|&rule| graph[rule].needs_holder()));
                let inner = if let Kind::Optional(inner) = &node.kind { Some(inner) } else { node.kind.wrapped() };
                !node.rules.is_empty()
                    || inner.is_some_and(|inner| !inner.rules.is_empty())
                    || node.kind.fields().iter().any(|field| needs_holder(&field.edge))
            };
            graph.search(edge.to, |id| graph[id].kind.same_value_children()).iter().any(has_rules)
        };
        !edge.rules.is_empty()
            || graph[edge.to].facts.constrained
                && (has_unchecked || *self.has_own_rules.entry(edge.to).or_insert_with(has_own_rules))
    }

    /// Whether a container of `length` bytes may be read again, when the checks inside it have read `reread`.
    pub fn can_afford(&mut self, length: usize, reread: usize) -> bool {
        if reread <= length.saturating_mul(MAX_REREADS) {
            return true;
        }
        self.spare_bytes.checked_sub(length).map(|left| self.spare_bytes = left).is_some()
    }

    /// Checks `json`, which is the spine's current value.
    pub fn run(&mut self, spine: &Spine, json: &str) {
        let (graph, document) = (self.decoder.graph, &mut self.document);
        let envelope = Target::new(graph).envelope.map(|key| Link::Key(graph.root.to, &key.name));
        let outward: Vec<Link<'_>> = spine.short_links().chain(envelope).collect();
        document.clear();
        self.open.clear();
        for link in outward.iter().rev() {
            self.open.push(document.len());
            link.open(graph, document);
        }
        // The space ends a number.
        document.extend([json, " "]);
        let length = document.len();
        document.extend(outward.iter().map(|link| if matches!(link, Link::Key(..)) { '}' } else { ']' }));
        let found = (self.probe)(&self.decoder, document, length, &self.open);
        if found.is_empty() {
            return;
        }
        let in_document = pointer(&outward.iter().rev().map(|link| link.in_document(graph).step()).collect::<Vec<_>>());
        let in_answer = pointer(&envelope.into_iter().chain(spine.links()).map(Link::step).collect::<Vec<_>>());
        for issue in found {
            let below = issue.path.strip_prefix(&in_document).filter(|rest| rest.is_empty() || rest.starts_with('/'));
            let issue = below.map(|below| Issue { path: format!("{in_answer}{below}"), ..issue.clone() });
            self.issues.extend(issue.filter(|issue| self.issues.len() < MAX_ISSUES && !self.issues.contains(issue)));
        }
    }
}

impl Link<'_> {
    /// A list's earlier items are left out of the document. A tuple's cannot be.
    fn in_document(self, graph: &Graph) -> Self {
        match self {
            Link::Item(node, _) if !matches!(graph[node].kind, Kind::Tuple(_)) => Link::Item(node, 0),
            link => link,
        }
    }

    fn step(self) -> Step {
        match self {
            Link::Key(_, key) => Step::Key(key.into()),
            Link::Item(_, position) => Step::Index(position),
        }
    }

    /// Writes the start of the container, with any tag, up to the value.
    fn open(self, graph: &Graph, document: &mut String) {
        match self.in_document(graph) {
            Link::Key(node, key) => {
                document.push('{');
                for field in graph[node].kind.fields() {
                    if let (Some(key), Kind::Tag(tag)) = (&field.key, &graph[field.edge.to].kind) {
                        document.push_str(key.written(true));
                        push_quoted(document, &tag.name);
                        document.push(',');
                    }
                }
                push_quoted(document, key);
                document.push(':');
            }
            Link::Item(_, position) => {
                document.extend(std::iter::once("[").chain(std::iter::repeat_n("null,", position)))
            }
        }
    }
}
