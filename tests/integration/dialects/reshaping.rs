//! What a dialect reshapes, its decoder, its encoder and the paths of its errors all follow.

use super::{CONSUMERS, STRICT, admits, codec, faults, keys, refusal, schema, travels_as};
use baml_schema::Dialect::{Anthropic, Canonical, Gemini, Mcp, OpenAi};
use baml_schema::{BamlSchema, Codec, Image, Validated};
use serde_json::{Value, json};
use std::collections::BTreeMap;

#[derive(BamlSchema, Debug, PartialEq)]
struct Row {
    #[baml(constraint = "this >= 1")]
    count: u8,
}

fn map<K: Ord, V>(entries: impl IntoIterator<Item = (K, V)>) -> BTreeMap<K, V> {
    entries.into_iter().collect()
}

#[test]
fn a_root_that_is_no_object_goes_under_value() {
    for dialect in CONSUMERS {
        travels_as(dialect, &7u8, json!({"value": 7}));
        travels_as(dialect, &Some(Row { count: 1 }), json!({"value": {"count": 1}}));
        travels_as(dialect, &Validated::from(Box::new(Row { count: 1 })), json!({"count": 1}));
        assert_eq!(
            faults::<Vec<Row>>(dialect, json!({"value": [{"count": 0}, {}]})),
            ["/value/0/count", "/value/1/count"]
        );
        assert_eq!(faults::<Vec<Row>>(dialect, json!([])), [""]);
        assert_eq!(
            codec(dialect).check_constraints(&vec![Row { count: 0 }]).unwrap_err().issues()[0].path(),
            "/value/0/count"
        );
    }
    for dialect in STRICT {
        travels_as(dialect, &None::<Row>, json!({"value": null}));
    }
    travels_as(Mcp, &None::<Row>, json!({}));
    travels_as(Mcp, &(), json!({"value": null}));
}

#[test]
fn a_warning_has_the_reshaped_path() {
    #[derive(BamlSchema)]
    #[baml(constraint("this > 1", warning))]
    struct Count(u8);
    let document = json!({"value": [{"key": "z", "value": 2}, {"key": "a", "value": 1}]});
    let counts: Validated<BTreeMap<String, Count>> = codec(OpenAi).decode_value(&document).unwrap();
    assert_eq!(Vec::from_iter(counts.failed_constraints.iter().map(|issue| issue.path())), ["/value/1/value"]);
}

#[test]
fn a_map_at_the_root_stays_there_where_maps_are_taken() {
    let counts = map([("a".to_owned(), 1u8)]);
    for dialect in [Mcp, Gemini] {
        travels_as(dialect, &counts, json!({"a": 1}));
    }
    for dialect in [OpenAi, Anthropic] {
        travels_as(dialect, &counts, json!({"value": [{"key": "a", "value": 1}]}));
    }
}

#[test]
fn anthropic_gets_no_odd_key_at_the_top() {
    #[derive(BamlSchema, Debug, PartialEq)]
    struct Query {
        #[baml(alias = "$filter")]
        filter: bool,
    }
    travels_as(Anthropic, &Query { filter: true }, json!({"value": {"$filter": true}}));
    travels_as(OpenAi, &Query { filter: true }, json!({"$filter": true}));
}

#[test]
fn an_error_in_a_list_of_entries_has_the_entrys_position() {
    #[derive(BamlSchema)]
    struct Stock {
        #[baml(keys(constraint = "this|length <= 3"))]
        rows: BTreeMap<String, Row>,
    }
    let entry = |key: &str, count: Value| json!({"key": key, "value": {"count": count}});
    for dialect in [OpenAi, Anthropic] {
        let rows = json!({"rows": [entry("z", json!(0)), entry("long", json!(1))]});
        let mut paths = faults::<Stock>(dialect, rows);
        paths.sort();
        assert_eq!(paths, ["/rows/0/value/count", "/rows/1/key"]);
        let rows = json!({"rows": [entry("b", json!(1)), entry("a", json!("one"))]});
        assert_eq!(faults::<Stock>(dialect, rows), ["/rows/1/value/count"]);
    }
}

