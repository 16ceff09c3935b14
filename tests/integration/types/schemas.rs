//! The neutral schema of each row of the type table, and of each kind of struct and enum.

use super::{byte, class, keys, of_type, schema};
use baml_schema::{Audio, BamlSchema, Base64, ByteList, Image, Pdf, Validated, Video};
use serde_json::{Map, Value, json};
use std::borrow::Cow;
use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, VecDeque};
use std::num::NonZero;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::{Arc, Mutex, RwLock};

/// Asserts that each of the types has the schema.
macro_rules! all_are {
    ($expected:expr => $($ty:ty),*) => {
        $(assert_eq!(schema::<$ty>(), $expected, stringify!($ty));)*
    };
}

#[derive(BamlSchema)]
struct Point {
    x: bool,
}

#[derive(BamlSchema, PartialEq, Eq, PartialOrd, Ord)]
enum Side {
    Buy,
    Sell,
}

#[derive(BamlSchema, PartialEq, Eq, PartialOrd, Ord)]
#[baml(literal = "cat")]
struct Cat;

fn point() -> Value {
    class(json!({"x": of_type("boolean")}))
}

fn tag(name: &str) -> Value {
    json!({"type": "string", "const": name})
}

fn closed(mut class: Value) -> Value {
    class["additionalProperties"] = false.into();
    class
}

