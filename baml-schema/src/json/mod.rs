//! JSON text, with no knowledge of Rust types.
//!
//! The `lexer` knows how blanks, numbers and strings are spelt. The exact `scanner` is built on it, and so is the
//! loose parser of replies. `offsets` and `outline` translate between offsets in a document and paths.

mod decimal;
mod float;
mod kinds;
pub(crate) mod lexer;
mod limits;
mod object;
mod offsets;
mod outline;
pub(crate) mod plain;
mod quote;
mod scanner;
mod sparse;
mod tree;

pub(crate) use decimal::{Decimal, NotInteger};
pub(crate) use float::{Float, float};
pub(crate) use kinds::JsonKinds;
pub(crate) use lexer::{past_separator, past_space};
pub(crate) use limits::Limits;
pub(crate) use object::{entry, object};
pub(crate) use offsets::OffsetMap;
pub(crate) use outline::{Outline, Step, pointer, pointer_steps};
pub(crate) use quote::push_quoted;
pub use scanner::Stop;
pub(crate) use scanner::{Fault, Repeats, Scanner, is_well_formed};
pub(crate) use sparse::Sparse;
pub(crate) use tree::{WideIntegers, member, parse_number, parse_payload};
