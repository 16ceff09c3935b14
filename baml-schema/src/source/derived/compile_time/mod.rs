//! The checks that the compiler runs, as `const fn`s.
//!
//! The derive calls one from a `const _` that carries the span of a field or attribute, so a panic
//! here is a compile error there. Each looks only at its neighbourhood, which keeps builds linear.
//! For the same reason a field's check does not enter a wide declaration, as a thousand fields may name one.
//! The graph repeats them at run time, on everything.

mod assign;
pub(super) mod checks;
mod const_std;
pub(super) mod flatten;
pub(super) mod form;
mod lookup;
mod message;
mod refs;
pub(super) mod resolve;
pub(super) mod shape;
pub(crate) mod structure;
mod ty;
mod typing;

pub(crate) use assign::assignable;
pub use checks::{check_bind, check_compute, check_enum, check_field, check_rule};
pub(crate) use checks::{check_root, check_unwritten};
pub(crate) use message::Message;
pub(crate) use ty::{Base, Core, Ty};
pub use typing::Site;
pub(crate) use typing::Typing;
