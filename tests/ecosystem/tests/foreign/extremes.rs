//! Values at the edges of each type, which a standard format may have no spelling for.

use super::{DIALECTS, travels};
use crate::checks::read;
use baml_schema::Dialect::{Anthropic, Canonical, Gemini, Mcp, Neutral, OpenAi};
use baml_schema::{BamlSchema, Codec, ErrorKind};
use chrono::{DateTime, FixedOffset, NaiveDate, NaiveDateTime, NaiveTime, TimeDelta, Utc};
use jiff::{SignedDuration, Span, Timestamp, ZonedDateTime, civil, tz::TimeZone};
use rust_decimal::Decimal;
use std::collections::BTreeMap;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

#[track_caller]
fn travels_everywhere<T: BamlSchema>(values: &[T]) {
    DIALECTS.into_iter().for_each(|dialect| travels(dialect, values));
}

#[test]
fn durations() {
    travels_everywhere(&["PT1.5S", "-PT1H", "PT1H5S", "PT0.000000001S"].map(read::<SignedDuration>));
    travels_everywhere(&[SignedDuration::MIN, SignedDuration::ZERO, SignedDuration::MAX]);
    let widest = Span::new().years(19_998).months(239_976).weeks(1_043_497).days(7_304_484).hours(175_307_616);
    let widest = widest.minutes(10_518_456_960i64).seconds(631_107_417_600i64).milliseconds(631_107_417_600_000i64);
    let widest = widest.microseconds(631_107_417_600_000_000i64).nanoseconds(i64::MAX);
    travels_everywhere(&[widest, -widest, Span::new(), read("P1W2D"), read("P1Y2D"), read("-PT0.5S")]);
    travels_everywhere(&[time::Duration::MIN, time::Duration::MAX]);
    travels_everywhere(&[TimeDelta::MIN, TimeDelta::MAX]);
    travels_everywhere(&[std::time::Duration::MAX]);
}

#[test]
fn identifiers_and_numbers() {
    let urls = ["https://example.com/?a[]=1|2", "https://example.com/%zz^?{`}#a#b", "data:text/plain,a b", "a:"];
    travels_everywhere(&urls.map(read::<url::Url>));
    travels_everywhere(&[uuid::Uuid::nil(), uuid::Uuid::max()]);
    travels_everywhere(&[Decimal::MIN, Decimal::MAX, Decimal::new(1, 28), read("-0.00")]);
    travels_everywhere(&[Ipv4Addr::UNSPECIFIED, Ipv4Addr::BROADCAST]);
    let v6 = ["::", "1::", "::ffff:192.0.2.1", "1:2:3:4:5:6:7:8", "1:2:3:4:5:6:7::"];
    travels_everywhere(&v6.map(read::<Ipv6Addr>));
    travels_everywhere(&v6.map(read::<IpAddr>));
    travels_everywhere(&["0.0.0.0:0", "[::%4294967295]:65535"].map(read::<SocketAddr>));
}

#[test]
fn dates_and_times() {
    let instants = ["0000-01-01T00:00:00Z", "9999-12-29T23:59:59.999999999-23:59", "1900-01-01T12:00:00+00:09:21"];
    travels_everywhere(&instants.map(read::<DateTime<FixedOffset>>));
    travels_everywhere(&instants.map(read::<time::OffsetDateTime>));
    travels_everywhere(&[read(instants[0]), Timestamp::MAX]);
    travels_everywhere(&["2016-12-31T23:59:60.5Z", "2017-01-01T05:29:60+05:30"].map(read::<DateTime<FixedOffset>>));
    travels_everywhere(&["0000-01-01", "9999-12-31"].map(read::<NaiveDate>));
    travels_everywhere(&[NaiveDateTime::MIN, NaiveDateTime::MAX]);
    travels_everywhere(&[time::PrimitiveDateTime::MIN, time::PrimitiveDateTime::MAX]);
    travels_everywhere(&[civil::DateTime::MIN, civil::DateTime::MAX]);
    travels_everywhere(&[NaiveTime::MIN, read("12:00:60.999999999")]);
    for zone in [TimeZone::UTC, TimeZone::fixed(jiff::tz::offset(-25)), TimeZone::get("Europe/Paris").unwrap()] {
        travels_everywhere(&[Timestamp::MIN, Timestamp::MAX].map(|instant| ZonedDateTime::new(instant, zone.clone())));
    }
}

/// A consumer is told the standard format and may check it, so it is never sent this value.
#[track_caller]
fn is_kept_from_consumers<T: BamlSchema>(value: T) {
    for dialect in [Mcp, OpenAi, Anthropic, Gemini] {
        let codec = Codec::<T>::new().dialect(dialect);
        let error = codec.encode(&value).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Unsupported);
        assert!(error.to_string().contains("RFC 3339"), "{error}");
    }
    for dialect in [Neutral, Canonical] {
        let codec = Codec::<T>::new().dialect(dialect);
        assert_eq!(codec.decode(&codec.encode(&value).unwrap()).unwrap().to_json(), value.to_json());
    }
}

#[test]
fn what_rfc_3339_cannot_say_is_not_sent_under_its_formats() {
    is_kept_from_consumers(NaiveDate::MAX);
    is_kept_from_consumers(time::Date::MIN);
    is_kept_from_consumers(civil::Date::MIN);
    is_kept_from_consumers(DateTime::<Utc>::MAX_UTC);
    is_kept_from_consumers(Timestamp::MIN);
    is_kept_from_consumers(read::<DateTime<Utc>>("2024-01-31T12:00:60Z"));
    is_kept_from_consumers(read::<time::OffsetDateTime>("9999-12-31T23:59:59-00:09:21"));
    is_kept_from_consumers(read::<time::OffsetDateTime>("9999-12-31T23:59:59-25:00"));
    is_kept_from_consumers(BTreeMap::from([(NaiveDate::MIN, true)]));
    assert_eq!(Codec::new().dialect(Mcp).decode(r#"{"value": "+262142-12-31"}"#), Ok(NaiveDate::MAX));
}
