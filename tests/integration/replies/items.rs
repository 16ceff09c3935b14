//! The items of a list, as a stream hands them out.

use super::damage::Damage;
use super::mixed::{Job, Section};
use super::properties::chunks;
use super::types::*;
use crate::documents::Documents;
use crate::support::DIALECTS;
use baml_schema::dynamic::{DynType, Field};
use baml_schema::{BamlSchema, Codec, Dialect, ErrorKind, ItemEvent, Items, Validated};
use rand::SeedableRng;
use rand::rngs::SmallRng;
use serde_json::{Value, json};
use std::collections::BTreeMap;

#[derive(BamlSchema, Debug, PartialEq)]
#[baml(refs(cap = "u32"))]
struct Line {
    name: String,
    #[baml(constraint = "1 <= this <= cap")]
    count: u32,
}

#[derive(BamlSchema, Debug)]
#[baml(refs(cap = "u32"))]
struct Order {
    #[baml(alias = "order_lines", each(constraint = "this.count <= super.most"))]
    lines: Vec<Line>,
    most: u32,
}

/// An item's JSON, an invalid one's first path, or `restart`.
fn shown<I: BamlSchema>(events: Vec<ItemEvent<I>>) -> Vec<String> {
    let show = |event| match event {
        ItemEvent::Item(item) => I::to_json(&item).unwrap(),
        ItemEvent::Invalid(error) => format!("{:?} at {}", error.kind(), error.issues()[0].path()),
        ItemEvent::Restart => "restart".to_owned(),
    };
    events.into_iter().map(show).collect()
}

/// Checks that the last character of each chunk, and no other, gives these events. Gives what `finish` does.
#[track_caller]
fn hands_out<T: BamlSchema, I: BamlSchema>(
    mut items: Items<T, I>,
    steps: &[(&str, &[&str])],
) -> (Vec<String>, Option<ErrorKind>) {
    for (chunk, expected) in steps {
        let mut events: Vec<_> = chunk.split_inclusive(|_| true).map(|c| shown(items.push(c).unwrap())).collect();
        assert_eq!(events.pop().unwrap(), *expected, "at the end of {chunk:?}");
        assert_eq!(events.concat(), [""; 0], "in {chunk:?}");
    }
    let (events, reply) = items.finish();
    (shown(events), reply.err().map(|error| error.kind()))
}

const TEA: &str = r#"{"name":"tea","count":2}"#;
const JAM: &str = r#"{"name":"jam","count":3}"#;

fn lines(dialect: Dialect) -> Items<Vec<Line>, Line> {
    Codec::new().dialect(dialect).bind("cap", 9).items("").unwrap()
}

