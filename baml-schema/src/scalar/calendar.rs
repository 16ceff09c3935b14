//! Dates and times as RFC 3339 writes them, with the variations that chrono, time and jiff write.
//!
//! Those crates' own parsers each drop something: digits past the nanosecond, a leap second, a time after a date.

use super::cursor::{Cursor, NANOS_PER_SECOND, take};

pub(crate) use super::cursor::Flaw;

/// A day of the proleptic Gregorian calendar.
#[derive(Clone, Copy)]
pub(crate) struct Date {
    pub year: i32,
    pub month: u8,
    pub day: u8,
}

#[derive(Clone, Copy)]
pub(crate) struct Time {
    pub hour: u8,
    pub minute: u8,
    /// 60 in a leap second.
    pub second: u8,
    pub nanosecond: u32,
}

#[derive(Clone, Copy)]
pub(crate) struct DateTime {
    pub date: Date,
    pub time: Time,
}

#[derive(Clone, Copy)]
pub(crate) struct Instant {
    pub local: DateTime,
    /// Seconds ahead of UTC.
    pub offset: i32,
}

impl Date {
    pub const fn parse(text: &str) -> Result<Date, Flaw> {
        let mut cursor = Cursor::new(text);
        let date = take!(Date::read(&mut cursor));
        cursor.end(date)
    }

    const fn read(cursor: &mut Cursor<'_>) -> Result<Date, Flaw> {
        let year = match cursor.sign() {
            Some(sign) => sign * take!(cursor.number(4, 6)) as i32,
            None => take!(cursor.number(4, 4)) as i32,
        };
        let (month, day) = (take!(part_after(b"-", cursor)), take!(part_after(b"-", cursor)));
        let days = match month {
            2 if year % 4 == 0 && (year % 100 != 0 || year % 400 == 0) => 29,
            2 => 28,
            4 | 6 | 9 | 11 => 30,
            1..=12 => 31,
            _ => 0,
        };
        if 1 <= day && day <= days { Ok(Date { year, month, day }) } else { Err(Flaw::NoSuchDay) }
    }

    pub fn is_in_rfc_3339(self) -> bool {
        (0..=9999).contains(&self.year)
    }

    /// Counts days from 0000-03-01. In a year that starts in March, the leap day comes last.
    pub const fn position(self) -> i128 {
        let months = self.year as i128 * 12 + self.month as i128 - 3;
        let (year, month) = (months.div_euclid(12), months.rem_euclid(12));
        let leap_days = year.div_euclid(4) - year.div_euclid(100) + year.div_euclid(400);
        year * 365 + leap_days + (month * 153 + 2) / 5 + self.day as i128 - 1
    }
}

impl Time {
    pub const fn parse(text: &str) -> Result<Time, Flaw> {
        let mut cursor = Cursor::new(text);
        let time = take!(Time::read(&mut cursor));
        cursor.end(time)
    }

    const fn read(cursor: &mut Cursor<'_>) -> Result<Time, Flaw> {
        let (hour, minute) = (take!(cursor.number(2, 2)) as u8, take!(part_after(b":", cursor)));
        let (second, nanosecond) =
            if cursor.eat(b":") { (take!(cursor.number(2, 2)) as u8, take!(cursor.fraction()) as u32) } else { (0, 0) };
        if hour < 24 && minute < 60 && second <= 60 {
            Ok(Time { hour, minute, second, nanosecond })
        } else {
            Err(Flaw::NoSuchTime)
        }
    }

    pub const fn position(self) -> i128 {
        self.position_after(0)
    }

    /// Each second has room for two, so that a leap second falls between its neighbours.
    const fn position_after(self, seconds: i128) -> i128 {
        let leap = (self.second / 60) as i128;
        let seconds = seconds + (self.hour as i128 * 60 + self.minute as i128) * 60 + self.second as i128 - leap;
        (seconds * 2 + leap) * NANOS_PER_SECOND + self.nanosecond as i128
    }
}

