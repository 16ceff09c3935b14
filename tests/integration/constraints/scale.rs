//! Work that must stay near-linear. Each test would take some 10^10 steps otherwise, and most count the steps.

use super::{NONE, failures, failures_with, shown};
use baml_schema::{BamlSchema, Codec, Validated};
use serde_json::json;
use std::cell::Cell;

const ITEMS: u32 = 100_000;

thread_local! {
    static READS: Cell<u32> = const { Cell::new(0) };
}

/// A number that counts how often a constraint reads it, and fails a test that reads it too often.
#[derive(BamlSchema)]
#[baml(via = u32)]
struct Counted(u32);

impl From<u32> for Counted {
    fn from(number: u32) -> Self {
        Counted(number)
    }
}

impl From<&Counted> for u32 {
    fn from(counted: &Counted) -> Self {
        count();
        counted.0
    }
}

fn count() -> u32 {
    READS.set(READS.get() + 1);
    assert!(READS.get() <= 3 * ITEMS, "a value is read again for each item");
    ITEMS
}

fn numbers() -> Vec<u32> {
    (0..ITEMS).collect()
}

#[test]
fn unique_reads_each_item_once() {
    #[derive(BamlSchema)]
    #[baml(constraint("this|unique|length == this|length", message = "repeats"))]
    struct Distinct(Vec<Counted>);

    assert_eq!(failures::<Distinct>(json!([numbers(), vec![7]].concat())), ["repeats"]);
    assert_eq!(READS.get(), ITEMS + 1);
}

#[test]
fn a_bound_list_is_searched_by_hash() {
    #[derive(BamlSchema)]
    #[baml(refs(known = "Vec<u32>"), constraint("this in known", message = "unknown"))]
    struct Id(u32);

    let codec = Codec::<Vec<Id>>::new().bind("known", numbers());
    assert_eq!(failures_with(&codec, json!(Vec::from_iter(1..=ITEMS))), ["/99999: unknown"]);
}

#[test]
fn a_binding_is_evaluated_once_for_each_holder() {
    #[derive(BamlSchema)]
    #[baml(refs(cap = "u32"), constraint = "this < cap")]
    struct Capped(u32);

    #[derive(BamlSchema)]
    struct Holder {
        #[baml(bind(cap = "count()"))]
        items: Vec<Capped>,
    }

    assert_eq!(failures::<Vec<Holder>>(json!([{"items": numbers()}, {"items": [1, 2]}, {"items": []}])), NONE);
    assert_eq!(READS.get(), 2);
}

#[test]
fn what_the_items_share_is_worked_out_once() {
    #[derive(BamlSchema)]
    struct Lists {
        known: Vec<Counted>,
        #[baml(each(constraint = "this in super.known and this <= super.known|max"))]
        chosen: Vec<u32>,
    }

    assert_eq!(failures::<Lists>(json!({"known": numbers(), "chosen": numbers()})), NONE);
    assert_eq!(READS.get(), 2 * ITEMS);
}

#[test]
fn what_a_filter_s_items_share_is_worked_out_once() {
    #[derive(BamlSchema)]
    #[baml(constraint = "this|all(pair => pair.0|all(n => n in pair.1))")]
    struct Pairs(Vec<(Vec<u32>, Vec<u32>)>);

    #[derive(BamlSchema)]
    #[baml(constraint = "this.chosen|all(n => n in this.known)")]
    struct Lists {
        known: Vec<Counted>,
        chosen: Vec<u32>,
    }

    assert_eq!(failures::<Pairs>(json!([[numbers(), numbers()], [[1], [2]]])).len(), 1);
    assert_eq!(failures::<Lists>(json!({"known": numbers(), "chosen": numbers()})), NONE);
    assert_eq!(READS.get(), ITEMS);
}

#[test]
fn a_message_does_not_copy_a_long_list_for_each_failure() {
    #[derive(BamlSchema)]
    struct Lists {
        known: Vec<Counted>,
        #[baml(each(constraint("this in super.known", message = "not in {super.known}", warning)))]
        chosen: Validated<Vec<u32>>,
    }

    let lists = Lists::from_json(&json!({"known": numbers(), "chosen": vec![ITEMS; 500]}).to_string()).unwrap();
    assert_eq!(lists.chosen.failed_constraints.len(), 500);
    assert_eq!(READS.get(), 2 * ITEMS);
}

