//! Dates and times, from chrono, time and jiff.

use crate::checks::{self, agrees_with_serde, assert_divides, orders_as_rust, read, refusal};
use baml_schema::{BamlSchema, Codec};
use chrono::{DateTime, FixedOffset, NaiveDate, NaiveDateTime, NaiveTime, Utc};
use jiff::{Timestamp, ZonedDateTime, civil};
use rand::{Rng, SeedableRng, rngs::SmallRng};
use serde::{Deserialize, Serialize};
use serde_json::json;
use time::{OffsetDateTime, PrimitiveDateTime, UtcDateTime, UtcOffset};

/// Unix seconds, nanoseconds and an offset in seconds. Many lie within a day of each other, around a leap day.
fn instants() -> impl Iterator<Item = (i64, u32, i32)> {
    let mut rng = SmallRng::seed_from_u64(2);
    (0..60).map(move |round| {
        let range = [951_740_000..951_900_000, -62_000_000_000..250_000_000_000, -370_000_000_000..0];
        let nanos = [0, 10, 120_000_000, 123_456_000, 999_999_999][rng.random_range(0..5)];
        (rng.random_range(range[round % 3].clone()), nanos, [0, -30, 345, -720, 1439][rng.random_range(0..5)] * 60)
    })
}

#[track_caller]
fn agrees<S, T>(samples: &[S], part: impl Fn(&S) -> T)
where
    T: BamlSchema + Serialize + for<'de> Deserialize<'de> + PartialOrd + std::fmt::Debug,
{
    let values: Vec<T> = samples.iter().map(part).collect();
    agrees_with_serde(&values);
    orders_as_rust(&values);
}

#[test]
fn chrono_agrees_with_its_serde_impls_and_its_order() {
    let mut all: Vec<DateTime<FixedOffset>> = instants()
        .map(|(seconds, nanos, offset)| {
            DateTime::from_timestamp(seconds, nanos).unwrap().with_timezone(&FixedOffset::east_opt(offset).unwrap())
        })
        .collect();
    let leap =
        ["2016-12-31T23:59:59.9Z", "2016-12-31T23:59:60.5Z", "2017-01-01T01:00:00+01:00", "2017-01-01T00:00:00Z"];
    all.extend(leap.map(|text| DateTime::parse_from_rfc3339(text).unwrap()));
    all.extend([DateTime::<Utc>::MIN_UTC.fixed_offset(), DateTime::<Utc>::MAX_UTC.fixed_offset()]);
    agrees(&all, |instant| *instant);
    agrees(&all, DateTime::to_utc);
    agrees(&all, DateTime::naive_local);
    agrees(&all, DateTime::date_naive);
    agrees(&all, DateTime::time);
    agrees_with_serde(&all.iter().map(chrono::Datelike::weekday).collect::<Vec<_>>());
    agrees_with_serde(&(1..=12).map(|month| chrono::Month::try_from(month).unwrap()).collect::<Vec<_>>());
}

#[test]
fn time_agrees_with_its_serde_impls_and_its_order() {
    let all: Vec<OffsetDateTime> = instants()
        .map(|(seconds, nanos, offset)| {
            let instant = OffsetDateTime::from_unix_timestamp(seconds).unwrap().replace_nanosecond(nanos).unwrap();
            instant.to_offset(UtcOffset::from_whole_seconds(offset).unwrap())
        })
        .collect();
    for instant in all.iter().filter(|instant| instant.year() >= 0) {
        let rfc_3339 = time::serde::rfc3339::serialize(instant, serde_json::value::Serializer).unwrap();
        assert_eq!(instant.to_json().unwrap(), rfc_3339.to_string());
    }
    orders_as_rust(&all);
    agrees(&all, |instant| PrimitiveDateTime::new(instant.date(), instant.time()));
    agrees(&all, |instant| instant.date());
    agrees(&all, |instant| instant.time());
    agrees_with_serde(&all.iter().map(|instant| (instant.weekday(), instant.month())).collect::<Vec<_>>());
    for instant in all {
        let human_readable = serde_json::to_string(&instant).unwrap();
        assert_eq!(OffsetDateTime::from_json(&human_readable), Ok(instant));
        assert_eq!(UtcDateTime::from_json(&instant.to_json().unwrap()), Ok(instant.to_utc()));
        assert_eq!(instant.to_utc().to_json(), instant.to_offset(UtcOffset::UTC).to_json());
    }
}

