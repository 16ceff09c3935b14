//! Attributes as they are written.
//!
//! An attribute is split into items (`item`), and each sets the field of that name (`setting`, `values`) in the struct
//! that its namespace has for the place (`baml`, `serde`). `other` reads the validators' attributes.

pub mod baml;
mod item;
mod options;
pub mod other;
pub mod serde;
mod setting;
pub mod values;

pub use options::read;
pub use setting::Flag;
