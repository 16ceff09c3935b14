//! `json_schema()`, against schemars.

#![allow(dead_code, reason = "the types exist only for their schemas")]

use baml_schema::BamlSchema;
use baml_schema_benches::harness::{compare, heading, shown};
use schemars::{JsonSchema, schema_for};
use std::time::Instant;

include!(concat!(env!("OUT_DIR"), "/graph.rs"));

/// Someone to write to.
#[derive(BamlSchema, JsonSchema)]
struct Contact {
    /// As they spell it.
    name: String,
    age: u32,
    email: Option<String>,
    tags: Vec<String>,
    channel: Channel,
}

#[derive(BamlSchema, JsonSchema)]
enum Channel {
    Email,
    Phone,
    Post,
}

fn case<T: BamlSchema + JsonSchema>(name: &str) {
    let once = |work: &dyn Fn() -> serde_json::Value| {
        let start = Instant::now();
        let _schema = work();
        start.elapsed().as_secs_f64()
    };
    let (peer, ours) = (once(&|| schema_for!(T).to_value()), once(&<T as BamlSchema>::json_schema));
    compare(&format!("`json_schema()`, {name}"), <T as BamlSchema>::json_schema, || schema_for!(T));
    println!("| (its first call, timed once) | {} | {} | {:.2}x |", shown(ours), shown(peer), ours / peer);
}

fn main() {
    heading("schemars");
    case::<Contact>("small type");
    case::<Node0>("graph of 200");
}