#[test]
fn serdes_with_needs_no_conversion_where_it_keeps_the_form() {
    use time::serde::rfc3339 as renamed;

    #[derive(BamlSchema, Serialize, Deserialize, Debug, PartialEq)]
    struct Log {
        #[serde(with = "time::serde::rfc3339")]
        at: OffsetDateTime,
        #[serde(with = "time::serde::rfc3339::option")]
        until: Option<OffsetDateTime>,
        #[serde(with = "renamed")]
        #[baml(via = OffsetDateTime)]
        seen: OffsetDateTime,
    }
    let at = read("2024-01-31T09:30:00.25+01:00");
    agrees_with_serde(&[None, Some(at)].map(|until| Log { at, until, seen: at }));
}

#[test]
fn jiff_agrees_with_its_serde_impls_and_its_order() {
    let zones = ["UTC", "Asia/Kathmandu", "America/New_York"].into_iter().cycle();
    let all: Vec<ZonedDateTime> = instants()
        .zip(zones.flat_map(|zone| [zone; 2]))
        .map(|((seconds, nanos, _), zone)| {
            ZonedDateTime::new(Timestamp::new(seconds, nanos as i32).unwrap(), jiff::tz::TimeZone::get(zone).unwrap())
        })
        .collect();
    agrees(&all, ZonedDateTime::clone);
    agrees(&all, ZonedDateTime::timestamp);
    agrees(&all, ZonedDateTime::datetime);
    agrees(&all, ZonedDateTime::date);
    agrees(&all, ZonedDateTime::time);
    agrees_with_serde(&[Timestamp::MIN, Timestamp::MAX]);
}

#[test]
fn only_what_has_an_offset_claims_the_standard_formats() {
    let instant = json!({"type": "string", "format": "date-time"});
    for schema in [DateTime::<Utc>::json_schema(), OffsetDateTime::json_schema(), Timestamp::json_schema()] {
        assert_eq!(schema, instant);
    }
    for schema in [NaiveDate::json_schema(), time::Date::json_schema(), civil::Date::json_schema()] {
        assert_eq!(schema, json!({"type": "string", "format": "date"}));
    }
    assert_eq!(NaiveDateTime::json_schema()["format"], "date-time-local");
    assert_eq!(civil::Time::json_schema()["format"], "time-local");
}

#[test]
fn a_local_time_decodes_exactly_what_its_pattern_admits() {
    let (time, local) = (NaiveTime::json_schema(), NaiveDateTime::json_schema());
    let (time, local) = (jsonschema::validator_for(&time).unwrap(), jsonschema::validator_for(&local).unwrap());
    let valid = ["09:30", "23:59:59", "23:59:60", "00:00:00.123456789"];
    let invalid = ["9:30", "24:00", "09:60", "09:30:61", "09:30:", "09:30.5", "09:30:00.", "09:30:00Z", "09:30 ", ""];
    for text in valid.iter().chain(&invalid).chain(&["09:30:00.1234567890"]) {
        let is_valid = valid.contains(text);
        assert_eq!(time.is_valid(&json!(text)), is_valid, "{text}");
        assert_eq!(Codec::<NaiveTime>::new().decode_value(&json!(text)).is_ok(), is_valid, "{text}");
        for (date, is_date) in
            [("2024-02-29T", true), ("-0001-01-01 ", true), ("24-02-29T", false), ("2024-02-29t", false)]
        {
            let document = json!(format!("{date}{text}"));
            assert_eq!(local.is_valid(&document), is_valid && is_date, "{document}");
            assert_eq!(
                Codec::<NaiveDateTime>::new().decode_value(&document).is_ok(),
                is_valid && is_date,
                "{document}"
            );
        }
    }
}

