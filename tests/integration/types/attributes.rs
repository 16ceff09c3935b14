//! Naming, skipping, defaults and conversions.

use super::{assert_round_trip, byte, declared_schema, keys, of_type, reencoded, schema};
use baml_schema::{BamlSchema, Base64, ByteList, Codec, ErrorKind, Naming, Validated};
use serde_json::json;
use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::num::ParseIntError;
use std::path::PathBuf;
use std::sync::Arc;

#[test]
fn each_naming_picks_its_names() {
    #[derive(BamlSchema)]
    #[serde(rename_all = "kebab-case")]
    #[baml(rename_all = "camelCase")]
    struct Names {
        by_case: u8,
        #[serde(rename = "serde", alias = "also")]
        by_serde: u8,
        #[serde(rename = "loses")]
        #[baml(alias = "baml")]
        by_both: u8,
    }
    assert_eq!(keys(&schema::<Names>()["properties"]), ["byCase", "serde", "baml"]);
    assert_eq!(keys(&declared_schema::<Names>()["properties"]), ["by-case", "serde", "loses"]);
    assert_eq!(reencoded::<Names>(r#"{"byCase":1,"also":2,"baml":3}"#), r#"{"byCase":1,"serde":2,"baml":3}"#);
    assert!(Names::from_json(r#"{"byCase":1,"serde":2,"by_both":3}"#).is_err(), "an alias renames");
    assert!(Names::from_json(r#"{"byCase":1,"serde":2,"also":2,"baml":3}"#).is_err(), "one field, given twice");
}

#[test]
fn baml_tagging_wins_over_serdes() {
    #[derive(BamlSchema)]
    #[serde(tag = "theirs")]
    #[baml(untagged)]
    enum Untagged {
        A { x: u8 },
    }
    #[derive(BamlSchema)]
    #[serde(untagged)]
    #[baml(tag = "ours")]
    enum Tagged {
        A { x: u8 },
    }
    assert_round_trip::<Untagged>(r#"{"x":1}"#);
    assert_round_trip::<Tagged>(r#"{"ours":"A","x":1}"#);
}

#[test]
fn declared_naming_brings_back_what_it_can_of_the_skipped() {
    #[derive(Default)]
    struct Foreign;
    #[derive(BamlSchema)]
    struct Skipping<T: Default, U: BamlSchema + Default> {
        #[baml(skip)]
        plain: u8,
        #[baml(skip)]
        foreign: Foreign,
        #[baml(skip)]
        unbounded: T,
        #[baml(skip)]
        bounded: U,
        #[serde(skip)]
        secret: u8,
        #[baml(skip, default = 7)]
        seven: u8,
    }
    type Instance = Skipping<u8, u8>;
    let all = r#"{"plain":1,"foreign":1,"unbounded":1,"bounded":1,"secret":1}"#;
    let numbers = |value: Instance| [value.plain, value.unbounded, value.bounded, value.secret, value.seven];
    assert_eq!(schema::<Instance>()["properties"], json!({}));
    assert_eq!(numbers(Instance::from_json(all).unwrap()), [0, 0, 0, 0, 7]);
    assert_eq!(keys(&declared_schema::<Instance>()["properties"]), ["plain", "bounded", "seven"]);
    assert_eq!(declared_schema::<Instance>()["required"], json!(["plain", "bounded"]));
    assert_eq!(numbers(Codec::new().naming(Naming::Declared).decode(all).unwrap()), [1, 0, 1, 0, 7]);
}

#[test]
fn a_default_is_any_expression_and_a_string_is_the_value() {
    const LIMIT: u8 = 9;
    #[derive(BamlSchema)]
    struct Defaults {
        #[baml(default = -1, description = "A sign before a comma.")]
        negative: i8,
        #[baml(default = LIMIT * 2)]
        computed: u8,
        #[baml(default = Self::pair())]
        called: (u8, u8),
        #[baml(default = vec![1, 2])]
        list: Vec<u16>,
        #[baml(default = BTreeMap::<String, u8>::new())]
        map: BTreeMap<String, u8>,
        #[baml(default = "make_one()")]
        text: String,
        #[baml(default = "a")]
        cow: Cow<'static, str>,
        #[baml(default = "b")]
        shared: Arc<str>,
        #[baml(default = "c")]
        optional: Option<String>,
        #[baml(default = "d")]
        path: Option<PathBuf>,
        #[baml(default = "e")]
        validated: Validated<String>,
        #[baml(default = "f")]
        borrowed: Option<&'static str>,
    }
    impl Defaults {
        fn pair() -> (u8, u8) {
            (3, 4)
        }
    }
    let expected = json!({
        "negative": -1, "computed": 18, "called": [3, 4], "list": [1, 2], "map": {}, "text": "make_one()",
        "cow": "a", "shared": "b", "optional": "c", "path": "d", "validated": "e", "borrowed": "f",
    });
    assert_eq!(reencoded::<Defaults>("{}"), expected.to_string());
    assert_eq!(Defaults::from_json(r#"{"optional": null}"#).unwrap().optional, None);
    assert!(Defaults::from_json(r#"{"computed": null}"#).is_err());
}

#[test]
fn a_types_default_fills_every_missing_field() {
    #[derive(BamlSchema)]
    #[baml(default)]
    struct Settings {
        retries: u8,
        proxy: Option<String>,
        #[baml(default = 1)]
        own: u8,
    }
    impl Default for Settings {
        fn default() -> Self {
            Settings { retries: 3, proxy: Some("none".into()), own: 2 }
        }
    }
    assert_eq!(schema::<Settings>()["required"], json!([]));
    assert_eq!(reencoded::<Settings>("{}"), r#"{"retries":3,"proxy":"none","own":1}"#);
    assert_round_trip::<Settings>(r#"{"retries":0,"proxy":null,"own":0}"#);
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Even(u8);

impl TryFrom<u8> for Even {
    type Error = String;

    fn try_from(number: u8) -> Result<Even, String> {
        if number.is_multiple_of(2) { Ok(Even(number)) } else { Err(format!("{number} is odd")) }
    }
}

impl From<&Even> for u8 {
    fn from(even: &Even) -> u8 {
        even.0
    }
}

#[test]
fn via_reaches_through_options_lists_and_map_values() {
    #[derive(BamlSchema)]
    struct Evens {
        #[baml(via = u8)]
        one: Even,
        #[baml(via = u8)]
        maybe: Option<Even>,
        #[baml(via = u8)]
        list: Vec<Even>,
        #[baml(via = "u8")]
        nested: BTreeMap<String, BTreeSet<Even>>,
    }
    let schema = schema::<Evens>();
    assert_eq!(schema["required"], json!(["one", "list", "nested"]));
    assert_eq!(schema["properties"]["list"], json!({"type": "array", "items": byte()}));
    assert_round_trip::<Evens>(r#"{"one":2,"maybe":4,"list":[6],"nested":{"a":[0,8]}}"#);
    let error = Evens::from_json(r#"{"one":1,"list":[2,3],"nested":{"a":[5]}}"#).err().unwrap();
    let issues: Vec<_> = error.issues().iter().map(ToString::to_string).collect();
    assert_eq!(issues, ["/one: 1 is odd", "/list/1: 3 is odd", "/nested/a/0: 5 is odd"]);
}

#[test]
fn via_str_parses_and_displays() {
    #[derive(BamlSchema, PartialEq, Eq, PartialOrd, Ord)]
    #[baml(via_str, format = "hex")]
    struct Hex(u32);
    impl std::str::FromStr for Hex {
        type Err = ParseIntError;

        fn from_str(text: &str) -> Result<Hex, ParseIntError> {
            u32::from_str_radix(text, 16).map(Hex)
        }
    }
    impl std::fmt::Display for Hex {
        fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
            write!(f, "{:x}", self.0)
        }
    }
    #[derive(BamlSchema)]
    struct Record {
        #[baml(via_str, format = "int64")]
        ids: Vec<u64>,
        by_hex: BTreeMap<Hex, bool>,
    }
    assert_eq!(schema::<Hex>(), json!({"type": "string", "format": "hex"}));
    assert_eq!(schema::<Record>()["properties"]["ids"]["items"], json!({"type": "string", "format": "int64"}));
    assert_round_trip::<Record>(r#"{"ids":["18446744073709551615"],"by_hex":{"ff":true}}"#);
    let error = Record::from_json(r#"{"ids":["x"],"by_hex":{"a":true,"0A":false}}"#).err().unwrap();
    assert_eq!(error.issues().iter().map(|issue| issue.path()).collect::<Vec<_>>(), ["/ids/0", "/by_hex/0A"]);
}

#[test]
fn bytes_get_a_form_from_base64_or_byte_list() {
    #[derive(BamlSchema)]
    struct Blobs {
        own: Base64,
        #[baml(via = Base64)]
        vector: Vec<u8>,
        #[baml(via = Base64)]
        digest: [u8; 2],
        #[baml(via = Base64)]
        chunks: Option<Vec<Vec<u8>>>,
        #[baml(via = ByteList)]
        boxed: Box<[u8]>,
    }
    let json = r#"{"own":"aGk=","vector":"/w==","digest":"AQI=","chunks":["","AA=="],"boxed":[0,255]}"#;
    assert_round_trip::<Blobs>(json);
    assert_eq!(Blobs::from_json(json).unwrap().own.0, b"hi");
    assert_eq!(Base64::from_json(r#""a!""#).unwrap_err().kind(), ErrorKind::Shape);
}

#[test]
fn format_is_only_an_annotation() {
    #[derive(BamlSchema)]
    struct Contact {
        #[baml(format = "email")]
        email: Option<String>,
    }
    assert_eq!(schema::<Contact>()["properties"]["email"], json!({"type": ["string", "null"], "format": "email"}));
    assert_round_trip::<Contact>(r#"{"email":"not one"}"#);
}

#[test]
fn other_takes_every_unknown_name() {
    #[derive(BamlSchema)]
    enum Level {
        Low,
        #[baml(other)]
        Unknown,
    }
    let names = json!({"type": "string", "enum": ["Low", "Unknown"]});
    assert_eq!(schema::<Level>(), json!({"anyOf": [names, of_type("string")]}));
    assert_eq!(reencoded::<Vec<Level>>(r#"["Low","High"]"#), r#"["Low","Unknown"]"#);
}

#[test]
fn via_the_fields_own_type_says_that_serdes_code_keeps_its_form() {
    #[derive(BamlSchema)]
    struct Lenient {
        #[serde(deserialize_with = "number_or_string")]
        #[baml(via = u8)]
        count: u8,
    }
    assert_eq!(schema::<Lenient>()["properties"]["count"], byte());
}
