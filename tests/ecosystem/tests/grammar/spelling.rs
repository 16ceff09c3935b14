//! The forms that `Dialect::Grammar` must keep to, since the real llama.cpp mishandles their neighbours.

use crate::types::zoo::Nested;
use baml_schema::dynamic::DynType;
use baml_schema::{Codec, Dialect};
use serde_json::{Value, json};

fn spelt(schema: Value) -> Value {
    Codec::for_type(&DynType::from_json_schema(&schema).unwrap()).dialect(Dialect::Grammar).json_schema().unwrap()
}

#[test]
fn classes_are_spelt_out_and_a_repeat_has_one_plain_target() {
    for (pattern, expected) in [
        (r"^\w{2}-\d+?$", "^[0-9A-Z_a-z]{2}-[0-9]+$"),
        (r"^[\]\d-][+-/]\x41\/$", r"^[\x5D0-9\x2D][+-/]A/$"),
        (r"^ab\.{3}\.$", r"^ab(\.){3}\.$"),
        ("^aé+é$", "^a(é)+é$"),
        ("^([a-c]{1,50}-){1,50}$", "^([a-c]{1,50}-){1,50}$"),
    ] {
        assert_eq!(spelt(json!({"type": "string", "pattern": pattern}))["pattern"], expected);
    }
}

#[test]
fn a_pattern_that_admits_what_json_escapes_or_repeats_too_much_is_put_in_words() {
    let escaped = ["^a", "^.$", "^[^@]$", "^[ -~]$", "^[A-z]$", r"^[a\s]$", r"^\D$", r"^\x22$", r"^a\n$", r"^\\$"];
    for pattern in escaped.into_iter().chain(["^(a{1,1000}b{1,1000})?$"]) {
        let schema = spelt(json!({"type": "string", "pattern": pattern}));
        assert_eq!(schema, json!({"type": "string", "description": format!("pattern: {pattern}")}));
    }
}

#[test]
fn a_count_leaves_room_for_the_lists_own_rules() {
    let list = |count: u32| spelt(json!({"type": "array", "items": {"type": "boolean"}, "maxItems": count}));
    assert_eq!(list(1990)["maxItems"], 1990);
    assert_eq!((list(1999).get("maxItems"), &list(1999)["description"]), (None, &json!("maxItems: 1999")));
}

#[test]
fn any_value_is_no_empty_schema() {
    let schema = Codec::<Vec<Value>>::new().dialect(Dialect::Grammar).json_schema().unwrap();
    assert_eq!(schema["items"], json!({"description": "Any JSON value."}));
}

#[test]
fn members_of_a_union_begin_with_different_keys() {
    let schema = Codec::<Nested>::new().dialect(Dialect::Grammar).json_schema().unwrap();
    let objects = schema["anyOf"].as_array().unwrap().iter().filter_map(|member| member["properties"].as_object());
    assert_eq!(Vec::from_iter(objects.filter_map(|properties| properties.keys().next())), ["left", "right"]);
}
