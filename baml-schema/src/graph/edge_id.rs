//! An edge of the graph, named without borrowing it.

use super::field::{Edge, Field};
use super::kind::Kind;
use super::node_id::NodeId;
use super::nodes::Graph;

#[derive(Clone, Copy)]
pub(crate) enum EdgeId {
    Root,
    /// The field at this index of a class or tuple.
    Field(NodeId, usize),
    /// The items of a list, or the values of a map.
    Content(NodeId),
    /// The keys of a map.
    Key(NodeId),
}

impl EdgeId {
    /// The edge to the user's type, inside any envelope.
    pub fn of_answer(graph: &Graph) -> EdgeId {
        if graph.enveloped { EdgeId::Field(graph.root.to, 0) } else { EdgeId::Root }
    }

    #[inline]
    pub fn get(self, graph: &Graph) -> &Edge {
        match self {
            EdgeId::Field(holder, index) => &graph[holder].kind.fields()[index].edge,
            EdgeId::Content(holder) | EdgeId::Key(holder) => match (&graph[holder].kind, self) {
                (Kind::List(list), _) => &list.item,
                (Kind::Map(map), EdgeId::Key(_)) => &map.key,
                (Kind::Map(map), _) => &map.value,
                _ => unreachable!("only lists and maps have a content"),
            },
            EdgeId::Root => &graph.root,
        }
    }

    pub fn holder(self) -> Option<NodeId> {
        match self {
            EdgeId::Root => None,
            EdgeId::Field(holder, _) | EdgeId::Content(holder) | EdgeId::Key(holder) => Some(holder),
        }
    }

    #[inline]
    pub fn field(self, graph: &Graph) -> Option<&Field> {
        if let EdgeId::Field(holder, index) = self { graph[holder].kind.fields().get(index) } else { None }
    }
}
