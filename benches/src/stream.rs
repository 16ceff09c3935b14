//! Streaming a reply as a provider sends it.

use baml_schema::{BamlSchema, Codec};
use std::hint::black_box;

const CHUNK_BYTES: usize = 16;

pub fn chunks(mut text: &str) -> Vec<&str> {
    let next = || {
        let (chunk, rest) = (CHUNK_BYTES..).find_map(|length| text.split_at_checked(length.min(text.len())))?;
        text = rest;
        (!chunk.is_empty()).then_some(chunk)
    };
    std::iter::from_fn(next).collect()
}

/// Reads the preview and the issues after each chunk.
pub fn streamed<T: BamlSchema>(chunks: &[&str]) -> Result<T, baml_schema::Error> {
    let mut stream = Codec::<T>::new().stream();
    for chunk in chunks {
        stream.push(chunk)?;
        black_box((stream.partial(), stream.issues()));
    }
    Ok(stream.finish()?.value)
}
