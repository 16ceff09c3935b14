//! The schema and the decoder disagreed.

use crate::dialects::{CONSUMERS, admits, codec, faults, keys, schema, travels_as};
use baml_schema::BamlSchema;
use baml_schema::Dialect::{Anthropic, Mcp, Neutral, OpenAi};
use serde_json::json;
use std::time::Duration;

/// dmtrKovalenko/fff#326
#[test]
fn r17_a_whole_number_is_an_integer_however_it_is_spelt() {
    #[derive(BamlSchema, Debug, PartialEq)]
    struct Query {
        max: usize,
    }
    for dialect in CONSUMERS {
        for text in [r#"{"max": 30.0}"#, r#"{"max": 3e1}"#] {
            assert_eq!(codec(dialect).decode(text), Ok(Query { max: 30 }));
        }
        assert_eq!(faults::<Query>(dialect, json!({"max": 30.5})), ["/max"]);
    }
}

/// 0xMassi/webclaw#58
#[test]
fn r18_values_in_strings_are_taken_only_on_request_and_reported() {
    #[derive(BamlSchema, Debug, PartialEq)]
    enum Mode {
        Fast,
        Thorough,
    }
    #[derive(BamlSchema, Debug, PartialEq)]
    struct Crawl {
        depth: Option<u32>,
        deep: bool,
        mode: Mode,
    }
    let document = json!({"depth": "5", "deep": "true", "mode": "fast"});
    assert_eq!(faults::<Crawl>(Mcp, document.clone()), ["/depth", "/deep", "/mode"]);
    let reply = codec::<Crawl>(Mcp).decode_reply(&document.to_string()).unwrap();
    assert_eq!((reply.value, reply.repairs.len()), (Crawl { depth: Some(5), deep: true, mode: Mode::Fast }, 3));
}

/// cq27-dev/rag-rat#130
#[test]
fn r19_a_large_id_can_travel_as_a_string() {
    #[derive(BamlSchema, Debug, PartialEq)]
    struct Get {
        #[baml(via_str)]
        id: u64,
        wide: u128,
    }
    for dialect in CONSUMERS {
        let document = json!({"id": "18446744073709551615", "wide": "18446744073709551616"});
        travels_as(dialect, &Get { id: u64::MAX, wide: 1 << 64 }, document);
    }
}

/// ZhangHanDong/mempal#4
#[test]
fn r20_what_is_encoded_passes_the_schema() {
    #[derive(BamlSchema, Debug, PartialEq)]
    struct Output {
        #[serde(skip_serializing_if = "Vec::is_empty")]
        hints: Vec<String>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        notes: Vec<String>,
    }
    let output = Output { hints: Vec::new(), notes: Vec::new() };
    travels_as(Mcp, &output, json!({"hints": []}));
    travels_as(OpenAi, &output, json!({"hints": [], "notes": []}));
}

/// GREsau/schemars#391
#[test]
fn r21_only_the_main_name_is_advertised() {
    #[derive(BamlSchema, Debug, PartialEq)]
    struct User {
        #[serde(alias = "login")]
        name: String,
        note: Option<String>,
    }
    for dialect in CONSUMERS.into_iter().chain([Neutral]) {
        assert_eq!(keys(&schema::<User>(dialect)["properties"]), ["name", "note"]);
        assert_eq!(codec(dialect).decode(r#"{"login": "a", "note": null}"#), Ok(User { name: "a".into(), note: None }));
    }
    assert!(admits(&schema::<User>(Neutral), &json!({"name": "a", "note": null})));
}

/// GREsau/schemars#89. Without `via`, this is a compile error, which the UI tests show.
#[test]
fn r22_a_custom_serde_form_states_its_wire_type() {
    #[derive(BamlSchema)]
    struct Seconds(u16);

    impl From<Seconds> for Duration {
        fn from(seconds: Seconds) -> Self {
            Duration::from_secs(seconds.0.into())
        }
    }

    impl From<&Duration> for Seconds {
        fn from(duration: &Duration) -> Self {
            Seconds(duration.as_secs().try_into().unwrap_or(u16::MAX))
        }
    }

    #[derive(BamlSchema, Debug, PartialEq)]
    struct Timer {
        #[serde(with = "secs")]
        #[baml(via = Seconds)]
        wait: Duration,
    }
    for dialect in CONSUMERS {
        travels_as(dialect, &Timer { wait: Duration::from_secs(9) }, json!({"wait": 9}));
    }
}

/// GREsau/schemars#464
#[test]
fn r23_a_flattened_enum_is_a_choice_of_whole_objects() {
    #[derive(BamlSchema, Debug, PartialEq)]
    enum Kind {
        A { x: u8 },
        B { y: u8 },
    }
    #[derive(BamlSchema, Debug, PartialEq)]
    struct Event {
        id: u32,
        #[serde(flatten)]
        kind: Kind,
    }
    for dialect in CONSUMERS {
        let choices = schema::<Event>(dialect)["properties"]["value"]["anyOf"].take();
        assert_eq!([&choices[0]["required"], &choices[1]["required"]], [&json!(["A", "id"]), &json!(["B", "id"])]);
        travels_as(dialect, &Event { id: 1, kind: Kind::B { y: 2 } }, json!({"value": {"id": 1, "B": {"y": 2}}}));
        assert!(codec::<Event>(dialect).decode(r#"{"value": {"id": 1, "B": {"y": 2}, "id": 1}}"#).is_err());
    }
}

/// bug-ops/mcp-execution#205
#[test]
fn r24_one_declaration_is_shown_and_enforced() {
    #[derive(BamlSchema)]
    struct Span {
        #[baml(constraint = "this|startswith('src/') and this|length <= 6")]
        path: String,
        #[baml(constraint = "this >= 1")]
        start: u32,
        #[baml(constraint = "this >= super.start")]
        end: u32,
    }
    let path = |dialect| schema::<Span>(dialect)["properties"]["path"].take();
    assert_eq!(path(Mcp), json!({"type": "string", "pattern": r"^src/[\s\S]*$", "maxLength": 6}));
    assert_eq!(path(Anthropic), json!({"type": "string", "pattern": r"^src/[\s\S]*$", "description": "maxLength: 6"}));
    for dialect in CONSUMERS {
        assert_eq!(faults::<Span>(dialect, json!({"path": "lib/", "start": 0, "end": 0})), ["/path", "/start"]);
        assert_eq!(faults::<Span>(dialect, json!({"path": "src/éé", "start": 2, "end": 1})), ["/end"]);
    }
}

/// serde-rs/serde#773
#[test]
fn r25_an_error_names_the_closest_member_and_the_place() {
    #[derive(BamlSchema, Debug)]
    #[serde(untagged)]
    enum Location {
        Xy { x: f64, y: f64 },
        Name { name: String },
    }
    for dialect in CONSUMERS {
        let error = codec::<Location>(dialect).decode(r#"{"value": {"x": 1, "y": "2"}}"#).unwrap_err();
        assert_eq!(error.issues().len(), 1);
        assert!(error.feedback().contains(r#"/value/y: expected a number, found the string "2""#), "{error}");
    }
}