#[test]
fn a_flattened_map_becomes_a_field_whose_name_is_free() {
    #[derive(BamlSchema, Debug, PartialEq)]
    struct Inner {
        #[baml(flatten)]
        extra: BTreeMap<String, u8>,
    }
    #[derive(BamlSchema, Debug, PartialEq)]
    struct Outer {
        extra: bool,
        #[baml(flatten)]
        inner: Inner,
    }
    let inner = || Inner { extra: map([("a".to_owned(), 1)]) };
    travels_as(OpenAi, &inner(), json!({"extra": [{"key": "a", "value": 1}]}));
    let outer = Outer { extra: true, inner: inner() };
    travels_as(Anthropic, &outer, json!({"extra": true, "extra_": [{"key": "a", "value": 1}]}));
    travels_as(Gemini, &outer, json!({"extra": true, "a": 1}));
}

#[test]
fn a_mixed_tuple_is_an_object_with_its_positions_as_keys() {
    #[derive(BamlSchema, Debug, PartialEq)]
    struct Line(String, Row, Option<bool>);
    let line = Line("a".into(), Row { count: 1 }, None);
    for dialect in [OpenAi, Anthropic] {
        travels_as(dialect, &line, json!({"0": "a", "1": {"count": 1}, "2": null}));
        assert_eq!(faults::<Line>(dialect, json!({"0": "a", "1": {"count": 0}, "2": null})), ["/1/count"]);
    }
    for dialect in [Mcp, Gemini] {
        travels_as(dialect, &line, json!({"value": ["a", {"count": 1}, null]}));
        assert!(!admits(&schema::<Line>(dialect), &json!({"value": ["a", {"count": 1}, null, "b"]})));
    }
}

