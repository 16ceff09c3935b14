//! Exact decoding and encoding.
