//! Fits a loose tree to the type's graph, and writes it as clean JSON for the exact decoder.
//!
//! What cannot be made to fit is written as it stands and counted, so that the decoder words the error.

mod answer;
mod collection;
mod draft;
mod fitter;
mod object;
mod options;
mod plain;
mod scalar;
mod trial;
mod union;
mod unit;
mod verbatim;

pub(super) use draft::Draft;
pub(super) use fitter::Fitter;
pub(super) use options::misses_option;
pub(super) use union::named_by;
