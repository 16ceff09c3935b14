//! The canonical form: its table, its order, and what it loses.

use super::{admits, codec, schema, travels_as};
use baml_schema::BamlSchema;
use baml_schema::Dialect::Canonical;
use serde_json::{Value, json};
use std::collections::{BTreeMap, HashMap, VecDeque};
use std::convert::Infallible;

fn of<T: BamlSchema>() -> Value {
    schema::<T>(Canonical)
}

#[track_caller]
fn assert_same_bytes<A: BamlSchema, B: BamlSchema>() {
    assert_eq!(of::<A>().to_string(), of::<B>().to_string());
}

fn closed(properties: Value, required: &[&str]) -> Value {
    json!({"type": "object", "properties": properties, "required": required, "additionalProperties": {"not": {}}})
}

#[derive(BamlSchema, Debug, PartialEq)]
#[baml(untagged)]
enum Or<A, B> {
    First(A),
    Second(B),
}

macro_rules! literals {
    ($($name:ident = $value:literal),*) => {$(
        #[derive(BamlSchema, Debug, PartialEq)]
        #[baml(literal = $value)]
        struct $name;
    )*};
}

literals!(A = "a", B = "b", True = true, False = false, Seven = 7, Ten = 10, Half = 0.5, One = 1.0, BigTen = 10i128);
literals!(Max = 9007199254740993i128, Zero = 0, MinusZero = -0.0);

