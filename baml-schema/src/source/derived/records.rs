//! A definition as the views of its values show it.

use super::types::{Builtin, Definition, Naming, Style};
use crate::view::{Category, Content, Declaration, Fields, Record, View};
use std::sync::Arc;

/// The view of a value that holds `variant` of `definition`.
#[inline]
pub fn record<'a>(fields: &'a dyn Fields, definition: &Definition, variant: usize) -> View<'a> {
    View::Record(record_of(fields, definition, variant))
}

#[inline]
pub(crate) fn record_of<'a>(fields: &'a dyn Fields, definition: &Definition, variant: usize) -> Record<'a> {
    Record { fields, variant, category: definition.category() }
}

impl Definition {
    #[inline]
    pub(super) fn category(&self) -> Category {
        match self.variants() {
            _ if self.is_enum() => Category::Enum,
            _ if self.builtin == Some(Builtin::Duration) => Category::Duration,
            [variant] if variant.style == Style::Named => Category::Struct,
            _ => Category::Wrapper,
        }
    }
}

impl Declaration for &'static Definition {
    fn name(&self) -> &str {
        self.name
    }

    fn variant_name(&self, variant: usize, naming: Option<Naming>) -> &str {
        let variant = &self.variants()[variant];
        naming.map_or(variant.name, |naming| variant.wire_name(naming))
    }

    fn content(&self, variant: usize) -> Content {
        match self.variants()[variant].style {
            Style::Unit => Content::Nothing,
            Style::Literal(literal) => Content::Constant(literal.into()),
            Style::Newtype(index) => Content::Field(index),
            Style::Tuple => Content::NumberedFields,
            Style::Named => Content::NamedFields,
        }
    }

    fn field_count(&self, variant: usize) -> usize {
        self.variants()[variant].fields.len()
    }

    fn field_name(&self, variant: usize, index: usize) -> &str {
        self.variants()[variant].fields[index].name
    }

    fn shared(&self) -> Arc<dyn Declaration> {
        Arc::new(*self)
    }
}
