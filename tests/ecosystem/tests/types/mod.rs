//! The sets of types whose schemas go to a grammar engine.

pub mod constrained;
pub mod engine_cases;
pub mod foreign;
#[path = "../../../integration/zoo.rs"]
pub mod zoo;
