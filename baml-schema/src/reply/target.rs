//! The type that a reply should have, and the names by which its answer can be told from other text.

use super::bytes::is_same;
use super::cues;
use super::syntax::{Loose, Token};
use crate::graph::likeness::is_alike;
use crate::graph::{Class, Edge, EdgeId, Field, Graph, Key, Kind, Node, NodeId, Selector, StandsFor, Tag};
use crate::json::JsonKinds;
use crate::scalar::Constant;
use std::sync::OnceLock;

#[derive(Clone, Copy)]
pub(super) struct Target<'g> {
    pub graph: &'g Graph,
    /// The user's type, inside any envelope.
    pub node: NodeId,
    /// The key of the object that the dialect puts around the answer.
    pub envelope: Option<&'g Key>,
    outermost_nodes: &'g OutermostNodes,
}

/// The user's type, its alternatives, and those of its items if it is a list. Most replies never ask for them.
#[derive(Default)]
pub(super) struct OutermostNodes(OnceLock<Vec<NodeId>>);

/// What `id` is, past its wrappers and one optional.
#[inline]
pub(super) fn only_node(graph: &Graph, id: NodeId) -> NodeId {
    let id = graph.resolve(id);
    if let Kind::Optional(inner) = &graph[id].kind { graph.resolve(inner.to) } else { id }
}

#[inline]
pub(super) fn only_kind(graph: &Graph, id: NodeId) -> &Kind {
    &graph[only_node(graph, id)].kind
}

/// The edge to the value in an optional, or else `edge` itself.
#[inline]
pub(super) fn past_optional<'g>(graph: &'g Graph, edge: &'g Edge) -> &'g Edge {
    if let Kind::Optional(inner) = &graph[edge.to].kind { inner } else { edge }
}

/// A quick way to the field of `class` that `key` is a declared name of. Keys mostly come as declared, so the field at
/// `likely` is tried first. Beside flattened fields no other is.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn declared_field(class: &Class, key: Loose<'_>, likely: usize) -> Option<usize> {
    match class.fields.get(likely) {
        _ if key.token() == Token::Escaped => None,
        Some(Field { key: Some(known), .. }) if is_same(known.name.as_bytes(), key.bytes()) => Some(likely),
        _ if class.flattened.is_empty() => class.names.find(key.raw()),
        _ => None,
    }
}

/// The key of the object that the dialect puts around the answer.
pub(super) fn envelope_key(graph: &Graph) -> Option<&Key> {
    EdgeId::of_answer(graph).field(graph)?.key.as_ref()
}

impl<'g> Target<'g> {
    pub fn new(graph: &'g Graph, outermost_nodes: &'g OutermostNodes) -> Self {
        Target { graph, node: EdgeId::of_answer(graph).get(graph).to, envelope: envelope_key(graph), outermost_nodes }
    }

    pub fn kind(self) -> &'g Kind {
        only_kind(self.graph, self.node)
    }

    pub fn accepts(self, kinds: JsonKinds) -> bool {
        self.graph[self.node].facts.accepts.overlaps(kinds)
    }

    /// Whether a value of it can stand in a sentence, without brackets.
    pub fn accepts_scalars(self) -> bool {
        self.accepts(JsonKinds::STRING.with(JsonKinds::NUMBER).with(JsonKinds::BOOL))
    }

    /// Whether any text is a value of it, so that the reply need not be JSON at all.
    pub fn is_free_text(self) -> bool {
        let (None, Kind::Text(text)) = (self.envelope, self.kind()) else { return false };
        text.format.is_none() && text.pattern.is_none() && text.length.is_none() && text.encoding.is_none()
    }

    /// Whether it is a map or a JSON value, so that no key tells anything about it.
    pub fn takes_any_key(self) -> bool {
        self.graph[self.node].facts.takes_rest || matches!(self.kind(), Kind::Json(_))
    }

    fn nodes(self) -> impl Iterator<Item = &'g Node> {
        let inside = |id: NodeId| match &self.graph[id].kind {
            Kind::List(list) => vec![list.item.to],
            kind => kind.same_value_children(),
        };
        let search = || self.graph.search(self.node, inside).into_iter().map(|(id, _)| id).collect();
        self.outermost_nodes.0.get_or_init(search).iter().map(move |&id| &self.graph[id])
    }

    /// The fields of the answer and of its items, each with its key.
    fn fields(self) -> impl Iterator<Item = (&'g str, &'g Field)> {
        self.nodes().flat_map(|node| node.kind.fields()).filter_map(|field| Some((&*field.key.as_ref()?.name, field)))
    }

    /// The first of those whose key is like `name`.
    pub fn field(self, name: &str) -> Option<&'g Field> {
        self.fields().find(|(key, _)| is_alike(name, key)).map(|(_, field)| field)
    }

    /// Whether there is such a field. Most keys are exact, which is quicker to see.
    pub fn has_field(self, name: &str) -> bool {
        self.fields().any(|(key, _)| key == name) || self.field(name).is_some()
    }

    /// Whether `key` shows an object to be the answer. Tool calls and schemas have a `type` too.
    pub fn is_own_key(self, key: Loose<'_>) -> bool {
        key.raw() != "type" && self.has_field(&key.text())
    }

    /// Whether its objects, or those of its items, can be told by their keys.
    pub fn has_fields(self) -> bool {
        !self.takes_any_key() && self.fields().next().is_some()
    }

    /// Its only field, if it is a struct around a list.
    pub fn only_list(self) -> Option<&'g Field> {
        let Kind::Class(Class { fields, stands_for: StandsFor::Itself, .. }) = self.kind() else { return None };
        let [field] = &fields[..] else { return None };
        (field.key.is_some() && matches!(only_kind(self.graph, field.edge.to), Kind::List(_))).then_some(field)
    }

    /// Whether its items are an enum with a tag, as a set of tools is.
    pub fn has_tagged_items(self) -> bool {
        let Kind::List(list) = self.kind() else { return false };
        matches!(only_kind(self.graph, list.item.to), Kind::Union(union) if !matches!(union.selector, Selector::Nowhere))
    }

    /// Whether a key or a label says that the answer is under it.
    pub fn is_label(self, name: &str) -> bool {
        cues::names_answer(name) || self.nodes().flat_map(|node| &node.name).any(|known| is_alike(name, &known.text))
    }

    /// The words that stand for its values.
    pub fn value_names(self) -> Vec<&'g str> {
        let mut names = Vec::new();
        for node in self.nodes() {
            match &node.kind {
                Kind::Bool => names.extend(["true", "false"]),
                Kind::Enum(values) => names.extend(values.values.iter().map(|value| &*value.name)),
                Kind::Tag(Tag { name, .. }) | Kind::Literal(Constant::String(name)) => names.push(name),
                _ => {}
            }
        }
        names
    }
}
