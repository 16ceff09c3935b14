//! What makes a graph: a Rust type, a builder, or a JSON Schema. `link` puts the three together.

pub(crate) mod built;
pub mod derived;
#[cfg(feature = "import")]
pub(crate) mod imported;
pub(crate) mod link;
