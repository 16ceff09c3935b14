//! Wrappers that carry a type, with its constraints, into code that asks for serde or schemars.
//!
//! Each implements `Deserialize` and `Serialize` through the [`Codec`](crate::Codec) of its dialect,
//! and runs the hard constraints in both directions. With the `schemars` feature it implements
//! `schemars::JsonSchema` too, at the root or as a field of a schemars type. So rmcp takes a
//! `Parameters<Mcp<Args>>`, and axum a `Json<Neutral<Order>>`.
//!
//! A bridge binds no refs, and needs a self-describing format, such as JSON.
//!
//! ```
//! use baml_schema::BamlSchema;
//! use baml_schema::bridge::Mcp;
//!
//! #[derive(BamlSchema, Debug)]
//! struct Search {
//!     #[baml(constraint = "this <= 50")]
//!     limit: u32,
//!     cursor: Option<String>,
//! }
//!
//! let search: Mcp<Search> = serde_json::from_str(r#"{"limit": 10}"#)?;
//! assert_eq!(search.limit, 10);
//! assert_eq!(serde_json::to_string(&search)?, r#"{"limit":10}"#);
//!
//! let error = serde_json::from_str::<Mcp<Search>>(r#"{"limit": 99}"#).unwrap_err();
//! assert!(error.to_string().contains("/limit"));
//! # Ok::<(), serde_json::Error>(())
//! ```

#[cfg(feature = "schemars")]
mod embed;
#[cfg(all(feature = "schemars", feature = "import"))]
mod foreign;
mod transcode;
mod wrappers;

#[cfg(all(feature = "schemars", feature = "import"))]
pub use foreign::Schemars;
pub use wrappers::{Anthropic, Arguments, Gemini, Mcp, Neutral, OpenAi};
