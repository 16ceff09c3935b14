//! Constraints as JSON Schema keywords: each is written where it says exactly the same, and nowhere else.

use super::Colour;
use crate::support::validator;
use baml_schema::{BamlSchema, Codec, Validated};
use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet};
use std::convert::Infallible;
use std::net::IpAddr;
use std::num::NonZeroI8;

#[derive(BamlSchema)]
enum Open {
    Known,
    #[baml(other)]
    Other,
}

#[derive(BamlSchema)]
struct Point {
    x: f64,
}

#[derive(BamlSchema)]
#[baml(constraint = "this|length <= 9")]
struct Name(String);

#[derive(BamlSchema)]
#[baml(inline, constraint = "1 <= this < 10")]
struct Level(f64);

#[derive(BamlSchema)]
struct Nested(Vec<Nested>);

/// For each row, the keywords that the constraint adds to, or changes in, the schema of a field of that type.
macro_rules! adds {
    ($($ty:ty: $source:literal => $keywords:tt,)*) => {{
        #[derive(BamlSchema)]
        struct Plain($($ty,)* ());

        #[derive(BamlSchema)]
        struct Constrained($(#[baml(constraint = $source)] $ty,)* ());

        compare(&Plain::json_schema(), &Constrained::json_schema(), &[$(($source, json!($keywords))),*]);
    }};
}

#[track_caller]
fn compare(plain: &Value, constrained: &Value, rows: &[(&str, Value)]) {
    validator(constrained);
    for (index, (source, expected)) in rows.iter().enumerate() {
        let (before, after) = (&plain["prefixItems"][index], &constrained["prefixItems"][index]);
        let added = after.as_object().unwrap().iter().filter(|(key, value)| before.get(key) != Some(value));
        assert_eq!(
            &added.map(|(key, value)| (key, value.clone())).collect::<Value>(),
            expected,
            "row {index}: {source}"
        );
    }
}

fn property<T: BamlSchema>(name: &str) -> Value {
    T::json_schema()["properties"][name].take()
}

#[test]
fn integer_bounds_are_inclusive() {
    adds! {
        i32: "this > 0" => {"minimum": 1},
        i32: "this >= 0" => {"minimum": 0},
        i32: "this < 10" => {"maximum": 9},
        i32: "this <= -10" => {"maximum": -10},
        i32: "0 < this" => {"minimum": 1},
        i32: "0 <= this" => {"minimum": 0},
        i32: "10 > this" => {"maximum": 9},
        i32: "10 >= this" => {"maximum": 10},
        i32: "1 <= this <= 2 ** 4" => {"minimum": 1, "maximum": 16},
        i32: "this > 1.5 and this < 4.5" => {"minimum": 2, "maximum": 4},
        i32: "this >= -1.5 and this <= 4.5" => {"minimum": -1, "maximum": 4},
        i32: "this >= 2.0 and this < 5.0" => {"minimum": 2, "maximum": 4},
        i32: "this > 5 and this > 2 and this < 7 and this < 9" => {"minimum": 6, "maximum": 6},
        i32: "this > 2 and this > 5 and this < 9 and this < 7" => {"minimum": 6, "maximum": 6},
        u8: "-5 < this < 1000" => {},
        u64: "this < 18446744073709551615" => {"maximum": 18446744073709551614u64},
        i64: "this > 9007199254740992" => {"minimum": 9007199254740993u64},
        i64: "this < 1e18" => {"maximum": 999999999999999999u64},
        i64: "this < 1e300 and this > -10 ** 25" => {},
        i64: "this < 340282366920938463463374607431768211455" => {},
        NonZeroI8: "this >= -1" => {"minimum": -1},
        i128: "this > 0" => {},
    }
}

#[test]
fn float_bounds_keep_their_strictness() {
    adds! {
        f64: "this > 0" => {"exclusiveMinimum": 0},
        f64: "this >= 0.5" => {"minimum": 0.5},
        f64: "this < -0.5" => {"exclusiveMaximum": -0.5},
        f32: "this <= 0.1" => {"maximum": 0.1},
        f64: "0 <= this < 1 / 4" => {"minimum": 0, "exclusiveMaximum": 0.25},
        f64: "this >= 1 and this > 1" => {"exclusiveMinimum": 1},
        f64: "this > 1 and this >= 1.0" => {"exclusiveMinimum": 1},
        f64: "this > 0.5 and this >= 0.75 and this > 0.6" => {"minimum": 0.75},
        f64: "this <= 2.5 and this < 3" => {"maximum": 2.5},
        f64: "this < 1e300" => {"exclusiveMaximum": 1e300},
        f64: "this < 10 ** 20" => {"exclusiveMaximum": 1e20},
        f64: "this >= 9007199254740993" => {},
        f64: "this < 1 / 0" => {},
        Level: "this >= 0 and this <= 5" => {"maximum": 5},
    }
}

#[test]
fn multiples_are_for_integers() {
    adds! {
        i32: "this % 5 == 0" => {"multipleOf": 5},
        i32: "0 == this % -5" => {"multipleOf": 5},
        i32: "this % 4 == 0 and this % 6 == 0" => {"multipleOf": 12},
        i32: "this % 5 == 1" => {},
        i32: "this % 5 != 0" => {},
        i32: "this % 5 >= 0" => {},
        i32: "this % 0 == 0" => {},
        i32: "this % 2.5 == 0" => {},
        i32: "this // 5 == 0" => {},
        i32: "10 % this == 0" => {},
        i32: "(this + 1) % 5 == 0" => {},
        f64: "this % 5 == 0" => {},
        i128: "this % 5 == 0" => {},
    }
}

#[test]
fn lengths_go_by_the_kind_of_value() {
    adds! {
        String: "this|length > 0" => {"minLength": 1},
        String: "this|length != 0" => {"minLength": 1},
        String: "2 <= this|length < 10" => {"minLength": 2, "maxLength": 9},
        String: "this|length == 2" => {"minLength": 2, "maxLength": 2},
        String: "this|length == 0" => {"maxLength": 0},
        String: "this|length > 1 and this|length > 3 and this|length > 2" => {"minLength": 4},
        String: "this|length < 9 and this|length < 5 and this|length < 7" => {"maxLength": 4},
        String: "this|length >= 0 and this|length > -5" => {},
        String: "this|length < 0" => {},
        String: "this|length != 3" => {},
        String: "this|length == 2.5" => {},
        String: "this|trim|length > 0" => {},
        Vec<u16>: "1 <= this|length <= 5" => {"minItems": 1, "maxItems": 5},
        BTreeSet<u16>: "this|length < 3" => {"maxItems": 2},
        [u16; 3]: "1 <= this|length <= 5" => {},
        Vec<Infallible>: "this|length <= 5" => {},
        Vec<Infallible>: "this|length >= 1" => {"minItems": 1},
        Vec<u16>: "this|select(n => n > 1)|length > 0" => {},
        BTreeMap<String, u8>: "1 <= this|length <= 5" => {"minProperties": 1, "maxProperties": 5},
        Value: "this|length > 0" => {},
        IpAddr: "this|length < 20" => {},
    }
}

#[test]
fn listed_values_become_enum_or_const() {
    adds! {
        String: "this in ['a', 'b', 'a']" => {"enum": ["a", "b"]},
        String: "this == 'a'" => {"const": "a"},
        String: "['a', none]|contains(this)" => {"const": "a"},
        String: "this in ['a', 'b', 'c'] and this in ['d', 'c', 'b']" => {"enum": ["c", "b"]},
        String: "this in []" => {"enum": []},
        String: "this != 'a' and this not in ['b']" => {},
        String: "this in 'abc'" => {},
        String: "this|lower in ['a']" => {},
        u8: "this in [1, 2.0, 2.5]" => {"enum": [1, 2]},
        u8: "7 == this" => {"const": 7},
        u8: "this != 7" => {},
        f64: "this in [0.5, 1, 1.0]" => {"enum": [0.5, 1]},
        f64: "this in [1, 9007199254740993]" => {"const": 1},
        f64: "this in [0, 2] and this == -0.0" => {"const": -0.0},
        f64: "this in [1e300, 1.5, 2.5] and this in [2.5, 1.25]" => {"const": 2.5},
        i64: "this in [9007199254740992, 9007199254740993]" => {"enum": [9007199254740992u64, 9007199254740993u64]},
        bool: "this" => {"const": true},
        bool: "not this" => {"const": false},
        bool: "this != true" => {"const": false},
        bool: "this in [true]" => {"const": true},
        Value: "this" => {},
        Value: "this == 1" => {},
        Vec<u16>: "this == [1]" => {},
        IpAddr: "this == '::1'" => {},
    }
}

#[test]
fn an_enum_lists_the_wire_names_that_are_left() {
    adds! {
        Colour: "this in ['Blue', 'Red']" => {"enum": ["red", "blue"]},
        Colour: "this == 'Green'" => {"enum": ["green"]},
        Colour: "this != 'Green'" => {"enum": ["red", "blue"]},
        Colour: "this not in ['Red', 'Green']" => {"enum": ["blue"]},
        Colour: "this == 'Red' and this == 'Blue'" => {"enum": []},
        Open: "this != 'Known'" => {},
    }
}

#[test]
fn text_tests_become_patterns() {
    adds! {
        String: "this|matches('^[a-z]+$')" => {"pattern": "^[a-z]+$"},
        String: "this|startswith('a.b')" => {"pattern": r"^a\.b"},
        String: "this|endswith('(c)')" => {"pattern": r"\(c\)$"},
        String: r"'^$\\*+?[]{}|-' in this" => {"pattern": r"\^\$\\\*\+\?\[\]\{\}\|-"},
        String: "this|matches('a') and this|contains('b') and 'a' in this" => {"pattern": "a", "allOf": [{"pattern": "b"}]},
        String: "this|matches('(?i)a')" => {},
        String: "not this|matches('a')" => {},
        String: "'a' not in this" => {},
        String: "this|upper|matches('A')" => {},
        Vec<String>: "'a' in this" => {},
        IpAddr: "this|startswith('10.')" => {},
    }
}

#[test]
fn unique_items_needs_items_that_are_equal_just_when_their_json_is() {
    adds! {
        Vec<String>: "this|unique|length == this|length" => {"uniqueItems": true},
        Vec<i8>: "this|length == this|unique|length" => {"uniqueItems": true},
        Vec<f64>: "this|unique == this" => {"uniqueItems": true},
        Vec<Colour>: "this == this|unique" => {"uniqueItems": true},
        Vec<Option<Name>>: "this|unique == this" => {"uniqueItems": true},
        Vec<(bool, Vec<i8>)>: "this|unique == this" => {"uniqueItems": true},
        BTreeSet<i128>: "this|unique == this" => {},
        Vec<Point>: "this|unique == this" => {},
        Vec<Option<Point>>: "this|unique == this" => {},
        Vec<Vec<Point>>: "this|unique == this" => {},
        Vec<Open>: "this|unique == this" => {},
        Vec<BTreeSet<i8>>: "this|unique == this" => {},
        Vec<(bool, Option<bool>)>: "this|unique == this" => {},
        Vec<Nested>: "this|unique == this" => {},
        Vec<i8>: "this|unique != this" => {},
        Vec<i8>: "this|sort == this" => {},
        Vec<i8>: "this|unique|length < this|length" => {},
        Vec<i8>: "this|unique(n => n % 2)|length == this|length" => {},
        Vec<i8>: "this[1:]|unique|length == this|length" => {},
        Vec<i8>: "this[1:]|unique == this" => {},
    }
}

#[test]
fn only_a_part_joined_by_and_is_lowered() {
    fn limit() -> i32 {
        5
    }

    adds! {
        i32: "this > 0 and this * this != 4 and (this < 9 and this != 3)" => {"minimum": 1, "maximum": 8},
        i32: "this < 0 or this > 9" => {},
        i32: "this > 0 xor this > 9" => {},
        i32: "not (this > 0 and this < 9)" => {},
        i32: "this > 0 if true else this < 0" => {},
        i32: "this > super.0" => {},
        i32: "this > limit()" => {},
        i32: "this > 1 + this" => {},
        i32: "super.0 > 0" => {},
        i32: "1 > 0" => {},
        Point: "this.x > 0" => {},
    }
}

#[test]
fn an_optional_field_still_admits_null() {
    adds! {
        Option<u8>: "this > 0" => {"minimum": 1},
        Option<String>: "this in ['a', 'b']" => {"enum": ["a", "b", null]},
        Option<String>: "this == 'a'" => {"anyOf": [{"type": "string", "const": "a"}, {"type": "null"}]},
        Option<Colour>: "this != 'Red'" => {"enum": ["green", "blue", null]},
        Validated<Option<Vec<u16>>>: "this|length > 0" => {"minItems": 1},
        Option<Name>: "this|length > 0" => {"anyOf": [{"$ref": "#/$defs/Name", "minLength": 1}, {"type": "null"}]},
    }
}

#[test]
fn a_keyword_stands_beside_a_ref_and_leaves_its_target_alone() {
    #[derive(BamlSchema)]
    struct People {
        #[baml(constraint = "this|length > 1 and this.0|matches('^a')")]
        first: Name,
        second: Name,
    }

    let schema = People::json_schema();
    assert_eq!(schema["properties"]["first"], json!({"$ref": "#/$defs/Name", "minLength": 2, "pattern": "^a"}));
    assert_eq!(schema["properties"]["second"], json!({"$ref": "#/$defs/Name"}));
    assert_eq!(schema["$defs"]["Name"], json!({"type": "string", "maxLength": 9}));
}

#[test]
fn items_keys_and_values_take_keywords() {
    #[derive(BamlSchema)]
    struct Lists {
        #[baml(each(constraint = "this|length == 2", each(constraint = "this > 0")))]
        grid: Vec<Vec<f64>>,
        #[baml(keys(constraint = "this|length <= 3"), each(constraint = "this"))]
        flags: BTreeMap<String, bool>,
        #[baml(keys(constraint = "this != 'Red'"))]
        by_colour: BTreeMap<Colour, bool>,
        #[baml(each(constraint = "this > 0"))]
        holes: Vec<Option<f64>>,
    }

    let row =
        json!({"type": "array", "items": {"type": "number", "exclusiveMinimum": 0}, "minItems": 2, "maxItems": 2});
    assert_eq!(property::<Lists>("grid")["items"], row);
    assert_eq!(property::<Lists>("flags")["propertyNames"], json!({"type": "string", "maxLength": 3}));
    assert_eq!(property::<Lists>("flags")["additionalProperties"], json!({"type": "boolean", "const": true}));
    assert_eq!(property::<Lists>("by_colour")["propertyNames"]["enum"], json!(["green", "blue"]));
    // The constraint refuses null too, which `exclusiveMinimum` would not.
    assert_eq!(property::<Lists>("holes")["items"], json!({"type": ["number", "null"]}));
}

#[test]
fn a_type_s_constraint_on_one_field_goes_on_that_field() {
    #[derive(BamlSchema)]
    #[baml(constraint = "this.low > 0 and this.low < this.high and this.tags|unique == this.tags and this.on")]
    #[baml(constraint = "this.maybe > 0 and this.point.x > 0 and this.other|unique == this.tags")]
    struct Form {
        #[baml(alias = "from")]
        low: f64,
        high: f64,
        tags: Vec<String>,
        other: Vec<String>,
        on: bool,
        maybe: Option<f64>,
        point: Point,
    }

    #[derive(BamlSchema)]
    #[baml(constraint = "this != 'Off'")]
    enum Switch {
        On,
        Off,
    }

    assert_eq!(
        Form::json_schema()["properties"],
        json!({
            "from": {"type": "number", "exclusiveMinimum": 0},
            "high": {"type": "number"},
            "tags": {"type": "array", "items": {"type": "string"}, "uniqueItems": true},
            "other": {"type": "array", "items": {"type": "string"}},
            "on": {"type": "boolean", "const": true},
            "maybe": {"type": ["number", "null"]},
            "point": {"$ref": "#/$defs/Point"},
        })
    );
    assert_eq!(Switch::json_schema(), json!({"type": "string", "enum": ["On"]}));
}

#[test]
fn a_flattened_map_s_length_is_not_its_holder_s() {
    #[derive(BamlSchema)]
    struct Extras {
        id: bool,
        #[baml(flatten, constraint = "this|length <= 1")]
        rest: BTreeMap<String, bool>,
    }

    assert!(validator(&Extras::json_schema()).is_valid(&json!({"id": true, "a": true})));
}

#[derive(BamlSchema)]
#[baml(refs(labels = "Vec<String>", cap = "f64", colours = "Vec<Colour>", stock = "BTreeMap<String, u8>"))]
struct Ticket {
    #[baml(constraint = "this in labels")]
    label: String,
    #[baml(constraint = "this in labels|map(label => label|upper)[:1] and this|length <= cap")]
    loud: String,
    #[baml(constraint = "this < super.cap * 2")]
    cost: u8,
    #[baml(constraint = "this in colours")]
    colour: Colour,
    #[baml(constraint = "this in stock")]
    item: String,
}

#[test]
fn a_ref_that_the_codec_binds_is_a_literal() {
    let codec = Codec::<Ticket>::new().bind("labels", ["bug", "idea"]).bind("cap", 4.25);
    let codec = codec.bind("colours", [Colour::Blue, Colour::Red]).bind("stock", BTreeMap::from([("a", 1), ("b", 2)]));
    assert_eq!(
        codec.json_schema().unwrap()["properties"],
        json!({
            "label": {"type": "string", "enum": ["bug", "idea"]},
            "loud": {"type": "string", "const": "BUG", "maxLength": 4},
            "cost": {"type": "integer", "minimum": 0, "maximum": 8},
            "colour": {"type": "string", "enum": ["red", "blue"]},
            "item": {"type": "string", "enum": ["a", "b"]},
        })
    );
    let label = |codec: Codec<Ticket>| codec.json_schema().unwrap()["properties"]["label"].take();
    assert_eq!(label(codec.bind("labels", ["x", "y"]))["enum"], json!(["x", "y"]));
    assert_eq!(label(Codec::new().bind("cap", 1)), json!({"type": "string"}));
    assert_eq!(property::<Ticket>("label"), json!({"type": "string"}));
}

#[test]
fn each_rule_works_out_its_own_bound_from_a_ref() {
    #[derive(BamlSchema)]
    #[baml(refs(cap = "u8"))]
    struct Multiples {
        #[baml(constraint = "this <= cap * 1")]
        a: u8,
        #[baml(constraint = "this <= cap * 2")]
        b: u8,
        #[baml(constraint = "this <= cap * 3")]
        c: u8,
        #[baml(constraint = "this <= cap * 4")]
        d: u8,
        #[baml(constraint = "this <= cap * 5")]
        e: u8,
        #[baml(constraint = "this <= cap * 6")]
        f: u8,
    }

    // A mix-up depends on where the allocator puts things, and so may not show the first time.
    let codec = Codec::<Multiples>::new().bind("cap", 10);
    for _ in 0..20 {
        let schema = codec.json_schema().unwrap();
        let maxima = ["a", "b", "c", "d", "e", "f"].map(|name| schema["properties"][name]["maximum"].clone());
        assert_eq!(maxima, [10, 20, 30, 40, 50, 60]);
    }
}

#[test]
fn a_ref_that_a_holder_binds_too_is_not() {
    #[derive(BamlSchema)]
    struct Board {
        open: Ticket,
        #[baml(bind(labels = "['done']"))]
        closed: Ticket,
    }

    let schema = Codec::<Board>::new().bind("labels", ["bug"]).bind("cap", 1).json_schema().unwrap();
    assert_eq!(schema["$defs"]["Ticket"]["properties"]["label"], json!({"type": "string"}));
    assert_eq!(schema["$defs"]["Ticket"]["properties"]["cost"]["maximum"], 1);
}

#[test]
fn a_bound_value_on_a_scale_is_not_a_string_s_spelling() {
    #[derive(BamlSchema)]
    #[baml(refs(hosts = "Vec<IpAddr>"), constraint = "this in hosts")]
    struct Host(String);

    let codec = Codec::<Host>::new().bind("hosts", [IpAddr::from([0u16; 8])]);
    assert!(codec.decode(r#""0::0""#).is_ok());
    assert_eq!(codec.json_schema(), Ok(json!({"type": "string"})));
}

#[test]
fn warnings_add_no_keyword_and_prompts_show_no_constraint() {
    macro_rules! form {
        ($($attribute:meta)?) => {{
            #[derive(BamlSchema)]
            struct Form {
                $(#[$attribute])?
                colour: Validated<Colour>,
            }

            (Form::json_schema(), Form::output_format())
        }};
    }

    assert_eq!(form!(baml(constraint("this == 'Red'", warning))), form!());
    assert_eq!(form!(baml(constraint = "this == 'Red'")).1, form!().1);
}

#[test]
fn a_type_s_own_keywords_are_kept() {
    assert_eq!(u8::json_schema(), json!({"type": "integer", "minimum": 0, "maximum": 255}));
    assert_eq!(NonZeroI8::json_schema()["not"], json!({"const": 0}));
    assert_eq!(std::num::NonZeroU8::json_schema(), json!({"type": "integer", "minimum": 1, "maximum": 255}));
    assert_eq!(char::json_schema(), json!({"type": "string", "minLength": 1, "maxLength": 1}));
    assert_eq!(std::net::Ipv4Addr::json_schema()["format"], "ipv4");
    assert_eq!(baml_schema::Base64::json_schema()["contentEncoding"], "base64");
}

#[test]
fn a_text_type_s_own_pattern_is_kept() {
    let schema = validator(&IpAddr::json_schema());
    assert!(schema.is_valid(&json!("192.0.2.1")));
    assert!(!schema.is_valid(&json!("not an address")));
}

#[test]
fn a_bound_on_a_nested_field_stays_off_the_holder_s_field_of_that_name() {
    #[derive(BamlSchema)]
    #[baml(constraint = "this.centre.x >= 0")]
    struct Circle {
        centre: Point,
        x: f64,
    }

    assert_eq!(property::<Circle>("x"), json!({"type": "number"}));
}

#[test]
fn the_size_of_a_map_that_travels_as_entries_bounds_their_list() {
    #[derive(BamlSchema)]
    struct Stock {
        #[baml(constraint = "this|length <= 3")]
        counts: BTreeMap<String, u8>,
    }

    let schema = Codec::<Stock>::new().dialect(baml_schema::Dialect::OpenAi).json_schema().unwrap();
    assert_eq!(schema["properties"]["counts"]["maxItems"], 3);
}

#[test]
fn the_parts_without_a_keyword_are_enforced_beside_those_with_one() {
    #[derive(BamlSchema)]
    struct Seat {
        #[baml(constraint = "this > 0 and this * this != 169")]
        row: u8,
    }

    assert_eq!(property::<Seat>("row")["minimum"], 1);
    assert!(Seat::from_json(r#"{"row": 12}"#).is_ok());
    assert!(Seat::from_json(r#"{"row": 13}"#).is_err());
}