#[test]
fn nothing_is_dropped_or_guessed() {
    assert_eq!(
        refusal::<DateTime<Utc>>("2024-01-31T09:30:00"),
        "expected a date and time such as \"2024-01-31T09:30:00Z\", found \"2024-01-31T09:30:00\": \
         it lacks the offset from UTC, such as Z or +02:00"
    );
    for (message, reason) in [
        (refusal::<NaiveDate>("2023-02-29"), "the calendar has no such day"),
        (refusal::<time::Date>("1900-02-29"), "the calendar has no such day"),
        (refusal::<civil::Date>("2024-01-31T09:30:00"), "it has another form"),
        (refusal::<civil::DateTime>("2024-01-31T09:30:00+01:00"), "it has another form"),
        (refusal::<DateTime<Utc>>("2024-01-31T09:30:00.0000000001Z"), "it is finer than a nanosecond"),
        (refusal::<Timestamp>("2016-12-31T23:59:60Z"), "a leap second is not allowed"),
        (refusal::<OffsetDateTime>("2016-12-31T23:59:60Z"), "a leap second is not allowed"),
        (refusal::<UtcDateTime>("9999-12-31T23:00:00-02:00"), "it is out of range"),
        (refusal::<NaiveDate>("+999999-01-01"), "it is out of range"),
        (refusal::<civil::Date>("+067560-01-01"), "it is out of range"),
    ] {
        assert!(message.ends_with(reason), "{message}");
    }
    refusal::<ZonedDateTime>("2024-01-31T09:30:00+05:00[Europe/Paris]");
    refusal::<ZonedDateTime>("2024-01-31T09:30:00+01:00");
}

#[test]
fn an_offset_that_rfc_3339_lacks_is_written_as_utc() {
    let (text, utc) = ("1900-01-01T12:00:00+00:09:21", r#""1900-01-01T11:50:39Z""#);
    assert_eq!(read::<DateTime<FixedOffset>>(text).to_json().unwrap(), utc);
    assert_eq!(read::<OffsetDateTime>(text).to_json().unwrap(), utc);
    let beyond = DateTime::<Utc>::MAX_UTC.with_timezone(&FixedOffset::east_opt(3600).unwrap());
    assert_eq!(beyond.to_json(), DateTime::<Utc>::MAX_UTC.to_json());
}

#[test]
fn literals_compare_by_value() {
    assert_divides!(
        DateTime<FixedOffset>,
        "this >= '2024-01-01T00:00:00Z'",
        ["2023-12-31T19:00:00-05:00", "2024-01-01t00:00:00.5z"],
        ["2024-01-01T00:30:00+01:00"]
    );
    assert_divides!(Timestamp, "this < '2024-01-01'", ["2023-12-31T23:59:59.9Z"], ["2024-01-01T00:00:00Z"]);
    assert_divides!(PrimitiveDateTime, "this == '2024-01-01T09:30'", ["2024-01-01 09:30:00.0"], ["2024-01-01T09:31"]);
    assert_divides!(time::Date, "this in ['2024-12-25', '2025-01-01']", ["2024-12-25"], ["2024-12-26"]);
    assert_divides!(civil::Time, "'09:00' <= this < '17:00'", ["09:00:00", "16:59:59.9"], ["08:59", "17:00:00"]);
    assert_divides!(NaiveDate, "this|startswith('2024-')", ["2024-05-01"], ["2025-05-01"]);
    assert_divides!(chrono::Weekday, "this not in ['Sat', 'Sun']", ["Fri"], ["Sun"]);
}

#[test]
fn the_crates_compare_with_each_other_and_with_refs() {
    #[derive(BamlSchema)]
    #[baml(refs(now = "DateTime<Utc>"), constraint = "now <= this.start < this.middle < this.end")]
    struct Meeting {
        start: OffsetDateTime,
        middle: Timestamp,
        end: ZonedDateTime,
    }
    let meeting = |end| json!({"start": "2024-01-31T10:00:00+01:00", "middle": "2024-01-31T09:30:00Z", "end": end});
    let at = |now| Codec::<Meeting>::new().bind("now", read::<DateTime<Utc>>(now));
    let (later, earlier) =
        (meeting("2024-01-31T05:00-05:00[America/New_York]"), meeting("2024-01-31T10:15+01:00[Europe/Paris]"));
    assert!(at("2024-01-31T09:00:00Z").decode_value(&later).is_ok());
    assert!(at("2024-01-31T09:00:01Z").decode_value(&later).is_err());
    assert!(at("2024-01-31T09:00:00Z").decode_value(&earlier).is_err());
}