impl DateTime {
    pub const fn parse(text: &str) -> Result<DateTime, Flaw> {
        let mut cursor = Cursor::new(text);
        let local = take!(DateTime::read(&mut cursor, b"T "));
        cursor.end(local)
    }

    const fn read(cursor: &mut Cursor<'_>, separators: &[u8]) -> Result<DateTime, Flaw> {
        let date = take!(Date::read(cursor));
        take!(cursor.expect(separators));
        Ok(DateTime { date, time: take!(Time::read(cursor)) })
    }

    pub const fn midnight(date: Date) -> DateTime {
        DateTime { date, time: Time { hour: 0, minute: 0, second: 0, nanosecond: 0 } }
    }

    pub const fn position(self) -> i128 {
        Instant { local: self, offset: 0 }.position()
    }
}

impl Instant {
    #[cfg(any(feature = "chrono", feature = "jiff", feature = "time"))]
    pub const fn parse(text: &str) -> Result<Instant, Flaw> {
        let (instant, cursor) = take!(Instant::read(text));
        cursor.end(instant)
    }

    /// The same, but a time zone may follow in brackets. It has no bearing on the instant.
    pub const fn parse_zoned(text: &str) -> Result<Instant, Flaw> {
        let (instant, mut cursor) = take!(Instant::read(text));
        if cursor.eat(b"[") { Ok(instant) } else { cursor.end(instant) }
    }

    const fn read(text: &str) -> Result<(Instant, Cursor<'_>), Flaw> {
        let mut cursor = Cursor::new(text);
        let local = take!(DateTime::read(&mut cursor, b"Tt "));
        cursor.eat(b" ");
        let offset = if cursor.eat(b"Zz") { 0 } else { take!(offset(&mut cursor)) };
        Ok((Instant { local, offset }, cursor))
    }

    /// Its offset is whole minutes under a day, and a leap second ends a day in UTC.
    pub fn is_in_rfc_3339(self) -> bool {
        const MINUTES_PER_DAY: i32 = 24 * 60;
        let (time, minutes_ahead) = (self.local.time, self.offset / 60);
        let utc_minute =
            (i32::from(time.hour) * 60 + i32::from(time.minute) - minutes_ahead).rem_euclid(MINUTES_PER_DAY);
        self.local.date.is_in_rfc_3339()
            && self.offset % 60 == 0
            && minutes_ahead.abs() < MINUTES_PER_DAY
            && (time.second < 60 || utc_minute == MINUTES_PER_DAY - 1)
    }

    pub const fn position(self) -> i128 {
        self.local.time.position_after(self.local.date.position() * 86_400 - self.offset as i128)
    }
}

const fn part_after(separator: &[u8], cursor: &mut Cursor<'_>) -> Result<u8, Flaw> {
    take!(cursor.expect(separator));
    Ok(take!(cursor.number(2, 2)) as u8)
}

/// `+02:00`, `+0200` or `+02:00:00`, in seconds.
const fn offset(cursor: &mut Cursor<'_>) -> Result<i32, Flaw> {
    let Some(sign) = cursor.sign() else { return Err(Flaw::NoOffset) };
    let hours = take!(cursor.number(2, 2));
    cursor.eat(b":");
    let minutes = take!(cursor.number(2, 2));
    let seconds = if cursor.eat(b":") { take!(cursor.number(2, 2)) } else { 0 };
    if hours < 26 && minutes < 60 && seconds < 60 {
        Ok(sign * ((hours * 60 + minutes) * 60 + seconds) as i32)
    } else {
        Err(Flaw::NoSuchTime)
    }
}

/// A decimal number of seconds.
#[cfg(feature = "time")]
pub(crate) fn nanoseconds(seconds: &str) -> Result<i128, Flaw> {
    if seconds.contains(['P', 'p']) {
        Err(Flaw::Form)
    } else {
        Ok(super::duration::Duration::parse(seconds)?.nanoseconds)
    }
}
