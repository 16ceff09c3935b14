//! What a dialect's schema leaves to its descriptions, or does not say at all.

use super::is_exception;
use crate::support::subschemas;
use baml_schema::Issue;
use serde_json::{Value, json};

/// The schema with the keywords that its descriptions hold put back, so that a dialect has no excuse for them.
pub fn restored(schema: &Value) -> Value {
    let mut restored = schema.clone();
    for (path, node) in subschemas(schema).into_iter().rev() {
        let target = restored.pointer_mut(&path).unwrap();
        // The same schema, as the generator of documents knows it.
        if *node == json!({"not": {}}) {
            *target = false.into();
        }
        for line in node["description"].as_str().unwrap_or("").lines() {
            if line.ends_with("a string of JSON text.") {
                *target = json!({"anyOf": [{"enum": ["null", "1.5", "{\"a\":[true,\"b\"]}"]}, target]});
            }
            let Some((key, value)) = keyword(line.trim_start_matches("Each key: ")) else { continue };
            let is_of_keys = node["type"] == "object" && !key.ends_with("Properties");
            let subject = if is_of_keys { &mut target["propertyNames"] } else { &mut *target };
            if key == "pattern" && subject.get(key).is_some() {
                subject["allOf"] = json!([{ "pattern": value, "allOf": subject.get("allOf").unwrap_or(&json!([{}])) }]);
            } else {
                subject[key] = value;
            }
        }
    }
    restored
}

/// The schema with a few strings of JSON text listed where it asks for one, since few random strings are.
pub fn with_json_texts(schema: &Value) -> Value {
    let mut listed = schema.clone();
    for (path, node) in subschemas(schema) {
        if node["description"].as_str().is_some_and(|text| text.contains("a string of JSON text.")) {
            let texts = ["null", "1.5", "{\"a\":[true,\"b\"]}"].map(Value::from);
            let null = node["type"].is_array().then_some(Value::Null);
            listed.pointer_mut(&path).unwrap()["enum"] = texts.into_iter().chain(null).collect();
        }
    }
    listed
}

fn keyword(line: &str) -> Option<(&str, Value)> {
    match line.split_once(": ")? {
        ("pattern", pattern) => Some(("pattern", pattern.into())),
        (key, value) if key.chars().all(|c| c.is_ascii_alphabetic()) => Some((key, serde_json::from_str(value).ok()?)),
        _ => None,
    }
}

/// What no dialect's schema says: the range of a wide integer, and what a string of JSON or a list of entries holds.
pub fn is_left_out(issue: &Issue) -> bool {
    let message = issue.message();
    let is_wide = |max: u64| message.contains(&format!(" to {max}, found"));
    is_exception(issue)
        || [u64::MAX, i64::MAX as u64, u32::MAX.into(), i32::MAX as u64].into_iter().any(is_wide)
        || message.starts_with("the string must hold JSON")
        || message.starts_with("this key is given more than once")
}
