//! The agent example, with the MCP server example on its stdio and a mock in place of the model.

use crate::mock;
use serde_json::{Value, json};
use std::process::Output;

async fn run(messages: Vec<Value>, finish_reason: &'static str) -> (Output, Vec<Value>) {
    let mut agent = mock::command(env!("CARGO_BIN_EXE_agent"));
    mock::run(agent.args(["Plan our stay.", env!("CARGO_BIN_EXE_mcp-server")]), messages, finish_reason).await
}

/// A message with these calls, whose ids are their positions.
fn calls(calls: &[(&str, Value)]) -> Value {
    let call = |(id, (name, arguments)): (usize, &(&str, Value))| {
        let function = json!({"name": name, "arguments": arguments.to_string()});
        json!({"id": id.to_string(), "type": "function", "function": function})
    };
    json!({"role": "assistant", "tool_calls": Value::from_iter(calls.iter().enumerate().map(call))})
}

fn answer() -> Value {
    json!({"role": "assistant", "content": "It is all planned."})
}

/// The results that end a request, each of which must have the id of its call.
fn results<const N: usize>(request: &Value) -> [&str; N] {
    let messages = request["messages"].as_array().unwrap().last_chunk::<N>().unwrap();
    std::array::from_fn(|id| {
        assert_eq!((&messages[id]["role"], &messages[id]["tool_call_id"]), (&json!("tool"), &json!(id.to_string())));
        messages[id]["content"].as_str().unwrap()
    })
}

/// As a strict model would write it, with null for what it leaves out.
fn stay(check_out: &str, guests: u8) -> Value {
    json!({"check_in": "2028-03-01", "check_out": check_out, "guests": guests, "room": "suite", "extras": null, "car": null})
}

#[tokio::test]
async fn its_own_tools_and_the_servers_are_offered_and_run() {
    let good = [
        ("add_days", json!({"date": "2028-02-27", "days": 3})),
        ("split_bill", json!({"total": "478.50", "people": 2})),
        ("quote", stay("2028-03-04", 2)),
        ("sights", json!({"minutes": 20, "seen": null})),
    ];
    let (output, requests) = run(vec![calls(&good), answer()], "stop").await;
    assert_eq!(String::from_utf8_lossy(&output.stdout), "It is all planned.\n", "{output:?}");
    let [first, second] = &requests[..] else { panic!("expected two requests: {requests:?}") };

    let tools = first["tools"].as_array().unwrap();
    assert_eq!(tools.len(), good.len());
    for (function, (name, arguments)) in tools.iter().map(|tool| &tool["function"]).zip(&good) {
        assert_eq!((&function["name"], &function["strict"]), (&json!(name), &json!(true)));
        assert!(jsonschema::is_valid(&function["parameters"], arguments), "{arguments} against {function}");
    }
    assert_eq!(tools[2]["function"]["description"], "Prices a stay at the hotel.");

    assert_eq!(second["messages"][1], calls(&good));
    let [date, share, quote, sights] = results(second);
    assert_eq!((date, share, sights), ("2028-03-01", "239.25", "harbour, museum"));
    assert_eq!(serde_json::from_str::<Value>(quote).unwrap()["total"], "478.50");
}

#[tokio::test]
async fn a_bad_call_gets_feedback_and_the_loop_goes_on() {
    let bad = [
        ("split_bill", json!({"total": "10", "people": 0})),
        ("quote", stay("2028-03-04", 9)),
        ("quote", stay("2028-02-01", 2)),
        ("sight", json!({})),
    ];
    let mended = [("split_bill", json!({"total": "10", "people": "4"}))];
    let (output, requests) = run(vec![calls(&bad), calls(&mended), answer()], "stop").await;
    assert!(output.status.success(), "{output:?}");

    let [own, by_the_schema, by_the_server, unknown] = results(&requests[1]);
    assert!(own.contains("/people") && own.contains("somebody has to pay"), "{own}");
    // The server would have quoted its constraint, so this call never reached it.
    assert!(by_the_schema.contains("/guests") && by_the_schema.contains("at most 4"), "{by_the_schema}");
    assert!(by_the_server.contains("must be after check_in"), "{by_the_server}");
    assert!(unknown.contains(r#"Did you mean "sights"?"#), "{unknown}");
    assert_eq!(results::<1>(&requests[2])[0].parse(), Ok(2.5));
}

#[tokio::test]
async fn it_stops_when_it_is_cut_off_or_runs_out_of_turns() {
    let endless = vec![calls(&[("sights", json!({}))]); 11];
    for (finish_reason, turns, why) in
        [("length", 1, "cut the answer off"), ("tool_calls", 10, "no answer in 10 turns")]
    {
        let (output, requests) = run(endless.clone(), finish_reason).await;
        assert_eq!((output.status.code(), output.stdout.len(), requests.len()), (Some(1), 0, turns));
        assert!(String::from_utf8_lossy(&output.stderr).contains(why), "{output:?}");
    }
}