#[test]
fn scalars() {
    #[derive(BamlSchema)]
    struct Unit;
    all_are!(of_type("boolean") => bool);
    all_are!(of_type("number") => f32, f64);
    all_are!(of_type("string") => String, str, &str, Cow<'_, str>, PathBuf, Box<str>, Arc<str>);
    all_are!(json!({"type": "string", "minLength": 1, "maxLength": 1}) => char);
    all_are!(of_type("null") => (), Unit, Option<()>);
    all_are!(json!({}) => Value, Option<Value>);
}

#[test]
fn an_integer_has_its_own_range() {
    macro_rules! ranges {
        ($($ty:ty)*) => {$(all_are!(json!({"type": "integer", "minimum": <$ty>::MIN, "maximum": <$ty>::MAX}) => $ty);)*};
    }
    ranges!(i8 i16 i32 i64 isize u8 u16 u32 u64 usize NonZero<u8> NonZero<u64>);
    all_are!(json!({"type": "integer", "minimum": -128, "maximum": 127, "not": {"const": 0}}) => NonZero<i8>);
    all_are!(json!({"type": "string", "pattern": "^-?(0|[1-9][0-9]*)$"}) => i128, u128);
}

#[test]
fn literals() {
    macro_rules! literals {
        ($($literal:expr => $name:literal, $value:expr;)*) => {$({
            #[derive(BamlSchema)]
            #[baml(literal = $literal)]
            struct Only;
            all_are!(json!({"type": $name, "const": $value}) => Only);
        })*};
    }
    literals! {
        "a" => "string", "a";
        7 => "integer", 7;
        -7 => "integer", -7;
        0xff => "integer", 255;
        18446744073709551615 => "integer", u64::MAX;
        0.5 => "number", 0.5;
        true => "boolean", true;
        -12i128 => "string", "-12";
    }
}

#[test]
fn pointers_and_cells_are_their_inner_types() {
    all_are!(byte() => Box<u8>, Rc<u8>, Arc<u8>, &u8, Cell<u8>, RefCell<u8>, Mutex<u8>, RwLock<u8>, Validated<u8>);
    all_are!(point() => Box<Point>, Arc<Mutex<Point>>, Validated<Point>);
}

#[test]
fn collections() {
    let flag = of_type("boolean");
    all_are!(json!({"type": "array", "items": flag}) => Vec<bool>, VecDeque<bool>, Box<[bool]>, [bool], &[bool]);
    all_are!(json!({"type": "array", "items": flag, "uniqueItems": true}) => BTreeSet<bool>, HashSet<bool>);
    all_are!(json!({"type": "array", "items": byte(), "minItems": 4, "maxItems": 4}) => [u8; 4]);
    all_are!(json!({"type": "object", "additionalProperties": flag}) => BTreeMap<String, bool>, HashMap<String, bool>);
    all_are!(json!({"type": "object", "additionalProperties": {}}) => Map<String, Value>);
    all_are!(json!({"type": "array", "items": byte()}) => ByteList);
    all_are!(json!({"type": "string", "contentEncoding": "base64"}) => Base64);
}

#[test]
fn only_the_trailing_optionals_of_a_tuple_may_be_absent() {
    let maybe = json!({"type": ["boolean", "null"]});
    #[derive(BamlSchema)]
    struct Triple(Option<bool>, u8, Option<bool>);
    all_are!(
        json!({"type": "array", "prefixItems": [maybe, byte(), maybe], "minItems": 2, "items": false})
        => (Option<bool>, u8, Option<bool>), Triple
    );
}

#[test]
fn map_keys_become_property_names() {
    #[derive(BamlSchema, PartialEq, Eq, PartialOrd, Ord)]
    struct Name(String);
    let keyed = |names| json!({"type": "object", "additionalProperties": byte(), "propertyNames": names});
    all_are!(keyed(json!({"type": "string", "enum": ["Buy", "Sell"]})) => BTreeMap<Side, u8>);
    all_are!(keyed(tag("cat")) => BTreeMap<Cat, u8>);
    all_are!(json!({"type": "object", "additionalProperties": byte()}) => BTreeMap<Name, u8>);
}

#[test]
fn null_joins_the_type_list_where_it_can() {
    all_are!(json!({"type": ["string", "null"]}) => Option<String>, Option<Option<Box<str>>>);
    all_are!(json!({"type": ["array", "null"], "items": of_type("boolean")}) => Option<Vec<bool>>);
    all_are!(json!({"type": ["string", "null"], "enum": ["Buy", "Sell", null]}) => Option<Side>);
    all_are!(json!({"anyOf": [tag("cat"), of_type("null")]}) => Option<Cat>);
    all_are!(json!({"anyOf": [{"$ref": "#/$defs/Point"}, of_type("null")], "$defs": {"Point": point()}}) => Option<Point>);
}

#[test]
fn a_field_that_admits_null_or_has_a_default_is_not_required() {
    type Maybe = Option<bool>;
    #[derive(BamlSchema)]
    struct Nullable(Option<u8>);
    #[derive(BamlSchema)]
    struct Fields {
        z: bool,
        aliased: Maybe,
        json: Value,
        boxed: Box<Option<bool>>,
        newtype: Nullable,
        unit: (),
        #[baml(default)]
        defaulted: bool,
        a: Vec<bool>,
    }
    let schema = schema::<Fields>();
    assert_eq!(schema["required"], json!(["z", "a"]));
    assert_eq!(keys(&schema["properties"]), ["z", "aliased", "json", "boxed", "newtype", "unit", "defaulted", "a"]);
    assert_eq!(schema["properties"]["defaulted"], json!({"type": "boolean", "default": false}));
}

#[test]
fn a_class_is_open_and_always_has_required() {
    #[derive(BamlSchema)]
    struct Empty {}
    #[derive(BamlSchema)]
    #[baml(deny_unknown_fields)]
    struct Closed {
        x: bool,
    }
    all_are!(json!({"type": "object", "properties": {}, "required": []}) => Empty);
    all_are!(closed(point()) => Closed);
}

#[test]
fn media_is_a_tagged_object_written_in_place() {
    let media = |kind| {
        let properties = json!({
            "kind": tag(kind),
            "source": {"type": "string", "enum": ["url", "base64"]},
            "value": of_type("string"),
            "mime": {"type": ["string", "null"]},
            "name": of_type("string"),
        });
        json!({"type": "object", "properties": properties, "required": ["kind", "source", "value", "mime"]})
    };
    all_are!(media("image") => Image);
    all_are!(media("audio") => Audio);
    all_are!(media("video") => Video);
    all_are!(json!({"type": "array", "items": media("pdf")}) => Vec<Pdf>);
}

#[test]
fn named_types_go_under_defs_and_inline_ones_do_not() {
    #[derive(BamlSchema)]
    struct Id(u8);
    #[derive(BamlSchema)]
    #[baml(inline)]
    struct Inline {
        x: bool,
    }
    #[derive(BamlSchema)]
    #[serde(transparent)]
    struct Transparent(u8);
    #[derive(BamlSchema)]
    struct Holder {
        id: Id,
        inline: Inline,
        transparent: Transparent,
    }
    let mut expected = class(json!({"id": {"$ref": "#/$defs/Id"}, "inline": point(), "transparent": byte()}));
    expected["$defs"] = json!({"Id": byte()});
    all_are!(expected => Holder);
    all_are!(byte() => Id);
}

#[test]
fn a_recursive_root_is_both_inline_and_defined() {
    #[derive(BamlSchema)]
    struct Tree {
        kids: Vec<Tree>,
    }
    #[derive(BamlSchema)]
    #[baml(inline)]
    struct Inline {
        kids: Vec<Inline>,
    }
    for (schema, name) in [(schema::<Tree>(), "Tree"), (schema::<Inline>(), "Inline")] {
        let mut expected = class(json!({"kids": {"type": "array", "items": {"$ref": format!("#/$defs/{name}")}}}));
        expected["$defs"] = json!({name: expected});
        assert_eq!(schema, expected);
    }
}

#[test]
fn the_four_enum_representations() {
    macro_rules! members {
        ($($tagging:tt)*) => {{
            #[derive(BamlSchema)]
            #[baml($($tagging)*)]
            enum Event {
                Stop,
                Go { x: bool },
            }
            schema::<Event>()["anyOf"].take()
        }};
    }
    assert_eq!(members!(), json!([tag("Stop"), closed(class(json!({"Go": point()})))]));
    let stop = class(json!({"t": tag("Stop")}));
    assert_eq!(members!(tag = "t"), json!([stop, class(json!({"t": tag("Go"), "x": of_type("boolean")}))]));
    assert_eq!(members!(tag = "t", content = "c"), json!([stop, class(json!({"t": tag("Go"), "c": point()}))]));
    #[derive(BamlSchema)]
    #[baml(untagged)]
    enum Untagged {
        Stop,
        Go { x: bool },
        Count(u8),
    }
    all_are!(json!({"anyOf": [point(), byte(), of_type("null")]}) => Untagged);
}

#[test]
fn inline_unions_join_and_equal_members_appear_once() {
    #[derive(BamlSchema)]
    #[baml(untagged, inline)]
    enum Inner {
        Maybe(Option<bool>),
        Text(String),
    }
    #[derive(BamlSchema)]
    #[baml(untagged)]
    enum Outer {
        Inner(Inner),
        Path(PathBuf),
        Count(u8),
    }
    #[derive(BamlSchema)]
    #[baml(untagged)]
    enum Twins {
        One(u8),
        Other(Box<u8>),
    }
    all_are!(json!({"anyOf": [of_type("boolean"), of_type("string"), byte(), of_type("null")]}) => Outer);
    all_are!(byte() => Twins);
}

#[test]
fn flattened_parts_merge_into_whole_objects() {
    #[derive(BamlSchema)]
    #[baml(tag = "t")]
    enum Action {
        Stop,
        Go { speed: u8 },
    }
    #[derive(BamlSchema)]
    struct Order {
        #[baml(flatten)]
        point: Point,
        #[baml(flatten)]
        action: Action,
        #[baml(flatten)]
        rest: BTreeMap<String, u8>,
    }
    let with_rest = |properties| {
        let mut class = class(properties);
        class["additionalProperties"] = byte();
        class
    };
    let stop = with_rest(json!({"x": of_type("boolean"), "t": tag("Stop")}));
    let go = with_rest(json!({"x": of_type("boolean"), "t": tag("Go"), "speed": byte()}));
    all_are!(json!({"anyOf": [stop, go]}) => Order);
}

#[test]
fn the_text_is_the_schema_and_is_built_once() {
    assert_eq!(serde_json::from_str::<Value>(Point::json_schema_text()).unwrap(), point());
    assert!(std::ptr::eq(Point::json_schema_text(), Point::json_schema_text()));
    assert_ne!(Vec::<Point>::json_schema_text(), Vec::<Side>::json_schema_text());
}
