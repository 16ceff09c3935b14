//! What the program and the model are told of a failure.

use super::refusal;
use baml_schema::{BamlSchema, Codec, IssueKind, ItemEvent, Validated};
use serde_json::json;
use std::collections::BTreeSet;

#[derive(BamlSchema)]
enum Size {
    Small,
    Large,
}

#[derive(BamlSchema)]
#[baml(deny_unknown_fields)]
struct Order {
    id: u8,
    #[baml(constraint("1 <= this <= 5", code = "qty_range"))]
    qty: u8,
    size: Size,
    #[baml(constraint = "this|length <= 3")]
    note: Option<String>,
    tags: BTreeSet<u8>,
    host: Option<std::net::Ipv4Addr>,
    paid: bool,
}

const BAD_ORDER: &str = r#"{"id": 300, "qty": 9, "size": "Huge", "note": "long", "tags": [1, 1], "host": 4, "x": 0}"#;

#[test]
fn each_issue_has_its_kind() {
    use IssueKind::*;
    let error = refusal::<Order>(BAD_ORDER);
    let kinds: Vec<_> = error.issues().iter().map(|issue| (issue.path(), issue.kind(), issue.code())).collect();
    let expected = [
        ("/id", OutOfRange, None),
        ("/qty", Constraint, Some("qty_range")),
        ("/size", UnknownName, None),
        ("/note", Constraint, None),
        ("/tags/1", Repeated, None),
        ("/host", WrongType, None),
        ("/x", UnknownKey, None),
        ("/paid", Missing, None),
    ];
    assert_eq!(kinds, expected);
    let message = "must satisfy `1 <= this <= 5`, found 9";
    assert_eq!(
        json!(error.issues()[1]),
        json!({"path": "/qty", "kind": "constraint", "code": "qty_range", "message": message})
    );
    assert_eq!(refusal::<Size>("4").issues()[0].kind(), WrongType);
    assert_eq!(refusal::<Size>("{").issues()[0].kind(), Other);
}

#[test]
fn feedback_puts_rules_into_words_and_offers_null() {
    let feedback = refusal::<Order>(BAD_ORDER).feedback();
    for line in [
        "- /qty: must satisfy `1 <= this <= 5`, found 9. It must be at least 1 and at most 5\n",
        "- /note: must satisfy `this|length <= 3`, found \"long\". It must have at most 3 characters. It may also be null\n",
        "found the number 4. It may also be null\n",
        "- /id: expected an integer from 0 to 255, found 300\n",
    ] {
        assert!(feedback.contains(line), "{line} in {feedback}");
    }
}

#[derive(BamlSchema, Debug, PartialEq)]
struct Label(String);

#[derive(BamlSchema, Debug, PartialEq)]
#[baml(refs(categories = "Vec<String>", hidden = "Vec<String>"))]
struct Filed {
    #[baml(constraint = "this in categories")]
    main: Label,
    #[baml(constraint = "this in categories")]
    second: Option<String>,
    #[baml(default, each(constraint = "this in categories"))]
    others: Vec<String>,
    #[baml(constraint = "this|lower in hidden")]
    password: Option<String>,
}

fn filing() -> Codec<Filed> {
    Codec::new().bind("categories", ["bug report", "idea"]).bind("hidden", ["swordfish"])
}

#[test]
fn feedback_names_only_the_options_that_the_schema_states() {
    let feedback = filing().decode(r#"{"main": "idae", "password": "guess"}"#).unwrap_err().feedback();
    assert!(feedback.contains(r#"It must be one of "bug report" or "idea". Did you mean "idea"?"#), "{feedback}");
    assert!(!feedback.contains("swordfish"));
    let many: Vec<_> = (0..500).map(|number| format!("c{number}")).chain(["shipping delays".to_owned()]).collect();
    let feedback = filing().bind("categories", many).decode(r#"{"main": "delay"}"#).unwrap_err().feedback();
    assert!(feedback.contains(r#"one of "shipping delays", "#) && feedback.contains("one of 489 more"), "{feedback}");
}

#[test]
fn the_lenient_readers_respell_an_option() {
    let text = r#"{"main": "Bug_Report", "second": "IDEA", "others": ["idea", "Idea"]}"#;
    let clean = filing().decode(r#"{"main": "bug report", "second": "idea", "others": ["idea", "idea"]}"#).unwrap();
    assert!(filing().decode(text).is_err());
    for reply in [filing().decode_reply(text), filing().decode_arguments(text)].map(Result::unwrap) {
        assert_eq!((&reply.value, reply.repairs.len()), (&clean, 3));
    }
    assert!(filing().decode_reply(r#"{"main": "idae"}"#).is_err());
    let (mut stream, mut items, mut seen) =
        (filing().stream(), filing().items::<String>("/others").unwrap(), Vec::new());
    for chunk in text.split_inclusive(|_| true) {
        stream.push(chunk).unwrap();
        assert_eq!(stream.issues(), []);
        seen.extend(items.push(chunk).unwrap());
    }
    assert_eq!(stream.partial()["main"], "bug report");
    assert!(matches!(&seen[..], [ItemEvent::Item(a), ItemEvent::Item(b)] if a == "idea" && b == "idea"));
}

#[test]
fn a_validated_gives_up_its_value() {
    assert_eq!(Validated::<u8>::from_json("4").unwrap().into_inner(), 4);
}
