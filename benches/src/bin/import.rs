//! Imported schemas against the `jsonschema` crate. Both sides have its slower float parser.

use baml_schema::dynamic::DynType;
use baml_schema::{Codec, Dialect};
use baml_schema_benches::harness::{compare, heading};
use serde_json::{Value, json};

/// A search tool as the TypeScript SDK writes it, and one as pydantic does, each with a call in both dialects.
fn tools() -> [(&'static str, Value, Value, Value); 2] {
    let search = json!({"$schema": "http://json-schema.org/draft-07/schema#", "type": "object", "additionalProperties": false, "required": ["query"], "properties": {
        "query": {"type": "string", "description": "The words to search the issues for"},
        "limit": {"type": "number", "minimum": 1, "maximum": 100, "default": 30, "description": "Results on each page"},
        "sort": {"type": "string", "enum": ["created", "updated", "comments"], "description": "The order of the results"},
        "labels": {"type": "array", "items": {"type": "string"}, "description": "Labels that each result must have"},
    }});
    let note = json!({"type": "object", "title": "addNoteArguments", "required": ["path", "text"], "properties": {
        "path": {"type": "string", "title": "Path"},
        "text": {"type": "string", "title": "Text"},
        "line": {"anyOf": [{"type": "integer"}, {"type": "null"}], "default": null, "title": "Line"},
    }});
    let (query, text) = ("decoder crash on nested lists", "Check this again before the release");
    [
        (
            "search",
            search,
            json!({"query": query, "limit": 10, "labels": ["bug"]}),
            json!({"query": query, "limit": 10, "sort": null, "labels": ["bug"]}),
        ),
        (
            "note",
            note,
            json!({"path": "docs/a.md", "text": text, "line": 12}),
            json!({"path": "docs/a.md", "text": text, "line": 12}),
        ),
    ]
}

fn openai_schema(schema: &Value) -> Result<Value, baml_schema::Error> {
    Codec::for_type(&DynType::from_json_schema(schema).unwrap()).dialect(Dialect::OpenAi).json_schema()
}

fn main() {
    heading("jsonschema");
    for (name, schema, neutral, strict) in tools() {
        let compile = || jsonschema::options().offline().should_validate_formats(true).build(&schema).unwrap();
        compare(&format!("import {name}, and write its OpenAI schema"), || openai_schema(&schema).unwrap(), compile);
        let (validator, codec) = (compile(), Codec::for_type(&DynType::from_json_schema(&schema).unwrap()));
        for (dialect, text) in [(Dialect::Neutral, neutral.to_string()), (Dialect::OpenAi, strict.to_string())] {
            let (codec, plain) = (codec.clone().dialect(dialect), neutral.to_string());
            let validated = || {
                Some(serde_json::from_str::<Value>(&plain).unwrap()).filter(|value| validator.is_valid(value)).unwrap()
            };
            compare(&format!("decode a call of {name}, {dialect:?}"), || codec.decode(&text).unwrap(), validated);
        }
    }
}
