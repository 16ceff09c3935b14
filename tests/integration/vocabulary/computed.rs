//! `compute`

use super::{paths, refusal};
use crate::support::DIALECTS;
use baml_schema::dynamic::DynType;
use baml_schema::{BamlSchema, Codec, ErrorKind, Validated};
use serde_json::json;
use std::collections::BTreeMap;

#[derive(BamlSchema, Debug, PartialEq, Clone)]
#[baml(rename_all = "camelCase")]
pub struct Line {
    unit_price: u32,
    notes: BTreeMap<String, (u8, String)>,
}

#[derive(BamlSchema, Debug, PartialEq)]
#[baml(rename_all = "lowercase")]
enum Band {
    Low,
    High,
}

fn twice(lines: &[Line], more: &u32) -> u32 {
    2 * lines.len() as u32 + more
}

#[derive(BamlSchema, Debug, PartialEq)]
pub struct Bill {
    #[baml(compute = "this.lines|sum(attribute='unit_price') + this.tip", constraint = "this <= 100")]
    #[serde(skip)]
    total: u8,
    lines: Vec<Line>,
    #[baml(default = 1)]
    tip: u32,
    #[baml(constraint = "this > 0")]
    guests: u8,
    #[baml(compute = "this.total / this.guests")]
    share: f64,
    #[baml(compute = "'High' if this.share > 10 else 'Low'")]
    band: Band,
    #[baml(compute = "this.lines|max(attribute='unit_price')|default(none)")]
    dearest: Option<Line>,
    #[baml(compute = "twice(this.lines, this.tip + 1)")]
    wide: i128,
}

#[test]
fn computed_fields_are_filled_in_order_in_every_dialect() {
    let line = Line { unit_price: 29, notes: BTreeMap::from([("a".to_owned(), (1, "b".to_owned()))]) };
    let lines = vec![line.clone()];
    let bill =
        Bill { total: 30, lines, tip: 1, guests: 2, share: 15.0, band: Band::High, dearest: Some(line), wide: 4 };
    for dialect in DIALECTS {
        let codec = Codec::<Bill>::new().dialect(dialect);
        let json = codec.encode(&bill).unwrap();
        assert_eq!(codec.decode(&json).as_ref(), Ok(&bill), "{dialect}");
        let told = format!("{json}{}{}", codec.json_schema().unwrap(), codec.output_format().unwrap());
        assert!(["total", "share", "band", "dearest"].iter().all(|name| !told.contains(name)), "{told}");
    }
    assert_eq!(Bill::from_reply("{lines: [], guests: '1', total: 99}").unwrap().total, 1);
}

#[test]
fn a_failure_names_the_field_and_its_expression() {
    let error = refusal::<Bill>(r#"{"lines": [], "tip": 101, "guests": 1}"#);
    assert_eq!((error.kind(), paths(&error)), (ErrorKind::Constraint, vec!["/total"]));
    assert!(
        error.feedback().contains("is computed as `this.lines|sum(attribute='unitPrice') + this.tip`"),
        "{}",
        error.feedback()
    );
    let error = refusal::<Vec<Bill>>(r#"[{"lines": [], "tip": 300, "guests": 1}, {"lines": [], "guests": 0}]"#);
    assert_eq!((error.kind(), paths(&error)), (ErrorKind::Constraint, vec!["/0/total", "/1/guests", "/1/share"]));
    assert!(error.issues()[0].message().ends_with("expected an integer from 0 to 255, found 300"), "{error}");
    let built = Codec::for_type(&DynType::of::<Bill>());
    assert_eq!(paths(&built.decode(r#"{"lines": [], "tip": 101, "guests": 1}"#).unwrap_err()), ["/total"]);
}

#[derive(BamlSchema, Debug)]
#[baml(refs(rate = "u32"))]
enum Charge {
    Free,
    Paid {
        net: u32,
        #[baml(compute = "this.net * rate", constraint("this < 10", warning))]
        gross: Validated<u32>,
    },
}

#[test]
fn a_variant_computes_with_the_codecs_refs_and_takes_warnings() {
    let codec = Codec::<Vec<Charge>>::new();
    let json = json!([{"Paid": {"net": 2}}, "Free", {"Paid": {"net": 4, "gross": 0}}]).to_string();
    assert_eq!(codec.decode(&json).unwrap_err().kind(), ErrorKind::Unbound);
    let charges = codec.bind("rate", 3u32).decode(&json).unwrap();
    let [Charge::Paid { gross: low, .. }, _, Charge::Paid { gross: high, .. }] = &charges[..] else {
        panic!("{charges:?}")
    };
    assert_eq!((low.value, low.failed_constraints.len(), high.value), (6, 0, 12));
    assert_eq!(high.failed_constraints[0].path(), "/2/Paid/gross");
}

#[test]
fn a_type_with_a_default_computes_too() {
    #[derive(BamlSchema, Default)]
    #[baml(default)]
    struct Named<T: Default> {
        name: String,
        other: T,
        #[baml(compute = "this.name|length")]
        length: usize,
    }
    assert_eq!(Named::<u8>::from_json(r#"{"name": "añb"}"#).unwrap().length, 3);
}
