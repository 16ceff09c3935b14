//! What nearly every impl needs.

pub(in crate::typed) use crate::graph::NodeId;
pub(in crate::typed) use crate::json::Stop;
pub(in crate::typed) use crate::read::Reader;
pub(in crate::typed) use crate::source::derived::types::Shape;
pub(in crate::typed) use crate::source::derived::types::Type;
pub(in crate::typed) use crate::typed::schema_trait::BamlSchema;
pub(in crate::typed) use crate::view::{Reflect, View};
pub(in crate::typed) use baml_schema_derive::BamlSchema;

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
