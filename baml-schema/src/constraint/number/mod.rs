//! Numbers of every width, compared exactly and combined without silent overflow.

mod arithmetic;
#[cfg(any(feature = "num-bigint", feature = "rust_decimal"))]
mod exact;
mod repr;
mod wide;

pub(super) use arithmetic::{on_floats, on_integers};
pub(crate) use repr::Number;
