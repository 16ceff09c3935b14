//! Merges a declaration's attributes into the model. `#[baml]` wins over `#[serde]`, and an attribute in the wrong
//! place is reported here.

mod annotations;
mod cases;
mod conversion;
mod declaration;
mod field;
mod merger;
mod misplaced;
mod rules;
mod variant;

pub use declaration::declaration;
