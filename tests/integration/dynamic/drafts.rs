//! Each draft's own spellings, the slips of real servers, and the errors for a schema that cannot be read.

use super::{failure, imported};
use crate::support::validator;
use baml_schema::ErrorKind;
use baml_schema::dynamic::DynType;
use serde_json::{Value, json};

/// The codec and its neutral schema take the first documents as they are, and refuse the second.
#[track_caller]
fn judges(schema: Value, valid: Value, invalid: Value) {
    let codec = imported(schema);
    let own = validator(&codec.json_schema().unwrap());
    for document in valid.as_array().unwrap() {
        assert_eq!(codec.decode_value(document).as_ref(), Ok(document));
        assert!(own.is_valid(document), "{document}");
    }
    for document in invalid.as_array().unwrap() {
        assert!(codec.decode_value(document).is_err() && !own.is_valid(document), "{document}");
    }
}

const DRAFT_4: &str = "http://json-schema.org/draft-04/schema#";
const DRAFT_7: &str = "http://json-schema.org/draft-07/schema#";

#[test]
fn older_drafts_keep_their_meaning() {
    judges(json!({"$schema": DRAFT_4, "minimum": 1, "exclusiveMinimum": true, "const": 7}), json!([2]), json!([1]));
    judges(
        json!({"$schema": DRAFT_7, "items": [{"type": "string"}], "additionalItems": false}),
        json!([[], ["a"]]),
        json!([[1], ["a", "b"]]),
    );
    judges(
        json!({"$schema": DRAFT_7, "dependencies": {"a": ["b"], "c": {"required": ["d"]}}}),
        json!([{"a": 1, "b": 1}]),
        json!([{"a": 1}, {"c": 1}]),
    );
    let beside = |draft| json!({"$schema": draft, "definitions": {"n": {"type": "integer"}}, "items": {"$ref": "#/definitions/n", "maximum": 1}});
    judges(beside(DRAFT_7), json!([[5]]), json!([["a"]]));
    judges(beside("https://json-schema.org/draft/2019-09/schema"), json!([[1]]), json!([[5]]));
    judges(json!({"type": "string", "enum": ["a"], "nullable": true}), json!(["a", null]), json!(["b"]));
}

#[test]
fn references_are_resolved_inside_the_document() {
    let named = json!({"$schema": DRAFT_4, "id": "http://example.com/root.json", "items": [{"$ref": "other.json"}, {"$ref": "#flag"}, {"$ref": "#/a%20b/c~1d"}],
        "definitions": {"other": {"id": "other.json", "type": "string"}, "flag": {"id": "#flag", "type": "boolean"}}, "a b": {"c/d": {"type": "null"}}});
    judges(named, json!([["a", true, null]]), json!([[1], ["a", 1], ["a", true, 1]]));
    let list = json!({"$id": "list", "items": {"$dynamicRef": "#item"}, "$defs": {"any": {"$dynamicAnchor": "item"}}});
    let numbers = json!({"$id": "http://example.com/numbers", "$ref": "list", "$defs": {"list": list, "number": {"$dynamicAnchor": "item", "type": "number"}}});
    judges(numbers, json!([[1]]), json!([["a"]]));
    judges(
        json!({"properties": {"next": {"$ref": "#"}}, "required": ["id"]}),
        json!([{"id": 1, "next": {"id": 2}}]),
        json!([{"id": 1, "next": {}}]),
    );
}

#[test]
fn slips_are_read_as_meant() {
    judges(
        json!({"properties": {"a": {"type": "string", "required": true}, "b": {"required": false}}}),
        json!([{"a": ""}]),
        json!([{"b": 1}]),
    );
    judges(json!({"maximum": 5, "exclusiveMaximum": true, "exclusiveMinimum": false}), json!([4]), json!([5]));
    judges(
        json!({"type": "object", "required": ["a", "a"], "properties": [], "description": null, "ui:widget": 3}),
        json!([{"a": 1}]),
        json!([{}]),
    );
    judges(json!({"type": "array", "items": null}), json!([[1, "a"]]), json!([{}]));
}

#[test]
fn the_value_comes_back_as_it_came() {
    let codec =
        imported(json!({"properties": {"a": {"default": 1}, "b": {"type": "number"}, "day": {"format": "date"}}}));
    let text = r#"{"z":[1.5,{}],"b":2.0,"day":"2024-02-29"}"#;
    assert_eq!(codec.decode(text).unwrap().to_string(), text);
    assert_eq!(codec.encode(&codec.decode(text).unwrap()).unwrap(), text);
    assert_eq!(
        failure(codec.decode(r#"{"day": "2023-02-29"}"#)).1,
        [r#"/day: must have the format "date", found "2023-02-29""#]
    );
    judges(json!(false), json!([]), json!([null, {}]));
}

#[test]
fn failures_are_issues_in_the_decoders_words() {
    let pet = |kind: &str, key: &str| json!({"properties": {"kind": {"const": kind}, key: {"type": "integer"}}, "required": ["kind", key]});
    let codec = imported(
        json!({"type": "object", "additionalProperties": false, "required": ["query"], "properties": {
        "query": {"type": "string"}, "sort": {"enum": ["newest", "oldest"]}, "limit": {"anyOf": [{"type": "integer", "maximum": 9}, {"type": "null"}]},
        "page": {"anyOf": [{"type": "integer"}, {"type": "null"}]}, "pet": {"oneOf": [pet("cat", "lives"), pet("dog", "tricks")]}}}),
    );
    let (kind, mut issues) =
        failure(codec.decode(
            r#"{"qurey": "", "sort": "newst", "limit": 10, "page": "1", "pet": {"kind": "dog", "tricks": true}}"#,
        ));
    issues.sort();
    let expected = [
        "/limit: must be at most 9, found 10",
        r#"/page: expected an integer or null, found the string "1""#,
        "/pet/tricks: expected an integer, found true",
        r#"/query: the field "query" is missing. The key "qurey" is unknown. Did you mean "query"?"#,
        r#"/qurey: unknown key "qurey". Did you mean "query"?"#,
        r#"/sort: expected "newest" or "oldest", found the string "newst". Did you mean "newest"?"#,
    ];
    assert_eq!((kind, issues), (ErrorKind::Shape, expected.map(String::from).to_vec()));
    assert_eq!(failure(codec.decode(r#"{"query": "", "limit": 10}"#)).0, ErrorKind::Constraint);
}

#[test]
fn a_bad_schema_is_refused_with_its_place() {
    for (inner, expected) in [
        (json!({"type": "strnig"}), r#"/type: "strnig" is not a type of JSON Schema. Did you mean "string"?"#),
        (json!({"minimum": "3"}), "/minimum: `minimum` must be a number"),
        (json!({"anyOf": [{}, 3]}), "/anyOf/1: a schema must be an object or a boolean"),
        (json!({"pattern": "(a"}), r#"/pattern: "(a" is not a valid regex"#),
        (json!({"$ref": "#/$defs/gone"}), r##"/$ref: "#/$defs/gone" leads to nothing"##),
        (json!({"$ref": "other.json#/a"}), r##"/$ref: "other.json#/a" is another document"##),
    ] {
        let (kind, issues) = failure(DynType::from_json_schema(&json!({"properties": {"a/b": inner}})));
        assert!(
            kind == ErrorKind::Unsupported && issues[0].starts_with(&format!("/properties/a~1b{expected}")),
            "{issues:?}"
        );
    }
}
