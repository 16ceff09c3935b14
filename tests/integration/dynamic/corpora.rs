//! Public collections of schemas, which are not in this repository. Each is a file of JSON lines that an environment
//! variable names. A line has a `"schema"`, and may have an `"id"` and `"tests"`, each with `"data"` and `"valid"`.
//!
//! Run them with `cargo test --test integration corpora -- --ignored --nocapture`.

use super::promise::check_dialect;
use crate::support::{DIALECTS, validator};
use baml_schema::dynamic::DynType;
use baml_schema::{Codec, Dialect};
use serde_json::Value;

#[derive(Default, Debug)]
struct Tally {
    schemas: usize,
    imported: usize,
    verdicts: usize,
    /// The ids and the documents.
    wrong_verdicts: Vec<String>,
    refusals: Vec<String>,
    strict_for_openai: usize,
    faults: usize,
}

/// `rounds` is how many documents are generated for each dialect.
fn run(variable: &str, rounds: usize) -> Tally {
    let path = std::env::var(variable).unwrap_or_else(|_| panic!("{variable} names no file"));
    let (mut tally, mut decoded, mut left_out) = (Tally::default(), 0, 0);
    for line in std::fs::read_to_string(path).unwrap().lines() {
        let row: Value = serde_json::from_str(line).unwrap();
        let id = row.get("id").or(row.get("name")).map(Value::to_string).unwrap_or_default();
        tally.schemas += 1;
        let codec = match DynType::from_json_schema(&row["schema"]) {
            Ok(ty) => Codec::for_type(&ty),
            Err(error) => {
                tally.refusals.push(format!("{id}: {error}"));
                continue;
            }
        };
        tally.imported += 1;
        let own = validator(&codec.json_schema().unwrap());
        for test in row["tests"].as_array().into_iter().flatten() {
            let (data, decoded) = (&test["data"], codec.decode(&test["data"].to_string()));
            assert!(decoded.as_ref().ok().is_none_or(|value| value == data), "{id}: {data} came back as {decoded:?}");
            assert_eq!(own.is_valid(data), decoded.is_ok(), "{id}: {data}");
            tally.verdicts += 1;
            if test["valid"] != decoded.is_ok() {
                tally.wrong_verdicts.push(format!("{id}: {:.200} {:?}", data.to_string(), decoded.err()));
            }
        }
        codec.output_format().unwrap();
        for dialect in DIALECTS.into_iter().filter(|&dialect| dialect != Dialect::Neutral) {
            let outcome = check_dialect(&codec, dialect, rounds);
            tally.strict_for_openai += usize::from(dialect == Dialect::OpenAi && !outcome.is_refused);
            (tally.faults, decoded) = (tally.faults + outcome.faults.len(), decoded + outcome.decoded);
            left_out += outcome.left_out.len();
            outcome.faults.iter().take(1).for_each(|fault| println!("FAULT {id} {dialect:?}: {fault:.700}"));
            outcome.left_out.iter().take(1).for_each(|issue| println!("left out {id} {dialect:?}: {issue:.300}"));
        }
    }
    println!(
        "{tally:#?}\n{decoded} generated documents decoded, and {left_out} issues were of shapes that a dialect left out"
    );
    tally
}

/// The required tests for draft 2020-12 of json-schema-org/JSON-Schema-Test-Suite, one group to a line.
#[test]
#[ignore = "needs the file that SCHEMA_SUITE names"]
fn the_json_schema_test_suite() {
    let tally = run("SCHEMA_SUITE", 2);
    assert!(tally.refusals.iter().all(|refusal| refusal.contains("is another document")));
    // The first has `format` as a mere annotation, and the second needs a metaschema from elsewhere.
    assert!(tally.wrong_verdicts.iter().all(|wrong| wrong.contains("/format:") || wrong.contains("/vocabulary:")));
    assert_eq!(tally.faults, 0);
}

/// MaskBench, in guidance-ai/jsonschemabench.
#[test]
#[ignore = "needs the file that REAL_SCHEMAS names"]
fn real_schemas() {
    let tally = run("REAL_SCHEMAS", 2);
    assert!(tally.imported * 100 >= tally.schemas * 99 && tally.wrong_verdicts.len() * 1000 <= tally.verdicts);
    assert!(tally.strict_for_openai * 100 >= tally.schemas * 85);
    assert_eq!(tally.faults, 0);
}

/// The input schemas of icip-cas/LiveMCPBench and github/github-mcp-server.
#[test]
#[ignore = "needs the file that MCP_TOOLS names"]
fn mcp_tools() {
    let tally = run("MCP_TOOLS", 10);
    assert!(tally.imported == tally.schemas && tally.strict_for_openai * 100 >= tally.schemas * 98);
    assert_eq!(tally.faults, 0);
}
