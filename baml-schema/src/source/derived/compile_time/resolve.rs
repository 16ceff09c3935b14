//! What a type stands for on the wire, as far as `const` code can see.

use crate::source::derived::definition::{Definition, Field, Naming, Variant};
use crate::source::derived::types::{Shape, Type};

/// Whether the field is on the wire. The compiler checks only the default naming.
pub(super) const fn is_live(variant: &Variant, field: &Field) -> bool {
    !variant.wire.skips(Naming::Aliased) && !field.is_skipped(Naming::Aliased)
}

/// The definition that `ty` names, where `const` code can reach it.
pub(super) const fn definition_of(ty: &Type) -> Option<&'static Definition> {
    match ty.bare().shape {
        Shape::Named(named) => named.visible(),
        _ => None,
    }
}

/// How far the checks follow a chain of newtypes, which may be a cycle.
pub(super) const MAX_NEWTYPES: usize = 16;

/// The type that `ty` travels as, past newtypes.
pub(super) const fn resolve(mut ty: &'static Type) -> &'static Type {
    let mut hops = 0;
    while hops < MAX_NEWTYPES {
        let Some(definition) = definition_of(ty) else { break };
        let Some(field) = definition.newtype() else { break };
        (ty, hops) = (&field.ty, hops + 1);
    }
    ty.bare()
}
