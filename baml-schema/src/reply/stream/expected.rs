//! The types that an unfinished value may have. Until a union's tag has come, there are several.

use crate::graph::{EdgeId, Field, Graph, KeyMatch, Kind, Matching, NodeId, ObjectField, ObjectFields, Union};
use crate::json::JsonKinds;
use crate::reply::syntax::Loose;
use crate::reply::target::declared_field;
use std::ops::BitOr;

/// The types that one value may have, as they are declared.
#[derive(Default)]
pub(super) struct Expected {
    pub edges: Vec<EdgeId>,
    /// What comes later in its container may show that it is none of them.
    pub is_guess: bool,
}

impl Expected {
    #[inline]
    pub fn clear(&mut self) {
        self.edges.clear();
        self.is_guess = false;
    }

    /// The first field that it may be the value of.
    #[inline]
    pub fn field<'g>(&self, graph: &'g Graph) -> Option<&'g Field> {
        self.edges.iter().find_map(|edge| edge.field(graph))
    }

    /// Adds what the item at `position` of the list `id` may be.
    #[inline]
    pub fn add_item(&mut self, graph: &Graph, id: NodeId, position: usize) {
        match &graph[id].kind {
            Kind::List(_) => self.edges.push(EdgeId::Content(id)),
            kind => self.edges.extend((position < kind.fields().len()).then_some(EdgeId::Field(id, position))),
        }
    }

    /// Adds what the value of `key` may be, as the member at `position` of the object `id`, and says what the key is.
    pub fn add_member<'g>(
        &mut self,
        graph: &'g Graph,
        id: NodeId,
        key: Loose<'_>,
        position: usize,
        is_given: impl FnOnce(ObjectField<'g>) -> bool,
    ) -> KeyMatch<'g> {
        let class = match &graph[id].kind {
            Kind::Class(class) => class,
            Kind::Map(_) => {
                self.edges.push(EdgeId::Content(id));
                return KeyMatch::Rest(id);
            }
            _ => return KeyMatch::Unknown,
        };
        if let Some(field) = declared_field(class, key, position).and_then(|index| ObjectFields::own(class).get(index))
        {
            self.edges.push(EdgeId::Field(id, field.index));
            return KeyMatch::Exact(field);
        }
        let (fields, key) = (ObjectFields::all(graph, class, &|union| 0..union.members.len()), &*key.text());
        let edge = |field: ObjectField<'_>| EdgeId::Field(field.declared_in.unwrap_or(id), field.index);
        let found = fields.field_for(key, Matching::Lenient, is_given);
        match found {
            KeyMatch::Exact(_) => self.edges.extend(fields.named(key).map(edge)),
            KeyMatch::Respelt(field) => self.edges.push(edge(field)),
            KeyMatch::Rest(map) => self.edges.push(EdgeId::Content(map)),
            KeyMatch::Unknown => {}
        }
        self.is_guess |= match found {
            KeyMatch::Exact(field) if field.declared_in.is_none() => false,
            KeyMatch::Respelt(_) => true,
            _ => fields.has_alternatives,
        };
        found
    }

    /// Appends the nodes that take a value of `kind`, past wrappers, optionals and unions. Says whether only trying
    /// will tell which it is.
    #[inline]
    pub fn expand(&self, graph: &Graph, kind: JsonKinds, nodes: &mut Vec<NodeId>) -> bool {
        let mut expansion = Expansion { graph, kind, first: nodes.len(), nodes, tag: &|_| None };
        self.edges.iter().map(|edge| expansion.add(edge.get(graph).to)).fold(self.is_guess, BitOr::bitor)
    }
}

/// The nodes that an object of the type `id` may be, given the member that `tag` says it names in a union.
pub(super) fn object_nodes(graph: &Graph, id: NodeId, tag: &dyn Fn(&Union) -> Option<usize>) -> Vec<NodeId> {
    let mut nodes = Vec::new();
    Expansion { graph, kind: JsonKinds::OBJECT, nodes: &mut nodes, first: 0, tag }.add(id);
    nodes
}

struct Expansion<'a> {
    graph: &'a Graph,
    kind: JsonKinds,
    nodes: &'a mut Vec<NodeId>,
    /// Where its own part of `nodes` starts.
    first: usize,
    tag: &'a dyn Fn(&Union) -> Option<usize>,
}

impl Expansion<'_> {
    /// Says whether an untagged union lay on the way.
    fn add(&mut self, id: NodeId) -> bool {
        let node = &self.graph[id];
        match &node.kind {
            // A type that holds itself in place is shown as it is written.
            _ if node.facts.loops_in_place => true,
            _ if !node.facts.accepts.overlaps(self.kind) => false,
            Kind::Union(union) => {
                let named = (self.tag)(union);
                let may_be =
                    |index: &usize| named.is_none_or(|named| named == *index || union.untagged.contains(index));
                let members = (0..union.members.len()).filter(may_be).map(|index| self.add(union.members[index].node));
                members.fold(!union.untagged.is_empty(), BitOr::bitor)
            }
            Kind::Optional(inner) | Kind::Validated(inner) | Kind::Converted(inner) | Kind::Dynamic(inner, _) => {
                self.add(inner.to)
            }
            Kind::Alias(field) => self.add(field.edge.to),
            _ => {
                if !self.nodes[self.first..].contains(&id) {
                    self.nodes.push(id);
                }
                false
            }
        }
    }
}
