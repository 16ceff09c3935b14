//! Constraints: each is compiled once against the graph, and one walk over a value runs them all.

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
mod keyword;
mod message;
mod number;
mod pattern;
mod program;
mod scope;
mod text;
mod value;
mod wires;

pub(crate) use checker::{Checker, Occasion, ReadDynamic};
pub(crate) use constraints::Constraints;
pub(crate) use data::Data;
pub(crate) use finding::{Finding, Findings, too_many_warnings};
pub(crate) use keyword::{Keywords, LengthRange, NumberBound, Stated, Subject};
pub(crate) use number::Number;
pub(crate) use scope::Binding;
pub(crate) use value::copy;
pub(crate) use wires::KeptWire;
