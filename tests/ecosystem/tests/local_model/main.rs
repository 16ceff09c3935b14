//! `Dialect::Grammar`, against llama.cpp's server and a real model. `tests/local-model/run` starts both.

#![allow(dead_code, reason = "many types here exist only for their schemas")]

#[path = "../grammar/exceptions.rs"]
mod exceptions;
#[path = "../types/mod.rs"]
mod types;

mod cases;
mod edges;
mod server;

mod acceptance;
mod completions;
mod extract;
