//! `normalize`, `required`, `Patch`, `as_int`, `keys(via_str)` and `via_serde`.

use super::{paths, refusal};
use crate::support::{DIALECTS, validator};
use baml_schema::dynamic::{DynType, Field};
use baml_schema::tools::Patch;
use baml_schema::{BamlSchema, Codec, Dialect, ErrorKind, IssueKind};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fmt::Debug;
use std::net::Ipv4Addr;

#[track_caller]
fn survives<T: BamlSchema + PartialEq + Debug>(value: &T) {
    for dialect in DIALECTS {
        let codec = Codec::<T>::new().dialect(dialect);
        let json = codec.encode_value(value).unwrap();
        assert!(validator(&codec.json_schema().unwrap()).is_valid(&json), "{dialect}: {json}");
        assert_eq!(codec.decode_value(&json).as_ref(), Ok(value), "{dialect}: {json}");
    }
}

#[derive(BamlSchema, Debug, PartialEq)]
pub struct Contact {
    #[baml(normalize(trim, lower), constraint = "this|has_format('email')")]
    email: String,
    #[baml(normalize(upper), constraint = "this|length == 2")]
    country: Option<Box<str>>,
    #[baml(normalize(trim))]
    tags: BTreeSet<String>,
    #[baml(normalize(trim), via_str)]
    port: u16,
}

