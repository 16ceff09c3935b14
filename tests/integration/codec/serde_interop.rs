//! Under declared naming, we and serde each read what the other writes.

use crate::documents::Documents;
use baml_schema::{BamlSchema, Codec, Naming, Validated};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Debug;

/// Declares each type with both sets of derives.
macro_rules! both {
    ($($item:item)*) => {$(
        #[derive(BamlSchema, Serialize, Deserialize, Clone, Debug, PartialEq)]
        $item
    )*};
}

/// Both read this text as one value, and write that value alike.
#[track_caller]
fn agree_on<T: BamlSchema + Serialize + DeserializeOwned + Debug + PartialEq>(text: &str) {
    let codec = Codec::<T>::new().naming(Naming::Declared);
    let value: T = serde_json::from_str(text).unwrap_or_else(|error| panic!("{text}: {error}"));
    assert_eq!(codec.decode(text).as_ref(), Ok(&value), "{text}");
    let (ours, theirs) = (codec.encode(&value).unwrap(), serde_json::to_string(&value).unwrap());
    assert_eq!(serde_json::from_str::<Value>(&ours).unwrap(), serde_json::from_str::<Value>(&theirs).unwrap());
    assert_eq!(codec.decode(&theirs).unwrap(), serde_json::from_str::<T>(&ours).unwrap(), "{ours}");
}

#[track_caller]
fn agree<T: BamlSchema + Serialize + DeserializeOwned + Debug + PartialEq>() {
    for text in documents(&Codec::<T>::new().naming(Naming::Declared).json_schema().unwrap()) {
        agree_on::<T>(&text);
    }
}

#[track_caller]
fn documents(schema: &Value) -> Vec<String> {
    let mut documents = Documents::new(schema, 5);
    (0..40).map(|_| documents.valid().to_string()).collect()
}

