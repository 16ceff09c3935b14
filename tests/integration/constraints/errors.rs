//! What a failed constraint tells the program, and the model.

use super::{failures, shown};
use baml_schema::{BamlSchema, Codec, ErrorKind, Naming};
use serde_json::json;

#[derive(BamlSchema, Debug)]
#[baml(rename_all = "snake_case")]
enum Speed {
    NextDay,
    #[baml(alias = "slow")]
    Economy,
}

#[derive(BamlSchema, Debug)]
struct Line {
    #[baml(alias = "qty", constraint = "this >= 1")]
    quantity: u32,
}

#[derive(BamlSchema, Debug)]
#[baml(constraint = "this.speed != 'NextDay' or this.lines|sum(attribute='quantity') < 5")]
struct Order {
    #[baml(alias = "delivery")]
    speed: Speed,
    #[baml(alias = "items")]
    lines: Vec<Line>,
    #[baml(alias = "count", constraint = "this == super.lines|length")]
    line_count: usize,
}

const REPLY: &str = r#"{"delivery": "next_day", "items": [{"qty": 0}, {"qty": 9}], "count": 3, "note": "private"}"#;

#[test]
fn an_error_carries_the_text_the_payload_and_every_failure() {
    let error = Order::from_json(REPLY).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Constraint);
    assert_eq!(error.raw(), Some(REPLY));
    assert_eq!(error.payload(), Some(&serde_json::from_str(REPLY).unwrap()));
    assert_eq!(
        shown(error.issues()),
        [
            "/items/0/qty: must satisfy `this >= 1`, found 0",
            "/count: must satisfy `this == super.lines|length`, found 3",
            "must satisfy `this.speed != 'NextDay' or this.lines|sum(attribute='quantity') < 5`",
        ]
    );
    assert!(!format!("{error} {error:?}").contains("private"));
}

#[test]
fn feedback_uses_the_names_that_the_model_saw() {
    let feedback = Order::from_json(REPLY).unwrap_err().feedback();
    assert_eq!(
        feedback.lines().filter(|line| line.starts_with("- ")).collect::<Vec<_>>(),
        [
            "- /items/0/qty: must satisfy `this >= 1`, found 0. It must be at least 1",
            "- /count: must satisfy `this == super.items|length`, found 3",
            "- must satisfy `this.delivery != 'next_day' or this.items|sum(attribute='qty') < 5`",
        ]
    );
    let declared = Codec::<Order>::new().naming(Naming::Declared);
    let error = declared.decode(r#"{"speed": "Economy", "lines": [], "line_count": 1}"#).unwrap_err();
    assert!(error.feedback().contains("/line_count: must satisfy `this == super.lines|length`"));
}

#[test]
fn feedback_renames_every_kind_of_mention() {
    #[derive(BamlSchema, Debug)]
    #[baml(
        constraint = "this['order'].speed in ['NextDay'] or 'Economy' not in this.prices or this.prices.Economy > 1"
    )]
    #[baml(constraint = "[this.order]|map(attribute='lines.0.quantity')|all(n => n > 5 and 'lines' != 'x')")]
    struct Quote {
        #[baml(alias = "o")]
        order: Order,
        prices: std::collections::HashMap<Key, u8>,
    }

    #[derive(BamlSchema, Debug, PartialEq, Eq, Hash)]
    enum Key {
        #[baml(alias = "cheap")]
        Economy,
    }

    let json = r#"{"o": {"delivery": "slow", "items": [{"qty": 1}], "count": 1}, "prices": {"cheap": 1}}"#;
    let feedback = Quote::from_json(json).unwrap_err().feedback();
    assert!(
        feedback
            .contains("`this['o'].delivery in ['next_day'] or 'cheap' not in this.prices or this.prices.cheap > 1`"),
        "{feedback}"
    );
    assert!(
        feedback.contains("`[this.o]|map(attribute='items.0.qty')|all(n => n > 5 and 'lines' != 'x')`"),
        "{feedback}"
    );
}

#[test]
fn a_misshapen_document_reports_the_constraints_of_what_did_decode() {
    let error = Order::from_json(r#"{"delivery": 1, "items": [{"qty": 0}, {"qty": "x"}], "count": 9}"#).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Shape);
    let paths: Vec<_> = error.issues().iter().map(|issue| issue.path()).collect();
    assert_eq!(paths, ["/delivery", "/items/0/qty", "/items/1/qty"]);
}

#[test]
fn an_error_lists_a_hundred_failures_and_counts_the_rest() {
    let error = Vec::<Line>::from_json(&json!(vec![json!({"qty": 0}); 130]).to_string()).unwrap_err();
    assert_eq!(error.issues().len(), 100);
    assert!(error.feedback().contains("and 30 more"));
}

#[test]
fn an_issue_is_one_short_line() {
    #[derive(BamlSchema)]
    struct Note {
        #[baml(constraint = "this|length < 2 or
                             this|length > 9999")]
        #[baml(constraint("false", message = "not {this}"))]
        text: String,
        #[baml(constraint("false", message = "{this}"), constraint = "this|length < 2")]
        list: Vec<u16>,
    }

    let all = failures::<Note>(json!({"text": "a\n".repeat(2000), "list": vec![1; 5000]}));
    assert!(all[0].starts_with(r#"/text: must satisfy `this|length < 2 or this|length > 9999`, found "a\na\n"#));
    assert!(all[3].ends_with("found 5000 items"));
    assert!(all.iter().all(|issue| issue.len() < 500 && !issue.contains('\n')), "{all:?}");
}
