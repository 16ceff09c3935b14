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
//! | take a list's items as they arrive | [`Items`] |
//! | tell a model what to correct | [`Error::feedback`] |
//! | give a model tools, and decode its calls | [`tools`] |
//! | build a type at run time, or import a JSON Schema | [`dynamic`] |
//! | pass a type to rmcp, rig or axum | [`bridge`] |
//! | walk a type | [`reflect`] |
//!
//! The manual is in the repository's `docs` folder.
//!
//! # Features
//!
//! - `regex` (default): the `matches` filter.
//! - `preserve_order` (default): properties in declaration order, through serde_json's feature of that name.
//! - `import`: `DynType::from_json_schema`.
//! - `formats`: the `has_format` filter. It and `import` bring in the `jsonschema` crate, which turns on serde_json's
//!   `float_roundtrip` for the whole program.
//! - `schemars`: `JsonSchema` for the bridges. With `import`, also `bridge::Schemars`.
//! - `bytes`, `chrono`, `indexmap`, `jiff`, `num-bigint`, `rust_decimal`, `time`, `url` and `uuid`: those crates' types.

#![warn(missing_docs)]

// The media types use the derive.
extern crate self as baml_schema;
// It has all of serde's traits, and is less to build.
extern crate serde_core as serde;

// Each module depends only on those above it.
mod naming;

mod sort;

mod json;

mod wording;

mod error;

mod scalar;

#[allow(missing_docs, reason = "public only to generated code")]
mod view;

#[allow(missing_docs, reason = "public only to generated code")]
mod graph;

#[allow(missing_docs, reason = "public only to generated code")]
mod constraint;

mod schema;

#[allow(missing_docs, reason = "public only to generated code")]
mod read;
mod write;

mod samples;

mod plan;

mod reply;

#[allow(missing_docs, reason = "public only to generated code")]
mod source;

#[allow(missing_docs, reason = "public only to generated code")]
mod typed;

pub mod bridge;
pub mod dynamic;
pub mod reflect;
pub mod tools;

// The name carries the version, so that nothing but the matching derive can come to rely on it. The derive spells
// it from the package's version, and this crate uses the derive, so it does not build while the two differ.
#[doc(hidden)]
pub use typed::generated as __private_0_1_0;

pub use baml_schema_derive::BamlSchema;
pub use error::{Error, ErrorKind, Issue, IssueKind};
pub use naming::Naming;
pub use reply::Repair;
pub use schema::dialect::Dialect;
pub use source::derived::types::Type;
pub use typed::codec::Codec;
pub use typed::impls::bytes::{Base64, ByteList};
pub use typed::impls::media::{Audio, Image, Pdf, Video};
pub use typed::impls::validated::Validated;
pub use typed::items::{ItemEvent, Items};
pub use typed::reply::Reply;
pub use typed::schema_trait::BamlSchema;
pub use typed::stream::Stream;
