//! Changes a graph so that a consumer can describe its JSON.
//!
//! The decoder and the encoder follow the changed graph too, so neither needs to know of dialects.

mod budget;
pub(super) mod optional;
mod recursion;
pub(super) mod reshape;
mod steps;

pub(crate) use budget::Spent;
pub(super) use steps::rewrite;
