//! Types that are imported from a JSON Schema.
//!
//! `normalize` first turns a schema of any draft into one self-contained document of draft 2020-12. Two things are
//! made of that: the nearest `shape` that the graph can hold, and a `judge` that has the last word on each value.

mod conjunction;
mod containers;
mod document;
mod guard;
mod judge;
mod keyword_tests;
mod limits;
mod normalize;
mod resolve;
mod shape;
mod shaper;
mod steps;
mod tags;
mod violations;
mod vocabulary;

pub(crate) use shaper::Nulls;
pub(crate) use steps::import;
