//! The constraints of values that have ended, in an answer that has not.
//!
//! Constraints run on Rust values, and only the decoder can build one. So a value is put at the end of
//! the shortest document that leads to it, such as `{"items":[VALUE`, and the decoder reads that far.

use crate::Issue;
use crate::error::MAX_ISSUES;
use crate::graph::{Edge, Kind, NodeId};
use crate::json::{Step, pointer, push_quoted};
use crate::read::Decoder;
use crate::reply::fit::Target;
use std::collections::HashMap;

/// [`Decoder::orphaned_issues`] for the stream's type.
pub(super) type Probe = fn(&Decoder, &str, usize) -> Vec<Issue>;

/// One step towards a value, with the node of the container that it is taken in.
pub(super) enum Link {
    Key(NodeId, String),
    Item(NodeId, usize),
}

pub(super) struct Checks {
    pub issues: Vec<Issue>,
    decoder: Decoder,
    probe: Probe,
    /// Whether a value of the node has constraints that need all of it.
    has_own_rules: HashMap<NodeId, bool>,
}

impl Checks {
    pub fn new(decoder: Decoder, probe: Probe) -> Checks {
        Checks { issues: Vec::new(), decoder, probe, has_own_rules: HashMap::new() }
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
                    (&graph[id], |edge: &Edge| edge.rules.iter().any(|rule| rule.needs_holder()));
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

    /// Checks the value `json`, which `links` lead to from the answer.
    pub fn run(&mut self, links: impl Iterator<Item = Link>, json: &str) {
        let graph = self.decoder.graph;
        let envelope = Target::new(graph).envelope.map(|key| Link::Key(graph.root.to, key.name.to_string()));
        let links: Vec<Link> = envelope.into_iter().chain(links).collect();
        let (mut document, mut positions) = (String::with_capacity(json.len() + 64), Vec::new());
        for link in &links {
            positions.push(self.open(link, &mut document));
        }
        document.push_str(json);
        // The space ends a number.
        document.push(' ');
        let length = document.len();
        document.extend(links.iter().rev().map(|link| if matches!(link, Link::Key(..)) { '}' } else { ']' }));
        let found = (self.probe)(&self.decoder, &document, length);
        if found.is_empty() {
            return;
        }
        let step = |link: &Link, position: Option<usize>| match link {
            Link::Key(_, key) => Step::Key(key.clone()),
            Link::Item(_, own) => Step::Index(position.unwrap_or(*own)),
        };
        let in_document =
            pointer(&links.iter().zip(positions).map(|(link, at)| step(link, Some(at))).collect::<Vec<_>>());
        let in_answer = pointer(&links.iter().map(|link| step(link, None)).collect::<Vec<_>>());
        for issue in found {
            let below = issue.path.strip_prefix(&in_document).filter(|rest| rest.is_empty() || rest.starts_with('/'));
            let issue = below.map(|below| Issue { path: format!("{in_answer}{below}"), ..issue.clone() });
            self.issues.extend(issue.filter(|issue| self.issues.len() < MAX_ISSUES && !self.issues.contains(issue)));
        }
    }

    /// Writes the start of a container, up to the value. For a list, gives the value's position there.
    fn open(&self, link: &Link, document: &mut String) -> usize {
        let graph = self.decoder.graph;
        match link {
            Link::Key(node, key) => {
                document.push('{');
                for field in graph[*node].kind.fields() {
                    if let (Some(key), Kind::Tag(tag)) = (&field.key, &graph[field.edge.to].kind) {
                        document.push_str(key.written(true));
                        push_quoted(document, tag.name);
                        document.push(',');
                    }
                }
                push_quoted(document, key);
                document.push(':');
                0
            }
            Link::Item(node, position) => {
                let before = if matches!(graph[*node].kind, Kind::Tuple(_)) { *position } else { 0 };
                document.push('[');
                document.extend(std::iter::repeat_n("null,", before));
                before
            }
        }
    }
}
