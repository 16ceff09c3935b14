//! The extraction example, against a mock of the chat completions endpoint on the loopback interface.

use crate::mock;
use serde_json::{Value, json};
use std::fs::File;
use std::process::Output;
use tokio::process::Command;

fn example() -> Command {
    let mut command = mock::command(env!("CARGO_BIN_EXE_extract"));
    command.stdin(File::open(concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/integrations/invoice.txt")).unwrap());
    command
}

async fn run(messages: Vec<Value>, finish_reason: &'static str) -> (Output, Vec<Value>) {
    mock::run(&mut example(), messages, finish_reason).await
}

fn invoice(vendor: &str, total: &str) -> Value {
    json!({
        "vendor": vendor,
        "issued": "2026-03-02",
        "due": "2026-04-01",
        "lines": [
            {"item": "Notebook", "quantity": 3, "unit_price": "4.10"},
            {"item": "Fountain pen", "quantity": 1, "unit_price": "19.99"},
        ],
        "total": total,
        "references": [{"key": "Order", "value": "A-1042"}],
    })
}

fn answer(invoice: &Value) -> Value {
    json!({"role": "assistant", "content": invoice.to_string()})
}

#[tokio::test]
async fn a_wrong_answer_is_sent_back_with_feedback() {
    let (wrong, mut right) = (invoice("Example Ltd", "32.30"), invoice("Example Stationery Ltd", "32.29"));
    let (output, requests) = run(vec![answer(&wrong), answer(&right)], "stop").await;
    assert!(output.status.success(), "{output:?}");
    let [first, second] = &requests[..] else { panic!("expected two requests: {requests:?}") };

    let format = &first["response_format"]["json_schema"];
    assert_eq!((&format["name"], &format["strict"]), (&json!("Invoice"), &json!(true)));
    assert!(jsonschema::is_valid(&format["schema"], &wrong), "a strict model could have given this answer");
    assert_eq!(first["response_format"], second["response_format"]);

    assert_eq!(second["messages"][2], answer(&wrong));
    assert_eq!(second["messages"][3]["role"], "user");
    let feedback = second["messages"][3]["content"].as_str().unwrap();
    for part in ["/vendor", "must be copied from the text", "/total", "the lines add up to 32.29, not 32.3"] {
        assert!(feedback.contains(part), "{feedback}");
    }

    // The map travelled as a list of entries, and is a map again.
    right["references"] = json!({"Order": "A-1042"});
    assert_eq!(serde_json::from_slice::<Value>(&output.stdout).unwrap(), right);
}

#[tokio::test]
async fn it_gives_up_after_three_attempts() {
    let cut_off = json!({"role": "assistant", "content": r#"{"vendor": "Exam"#});
    let (output, requests) = run(vec![cut_off; 4], "stop").await;
    assert_eq!((output.status.code(), output.stdout.len(), requests.len()), (Some(1), 0, 3));
    assert!(requests[2]["messages"][5]["content"].as_str().unwrap().contains("cut off"));
    assert!(String::from_utf8_lossy(&output.stderr).contains("no valid answer in 3 attempts"));
}

#[tokio::test]
async fn a_refusal_is_not_retried() {
    let (output, requests) = run(vec![json!({"role": "assistant", "refusal": "I cannot help."})], "stop").await;
    assert_eq!((output.status.code(), requests.len()), (Some(1), 1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("the model refused: I cannot help."));
}

#[tokio::test]
async fn an_answer_that_the_server_ended_is_not_retried_or_used() {
    let whole = answer(&invoice("Example Stationery Ltd", "32.29"));
    for (finish_reason, why) in [("length", "the token limit"), ("content_filter", "the content filter")] {
        for message in [json!({"role": "assistant", "content": r#"{"vendor": "Exam"#}), whole.clone()] {
            let (output, requests) = run(vec![message; 3], finish_reason).await;
            assert_eq!((output.status.code(), output.stdout.len(), requests.len()), (Some(1), 0, 1));
            assert!(String::from_utf8_lossy(&output.stderr).contains(why), "{output:?}");
        }
    }
}

#[tokio::test]
async fn the_dialect_can_be_chosen() {
    let mut right = invoice("Example Stationery Ltd", "32.29");
    right["references"] = json!({"Order": "A-1042"});
    let (output, requests) = mock::run(example().env("DIALECT", "grammar"), vec![answer(&right)], "stop").await;
    assert!(jsonschema::is_valid(&requests[0]["response_format"]["json_schema"]["schema"], &right));
    assert_eq!(serde_json::from_slice::<Value>(&output.stdout).unwrap(), right);

    let (output, requests) = mock::run(example().env("DIALECT", "gramar"), Vec::new(), "stop").await;
    assert_eq!((output.status.code(), requests.len()), (Some(1), 0));
    assert!(String::from_utf8_lossy(&output.stderr).contains("is no dialect"), "{output:?}");
}
