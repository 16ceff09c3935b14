//! Which member is chosen, and which is blamed.

use super::{failure, issues, paths};
use baml_schema::BamlSchema;
use serde_json::Value;
use std::collections::BTreeMap;

#[derive(BamlSchema, Debug, PartialEq)]
struct Short {
    id: u8,
}

#[derive(BamlSchema, Debug, PartialEq)]
struct Long {
    id: u8,
    label: String,
}

#[derive(BamlSchema, Debug, PartialEq)]
#[baml(untagged)]
enum Best<A, B> {
    First(A),
    Second(B),
}

#[derive(BamlSchema, Debug, PartialEq)]
#[serde(untagged)]
enum Earliest<A, B> {
    First(A),
    Second(B),
}

const LONG: &str = r#"{"id": 1, "label": "a"}"#;

#[test]
fn baml_untagged_takes_the_member_that_leaves_fewest_keys_unread() {
    assert!(matches!(Best::<Short, Long>::from_json(LONG), Ok(Best::Second(_))));
    assert!(matches!(Best::<Long, Short>::from_json(LONG), Ok(Best::First(_))));
    assert!(matches!(Best::<Short, Value>::from_json(LONG), Ok(Best::Second(_))));
    assert!(matches!(Best::<Short, Long>::from_json(r#"{"id": 1, "label": 2}"#), Ok(Best::First(_))));
}

#[test]
fn unread_keys_count_at_any_depth() {
    type Deep<T> = BTreeMap<String, Vec<Option<T>>>;
    let json = format!(r#"{{"a": [null, {LONG}]}}"#);
    assert!(matches!(Best::<Deep<Short>, Deep<Long>>::from_json(&json), Ok(Best::Second(_))));
    type Inner = Deep<Earliest<Short, Long>>;
    assert!(matches!(Best::<Inner, Deep<Best<Short, Long>>>::from_json(&json), Ok(Best::Second(_))));
}

#[test]
fn a_tie_goes_to_the_first_declared() {
    assert_eq!(Best::<f64, u8>::from_json("1"), Ok(Best::First(1.0)));
    assert_eq!(Vec::<Best<u8, f64>>::from_json("[1.0, 300]"), Ok(vec![Best::First(1), Best::Second(300.0)]));
    assert!(matches!(Best::<Short, Short>::from_json(LONG), Ok(Best::First(_))));
}

#[test]
fn serde_untagged_takes_the_first_that_fits() {
    assert_eq!(Earliest::<Short, Long>::from_json(LONG), Ok(Earliest::First(Short { id: 1 })));
}

#[test]
fn a_failed_union_shows_the_issues_of_its_closest_member() {
    #[derive(BamlSchema)]
    #[baml(untagged)]
    enum Place {
        Named { name: String },
        Point { x: f64, y: f64 },
    }
    assert_eq!(
        issues::<Vec<Place>>(r#"[{"x": 1, "y": "2"}, {"name": 3}, 4]"#),
        [
            r#"/0/y: expected a number, found the string "2" (closest alternative: Point)"#,
            "/1/name: expected a string, found the number 3 (closest alternative: Named)",
            "/2: expected an object, found the number 4",
        ]
    );
    assert_eq!(issues::<Best<u8, Vec<bool>>>("null"), ["expected an integer or an array, found null"]);
}

#[test]
fn a_literal_field_works_as_a_tag() {
    #[derive(BamlSchema)]
    #[baml(literal = "cat")]
    struct Cat;
    #[derive(BamlSchema)]
    #[baml(literal = "dog")]
    struct Dog;
    #[derive(BamlSchema)]
    #[baml(untagged)]
    enum Pet {
        Cat { kind: Cat, name: String },
        Dog { kind: Dog, breed: String, tricks: u8, age: u8 },
    }
    assert_eq!(paths::<Pet>(r#"{"kind": "dog", "name": "Rex"}"#), ["/breed", "/tricks", "/age"]);
}

#[test]
fn a_misspelt_scalar_member_gets_its_nearest_name() {
    #[derive(BamlSchema)]
    enum Size {
        Small,
        Large,
    }
    #[derive(BamlSchema)]
    enum Color {
        Yellow,
    }
    assert_eq!(
        issues::<Best<Size, Color>>(r#""Yelow""#),
        [r#"expected "Small", "Large" or "Yellow", found the string "Yelow". Did you mean "Yellow"?"#]
    );
    assert_eq!(
        issues::<Best<u8, i8>>("300"),
        ["expected an integer from 0 to 255, found 300 (closest alternative: First)"]
    );
}

#[test]
fn a_wrong_tag_lists_the_right_ones() {
    #[derive(BamlSchema)]
    enum External {
        Stop,
        Move { x: u8 },
    }
    #[derive(BamlSchema)]
    #[baml(tag = "type", content = "data")]
    enum Adjacent {
        Stop,
        Move { x: u8 },
    }
    let expected = r#"expected "Stop" or an object with the key "Move""#;
    assert_eq!(
        issues::<External>(r#""Stpo""#),
        [format!(r#"{expected}, found the string "Stpo". Did you mean "Stop"?"#)]
    );
    assert_eq!(
        issues::<External>(r#"{"Mvoe": {"x": 1}}"#),
        [format!(r#"{expected}, found an object with the key "Mvoe". Did you mean "Move"?"#)]
    );
    assert_eq!(issues::<External>(r#""Move""#), [r#"expected an object with the key "Move", found the string "Move""#]);
    assert_eq!(paths::<External>(r#"{"Move": {"x": -1}, "Stop": null}"#), ["/Move/x", "/Stop"]);
    assert_eq!(
        issues::<Adjacent>(r#"{"data": {}, "type": "move"}"#),
        [r#"/type: expected "Stop" or "Move", found the string "move". Did you mean "Move"?"#]
    );
    assert_eq!(issues::<Adjacent>("{}"), [r#"/type: the field "type" is missing: expected "Stop" or "Move""#]);
    assert_eq!(paths::<Adjacent>(r#"{"data": {"x": null}, "type": "Move"}"#), ["/data/x"]);
}

#[test]
fn untagged_variants_catch_what_the_tagged_ones_do_not() {
    #[derive(BamlSchema, Debug, PartialEq)]
    #[baml(tag = "type")]
    enum Block {
        Text {
            text: String,
        },
        #[baml(untagged)]
        Unknown(BTreeMap<String, Value>),
    }
    assert_eq!(Block::from_json(r#"{"type":"Text","text":"a","extra":1}"#), Ok(Block::Text { text: "a".into() }));
    assert!(matches!(Block::from_json(r#"{"type":"Text","text":1}"#), Ok(Block::Unknown(_))));
    assert!(matches!(Block::from_json(r#"{"type":"Image"}"#), Ok(Block::Unknown(_))));
}

#[test]
fn a_union_that_holds_itself_in_place_still_ends() {
    #[derive(BamlSchema, Debug, PartialEq)]
    #[baml(untagged)]
    enum Looping {
        Again(Box<Looping>),
        List(Vec<Looping>),
        Leaf(u8),
    }
    #[derive(BamlSchema, Debug, PartialEq)]
    struct Count(Option<Box<Count>>);
    assert_eq!(Looping::from_json("[1]"), Ok(Looping::List(vec![Looping::Leaf(1)])));
    assert_eq!(failure::<Looping>("[true]").issues()[0].path(), "/0");
    assert!(crate::support::validator(&Looping::json_schema()).is_valid(&serde_json::json!([[1]])));
    assert_eq!(Count::from_json("null"), Ok(Count(None)));
    assert_eq!(issues::<Count>("1"), ["expected null, found the number 1"]);
}

#[test]
fn a_flattened_enum_blames_the_variant_whose_key_is_there() {
    #[derive(BamlSchema)]
    enum Mark {
        Unit,
        Dot { x: u8 },
        Line { x: u8, y: u8, z: u8 },
    }

    #[derive(BamlSchema)]
    struct Open {
        #[serde(flatten)]
        mark: Mark,
        #[serde(flatten)]
        rest: BTreeMap<String, Value>,
    }

    #[derive(BamlSchema)]
    struct Plain {
        id: u8,
        #[serde(flatten)]
        mark: Mark,
    }

    assert_eq!(paths::<Open>(r#"{"Dot": {"x": "no"}}"#), ["/Dot/x"]);
    assert_eq!(paths::<Open>(r#"{"a": 1, "Line": {}}"#), ["/Line/x", "/Line/y", "/Line/z"]);
    assert_eq!(paths::<Plain>(r#"{"Line": {}, "id": -1}"#), ["/id", "/Line/x", "/Line/y", "/Line/z"]);
    assert_eq!(
        issues::<Vec<Plain>>(r#"[{"id": 1}, 2]"#),
        [r#"/0: a key is missing: expected "Unit", "Dot" or "Line""#, "/1: expected an object, found the number 2"]
    );
}
