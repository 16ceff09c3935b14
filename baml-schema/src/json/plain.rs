//! Scalars as they are mostly spelt. Each function reads the one that starts exactly at `at`, and
//! gives it with its end. For any other text it gives `None`, and the [`Scanner`](super::scanner::Scanner) takes over.

use super::lexer::{number_length, plain_length};
use std::str::FromStr;

/// A value, and the offset after it.
pub type Plain<T> = Option<(T, usize)>;

#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn word(text: &str, at: usize, word: &str) -> Option<usize> {
    text.as_bytes().get(at..)?.starts_with(word.as_bytes()).then(|| at + word.len())
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn boolean(text: &str, at: usize) -> Plain<bool> {
    match word(text, at, "true") {
        Some(end) => Some((true, end)),
        None => Some((false, word(text, at, "false")?)),
    }
}

/// A string without escapes.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn string(text: &str, at: usize) -> Plain<&str> {
    let rest = text.get(at..)?.strip_prefix('"')?;
    let length = plain_length(rest.as_bytes(), b'"');
    if rest.as_bytes().get(length) == Some(&b'"') { Some((rest.get(..length)?, at + length + 2)) } else { None }
}

/// An integer of at most 18 bare digits, which cannot overflow.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn integer(text: &str, at: usize) -> Plain<i64> {
    let rest = text.as_bytes().get(at..)?;
    let digits = rest.strip_prefix(b"-").unwrap_or(rest);
    let (mut value, mut length) = (0i64, 0);
    while let Some(digit @ b'0'..=b'9') = digits.get(length) {
        value = value.wrapping_mul(10).wrapping_add(i64::from(digit - b'0'));
        length += 1;
    }
    let is_short = length == 1 || (2..=18).contains(&length) && digits[0] != b'0';
    if !is_short || matches!(digits.get(length), Some(b'.' | b'e' | b'E')) {
        return None;
    }
    Some(if digits.len() == rest.len() { (value, at + length) } else { (-value, at + length + 1) })
}

/// A type of float, with what it takes to read a short decimal into it in one rounding.
pub(crate) trait Float: FromStr + Into<f64> + Copy {
    /// `digits` divided by ten to the `places`, if the type holds both exactly. The one division then rounds rightly.
    fn quotient(digits: i64, places: usize) -> Option<Self>;
}

const POWERS_OF_TEN: [f64; 19] =
    [1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18];

impl Float for f64 {
    #[inline]
    fn quotient(digits: i64, places: usize) -> Option<f64> {
        let power = POWERS_OF_TEN.get(places)?;
        (digits.unsigned_abs() <= 1 << f64::MANTISSA_DIGITS).then(|| digits as f64 / power)
    }
}

impl Float for f32 {
    #[inline]
    fn quotient(digits: i64, places: usize) -> Option<f32> {
        let power = *POWERS_OF_TEN[..=10].get(places)? as f32;
        (digits.unsigned_abs() <= 1 << f32::MANTISSA_DIGITS).then(|| digits as f32 / power)
    }
}

/// A number in the float's range, with the value that `str::parse` gives it.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn float<T: Float>(text: &str, at: usize) -> Plain<T> {
    let short = short_decimal(text.as_bytes().get(at..)?);
    short
        .and_then(|(digits, places, length)| Some((T::quotient(digits, places)?, at + length)))
        .or_else(|| any_float(text, at))
}

#[inline(never)]
fn any_float<T: Float>(text: &str, at: usize) -> Plain<T> {
    let rest = text.get(at..)?;
    let length = number_length(rest.as_bytes()).ok()?;
    let value = rest.get(..length)?.parse::<T>().ok().filter(|&value| value.into().is_finite())?;
    Some((value, at + length))
}

/// A number of at most 15 digits with no exponent: its digits as an integer, how many follow the point, and its length.
#[cfg_attr(not(debug_assertions), inline(always))]
fn short_decimal(bytes: &[u8]) -> Option<(i64, usize, usize)> {
    const MAX_DIGITS: usize = 15;
    let start = usize::from(bytes.first() == Some(&b'-'));
    let (mut digits, mut end) = (0i64, start);
    let mut run = |end: &mut usize| {
        let first = *end;
        while let Some(digit @ b'0'..=b'9') = bytes.get(*end).filter(|_| *end <= MAX_DIGITS + 2) {
            (digits, *end) = (digits * 10 + i64::from(digit - b'0'), *end + 1);
        }
        Some(*end - first).filter(|&count| count > 0)
    };
    let (whole, mut places) = (run(&mut end)?, 0);
    if bytes.get(end) == Some(&b'.') {
        end += 1;
        places = run(&mut end)?;
    }
    let is_short = whole + places <= MAX_DIGITS && !matches!(bytes.get(end), Some(b'e' | b'E'));
    // An integer has no negative zero.
    let is_plain = (whole == 1 || bytes[start] != b'0') && (start == 0 || digits != 0);
    (is_short && is_plain).then_some((if start == 0 { digits } else { -digits }, places, end))
}
