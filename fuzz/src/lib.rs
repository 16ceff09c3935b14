//! The types that the fuzz targets decode into. Their names are short, so that a fuzzer finds them.

use baml_schema::{BamlSchema, Codec, Dialect, Validated};
use serde::Deserialize;
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Debug;

/// What serde can also read.
#[derive(BamlSchema, Deserialize, Debug, PartialEq)]
pub struct Record {
    s: String,
    n: Option<i64>,
    x: Option<f64>,
    b: Option<bool>,
    #[serde(default, alias = "L")]
    pub l: Vec<Record>,
    c: Option<Colour>,
    t: Option<Tagged>,
    m: Option<BTreeMap<String, u8>>,
    p: Option<(f32, char)>,
}

#[derive(BamlSchema, Deserialize, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Colour {
    Red,
    DarkBlue,
}

#[derive(BamlSchema, Deserialize, Debug, PartialEq)]
#[serde(tag = "k")]
pub enum Tagged {
    A,
    B { n: u32, s: Option<String> },
    C(Box<Record>),
}

#[derive(BamlSchema, Debug, PartialEq)]
#[baml(untagged)]
pub enum Untagged {
    Pair { a: Box<Untagged>, b: bool },
    One { a: Box<Untagged> },
    Other { z: u8 },
    List(Vec<Untagged>),
    Number(f64),
    Colour(Colour),
}

#[derive(BamlSchema, Debug, PartialEq)]
pub struct Shared {
    #[baml(constraint = "0 < this < 100")]
    i: u32,
    #[baml(flatten)]
    tagged: Tagged,
    #[baml(constraint("this|length > 1", warning))]
    w: Option<Validated<String>>,
    u: Option<Untagged>,
    #[baml(default)]
    e: BTreeSet<Colour>,
    #[baml(flatten)]
    rest: BTreeMap<String, i128>,
}

/// Conversions, defaults, omitted fields and constraints together. It is not recursive, so every dialect takes it.
#[derive(BamlSchema, Debug, PartialEq)]
pub struct Mixed {
    #[serde(default = "yes", skip_serializing_if = "std::ops::Not::not")]
    b: bool,
    #[baml(via_str, default = 7, constraint = "this != '0'")]
    n: u32,
    #[baml(default = Level(50))]
    v: Level,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[baml(constraint = "this|length <= 2")]
    l: Vec<Level>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    #[baml(keys(constraint = "this|length <= 2"))]
    m: BTreeMap<String, (Colour, Level)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    t: Option<Adjacent>,
}

fn yes() -> bool {
    true
}

#[derive(BamlSchema, Debug, PartialEq)]
#[baml(tag = "t", content = "c", deny_unknown_fields)]
pub enum Adjacent {
    A,
    B(Level),
    #[baml(constraint = "this.a <= this.z")]
    C {
        a: u8,
        z: u8,
    },
}

#[derive(BamlSchema, Debug, PartialEq)]
#[baml(via = Tenths)]
pub struct Level(u32);

#[derive(BamlSchema)]
pub struct Tenths(#[baml(constraint = "this <= 100")] u8);

impl From<Tenths> for Level {
    fn from(tenths: Tenths) -> Level {
        Level(u32::from(tenths.0) * 10)
    }
}

impl From<&Level> for Tenths {
    fn from(level: &Level) -> Tenths {
        Tenths((level.0 / 10) as u8)
    }
}

/// A check that runs on a codec of any type.
pub trait Check {
    fn run<T: BamlSchema + Debug + PartialEq>(self, codec: Codec<T>);
}

pub const DIALECTS: [Dialect; 9] = [
    Dialect::Neutral,
    Dialect::Canonical,
    Dialect::Mcp,
    Dialect::OpenAi,
    Dialect::Anthropic,
    Dialect::Gemini,
    Dialect::Grammar,
    Dialect::GeminiOpenApi,
    Dialect::OpenAiBasic,
];

/// Runs `check` on the codec that `choice` picks. `H` to `S` pick each type in the neutral dialect.
pub fn with_codec(choice: u8, check: impl Check) {
    let dialect = DIALECTS[usize::from(choice / 12) % DIALECTS.len()];
    match choice % 12 {
        0 => check.run(Codec::<Record>::new().dialect(dialect)),
        1 => check.run(Codec::<Mixed>::new().dialect(dialect)),
        2 => check.run(Codec::<Vec<Tagged>>::new().dialect(dialect)),
        3 => check.run(Codec::<Untagged>::new().dialect(dialect)),
        4 => check.run(Codec::<Shared>::new().dialect(dialect)),
        5 => check.run(Codec::<Value>::new().dialect(dialect)),
        6 => check.run(Codec::<Colour>::new().dialect(dialect)),
        7 => check.run(Codec::<BTreeMap<String, Vec<f64>>>::new().dialect(dialect)),
        8 => check.run(Codec::<Option<i64>>::new().dialect(dialect)),
        9 => check.run(Codec::<String>::new().dialect(dialect)),
        10 => check.run(Codec::<Option<Mixed>>::new().dialect(dialect)),
        _ => check.run(Codec::<Vec<Adjacent>>::new().dialect(dialect)),
    }
}

/// Builds every text of an error, each of which works on the input.
pub fn render(error: &baml_schema::Error) {
    assert!(!error.issues().is_empty());
    std::hint::black_box((error.to_string(), error.feedback(), error.payload()));
}
