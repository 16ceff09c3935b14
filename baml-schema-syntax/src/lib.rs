//! The expression language of baml-schema's constraints, from text to operations.
//!
//! The derive and the runtime both use it. It is no public API.
//!
//! # Features
//!
//! - `parse`: the parser. Without it there are only the operations, which is all that evaluation needs.
//! - `regex`: the parser takes the `matches` filter.

mod op;
#[cfg(feature = "parse")]
pub mod parse;

pub use op::{Arithmetic, Comparison, FORMATS, Filter, Logic, Op, OpId, Pattern};
