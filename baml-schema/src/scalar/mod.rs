//! What tells one scalar type from another, and the orders by which dates, durations and the like compare.

pub(crate) mod calendar;
mod cursor;
mod duration;
mod kinds;
mod normalization;
mod scale;

pub(crate) use kinds::Constant;
pub use kinds::{BigIntRange, IntRange, Literal, Meaning, Opaque, Precision, Text};
pub use normalization::{LetterCase, Normalization};
pub use scale::{Rank, Scale};
