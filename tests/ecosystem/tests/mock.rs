//! A mock of the chat completions endpoint on the loopback interface, for the examples to run against.

use axum::{Json, Router, routing::post};
use serde_json::{Value, json};
use std::process::Output;
use std::sync::{Arc, Mutex};
use tokio::{net::TcpListener, process::Command};

/// The environment is cleared so that no real key is sent, and no proxy is used.
pub fn command(program: &str) -> Command {
    let mut command = Command::new(program);
    command.env_clear().envs([("OPENAI_API_KEY", "unused"), ("OPENAI_MODEL", "mock")]);
    command
}

/// Runs an example while the mock answers with each message in turn. Also gives the requests that the mock got.
pub async fn run(example: &mut Command, messages: Vec<Value>, finish_reason: &'static str) -> (Output, Vec<Value>) {
    let requests = Arc::new(Mutex::new(Vec::new()));
    let log = Arc::clone(&requests);
    let complete = move |Json(request): Json<Value>| async move {
        let mut log = log.lock().unwrap();
        let choice = json!({"index": 0, "message": messages[log.len()], "finish_reason": finish_reason});
        log.push(request);
        Json(json!({"id": "1", "object": "chat.completion", "created": 0, "model": "mock", "choices": [choice]}))
    };
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let base_url = format!("http://{}/v1", listener.local_addr().unwrap());
    tokio::spawn(axum::serve(listener, Router::new().route("/v1/chat/completions", post(complete))).into_future());

    let output = example.env("OPENAI_BASE_URL", base_url).output().await.unwrap();
    let requests = requests.lock().unwrap().clone();
    (output, requests)
}
