//! The time crate's types. An instant is written as by `time::serde::rfc3339`, and the rest as by `serde-human-readable`.

use super::calendar::{DATE, DATE_TIME, INSTANT, OUT_OF_RANGE, Parsed, TIME, ordinary_second};
use crate::scalar::{Scale, Text, calendar};
use crate::typed::impls::prelude::*;
use time::{Date, Duration, OffsetDateTime, PrimitiveDateTime, Time, UtcDateTime, UtcOffset};

const SECONDS: Text<&'static str> =
    Text::ranked("a number of seconds in a string, such as \"1.5\"", "seconds", &Scale::DURATION)
        .matching(r"^-?[0-9]+(\.[0-9]{1,9})?$");

text_type!(Date, DATE, |text| date(calendar::Date::parse(text)?), Date::to_string);
text_type!(Time, TIME, |text| time(calendar::Time::parse(text)?), spell_time);
text_type!(PrimitiveDateTime, DATE_TIME, |text| local(calendar::DateTime::parse(text)?), spell_local);
text_type!(OffsetDateTime, INSTANT, instant, spell_instant);
text_type!(UtcDateTime, INSTANT, utc, |utc: &UtcDateTime| spell_instant(&(*utc).into()));
text_type!(Duration, SECONDS, duration, spell_duration);
names!(time::Month);
names!(time::Weekday: Monday Tuesday Wednesday Thursday Friday Saturday Sunday);

fn date(date: calendar::Date) -> Parsed<Date> {
    Ok(Date::from_calendar_date(date.year, date.month.try_into()?, date.day)?)
}

fn time(time: calendar::Time) -> Parsed<Time> {
    Ok(Time::from_hms_nano(time.hour, time.minute, ordinary_second(time.second)?, time.nanosecond)?)
}

fn local(local: calendar::DateTime) -> Parsed<PrimitiveDateTime> {
    Ok(date(local.date)?.with_time(time(local.time)?))
}

fn instant(text: &str) -> Parsed<OffsetDateTime> {
    let instant = calendar::Instant::parse(text)?;
    Ok(local(instant.local)?.assume_offset(UtcOffset::from_whole_seconds(instant.offset)?))
}

fn utc(text: &str) -> Parsed<UtcDateTime> {
    Ok(instant(text)?.checked_to_utc().ok_or(OUT_OF_RANGE)?)
}

fn duration(text: &str) -> Parsed<Duration> {
    let nanoseconds = calendar::nanoseconds(text)?;
    let seconds = i64::try_from(nanoseconds / 1_000_000_000).map_err(|_| OUT_OF_RANGE)?;
    Ok(Duration::new(seconds, (nanoseconds % 1_000_000_000) as i32))
}

/// Always with a fraction, which has no trailing zero but in `.0`.
fn spell_time(time: &Time) -> String {
    let (hour, minute, second, nanosecond) = time.as_hms_nano();
    format!("{hour:02}:{minute:02}:{second:02}.{:0<1}", format!("{nanosecond:09}").trim_end_matches('0'))
}

fn spell_local(local: &PrimitiveDateTime) -> String {
    format!("{} {}", local.date(), spell_time(&local.time()))
}

fn spell_instant(instant: &OffsetDateTime) -> String {
    // RFC 3339 has no offset with seconds, or of a day or more. UTC keeps the instant.
    let is_standard = instant.offset().seconds_past_minute() == 0 && instant.offset().whole_hours().abs() < 24;
    let instant = instant.checked_to_offset(UtcOffset::UTC).filter(|_| !is_standard).unwrap_or(*instant);
    let (time, offset) = (spell_time(&instant.time()), instant.offset().to_string());
    let offset = if instant.offset().is_utc() { "Z" } else { offset.strip_suffix(":00").unwrap_or(&offset) };
    format!("{}T{}{offset}", instant.date(), time.trim_end_matches(".0"))
}

fn spell_duration(duration: &Duration) -> String {
    let sign = if duration.is_negative() { "-" } else { "" };
    format!("{sign}{}.{:09}", duration.whole_seconds().unsigned_abs(), duration.subsec_nanoseconds().unsigned_abs())
}
