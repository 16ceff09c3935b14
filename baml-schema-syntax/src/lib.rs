//! The expression language of baml-schema's constraints, from text to operations.
//!
//! The derive and the runtime both use it. It is no public API.
//!
//! # Features
//!
//! - `formats`: the parser takes the `has_format` filter.
//! - `regex`: the parser takes the `matches` filter.

mod op;
pub mod parse;

pub use op::{Arithmetic, Comparison, FORMATS, Filter, Logic, Op, OpId, Pattern};
