//! JSON numbers, read from their digits.

use super::Stop;
use super::scanner::{Fault, Scanner};
use std::cmp::Ordering;

impl<'a> Scanner<'a> {
    /// Reads the number that was peeked, as its text.
    #[inline(always)]
    pub fn number(&mut self) -> Result<&'a str, Stop> {
        let (bytes, start) = (self.text.as_bytes(), self.at);
        let mut at = start + usize::from(bytes.get(start) == Some(&b'-'));
        at = if bytes.get(at) == Some(&b'0') { at + 1 } else { self.digits(at)? };
        if bytes.get(at) == Some(&b'.') {
            at = self.digits(at + 1)?;
        }
        if let Some(b'e' | b'E') = bytes.get(at) {
            at = self.digits(at + 1 + usize::from(matches!(bytes.get(at + 1), Some(b'+' | b'-'))))?;
        }
        self.at = at;
        Ok(&self.text[start..at])
    }

    /// The end of the run of one or more digits at `start`.
    #[inline(always)]
    fn digits(&mut self, start: usize) -> Result<usize, Stop> {
        let mut at = start;
        while self.text.as_bytes().get(at).is_some_and(u8::is_ascii_digit) {
            at += 1;
        }
        if at == start {
            self.at = at;
            return Err(self.fail(Fault::Expected("a digit")));
        }
        Ok(at)
    }

    /// Takes the next value if it is an integer of at most 18 bare digits, as most are.
    #[inline(always)]
    pub fn short_integer(&mut self) -> Option<i64> {
        let is_negative = self.peek() == b'-';
        let (bytes, start) = (self.text.as_bytes(), self.at + usize::from(is_negative));
        let (mut at, mut value) = (start, 0i64);
        while let Some(digit @ b'0'..=b'9') = bytes.get(at) {
            value = value.wrapping_mul(10).wrapping_add(i64::from(digit - b'0'));
            at += 1;
        }
        let is_short = at - start == 1 || (2..=18).contains(&(at - start)) && bytes[start] != b'0';
        if !is_short || matches!(bytes.get(at), Some(b'.' | b'e' | b'E')) {
            return None;
        }
        self.at = at;
        Some(if is_negative { -value } else { value })
    }
}

/// The exact value of a number's text: `digits` times ten to the `exponent`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Decimal {
    pub negative: bool,
    /// Without leading or trailing zeros, and so empty for zero.
    pub digits: String,
    pub exponent: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NotInteger {
    Fraction,
    TooLong,
}

impl Decimal {
    /// `text` must have the form of a JSON number, though leading zeros will do.
    pub fn parse(text: &str) -> Decimal {
        let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        // Far beyond any input's length, so that the sums below cannot overflow.
        const HUGE: i64 = i64::MAX / 4;
        let overflowed = if exponent.starts_with('-') { -HUGE } else { HUGE };
        let exponent = exponent.parse().map_or(overflowed, |exponent: i64| exponent.clamp(-HUGE, HUGE));
        let all = [whole.trim_start_matches('-'), fraction].concat();
        let significant = all.trim_end_matches('0');
        let exponent = exponent - fraction.len() as i64 + (all.len() - significant.len()) as i64;
        let digits = significant.trim_start_matches('0').to_owned();
        let is_zero = digits.is_empty();
        Decimal { negative: whole.starts_with('-') && !is_zero, digits, exponent: if is_zero { 0 } else { exponent } }
    }

    /// Its plain digits, if it is a whole number of at most `max_digits`.
    pub fn integer(&self, max_digits: usize) -> Result<String, NotInteger> {
        if self.exponent < 0 {
            return Err(NotInteger::Fraction);
        }
        if self.magnitude() > i64::try_from(max_digits).unwrap_or(i64::MAX) {
            return Err(NotInteger::TooLong);
        }
        let zeros = "0".repeat(if self.digits.is_empty() { 1 } else { self.exponent as usize });
        Ok([if self.negative { "-" } else { "" }, &self.digits, &zeros].concat())
    }

    /// How many digits stand before the point.
    fn magnitude(&self) -> i64 {
        self.digits.len() as i64 + self.exponent
    }

    fn sign(&self) -> i8 {
        if self.negative { -1 } else { i8::from(!self.digits.is_empty()) }
    }
}

impl Ord for Decimal {
    fn cmp(&self, other: &Decimal) -> Ordering {
        let size = (self.magnitude(), &self.digits).cmp(&(other.magnitude(), &other.digits));
        self.sign().cmp(&other.sign()).then(if self.negative { size.reverse() } else { size })
    }
}

impl PartialOrd for Decimal {
    fn partial_cmp(&self, other: &Decimal) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
