//! Lengths of time, as ISO 8601 writes them or as a number of seconds.

use super::cursor::{Cursor, Flaw, NANOS_PER_SECOND, take};
use std::cmp::Ordering;

/// Enough for any `u64`, and few enough that no sum overflows.
const MAX_DIGITS: u32 = 20;

const DAY: i128 = 86_400 * NANOS_PER_SECOND;

/// Months are kept apart, since they differ in length. A day is 24 hours.
#[derive(Clone, Copy)]
pub(super) struct Duration {
    pub months: i128,
    pub nanoseconds: i128,
}

/// A unit's letter in both cases, and its length in months and in seconds.
type Unit = (&'static [u8], i128, i128);

const DATE_UNITS: &[Unit] = &[(b"Yy", 12, 0), (b"Mm", 1, 0), (b"Ww", 0, 604_800), (b"Dd", 0, 86_400)];
const TIME_UNITS: &[Unit] = &[(b"Hh", 0, 3600), (b"Mm", 0, 60), (b"Ss", 0, 1)];

impl Duration {
    pub const fn parse(text: &str) -> Result<Duration, Flaw> {
        let mut cursor = Cursor::new(text);
        let sign = if cursor.eat(b"-") { -1 } else { 1 };
        let mut sum = Duration { months: 0, nanoseconds: 0 };
        if cursor.eat(b"Pp") {
            let has_date = take!(sum.add_parts(&mut cursor, DATE_UNITS));
            let is_whole = if cursor.eat(b"Tt") { take!(sum.add_parts(&mut cursor, TIME_UNITS)) } else { has_date };
            if !is_whole {
                return Err(Flaw::Form);
            }
        } else {
            sum.nanoseconds = take!(billionths(&mut cursor));
        }
        cursor.end(Duration { months: sign * sum.months, nanoseconds: sign * sum.nanoseconds })
    }

    /// Reads numbers with units, from the largest down, and says whether there were any.
    const fn add_parts(&mut self, cursor: &mut Cursor<'_>, mut units: &[Unit]) -> Result<bool, Flaw> {
        let has_parts = cursor.is_at_digit();
        while cursor.is_at_digit() {
            let count = take!(billionths(cursor));
            let (months, seconds) = loop {
                let [(letters, months, seconds), smaller @ ..] = units else { return Err(Flaw::Form) };
                units = smaller;
                if cursor.eat(letters) {
                    break (*months * count, *seconds);
                }
            };
            if months % NANOS_PER_SECOND != 0 {
                return Err(Flaw::Form);
            }
            self.months += months / NANOS_PER_SECOND;
            self.nanoseconds += seconds * count;
        }
        Ok(has_parts)
    }

    /// Whether it is positive, if that is the same for months and years of every length.
    pub fn sign(self) -> Option<Ordering> {
        let (years, months) = (self.months / 12, self.months % 12);
        let [short, long] = [(365, 28), (366, 31)]
            .map(|(year, month)| ((years * year + months * month) * DAY + self.nanoseconds).cmp(&0));
        (short == long).then_some(short)
    }
}

const fn billionths(cursor: &mut Cursor<'_>) -> Result<i128, Flaw> {
    let whole = take!(cursor.number(1, MAX_DIGITS));
    if cursor.is_at_digit() { Err(Flaw::TooLarge) } else { Ok(whole * NANOS_PER_SECOND + take!(cursor.fraction())) }
}