#[test]
fn positions_with_their_own_descriptions_make_a_tuple_mixed() {
    #[derive(BamlSchema)]
    struct Place(#[baml(description = "Latitude.")] f64, #[baml(description = "Longitude.")] f64);
    assert_eq!(schema::<Place>(OpenAi)["properties"]["1"], json!({"type": "number", "description": "Longitude."}));
}

#[test]
fn json_travels_in_a_string() {
    #[derive(BamlSchema, Debug, PartialEq)]
    struct Call {
        #[baml(default = json!(1))]
        args: Value,
    }
    for dialect in STRICT {
        travels_as(dialect, &Call { args: json!({"a": ["\""]}) }, json!({"args": r#"{"a":["\""]}"#}));
        travels_as(dialect, &Call { args: Value::Null }, json!({"args": "null"}));
        assert_eq!(faults::<Call>(dialect, json!({"args": "{oops"})), ["/args"]);
    }
}

#[test]
fn an_optional_with_a_default_keeps_none() {
    #[derive(BamlSchema, Debug, PartialEq)]
    struct Retry {
        #[baml(default = Some(3))]
        times: Option<u8>,
    }
    for dialect in CONSUMERS.into_iter().chain([Canonical]) {
        travels_as(dialect, &Retry { times: None }, json!({"times": null}));
        assert_eq!(codec(dialect).decode("{}"), Ok(Retry { times: Some(3) }));
    }
}

#[test]
fn a_field_that_is_never_written_is_null_where_it_is_required() {
    #[derive(BamlSchema, Debug, PartialEq)]
    struct Login {
        #[serde(default, skip_serializing)]
        password: String,
    }
    let login = Login { password: "hunter2".into() };
    assert_eq!(codec(OpenAi).encode(&login).unwrap(), r#"{"password":null}"#);
    assert_eq!(codec(Mcp).encode(&login).unwrap(), "{}");
    let image = json!({"kind": "image", "source": "url", "value": "u", "mime": null, "name": null});
    travels_as(OpenAi, &Image::from_url("u"), image);
}

#[test]
fn anthropic_takes_a_name_in_another_case_where_that_is_unambiguous() {
    #[derive(BamlSchema, Debug, PartialEq)]
    enum Unit {
        Gram,
        #[baml(alias = "mW")]
        Milliwatt,
        #[baml(alias = "MW")]
        Megawatt,
    }
    #[derive(BamlSchema, Debug, PartialEq)]
    #[baml(tag = "type")]
    enum Reading {
        Exact { unit: Unit },
        Missing,
    }
    let reading = |tag: &str, unit: &str| json!({"value": {"type": tag, "unit": unit}});
    let decode = |tag, unit| codec::<Reading>(Anthropic).decode_value(&reading(tag, unit));
    assert_eq!(decode("exact", "GRAM"), Ok(Reading::Exact { unit: Unit::Gram }));
    assert_eq!(decode("Exact", "MW"), Ok(Reading::Exact { unit: Unit::Megawatt }));
    assert_eq!(faults::<Reading>(Anthropic, reading("Exact", "mw")), ["/value/unit"]);
    assert_eq!(faults::<Reading>(OpenAi, reading("Exact", "GRAM")), ["/value/unit"]);
}

#[test]
fn gemini_gets_a_cycle_only_through_a_property_that_may_be_left_out() {
    #[derive(BamlSchema, Debug, PartialEq)]
    struct Menu {
        tags: Vec<String>,
        items: Vec<Menu>,
        named: BTreeMap<String, Menu>,
    }
    assert_eq!(schema::<Menu>(Gemini)["required"], json!(["tags"]));
    let empty = Menu { tags: Vec::new(), items: Vec::new(), named: BTreeMap::new() };
    assert_eq!(codec(Gemini).decode(r#"{"tags": []}"#), Ok(empty));

    #[derive(BamlSchema)]
    #[baml(tag = "op")]
    enum Expr {
        Number { value: f64 },
        Negate { inner: Box<Expr> },
    }
    let (path, message) = refusal::<Vec<Expr>>(Gemini);
    assert_eq!(path, "/value/*/inner");
    assert!(message.starts_with("`Expr` is recursive, and Gemini") && message.contains("`Option`"), "{message}");
}

#[test]
fn recursion_that_the_schema_never_shows_is_no_obstacle() {
    #[derive(BamlSchema)]
    #[baml(no_json_form)]
    struct Blob {
        bytes: Vec<u8>,
        owner: Box<Owner>,
    }
    #[derive(BamlSchema)]
    struct Owner {
        blob: Option<Blob>,
    }
    assert_eq!(schema::<Owner>(Anthropic)["properties"], json!({"blob": {"type": "null"}}));
}

#[test]
fn a_definitions_name_needs_no_escape() {
    #[derive(BamlSchema)]
    #[baml(name = "a/é")]
    struct Chain {
        next: Option<Box<Chain>>,
    }
    for dialect in [Mcp, OpenAi, Gemini] {
        assert_eq!(keys(&schema::<Chain>(dialect)["$defs"]), ["a__"]);
    }
}

#[test]
fn a_codecs_name_is_fit_for_every_provider() {
    #[derive(BamlSchema)]
    struct Page<T>(Vec<T>);
    #[derive(BamlSchema)]
    #[baml(name = "3 größen.v2")]
    struct Odd;
    type Deep<T> = Page<Page<Page<Page<T>>>>;
    assert_eq!(Codec::<Row>::new().name(), "Row");
    assert_eq!(Codec::<Vec<Page<Row>>>::new().name(), "Page_Row_list");
    assert_eq!(Codec::<Odd>::new().name(), "_3_gr__en_v2");
    assert_eq!(Codec::<Deep<Deep<Deep<Deep<Row>>>>>::new().name().len(), 64);
}
