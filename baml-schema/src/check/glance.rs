//! Most constraints are simple bounds on a scalar field, and most values pass them. A glance shows that without a walk.

use crate::expr::Program;
use crate::graph::{Edge, Field, Graph, Kind, Source};
use crate::reflect::view::{Fields, Part, View};
use std::sync::Arc;

/// The constraints of a field that has none below it.
#[derive(Clone, Copy)]
pub(super) struct Glance<'g> {
    index: usize,
    rules: &'g [Arc<Program>],
    is_optional: bool,
}

impl<'g> Glance<'g> {
    #[inline]
    pub fn at_field(graph: &'g Graph, field: &'g Field) -> Option<Self> {
        let Source::Part(index) = field.source else { return None };
        let (edge, is_optional) = match &graph[field.edge.to].kind {
            Kind::Optional(inner) if field.edge.rules.is_empty() => (inner, true),
            _ => (&field.edge, false),
        };
        (!graph[edge.to].facts.constrained).then_some(Glance { index, rules: &edge.rules, is_optional })
    }

    /// One for each constrained field of a struct, if that is all that `edge` leads to.
    pub fn at_struct(graph: &'g Graph, edge: &Edge) -> Option<Vec<Self>> {
        let node = &graph[edge.to];
        let (Kind::Class(class), [], []) = (&node.kind, &edge.rules[..], &node.rules[..]) else { return None };
        let mut glances = Vec::with_capacity(class.fields.len());
        for field in &class.fields {
            if !field.edge.rules.is_empty() || graph[field.edge.to].facts.constrained {
                glances.push(Glance::at_field(graph, field)?);
            }
        }
        Some(glances)
    }

    /// `false` means that the field needs the walk.
    #[inline(always)]
    pub fn passes(self, holder: &dyn Fields) -> bool {
        let Part::Place(place) = holder.field(self.index) else { return false };
        let [rule] = self.rules else { return self.passes_all(place.view()) };
        // A view that is matched by value has nothing left to drop.
        match place.view() {
            View::Int(value) => rule.shortcut.admits_int(value),
            View::UInt(value) => rule.shortcut.admits_uint(value),
            View::Float(value) => rule.shortcut.admits_float(value),
            View::Str(text) => rule.shortcut.admits_str(text),
            view => self.passes_all(view),
        }
    }

    #[inline(never)]
    fn passes_all(self, view: View<'_>) -> bool {
        self.is_optional && matches!(view, View::Null) || self.rules.iter().all(|rule| rule.shortcut.admits(&view))
    }
}
