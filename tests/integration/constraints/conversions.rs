//! Constraints on `via` values: they judge the wire value as it was read, and a default as it would be written.

use super::{NONE, failed, failing_paths, failures, failures_with, shown};
use baml_schema::{BamlSchema, Codec, Dialect, Validated};
use serde_json::{Value, json};
use std::collections::{BTreeMap, HashSet};

#[derive(BamlSchema, Default, PartialEq, Eq, PartialOrd, Ord)]
#[baml(via_str)]
struct Zip(u32);

impl std::str::FromStr for Zip {
    type Err = std::num::ParseIntError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.parse().map(Zip)
    }
}

impl std::fmt::Display for Zip {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(f)
    }
}

/// It forgets whatever is past ten.
#[derive(BamlSchema, Default)]
#[baml(via = Range)]
struct Clamped(u8, u8);

#[derive(BamlSchema)]
#[baml(constraint("this.low < this.high", message = "empty"))]
struct Range {
    low: u8,
    high: u8,
}

impl From<Range> for Clamped {
    fn from(range: Range) -> Self {
        Clamped(range.low.min(10), range.high.min(10))
    }
}

impl From<&Clamped> for Range {
    fn from(clamped: &Clamped) -> Self {
        Range { low: clamped.0, high: clamped.1 }
    }
}

/// Puts a string in the place of `"?"`, and asks the schema and the decoder about it.
#[track_caller]
fn assert_judged_as_read<T: BamlSchema>(codec: &Codec<T>, template: Value) {
    let schema = codec.json_schema().unwrap();
    for (zip, is_valid) in [("01234", true), ("0012345", false), ("1234", false), ("012345", false)] {
        let document = template.to_string().replace('?', zip);
        assert_eq!(codec.decode(&document).is_ok(), is_valid, "{document}");
        assert!(!is_valid || jsonschema::is_valid(&schema, &serde_json::from_str(&document).unwrap()), "{document}");
    }
}

