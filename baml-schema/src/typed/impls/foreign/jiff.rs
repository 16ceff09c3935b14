//! jiff's types, written as its serde impls write them.

use super::calendar::{DATE, DATE_TIME, INSTANT, OUT_OF_RANGE, Parsed, TIME, ordinary_second};
use crate::scalar::{Scale, Text, calendar};
use jiff::civil::{Date, DateTime, Time};
use jiff::tz::Offset;
use jiff::{SignedDuration, Span, Timestamp, ZonedDateTime};

/// ISO 8601 with one sign and a fraction of a second, which JSON Schema's `duration` has neither of. Each unit is given
/// with the most digits that jiff holds of it.
macro_rules! duration_pattern {
    (@unit $unit:literal $digits:literal) => { concat!("[0-9]{1,", $digits, "}", $unit) };
    // One or more of the units, in order. Without lookahead, that takes a branch for each that may come first.
    (@some $unit:literal $digits:literal) => { duration_pattern!(@unit $unit $digits) };
    (@some $unit:literal $digits:literal, $($units:literal $more:literal),+) => {
        concat!(
            duration_pattern!(@unit $unit $digits),
            $("(", duration_pattern!(@unit $units $more), ")?",)+
            "|",
            duration_pattern!(@some $($units $more),+)
        )
    };
    (time $hours:literal $minutes:literal $seconds:literal) => {
        concat!("T(", duration_pattern!(@some "H" $hours, "M" $minutes, r"(\.[0-9]{1,9})?S" $seconds), ")")
    };
    (date) => { concat!("(", duration_pattern!(@some "Y" 5, "M" 6, "W" 7, "D" 7), ")") };
}

const SIGNED_DURATION: Text<&'static str> =
    Text::ranked("an ISO 8601 duration without days, such as \"PT1H30M\"", "iso-8601-time-duration", &Scale::DURATION)
        .matching(concat!("^-?P", duration_pattern!(time 16 18 19), "$"));

const SPAN: Text<&'static str> =
    Text::ranked("an ISO 8601 duration such as \"PT1H30M\"", "iso-8601-duration", &Scale::DURATION).matching(concat!(
        "^-?P(",
        duration_pattern!(date),
        "|",
        duration_pattern!(date),
        "?",
        duration_pattern!(time 9 11 13),
        ")$"
    ));

const ZONED: Text<&'static str> = Text::ranked(
    "a date and time with a time zone, such as \"2024-01-31T09:30:00+01:00[Europe/Paris]\"",
    "date-time-zoned",
    &Scale::INSTANT,
)
.matching(calendar_pattern!(date "[Tt ]" time r"([Zz]|[+-][0-9]{2}:?[0-9]{2}(:[0-9]{2})?)\[.+\]"));

text_type!(Date, DATE, |text| date(calendar::Date::parse(text)?), Date::to_string);
text_type!(Time, TIME, |text| time(calendar::Time::parse(text)?), Time::to_string);
text_type!(DateTime, DATE_TIME, |text| local(calendar::DateTime::parse(text)?), DateTime::to_string);
text_type!(Timestamp, INSTANT, instant, Timestamp::to_string);
text_type!(ZonedDateTime, ZONED, zoned, ZonedDateTime::to_string);
text_type!(SignedDuration, SIGNED_DURATION, str::parse, SignedDuration::to_string);
text_type!(Span, SPAN, str::parse, Span::to_string);

fn date(date: calendar::Date) -> Parsed<Date> {
    Ok(Date::new(date.year.try_into().map_err(|_| OUT_OF_RANGE)?, date.month as i8, date.day as i8)?)
}

fn time(time: calendar::Time) -> Parsed<Time> {
    Ok(Time::new(time.hour as i8, time.minute as i8, ordinary_second(time.second)? as i8, time.nanosecond as i32)?)
}

fn local(local: calendar::DateTime) -> Parsed<DateTime> {
    Ok(date(local.date)?.to_datetime(time(local.time)?))
}

fn instant(text: &str) -> Parsed<Timestamp> {
    let instant = calendar::Instant::parse(text)?;
    Ok(Offset::from_seconds(instant.offset)?.to_timestamp(local(instant.local)?)?)
}

/// jiff looks the zone up, and refuses an offset that it did not have at that time.
fn zoned(text: &str) -> Parsed<ZonedDateTime> {
    ordinary_second(calendar::Instant::parse_zoned(text)?.local.time.second)?;
    Ok(text.parse()?)
}
