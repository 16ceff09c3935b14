//! Scalars as they are mostly spelt. Each function reads the one that starts exactly at `at`, and
//! gives it with its end. For any other text it gives `None`, and the [`Scanner`](super::scanner::Scanner) takes over.

use super::lexer::{leading_digits, plain_length, unescaped};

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

/// The text of a string up to its first escape or fault, and whether that is all of it.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn string_start(text: &str, at: usize) -> Option<(&str, bool)> {
    let [b'"', rest @ ..] = text.as_bytes().get(at..)? else { return None };
    let length = plain_length(rest, b'"');
    Some((text.get(at + 1..at + 1 + length)?, rest.get(length) == Some(&b'"')))
}

/// A string without escapes.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn string(text: &str, at: usize) -> Plain<&str> {
    let (start, is_whole) = string_start(text, at)?;
    is_whole.then_some((start, at + start.len() + 2))
}

/// Any string.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn owned_string(text: &str, at: usize) -> Plain<String> {
    let (start, is_whole) = string_start(text, at)?;
    if is_whole {
        // A box is allocated with one call fewer than a string is.
        return Some((Box::<str>::from(start).into_string(), at + start.len() + 2));
    }
    let (string, end) = unescaped(text, at + 1, start.len());
    Some((string.ok()?, end))
}

/// An integer of at most 18 bare digits, which cannot overflow.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn integer(text: &str, at: usize) -> Plain<i64> {
    let rest = text.as_bytes().get(at..)?;
    if let Some(chunk) = rest.first_chunk()
        && let (length @ 1..8, value) = leading_digits(chunk)
        && !matches!(chunk[length], b'.' | b'e' | b'E')
        && (chunk[0] != b'0' || length == 1)
    {
        return Some((value as i64, at + length));
    }
    other_integer(rest).map(|(value, length)| (value, at + length))
}

/// One that is negative, long or at the end of the text, and its length.
#[inline(never)]
fn other_integer(rest: &[u8]) -> Plain<i64> {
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
    Some(if digits.len() == rest.len() { (value, length) } else { (-value, length + 1) })
}
