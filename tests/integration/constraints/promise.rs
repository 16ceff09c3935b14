//! Where every constraint has a keyword, the schema and the decoder agree as far as each dialect promises.

use super::Colour;
use crate::documents::Subject;
use crate::support::DIALECTS;
use baml_schema::{BamlSchema, Codec, Dialect, Error, Validated};
use std::collections::{BTreeMap, BTreeSet};

#[derive(BamlSchema)]
struct Numbers {
    #[baml(constraint = "this > 0")]
    positive: i32,
    #[baml(constraint = "-3.5 < this <= 12 and this % 3 == 0")]
    stepped: i8,
    #[baml(constraint = "0 < this <= 1")]
    share: f64,
    #[baml(constraint = "-0.5 <= this < 0.75")]
    narrow: Option<f32>,
    #[baml(constraint = "this in [1, 2.5]")]
    listed: f64,
    #[baml(default = 5, constraint = "this >= 2", constraint = "this < 8")]
    defaulted: u64,
}

#[derive(BamlSchema, PartialEq, Eq, PartialOrd, Ord)]
#[baml(constraint = "1 <= this|length <= 3")]
struct Name(String);

#[derive(BamlSchema)]
#[baml(constraint = "this.agreed and this.colour != 'Red'")]
struct Texts {
    #[baml(constraint = r"this|matches('^[A-Z]{2}-\d+$')")]
    code: String,
    #[baml(constraint = "this|length != 0", constraint("this|length < 2", warning))]
    note: Validated<String>,
    #[baml(constraint = "this|length >= 2")]
    name: Option<Name>,
    #[baml(constraint = "this in ['a', 'b']")]
    choice: Option<String>,
    #[baml(constraint = "this == 'v1'")]
    version: Option<String>,
    #[baml(constraint = "this|startswith('a.')")]
    prefixed: String,
    #[baml(constraint = "'@' in this")]
    address: String,
    #[baml(constraint = r#"this in ['', 'a"b', 'c\n']"#)]
    odd: String,
    agreed: bool,
    colour: Colour,
}

#[derive(BamlSchema)]
struct Collections {
    #[baml(constraint = "1 <= this|length <= 3 and this|unique == this", each(constraint = "0 <= this < 4"))]
    list: Vec<i16>,
    #[baml(constraint = "this|length < 3")]
    set: BTreeSet<Name>,
    #[baml(constraint = "this|length <= 2", keys(constraint = "this|length <= 4"), each(constraint = "this > 1"))]
    map: BTreeMap<String, u8>,
    #[baml(keys(constraint = "this != 'Green'"))]
    by_colour: Option<BTreeMap<Colour, Name>>,
}

#[derive(BamlSchema)]
#[baml(untagged)]
enum Loose {
    #[baml(constraint = "this < 0")]
    Negative(i8),
    #[baml(constraint = "this >= 10")]
    Large(f64),
    Name(Name),
    #[baml(constraint = "this|length == 2")]
    Pair(Vec<Loose>),
}

#[derive(BamlSchema)]
#[baml(tag = "kind")]
enum Tagged {
    #[baml(constraint = "this.radius > 0")]
    Circle { radius: f64 },
    Named {
        #[baml(flatten)]
        names: BTreeMap<Name, Name>,
    },
}

#[derive(BamlSchema)]
#[baml(refs(labels = "Vec<String>", cap = "u8"))]
struct Bound {
    #[baml(each(constraint = "this in labels"))]
    labels_used: Vec<String>,
    #[baml(constraint = "this <= cap")]
    count: u8,
}

#[derive(BamlSchema, Clone, Default, PartialEq)]
struct Percent(#[baml(constraint = "this <= 100")] u8);

#[derive(Clone, Default, PartialEq)]
struct Share(Percent);

impl From<Percent> for Share {
    fn from(percent: Percent) -> Share {
        Share(percent)
    }
}

impl From<&Share> for Percent {
    fn from(share: &Share) -> Percent {
        share.0.clone()
    }
}

/// Conversions, defaults and omissions, each with a constraint.
#[derive(BamlSchema)]
struct Settings {
    #[baml(via = Percent, default, constraint = "this % 2 == 0")]
    share: Share,
    #[serde(skip_serializing_if = "Vec::is_empty", default)]
    #[baml(constraint = "this|length <= 2")]
    flags: Vec<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[baml(default = Some(3), constraint = "this >= 2")]
    tries: Option<u8>,
    #[serde(skip_serializing_if = "String::is_empty")]
    #[baml(default = String::from("en"), constraint = "this|length <= 2")]
    language: String,
}

/// It keeps only the tens, so that it is not written as it was read.
#[derive(BamlSchema, Clone, Default, PartialEq)]
#[baml(via = u8)]
struct Tens(u8);

impl From<u8> for Tens {
    fn from(number: u8) -> Tens {
        Tens(number / 10)
    }
}

impl From<&Tens> for u8 {
    fn from(tens: &Tens) -> u8 {
        tens.0 * 10
    }
}

#[derive(BamlSchema, Default)]
#[baml(default, refs(cap = "u8"), constraint = "this.on_holder <= 125")]
struct Lossy {
    on_holder: Tens,
    #[baml(constraint = "this < cap")]
    with_ref: Option<Tens>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[baml(each(constraint = "this <= 254"))]
    items: Vec<Tens>,
    #[baml(each(constraint = "this <= 3"))]
    values: BTreeMap<String, Tens>,
}

fn subject<T: BamlSchema + 'static>(id: &str, codec: Codec<T>, dialect: Dialect) -> (&str, Result<Subject, Error>) {
    (id, Subject::of(&format!("{id} in {dialect:?}"), codec.dialect(dialect)))
}

#[test]
fn schema_and_decoder_agree_in_every_dialect() {
    for dialect in DIALECTS {
        let subjects = [
            subject("numbers", Codec::<Numbers>::new(), dialect),
            subject("texts", Codec::<Texts>::new(), dialect),
            subject("collections", Codec::<Collections>::new(), dialect),
            subject("loose", Codec::<Loose>::new(), dialect),
            subject("tagged", Codec::<Tagged>::new(), dialect),
            subject("settings", Codec::<Settings>::new(), dialect),
            subject("lossy", Codec::<Lossy>::new().bind("cap", 5), dialect),
            subject("bound", Codec::<Bound>::new().bind("labels", ["bug", "idea"]).bind("cap", 3), dialect),
        ];
        let rounds = if dialect == Dialect::Neutral { 150 } else { 40 };
        for (id, subject) in subjects {
            // Its cycle passes through no optional property.
            if id == "loose" && matches!(dialect, Dialect::Anthropic | Dialect::Gemini | Dialect::GeminiOpenApi) {
                assert!(subject.is_err());
                continue;
            }
            let tally = subject.unwrap().check_promise_of(dialect, rounds);
            assert!(tally.accepted > rounds && tally.refused > rounds, "{id} in {dialect:?}: {tally:?}");
        }
    }
}
