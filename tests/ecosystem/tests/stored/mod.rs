//! JSON that a release wrote for other crates' types still decodes to the same values.
//!
//! `format-1.tsv` is what commit 3e8a66b, the first release, encoded. It was recorded by running this test on that
//! commit with an empty file: for a value without rows, the failure lists the rows that the library writes.
//! Never change a row, or the declaration or value that it belongs to. Add new ones.

#[path = "../../../integration/stored/fixture.rs"]
mod fixture;

use baml_schema::{BamlSchema, Base64, ByteList};
use fixture::Fixture;
use indexmap::{IndexMap, IndexSet};
use num_bigint::{BigInt, BigUint};
use rust_decimal::Decimal;
use url::Url;
use uuid::Uuid;

#[test]
fn format_1_decodes_to_the_values_that_were_stored() {
    let mut fixture = Fixture::new(include_str!("format-1.tsv"));
    chrono_values(&mut fixture);
    time_values(&mut fixture);
    jiff_values(&mut fixture);
    numbers(&mut fixture);
    identifiers(&mut fixture);
    collections(&mut fixture);
    fixture.finish();
}

fn chrono_values(fixture: &mut Fixture) {
    use chrono::{DateTime, FixedOffset, Month, NaiveDate, NaiveDateTime, NaiveTime, TimeDelta, Utc, Weekday};
    let date = |year| NaiveDate::from_ymd_opt(year, 1, 31).unwrap();
    let time = |second, nanosecond| NaiveTime::from_hms_nano_opt(23, 59, second, nanosecond).unwrap();
    let local = date(2024).and_time(time(0, 120_000_000));
    let at_offset = |seconds| local.and_local_timezone(FixedOffset::east_opt(seconds).unwrap()).unwrap();
    let leap = time(59, 1_500_000_000);
    fixture.check("chrono dates", [NaiveDate::MIN, date(-1), date(0), date(2024), date(10_000), NaiveDate::MAX]);
    fixture.check("chrono times", [NaiveTime::MIN, time(1, 1), time(59, 999_999_000), leap]);
    fixture.check("chrono local", [NaiveDateTime::MIN, local, date(2024).and_time(leap), NaiveDateTime::MAX]);
    fixture.check("chrono UTC", [DateTime::<Utc>::MIN_UTC, DateTime::UNIX_EPOCH, DateTime::<Utc>::MAX_UTC]);
    fixture.check("chrono offsets", [0, 20_700, -86_340].map(at_offset));
    fixture.check_eq("chrono offset with seconds", at_offset(3_601));
    fixture.check("chrono TimeDelta", [0, -1, -1_500, 259_200_500].map(TimeDelta::milliseconds));
    fixture.check("chrono TimeDelta extremes", [TimeDelta::MIN, TimeDelta::MAX]);
    fixture.check("chrono root TimeDelta", TimeDelta::nanoseconds(-1));
    fixture.check("chrono weekdays", [0, 1, 2, 3, 4, 5, 6].map(|day: u8| Weekday::try_from(day).unwrap()));
    fixture.check("chrono months", Vec::from_iter((1..=12).map(|month: u8| Month::try_from(month).unwrap())));
}

fn time_values(fixture: &mut Fixture) {
    use time::{Date, Duration, Month, OffsetDateTime, PrimitiveDateTime, Time, UtcDateTime, UtcOffset, Weekday};
    let date = |year| Date::from_calendar_date(year, Month::January, 31).unwrap();
    let local = date(2024).with_hms_milli(9, 30, 0, 120).unwrap();
    let at_offset = |seconds| local.assume_offset(UtcOffset::from_whole_seconds(seconds).unwrap());
    fixture.check("time dates", [Date::MIN, date(-1), date(0), date(2024), Date::MAX]);
    fixture.check("time times", [Time::MIDNIGHT, local.time(), Time::MAX]);
    fixture.check("time local", [PrimitiveDateTime::MIN, local, PrimitiveDateTime::MAX]);
    fixture.check("time UTC", [UtcDateTime::MIN, UtcDateTime::UNIX_EPOCH, UtcDateTime::MAX]);
    fixture.check("time offsets", [OffsetDateTime::UNIX_EPOCH, at_offset(20_700), at_offset(-86_340)]);
    fixture.check("time extreme instants", [PrimitiveDateTime::MIN.assume_utc(), PrimitiveDateTime::MAX.assume_utc()]);
    fixture.check_eq("time odd offsets", [3_601, 90_000].map(at_offset));
    fixture.check("time Duration", [0, -1, -1_500, 259_200_500].map(Duration::milliseconds));
    fixture.check("time Duration extremes", [Duration::MIN, Duration::NANOSECOND, Duration::MAX]);
    fixture.check("time weekdays", Vec::from_iter((0..7).map(|day| Weekday::Monday.nth_next(day))));
    fixture.check("time months", Vec::from_iter((0..12).map(|month| Month::January.nth_next(month))));
}

