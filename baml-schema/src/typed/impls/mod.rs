//! `BamlSchema` for types that do not derive it.

/// The trait's three type constants, from one expression in which `of!(T)` is `T`'s at the same level.
macro_rules! types {
    ($of:ident => $ty:expr) => {
        types!(TYPE, $of, $ty);
        types!(__INNER, $of, $ty);
        types!(__INNERMOST, $of, $ty);
    };
    ($level:ident, $of:ident, $ty:expr) => {
        const $level: $crate::Type = {
            macro_rules! $of {
                ($inner:ty) => {
                    <$inner as $crate::BamlSchema>::$level
                };
            }
            $ty
        };
    };
}

#[macro_use]
mod text;

pub(crate) mod bytes;
mod cells;
mod duration;
mod json;
#[macro_use]
mod lists;
#[macro_use]
mod maps;
pub(crate) mod media;
mod net;
mod opaque;
mod pointers;
mod scalars;
mod tuples;
pub(crate) mod validated;
#[macro_use]
#[allow(missing_docs, reason = "public only to generated code")]
pub(crate) mod via;

// Last, since it uses the macros of the others.
mod foreign;

/// What nearly every impl needs.
pub(super) mod prelude {
    pub(in crate::typed) use crate::graph::NodeId;
    pub(in crate::typed) use crate::json::Stop;
    pub(in crate::typed) use crate::read::Reader;
    pub(in crate::typed) use crate::source::derived::types::Shape;
    pub(in crate::typed) use crate::view::{Reflect, View};
    pub(in crate::typed) use crate::{BamlSchema, Type};
}
