//! The type that a reply should have, and the names by which its answer can be told from other text.

use super::cues;
use crate::graph::likeness::is_alike;
use crate::graph::{Class, Field, Graph, Key, Kind, Node, NodeId, Selector, StandsFor, Tag};
use crate::json::JsonKinds;
use crate::scalar::Constant;

#[derive(Clone, Copy)]
pub(super) struct Target<'g> {
    pub graph: &'g Graph,
    /// The user's type, inside any envelope.
    pub node: NodeId,
    /// The key of the object that the dialect puts around the answer.
    pub envelope: Option<&'g Key>,
    outermost_nodes: &'g [NodeId],
}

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

/// The field of the envelope that holds the answer, if the dialect has one.
fn envelope_field(graph: &Graph) -> Option<&Field> {
    graph[graph.root.to].kind.fields().first().filter(|_| graph.enveloped)
}

impl<'g> Target<'g> {
    /// The user's type, its alternatives, and those of its items if it is a list.
    pub fn outermost_nodes(graph: &Graph) -> Vec<NodeId> {
        let inside = |id: NodeId| match &graph[id].kind {
            Kind::List(list) => vec![list.item.to],
            kind => kind.same_value_children(),
        };
        graph.search(Target::new(graph, &[]).node, inside).into_iter().map(|(id, _)| id).collect()
    }

    pub fn new(graph: &'g Graph, outermost_nodes: &'g [NodeId]) -> Self {
        let content = envelope_field(graph);
        let node = content.map_or(graph.root.to, |field| field.edge.to);
        Target { graph, node, envelope: content.and_then(|field| field.key.as_ref()), outermost_nodes }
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
        self.outermost_nodes.iter().map(move |&id| &self.graph[id])
    }

    /// The first field of the answer, or of its items, whose key is like `name`.
    pub fn field(self, name: &str) -> Option<&'g Field> {
        let mut fields = self.nodes().flat_map(|node| node.kind.fields());
        fields.find(|field| field.key.as_ref().is_some_and(|key| is_alike(name, &key.name)))
    }

    /// Whether its objects, or those of its items, can be told by their keys.
    pub fn has_fields(self) -> bool {
        !self.takes_any_key() && self.nodes().flat_map(|node| node.kind.fields()).any(|field| field.key.is_some())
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
