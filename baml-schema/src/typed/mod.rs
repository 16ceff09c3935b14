//! Where Rust types come in: the trait, `Codec`, the impls for other crates' types, and what generated code calls.

pub(crate) mod api;
mod bindings;
pub(crate) mod builders;
mod catalog;
pub(crate) mod codec;
pub(crate) mod dyn_type;
#[macro_use]
pub(crate) mod impls;
pub(crate) mod items;
mod plans;
pub(crate) mod reply;
pub(crate) mod schema_trait;
mod settings;
pub(crate) mod stream;
pub(crate) mod toolset;

// Last, since it uses the macros of `impls`.
pub mod generated;
