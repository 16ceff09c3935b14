//! Lengths of time, from chrono, time and jiff.

use crate::checks::{self, agrees_with_serde, assert_divides, failure_of, orders_as_rust, read, refusal};
use baml_schema::BamlSchema;
use chrono::TimeDelta;
use jiff::{SignedDuration, Span};
use serde_json::json;

const NANOSECONDS: [i64; 9] =
    [i64::MIN, -1_500_000_000, -1_000_000_000, -1, 0, 9_000_000_000, 10_000_000_001, 3_630_000_000_000, i64::MAX];

#[test]
fn each_agrees_with_its_serde_impl_and_its_order() {
    let chrono = [&NANOSECONDS.map(TimeDelta::nanoseconds)[..], &[TimeDelta::MIN, TimeDelta::MAX]].concat();
    agrees_with_serde(&chrono);
    orders_as_rust(&chrono);
    let time =
        [&NANOSECONDS.map(time::Duration::nanoseconds)[..], &[time::Duration::MIN, time::Duration::MAX]].concat();
    agrees_with_serde(&time);
    orders_as_rust(&time);
    let jiff = [&NANOSECONDS.map(SignedDuration::from_nanos)[..], &[SignedDuration::MIN, SignedDuration::MAX]].concat();
    agrees_with_serde(&jiff);
    orders_as_rust(&jiff);
    for text in ["P1Y2M3W4DT5H6M7.008S", "-P1D", "PT0S", "2 hours 30 minutes"] {
        assert_eq!(
            read::<Span>(text).to_json().unwrap(),
            serde_json::to_string(&text.parse::<Span>().unwrap()).unwrap()
        );
    }
}

#[test]
fn the_schema_admits_the_iso_durations_that_decode() {
    fn check<T: BamlSchema>(taken: &[&str], refused: &[&str]) {
        let validator = super::checking_formats(&T::json_schema());
        for text in taken.iter().chain(refused) {
            let verdicts = (validator.is_valid(&json!(text)), T::from_json(&json!(text).to_string()).is_ok());
            assert_eq!(verdicts, (taken.contains(text), taken.contains(text)), "{text}");
        }
    }
    let times = ["PT0S", "PT36H", "PT1M", "PT1H5S", "PT01H2M3.000000004S", "-PT1.5S"];
    let dates = ["P1Y", "P0D", "P2W", "P1M", "P1Y2M3W4D", "P1Y2D", "-P1DT12H", "P1MT1M"];
    let neither = [
        "",
        "P",
        "PT",
        "P1DT",
        "PT1D",
        "P1H",
        "P2D1Y",
        "PT1S1M",
        "PT1.S",
        "PT0.0000000001S",
        "P1.5D",
        "PT-1S",
        "P99999999999999999999D",
        "PT99999999999999999999S",
    ];
    check::<SignedDuration>(&times, &[&dates[..], &neither].concat());
    check::<Span>(&[&times[..], &dates].concat(), &neither);
}

#[test]
fn what_does_not_fit_is_refused() {
    assert!(refusal::<time::Duration>("9223372036854775808").ends_with("it is out of range"));
    assert!(refusal::<time::Duration>("PT1S").ends_with("it has another form"));
    assert_eq!(TimeDelta::from_json("[9223372036854776, 0]").unwrap_err().to_string(), "the duration is out of range");
    assert_eq!(TimeDelta::from_json("[1, 1000000000]").unwrap_err().issues()[0].path(), "/1");
}

#[test]
fn literals_compare_by_length() {
    assert_divides!(SignedDuration, "'PT0S' < this <= 'P1D'", ["PT24H", "PT0.001S"], ["PT24H1S", "-PT1S", "PT0S"]);
    assert_divides!(time::Duration, "this in ['PT1.5M', '2.5']", ["90", "2.500"], ["91"]);
    assert_divides!(Span, "this == 'P1Y'", ["P12M"], ["P365D"]);
    assert_divides!(Span, "this != 'P30D'", ["P1M"], ["P4W2D", "PT720H"]);
}

#[test]
fn months_are_ordered_only_where_their_length_does_not_matter() {
    assert_divides!(Span, "this < 'P1Y'", ["P364D", "P11M", "P11M27D", "-P2Y"], ["P367D", "P13M", "P1YT1S"]);
    let failure = failure_of!(Span = read("P1M"), "this <= 'P30D'").unwrap();
    assert!(failure.contains("depends on the length of a month"), "{failure}");
}

#[test]
fn the_crates_compare_with_each_other() {
    #[derive(BamlSchema)]
    #[baml(constraint = "'-PT2S' < this.chrono < this.time < this.std < this.jiff and this.chrono.secs == -2")]
    struct Ascending {
        chrono: TimeDelta,
        time: time::Duration,
        std: std::time::Duration,
        jiff: Span,
    }
    let with =
        |time| json!({"chrono": [-2, 500_000_000], "time": time, "std": {"secs": 59, "nanos": 1}, "jiff": "PT1M"});
    for (time, is_valid) in [("-1.5", false), ("-1.499999999", true), ("59", true), ("59.000000001", false)] {
        assert_eq!(Ascending::from_json(&with(time).to_string()).is_ok(), is_valid, "{time}");
    }
}
