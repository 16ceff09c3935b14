//! Types that are known only at run time, from a builder or from a JSON Schema.

pub use crate::typed::builders::{ClassBuilder, EnumBuilder, Field};
pub use crate::typed::dyn_type::DynType;
