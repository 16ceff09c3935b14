//! What the benchmarks share. Each binary prints a table of ratios to a peer, measured in one run.

pub mod harness;
pub mod invoice;
pub mod stream;
