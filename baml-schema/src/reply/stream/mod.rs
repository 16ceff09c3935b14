//! A reply that arrives in pieces.
//!
//! The `reader` feeds the finder and picks the candidate to show to a `follower`. One follower is the `preview`, which
//! grows in place. The other hands out the `items` of a list. Where a follower has to guess, the stages that read a
//! whole reply put it right: the fitter once the container around the guess has ended, and `decode` once the answer has.

mod checks;
mod containers;
mod expected;
mod follower;
mod item;
mod items;
mod likely_start;
mod list_path;
mod preview;
mod previewing;
mod reader;
mod reread;
mod scalars;
mod written;

pub(crate) use item::Decoded;
pub(crate) use items::{ItemSink, ItemStream};
pub(crate) use list_path::ListPath;
pub(crate) use previewing::PreviewStream;
