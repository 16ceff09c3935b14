//! Encoding: from a Rust value to compact JSON, in the form that its graph gives it.

mod buffer;
mod error;
mod writer;

pub(crate) use writer::{encode, encode_at, json_text};
