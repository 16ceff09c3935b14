//! What several test modules share.

use baml_schema::Dialect::{
    self, Anthropic, Canonical, Gemini, GeminiOpenApi, Grammar, Mcp, Neutral, OpenAi, OpenAiBasic,
};
use serde_json::{Value, json};

pub const DIALECTS: [Dialect; 9] =
    [Neutral, Canonical, Mcp, OpenAi, Anthropic, Gemini, Grammar, GeminiOpenApi, OpenAiBasic];

/// `schema` with OpenAPI's `nullable` said in JSON Schema's words.
pub fn standard(schema: &Value) -> Value {
    let mut standard = schema.clone();
    for (path, _) in subschemas(schema).iter().rev().filter(|(_, node)| node["nullable"] == true) {
        let node = standard.pointer_mut(path).unwrap();
        node.as_object_mut().unwrap().remove("nullable");
        *node = json!({"anyOf": [node, {"type": "null"}]});
    }
    standard
}

/// Checks a schema against the 2020-12 metaschema, and resolves every `$ref` in it. The validator checks formats.
#[track_caller]
pub fn validator(schema: &Value) -> jsonschema::Validator {
    if let Err(error) = jsonschema::draft202012::meta::validate(schema) {
        panic!("not a valid schema: {error}\n{schema:#}");
    }
    let options = jsonschema::draft202012::options().should_validate_formats(true);
    options.build(&standard(schema)).unwrap_or_else(|error| panic!("unusable schema: {error}\n{schema:#}"))
}

/// Every schema inside `schema`, itself included, with its JSON Pointer.
pub fn subschemas(schema: &Value) -> Vec<(String, &Value)> {
    let (mut found, mut next) = (vec![(String::new(), schema)], 0);
    while let Some((path, schema)) = found.get(next).cloned() {
        for (key, value) in schema.as_object().into_iter().flatten() {
            let inner: Vec<(String, &Value)> = match (&**key, value) {
                ("properties" | "$defs", Value::Object(named)) => {
                    let step = |name: &str| format!("/{}", name.replace('~', "~0").replace('/', "~1"));
                    named.iter().map(|(name, inner)| (step(name), inner)).collect()
                }
                ("anyOf" | "allOf" | "oneOf" | "prefixItems", Value::Array(listed)) => {
                    listed.iter().enumerate().map(|(at, inner)| (format!("/{at}"), inner)).collect()
                }
                ("additionalProperties", Value::Bool(_)) => Vec::new(),
                ("items" | "additionalProperties" | "propertyNames" | "not", _) => vec![(String::new(), value)],
                _ => Vec::new(),
            };
            found.extend(inner.into_iter().map(|(step, inner)| (format!("{path}/{key}{step}"), inner)));
        }
        next += 1;
    }
    found
}