#[test]
fn a_constraint_sees_the_text_that_was_read_wherever_it_is_written() {
    #[derive(BamlSchema)]
    #[baml(constraint = "this.zip|length == 5")]
    struct OnStruct {
        #[baml(via_str)]
        zip: u32,
    }

    #[derive(BamlSchema)]
    #[baml(refs(ok = "Vec<String>"))]
    struct WithRef {
        #[baml(via_str, constraint = "this in ok")]
        zip: u32,
    }

    #[derive(BamlSchema)]
    struct OnUse {
        #[baml(constraint = "this|length == 5")]
        zip: Option<Box<Zip>>,
    }

    #[derive(BamlSchema)]
    struct OnSibling {
        #[baml(constraint = "super.zip|length == this")]
        length: u8,
        #[baml(via_str)]
        zip: u32,
    }

    #[derive(BamlSchema)]
    #[serde(tag = "t", content = "c")]
    enum InVariant {
        Pair(u8, #[baml(via_str, constraint = "this|length == super.0")] u32),
    }

    assert_judged_as_read(&Codec::<OnStruct>::new(), json!({"zip": "?"}));
    assert_judged_as_read(&Codec::<WithRef>::new().bind("ok", ["01234"]), json!({"zip": "?"}));
    assert_judged_as_read(&Codec::<Vec<OnUse>>::new(), json!([{"zip": "12345"}, {}, {"zip": "?"}]));
    assert_judged_as_read(&Codec::<OnSibling>::new(), json!({"zip": "?", "length": 5}));
    assert_judged_as_read(&Codec::<InVariant>::new(), json!({"c": [5, "?"], "t": "Pair"}));
    assert_judged_as_read(&Codec::<Vec<OnStruct>>::new().dialect(Dialect::OpenAi), json!({"value": [{"zip": "?"}]}));
    assert_eq!(failing_paths::<OnStruct>(json!({"zip": "0012345"})), [""]);
    assert_eq!(failed(OnStruct { zip: 1234 }.check_constraints()).len(), 1);
}

#[test]
fn items_and_keys_are_seen_as_read() {
    #[derive(BamlSchema)]
    struct Lists {
        #[baml(via_str, constraint = "this|all(zip => zip|length == 5)")]
        set: HashSet<u32>,
        #[baml(keys(constraint = "this|length == 5"), each(constraint = "this|length == 5"))]
        map: BTreeMap<Zip, Zip>,
    }

    let (neutral, entries) = (Codec::<Lists>::new(), Codec::<Lists>::new().dialect(Dialect::OpenAi));
    let set: Vec<_> = (12340..12360).map(|zip| zip.to_string()).chain(["?".into()]).collect();
    assert_judged_as_read(&neutral, json!({"set": set, "map": {}}));
    assert_judged_as_read(&neutral, json!({"set": [], "map": {"99999": "00001", "?": "00002"}}));
    assert_judged_as_read(&neutral, json!({"set": [], "map": {"00009": "?", "00001": "00002"}}));
    let list =
        |key, value| json!({"set": [], "map": [{"key": "99999", "value": "00001"}, {"value": value, "key": key}]});
    assert_judged_as_read(&entries, list("?", "00002"));
    assert_judged_as_read(&entries, list("00002", "?"));
    let error = entries.decode_value(&list("002", "3")).err().unwrap();
    assert_eq!(Vec::from_iter(error.issues().iter().map(|issue| issue.path())), ["/map/1/key", "/map/1/value"]);
}

#[test]
fn a_wire_struct_is_seen_as_read() {
    #[derive(BamlSchema)]
    #[baml(constraint("this.range.high <= 20", message = "{this.range.high} is high"))]
    struct Dial {
        range: Clamped,
    }

    assert_eq!(failures::<Dial>(json!({"range": {"low": 15, "high": 20}})), NONE);
    assert_eq!(failures::<Dial>(json!({"range": {"low": 15, "high": 21}})), ["21 is high"]);
}

#[test]
fn warnings_unions_and_comparisons_see_what_was_read() {
    #[derive(BamlSchema)]
    struct Warned {
        #[baml(via_str, constraint("this|length == 5", message = "{this}?", warning))]
        zip: Validated<u32>,
    }

    #[derive(BamlSchema)]
    #[serde(untagged)]
    enum Code {
        Zip(#[baml(constraint = "this|length == 5")] Zip),
        Other(String),
    }

    #[derive(BamlSchema)]
    struct Place {
        zip: Zip,
    }

    #[derive(BamlSchema)]
    #[baml(constraint = "this.0 != this.1")]
    struct Route(Place, Place);

    let warnings = |zip| shown(&Warned::from_json(&json!({"zip": zip}).to_string()).unwrap().zip.failed_constraints);
    assert_eq!((warnings("01234"), warnings("0012345")), (vec![], vec!["/zip: 0012345?".to_owned()]));
    assert!(matches!(Code::from_json(r#""01234""#), Ok(Code::Zip(Zip(1234)))));
    assert!(matches!(Code::from_json(r#""0012345""#), Ok(Code::Other(_))));
    assert_eq!(failures::<Route>(json!([{"zip": "01"}, {"zip": "1"}])), NONE);
}

#[test]
fn a_value_beside_a_misshapen_one_is_seen_as_read() {
    #[derive(BamlSchema, Debug)]
    #[baml(constraint = "this.zip|length == 5")]
    struct Address {
        #[baml(via_str)]
        zip: u32,
    }

    let error = Vec::<Address>::from_json(r#"[{"zip": "01234"}, 5, {"zip": "0012345"}]"#).unwrap_err();
    assert_eq!(Vec::from_iter(error.issues().iter().map(|issue| issue.path())), ["/1", "/2"]);
}

#[test]
fn a_default_is_checked_as_it_would_be_written() {
    #[derive(BamlSchema)]
    struct Own {
        #[baml(via_str, default, constraint("this != '0'", message = "zero"))]
        n: u32,
        #[baml(via_str, default = vec![1, 0], each(constraint("this != '0'", message = "zero")))]
        list: Vec<u32>,
        #[baml(default)]
        range: Clamped,
    }

    #[derive(BamlSchema, Default)]
    #[baml(default)]
    struct Whole {
        #[baml(via_str, constraint("this != '0'", message = "zero"))]
        n: u32,
        nested: Option<Box<Whole>>,
    }

    let all = ["/n: zero", "/list/1: zero", "/range: empty"];
    assert_eq!(failures::<Own>(json!({})), all);
    let nulls = json!({"n": null, "list": null, "range": null});
    assert_eq!(failures_with(&Codec::<Own>::new().dialect(Dialect::OpenAi), nulls), all);
    // These were read, and would fail if they were judged as written.
    assert_eq!(failures::<Own>(json!({"n": "00", "range": {"low": 11, "high": 12}})), ["/list/1: zero"]);
    assert_eq!(failures::<Vec<Whole>>(json!([{"n": "00", "nested": {}}, {}])), ["/0/nested/n: zero", "/1/n: zero"]);
}

#[test]
fn a_default_is_checked_before_the_conversion_around_it_and_in_choosing_a_member() {
    #[derive(BamlSchema)]
    struct Wire {
        #[baml(via_str, default, constraint("this != '0'", message = "zero"))]
        divisor: u32,
    }

    #[derive(BamlSchema)]
    #[baml(via = Wire)]
    struct Share(u32);

    impl From<Wire> for Share {
        fn from(wire: Wire) -> Self {
            Share(100 / wire.divisor)
        }
    }

    impl From<&Share> for Wire {
        fn from(share: &Share) -> Self {
            Wire { divisor: 100 / share.0 }
        }
    }

    #[derive(BamlSchema)]
    #[serde(untagged)]
    enum Either {
        Wire(Wire),
        Empty {},
    }

    assert_eq!(failures::<Share>(json!({})), ["/divisor: zero"]);
    assert!(matches!(Either::from_json("{}"), Ok(Either::Empty {})));
}
