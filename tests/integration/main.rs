//! The integration tests, in one binary.

#![allow(dead_code, reason = "many types here exist only for their schemas")]

mod engine_cases;
mod output_format;
mod support;