#[test]
fn each_item_comes_checked_from_the_push_that_ends_it() {
    let steps: [(_, &[_]); 5] = [
        (r#"Sure: {"value": [{"name": "tea", "count": 2}"#, &[TEA]),
        (r#", {"name": "x", "count": 10}"#, &["Constraint at /value/1/count"]),
        (r#", {"name": "x"}"#, &["Shape at /value/2/count"]),
        (", {Name: 'jam', count: '3',}", &[JAM]),
        ("]}", &[]),
    ];
    assert_eq!(hands_out(lines(Dialect::OpenAi), &steps), (Vec::new(), Some(ErrorKind::Shape)));
    let numbers = Codec::<Vec<u32>>::new().items::<u32>("").unwrap();
    assert_eq!(hands_out(numbers, &[("[12,", &["12"]), (" 3]", &["3"])]), (Vec::new(), None));
}

#[test]
fn a_half_written_item_never_comes() {
    let steps: [(_, &[_]); 2] = [(&*format!("[{TEA}"), &[TEA]), (r#", {"count": 3, "name": "ja"#, &[])];
    assert_eq!(hands_out(lines(Dialect::Neutral), &steps), (Vec::new(), Some(ErrorKind::Incomplete)));
}

#[test]
fn a_draft_is_taken_back_and_an_example_is_not_given() {
    let (tea, jam) = (format!("[{TEA}"), format!("\n[{JAM}"));
    let example = format!("]\nFor example:\n```\n[{TEA}]\n```");
    let steps: [(_, &[_]); 4] = [(&*tea, &[TEA]), ("]? No.</think>", &["restart"]), (&jam, &[JAM]), (&example, &[])];
    assert_eq!(hands_out(lines(Dialect::Neutral), &steps), (Vec::new(), None));
}

#[test]
fn a_run_of_objects_and_a_list_in_a_string_are_lists_too() {
    let (tea, jam) = (format!("<tool_call>{TEA}"), format!("</tool_call><tool_call>{JAM}"));
    assert_eq!(hands_out(lines(Dialect::Mcp), &[(&tea, &[TEA]), (&jam, &[JAM])]), (Vec::new(), None));
    let mut items = lines(Dialect::Neutral);
    let pushed = shown(items.push(&json!(format!("[{TEA}]")).to_string()).unwrap());
    assert_eq!([pushed, shown(items.finish().0)].concat(), [TEA]);
}

#[test]
fn a_constraint_that_needs_the_holder_waits_for_finish() {
    let items = Codec::<Order>::new().bind("cap", 9).items::<Line>("/order_lines").unwrap();
    let steps: [(_, &[_]); 2] = [(&*format!(r#"{{"order_lines": [{JAM}"#), &[JAM]), (r#"], "most": 2}"#, &[])];
    assert_eq!(hands_out(items, &steps), (Vec::new(), Some(ErrorKind::Constraint)));
}

#[test]
fn an_item_has_its_warnings() {
    #[derive(BamlSchema)]
    struct Score(#[baml(constraint("this <= 5", warning))] Validated<u8>);

    let mut items = Codec::<Vec<Score>>::new().items::<Score>("").unwrap();
    assert!(
        matches!(&items.push("[7,").unwrap()[..], [ItemEvent::Item(score)] if score.0.failed_constraints.len() == 1)
    );
}

#[test]
fn a_default_is_the_list_and_another_variant_has_none() {
    #[derive(BamlSchema)]
    struct Sizes {
        #[baml(default = vec![1, 2])]
        sizes: Vec<u32>,
    }
    #[derive(BamlSchema)]
    #[baml(tag = "kind")]
    enum Outcome {
        Found { hits: Vec<u32> },
        Nothing,
    }
    assert_eq!(hands_out(Codec::<Sizes>::new().items::<u32>("/sizes").unwrap(), &[]).1, Some(ErrorKind::NoAnswer));
    let mut items = Codec::<Sizes>::new().items::<u32>("/sizes").unwrap();
    assert_eq!([shown(items.push("{}").unwrap()), shown(items.finish().0)].concat(), ["1", "2"]);
    let items = Codec::<Outcome>::new().items::<u32>("/hits").unwrap();
    let outcome = hands_out(items, &[(r#"{"hits": [4]"#, &["4"]), (r#", "kind": "Nothing"}"#, &[])]);
    assert_eq!(outcome, (vec!["restart".to_owned()], None));
}

#[test]
fn a_run_time_type_gives_values_in_the_neutral_form() {
    let item = json!({"properties": {"n": {"type": "integer", "not": {"const": 13}}, "tags": {"type": "object"}}, "required": ["n"]});
    let schema = json!({"properties": {"id": {"type": "string"}, "rows": {"items": item}}, "required": ["id", "rows"]});
    let codec = Codec::for_type(&DynType::from_json_schema(&schema).unwrap()).dialect(Dialect::OpenAi);
    let steps: [(_, &[_]); 2] = [
        (r#"{"rows": [{"n": 1, "tags": [{"key": "a", "value": "2"}]}"#, &[r#"{"n":1,"tags":{"a":2}}"#]),
        (r#", {"n": 13, "tags": null}"#, &["Constraint at /rows/1/n"]),
    ];
    hands_out(codec.items::<Value>("/rows").unwrap(), &steps);

    let seats =
        DynType::class("Seats").field(Field::new("n", DynType::of::<u8>()).constraint("this < 5")).build().unwrap();
    let items = Codec::for_type(&seats.list()).items::<Value>("").unwrap();
    hands_out(items, &[("[{n: 1}", &[r#"{"n":1}"#]), (", {n: 5}", &["Constraint at /1/n"])]);

    #[derive(BamlSchema)]
    struct Ticket {
        #[baml(dynamic = "label")]
        labels: Vec<String>,
    }
    let label = DynType::enumeration("Label").value("bug", "").build().unwrap();
    let items = Codec::<Ticket>::new().define("label", &label).items::<String>("/labels").unwrap();
    hands_out(items, &[(r#"{"labels": ["Bug""#, &["\"bug\""]), (r#", "rant""#, &["Shape at /labels/1"])]);
}

#[test]
fn anything_but_a_list_of_the_type_is_unsupported() {
    fn refusal<T: BamlSchema, I: BamlSchema>(pointer: &str) -> String {
        let error = Codec::<T>::new().items::<I>(pointer).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Unsupported);
        error.to_string()
    }
    assert_eq!(refusal::<Person, u32>("/tags"), r#"there is no list of `int` at "/tags": its items are `string`"#);
    assert!(refusal::<Person, String>("/name").ends_with("is no list"));
    assert!(refusal::<Person, String>("/tag").ends_with("nothing at \"tag\""));
    assert!(refusal::<Person, String>("tags").ends_with("starts with `/`"));
    refusal::<Order, Line>("/lines");
    refusal::<Vec<Person>, Search>("");
    refusal::<Vec<Person>, Value>("");
    refusal::<Vec<f32>, f64>("");
    refusal::<Vec<i128>, u128>("");
    refusal::<Vec<Validated<Person>>, Person>("");
}

#[test]
fn push_fails_as_a_streams_does() {
    fn kind<I: BamlSchema>(codec: Codec<Vec<I>>, text: &str) -> ErrorKind {
        let mut items = codec.items::<I>("").unwrap();
        let kind = items.push(text).err().unwrap().kind();
        assert_eq!(items.finish().1.err().unwrap().kind(), kind);
        kind
    }
    assert_eq!(kind(Codec::<Vec<Line>>::new(), "["), ErrorKind::Unbound);
    assert_eq!(kind(Codec::<Vec<Person>>::new().max_bytes(3), "none"), ErrorKind::Limit);
    assert_eq!(kind(Codec::<Vec<Person>>::new().max_depth(2), "[{tags: ["), ErrorKind::Limit);
}

/// Checks, for damaged replies in every dialect, that the items after the last restart are the list at `pointer`.
fn keeps_the_promise<T: BamlSchema, I: BamlSchema>(pointer: &str) {
    let (mut rng, mut given) = (SmallRng::seed_from_u64(14), 0);
    for dialect in DIALECTS.into_iter().filter(|&dialect| Codec::<T>::new().dialect(dialect).prepare().is_ok()) {
        let (codec, neutral) = (Codec::<T>::new().dialect(dialect), Codec::<T>::new().json_schema().unwrap());
        let mut documents = Documents::new(&neutral, 3);
        let mut document = || {
            T::from_json(&documents.valid().to_string())
                .and_then(|value| codec.encode_value(&value))
                .unwrap_or_default()
        };
        for round in 0..28 {
            let (json, draft) = (document(), document());
            let mut damage = Damage { rng: &mut rng, respells: round % 2 == 0 };
            let ((before, after), text) = (damage.surroundings(), damage.write(&json));
            let reply = match round % 7 {
                0 => format!("{json:#}"),
                1 => format!("{draft}</think>{text}"),
                2 => format!("{draft}\nCorrection:\n{json}"),
                3 => format!("```\n{json}\n```\nFor example:\n```\n{draft}\n```"),
                4 => format!("{{status: 'ok', result: {text}}}"),
                5 => json.as_array().map_or(text, |items| items.iter().map(|item| format!("{item}\n")).collect()),
                _ => format!("{before}{text}{after}"),
            };
            let mut items = codec.items::<I>(pointer).unwrap();
            let mut events: Vec<_> =
                chunks(&reply, &mut rng).into_iter().flat_map(|chunk| items.push(chunk).unwrap()).collect();
            let (last, outcome) = items.finish();
            assert!(round % 7 != 0 || last.is_empty(), "{dialect:?}: an item of {reply} came late");
            events.extend(last);
            let Ok(answer) = outcome else { continue };
            let answer = Codec::new().encode_value(&answer.value).unwrap();
            let list = answer.pointer(pointer).and_then(Value::as_array).into_iter().flatten().map(Value::to_string);
            let events = shown(events);
            let kept = events.rsplit(|event| event == "restart").next().unwrap();
            assert_eq!(kept, list.collect::<Vec<_>>(), "{dialect:?}: {reply}");
            given += kept.len();
        }
    }
    assert!(given > 30, "only {given} items at {pointer:?}");
}

#[test]
fn the_items_after_the_last_restart_are_the_list() {
    #[derive(BamlSchema)]
    struct Nested {
        pair: (bool, Option<Vec<(u32, String)>>),
        #[baml(flatten)]
        person: Person,
    }
    #[derive(BamlSchema, PartialEq, Eq, PartialOrd, Ord)]
    enum Side {
        Left,
    }
    keeps_the_promise::<Vec<Person>, Person>("");
    keeps_the_promise::<Vec<Job>, Job>("");
    keeps_the_promise::<Vec<Option<i64>>, Option<i64>>("");
    keeps_the_promise::<Vec<BTreeMap<String, Value>>, BTreeMap<String, Value>>("");
    keeps_the_promise::<Vec<Person>, String>("/0/tags");
    keeps_the_promise::<Section, Section>("/parts");
    keeps_the_promise::<Nested, (u32, String)>("/pair/1");
    keeps_the_promise::<Nested, String>("/tags");
    keeps_the_promise::<BTreeMap<Side, Vec<Sentiment>>, Sentiment>("/Left");
}

#[test]
fn a_respelt_key_gives_way_to_the_declared_one() {
    #[derive(BamlSchema)]
    struct Found {
        items: Vec<String>,
    }
    let mut items = Codec::<Found>::new().items::<String>("/items").unwrap();
    let mut events = items.push(r#"{"Items":["x"],"items":["a"]}"#).unwrap();
    events.extend(items.finish().0);
    assert!(matches!(&events[..], [.., ItemEvent::Restart, ItemEvent::Item(last)] if last == "a"), "{events:?}");
}
