//! What a type stands for on the wire, as far as `const` code can see.

use crate::source::derived::types::{Definition, Field, Naming, Shape, Type, Variant};

/// Whether the field is on the wire. The compiler checks only the default naming.
pub(crate) const fn is_live(variant: &Variant, field: &Field) -> bool {
    !variant.wire.skips(Naming::Aliased) && !field.is_skipped(Naming::Aliased)
}

/// The definition that `ty` names, where `const` code can reach it.
pub(super) const fn definition_of(ty: &Type) -> Option<&'static Definition> {
    match ty.bare().shape {
        Shape::Named(named) => named.visible(),
        _ => None,
    }
}

/// The type that `ty` travels as, past newtypes. A cycle of them ends at a newtype.
pub(super) const fn resolve(ty: &'static Type) -> &'static Type {
    resolve_within(ty.bare(), None)
}

const fn resolve_within(ty: &'static Type, outer: Option<&Enclosing<'_>>) -> &'static Type {
    if let Shape::Named(named) = ty.shape
        && let Some(definition) = named.visible()
        && let Some(field) = definition.newtype()
        && let Some(here) = Enclosing::enter(outer, named.fingerprint)
        && !here.is_too_deep()
    {
        return resolve_within(field.ty.bare(), Some(&here));
    }
    ty
}

/// The declarations that a walk is inside, from the innermost.
pub(super) struct Enclosing<'a> {
    fingerprint: u64,
    depth: usize,
    outer: Option<&'a Enclosing<'a>>,
}

impl<'a> Enclosing<'a> {
    /// `None` if the walk is inside that declaration already.
    pub const fn enter(outer: Option<&'a Enclosing<'a>>, fingerprint: u64) -> Option<Enclosing<'a>> {
        let (mut next, mut depth) = (outer, 0);
        while let Some(enclosing) = next {
            if enclosing.fingerprint == fingerprint {
                return None;
            }
            (next, depth) = (enclosing.outer, depth + 1);
        }
        Some(Enclosing { fingerprint, depth, outer })
    }

    /// `const` code has few stack frames.
    pub const fn is_too_deep(&self) -> bool {
        self.depth >= 16
    }
}
