//! The expression language of baml-schema's constraints, from text to operations.
//!
//! The derive and the runtime both use it. It is no public API.

mod op;

pub use op::{Arithmetic, Comparison, Filter, Logic, Op, OpId, Pattern};
