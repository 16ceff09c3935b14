//! How JSON spells blanks, numbers and strings. Every reader of text in the crate asks here.

use std::num::NonZero;

/// How many spaces `chunk` starts with.
#[inline]
pub(crate) fn leading_spaces(chunk: &[u8; 16]) -> usize {
    (u128::from_le_bytes(*chunk) ^ u128::from_le_bytes([b' '; 16])).trailing_zeros() as usize / 8
}

/// The offset of the first byte from `at` on that is not white space.
#[inline]
pub(crate) fn past_space(bytes: &[u8], mut at: usize) -> usize {
    while let Some(&byte @ (b' ' | b'\n' | b'\r' | b'\t')) = bytes.get(at) {
        at += 1;
        if byte == b'\n' {
            at += bytes[at..].first_chunk().map_or(0, leading_spaces);
        }
    }
    at
}

/// White space of any kind, and the invisible characters that come with copied text. JSON allows only four of them.
pub(crate) fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}'..='\u{200d}' | '\u{2060}')
}

/// The length of the number that `bytes` start with, or else the offset where it lacks a digit.
#[inline]
pub(crate) fn number_length(bytes: &[u8]) -> Result<usize, usize> {
    let mut at = usize::from(bytes.first() == Some(&b'-'));
    at = if bytes.get(at) == Some(&b'0') { at + 1 } else { digits_end(bytes, at)? };
    if bytes.get(at) == Some(&b'.') {
        at = digits_end(bytes, at + 1)?;
    }
    if let Some(b'e' | b'E') = bytes.get(at) {
        at = digits_end(bytes, at + 1 + usize::from(matches!(bytes.get(at + 1), Some(b'+' | b'-'))))?;
    }
    Ok(at)
}

/// The end of the run of one or more digits at `start`.
#[inline]
fn digits_end(bytes: &[u8], start: usize) -> Result<usize, usize> {
    let mut at = start;
    while bytes.get(at).is_some_and(u8::is_ascii_digit) {
        at += 1;
    }
    if at == start { Err(at) } else { Ok(at) }
}

pub(crate) fn is_json_number(text: &str) -> bool {
    number_length(text.as_bytes()) == Ok(text.len())
}

/// Whether a byte interrupts the plain text of a string that `quote` closes.
#[inline]
fn is_special(byte: u8, quote: u8) -> bool {
    byte < b' ' || byte == quote || byte == b'\\'
}

/// Zero if no byte is special. Otherwise its lowest set bit is in the first that is.
#[inline]
fn specials(chunk: &[u8; 8], quote: u8) -> u64 {
    const ONES: u64 = u64::from_le_bytes([1; 8]);
    // Subtracting sets the top bit of each ASCII byte that is below what is subtracted. Borrows spoil only later bytes.
    let word = u64::from_le_bytes(*chunk);
    let equal_to = |byte: u8| (word ^ (ONES * u64::from(byte))).wrapping_sub(ONES);
    let quote_or_control = match quote {
        // Flipping bit 1 turns a double quote into 0x20, next to the control characters.
        b'"' => (word ^ (ONES * 2)).wrapping_sub(ONES * 0x21),
        _ => equal_to(quote) | word.wrapping_sub(ONES * 0x20),
    };
    (quote_or_control | equal_to(b'\\')) & !word & (ONES << 7)
}

/// The offset of the first `quote`, backslash or control character, or else the length.
#[inline]
pub(crate) fn plain_length(bytes: &[u8], quote: u8) -> usize {
    let mut rest = bytes;
    while let Some((chunk, later)) = rest.split_first_chunk() {
        if let Some(found) = NonZero::new(specials(chunk, quote)) {
            return bytes.len() - rest.len() + found.trailing_zeros() as usize / 8;
        }
        rest = later;
    }
    bytes.len() - rest.len() + rest.iter().take_while(|&&byte| !is_special(byte, quote)).count()
}

/// Whether nothing in it needs an escape. The last chunk overlaps, so that no odd bytes are left over.
#[inline]
pub(super) fn is_plain(bytes: &[u8]) -> bool {
    match bytes.last_chunk() {
        Some(last) => specials(last, b'"') == 0 && bytes.as_chunks().0.iter().all(|chunk| specials(chunk, b'"') == 0),
        None => !bytes.iter().any(|&byte| is_special(byte, b'"')),
    }
}

/// Why a backslash starts none of JSON's escapes. An offset counts from the backslash, and may be the text's end.
#[derive(Clone, Copy)]
pub(crate) enum BadEscape {
    /// What follows the backslash, if anything does, is not one of JSON's letters.
    Unknown,
    /// A hexadecimal digit is missing at this offset.
    NoDigit(usize),
    /// The text ends after the first half of a surrogate pair.
    HalfPair,
    LoneSurrogate,
}

/// The character that the escape at the start of `bytes` stands for, and the escape's length.
#[inline]
pub(crate) fn escape(bytes: &[u8]) -> Result<(char, usize), BadEscape> {
    let c = match bytes.get(1) {
        Some(&byte @ (b'"' | b'\\' | b'/')) => byte.into(),
        Some(b'b') => '\u{8}',
        Some(b'f') => '\u{c}',
        Some(b'n') => '\n',
        Some(b'r') => '\r',
        Some(b't') => '\t',
        Some(b'u') => return unicode_escape(bytes),
        _ => return Err(BadEscape::Unknown),
    };
    Ok((c, 2))
}

fn unicode_escape(bytes: &[u8]) -> Result<(char, usize), BadEscape> {
    let code_unit = |start| hex(bytes, start, 4).map_err(BadEscape::NoDigit);
    let (code, length) = match (code_unit(2)?, &bytes[6..]) {
        (0xD800..0xDC00, [] | [b'\\']) => return Err(BadEscape::HalfPair),
        (high @ 0xD800..0xDC00, [b'\\', b'u', ..]) => match code_unit(8)? {
            low @ 0xDC00..0xE000 => (0x10000 + ((high - 0xD800) << 10) + (low - 0xDC00), 12),
            _ => return Err(BadEscape::LoneSurrogate),
        },
        (code, _) => (code, 6),
    };
    Ok((char::from_u32(code).ok_or(BadEscape::LoneSurrogate)?, length))
}

/// The value of the `count` hexadecimal digits at `start`, or else the offset where one is missing.
pub(crate) fn hex(bytes: &[u8], start: usize, count: usize) -> Result<u32, usize> {
    (start..start + count).try_fold(0, |code, at| {
        Ok(code * 16 + bytes.get(at).and_then(|&byte| char::from(byte).to_digit(16)).ok_or(at)?)
    })
}

/// The characters of the string whose opening quote is at `at`, read only as far as they are asked for.
pub(super) fn string_chars(text: &str, at: usize) -> impl Iterator<Item = char> {
    let mut rest = text.get(at + 1..).unwrap_or_default();
    std::iter::from_fn(move || {
        let (c, length) = match rest.chars().next()? {
            '"' => return None,
            '\\' => escape(rest.as_bytes()).ok()?,
            c => (c, c.len_utf8()),
        };
        rest = &rest[length..];
        Some(c)
    })
}