fn jiff_values(fixture: &mut Fixture) {
    use jiff::civil::{Date, DateTime, Time, date, time};
    use jiff::{SignedDuration, Span, Timestamp, ZonedDateTime};
    fixture.check("jiff dates", [Date::MIN, date(-1, 1, 31), date(0, 1, 31), date(2024, 2, 29), Date::MAX]);
    fixture.check("jiff times", [Time::MIN, time(9, 30, 0, 120_000_000), Time::MAX]);
    fixture.check("jiff local", [DateTime::MIN, date(2024, 1, 31).at(9, 30, 0, 0), DateTime::MAX]);
    fixture.check("jiff Timestamp", [Timestamp::MIN, Timestamp::UNIX_EPOCH, Timestamp::MAX]);
    let zoned = [
        "2024-01-31T09:30:00.5+01:00[Europe/Paris]",
        "2024-10-27T02:30:00+02:00[Europe/Paris]",
        "2024-10-27T02:30:00+01:00[Europe/Paris]",
        "1900-01-01T00:00:00+00:09:21[Europe/Paris]",
        "2024-01-31T09:30:00-03:30[-03:30]",
        "-009000-01-01T00:00:00+00:00[UTC]",
    ];
    fixture.check("jiff zoned", zoned.map(|text| text.parse::<ZonedDateTime>().unwrap()));
    let durations = [0, 1_500, -1, -3_600_000, 3_601_000, 5_400_000, 259_200_500];
    fixture.check("jiff SignedDuration", durations.map(SignedDuration::from_millis));
    let extremes = [SignedDuration::MIN, SignedDuration::from_nanos(1), SignedDuration::MAX];
    fixture.check("jiff SignedDuration extremes", extremes);
    fixture.check("jiff root SignedDuration", SignedDuration::from_millis(-1_500));
    let spans = [
        "PT0S",
        "P3D",
        "-P1D",
        "P2W",
        "P1W2D",
        "P1Y1D",
        "PT36H",
        "PT90M",
        "PT1.5S",
        "-PT0.000000001S",
        "P1Y2M3W4DT5H6M7.008S",
        "P19998Y",
    ];
    fixture.check("jiff Span", spans.map(|text| text.parse::<Span>().unwrap()));
}

fn numbers(fixture: &mut Fixture) {
    let decimals = [(0, 0), (0, 2), (1250, 2), (-1, 28), (1000, 0)].map(|(units, scale)| Decimal::new(units, scale));
    fixture.check("Decimal", decimals);
    fixture.check("Decimal extremes", [Decimal::MIN, Decimal::MAX]);
    fixture.check("BigInt", [BigInt::ZERO, BigInt::from(-12), -BigInt::from(7).pow(60)]);
    fixture.check("BigUint", [BigUint::ZERO, BigUint::from(u128::MAX) + 1u8]);
}

fn identifiers(fixture: &mut Fixture) {
    fixture.check("Uuid", [Uuid::nil(), Uuid::from_u128(0x67e55044_10b1_426f_9247_bb680e5fe0c8), Uuid::max()]);
    let urls = [
        "https://example.com",
        "https://user:p%40ss@example.com:8443/a%20b?q=1&r=%2F#top",
        "https://example.com/a|b/[c]^?ids[]=1&x={y}|`z`\\#a#b",
        "https://example.com/100%/%zz",
        "https://bücher.example/é?é",
        "http://[2001:db8::1]/",
        "file:///C:/a%20b",
        "mailto:a@example.com",
        "data:text/plain,a b\"c",
        "urn:isbn:0451450523",
        "x:",
    ];
    fixture.check("Url", urls.map(|text| Url::parse(text).unwrap()));
}

fn collections(fixture: &mut Fixture) {
    #[derive(BamlSchema, Debug)]
    struct Buffers {
        #[baml(via = Base64)]
        frozen: bytes::Bytes,
        #[baml(via = ByteList)]
        growing: Option<bytes::BytesMut>,
    }
    #[derive(BamlSchema, Debug)]
    struct Keyed {
        by_id: IndexMap<Uuid, Option<Decimal>>,
        by_date: IndexMap<chrono::NaiveDate, u8>,
        by_url: IndexMap<Url, u8>,
        by_duration: IndexMap<jiff::SignedDuration, u8>,
        by_weekday: IndexMap<time::Weekday, u8>,
    }
    fixture.check("Bytes", Buffers { frozen: vec![0, 255].into(), growing: Some([1, 254][..].into()) });
    fixture.check("IndexMap", IndexMap::from([("z".to_owned(), 1u8), ("a".to_owned(), 2)]));
    fixture.check("IndexSet", IndexSet::from([3u8, 1, 2]));
    let keyed = Keyed {
        by_id: [(Uuid::max(), None), (Uuid::nil(), Some(Decimal::new(150, 2)))].into(),
        by_date: [(chrono::NaiveDate::MAX, 1)].into(),
        by_url: [(Url::parse("https://example.com/?a[]=|").unwrap(), 1)].into(),
        by_duration: [(jiff::SignedDuration::from_millis(-1_500), 1)].into(),
        by_weekday: [(time::Weekday::Sunday, 1), (time::Weekday::Monday, 2)].into(),
    };
    fixture.check("foreign keys", keyed);
}