#[test]
fn what_follows_from_a_ref_is_worked_out_once_when_an_item_is_misshapen() {
    #[derive(BamlSchema, Debug)]
    #[baml(refs(ids = "Vec<String>"), constraint("this|lower in ids|map('lower')", message = "unknown"))]
    struct Id(String);

    let ids: Vec<_> = (0..ITEMS).map(|number| format!("ID{number}")).collect();
    let document = json!(ids).to_string().replacen('[', r#"[5, "other", "#, 1);
    let error = Codec::<Vec<Id>>::new().bind("ids", &ids).decode(&document).unwrap_err();
    assert_eq!(shown(error.issues()), ["/0: expected a string, found the number 5", "/1: unknown"]);
}

#[test]
fn a_long_source_is_not_copied_or_counted_for_each_span() {
    #[derive(BamlSchema)]
    #[baml(refs(source = "String", numbers = "Vec<u32>"))]
    #[baml(constraint("source[this.start:this.start + 3] == this.quote", message = "slice"))]
    #[baml(constraint("source[this.start:]|startswith(this.quote)", message = "tail"))]
    #[baml(constraint("source[this.start] == this.quote[0]", message = "index"))]
    #[baml(constraint("numbers[this.start:this.start + 1] == [this.start]", message = "list"))]
    struct Span {
        start: u32,
        quote: String,
    }

    let source: Vec<char> = "aé世𝄞 bc".chars().cycle().take(10 * ITEMS as usize).collect();
    let span = |start: usize| json!({"start": start, "quote": String::from_iter(&source[start..start + 3])});
    let mut spans: Vec<_> = (0..source.len() - 3).step_by(97).map(span).collect();
    spans[7]["quote"] = "abc".into();
    let numbers = Vec::from_iter(0..10 * ITEMS);
    let codec = Codec::<Vec<Span>>::new().bind("source", String::from_iter(&source)).bind("numbers", numbers);
    assert_eq!(failures_with(&codec, spans.into()), ["/7: slice", "/7: tail"]);
}

#[test]
fn slices_of_a_long_text_are_those_of_its_code_points() {
    #[derive(BamlSchema)]
    #[baml(refs(source = "String"), constraint = "source[this.0:][:this.1] == this.2")]
    #[baml(constraint = "source[this.0:][:this.1]|length == this.2|length")]
    struct Slice(usize, usize, String);

    // The text is a whole number of blocks long in one case, and not in the others.
    for source in ["é".repeat(256), "a𝄞世".repeat(100), "x".repeat(700)] {
        let slice =
            |(start, length)| json!([start, length, String::from_iter(source.chars().skip(start).take(length))]);
        let slices = (0..720).flat_map(|start| [0, 1, 130, 900].map(|length| (start, length))).map(slice).collect();
        assert_eq!(failures_with(&Codec::<Vec<Slice>>::new().bind("source", &source), slices), NONE);
    }
}

#[test]
fn a_value_is_checked_once_however_deep_it_lies_beside_a_misshapen_one() {
    #[derive(BamlSchema, Debug)]
    struct Tree {
        #[baml(each(constraint = "this < count()"))]
        numbers: Vec<u32>,
        child: Option<Box<Tree>>,
    }

    let deep = (0..100).fold(json!({"numbers": numbers()}), |child, _| json!({"numbers": [], "child": child}));
    let error = Vec::<Tree>::from_json(&json!([deep, 5]).to_string()).unwrap_err();
    assert_eq!(shown(error.issues()), ["/1: expected an object, found the number 5"]);
    assert_eq!(READS.get(), ITEMS);
}

#[test]
fn a_ref_that_is_passed_on_keeps_what_was_worked_out_from_it() {
    #[derive(BamlSchema)]
    #[baml(refs(known = "Vec<u32>"), constraint = "this <= known|max")]
    struct Id(u32);

    #[derive(BamlSchema)]
    #[baml(refs(all = "Vec<u32>"))]
    struct Row {
        #[baml(bind(known = "all"))]
        id: Id,
    }

    let rows: Vec<_> = (0..ITEMS).map(|id| json!({"id": id})).collect();
    assert_eq!(failures_with(&Codec::<Vec<Row>>::new().bind("all", numbers()), json!(rows)), NONE);
}

#[test]
fn the_length_of_a_converted_list_is_not_found_by_copying_it() {
    #[derive(BamlSchema)]
    #[baml(constraint = "this.items|length <= 100000")]
    struct Batch {
        items: std::cell::RefCell<Vec<Counted>>,
    }

    assert_eq!(failures::<Batch>(json!({"items": numbers()})), NONE);
    assert_eq!(READS.get(), 0);
}

#[test]
fn a_newtype_around_a_slice_is_not_copied_for_each_item() {
    #[derive(BamlSchema)]
    struct Ids(Box<[String]>);

    #[derive(BamlSchema)]
    struct Guarded(std::sync::Mutex<String>);

    #[derive(BamlSchema)]
    struct Document {
        ids: Ids,
        text: Guarded,
        #[baml(each(constraint = "this in super.ids", constraint = "this != super.text"))]
        used: Vec<String>,
    }

    let ids: Vec<_> = numbers().iter().map(u32::to_string).collect();
    assert_eq!(failures::<Document>(json!({"ids": ids, "text": "x".repeat(1 << 20), "used": ids})), NONE);
}
