//! What makes a graph.

pub(crate) mod derived;
