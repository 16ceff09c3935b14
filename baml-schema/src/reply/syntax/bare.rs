//! Keys and values without quotes, and where they end.

use super::halt::{Halt, starts_with};
use super::quoted::starts_with_quote;
use super::tree::{Token, Word};
use crate::json::lexer::{is_blank, is_json_number};
use crate::reply::bytes::ByteSet;

const NEEDS_QUOTES: Halt = Halt::Expected("quotes around this value, or a comma after it");

/// Longer text is prose, and no key.
pub(super) const MAX_KEY_BYTES: usize = 100;

/// The length of the key that `rest` starts with, if a colon follows one.
pub(super) fn key_length(rest: &str) -> Result<Option<usize>, Halt> {
    for (at, c) in rest.char_indices() {
        match c {
            ':' | '=' | '：' => return Ok((at > 0).then(|| rest[..at].trim_end_matches(is_blank).len())),
            ',' | ';' | '{' | '}' | '[' | ']' | '"' | '\\' | '\n' | '…' => return Ok(None),
            _ if at > MAX_KEY_BYTES || rest[at..].starts_with("..") => return Ok(None),
            _ => {}
        }
    }
    Err(Halt::End)
}

/// What lies around a bare value.
#[derive(Clone, Copy)]
pub(super) struct Setting {
    /// The bracket that closes its container.
    pub closer: u8,
    /// It is in an object that has one member to a line, so a comma may be part of it.
    pub has_own_line: bool,
}

/// The value that `rest` starts with, and its length.
pub(super) fn value(rest: &str, setting: Setting) -> Result<(Token, usize), Halt> {
    let text = rest[..value_end(rest, setting)?].trim_end_matches(is_blank);
    if text.is_empty() {
        return Err(Halt::Expected("a value"));
    }
    // A lost opening quote, or a prefix as in `b'..'`.
    if text.ends_with(['\'', '”', '’', '`']) {
        return Err(NEEDS_QUOTES);
    }
    if has_ellipsis(text) || matches!(text, "etc" | "etc." | "and so on") {
        return Err(Halt::LeftOut);
    }
    Ok((if is_json_number(text) { Token::Number } else { Token::Bare }, text.len()))
}

fn has_ellipsis(text: &str) -> bool {
    text.contains("...") || text.contains('…')
}

/// Whether `rest` is only the start of a word or a number, as the end of a stream's chunk often is.
pub(super) fn is_cut_off(rest: &str) -> bool {
    static IN_TOKEN: ByteSet = ByteSet::ALPHANUMERIC.and(b".-");
    IN_TOKEN.leading(rest.as_bytes()) == rest.len()
}

fn value_end(rest: &str, setting: Setting) -> Result<usize, Halt> {
    let (mut parentheses, mut has_space, mut previous) = (0usize, false, ' ');
    for (at, c) in rest.char_indices() {
        let after = &rest[at + c.len_utf8()..];
        let is_literal = || {
            let text = (at <= MAX_KEY_BYTES).then(|| rest[..at].trim_end());
            text.is_some_and(|text| is_json_number(text) || Word::of(text).is_some())
        };
        match c {
            '\n' | '\r' | '}' | ']' => return Ok(at),
            '(' => parentheses += 1,
            ')' if parentheses > 0 => parentheses -= 1,
            ')' if setting.closer == b')' => return Ok(at),
            ',' | ';' | '，' if parentheses == 0 => {
                if !setting.has_own_line || is_literal() || ends_member(after)? {
                    return Ok(at);
                }
            }
            // In `12 #3 Main Street`, it starts no comment.
            '#' if after.chars().next().ok_or(Halt::End)?.is_ascii_digit() => {}
            '"' | '\'' | '“' | '‘' | '#' if previous == ' ' && is_literal() => return Ok(at),
            '/' if (previous == ' ' || is_literal()) && starts_comment(&rest[at..])? => return Ok(at),
            '#' if previous == ' ' && starts_with(after, " ")? => return Err(NEEDS_QUOTES),
            '"' | '{' | '[' => return Err(NEEDS_QUOTES),
            // What stands before it may be the next key.
            ':' if starts_with(after, " ")? || has_space && previous.is_alphabetic() && !after.starts_with('/') => {
                return Err(NEEDS_QUOTES);
            }
            _ => has_space |= c == ' ',
        }
        previous = c;
    }
    Err(Halt::End)
}

fn starts_comment(rest: &str) -> Result<bool, Halt> {
    Ok(starts_with(rest, "//")? || starts_with(rest, "/*")?)
}

/// Whether a comma that `after` follows ends a member, and is not part of its text.
fn ends_member(after: &str) -> Result<bool, Halt> {
    let after = after.trim_start_matches([' ', '\t']);
    let is_plain_end = after.starts_with(['\n', '\r', '}', ']', ',', '#']) || starts_with_quote(after);
    Ok(is_plain_end || starts_comment(after)? || key_length(after)?.is_some())
}
