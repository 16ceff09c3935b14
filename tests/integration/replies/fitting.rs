//! Fitting values to the type.

use super::types::*;
use super::{fails, gives};
use baml_schema::ErrorKind::{Ambiguous, Constraint, Shape, Unbound};
use baml_schema::{BamlSchema, Codec, Dialect, Validated};
use serde_json::{Value, json};
use std::collections::BTreeMap;

fn repairs<T: BamlSchema>(reply: &str) -> Vec<String> {
    Codec::<T>::new().decode_reply(reply).unwrap().repairs.iter().map(ToString::to_string).collect()
}

#[test]
fn numbers_keep_their_digits() {
    let spellings = [
        "['1,234.5']",
        "[' $ 1,234.50 ']",
        "['1.234,5 €']",
        "['1 234.5']",
        "[1_234.5]",
        "[\"1'234.5\"]",
        "['12345e-1']",
    ];
    gives::<Vec<f64>>("[1234.5]", &spellings);
    gives::<Vec<u64>>("[18446744073709551615]", &["['18,446,744,073,709,551,615']"]);
    gives::<Vec<i128>>(
        r#"["170141183460469231731687303715884105727"]"#,
        &["[170141183460469231731687303715884105727]"],
    );
    gives::<Vec<String>>(r#"["1.10", "1e3"]"#, &["[1.10, 1e3]"]);
    fails::<Vec<f64>>(Ambiguous, &["['12,5']", "['0,125']", "['1,23,4']", "['€1.250']", "['15%']", "['1234,567']"]);
    fails::<Vec<f64>>(
        Shape,
        &["['']", "['-']", "['5k']", "['3-4']", "['(12)']", "['~5']", "['1.2.3']", "[true]", "['--5']"],
    );
    fails::<Vec<i64>>(Ambiguous, &["['1.000']"]);
    fails::<Vec<u16>>(Shape, &["['12.7']", "['65536']", "[-1,]"]);
}

#[test]
fn an_ambiguous_spelling_names_its_place_and_cause() {
    let reply = r#"Sure: {"items": [{"description": "a", "quantity": 1, "unit_price": "12,5"}]}"#;
    let error = Invoice::from_reply(reply).err().unwrap();
    assert_eq!(
        error.to_string(),
        r#"/items/0/unit_price: "12,5" is ambiguous: its comma could be a decimal point or separate digits"#
    );
    assert_eq!(error.raw(), Some(reply));
}

#[test]
fn nothing_is_invented_for_a_list_or_a_string() {
    let person = |tags: &str| format!(r#"{{"name": "Ada", "age": 36, "tags": {tags}}}"#);
    fails::<Person>(Ambiguous, &[&person("\"a, b\""), &person("\"\""), &person("\"N/A\"")]);
    fails::<Person>(Shape, &[&person("null"), &person("[true]"), &person("[None]"), &person("[[\"a\", \"b\"]]")]);
    fails::<Vec<bool>>(Shape, &["[2]", "['maybe']", "['not true']"]);
    fails::<Vec<Sentiment>>(Shape, &["['not positive']", "['Pos']"]);
}

#[test]
fn each_repair_has_its_path() {
    let reply = "<think>Hm.</think>Here: {'number': 7, items: {\"Description\": \"a/b\", \"quantity\": \"2\", \"unit_price\": 1,},\
                 \"total\": 2, \"paid\": True}";
    let expected = [
        "skipped the reasoning",
        "skipped the text around the answer",
        "/number: replaced the quotes with double quotes",
        "/number: read the number as text",
        "/items: added missing quotes",
        "/items: removed an extra comma",
        "/items: put a single value into a list",
        "/items/0/description: respelt the key",
        "/items/0/quantity: respelt the number",
        "/paid: respelt a literal as JSON has it",
    ];
    assert_eq!(repairs::<Invoice>(reply), expected);
    assert_eq!(repairs::<BTreeMap<String, u8>>(r#"{"a/b": "1"}"#), ["/a~1b: respelt the number"]);
    assert_eq!(repairs::<Vec<u16>>("```json\n[1]\n```"), ["skipped the text around the answer"]);
}

#[test]
fn an_optional_field_in_another_spelling_is_not_lost() {
    gives::<Search>(r#"{"query": "a", "limit": 5}"#, &[r#"{"query": "a", "Limit": 5}"#]);
    assert!(repairs::<Search>(r#"{"query": "a", "limit": 5, "Limit": 6, "other": 7}"#).is_empty());
    fails::<Search>(Ambiguous, &[r#"{"Query": "a", "QUERY": "b"}"#]);
}

#[derive(BamlSchema)]
#[baml(tag = "kind", rename_all = "snake_case")]
enum Event {
    PageView { page_id: u32 },
    Search(Search),
    LogOut,
}

#[derive(BamlSchema)]
enum Command {
    Stop,
    MoveTo(i32, i32),
}

#[test]
fn tags_are_respelt() {
    let expected = r#"[{"kind": "page_view", "page_id": 7}, {"kind": "search", "query": "a"}, {"kind": "log_out"}]"#;
    gives::<Vec<Event>>(expected, &["[{pageId: '7', Kind: PageView}, {kind: SEARCH, Query: a}, {kind: 'log out'}]"]);
    gives::<Vec<Command>>(r#"["Stop", {"MoveTo": [1, 2]}]"#, &["[stop, {move_to: ('1', 2)}]"]);
    gives::<Command>(r#""Stop""#, &["I would stop."]);
    fails::<Event>(Shape, &["{page_id: 7}", "{kind: page, page_id: 7}"]);
}

#[test]
fn a_union_takes_the_member_that_needs_least_repair() {
    #[derive(BamlSchema)]
    #[baml(untagged)]
    enum Cell {
        Text(String),
        Many(Vec<Cell>),
        Number(i64),
        Flag(bool),
    }
    gives::<Vec<Cell>>(r#"["5", 5, true, "a", ["b"]]"#, &["['5', 5, True, a, [b]]"]);

    #[derive(BamlSchema)]
    #[baml(untagged)]
    enum Answer {
        Flag(bool),
        Mood(YesNo),
    }
    #[derive(BamlSchema)]
    enum YesNo {
        Yes,
        No,
    }
    fails::<Vec<Answer>>(Ambiguous, &["['yes']"]);

    // Each level has two members that must both be tried.
    #[derive(BamlSchema)]
    #[baml(untagged)]
    enum Chain {
        Left { next: Option<Box<Chain>>, left: u8 },
        Right { next: Option<Box<Chain>>, right: u8 },
    }
    assert!(Chain::from_reply(&("{next: ".repeat(40) + "null" + &", right: '1'}".repeat(40))).is_ok());
}

#[test]
fn flattened_fields_and_map_keys_are_respelt() {
    #[derive(BamlSchema)]
    struct Entry {
        user_id: u8,
        #[baml(flatten)]
        event: Event,
        #[baml(flatten)]
        counts: BTreeMap<String, u8>,
    }
    let expected = r#"{"user_id": 1, "kind": "page_view", "page_id": 2, "Clicks": 3}"#;
    gives::<Entry>(expected, &["{userId: '1', Clicks: '3', kind: pageView, 'Page ID': 2}"]);

    #[derive(BamlSchema, PartialEq, Eq, PartialOrd, Ord)]
    enum Side {
        Left,
        Right,
    }
    gives::<BTreeMap<Side, u8>>(r#"{"Left": 1, "Right": 2}"#, &["{left: 1, RIGHT: 2, Left: 1}"]);
    fails::<BTreeMap<Side, u8>>(Ambiguous, &["{left: 1, Left: 2}"]);
}

#[test]
fn constraints_and_refs_apply() {
    #[derive(BamlSchema, Debug)]
    #[baml(refs(cap = "u32"))]
    struct Bid {
        #[baml(constraint = "this <= cap")]
        amount: u32,
        #[baml(constraint("this|length > 2", warning))]
        bidder: Validated<String>,
    }
    let (codec, reply) = (Codec::<Bid>::new(), "Sure: {Amount: '1,200', bidder: Al}");
    assert_eq!(codec.decode_reply(reply).unwrap_err().kind(), Unbound);
    let error = codec.clone().bind("cap", 1000).decode_reply(reply).unwrap_err();
    assert_eq!((error.kind(), error.issues()[0].path(), error.raw()), (Constraint, "/amount", Some(reply)));
    assert_eq!(error.payload(), Some(&json!({"amount": 1200, "bidder": "Al"})));
    let bid = codec.bind("cap", 2000).decode_reply(reply).unwrap().value;
    assert_eq!(bid.bidder.failed_constraints[0].path(), "/bidder");
}

#[test]
fn a_dialect_takes_its_own_shapes_and_the_plain_ones() {
    type Rows = Vec<(BTreeMap<String, u8>, Value)>;
    let codec = Codec::<Rows>::new().dialect(Dialect::OpenAi);
    let rows: Rows = vec![([("a".to_owned(), 1)].into(), json!({"b": [2]}))];
    let reshaped = codec.encode(&rows).unwrap();
    for reply in [
        &*format!("Here: {}", reshaped.replace(":1", ":'1'")),
        "[[{a: 1}, {b: [2]}]]",
        "{Value: [[{a: 1}, '{b: [2]}']]}",
    ] {
        assert_eq!(codec.decode_reply(reply).unwrap().value, rows, "{reply}");
    }
}

#[derive(BamlSchema, serde::Deserialize, Debug, PartialEq)]
enum Speed {
    Fast,
    Error,
    #[serde(other)]
    Unknown,
}

#[derive(BamlSchema, serde::Deserialize, Debug, PartialEq)]
enum Gear {
    Idle,
    Forward(u8),
}

#[derive(BamlSchema, serde::Deserialize, Debug, PartialEq)]
#[serde(tag = "t", content = "c", deny_unknown_fields)]
enum Signal {
    Stop,
    Go(u8),
}

/// Checks that `json`, which only serde decodes, is read as serde reads it, whole and in a stream.
#[track_caller]
fn reads_as_serde<T: BamlSchema + serde::de::DeserializeOwned + PartialEq + std::fmt::Debug>(json: &str) {
    let expected: T = serde_json::from_str(json).unwrap();
    assert_eq!(T::from_json(json).unwrap_err().kind(), Shape);
    for dialect in [Dialect::Neutral, Dialect::Mcp, Dialect::OpenAi] {
        let reply = Codec::<T>::new().dialect(dialect).decode_reply(json).unwrap();
        assert_eq!(reply.value, expected, "{dialect:?}");
        assert!(reply.repairs.iter().any(|repair| repair.message().contains("null content")), "{:?}", reply.repairs);
    }
    let mut stream = Codec::<T>::new().stream();
    json.split_inclusive(|_| true).for_each(|c| stream.push(c).unwrap());
    assert_eq!(T::from_json(&stream.partial().to_string()).unwrap(), expected);
}

#[test]
fn a_unit_variant_may_have_null_content_as_in_serde() {
    #[derive(BamlSchema, serde::Deserialize, Debug, PartialEq)]
    struct Train {
        speed: Speed,
        #[serde(flatten)]
        signal: Signal,
        #[serde(flatten)]
        counts: BTreeMap<String, u8>,
    }
    reads_as_serde::<Speed>(r#"{"Fast": null}"#);
    reads_as_serde::<Option<Speed>>(r#"{"Error": null}"#);
    reads_as_serde::<Vec<Speed>>(r#"[{"Fast": null}, "Error", {"Unknown": null}]"#);
    reads_as_serde::<(Gear, Gear)>(r#"[{"Idle": null}, {"Forward": 2}]"#);
    reads_as_serde::<Gear>(r#"{"Idle": null}"#);
    reads_as_serde::<Signal>(r#"{"t": "Stop", "c": null}"#);
    reads_as_serde::<Train>(r#"{"speed": {"Fast": null}, "t": "Stop"}"#);
    gives::<Train>(r#"{"speed": "Fast", "t": "Stop"}"#, &[r#"{"speed": "Fast", "t": "Stop", "c": null}"#]);
    gives::<Signal>(r#"{"t": "Stop"}"#, &[r#"{"c": null, "t": "Stop"}"#, r#"{"t": {"Stop": null}}"#]);
    gives::<Vec<Speed>>(r#"["Fast"]"#, &["[{fast: None}]", "{Fast: null}"]);
    assert_eq!(
        repairs::<Vec<Signal>>(r#"[{"t": "Stop", "c": null}]"#),
        ["/0: removed the null content of a variant that has none"]
    );
}

#[test]
fn only_null_content_of_a_named_unit_variant_is_removed() {
    fails::<Vec<Speed>>(Shape, &["[{Fast: 1}]", "[{Fast: null, Error: null}]", "[{speed: null}]", "[{error: null}]"]);
    fails::<Gear>(Shape, &["{Forward: null}", "{Idle: 0}"]);
    fails::<Signal>(Shape, &["{t: Stop, c: 0}", "{t: Stop, d: null}", "{t: Go, c: null}"]);
    gives::<Option<Speed>>("null", &["{result: null}"]);
}

#[test]
fn a_missing_envelope_is_never_null_beside_other_keys() {
    for dialect in [Dialect::Mcp, Dialect::OpenAi, Dialect::Anthropic, Dialect::Gemini] {
        let (json, search) = (Codec::<Value>::new().dialect(dialect), Codec::<Option<Search>>::new().dialect(dialect));
        for pattern in ["@", "```json\n@\n```", "Here: @"] {
            let reply = |json| pattern.replace('@', json);
            assert_eq!(json.decode_reply(&reply(r#"{"a": 1}"#)).unwrap().value, json!({"a": 1}), "{dialect:?}");
            let found = search.decode_reply(&reply(r#"{"query": "a"}"#)).unwrap().value;
            assert_eq!(
                found.to_json().unwrap(),
                Option::<Search>::from_json(r#"{"query": "a"}"#).unwrap().to_json().unwrap()
            );
            for foreign in [r#"{"city": "Oslo"}"#, r#"{"city": null}"#, r#"{"limit": 1}"#] {
                assert!(search.decode_reply(&reply(foreign)).is_err(), "{dialect:?}: {}", reply(foreign));
            }
            assert!(search.decode_reply(&reply(r#"{"value": null}"#)).unwrap().value.is_none());
        }
    }
}

#[test]
fn a_string_that_one_member_refuses_is_repaired_for_another() {
    #[derive(BamlSchema)]
    #[baml(untagged)]
    enum Host {
        Address(std::net::Ipv4Addr),
        Number(u32),
    }
    gives::<Vec<Host>>(r#"[12, "10.0.0.1"]"#, &[r#"["12", "10.0.0.1"]"#, "['12', 10.0.0.1]"]);
}
