//! Lenient decoding of a model's reply: the spelling is repaired, and never the meaning.
//!
//! `find` picks the answer out of the text, `syntax` parses it loosely, and `fit` writes it as clean JSON. `decode`
//! gives that to the exact decoder, so that constraints, dialects and limits apply as they do to any document.
//! `stream` runs the same stages on a reply that is still arriving.

mod arguments;
mod bytes;
mod cues;
mod decode;
mod find;
mod fit;
mod growth;
mod number;
#[cfg(test)]
mod picker;
mod prose;
mod repair;
mod same;
mod start;
mod stream;
mod syntax;
mod target;

pub(crate) use arguments::decode_arguments;
pub(crate) use decode::{decode, decode_unlisted};
pub use repair::Repair;
pub(crate) use stream::{Decoded, ItemSink, ItemStream, ListPath, PreviewStream};
