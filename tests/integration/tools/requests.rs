//! A whole request's tools against the published limits. Like the checker of schemas, it shares nothing with the library.

use super::{APIS, import};
use crate::dialects::rules::{anthropic_parameters, breaches};
use crate::documents::{Documents, described};
use crate::support::validator;
use baml_schema::tools::{Api, Call, Tools};
use baml_schema::{BamlSchema, Dialect};
use serde_json::Value;
use std::collections::HashSet;
use std::convert::Infallible;

struct Sent {
    name: String,
    schema: Value,
    is_strict: bool,
}

fn sent(api: Api, definitions: &Value) -> Vec<Sent> {
    let (list, tool, schema) = match api {
        Api::OpenAiChat | Api::Ollama => ("", "/function", "/parameters"),
        Api::OpenAiResponses => ("", "", "/parameters"),
        Api::Anthropic => ("", "", "/input_schema"),
        Api::Gemini => ("/0/functionDeclarations", "", "/parametersJsonSchema"),
        Api::Bedrock => ("", "/toolSpec", "/inputSchema/json"),
        _ => ("", "", "/inputSchema"),
    };
    let one = |tool: &Value| {
        assert_ne!(tool["description"], "");
        let (name, schema) = (tool["name"].as_str().unwrap().to_owned(), tool.pointer(schema).unwrap().clone());
        Sent { name, schema, is_strict: tool["strict"] == true }
    };
    definitions
        .pointer(list)
        .unwrap()
        .as_array()
        .unwrap()
        .iter()
        .map(|entry| one(entry.pointer(tool).unwrap()))
        .collect()
}

/// Gives the names that the tools go out with.
#[track_caller]
pub fn check_request<T: BamlSchema>(api: Api, tools: &Tools<T>) -> Vec<String> {
    let (max_length, punctuation, dialect) = match api {
        Api::OpenAiChat | Api::OpenAiResponses => (64, "_-", Dialect::OpenAi),
        Api::Anthropic => (128, "_-", Dialect::Anthropic),
        Api::Bedrock => (64, "_-", Dialect::Anthropic),
        Api::Gemini => (128, "_-.:", Dialect::Gemini),
        Api::Ollama => (64, "_-", Dialect::Grammar),
        _ => (128, "_-.", Dialect::Mcp),
    };
    let (sent, mut names, mut loose) = (sent(api, &tools.definitions().unwrap()), HashSet::new(), 0);
    let has_flag = matches!(dialect, Dialect::OpenAi | Dialect::Anthropic);
    for Sent { name, schema, is_strict } in &sent {
        assert!((1..=max_length).contains(&name.len()) && names.insert(name), "{api:?}: {name}");
        assert!(name.chars().all(|c| c.is_ascii_alphanumeric() || punctuation.contains(c)), "{api:?}: {name}");
        assert!(api != Api::Gemini || name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_'), "{name}");
        assert_eq!(schema["type"], "object", "{api:?}: {name}");
        validator(schema);
        if if has_flag { !is_strict } else { !breaches(schema, dialect).is_empty() } {
            loose += 1;
            assert_eq!(breaches(schema, Dialect::Mcp), [""; 0], "{api:?}: {schema}");
        } else {
            // Beside other tools, this one may have had no union left to spend.
            let mut breaches = breaches(schema, dialect);
            breaches.retain(|breach| sent.len() == 1 || !breach.ends_with("with no union spent"));
            assert_eq!(breaches, [""; 0], "{api:?}: {schema}");
        }
    }
    assert!(loose == tools.not_strict().len() || !has_flag && loose < tools.not_strict().len(), "{api:?}");
    if dialect == Dialect::Anthropic {
        let strict: Vec<_> =
            sent.iter().filter(|tool| tool.is_strict).map(|tool| anthropic_parameters(&tool.schema)).collect();
        let (optionals, unions) = strict.iter().fold((0, 0), |sum, tool| (sum.0 + tool.0, sum.1 + tool.1));
        assert!(strict.len() <= 20 && optionals <= 24 && unions <= 16, "{strict:?}");
    }
    sent.into_iter().map(|tool| tool.name).collect()
}

/// The file is that of `dynamic::corpora::mcp_tools`.
#[test]
#[ignore = "needs the file that MCP_TOOLS names"]
fn real_tools_in_sets() {
    let text = std::fs::read_to_string(std::env::var("MCP_TOOLS").expect("MCP_TOOLS names no file")).unwrap();
    let rows: Vec<Value> = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let tool = |(at, row): (usize, &Value)| {
        let about = row["description"].as_str().unwrap_or("").to_owned();
        (format!("{at}/{}", row["name"].as_str().unwrap()), about, import(row["schema"].clone()))
    };
    let all: Vec<_> = rows.iter().enumerate().map(tool).collect();
    for (api, size) in APIS.into_iter().flat_map(|api| [1, 20, 128].map(|size| (api, size))) {
        let (mut loose, mut calls) = (0, 0);
        for (set, rows) in all.chunks(size).zip(rows.chunks(size)) {
            let tools = set
                .iter()
                .fold(Tools::<Infallible>::new(api), |tools, (name, about, ty)| tools.external(name, about, ty));
            assert_eq!(check_request(api, &tools).len(), set.len());
            loose += tools.not_strict().len();
            for ((tool, (original, _, ty)), row) in sent(api, &tools.definitions().unwrap()).iter().zip(set).zip(rows) {
                let schema = described::with_json_texts(&tool.schema);
                let document = Documents::new(&schema, 5).try_valid(30).unwrap_or_default();
                if let Ok(Call::External { name, arguments, .. }) = tools.decode_value(&tool.name, &document) {
                    let verdict = baml_schema::Codec::for_type(ty).decode_value(&arguments);
                    assert!(name == *original && verdict.is_ok(), "{arguments} for {row}");
                    calls += 1;
                }
            }
        }
        println!("{api:?} in sets of {size}: {loose} of {} not strict, {calls} generated calls decoded", all.len());
        assert!(calls * 10 > all.len() * 8);
    }
}
