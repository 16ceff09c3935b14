//! Typed answers and tool calls from language models.
//!
//! One derive gives a type its JSON Schema, a decoder that agrees with that schema, an encoder, and validation rules
//! that the compiler checks. The crate does no I/O, so it works with any client.
//!
//! ```
//! use baml_schema::{BamlSchema, Codec, tools::Api};
//!
//! #[derive(BamlSchema, Debug)]
//! struct Review {
//!     /// Out of five.
//!     #[baml(constraint = "1 <= this <= 5")]
//!     stars: u8,
//!     tags: Vec<String>,
//! }
//!
//! // Merge this into your request.
//! let codec = Codec::<Review>::new().api(Api::OpenAiChat);
//! assert_eq!(codec.response_format()?["response_format"]["type"], "json_schema");
//!
//! // Decode the answer. If it is wrong, send the feedback and ask again.
//! assert_eq!(codec.decode(r#"{"stars": 4, "tags": []}"#)?.stars, 4);
//! let error = codec.decode(r#"{"stars": 9, "tags": []}"#).unwrap_err();
//! assert!(error.feedback().contains("/stars: must satisfy `1 <= this <= 5`, found 9"));
//! # Ok::<(), baml_schema::Error>(())
//! ```
//!
//! | To | Read in the [manual] | API |
//! |---|---|---|
//! | get a typed value from a model | [Structured output](manual::structured_output) | [`Codec`], [`Error::feedback`] |
//! | give a model tools, or write an MCP server | [Tools and MCP](manual::tools) | [`tools`] |
//! | use a JSON Schema that you did not write | [Other people's schemas](manual::dynamic) | [`dynamic`] |
//! | keep types that derive serde and schemars | [Existing schemars types](manual::migrating) | [`bridge`] |
//! | declare a type and its rules | [Attributes](manual::attributes), [Constraints](manual::constraints) | the [derive](macro@BamlSchema) |
//! | get its schema, decode, encode or walk it | [Types and their schemas](manual::types) | the [trait](trait@BamlSchema), [`reflect`] |
//! | choose a provider | [Providers and dialects](manual::dialects) | [`tools::Api`], [`Dialect`] |
//! | read a reply that is messy, or still arriving | [Replies and streaming](manual::replies) | [`Codec::decode_reply`], [`Items`], [`Stream`] |
//! | pass a type to rmcp, rig or axum | [Integrations](manual::integrations) | [`bridge`] |
//!
//! JSON is the only format, and decoding gives owned values. Schemas and prompts follow BAML's conventions, but this
//! project is independent of BAML's makers.
//!
//! # Features
//!
//! - `regex` (default): regular expressions in constraints, with the `matches` filter.
//! - `preserve_order` (default): properties in declaration order, through serde_json's feature of that name.
//! - `import`: `DynType::from_json_schema`.
//! - `formats`: the `has_format` filter. It and `import` bring in the `jsonschema` crate, which turns on serde_json's
//!   `float_roundtrip` for the whole program.
//! - `schemars`: `JsonSchema` for the wrappers in [`bridge`]. With `import`, also `bridge::Schemars`.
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

// `tests/manual.rs` and `tests/ecosystem` run the pages' Rust, which needs crates that this one does not depend on.
#[cfg(all(doc, not(doctest)))]
pub mod manual;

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
