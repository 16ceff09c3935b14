//! The types that `const` code cannot see, since they lie behind a deferred generic instance.

use super::super::{MAX_NEWTYPES, resolve};
use super::{Base, Ty};
use crate::source::derived::types::{Shape, Type};

/// A type past all of its optionals, wrappers and newtypes.
pub(crate) struct Core {
    pub ty: Ty,
    pub is_optional: bool,
    pub is_json: bool,
}

impl Core {
    pub fn of(declared: &'static Type) -> Core {
        let (mut ty, mut is_optional, mut newtypes, mut wrapper) = (declared, false, 0, None);
        let base = loop {
            match ty.bare().shape {
                Shape::Optional(inner) => (ty, is_optional) = (inner, true),
                Shape::Named(named) => match named.definition().newtype() {
                    Some(_) if newtypes == MAX_NEWTYPES => break Base::Any,
                    Some(field) => (ty, newtypes, wrapper) = (&field.ty, newtypes + 1, wrapper.or(Some(field))),
                    None if named.definition().is_enum() => break Base::Enum(named.definition()),
                    None => break Ty::of_variant(named.definition(), 0).base,
                },
                _ => break Ty::of(ty).base,
            }
        };
        Core {
            ty: Ty { base, lists: 0, wrapper, declared: Some(declared) },
            is_optional: is_optional || matches!(base, Base::None),
            is_json: matches!(ty.bare().shape, Shape::Json),
        }
    }
}

impl Ty {
    pub const fn is_deferred(self) -> bool {
        self.is_any() && matches!(self.declared, Some(ty) if matches!(resolve(ty).shape, Shape::Named(_)))
    }

    pub fn revealed(self) -> Ty {
        match self.declared() {
            Some(declared) if self.is_any() => Core::of(declared).ty,
            _ => self,
        }
    }
}
