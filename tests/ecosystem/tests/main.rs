//! The tests that need other crates, in one binary.

#![allow(dead_code, reason = "many types here exist only for their schemas")]

#[path = "../../integration/std_types/checks.rs"]
mod checks;
mod mock;
mod types;

mod agent;
mod axum_handler;
mod envelopes;
mod extract;
mod foreign;
mod grammar;
mod mcp_server;
mod rig_tool;
mod stored;
