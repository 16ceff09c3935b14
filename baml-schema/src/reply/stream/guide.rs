//! The types that an unfinished value may have. Until a union's tag has come, there are several.

use crate::graph::{Edge, Field, Graph, Kind, NodeId};
use crate::json::JsonKinds;
use crate::reply::fit::find_field;
use std::ops::BitOr;

/// The types that one value may have, as they are declared.
#[derive(Default)]
pub(super) struct Expected {
    pub edges: Vec<&'static Edge>,
    /// The field that it is the value of, if it is one's.
    pub field: Option<&'static Field>,
    /// Only trying will tell which of them it is.
    pub is_tried: bool,
}

impl Expected {
    pub fn clear(&mut self) {
        self.edges.clear();
        (self.field, self.is_tried) = (None, false);
    }

    /// Adds what the item at `position` of the list `id` may be.
    pub fn add_item(&mut self, graph: &'static Graph, id: NodeId, position: usize) {
        match &graph[id].kind {
            Kind::List(list) => self.edges.push(&list.item),
            kind => self.edges.extend(kind.fields().get(position).map(|field| &field.edge)),
        }
    }

    /// Adds what the value of `key` in the object `id` may be, and says whether the object has a place for it.
    #[inline]
    pub fn add_member(&mut self, graph: &'static Graph, id: NodeId, key: &str, position: usize) -> bool {
        let known = self.edges.len();
        match &graph[id].kind {
            Kind::Map(map) => self.edges.push(&map.value),
            Kind::Class(class) if class.flattened.is_empty() => {
                let alike = || find_field(key, class.fields.iter().enumerate()).one();
                // Keys mostly come as declared.
                let next =
                    class.fields.get(position).filter(|field| field.key.as_ref().is_some_and(|own| *own.name == *key));
                self.add_fields(
                    next.or_else(|| class.names.find(key).or_else(alike).map(|index| &class.fields[index])),
                );
            }
            _ => self.add_shared_member(graph, id, key),
        }
        self.edges.len() > known
    }

    fn add_fields(&mut self, fields: impl IntoIterator<Item = &'static Field>) {
        for field in fields {
            self.edges.push(&field.edge);
            self.field.get_or_insert(field);
        }
    }

    /// The same for a class that flattens others.
    #[inline(never)]
    fn add_shared_member(&mut self, graph: &'static Graph, id: NodeId, key: &str) {
        let parts = graph.search(id, |id| graph[id].kind.same_value_children());
        let kinds = parts.iter().map(|&(id, _)| &graph[id].kind);
        self.is_tried |= kinds.clone().any(|kind| matches!(kind, Kind::Union(_) | Kind::Optional(_)));
        let fields: Vec<&Field> = kinds.clone().flat_map(Kind::fields).filter(|field| field.key.is_some()).collect();
        let known = self.edges.len();
        self.add_fields(fields.iter().copied().filter(|field| field.key.iter().any(|own| own.is(key))));
        if self.edges.len() == known {
            match kinds.clone().find_map(|kind| if let Kind::Map(map) = kind { Some(map) } else { None }) {
                Some(map) => self.edges.push(&map.value),
                None => self
                    .add_fields(find_field(key, fields.iter().copied().enumerate()).one().map(|index| fields[index])),
            }
        }
    }

    /// Appends the nodes that take a value of `kind`, past wrappers, optionals and unions. Says
    /// whether only trying will tell which it is.
    #[inline]
    pub fn expand(&self, graph: &Graph, kind: JsonKinds, nodes: &mut Vec<NodeId>) -> bool {
        let first = nodes.len();
        self.edges.iter().fold(self.is_tried, |is_tried, edge| is_tried | expand(graph, edge.to, kind, nodes, first))
    }
}

/// Says whether an untagged union lay on the way.
fn expand(graph: &Graph, id: NodeId, kind: JsonKinds, nodes: &mut Vec<NodeId>, first: usize) -> bool {
    match &graph[id].kind {
        // A type that holds itself in place is shown as it is written.
        _ if graph[id].facts.loops_in_place => true,
        _ if !graph[id].facts.accepts.overlaps(kind) => false,
        Kind::Union(union) => {
            let members = union.members.iter().map(|member| expand(graph, member.node, kind, nodes, first));
            members.fold(!union.untagged.is_empty(), BitOr::bitor)
        }
        Kind::Optional(inner) | Kind::Validated(inner) | Kind::Converted(inner) => {
            expand(graph, inner.to, kind, nodes, first)
        }
        Kind::Alias(field) => expand(graph, field.edge.to, kind, nodes, first),
        _ => {
            nodes.extend(Some(id).filter(|id| !nodes[first..].contains(id)));
            false
        }
    }
}
