//! Backslash escapes: JSON's, those of Python and JavaScript, and backslashes that escape nothing.

use super::Halt;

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
    pub fn read(text: &str) -> Result<Escape, Halt> {
        Ok(match *text.as_bytes().get(1).ok_or(Halt::End)? {
            byte @ (b'"' | b'\\' | b'/') => Escape::Json(byte.into(), 2),
            b'b' => Escape::Json('\u{8}', 2),
            b'f' => Escape::Json('\u{c}', 2),
            b'n' => Escape::Json('\n', 2),
            b'r' => Escape::Json('\r', 2),
            b't' => Escape::Json('\t', 2),
            byte @ (b'\'' | b'`') => Escape::Foreign(byte.into(), 2),
            b'u' if text[2..].starts_with('{') => Escape::braced(text)?,
            b'u' => Escape::utf16(text)?,
            b'U' => Escape::foreign(hex(text, 2, 8)?, 10),
            b'x' => Escape::foreign(hex(text, 2, 2)?, 4),
            _ => Escape::Stray,
        })
    }

    fn foreign(code: Option<u32>, length: usize) -> Escape {
        code.and_then(char::from_u32).map_or(Escape::Stray, |c| Escape::Foreign(c, length))
    }

    /// `\u{1F600}`
    fn braced(text: &str) -> Result<Escape, Halt> {
        let digits = text.bytes().skip(3).take(6).take_while(u8::is_ascii_hexdigit).count();
        let is_closed = *text.as_bytes().get(3 + digits).ok_or(Halt::End)? == b'}';
        Ok(Escape::foreign(hex(text, 3, digits)?.filter(|_| is_closed && digits > 0), digits + 4))
    }

    fn utf16(text: &str) -> Result<Escape, Halt> {
        let Some(first) = hex(text, 2, 4)? else { return Ok(Escape::Stray) };
        if let Some(c) = char::from_u32(first) {
            return Ok(Escape::Json(c, 6));
        }
        let second = if super::starts_with(&text[6..], "\\u")? { hex(text, 8, 4)? } else { None };
        match char::decode_utf16([first, second.unwrap_or(0)].map(|unit| unit as u16)).next() {
            Some(Ok(c)) => Ok(Escape::Json(c, 12)),
            _ => Err(Halt::Expected("a whole character, and not a lone surrogate")),
        }
    }
}

/// The value of `count` hexadecimal digits at `start`, if that is what they are.
fn hex(text: &str, start: usize, count: usize) -> Result<Option<u32>, Halt> {
    let mut code = 0;
    for at in start..start + count {
        let Some(digit) = char::from(*text.as_bytes().get(at).ok_or(Halt::End)?).to_digit(16) else { return Ok(None) };
        code = code * 16 + digit;
    }
    Ok(Some(code))
}

pub(super) fn unescaped(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    push_unescaped(&mut out, text);
    out
}

/// Appends the characters that the inside of a string stands for.
pub(in crate::reply) fn push_unescaped(out: &mut String, mut text: &str) {
    while let Some(at) = text.bytes().position(|byte| byte == b'\\') {
        let (c, length) = match Escape::read(&text[at..]) {
            Ok(Escape::Json(c, length) | Escape::Foreign(c, length)) => (c, length),
            Ok(Escape::Stray) | Err(_) => ('\\', 1),
        };
        out.push_str(&text[..at]);
        out.push(c);
        text = &text[at + length..];
    }
    out.push_str(text);
}
