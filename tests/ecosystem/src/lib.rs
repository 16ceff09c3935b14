//! Runs the Rust in the pages that need other crates, as doctests.

#![cfg(doctest)]

#[doc = include_str!("../../../docs/foreign-types.md")]
pub struct ForeignTypes;

#[doc = include_str!("../../../docs/integrations.md")]
pub struct Integrations;
