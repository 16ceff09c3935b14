//! From an expression's text to its operations. The syntax is Jinja's.
//!
//! `lexer` and `parser` make a `tree`. `lower` resolves its names in a `scope`, and flattens it.
//! Types are not checked here, since that needs the declarations that the expression reads.

mod call;
mod filters;
mod lexer;
mod lower;
mod mistake;
mod parser;
#[cfg(feature = "regex")]
mod pattern;
mod scope;
mod tree;

pub use call::{Argument, Call, Member, Root, RustPath};
pub use lower::{Expression, Mistakes, regex};
pub use mistake::{Mistake, suggestion};
pub use parser::is_reserved;
pub use scope::{Scope, Subject};
