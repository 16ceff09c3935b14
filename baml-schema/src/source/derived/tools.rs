//! The variants of an enum, as tools.

use super::types::{Definition, Field, Naming, Shape, Style, Type, Variant};

/// A variant of an enum, as a tool.
pub(crate) struct ToolVariant {
    pub definition: &'static Definition,
    pub index: usize,
    pub name: &'static str,
    pub also: &'static [&'static str],
    pub description: String,
}

impl Type {
    /// `None` unless it is an enum, or has no values.
    pub(crate) fn tool_variants(&self, naming: Naming) -> Option<Vec<ToolVariant>> {
        let definition = match self.shape {
            Shape::Named(named) => Some(named.definition()).filter(|definition| definition.is_enum())?,
            Shape::Never => return Some(Vec::new()),
            _ => return None,
        };
        let tool = |(index, variant): (usize, &'static Variant)| {
            let payload = if let Style::Newtype(index) = variant.style { Some(&variant.fields[index]) } else { None };
            let of_payload = |field: &Field| match field.ty.bare().shape {
                Shape::Named(named) => field.docs.text().or_else(|| named.definition().docs.text()),
                Shape::Foreign(foreign) => {
                    (foreign.import)().ok().and_then(|imported| imported.shape.description().map(str::to_owned))
                }
                _ => field.docs.text(),
            };
            let description = variant.docs.text().or_else(|| payload.and_then(of_payload)).unwrap_or_default();
            ToolVariant { definition, index, name: variant.wire_name(naming), also: variant.wire.also, description }
        };
        let live = definition.variants().iter().enumerate().filter(|(_, variant)| !variant.is_skipped(naming));
        Some(live.map(tool).collect())
    }
}
