//! Encoding: from a Rust value to compact JSON, in the form that its graph gives it.

mod buffer;
mod error;
mod object;
mod scalar;
mod writer;

pub(crate) use scalar::{drop_last_comma, push_scalar};
pub(crate) use writer::{encode, encode_at, json_text, text_of_value};