both! {
    #[derive(Default)]
    struct Point { x: i8, y: Option<i8> }
    struct Unit;
    struct Newtype(u8);
    #[derive(Eq, PartialOrd, Ord)]
    enum Color { Red, #[serde(rename = "vert")] Green }
}

#[test]
fn plain_types() {
    both! {
        struct Pair(u8, String);
        struct Nothing();
        struct Plain {
            #[baml(alias = "ignored")]
            point: Point,
            #[baml(skip)]
            numbers: (u64, i64, f32, f64),
            unit: [Unit; 1],
            newtype: Newtype,
            pair: Pair,
            nothing: Nothing,
            letter: char,
            set: BTreeSet<Color>,
            map: BTreeMap<Color, [bool; 2]>,
            validated: Validated<String>,
            bytes: (baml_schema::Base64, baml_schema::ByteList),
            image: Option<baml_schema::Image>,
            json: Vec<Value>,
        }
    }
    agree::<Plain>();
}

#[test]
#[allow(non_snake_case, non_camel_case_types, reason = "the case rules must hold for any name")]
fn every_case_of_rename_all() {
    macro_rules! cases {
        ($($case:literal)*) => {$({
            both! {
                #[serde(rename_all = $case)]
                enum Renamed {
                    HTTPServer2Go,
                    snake_cased,
                    #[serde(rename_all = $case)]
                    XYz { two_words: u8, _lead__double_: u8, mixedCase_9x: u8, r#type: u8, größe_é: u8 },
                }
            }
            agree::<Renamed>();
        })*};
    }
    cases!("lowercase" "UPPERCASE" "PascalCase" "camelCase" "snake_case" "SCREAMING_SNAKE_CASE" "kebab-case" "SCREAMING-KEBAB-CASE");
}

#[test]
fn renames_and_aliases() {
    both! {
        #[serde(rename_all(serialize = "snake_case", deserialize = "snake_case"), rename_all_fields = "camelCase")]
        enum Names {
            #[serde(alias = "old", alias = "older")]
            SharedCase { first_name: u8, #[serde(rename = "id", alias = "key")] own_name: u8 },
            #[serde(rename(serialize = "own", deserialize = "own"), rename_all = "UPPERCASE")]
            OwnCase { first_name: u8 },
            #[serde(alias = "nil")]
            Nothing,
        }
    }
    agree::<Names>();
    agree_on::<Vec<Names>>(r#"[{"older": {"firstName": 1, "key": 2}}, "nil"]"#);
}

#[test]
fn defaults_and_skips() {
    fn seven() -> u8 {
        7
    }
    both! {
        #[serde(deny_unknown_fields)]
        struct Fields {
            #[serde(default)] empty: String,
            #[serde(default = "seven")] function: u8,
            #[serde(skip)] skipped: u8,
            #[serde(skip, default = "seven")] skipped_seven: u8,
            #[serde(skip_serializing, skip_deserializing)] both_ways: u8,
            #[serde(skip_serializing, default)] unwritten: u8,
            #[serde(skip_serializing)] unwritten_option: Option<u8>,
            #[serde(skip_serializing_if = "Option::is_none")] maybe: Option<u8>,
            #[serde(default, skip_serializing_if = "Vec::is_empty")] list: Vec<bool>,
        }
        struct Positions(u8, #[serde(skip)] bool, #[serde(default = "seven")] u8);
        enum Variants { #[serde(skip)] Hidden(u8), Shown(u8, #[serde(skip)] u8, bool) }
    }
    #[derive(BamlSchema, Serialize, Deserialize, Debug, PartialEq)]
    #[serde(default = "Whole::start")]
    struct Whole {
        count: u8,
        label: Option<String>,
        #[serde(skip)]
        skipped: u8,
    }
    impl Whole {
        fn start() -> Whole {
            Whole { count: 1, label: Some("a".into()), skipped: 2 }
        }
    }
    agree::<(Fields, Whole, Positions, Variants)>();
}

#[test]
fn enum_representations() {
    macro_rules! representations {
        ($([$($tagging:tt)*] { $($extra:tt)* })*) => {$({
            both! {
                #[serde($($tagging)*)]
                enum Event {
                    Idle,
                    Fields { a: u8, b: Option<Color> },
                    Struct(Point),
                    Map(BTreeMap<String, u8>),
                    Empty {},
                    $($extra)*
                }
            }
            agree::<Vec<Event>>();
        })*};
    }
    representations! {
        [] { Scalar(u8), Maybe(Option<u8>), Tuple(u8, bool), #[serde(untagged)] Flag(bool) }
        [tag = "type"] { Unit(Unit), #[serde(other)] Other }
        [tag = "type", deny_unknown_fields] { #[serde(untagged)] Flag(bool) }
        [tag = "t", content = "c"] { Scalar(u8), Maybe(Option<u8>), Tuple(u8, bool), #[serde(other)] Other }
        [untagged] { Scalar(u8), Text(String), Flag(bool) }
    }
    both! {
        enum Level { Low, #[serde(other)] Unknown }
        #[serde(tag = "type", rename = "note")]
        struct Tagged { text: String }
        #[serde(tag = "outer")]
        enum Outer { Inner(Inner) }
        #[serde(tag = "inner")]
        enum Inner { A { a: u8 }, B }
    }
    agree::<(Level, Tagged, Outer)>();
}

#[test]
fn flatten() {
    both! {
        #[serde(tag = "op")]
        enum Internal { Get { key: u8 }, Flush }
        #[serde(tag = "t", content = "c")]
        enum Adjacent { Count(u8), Zero }
        enum External { Circle(f64), Square { side: u8 }, Blank }
        struct WithRest { id: u8, #[serde(flatten)] point: Point, #[serde(flatten)] rest: Map<String, Value> }
        struct With<T> { id: u8, #[serde(flatten)] part: T }
    }
    agree::<(WithRest, With<Internal>, With<Adjacent>, With<External>, With<Box<Point>>)>();
}

#[test]
fn transparent_and_conversions() {
    mod text {
        pub fn serialize<S: serde::Serializer>(number: &u8, serializer: S) -> Result<S::Ok, S::Error> {
            serializer.collect_str(number)
        }

        pub fn deserialize<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<u8, D::Error> {
            <String as serde::Deserialize>::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
        }
    }
    both! {
        #[serde(transparent)]
        struct Transparent { #[serde(skip)] cache: u8, point: Point }
        #[serde(from = "Vec<bool>", into = "Vec<bool>")]
        struct Flags { flags: Vec<bool> }
        #[serde(try_from = "u8", into = "u8")]
        enum Bit { Off, On }
        struct Custom { #[serde(with = "text")] #[baml(via_str)] number: u8 }
    }
    impl From<Vec<bool>> for Flags {
        fn from(flags: Vec<bool>) -> Flags {
            Flags { flags }
        }
    }
    impl From<Flags> for Vec<bool> {
        fn from(flags: Flags) -> Vec<bool> {
            flags.flags
        }
    }
    impl TryFrom<u8> for Bit {
        type Error = &'static str;

        fn try_from(number: u8) -> Result<Bit, &'static str> {
            [Bit::Off, Bit::On].get(usize::from(number)).cloned().ok_or("not a bit")
        }
    }
    impl From<Bit> for u8 {
        fn from(bit: Bit) -> u8 {
            bit as u8
        }
    }
    agree::<(Transparent, Flags)>();
    agree_on::<(Bit, Custom)>(r#"[1, {"number": "7"}]"#);
    assert_eq!(Bit::from_json("2").unwrap_err().to_string(), "not a bit");
}
