//! The server makes a grammar of every schema.
//!
//! When it cannot parse a grammar of its own making, it only logs that and lets the model write freely. So the prompt
//! asks for prose, and the one token of the answer has to open JSON all the same.

use crate::cases::Cases;
use crate::edges;
use crate::server::Server;
use crate::types::{constrained, engine_cases, foreign, zoo};
use serde_json::{Value, json};

const REAL_TOOLS: usize = 200;

async fn first_token(server: &Server, response_format: &Value) -> Result<(), String> {
    let text =
        server.complete("Say hello.", [response_format, &json!({"max_tokens": 1, "temperature": 0})]).await?.text;
    // The server's grammar allows a code fence around the JSON.
    let opens_json = text.trim_start().chars().next().is_none_or(|first| "`{[\"-0123456789tfn".contains(first));
    if opens_json { Ok(()) } else { Err(format!("no grammar held the model, which wrote {text:?}")) }
}

async fn check(name: &str, cases: Cases) {
    let (server, mut refusals) = (Server::connect().await, Vec::new());
    assert!(first_token(&server, &json!({})).await.is_err(), "this model opens JSON unasked, so nothing can be told");
    for case in &cases.all {
        if let Err(refusal) = first_token(&server, &case.response_format).await {
            refusals.push(format!("{}: {refusal}\n  {}", case.id, case.schema));
        }
    }
    let (sent, unsupported) = (cases.all.len(), cases.unsupported);
    println!("{name}: {} of {sent} schemas accepted, and {unsupported} types have none", sent - refusals.len());
    assert!(refusals.is_empty(), "{}", refusals.join("\n"));
    assert!(sent > unsupported);
}

#[tokio::test]
async fn the_zoo() {
    check("zoo", Cases::of(zoo::for_each_type)).await;
}

#[tokio::test]
async fn the_engines_random_types() {
    check("random", Cases::of(engine_cases::for_each_type)).await;
}

#[tokio::test]
async fn foreign_types() {
    check("foreign", Cases::of(foreign::for_each_type)).await;
}

#[tokio::test]
async fn constrained_types() {
    check("constrained", Cases::of(constrained::for_each_type)).await;
}

#[tokio::test]
async fn edge_types() {
    check("edges", Cases::of(edges::for_each_type)).await;
}

#[tokio::test]
async fn real_tools() {
    if let Some(cases) = Cases::of_real_tools(REAL_TOOLS) {
        check("real tools", cases).await;
    }
}

#[tokio::test]
async fn any_value_is_more_than_any_object() {
    let server = Server::connect().await;
    let cases = Cases::of(|cases| zoo::Visitor::visit::<[Value; 1]>(cases, "[Value; 1]"));
    let (case, settings) = (&cases.all[0], json!({"max_tokens": 40, "temperature": 0}));
    let answer = server.complete("Repeat this list: [7]", [&case.response_format, &settings]).await.unwrap().text;
    assert!(serde_json::from_str(&answer).is_ok_and(|[item]: [Value; 1]| !item.is_object()), "{answer}");
}