#[test]
fn strings_are_normalized_before_their_constraints() {
    let json = r#"{"email":" Ana@Example.COM\n","country":"ß","tags":[" a","b\u00a0"],"port":" 80"}"#;
    let clean = json!({"email": "ana@example.com", "country": "SS", "tags": ["a", "b"], "port": "80"});
    assert_eq!(Contact::from_json(json).unwrap().to_json().unwrap(), clean.to_string());
    assert_eq!(Codec::for_type(&DynType::of::<Contact>()).decode(json).unwrap(), clean);
    let mut stream = Codec::<Contact>::new().stream();
    stream.push(&json.replace('}', r#", "more": "#)).unwrap();
    assert_eq!((stream.partial(), stream.issues()), (&clean, &[][..]));
    assert_eq!(Contact::json_schema()["properties"]["email"]["format"], "email");
    assert_eq!(paths(&refusal::<Contact>(&json.replace("b\\u00a0", "a"))), ["/tags/1"]);
}

#[derive(BamlSchema, Debug, PartialEq)]
pub struct Answered {
    #[baml(required)]
    choice: Option<u8>,
    #[baml(required)]
    data: Value,
}

#[test]
fn a_required_key_must_be_there_though_it_may_be_null() {
    assert_eq!(paths(&refusal::<Answered>("{}")), ["/choice", "/data"]);
    assert!(Codec::<Answered>::new().decode_arguments("{}").is_err());
    assert_eq!(Answered::json_schema()["required"], json!(["choice", "data"]));
    survives(&Answered { choice: None, data: Value::Null });
}

#[derive(BamlSchema, Debug, PartialEq)]
pub struct Update {
    #[baml(constraint = "this|length <= 3")]
    title: Patch<String>,
    #[serde(default)]
    #[baml(via_str)]
    port: Patch<u16>,
    data: Patch<Value>,
}

#[test]
fn a_patch_tells_absent_from_null_in_every_dialect() {
    let update = Update { title: Patch::Keep, port: Patch::Clear, data: Patch::Set(json!([1])) };
    assert_eq!(update.to_json().unwrap(), r#"{"port":null,"data":[1]}"#);
    for dialect in [Dialect::OpenAi, Dialect::OpenAiBasic, Dialect::Anthropic] {
        let json = Codec::new().dialect(dialect).encode(&update).unwrap();
        assert_eq!(json, r#"{"title":null,"port":{"set":null},"data":{"set":"[1]"}}"#);
    }
    survives(&update);
    survives(&Update { title: Patch::Set("a".into()), port: Patch::Keep, data: Patch::Keep });
    survives(&Update { title: Patch::Clear, port: Patch::Set(80), data: Patch::Clear });
    let strict = Codec::<Update>::new().dialect(Dialect::OpenAi);
    assert_eq!(
        paths(&strict.decode(r#"{"title":{"set":"long"},"port":null,"data":null}"#).unwrap_err()),
        ["/title/set"]
    );
    assert_eq!(Codec::<Vec<Patch<u8>>>::new().prepare().unwrap_err().kind(), ErrorKind::Unsupported);

    let built = DynType::class("Edit").field(Field::new("a", DynType::of::<Patch<u8>>())).build().unwrap();
    let built = Codec::for_type(&built).dialect(Dialect::OpenAi);
    assert_eq!(
        (built.decode(r#"{"a":null}"#), built.decode(r#"{"a":{"set":null}}"#)),
        (Ok(json!({})), Ok(json!({"a": null})))
    );
}

#[test]
fn an_empty_string_never_clears_a_value() {
    #[derive(BamlSchema)]
    struct Edit {
        count: Patch<u8>,
    }
    assert!(Codec::<Edit>::new().decode_arguments(r#"{"count": ""}"#).is_err());
    let strict = Codec::<Edit>::new().dialect(Dialect::OpenAi);
    let refusal = |json| strict.decode_arguments(json).err().unwrap();
    for json in [r#"{"count": {"set": ""}}"#, r#"{"count": "null"}"#, r#"{"count": "None"}"#] {
        assert_eq!(refusal(json).kind(), ErrorKind::Ambiguous, "{json}");
    }
    assert!(refusal(r#"{"count": {"sett": 4}}"#).to_string().contains(r#"Did you mean "set"?"#));
    let prompt = Codec::<Edit>::new().output_format().unwrap();
    assert!(
        prompt.contains("// Leave it out unless you mean to set it, even to null.\n  count?: int or null"),
        "{prompt}"
    );
}

#[test]
fn serde_is_not_left_to_lose_a_computed_field() {
    #[derive(BamlSchema, Deserialize)]
    struct Line {
        count: u8,
        #[baml(compute = "this.count + 1")]
        #[serde(default)]
        next: u8,
    }
    #[derive(BamlSchema)]
    struct Order {
        #[baml(via_serde)]
        lines: Vec<Line>,
    }
    let error = Codec::<Order>::new().prepare().unwrap_err();
    assert!(error.to_string().contains("`lines` would lose the computed field `next`"), "{error}");
}

#[test]
fn a_borrowed_field_takes_a_string_as_its_example_and_default() {
    const DIGITS: &str = "^[0-9]*$";
    #[derive(BamlSchema)]
    struct Note<'a> {
        #[baml(example = "1", default = "2", constraint = "this|matches(DIGITS)")]
        text: std::borrow::Cow<'a, str>,
    }
    assert_eq!(Note::json_schema()["properties"]["text"]["examples"], json!(["1"]));
    assert_eq!(Note::from_json("{}").unwrap().text, "2");
    assert!(Codec::<Note<'_>>::new().state_rules(true).output_format().unwrap().contains("Pattern: ^[0-9]*$"));
}

#[derive(BamlSchema, Debug, PartialEq)]
#[baml(as_int)]
#[repr(i8)]
pub enum Priority {
    Lowest = -1,
    /// Today.
    High = 1 + 9,
    Urgent,
}

#[test]
fn an_enum_travels_as_its_discriminants() {
    let description = "- -1: Lowest\n- 10: High. Today.\n- 11: Urgent";
    assert_eq!(Priority::json_schema(), json!({"type": "integer", "enum": [-1, 10, 11], "description": description}));
    assert_eq!(Vec::<Priority>::from_json("[-1, 1.0e1]").unwrap(), [Priority::Lowest, Priority::High]);
    assert_eq!(Vec::<Priority>::from_reply("['11', high]").unwrap(), [Priority::Urgent, Priority::High]);
    let error = refusal::<Priority>("1");
    assert_eq!(error.to_string(), "expected -1 (Lowest), 10 (High) or 11 (Urgent), found the number 1");
    assert_eq!(error.issues()[0].kind(), IssueKind::UnknownName);
    assert!(Priority::from_json("\"10\"").is_err() && Priority::from_reply("\"1.0\"").is_err());
    survives(&vec![Some(Priority::Lowest), None, Some(Priority::Urgent)]);
}

#[derive(BamlSchema, Debug, PartialEq)]
pub struct Ports {
    #[baml(keys(via_str))]
    names: BTreeMap<u16, BTreeMap<String, u8>>,
    #[baml(keys(via_str), via_str)]
    hosts: Option<HashMap<Ipv4Addr, bool>>,
}

#[test]
fn a_maps_keys_travel_as_text() {
    let ports = Ports::from_json(r#"{"names": {"80": {"a": 1}}, "hosts": {"10.0.0.1": "true"}}"#).unwrap();
    assert_eq!(ports.names[&80]["a"], 1);
    survives(&ports);
    assert_eq!(paths(&refusal::<Ports>(r#"{"names": {"x": {}, "1": {}, "01": {}}}"#)), ["/names/x", "/names/01"]);
}

fn split<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<String>, D::Error> {
    Ok(<&str>::deserialize(deserializer)?.split(',').map(str::to_owned).collect())
}

mod halved {
    use serde::{Deserialize, Deserializer, de::Error};

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<u8>, D::Error> {
        let number = u8::deserialize(deserializer)?;
        if number % 2 == 0 { Ok(Some(number / 2)) } else { Err(D::Error::custom("it is odd")) }
    }
}

mod hex {
    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u8, D::Error> {
        u8::from_str_radix(&String::deserialize(deserializer)?, 16).map_err(D::Error::custom)
    }

    pub fn serialize<S: Serializer>(number: &u8, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&format!("{number:x}"))
    }
}

#[derive(Serialize, Deserialize, Debug, PartialEq)]
struct Foreign {
    max_size: u8,
}

#[derive(BamlSchema)]
struct ForeignWire {
    #[baml(alias = "max", constraint = "this > 0")]
    max_size: u8,
}

#[derive(BamlSchema, Debug, PartialEq)]
pub struct Written {
    #[baml(via_serde = String, constraint = "this|length <= 2")]
    #[serde(with = "hex")]
    byte: u8,
    #[baml(via_serde = ForeignWire)]
    foreign: Foreign,
}

#[derive(BamlSchema, Debug, PartialEq)]
struct OnlyRead {
    #[baml(via_serde = String)]
    #[serde(deserialize_with = "split")]
    words: Vec<String>,
    #[baml(via_serde, constraint = "this <= 10")]
    #[serde(default, with = "halved")]
    half: Option<u8>,
}

#[test]
fn serde_reads_a_field_after_its_checks() {
    let written = Written { byte: 255, foreign: Foreign { max_size: 2 } };
    assert_eq!(written.to_json().unwrap(), r#"{"byte":"ff","foreign":{"max":2}}"#);
    survives(&written);
    assert_eq!(paths(&refusal::<Written>(r#"{"byte":"0ff","foreign":{"max":0}}"#)), ["/byte", "/foreign/max"]);

    let read = OnlyRead::from_json(r#"{"words": "a,b", "half": 10}"#).unwrap();
    assert_eq!((read.words.len(), read.half), (2, Some(5)));
    assert_eq!(OnlyRead::from_json(r#"{"words": "", "half": null}"#).unwrap().half, None);
    assert_eq!(refusal::<OnlyRead>(r#"{"words": "", "half": 3}"#).to_string(), "/half: it is odd");
    assert_eq!(refusal::<OnlyRead>(r#"{"words": "", "half": 12}"#).kind(), ErrorKind::Constraint);
    assert_eq!(
        read.to_json().unwrap_err().to_string(),
        "/words: what serde writes for this field is not of its wire type"
    );
}
