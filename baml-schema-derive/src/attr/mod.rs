//! Attributes as they are written.

pub mod baml;
mod options;
pub mod other;
pub mod serde;
pub mod values;

pub use options::read;
