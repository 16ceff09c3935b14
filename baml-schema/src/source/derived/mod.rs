//! Rust types as the derive writes them down, the checks that the compiler runs on them, and their graphs.
//!
//! All of it is constant data. Nothing outside this module and `typed` holds a `'static` reference to it.

mod annotations;
pub(crate) mod build;
pub(crate) mod compile_time;
pub(crate) mod declare;
mod display;
pub(crate) mod docs;
mod identity;
mod members;
mod queries;
pub(crate) mod records;
pub(crate) mod refs;
mod rules;
mod static_link;
pub(crate) mod tools;
pub(crate) mod types;
pub(crate) mod walk;

#[cfg(test)]
mod agreement;
