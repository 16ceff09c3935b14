//! Where Rust types come in: the trait, `Codec`, the impls for other crates' types, and what generated code calls.

pub(crate) mod codec;
#[macro_use]
pub mod generated;
pub(crate) mod impls;
pub(crate) mod schema_trait;