#[test]
fn the_example() {
    /// Left out.
    #[derive(BamlSchema, Debug, PartialEq)]
    struct Entry {
        /// So is this.
        note: Option<String>,
        id: i128,
    }
    assert_eq!(of::<Entry>(), closed(json!({"id": {"type": "integer"}, "note": {"type": "string"}}), &["id"]));
    travels_as(Canonical, &Entry { note: None, id: -4 }, json!({"id": -4}));
    let wide = Entry { note: Some("n".into()), id: i128::MAX };
    let text = codec(Canonical).encode(&wide).unwrap();
    assert_eq!(text, r#"{"note":"n","id":170141183460469231731687303715884105727}"#);
    assert_eq!(codec(Canonical).decode(&text), Ok(wide));
    assert!(codec::<Entry>(Canonical).decode(r#"{"id": 1, "other": 2}"#).is_err());
    assert!(codec::<Entry>(Canonical).decode(r#"{"id": "1"}"#).is_err());
}

#[test]
fn scalars_and_constants() {
    assert_eq!(of::<bool>(), json!({"type": "boolean"}));
    assert_eq!(of::<f64>(), json!({"type": "number"}));
    assert_eq!(of::<String>(), json!({"type": "string"}));
    assert_eq!(of::<i128>(), json!({"type": "integer"}));
    assert_eq!(of::<i64>(), json!({"type": "integer"}));
    assert_eq!(of::<u8>(), json!({"type": "integer", "minimum": 0, "maximum": 255}));
    assert_eq!(of::<Value>(), json!({}));
    assert_eq!(of::<()>(), json!({"const": null}));
    assert_eq!(of::<A>(), json!({"const": "a"}));
    assert_eq!(of::<True>(), json!({"const": true}));
    assert_eq!(of::<Half>(), json!({"const": 0.5}));
    assert_eq!(of::<One>().to_string(), r#"{"const":1}"#);
    travels_as(Canonical, &BigTen, json!(10));
}

#[test]
fn a_type_without_values_is_not_anything() {
    #[derive(BamlSchema, Debug, PartialEq)]
    struct Undefined {
        never: Option<Infallible>,
    }
    assert_eq!(of::<Undefined>(), closed(json!({"never": {"not": {}}}), &[]));
    travels_as(Canonical, &Undefined { never: None }, json!({}));
    assert_eq!(of::<Vec<Infallible>>(), json!({"type": "array", "items": {"not": {}}}));
}

#[test]
fn a_struct_requires_the_keys_that_exclude_absence() {
    #[derive(BamlSchema)]
    struct Record {
        unit: (),
        any: Value,
        maybe: Option<Value>,
        #[baml(default)]
        flag: bool,
        #[baml(flatten)]
        rest: BTreeMap<String, f64>,
    }
    let properties = json!({"any": {}, "flag": {"type": "boolean"}, "maybe": {}, "unit": {"const": null}});
    let expected = json!({
        "type": "object", "properties": properties, "required": ["any", "unit"], "additionalProperties": {"type": "number"}
    });
    assert_eq!(of::<Record>(), expected);
}

#[test]
fn lists_maps_and_tuples() {
    assert_eq!(of::<Vec<bool>>(), json!({"type": "array", "items": {"type": "boolean"}}));
    assert_eq!(of::<HashMap<String, f64>>(), json!({"type": "object", "additionalProperties": {"type": "number"}}));
    let prefix = json!([{"type": "number"}, {"type": "string"}]);
    assert_eq!(
        of::<(f64, String)>(),
        json!({"type": "array", "prefixItems": prefix, "minItems": 2, "items": {"not": {}}})
    );
}

#[test]
fn absence_is_kept_only_at_the_end_of_a_tuple() {
    assert_eq!(of::<(String, Option<f64>)>()["minItems"], 1);
    assert_eq!(codec(Canonical).decode(r#"["x"]"#), Ok(("x".to_owned(), None::<f64>)));
    assert_eq!(of::<(Option<f64>, String)>()["minItems"], 2);
    travels_as(Canonical, &(None::<f64>, "x".to_owned()), json!([null, "x"]));
}

#[test]
fn a_bigint_constant_becomes_the_nearest_double() {
    #[derive(BamlSchema, Debug, PartialEq)]
    struct Lesson {
        id: i128,
        max: Max,
        note: Option<String>,
    }
    let properties =
        json!({"id": {"type": "integer"}, "max": {"const": 9007199254740992u64}, "note": {"type": "string"}});
    assert_eq!(of::<Lesson>(), closed(properties, &["id", "max"]));
    assert!(admits(&of::<Max>(), &codec(Canonical).encode_value(&Max).unwrap()));
    for text in ["9007199254740992", "9007199254740993"] {
        assert_eq!(codec(Canonical).decode(text), Ok(Max));
    }
}

#[test]
fn minus_zero_is_a_constant_of_its_own_that_admits_zero() {
    assert_eq!(of::<MinusZero>().to_string(), r#"{"const":-0.0}"#);
    assert!(admits(&of::<MinusZero>(), &json!(0)));
    assert_eq!(codec(Canonical).decode("0"), Ok(MinusZero));
    assert_same_bytes::<Or<Zero, MinusZero>, Or<MinusZero, Zero>>();
}

#[test]
fn nan_and_the_infinities_are_not_json() {
    for number in [f64::NAN, f64::INFINITY, f64::NEG_INFINITY] {
        assert!(codec(Canonical).encode(&number).is_err());
    }
}

#[test]
fn a_union_is_flat_and_ordered_by_kind() {
    type All = Or<Or<BTreeMap<String, bool>, Or<i128, Vec<bool>>>, Or<Option<String>, Or<f64, bool>>>;
    let expected = json!({"anyOf": [
        {"const": null}, {"type": "boolean"}, {"type": "number"}, {"type": "string"}, {"type": "integer"},
        {"type": "array", "items": {"type": "boolean"}}, {"type": "object", "additionalProperties": {"type": "boolean"}},
    ]});
    assert_eq!(of::<All>(), expected);
    let constants = json!({"anyOf": [{"const": 0.5}, {"const": 7}, {"const": 10}, {"const": "a"}, {"const": "b"}]});
    assert_eq!(of::<Or<Or<B, Ten>, Or<Or<Seven, A>, Half>>>(), constants);
}

#[derive(BamlSchema)]
struct Holder<T> {
    held: T,
}

#[test]
fn a_member_that_another_covers_is_absorbed() {
    assert_same_bytes::<Or<True, False>, bool>();
    assert_same_bytes::<Or<True, bool>, bool>();
    assert_same_bytes::<Or<A, String>, String>();
    assert_same_bytes::<Or<char, String>, String>();
    assert_same_bytes::<Or<Or<Half, Seven>, f64>, f64>();
    assert_same_bytes::<Or<Or<Seven, u8>, i32>, i32>();
    assert_same_bytes::<Or<Option<Vec<A>>, Value>, Value>();
    assert_same_bytes::<Or<Vec<A>, Vec<String>>, Vec<String>>();
    assert_same_bytes::<Or<(A, B), Vec<String>>, Vec<String>>();
    assert_same_bytes::<Or<Holder<A>, Holder<Option<String>>>, Holder<Option<String>>>();
    assert_same_bytes::<Or<Holder<A>, BTreeMap<String, String>>, HashMap<String, String>>();
}

#[test]
fn an_object_is_absorbed_by_whichever_member_has_room_for_its_keys() {
    #[derive(BamlSchema)]
    #[baml(tag = "held")]
    enum Tagged {
        #[baml(alias = "a")]
        First,
        #[baml(alias = "b")]
        Second,
    }
    #[derive(BamlSchema)]
    struct Tag<T> {
        held: T,
    }
    #[derive(BamlSchema)]
    struct Rest {
        other: Option<bool>,
        #[baml(flatten)]
        rest: BTreeMap<String, String>,
    }
    assert_same_bytes::<Or<Tagged, Tag<Or<B, A>>>, Tag<Or<A, B>>>();
    assert_same_bytes::<Or<Tagged, Tag<String>>, Tag<String>>();
    assert_same_bytes::<Or<Tagged, Rest>, Rest>();
    assert_same_bytes::<Or<Tagged, Value>, Value>();
    assert_same_bytes::<Or<Tagged, Tag<Or<B, Seven>>>, Or<Tag<A>, Tag<Or<B, Seven>>>>();
    assert_same_bytes::<Or<Vec<Tagged>, Vec<Option<Tagged>>>, Vec<Option<Tagged>>>();
    assert_same_bytes::<Or<Vec<Tagged>, Vec<Rest>>, Vec<Rest>>();
    assert_same_bytes::<Or<Tag<Option<Infallible>>, Holder<Option<u8>>>, Holder<Option<u8>>>();
}

#[test]
fn members_that_only_overlap_stay() {
    let members = |schema: Value| schema["anyOf"].as_array().map(Vec::len);
    assert_eq!(members(of::<Or<i8, u8>>()), Some(2));
    assert_eq!(members(of::<Or<Half, i64>>()), Some(2));
    assert_eq!(members(of::<Or<Vec<Or<A, B>>, Vec<Or<A, Seven>>>>()), Some(2));
    assert_eq!(members(of::<Or<Vec<A>, (String, String)>>()), Some(2));
    assert_eq!(members(of::<Or<Holder<Option<A>>, Holder<String>>>()), Some(2));
    assert_eq!(members(of::<Or<Holder<Holder<Vec<i8>>>, Holder<Holder<Vec<u16>>>>>()), Some(2));
}

#[test]
fn names_order_and_nesting_leave_no_trace() {
    #[derive(BamlSchema)]
    #[baml(rename_all = "lowercase")]
    enum Letter {
        B,
        A,
    }
    #[derive(BamlSchema)]
    struct Left {
        letter: Letter,
        sizes: Vec<i64>,
        #[baml(constraint = "this in ['b', 'a']")]
        listed: String,
        maybe: Option<Or<bool, f64>>,
    }
    #[derive(BamlSchema)]
    struct Sizes(VecDeque<i128>);
    #[derive(BamlSchema)]
    struct Part {
        sizes: Sizes,
        listed: Letter,
    }
    #[derive(BamlSchema)]
    struct Right {
        maybe: Or<Option<f64>, bool>,
        #[baml(flatten)]
        part: Part,
        #[baml(alias = "letter")]
        other: Or<A, B>,
    }
    assert_same_bytes::<Left, Right>();
    assert_same_bytes::<Or<Left, Holder<A>>, Or<Holder<A>, Or<Right, Left>>>();
}

#[derive(BamlSchema)]
struct Tree {
    kids: Vec<Tree>,
    label: Holder<String>,
}

#[test]
fn only_a_recursive_type_is_defined_and_it_is_written_once() {
    let label = closed(json!({"held": {"type": "string"}}), &["held"]);
    let tree =
        closed(json!({"kids": {"type": "array", "items": {"$ref": "#/$defs/0"}}, "label": label}), &["kids", "label"]);
    assert_eq!(of::<Tree>(), json!({"$ref": "#/$defs/0", "$defs": {"0": tree}}));
    assert_eq!(of::<Vec<Tree>>(), json!({"type": "array", "items": {"$ref": "#/$defs/0"}, "$defs": {"0": tree}}));

    #[derive(BamlSchema)]
    #[baml(untagged)]
    enum Nest {
        Many(Vec<Nest>),
        One(bool),
    }
    let nest = json!({"anyOf": [{"type": "boolean"}, {"type": "array", "items": {"$ref": "#/$defs/0"}}]});
    assert_eq!(of::<Nest>(), json!({"$ref": "#/$defs/0", "$defs": {"0": nest}}));
}

#[test]
fn recursive_types_are_compared_by_their_values() {
    #[derive(BamlSchema)]
    struct Even {
        label: Holder<String>,
        kids: Vec<Odd>,
    }
    #[derive(BamlSchema)]
    struct Odd {
        kids: Vec<Even>,
        label: Holder<String>,
    }
    #[derive(BamlSchema)]
    struct Narrow {
        kids: Vec<Narrow>,
        label: Holder<A>,
    }
    assert_same_bytes::<Tree, Even>();
    assert_same_bytes::<(Tree, Tree), (Odd, Tree)>();
    assert_same_bytes::<Or<Narrow, Odd>, Tree>();
}

#[test]
fn a_holders_keywords_reach_a_named_list() {
    #[derive(BamlSchema)]
    #[baml(constraint = "this|length <= 5")]
    struct Few(Vec<bool>);
    #[derive(BamlSchema)]
    struct Named {
        #[baml(constraint = "this|length >= 1 and this|length <= 9")]
        held: Few,
    }
    let few = json!({"type": "array", "items": {"type": "boolean"}, "minItems": 1, "maxItems": 5});
    assert_eq!(of::<Named>(), closed(json!({"held": few}), &["held"]));
}
