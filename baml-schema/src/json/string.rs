//! Reading and writing JSON strings.

use super::scanner::{Fault, Scanner};
use super::{Stop, plain};
use std::borrow::Cow;
use std::num::NonZero;

#[cfg_attr(not(debug_assertions), inline(always))]
fn is_special(byte: u8) -> bool {
    byte < b' ' || byte == b'"' || byte == b'\\'
}

/// Zero if no byte is special. Otherwise its lowest set bit is in the first that is.
#[cfg_attr(not(debug_assertions), inline(always))]
fn specials(chunk: &[u8; 8]) -> u64 {
    const ONES: u64 = u64::from_le_bytes([1; 8]);
    // Subtracting sets the top bit of each ASCII byte that is below what is subtracted. Flipping
    // bit 1 turns a quote into 0x20, next to the control characters. Borrows spoil only later bytes.
    let word = u64::from_le_bytes(*chunk);
    let quote_or_control = (word ^ (ONES * 2)).wrapping_sub(ONES * 0x21);
    let backslash = (word ^ (ONES * b'\\' as u64)).wrapping_sub(ONES);
    (quote_or_control | backslash) & !word & (ONES << 7)
}

/// The offset of the first quote, backslash or control character, or else the length.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn plain_length(bytes: &[u8]) -> usize {
    let mut rest = bytes;
    while let Some((chunk, later)) = rest.split_first_chunk() {
        if let Some(found) = NonZero::new(specials(chunk)) {
            return bytes.len() - rest.len() + found.trailing_zeros() as usize / 8;
        }
        rest = later;
    }
    bytes.len() - rest.len() + rest.iter().take_while(|&&byte| !is_special(byte)).count()
}

/// Whether nothing in it needs an escape. The last chunk overlaps, so that no odd bytes are left over.
#[cfg_attr(not(debug_assertions), inline(always))]
fn is_plain(bytes: &[u8]) -> bool {
    match bytes.last_chunk() {
        Some(last) => specials(last) == 0 && bytes.as_chunks().0.iter().all(|chunk| specials(chunk) == 0),
        None => !bytes.iter().any(|&byte| is_special(byte)),
    }
}

impl<'a> Scanner<'a> {
    /// Reads the string whose opening quote was peeked.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn string(&mut self) -> Result<Cow<'a, str>, Stop> {
        match self.take(plain::string) {
            Some(text) => Ok(Cow::Borrowed(text)),
            None => self.escaped_string().map(Cow::Owned),
        }
    }

    #[inline(never)]
    fn escaped_string(&mut self) -> Result<String, Stop> {
        self.at += 1;
        let mut length = plain_length(self.rest());
        let mut out = String::with_capacity(length + 48);
        loop {
            out.push_str(&self.text[self.at..self.at + length]);
            self.at += length;
            match self.rest().first() {
                Some(b'"') => {
                    self.at += 1;
                    return Ok(out);
                }
                Some(b'\\') => out.push(self.escape()?),
                Some(_) => {
                    return Err(
                        self.fail(Fault::Invalid("a line break or control character in a string must be escaped"))
                    );
                }
                None => return Err(self.fail(Fault::Expected("a closing quote"))),
            }
            length = plain_length(self.rest());
        }
    }

    fn escape(&mut self) -> Result<char, Stop> {
        self.at += 1;
        let c = match self.rest().first() {
            Some(&byte @ (b'"' | b'\\' | b'/')) => byte as char,
            Some(b'b') => '\u{8}',
            Some(b'f') => '\u{c}',
            Some(b'n') => '\n',
            Some(b'r') => '\r',
            Some(b't') => '\t',
            Some(b'u') => return self.unicode_escape(),
            _ => return Err(self.fail(Fault::Expected("an escape such as `\\n` or `\\\\` after the backslash"))),
        };
        self.at += 1;
        Ok(c)
    }

    fn unicode_escape(&mut self) -> Result<char, Stop> {
        let start = self.at - 1;
        let mut code = self.code_unit()?;
        if (0xD800..0xDC00).contains(&code) {
            if self.rest().starts_with(b"\\u") {
                self.at += 1;
                if let low @ 0xDC00..0xE000 = self.code_unit()? {
                    code = 0x10000 + ((code - 0xD800) << 10) + (low - 0xDC00);
                }
            } else if b"\\u".starts_with(self.rest()) {
                self.at = self.text.len();
                return Err(self.fail(Fault::Expected("the rest of a surrogate pair")));
            }
        }
        char::from_u32(code).ok_or_else(|| {
            self.at = start;
            self.fail(Fault::Invalid("a lone surrogate is not a character"))
        })
    }

    /// Reads `uXXXX`.
    fn code_unit(&mut self) -> Result<u32, Stop> {
        self.at += 1;
        (0..4).try_fold(0, |code, _| {
            let digit = self.rest().first().and_then(|&byte| (byte as char).to_digit(16));
            let digit = digit.ok_or_else(|| self.fail(Fault::Expected("four hexadecimal digits")))?;
            self.at += 1;
            Ok(code * 16 + digit)
        })
    }
}

/// Appends `text` as a JSON string.
#[inline]
pub(crate) fn push_quoted(out: &mut String, text: &str) {
    out.reserve(text.len() + 2);
    out.push('"');
    if is_plain(text.as_bytes()) {
        out.push_str(text)
    } else {
        push_escaped(out, text)
    }
    out.push('"');
}

#[inline(never)]
fn push_escaped(out: &mut String, mut text: &str) {
    use std::fmt::Write;
    loop {
        let (plain, rest) = text.split_at(plain_length(text.as_bytes()));
        out.push_str(plain);
        let Some(&byte) = rest.as_bytes().first() else { return };
        match byte {
            b'"' => out.push_str("\\\""),
            b'\\' => out.push_str("\\\\"),
            b'\n' => out.push_str("\\n"),
            b'\r' => out.push_str("\\r"),
            b'\t' => out.push_str("\\t"),
            0x08 => out.push_str("\\b"),
            0x0C => out.push_str("\\f"),
            _ => drop(write!(out, "\\u{byte:04x}")),
        }
        text = &rest[1..];
    }
}
