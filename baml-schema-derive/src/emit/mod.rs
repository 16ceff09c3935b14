//! Writes out the impls: a constant definition, one function that reads a value, and one that shows its fields.
//!
//! All of it sits in a `const _` block, where `__baml` is the runtime's private module.

mod annotations;
mod assertions;
mod calls;
mod definition;
mod emitter;
mod field;
mod impls;
mod op;
mod read;
mod serde;
mod tokens;
mod view;

use emitter::Emitter;
use field::{schema_of, via};
pub use impls::declaration;
use tokens::{at, local};
