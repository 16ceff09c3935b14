//! Writes a graph's schema as JSON, the way that a profile asks. It changes nothing that is decoded or encoded.

mod classes;
mod draft;
mod first_key;
mod pattern;
mod size;
mod speller;
mod steps;

pub(super) use steps::schema;
