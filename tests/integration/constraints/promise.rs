//! Where every constraint has a keyword, the schema and the decoder give one verdict.

use super::Colour;
use crate::documents::{Agreement, Subject, is_exception};
use baml_schema::{BamlSchema, Codec, Validated};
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

#[test]
fn schema_and_decoder_give_one_verdict() {
    let subjects = [
        Subject::of("numbers", Codec::<Numbers>::new()),
        Subject::of("texts", Codec::<Texts>::new()),
        Subject::of("collections", Codec::<Collections>::new()),
        Subject::of("loose", Codec::<Loose>::new()),
        Subject::of("tagged", Codec::<Tagged>::new()),
        Subject::of("bound", Codec::<Bound>::new().bind("labels", ["bug", "idea"]).bind("cap", 3)),
    ];
    for subject in subjects.map(Result::unwrap) {
        let tally = subject.check_promise(Agreement::Exact, 150, &is_exception);
        assert!(tally.accepted > 150 && tally.refused > 150, "{}: {tally:?}", subject.id);
    }
}
