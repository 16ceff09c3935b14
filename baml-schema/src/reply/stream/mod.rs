//! A reply that arrives in pieces.
//!
//! The `reader` feeds the finder and picks the candidate to show, and the `preview` grows in place as that is parsed.
//! Where the preview has to guess, the stages that read a whole reply put it right: the fitter once the container
//! around the guess has ended, and `decode` once the answer has.

mod checks;
mod containers;
mod expected;
mod likely_start;
mod preview;
mod reader;
mod reread;
mod scalar;

pub(crate) use reader::StreamReader;
