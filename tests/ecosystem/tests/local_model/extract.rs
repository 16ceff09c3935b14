//! The extraction example, against the real model.

use crate::server::Server;
use serde_json::Value;
use std::fs::File;
use tokio::process::Command;

/// The example's constraints that no grammar can carry.
const RULES: [&str; 3] = ["must be copied from the text", "cannot be before the day of issue", "the lines add up to"];

/// A small model may never get the sums right. Then the example has to say so, and print no invoice.
#[tokio::test]
async fn it_gives_a_checked_invoice_or_the_rules_that_the_model_broke() {
    let server = Server::connect().await;
    // The environment is cleared so that no real key is sent, and no proxy is used.
    let output = Command::new(env!("CARGO_BIN_EXE_extract"))
        .env_clear()
        .envs([("OPENAI_BASE_URL", &*server.url), ("OPENAI_MODEL", "local"), ("DIALECT", "grammar")])
        .stdin(File::open(concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/integrations/invoice.txt")).unwrap())
        .output()
        .await
        .unwrap();
    let (invoice, log) = (String::from_utf8_lossy(&output.stdout), String::from_utf8_lossy(&output.stderr));
    println!("{log}{invoice}");
    if output.status.success() {
        assert!(serde_json::from_str::<Value>(&invoice).unwrap()["lines"][0]["item"].is_string());
    } else {
        assert!(invoice.is_empty() && log.contains("no valid answer in 3 attempts"));
        let mut attempts = log.split("attempt ").skip(1);
        assert!(attempts.all(|attempt| RULES.iter().any(|rule| attempt.contains(rule))));
    }
}
