//! Whether a value can be given to a ref or to a function's parameter.

use super::const_std::{each, same};
use super::resolve::resolve;
use super::ty::{Base, MAX_NESTING, Ty};
use crate::source::derived::types::{Definition, Shape, Type};

/// Whether an expression of type `value` can be given where `wanted` is declared.
pub(crate) const fn assignable(value: Ty, wanted: &'static Type) -> bool {
    matches!(value.base(), Base::None) && is_optional(wanted) || fits(value, Ty::of(wanted))
}

const fn is_optional(ty: &'static Type) -> bool {
    matches!(resolve(ty).shape, Shape::Optional(_) | Shape::Json | Shape::Foreign(_) | Shape::Null | Shape::Parameter)
}

pub(super) const fn fits(value: Ty, wanted: Ty) -> bool {
    fits_at(value, wanted, 0)
}

const fn fits_at(value: Ty, wanted: Ty, depth: usize) -> bool {
    match (value.base(), wanted.base()) {
        _ if depth > MAX_NESTING => true,
        (Base::Any, _) | (_, Base::Any) | (Base::Int, Base::Number) => true,
        (Base::None, Base::None) | (Base::Bool, Base::Bool) | (Base::Int, Base::Int) => true,
        (Base::Number, Base::Number) | (Base::Text | Base::Ranked(_), Base::Text) => true,
        (Base::Ranked(a), Base::Ranked(b)) => same(a.name, b.name),
        (Base::Enum(a), Base::Enum(b)) | (Base::Record(a, _), Base::Record(b, _)) => are_namesakes(a, b),
        (Base::Map(a, x), Base::Map(b, y)) => {
            fits_at(Ty::of(a), Ty::of(b), depth + 1) && fits_at(Ty::of(x), Ty::of(y), depth + 1)
        }
        (Base::Tuple(values), Base::Tuple(mut wanted)) if values.len() == wanted.len() => {
            each!(value in values => {
                let [first, rest @ ..] = wanted else { break };
                if !fits_at(Ty::of(value), Ty::of(first), depth + 1) {
                    return false;
                }
                wanted = rest;
            });
            true
        }
        (Base::List(_), Base::List(_)) => match (value.item(), wanted.item()) {
            (Some(value), Some(wanted)) => fits_at(value, wanted, depth + 1),
            _ => false,
        },
        _ => false,
    }
}

/// The members of two namesakes are compared at run time, by `structure`.
const fn are_namesakes(a: &Definition, b: &Definition) -> bool {
    match (a.variants(), b.variants()) {
        ([x], [y]) if x.fields.len() != y.fields.len() => false,
        (x, y) => x.len() == y.len() && same(a.name, b.name),
    }
}
