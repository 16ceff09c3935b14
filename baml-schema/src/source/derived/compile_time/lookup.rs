//! Narrows the search for a member by its name, so that a check does not read all of a wide declaration.

use super::const_std::precedes;
use crate::source::derived::types::{Definition, Field, Variant};
use std::slice::from_ref;

/// The variants of an enum among which any called `name` is.
pub(super) const fn variants(definition: &'static Definition, name: &str) -> &'static [Variant] {
    if definition.is_wide() {
        from_ref(&definition.variants()[nearest(definition, name)])
    } else {
        definition.variants()
    }
}

/// The same for the fields of a struct, or of one variant.
pub(super) const fn fields(definition: &'static Definition, variant: &'static Variant, name: &str) -> &'static [Field] {
    if definition.is_wide() && !definition.is_enum() {
        from_ref(&variant.fields[nearest(definition, name)])
    } else {
        variant.fields
    }
}

/// The position of the only member that can be called `name`.
const fn nearest(definition: &'static Definition, name: &str) -> usize {
    let (variants, mut positions) = (definition.variants(), definition.by_name);
    while positions.len() > 1 {
        let (lower, upper) = positions.split_at(positions.len() / 2);
        let middle = if definition.is_enum() { variants[upper[0]].name } else { variants[0].fields[upper[0]].name };
        positions = if precedes(name, middle) { lower } else { upper };
    }
    positions[0]
}
