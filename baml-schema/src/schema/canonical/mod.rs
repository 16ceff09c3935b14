//! The canonical form: one spelling for one set of values.
//!
//! The lowered schema becomes [`sets`] of values, which have no names or nesting of unions ([`build`]). Members
//! that another covers are dropped ([`absorb`]), equal sets become one and all get a [`rank`] that depends only on
//! their content, and the result is written out ([`output`]).

mod absorb;
mod bounds;
mod build;
mod output;
mod rank;
mod rivals;
mod sets;
mod steps;

pub(super) use steps::{rewrite, schema};
