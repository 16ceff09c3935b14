//! Writing JSON strings.

use super::lexer::{is_plain, plain_length};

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
        let (plain, rest) = text.split_at(plain_length(text.as_bytes(), b'"'));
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
