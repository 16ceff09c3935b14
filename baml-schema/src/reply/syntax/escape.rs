//! Backslash escapes: JSON's, those of Python and JavaScript, and backslashes that escape nothing.

use super::halt::Halt;
use crate::json::lexer::{self, BadEscape, plain_length};
use memchr::memchr;

#[derive(Clone, Copy)]
pub(super) enum Escape {
    /// One of JSON's, with its length.
    Json(char, usize),
    /// One that only other languages have.
    Foreign(char, usize),
    /// The backslash stands for itself.
    Stray,
}

impl Escape {
    /// `text` starts with the backslash.
    #[inline]
    pub fn read(text: &str) -> Result<Escape, Halt> {
        let bytes = text.as_bytes();
        match lexer::escape(bytes) {
            Ok((c, length)) => Ok(Escape::Json(c, length)),
            Err(BadEscape::HalfPair) => Err(Halt::End),
            Err(BadEscape::NoDigit(at)) if at == bytes.len() => Err(Halt::End),
            Err(BadEscape::Unknown | BadEscape::NoDigit(..6)) => Escape::foreign(bytes),
            Err(BadEscape::LoneSurrogate | BadEscape::NoDigit(_)) => {
                Err(Halt::Expected("a whole character, and not a lone surrogate"))
            }
        }
    }

    #[inline]
    pub fn length(self) -> usize {
        match self {
            Escape::Json(_, length) | Escape::Foreign(_, length) => length,
            Escape::Stray => 1,
        }
    }

    /// `\'`, `\x41`, `\U0001F600` or `\u{1F600}`.
    #[cold]
    fn foreign(bytes: &[u8]) -> Result<Escape, Halt> {
        let (code, length) = match bytes[1..] {
            [] => return Err(Halt::End),
            [quote @ (b'\'' | b'`'), ..] => (Ok(quote.into()), 2),
            [b'x', ..] => (lexer::hex(bytes, 2, 2), 4),
            [b'U', ..] => (lexer::hex(bytes, 2, 8), 10),
            [b'u', b'{', ..] => {
                let digits = bytes[3..].iter().take(6).take_while(|byte| byte.is_ascii_hexdigit()).count();
                let is_closed = digits > 0 && bytes.get(3 + digits) == Some(&b'}');
                (if is_closed { lexer::hex(bytes, 3, digits) } else { Err(3 + digits) }, digits + 4)
            }
            _ => return Ok(Escape::Stray),
        };
        if code == Err(bytes.len()) {
            return Err(Halt::End);
        }
        Ok(code.ok().and_then(char::from_u32).map_or(Escape::Stray, |c| Escape::Foreign(c, length)))
    }
}

/// The offset of the first backslash. A search is slow to start, so the few bytes of a stream's chunk get none, and
/// nor does an escape that follows another.
#[inline]
pub(super) fn next_backslash(bytes: &[u8]) -> Option<usize> {
    let plain = if bytes.len() < 32 { plain_length(bytes, b'"') } else { 0 };
    match bytes.get(plain)? {
        b'\\' => Some(plain),
        _ => memchr(b'\\', bytes),
    }
}

pub(super) fn unescaped(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    push_unescaped(&mut out, text);
    out
}

/// Appends the characters that the inside of a string stands for.
pub(in crate::reply) fn push_unescaped(out: &mut String, mut text: &str) {
    while let Some(at) = next_backslash(text.as_bytes()) {
        let (c, length) = match Escape::read(&text[at..]) {
            Ok(Escape::Json(c, length) | Escape::Foreign(c, length)) => (c, length),
            Ok(Escape::Stray) | Err(_) => ('\\', 1),
        };
        if at > 0 {
            out.push_str(&text[..at]);
        }
        out.push(c);
        text = &text[at + length..];
    }
    out.push_str(text);
}
