//! Constraints, each compiled once against the graph.
//!
//! As in decoding, a good value is walked once, by the `screen`. The `checker` explains a bad one.

mod bounds;
mod checker;
mod closest;
mod compare;
mod compile;
mod computed;
mod constraints;
mod data;
mod eval;
mod failure;
mod filters;
mod finding;
mod format;
mod gates;
mod keyword;
mod message;
mod number;
mod pattern;
mod program;
mod scope;
mod screen;
mod text;
mod typed;
mod typing;
mod value;
mod wires;

pub(crate) use checker::{Checker, Occasion, ReadDynamic};
pub(crate) use constraints::Constraints;
pub(crate) use data::Data;
pub(crate) use finding::{Finding, Findings, too_many_warnings};
pub(crate) use keyword::{Keywords, LengthRange, NumberBound, Stated, Subject};
pub(crate) use number::Number;
pub(crate) use scope::Binding;
pub(crate) use screen::Screen;
pub(crate) use value::copy;
pub(crate) use wires::KeptWire;
