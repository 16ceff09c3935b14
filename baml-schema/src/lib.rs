//! One declaration gives a Rust type its JSON Schema, its decoder, its encoder and its checks.

#![warn(missing_docs)]

// The media types use the derive.
extern crate self as baml_schema;

// Each group depends only on those above it, and on the `BamlSchema` trait.
mod wording;

pub mod reflect;

mod error;
mod json;
#[allow(missing_docs, reason = "public only to generated code")]
mod verify;

#[allow(missing_docs, reason = "public only to generated code")]
mod expr;

#[allow(missing_docs, reason = "public only to generated code")]
mod graph;

mod check;
mod schema;
mod write;

mod dialect;
#[allow(missing_docs, reason = "public only to generated code")]
mod read;

mod reply;

mod codec;
mod impls;
mod schema_trait;

pub mod bridge;

#[doc(hidden)]
#[path = "private.rs"]
pub mod __private;

pub use baml_schema_derive::BamlSchema;
pub use codec::Codec;
pub use dialect::Dialect;
pub use error::{Error, ErrorKind, Issue};
pub use impls::bytes::{Base64, ByteList};
pub use impls::media::{Audio, Image, Pdf, Video};
pub use impls::validated::Validated;
pub use reflect::Type;
pub use reflect::definition::Naming;
pub use reply::{Repair, Reply, Stream};
pub use schema_trait::BamlSchema;
