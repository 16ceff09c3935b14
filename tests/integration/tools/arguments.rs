//! Arguments as real clients send them.

use super::{Search, import};
use baml_schema::bridge::Arguments;
use baml_schema::{BamlSchema, Codec, Dialect, ErrorKind};
use serde_json::json;

fn search(limit: u8, tags: &[&str], exact: Option<bool>) -> Search {
    Search { query: "q".into(), limit, tags: tags.iter().map(|tag| (*tag).into()).collect(), exact }
}

#[test]
fn each_slip_is_mended_and_listed() {
    for (text, expected, path) in [
        (r#"{"query": "q", "limit": "7"}"#, search(7, &[], None), "/limit"),
        (r#"{"query": "q", "exact": "true"}"#, search(10, &[], Some(true)), "/exact"),
        (r#"{"query": "q", "tags": "[\"a\", \"b\"]"}"#, search(10, &["a", "b"], None), "/tags"),
        (r#"{"query": "q", "limit": null}"#, search(10, &[], None), "/limit"),
        (r#"{"query": "q", "exact": ""}"#, search(10, &[], None), "/exact"),
        (r#"{"query": "q", "Limit": 7}"#, search(7, &[], None), "/limit"),
        (r#""{\"query\": \"q\"}""#, search(10, &[], None), ""),
        ("{query: 'q',}", search(10, &[], None), "/query"),
    ] {
        let reply = Codec::<Search>::new().decode_arguments(text).unwrap_or_else(|error| panic!("{text}: {error}"));
        assert_eq!(reply.value, expected, "{text}");
        assert!(reply.repairs.iter().any(|repair| repair.path() == path), "{text}: {:?}", reply.repairs);
    }
    assert_eq!(Codec::<Search>::new().decode_arguments(r#"{"query": "q"}"#).unwrap().repairs, []);
}

#[test]
fn no_arguments_are_an_empty_object() {
    #[derive(BamlSchema, Debug, PartialEq)]
    struct Page {
        cursor: Option<String>,
    }
    for text in ["", " \n", "null"] {
        let reply = Codec::<Page>::new().decode_arguments(text).unwrap();
        assert_eq!((reply.value, reply.repairs.len()), (Page { cursor: None }, 1));
        assert_eq!(Codec::<Search>::new().decode_arguments(text).unwrap_err().issues()[0].path(), "/query");
    }
    let empty = Codec::<Page>::new().decode_arguments(r#"{"cursor": ""}"#).unwrap();
    assert_eq!(empty.value.cursor.as_deref(), Some(""));
}

#[test]
fn nothing_is_searched_for_or_unwrapped() {
    for (text, kind) in [
        (r#"Here: {"query": "q"}"#, ErrorKind::Syntax),
        (r#"{"query": "q"} Done."#, ErrorKind::Syntax),
        (r#"{"query": "q"}{"query": "r"}"#, ErrorKind::Syntax),
        ("```json\n{\"query\": \"q\"}\n```", ErrorKind::Syntax),
        (r#"{"arguments": {"query": "q"}}"#, ErrorKind::Shape),
        (r#"[{"query": "q"}]"#, ErrorKind::Shape),
        (r#"{"query": "q"#, ErrorKind::Incomplete),
        (r#"{"query": "q", "limit": "51"}"#, ErrorKind::Constraint),
        (r#"{"query": "q", "Limit": "many"}"#, ErrorKind::Shape),
    ] {
        let error = Codec::<Search>::new().decode_arguments(text).unwrap_err();
        assert_eq!(error.kind(), kind, "{text}: {error}");
        assert!(error.feedback().contains("call") && !error.feedback().contains("answer"), "{}", error.feedback());
    }
}

#[test]
fn a_well_formed_string_is_never_reinterpreted() {
    for query in
        ["C:\new\table", "\u{c}rac{1}{2} \u{8}eta", r#"{"a": [1]}"#, "null", "```json\n1\n```", "<think>x</think>", " "]
    {
        let text = json!({"query": query, "limit": "7"}).to_string();
        assert_eq!(Codec::<Search>::new().decode_arguments(&text).unwrap().value.query, query);
    }
}

#[test]
fn an_imported_type_is_read_the_same_way() {
    let properties =
        json!({"id": {"type": "integer"}, "page": {"type": "integer", "default": 1}, "by": {"type": "object"}});
    let codec = Codec::for_type(&import(json!({"type": "object", "properties": properties, "required": ["id"]})));
    for dialect in [Dialect::Neutral, Dialect::Mcp, Dialect::OpenAi] {
        let text = r#"{"id": "5812", "page": null, "by": "{\"a\": 1}"}"#;
        let reply = codec.clone().dialect(dialect).decode_arguments(text).unwrap();
        assert_eq!(reply.value, json!({"id": 5812, "by": {"a": 1}}), "{dialect}");
    }
}

#[test]
fn the_bridge_reads_as_decode_arguments_does() {
    let read = |arguments| serde_json::from_value::<Arguments<Search>>(arguments);
    let Arguments(value) = read(json!({"query": "q", "limit": null, "tags": "[\"a\"]"})).unwrap();
    assert_eq!(value, search(10, &["a"], None));
    assert!(read(json!({"query": "q", "limit": "99"})).unwrap_err().to_string().contains("/limit"));
    let schema = schemars::schema_for!(Arguments<Search>).to_value();
    assert_eq!(schema, schemars::schema_for!(baml_schema::bridge::Mcp<Search>).to_value());
}

#[test]
fn an_object_in_place_of_entries_keeps_its_strings() {
    let codec = Codec::<serde_json::Map<String, serde_json::Value>>::new().dialect(baml_schema::Dialect::OpenAi);
    let sent = serde_json::json!({"zip": "12345", "name": "Bob", "on": true});
    assert_eq!(serde_json::Value::from(codec.decode_arguments(&sent.to_string()).unwrap().value), sent);
}

#[test]
fn no_arguments_lack_the_envelopes_value() {
    let (dialect, nothing) = (baml_schema::Dialect::OpenAi, ["", "\"\"", "{}"]);
    for text in nothing {
        assert_eq!(Codec::<Option<u8>>::new().dialect(dialect).decode_arguments(text).unwrap().value, None);
        let error = Codec::<String>::new().dialect(dialect).decode_arguments(text).unwrap_err();
        assert_eq!(error.issues()[0].kind(), baml_schema::IssueKind::Missing);
    }
}
