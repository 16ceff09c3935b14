//! The places in a graph that have annotations.

use super::annotations::Annotations;
use super::field::Field;
use super::node_id::NodeId;
use super::nodes::Graph;

/// A node, or the field at an index in it.
#[derive(Clone, Copy)]
pub(crate) struct Annotated(NodeId, Option<usize>);

impl Graph {
    pub fn annotated(&self) -> Vec<Annotated> {
        let mut places = Vec::new();
        let mut add = |place, annotations: &Annotations| {
            if !annotations.keywords.is_empty() || annotations.samples.is_some() {
                places.push(place);
            }
        };
        for id in self.ids() {
            for (index, field) in self[id].kind.fields().iter().enumerate() {
                add(Annotated(id, Some(index)), &field.annotations);
            }
            add(Annotated(id, None), &self[id].annotations);
        }
        places
    }
}

impl Annotated {
    pub fn field(self, graph: &Graph) -> Option<&Field> {
        Some(&graph[self.0].kind.fields()[self.1?])
    }

    /// The type of its examples and its default.
    pub fn node(self, graph: &Graph) -> NodeId {
        self.field(graph).map_or(self.0, |field| field.edge.to)
    }

    pub fn get(self, graph: &Graph) -> &Annotations {
        self.field(graph).map_or(&graph[self.0].annotations, |field| &field.annotations)
    }

    pub fn get_mut(self, graph: &mut Graph) -> &mut Annotations {
        let node = &mut graph[self.0];
        self.1.map_or(&mut node.annotations, |index| &mut node.kind.fields_mut()[index].annotations)
    }

    /// Such as "`Order.id`".
    pub fn name(self, graph: &Graph) -> String {
        let holder = graph[self.0].name.as_ref().map(|name| &*name.text);
        let parts: Vec<_> = holder.into_iter().chain(self.field(graph).map(|field| &*field.rust_name)).collect();
        format!("`{}`", parts.join("."))
    }
}
