//! How an imported schema travels in the dialects.

use super::{failure, imported, travels_as};
use baml_schema::Dialect::{Anthropic, Gemini, Mcp, OpenAi};
use baml_schema::{Codec, ErrorKind};
use serde_json::{Value, json};

fn holding(property: Value) -> Codec<Value> {
    imported(json!({"type": "object", "properties": {"a": property}}))
}

#[test]
fn an_optional_property_stays_optional() {
    let codec = holding(json!({"type": "integer", "description": "How many", "default": 5}));
    travels_as(&codec, OpenAi, json!({}), json!({"a": null}));
    for dialect in [Mcp, Anthropic, Gemini] {
        travels_as(&codec, dialect, json!({}), json!({}));
    }
    let property = |dialect| codec.clone().dialect(dialect).json_schema().unwrap()["properties"]["a"].clone();
    assert_eq!(property(OpenAi), json!({"type": ["integer", "null"], "description": "How many\n\ndefault: 5"}));
    assert_eq!(property(Mcp), json!({"type": "integer", "default": 5, "description": "How many"}));
}

#[test]
fn absence_and_null_both_survive() {
    let codec = holding(json!({"type": ["array", "null"], "items": {"type": "string"}}));
    for dialect in [OpenAi, Anthropic] {
        travels_as(&codec, dialect, json!({}), json!({"a": null}));
        travels_as(&codec, dialect, json!({"a": null}), json!({"a": {"set": null}}));
        travels_as(&codec, dialect, json!({"a": ["x"]}), json!({"a": {"set": ["x"]}}));
    }
    travels_as(&codec, Mcp, json!({"a": null}), json!({"a": null}));
    assert_eq!(codec.dialect(OpenAi).decode_reply(r#"{"a": ["x"]}"#).unwrap().value, json!({"a": ["x"]}));
    let codec = holding(json!({"anyOf": [{"type": "string"}, {"type": "null"}], "default": null}));
    travels_as(&codec, OpenAi, json!({"a": "x"}), json!({"a": "x"}));
    travels_as(&holding(json!({})), OpenAi, json!({"a": null}), json!({"a": "null"}));
    travels_as(&holding(json!({})), OpenAi, json!({}), json!({"a": null}));
}

#[test]
fn an_object_that_lists_no_properties_is_a_map() {
    let codec = holding(json!({"type": "object", "default": {"k": 1}}));
    travels_as(&codec, OpenAi, json!({"a": {"k": [1]}}), json!({"a": [{"key": "k", "value": "[1]"}]}));
    let default = &codec.dialect(Anthropic).json_schema().unwrap()["properties"]["a"]["default"];
    assert_eq!(default, &json!([{"key": "k", "value": "1"}]));
}

#[test]
fn a_key_that_the_schema_does_not_list_is_kept_or_refused() {
    let (codec, value) = (holding(json!({"type": "integer"})), json!({"a": 1, "b": [2]}));
    travels_as(&codec, Mcp, value.clone(), value.clone());
    let (kind, issues) = failure(codec.dialect(OpenAi).encode(&value));
    assert!(
        kind == ErrorKind::Unsupported && issues[0].starts_with(r#"/b: the dialect has no place for the key "b""#),
        "{issues:?}"
    );

    let codec = imported(
        json!({"properties": {"a": {"type": "integer"}}, "required": ["a"], "additionalProperties": {"type": "string"}}),
    );
    travels_as(
        &codec,
        OpenAi,
        json!({"a": 1, "b": "x"}),
        json!({"a": 1, "other_properties": [{"key": "b", "value": "x"}]}),
    );
    let twice = codec.dialect(OpenAi).decode(r#"{"a": 1, "other_properties": [{"key": "a", "value": "x"}]}"#);
    assert_eq!(failure(twice).1, [r#""a" is a field, and cannot also be an entry's key"#]);
}

#[test]
fn all_of_is_merged_and_a_shared_constant_is_a_tag() {
    let shape = |kind: &str, key: &str| json!({"allOf": [{"$ref": "#/$defs/base"}, {"properties": {"kind": {"const": kind}, key: {"type": "number"}}, "required": ["kind", key]}]});
    let base = json!({"type": "object", "properties": {"id": {"type": "string"}}, "required": ["id"]});
    let codec =
        imported(json!({"$defs": {"base": base}, "oneOf": [shape("circle", "radius"), shape("square", "side")]}));
    let square = json!({"id": "s", "kind": "square", "side": 2});
    travels_as(&codec, OpenAi, square.clone(), json!({"value": square}));
    let wrong =
        failure(codec.clone().dialect(OpenAi).decode(r#"{"value": {"id": "s", "kind": "sqare", "side": 2}}"#)).1;
    assert_eq!(
        wrong,
        [r#"/value/kind: expected "circle" or "square", found the string "sqare". Did you mean "square"?"#]
    );
    assert_eq!(codec.decode_reply("{id: s, kind: Square, side: '2'}").unwrap().value, square);
}

#[test]
fn what_the_graph_cannot_say_is_told_and_judged() {
    let codec = imported(
        json!({"type": "object", "properties": {"mode": {"enum": ["file", "text"]}}, "required": ["mode"],
        "if": {"properties": {"mode": {"const": "file"}}}, "then": {"properties": {"path": {"type": "string", "pattern": "^(?!/)"}}, "required": ["path"]}}),
    );
    travels_as(&codec, OpenAi, json!({"mode": "file", "path": "a"}), json!({"mode": "file", "path": "a"}));
    let (codec, decode) = (codec.clone().dialect(OpenAi), |text| failure(codec.clone().dialect(OpenAi).decode(text)).1);
    assert!(
        codec.json_schema().unwrap()["description"]
            .as_str()
            .unwrap()
            .contains(r#"if: {"properties":{"mode":{"const":"file"}}}"#)
    );
    assert_eq!(decode(r#"{"mode": "file", "path": null}"#), [r#"/path: the field "path" is missing"#]);
    assert_eq!(
        decode(r#"{"mode": "file", "path": "/etc"}"#),
        [r#"/path: must match the pattern `^(?!/)`, found "/etc""#]
    );
}

#[test]
fn an_issue_has_the_path_that_the_model_saw() {
    let pair = json!({"type": ["array", "null"], "prefixItems": [{"type": "string"}, {"type": "integer", "minimum": 1}], "minItems": 2, "items": false});
    let codec =
        imported(json!({"type": "object", "additionalProperties": {"properties": {"pair": pair}}})).dialect(OpenAi);
    let document = json!({"value": [{"key": "a", "value": {"pair": null}}, {"key": "b", "value": {"pair": {"set": {"0": "x", "1": 0}}}}]});
    assert_eq!(failure(codec.decode_value(&document)).1, ["/value/1/value/pair/set/1: must be at least 1, found 0"]);
}

#[test]
fn a_prompt_shows_descriptions_and_values() {
    let codec = imported(json!({"title": "Search", "type": "object", "required": ["query"], "properties": {
        "query": {"type": "string", "description": "What to look for", "maxLength": 9},
        "size": {"enum": [10, 20]},
        "sort": {"oneOf": [{"const": "new", "description": "Latest first"}, {"const": "top"}]}}}));
    let expected = "Sort\n----\n- new: Latest first\n- top\n\nAnswer in JSON using this schema:\n{\n  /// What to look for\n  query: string,\n  size?: 10 or 20,\n  sort?: Sort,\n}";
    assert_eq!((codec.output_format().unwrap(), codec.name()), (expected.to_owned(), "Search".to_owned()));
}

#[test]
fn a_recursive_schema_works_where_a_dialect_has_recursion() {
    let node = json!({"type": "object", "properties": {"next": {"anyOf": [{"$ref": "#/$defs/Node"}, {"type": "null"}]}}, "required": ["next"]});
    let codec = imported(json!({"$defs": {"Node": node}, "$ref": "#/$defs/Node"}));
    let value = json!({"next": {"next": null}});
    travels_as(&codec, OpenAi, value.clone(), value.clone());
    assert_eq!(codec.clone().dialect(Gemini).decode(r#"{"next": {}}"#), Ok(value));
    assert!(failure(codec.dialect(Anthropic).json_schema()).1[0].contains("`Node` is recursive"));
}

#[test]
fn members_of_one_shape_are_told_apart_by_their_keywords() {
    let member = |u, n, required| json!({"type": "object", "properties": {"u": u, "n": n}, "required": required});
    let codec = holding(json!({"anyOf": [
        member(json!({"type": "string", "pattern": "^a"}), json!({"type": "integer"}), json!(["u"])),
        member(json!({"type": "string", "pattern": "^b"}), json!({"type": ["integer", "null"]}), json!(["u", "n"])),
    ]}));
    travels_as(&codec, OpenAi, json!({"a": {"u": "a"}}), json!({"a": {"u": "a", "n": null}}));
    travels_as(&codec, OpenAi, json!({"a": {"u": "b", "n": null}}), json!({"a": {"u": "b", "n": null}}));
    let codec = holding(json!({"oneOf": [
        member(json!({"type": "integer", "maximum": 1}), json!({"type": "array"}), json!(["u", "n"])),
        member(json!({"type": "integer", "minimum": 2}), json!({"type": "object"}), json!(["u", "n"])),
    ]}));
    travels_as(&codec, Anthropic, json!({"a": {"u": 2, "n": {}}}), json!({"a": {"u": 2, "n": []}}));
    travels_as(&codec, Anthropic, json!({"a": {"u": 1, "n": []}}), json!({"a": {"u": 1, "n": []}}));
}

#[test]
fn a_map_is_not_taken_for_a_list() {
    let map = json!({"type": "object", "additionalProperties": {"type": "integer"}});
    let codec = holding(json!({"anyOf": [map, {"type": "array", "items": {"type": "string"}}]}));
    travels_as(&codec, OpenAi, json!({"a": []}), json!({"a": []}));
    travels_as(&codec, OpenAi, json!({"a": {}}), json!({"a": {"entries": []}}));
    travels_as(&codec, OpenAi, json!({"a": {"k": 1}}), json!({"a": {"entries": [{"key": "k", "value": 1}]}}));
    assert_eq!(codec.dialect(OpenAi).decode_reply(r#"{"a": {"k": 1}}"#).unwrap().value, json!({"a": {"k": 1}}));
}

#[test]
fn what_a_union_says_of_its_members_reaches_the_model() {
    for (property, said) in [
        (json!({"enum": ["low", "high", [1]]}), r#"enum: [[1],\"low\",\"high\"]"#),
        (json!({"anyOf": [{"type": "string", "description": "A name"}, {"description": "Else"}]}), r"A name\n\nElse"),
        (json!({"anyOf": [{"type": "string", "default": "zed"}, {"type": "null"}]}), "zed"),
        (json!({"anyOf": [{"type": "string"}, {"type": "null", "description": "Unknown"}]}), "null: Unknown"),
    ] {
        for dialect in [Mcp, OpenAi] {
            let schema = holding(property.clone()).dialect(dialect).json_schema().unwrap().to_string();
            assert!(schema.contains(said), "{schema}");
        }
    }
}
