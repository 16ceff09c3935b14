//! Schemas from strangers: none makes anything overflow the stack or run without end.

use super::{failure, imported};
use crate::support::DIALECTS;
use baml_schema::dynamic::DynType;
use baml_schema::{Codec, Dialect, ErrorKind};
use serde_json::{Map, Value, json};

/// `length` definitions, each made of a reference to the next.
fn chain(length: usize, link: impl Fn(Value) -> Value) -> Value {
    let reference = |at: usize| json!({"$ref": format!("#/$defs/d{at}")});
    let mut definitions: Map<_, _> = (0..length).map(|at| (format!("d{at}"), link(reference(at + 1)))).collect();
    definitions.insert(format!("d{length}"), json!({"type": "integer"}));
    Value::from_iter([("$ref", "#/$defs/d0".into()), ("$defs", Value::from(definitions))])
}

fn nested(levels: usize, innermost: Value, wrap: impl Fn(Value) -> Value) -> Value {
    (0..levels).fold(innermost, |inner, _| wrap(inner))
}

fn list_of(item: Value) -> Value {
    Value::Array(vec![item])
}

fn use_everywhere(codec: &Codec<Value>, document: &Value) {
    for codec in DIALECTS.map(|dialect| codec.clone().dialect(dialect)) {
        let _ = (codec.json_schema(), codec.output_format(), codec.encode(document));
        let _ = (codec.decode_value(document), codec.decode_reply(&format!("So: {document}")));
    }
}

#[test]
fn past_a_limit_the_answer_is_limit() {
    let wide = Value::from_iter((0..14).map(|at| (format!("p{at}"), json!({"type": "string"}))));
    for schema in [
        json!({"description": "x".repeat(4 << 20)}),
        nested(129, json!({}), |inner| Value::from_iter([("items", inner)])),
        chain(20_000, |next| json!({"not": next})),
        json!({"anyOf": [{"$ref": "#"}, {"type": "null"}]}),
        nested(30, json!({"properties": {"x": {}}}), |inner| json!({"allOf": [inner], "unevaluatedProperties": false})),
        json!({"pattern": "((a{100}){100}){100}"}),
        json!({"properties": wide, "anyOf": Vec::from_iter((0..9_000).map(|at| json!({"properties": {"k": {"const": at}}})))}),
    ] {
        assert_eq!(failure(DynType::from_json_schema(&schema)).0, ErrorKind::Limit);
    }
}

#[test]
fn below_the_limits_all_takes_little_stack() {
    let document = nested(127, json!(1), list_of);
    let codec = imported(nested(127, json!({"type": "integer"}), |inner| Value::from_iter([("items", inner)])));
    assert_eq!(codec.decode_value(&document).as_ref(), Ok(&document));
    use_everywhere(&codec, &document);
    use_everywhere(&imported(chain(600, |next| json!({"type": "array", "items": next}))), &document);
    use_everywhere(&imported(chain(120, |next| json!({"anyOf": [next, {"type": "null"}]}))), &json!("x"));
    let tree = json!({"anyOf": [{"type": "integer"}, {"type": "array", "items": {"$ref": "#"}}, {"type": "null"}]});
    assert_eq!(imported(tree.clone()).decode_value(&document).as_ref(), Ok(&document));
    use_everywhere(&imported(tree), &nested(126, json!("x"), list_of));
}

#[test]
fn references_that_multiply_take_little_time() {
    let document = nested(40, json!("x"), list_of);
    for link in [
        |next: Value| json!({"allOf": [next, next]}),
        |next: Value| json!({"anyOf": [next, next]}),
        |next: Value| json!({"anyOf": [{"items": next}, {"items": next, "minItems": 1}], "type": "array"}),
    ] {
        let codec = imported(chain(40, link));
        assert_eq!(failure(codec.decode_value(&document)).0, ErrorKind::Shape);
        use_everywhere(&codec, &document);
    }
}

#[test]
fn a_value_that_would_take_the_validator_too_deep_is_limit() {
    let mut schema = chain(100, |next| json!({"allOf": [next], "minItems": 0}));
    schema["$defs"]["d100"] = json!({"items": {"$ref": "#/$defs/d0"}});
    let codec = imported(schema);
    assert!(codec.decode("[[1]]").is_ok());
    assert_eq!(failure(codec.decode_value(&nested(127, json!(1), list_of))).0, ErrorKind::Limit);
}

#[test]
fn unevaluated_keywords_take_little_time() {
    let closed = |key: &'static str| move |inner| json!({key: [inner], "unevaluatedProperties": false});
    let codec = imported(nested(5, json!({"properties": {"x": {}}}), closed("allOf")));
    assert_eq!((codec.decode(r#"{"x": 1}"#).is_ok(), codec.decode(r#"{"y": 1}"#).is_ok()), (true, false));
    for key in ["allOf", "anyOf"] {
        use_everywhere(&imported(chain(40, closed(key))), &json!({"x": 1}));
    }
    let document = nested(40, json!({}), |inner| json!({"x": inner}));
    for wrap in [
        |inner| json!({"properties": {"x": inner}, "unevaluatedProperties": false}),
        |inner| json!({"unevaluatedProperties": inner}),
    ] {
        assert!(imported(nested(40, json!({}), wrap)).decode_value(&document).is_ok());
        use_everywhere(&imported(nested(40, json!(false), wrap)), &document);
    }
}

#[test]
fn a_long_definition_is_written_once_however_often_it_is_used() {
    let uses = Value::from_iter((0..500).map(|at| (format!("p{at}"), json!({"$ref": "#/$defs/long"}))));
    for long in [
        json!({"type": "string", "description": "word ".repeat(4_000)}),
        json!({"enum": Vec::from_iter((0..3_000).map(|at| format!("v{at}")))}),
        json!({"enum": Vec::from_iter(0..4_000)}),
        json!({"const": "x".repeat(20_000)}),
    ] {
        let codec = imported(json!({"properties": uses, "$defs": {"long": long}}));
        assert!(codec.output_format().unwrap().len() < 200_000);
        assert!(codec.dialect(Dialect::Canonical).json_schema().unwrap().to_string().len() < 200_000);
    }
}
