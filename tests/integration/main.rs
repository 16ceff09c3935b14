//! The integration tests, in one binary.

#![allow(dead_code, reason = "many types here exist only for their schemas")]

mod documents;
mod support;
mod zoo;

mod codec;
mod constraints;
mod dialects;
mod dynamic;
mod engine_cases;
mod output_format;
mod replies;
mod std_types;
mod stored;
mod tools;
mod types;
mod vocabulary;
