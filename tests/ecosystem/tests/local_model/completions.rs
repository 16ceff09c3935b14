//! What the model finishes passes the schema, and decodes unless it breaks a rule that the grammar cannot carry.

use crate::cases::{Case, Cases};
use crate::edges;
use crate::exceptions::Exception;
use crate::server::Server;
use crate::types::{constrained, engine_cases, foreign, zoo};
use baml_schema::Dialect;
use serde_json::{Value, json};
use std::collections::BTreeMap;

const MAX_TOKENS: usize = 120;
const REAL_TOOLS: usize = 30;

#[derive(Debug, Default)]
struct Tally {
    requests: usize,
    cut_off: usize,
    decoded: usize,
    /// Completions, by the exception that their first issue falls under.
    excused: BTreeMap<Exception, usize>,
}

/// The exception that `text` needs, if any.
fn judge(case: &Case, text: &str) -> Result<Option<Exception>, String> {
    // What serde_json refuses is left to the decoder, where only a number's overflow has an excuse.
    if let Ok(value) = serde_json::from_str(text) {
        jsonschema::validate(&without_float_bounds(&case.schema), &value).map_err(|error| error.to_string())?;
    }
    let Err(error) = (case.decode)(text) else { return Ok(None) };
    let excuses = error.issues().iter().map(|issue| Exception::of(issue, Dialect::Grammar).ok_or(issue.to_string()));
    Ok(Some(excuses.collect::<Result<Vec<_>, _>>()?[0]))
}

/// llama.cpp ignores them.
fn without_float_bounds(schema: &Value) -> Value {
    let is_float = schema["type"] == "number" || schema["type"][0] == "number";
    let is_ignored =
        |key: &str| is_float && ["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"].contains(&key);
    match schema {
        Value::Array(items) => items.iter().map(without_float_bounds).collect(),
        Value::Object(members) => {
            let kept = members.iter().filter(|(key, _)| !is_ignored(key));
            kept.map(|(key, value)| (key, without_float_bounds(value))).collect()
        }
        scalar => scalar.clone(),
    }
}

/// Asks for each case with this many seeds.
async fn check<'a>(name: &str, cases: impl IntoIterator<Item = &'a Case>, seeds: usize) {
    let (server, mut tally, mut breaches) = (Server::connect().await, Tally::default(), Vec::new());
    for case in cases.into_iter().flat_map(|case| std::iter::repeat_n(case, seeds)) {
        tally.requests += 1;
        let prompt = format!("Make up a short example.\n\n{}", case.output_format);
        let settings = json!({"max_tokens": MAX_TOKENS, "temperature": 0.8, "seed": tally.requests});
        let verdict = match server.complete(&prompt, [&case.response_format, &settings]).await {
            Ok(completion) if completion.is_cut_off => {
                tally.cut_off += 1;
                continue;
            }
            Ok(completion) => {
                judge(case, &completion.text).map_err(|breach| format!("{breach}\n  {}", completion.text))
            }
            Err(refusal) => Err(refusal),
        };
        match verdict {
            Ok(None) => tally.decoded += 1,
            Ok(Some(exception)) => *tally.excused.entry(exception).or_default() += 1,
            Err(breach) => breaches.push(format!("{}: {breach}\n  {}", case.id, case.schema)),
        }
    }
    println!("{name}: {tally:?}");
    assert!(breaches.is_empty(), "{}", breaches.join("\n"));
    assert!(tally.decoded * 3 >= tally.requests, "too few decoded to tell anything");
}

#[tokio::test]
async fn the_zoo() {
    check("zoo", &Cases::of(zoo::for_each_type).all, 1).await;
}

#[tokio::test]
async fn the_engines_random_types() {
    check("random", Cases::of(engine_cases::for_each_type).all.iter().step_by(8), 1).await;
}

#[tokio::test]
async fn foreign_types() {
    check("foreign", &Cases::of(foreign::for_each_type).all, 1).await;
}

#[tokio::test]
async fn constrained_types() {
    check("constrained", &Cases::of(constrained::for_each_type).all, 3).await;
}

#[tokio::test]
async fn edge_types() {
    check("edges", &Cases::of(edges::for_each_type).all, 2).await;
}

#[tokio::test]
async fn real_tools() {
    if let Some(cases) = Cases::of_real_tools(REAL_TOOLS) {
        check("real tools", &cases.all, 1).await;
    }
}
