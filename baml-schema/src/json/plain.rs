//! Scalars as they are mostly spelt. Each function reads the one that starts exactly at `at`, and
//! gives it with its end. For any other text it gives `None`, and the [`Scanner`](super::scanner::Scanner) takes over.

use super::lexer::plain_length;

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
