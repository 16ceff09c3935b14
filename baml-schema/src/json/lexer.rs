//! How JSON spells blanks, numbers and strings. Every reader of text in the crate asks here.

use std::num::NonZero;

const ONES: u64 = u64::from_le_bytes([1; 8]);

/// How many spaces `chunk` starts with.
#[inline]
fn leading_spaces(chunk: &[u8; 16]) -> usize {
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

/// The offset of what follows `separator`, if that is the next thing from `at` on.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn past_separator(bytes: &[u8], at: usize, separator: u8) -> Option<usize> {
    match *bytes.get(at..)? {
        [first, b'!'..=0xFF, ..] if first == separator => Some(at + 1),
        [first, b' ', b'!'..=0xFF, ..] if first == separator => Some(at + 2),
        [first, b'\n', ref rest @ ..] if first == separator => {
            Some(past_space(bytes, at + 2 + rest.first_chunk().map_or(0, leading_spaces)))
        }
        [b'}' | b']', ..] => None,
        _ => past_spaced_separator(bytes, at, separator),
    }
}

#[inline(never)]
fn past_spaced_separator(bytes: &[u8], at: usize, separator: u8) -> Option<usize> {
    let at = past_space(bytes, at);
    (bytes.get(at) == Some(&separator)).then(|| past_space(bytes, at + 1))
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
        // A fraction may be long. The last of the eight digits is read again, since a run must have one.
        at += 1;
        while bytes[at..].first_chunk().is_some_and(|chunk| leading_digits(chunk).0 == 8) {
            at += 7;
        }
        at = digits_end(bytes, at)?;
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

/// How many digits `chunk` starts with, and their value.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn leading_digits(chunk: &[u8; 8]) -> (usize, u64) {
    let digits = u64::from_le_bytes(*chunk) ^ (ONES * u64::from(b'0'));
    // Adding 6 carries a byte above 9 into its upper half. A carry out of that spoils only later bytes.
    let count = ((digits | digits.wrapping_add(ONES * 6)) & (ONES * 0xF0)).trailing_zeros() / 8;
    let digits = digits.unbounded_shl(64 - 8 * count);
    // Neighbours are joined three times over. The first digit is the lowest byte.
    let pairs = digits.wrapping_mul(10 << 8 | 1) >> 8 & 0x00FF_00FF_00FF_00FF;
    let fours = pairs.wrapping_mul(100 << 16 | 1) >> 16 & 0x0000_FFFF_0000_FFFF;
    (count as usize, fours.wrapping_mul(10_000 << 32 | 1) >> 32)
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
pub(crate) fn is_plain(bytes: &[u8]) -> bool {
    let is_clear = |chunk: &[u8; 8]| specials(chunk, b'"') == 0;
    if let Some(last) = bytes.last_chunk() {
        return is_clear(last) && bytes.as_chunks().0.iter().all(is_clear);
    }
    match (bytes.first_chunk(), bytes.last_chunk()) {
        (Some(&first), Some(&last)) => {
            is_clear(&(u64::from(u32::from_le_bytes(first)) << 32 | u64::from(u32::from_le_bytes(last))).to_le_bytes())
        }
        _ => !bytes.iter().any(|&byte| is_special(byte, b'"')),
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

pub(super) enum BadString {
    Unclosed,
    Control,
    Escape(BadEscape),
}

/// The string whose text begins at `start` with `plain` plain bytes, and the offset after it or else of its fault.
#[inline(never)]
pub(super) fn unescaped(text: &str, start: usize, plain: usize) -> (Result<String, BadString>, usize) {
    let (mut out, mut at) = (String::with_capacity(plain + 48), start + plain);
    out.push_str(text.get(start..at).unwrap_or_default());
    loop {
        let rest = text.as_bytes().get(at..).unwrap_or_default();
        at += match rest.first() {
            Some(b'\\') => match escape(rest) {
                Ok((c, length)) => {
                    out.push(c);
                    length
                }
                Err(bad) => return (Err(BadString::Escape(bad)), at),
            },
            Some(b'"') => return (Ok(out), at + 1),
            Some(b' '..) => {
                let length = plain_length(rest, b'"');
                out.push_str(&text[at..at + length]);
                length
            }
            Some(_) => return (Err(BadString::Control), at),
            None => return (Err(BadString::Unclosed), at),
        };
    }
}

/// The character that the escape at the start of `bytes` stands for, and the escape's length.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn escape(bytes: &[u8]) -> Result<(char, usize), BadEscape> {
    let c = match bytes.get(1) {
        Some(&byte @ (b'"' | b'\\' | b'/')) => byte.into(),
        Some(b'b') => '\u{8}',
        Some(b'f') => '\u{c}',
        Some(b'n') => '\n',
        Some(b'r') => '\r',
        Some(b't') => '\t',
        Some(b'u') => {
            let alone = bytes.first_chunk::<6>().and_then(|chunk| char::from_u32(hex(chunk, 2, 4).ok()?));
            return alone.map_or_else(|| surrogate_pair(bytes), |c| Ok((c, 6)));
        }
        _ => return Err(BadEscape::Unknown),
    };
    Ok((c, 2))
}

/// Or else what is wrong with the `\u`.
#[inline(never)]
fn surrogate_pair(bytes: &[u8]) -> Result<(char, usize), BadEscape> {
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
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn hex(bytes: &[u8], start: usize, count: usize) -> Result<u32, usize> {
    const NO_DIGIT: u8 = 16;
    const DIGITS: [u8; 256] = {
        let (mut digits, mut byte) = ([NO_DIGIT; 256], 0);
        while byte < 128 {
            if let Some(digit) = (byte as char).to_digit(16) {
                digits[byte as usize] = digit as u8;
            }
            byte += 1u8;
        }
        digits
    };
    (start..start + count).try_fold(0, |code, at| match bytes.get(at).map(|&byte| DIGITS[usize::from(byte)]) {
        None | Some(NO_DIGIT) => Err(at),
        Some(digit) => Ok(code * 16 + u32::from(digit)),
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
