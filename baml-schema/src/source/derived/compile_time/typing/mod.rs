//! The type checker for constraints.

mod checker;
mod comparisons;
mod filters;
mod infer;
mod members;

pub use checker::Site;
pub(crate) use checker::Typing;
