//! One declaration gives a Rust type its JSON Schema, its decoder, its encoder and its checks.
//!
//! It is for putting language models behind typed code: structured output, tool calls and MCP
//! servers. Schemas are lowered as BAML lowers them, but this project is independent of BAML's makers.
//!
//! ```
//! use baml_schema::{BamlSchema, Codec, Dialect};
//!
//! #[derive(BamlSchema, Debug)]
//! struct Review {
//!     /// Out of five.
//!     #[baml(constraint = "1 <= this <= 5")]
//!     stars: u8,
//!     tags: Vec<String>,
//! }
//!
//! let codec = Codec::<Review>::new().dialect(Dialect::OpenAi);
//! assert_eq!(codec.json_schema()?["properties"]["stars"]["maximum"], 5);
//! assert_eq!(codec.decode(r#"{"stars": 4, "tags": []}"#)?.stars, 4);
//!
//! let error = codec.decode(r#"{"stars": 9, "tags": []}"#).unwrap_err();
//! assert!(error.feedback().contains("/stars: must satisfy `1 <= this <= 5`, found 9"));
//! # Ok::<(), baml_schema::Error>(())
//! ```
//!
//! | To | See |
//! |---|---|
//! | declare a type and its constraints | the [derive](macro@BamlSchema) |
//! | get its schema, decode and encode | the [trait](trait@BamlSchema) |
//! | choose a provider, set limits or bind outside values | [`Codec`] and [`Dialect`] |
//! | read a reply that is not clean JSON | [`Codec::decode_reply`] and [`Stream`] |
//! | tell a model what to correct | [`Error::feedback`] |
//! | pass a type to rmcp, rig or axum | [`bridge`] |
//! | walk a type | [`reflect`] |
//!
//! The manual is in the repository's `docs` folder.
//!
//! # Features
//!
//! - `regex` (default): the `matches` filter.
//! - `preserve_order` (default): properties in declaration order, through serde_json's feature of that name.
//! - `schemars`: `JsonSchema` for the bridges.
//! - `bytes`, `chrono`, `indexmap`, `jiff`, `num-bigint`, `rust_decimal`, `time`, `url` and `uuid`: those crates' types.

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
