//! Types as constant data.
//!
//! Start from [`BamlSchema::TYPE`](crate::BamlSchema::TYPE) and call [`Type::kind`].

pub use crate::scalar::Literal;
pub use crate::source::derived::types::Type;
pub use crate::source::derived::walk::{Declaration, Field, Kind, Variant};
