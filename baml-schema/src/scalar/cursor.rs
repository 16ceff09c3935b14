//! Reads dates and durations a piece at a time. All of it is `const`, so that the compiler can check a literal.

use std::fmt;

pub(super) const NANOS_PER_SECOND: i128 = 1_000_000_000;

/// Why a string is not the date, time or duration that was expected.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Flaw {
    Form,
    NoSuchDay,
    NoSuchTime,
    NoOffset,
    TooPrecise,
    TooLarge,
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Flaw::Form => "it has another form",
            Flaw::NoSuchDay => "the calendar has no such day",
            Flaw::NoSuchTime => "the clock has no such time",
            Flaw::NoOffset => "it lacks the offset from UTC, such as Z or +02:00",
            Flaw::TooPrecise => "it is finer than a nanosecond",
            Flaw::TooLarge => "it is out of range",
        })
    }
}

impl std::error::Error for Flaw {}

/// `?` for `const` code.
macro_rules! take {
    ($result:expr) => {
        match $result {
            Ok(value) => value,
            Err(flaw) => return Err(flaw),
        }
    };
}

pub(super) use take;

pub(super) struct Cursor<'a>(&'a [u8]);

impl<'a> Cursor<'a> {
    pub const fn new(text: &'a str) -> Self {
        Cursor(text.as_bytes())
    }

    pub const fn is_done(&self) -> bool {
        self.0.is_empty()
    }

    pub const fn is_at_digit(&self) -> bool {
        matches!(self.0, [b'0'..=b'9', ..])
    }

    /// `value`, if nothing is left.
    pub const fn end<T: Copy>(&self, value: T) -> Result<T, Flaw> {
        if self.is_done() { Ok(value) } else { Err(Flaw::Form) }
    }

    /// Takes the next byte if it is one of `choices`.
    pub const fn eat(&mut self, mut choices: &[u8]) -> bool {
        while let ([next, rest @ ..], [choice, others @ ..]) = (self.0, choices) {
            if *next == *choice {
                self.0 = rest;
                return true;
            }
            choices = others;
        }
        false
    }

    pub const fn expect(&mut self, choices: &[u8]) -> Result<(), Flaw> {
        if self.eat(choices) { Ok(()) } else { Err(Flaw::Form) }
    }

    /// 1 for a plus, and -1 for a minus.
    pub const fn sign(&mut self) -> Option<i32> {
        let sign = if matches!(self.0, [b'-', ..]) { -1 } else { 1 };
        if self.eat(b"+-") { Some(sign) } else { None }
    }

    /// A number of `least` to `most` digits.
    pub const fn number(&mut self, least: u32, most: u32) -> Result<i128, Flaw> {
        let (mut value, mut count) = (0, 0);
        while let ([digit @ b'0'..=b'9', rest @ ..], true) = (self.0, count < most) {
            (value, count, self.0) = (value * 10 + (*digit - b'0') as i128, count + 1, rest);
        }
        if count < least { Err(Flaw::Form) } else { Ok(value) }
    }

    /// A point and the digits after it, if they come next, in billionths.
    pub const fn fraction(&mut self) -> Result<i128, Flaw> {
        if !self.eat(b".") {
            return Ok(0);
        }
        let before = self.0.len();
        let billionths = take!(self.number(1, 9)) * 10i128.pow(9 - (before - self.0.len()) as u32);
        if self.is_at_digit() { Err(Flaw::TooPrecise) } else { Ok(billionths) }
    }
}
