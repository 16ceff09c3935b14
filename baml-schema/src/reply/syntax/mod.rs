//! Loose syntax, read into a flat tree of offsets. Nothing here knows the type.
//!
//! Reading can halt at the end of the text and go on when there is more, so a stream shares it.

mod backslash;
mod bare;
mod escape;
mod fast;
mod halt;
mod latex;
mod parser;
mod path;
mod quoted;
mod tree;

pub(super) use backslash::may_hide_backslash;
pub(super) use escape::push_unescaped;
pub(super) use halt::Halt;
pub(super) use parser::Parser;
pub(super) use quoted::{Escapes, starts_with_quote};
pub(super) use tree::{Children, Loose, MAX_BYTES, Piece, Token, Word, only};
