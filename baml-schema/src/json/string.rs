//! Reading and writing JSON strings.

use super::Stop;
use super::scanner::{Fault, Scanner};
use std::borrow::Cow;

/// The offset of the first quote, backslash or control character from `at` on, or the length.
#[inline(always)]
fn plain_run_end(bytes: &[u8], mut at: usize) -> usize {
    const ONES: u64 = u64::from_le_bytes([1; 8]);
    while let Some(chunk) = bytes.get(at..).and_then(|rest| rest.first_chunk::<8>()) {
        // Subtracting sets the top bit of each ASCII byte that is below what is subtracted. Flipping
        // bit 1 turns a quote into 0x20, next to the control characters. Borrows spoil only later bytes.
        let word = u64::from_le_bytes(*chunk);
        let quote_or_control = (word ^ (ONES * 2)).wrapping_sub(ONES * 0x21);
        let backslash = (word ^ (ONES * b'\\' as u64)).wrapping_sub(ONES);
        let found = (quote_or_control | backslash) & !word & (ONES << 7);
        if found != 0 {
            return at + found.trailing_zeros() as usize / 8;
        }
        at += 8;
    }
    while bytes.get(at).is_some_and(|&byte| byte >= b' ' && byte != b'"' && byte != b'\\') {
        at += 1;
    }
    at
}

impl<'a> Scanner<'a> {
    /// Reads the string whose opening quote was peeked.
    #[inline(always)]
    pub fn string(&mut self) -> Result<Cow<'a, str>, Stop> {
        let start = self.at + 1;
        let end = plain_run_end(self.text.as_bytes(), start);
        if self.text.as_bytes().get(end) == Some(&b'"') {
            self.at = end + 1;
            return Ok(Cow::Borrowed(&self.text[start..end]));
        }
        self.escaped_string(start, end).map(Cow::Owned)
    }

    #[inline(never)]
    fn escaped_string(&mut self, mut start: usize, mut end: usize) -> Result<String, Stop> {
        let mut out = String::with_capacity((end - start) + 48);
        loop {
            out.push_str(&self.text[start..end]);
            self.at = end;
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
            start = self.at;
            end = plain_run_end(self.text.as_bytes(), start);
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
    let end = plain_run_end(text.as_bytes(), 0);
    if end == text.len() {
        out.push_str(text)
    } else {
        push_escaped(out, text, end)
    }
    out.push('"');
}

fn push_escaped(out: &mut String, text: &str, mut end: usize) {
    use std::fmt::Write;
    let mut start = 0;
    while let Some(&byte) = text.as_bytes().get(end) {
        out.push_str(&text[start..end]);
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
        start = end + 1;
        end = plain_run_end(text.as_bytes(), start);
    }
    out.push_str(&text[start..]);
}
