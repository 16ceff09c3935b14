//! Most constraints are simple tests of a scalar field, and most values pass them. A glance shows that without a walk.

use crate::constraint::Program;
use crate::graph::{Edge, Field, Graph, Kind, Source};
use crate::source::derived::rule::Bounds;
use crate::view::{Fields, Part, View};
use std::sync::Arc;

/// The constraints of a field that has none below it.
#[derive(Clone, Copy)]
pub(super) struct Glance<'g> {
    index: usize,
    rules: &'g [Arc<Program>],
    is_optional: bool,
}

/// The constraints of a struct that has no others, made ready for a list of them.
pub(super) struct Glances<'g> {
    graph: &'g Graph,
    fields: &'g [Field],
    /// By the index of the Rust field.
    bounds: Vec<Bounds>,
}

impl<'g> Glance<'g> {
    #[inline]
    pub fn at(graph: &'g Graph, field: &'g Field) -> Option<Self> {
        let Source::Part(index) = field.source else { return None };
        let (edge, is_optional) = match &graph[field.edge.to].kind {
            Kind::Optional(inner) if field.edge.rules.is_empty() => (inner, true),
            _ => (&field.edge, false),
        };
        (!graph[edge.to].facts.constrained).then_some(Glance { index, rules: &edge.rules, is_optional })
    }

    /// `false` means that the field needs the walk.
    #[inline]
    pub fn passes(self, holder: &dyn Fields) -> bool {
        let Part::Place(place) = holder.field(self.index) else { return false };
        let view = place.view();
        self.is_optional && matches!(view, View::Null) || self.rules.iter().all(|rule| rule.shortcut.admits(&view))
    }
}

impl<'g> Glances<'g> {
    pub fn at(graph: &'g Graph, edge: &Edge) -> Option<Self> {
        let node = &graph[edge.to];
        let (Kind::Class(class), [], []) = (&node.kind, &edge.rules[..], &node.rules[..]) else { return None };
        let mut bounds = Vec::with_capacity(class.fields.len());
        for field in &class.fields {
            let glance = Glance::at(graph, field)?;
            if let Some((first, others)) = glance.rules.split_first() {
                // A skipped field leaves a gap, and a dialect may have put the fields in another order.
                bounds.resize(bounds.len().max(glance.index + 1), Bounds::EMPTY);
                bounds[glance.index] = if others.is_empty() { first.shortcut.bounds } else { Bounds::EMPTY };
            }
        }
        Some(Glances { graph, fields: &class.fields, bounds })
    }

    #[inline]
    pub fn pass(&self, holder: &dyn Fields) -> bool {
        holder.is_within(&self.bounds, &|index| self.field_passes(index, holder))
    }

    fn field_passes(&self, index: usize, holder: &dyn Fields) -> bool {
        let is_it = |field: &&Field| field.source == Source::Part(index);
        let field = self.fields.get(index).filter(is_it).or_else(|| self.fields.iter().find(is_it));
        field.is_none_or(|field| Glance::at(self.graph, field).is_some_and(|glance| glance.passes(holder)))
    }
}
