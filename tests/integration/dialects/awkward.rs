//! Types that the zoo lacks: with constraints that all have a keyword, or with shapes that only a dialect minds.

use crate::zoo::{Color, Fallback, User, Visitor};
use baml_schema::{BamlSchema, Validated};
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};

pub fn for_each_type(visitor: &mut impl Visitor) {
    macro_rules! visit {
        ($($ty:ty),*) => { $(visitor.visit::<$ty>(stringify!($ty));)* };
    }
    visit!(Numbers, Texts, Collections, Defaulted, Rgb, Outline, Reply, Loose, Option<Value>, Vec<(Value, Option<u8>)>);
    visit!(FlatParts, Payload, Unwritten, Choices, Sparse, Validated<Vec<Rgb>>, BTreeMap<Color, Value>);
}

#[derive(BamlSchema)]
struct Numbers {
    #[baml(constraint = "this > 0 and this <= 20 and this % 5 == 0")]
    step: i64,
    #[baml(constraint = "this > 0 and this < 1")]
    share: Option<f64>,
    #[baml(constraint = "this in [1, 2, 3]")]
    listed: Option<u8>,
    #[baml(constraint = "this == true")]
    agreed: bool,
}

/// A short code.
#[derive(BamlSchema, PartialEq, Eq, PartialOrd, Ord)]
#[baml(constraint = "this|length <= 4")]
struct Code(String);

#[derive(BamlSchema)]
struct Texts {
    #[baml(constraint = "this|length >= 2")]
    code: Code,
    #[baml(constraint = r##"this|matches(#"^[a-c]{2}$"#)"##)]
    pair: Option<String>,
    #[baml(constraint = "this == 'yes'")]
    fixed: Option<String>,
    #[baml(constraint = "this != 'Blue'")]
    warm: Color,
}

#[derive(BamlSchema)]
struct Collections {
    #[baml(constraint = "this|length >= 2", each(constraint = "this < 9"))]
    list: Vec<u16>,
    #[baml(constraint = "this|length <= 2", each(constraint = "this >= 1"))]
    map: BTreeMap<String, u8>,
    set: BTreeSet<Code>,
    by_open_enum: Vec<Fallback>,
}

#[derive(BamlSchema)]
struct Defaulted {
    #[baml(default = 5, constraint = "this >= 1")]
    size: u8,
    #[baml(default = Value::Bool(true))]
    json: Value,
    #[baml(default = Some(true))]
    flag: Option<bool>,
    #[serde(default, skip_serializing)]
    secret: String,
    checked: Validated<Option<User>>,
    tail: Tail,
}

#[derive(BamlSchema)]
struct Tail(String, #[baml(default = 3)] u8, Option<bool>);

#[derive(BamlSchema)]
struct Rgb(#[baml(constraint = "this < 10")] u8, #[baml(constraint = "this < 10")] u8);

/// A newtype on a cycle, at the root.
#[derive(BamlSchema)]
struct Outline(Section);

#[derive(BamlSchema)]
struct Section {
    /// The parts, by their titles.
    parts: BTreeMap<String, Outline>,
    /// What comes next.
    next: Option<Box<Section>>,
}

#[derive(BamlSchema)]
#[baml(tag = "type", content = "body")]
enum Reply {
    Text(String),
    Thread(Vec<Reply>),
}

#[derive(BamlSchema)]
struct Loose {
    #[baml(alias = "extra")]
    first: bool,
    #[baml(flatten)]
    extra: BTreeMap<String, Value>,
}

#[derive(BamlSchema)]
struct Tallies(BTreeMap<Color, u8>);

#[derive(BamlSchema)]
enum Switch {
    Off,
    On(Option<u8>),
}

#[derive(BamlSchema)]
struct FlatParts {
    #[baml(flatten)]
    tallies: Tallies,
    #[baml(flatten)]
    user: Validated<User>,
    #[baml(flatten)]
    switch: Switch,
}

#[derive(BamlSchema)]
#[baml(tag = "type")]
enum Payload {
    Newtype(Tallies),
    Nested(Loose),
    Tagged(Switch),
}

#[derive(BamlSchema)]
struct Unwritten {
    #[serde(skip_serializing)]
    token: Option<String>,
    #[serde(skip_serializing)]
    json: Value,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[baml(default = Some(1))]
    tries: Option<u8>,
    #[serde(skip_serializing_if = "Value::is_null")]
    extra: Value,
}

#[derive(BamlSchema, Default)]
#[baml(untagged)]
enum Amount {
    #[default]
    Unknown,
    Exact(u8),
    Range(Box<Choices>, bool),
}

#[derive(BamlSchema)]
struct Choices {
    amount: Amount,
    #[baml(default = Amount::Exact(1))]
    fallback: Amount,
    #[baml(default = Switch::Off)]
    switch: Switch,
}

#[derive(BamlSchema)]
struct Sparse {
    same: (Option<u8>, Option<u8>),
    nested: ((bool, u8), (bool, u8)),
    deep: ((bool, u8), (String, [u8; 2])),
    none: Bare,
}

#[derive(BamlSchema)]
struct Bare();
