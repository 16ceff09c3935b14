//! chrono's dates and times, written as its serde impls write them.

use super::calendar::{DATE, DATE_TIME, INSTANT, OUT_OF_RANGE, Parsed, TIME};
use crate::scalar::{Meaning, Text, calendar};
use crate::source::derived::declare::{declared, fingerprint};
use crate::source::derived::types::{Definition, Style};
use crate::typed::impls::duration::{self, Nanos};
use crate::typed::impls::prelude::*;
use crate::typed::impls::text::refusal;
use crate::view::{Declaration, Fields, Spelling};
use chrono::{DateTime, FixedOffset, NaiveDate, NaiveDateTime, NaiveTime, Offset, SecondsFormat, TimeDelta, TimeZone};

text_type!(NaiveDate, DATE, |text| date(calendar::Date::parse(text)?), NaiveDate::to_string);
text_type!(NaiveTime, TIME, |text| time(calendar::Time::parse(text)?), NaiveTime::to_string);
text_type!(NaiveDateTime, DATE_TIME, |text| local(calendar::DateTime::parse(text)?), |local| format!("{local:?}"));
names!(chrono::Month);
names!(chrono::Weekday: Mon Tue Wed Thu Fri Sat Sun);

fn date(date: calendar::Date) -> Parsed<NaiveDate> {
    Ok(NaiveDate::from_ymd_opt(date.year, date.month.into(), date.day.into()).ok_or(OUT_OF_RANGE)?)
}

/// chrono holds a leap second as the overflow of the second before it.
fn time(time: calendar::Time) -> Parsed<NaiveTime> {
    let nanosecond = time.nanosecond + u32::from(time.second / 60) * 1_000_000_000;
    let [hour, minute, second] = [time.hour, time.minute, time.second.min(59)].map(u32::from);
    Ok(NaiveTime::from_hms_nano_opt(hour, minute, second, nanosecond).ok_or(OUT_OF_RANGE)?)
}

fn local(local: calendar::DateTime) -> Parsed<NaiveDateTime> {
    Ok(date(local.date)?.and_time(time(local.time)?))
}

fn instant(text: &str) -> Parsed<DateTime<FixedOffset>> {
    let instant = calendar::Instant::parse(text)?;
    let offset = FixedOffset::east_opt(instant.offset).ok_or(OUT_OF_RANGE)?;
    Ok(local(instant.local)?.and_local_timezone(offset).single().ok_or(OUT_OF_RANGE)?)
}

/// The bound takes in `Utc`, `FixedOffset` and `Local`, without our asking for chrono's `clock` feature.
impl<Tz: TimeZone> BamlSchema for DateTime<Tz>
where
    Self: From<DateTime<FixedOffset>>,
{
    const TYPE: Type = Type::of(Shape::Text(&Text { refusal: |text| refusal(instant(text)), ..INSTANT }));
    type __Owned = Self;

    fn __read(reader: &mut Reader<'_>, node: NodeId) -> Result<Self, Stop> {
        reader.parsed(node, instant).map(Self::from)
    }
}

impl<Tz: TimeZone> Reflect for DateTime<Tz> {
    fn __view(&self) -> View<'_> {
        View::Text(self)
    }
}

impl<Tz: TimeZone> Spelling for DateTime<Tz> {
    fn meaning(&self) -> Meaning {
        INSTANT.meaning
    }

    fn spelling(&self) -> String {
        // chrono would round an offset's seconds away, and panic on a local time out of range. UTC keeps the instant.
        let offset = self.offset().fix();
        let is_writable = offset.local_minus_utc() % 60 == 0 && self.naive_utc().checked_add_offset(offset).is_some();
        let instant = if is_writable { self.fixed_offset() } else { self.to_utc().fixed_offset() };
        instant.to_rfc3339_opts(SecondsFormat::AutoSi, true)
    }
}

/// A `TimeDelta` on the wire: whole seconds, rounded down, and the nanoseconds left over.
struct Pair(i64, Nanos);

static PAIR: Definition = duration::definition("TimeDelta", Style::Tuple, &duration::fields(i64::TYPE));

impl BamlSchema for Pair {
    const TYPE: Type = declared(&PAIR, fingerprint(0, "chrono::TimeDelta", &[]));
    type __Owned = Self;

    fn __read(reader: &mut Reader<'_>, node: NodeId) -> Result<Self, Stop> {
        let (mut secs, mut nanos) = (None, None);
        reader.fill(node, &mut [&mut secs, &mut nanos])?;
        Ok(Pair(secs.ok_or(Stop)?, nanos.ok_or(Stop)?))
    }
}

impl Reflect for Pair {
    fn __view(&self) -> View<'_> {
        duration::view(self)
    }
}

impl Fields for Pair {
    fn declaration(&self) -> &dyn Declaration {
        &duration::DEFINITION
    }

    fn field(&self, index: usize) -> View<'_> {
        if index == 0 { self.0.__view() } else { self.1.__view() }
    }
}

impl BamlSchema for TimeDelta {
    const TYPE: Type = Type::of(Shape::Converted(&Pair::TYPE));
    type __Owned = Self;

    fn __read(reader: &mut Reader<'_>, node: NodeId) -> Result<Self, Stop> {
        let mut pair = None;
        let at = reader.wire_value(node, &mut pair)?;
        let Pair(secs, Nanos(nanos)) = pair.ok_or(Stop)?;
        TimeDelta::new(secs, nanos).ok_or_else(|| {
            reader.problem(at, crate::error::IssueKind::OutOfRange, || "the duration is out of range".to_owned())
        })
    }
}

impl Reflect for TimeDelta {
    fn __view(&self) -> View<'_> {
        let nanos = self.subsec_nanos();
        let pair = Pair(self.num_seconds() - i64::from(nanos < 0), Nanos(nanos.rem_euclid(1_000_000_000) as u32));
        View::Temporary(Box::new(pair))
    }
}
