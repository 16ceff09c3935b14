//! A fast path for keys and scalars in their commonest spellings. The full rules would give the same pieces.

use super::bare::MAX_KEY_BYTES;
use super::tree::{Piece, Token};
use crate::json::lexer::{number_length, plain_length};
use crate::reply::bytes::ByteSet;
use crate::reply::repair::{Fix, Fixes};

static IN_WORD: ByteSet = ByteSet::ALPHANUMERIC.and(b"_");

/// A string in straight quotes with nothing to escape, and its end.
#[cfg_attr(not(debug_assertions), inline(always))]
fn string(bytes: &[u8], at: usize, quote: u8, index: usize) -> Option<(Piece, usize)> {
    let end = at + 1 + plain_length(bytes.get(at + 1..)?, quote);
    let fixes = if quote == b'"' { Fixes::default() } else { Fixes::of(Fix::Quotes) };
    (bytes.get(end) == Some(&quote)).then(|| (Piece::scalar(Token::Plain, fixes, at + 1..end, index), end + 1))
}

/// The key at `at`, and the offset after the colon that follows it directly. It will be the piece at `index`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn key(bytes: &[u8], at: usize, index: usize) -> Option<(Piece, usize)> {
    let (mut key, end) = match *bytes.get(at)? {
        b'"' => string(bytes, at, b'"', index)?,
        b'\'' => string(bytes, at, b'\'', index)?,
        b'a'..=b'z' | b'A'..=b'Z' => {
            let end = at + IN_WORD.leading(&bytes[at..bytes.len().min(at + MAX_KEY_BYTES)]);
            (Piece::scalar(Token::Bare, Fixes::default(), at..end, index), end)
        }
        _ => return None,
    };
    key.is_key = true;
    (bytes.get(end) == Some(&b':')).then_some((key, end + 1))
}

/// The string, number or literal at `at`, if punctuation follows it, and its end.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn scalar(bytes: &[u8], at: usize, index: usize) -> Option<(Piece, usize)> {
    let bare = |token, length| (Piece::scalar(token, Fixes::default(), at..at + length, index), at + length);
    let rest = bytes.get(at..)?;
    let (piece, end) = match rest.first()? {
        b'"' => string(bytes, at, b'"', index)?,
        b'-' | b'0'..=b'9' => bare(Token::Number, number_length(rest).ok()?),
        b'\'' => string(bytes, at, b'\'', index)?,
        _ => match rest.first_chunk()? {
            b"true" | b"True" | b"null" | b"None" => bare(Token::Bare, 4),
            b"fals" | b"Fals" if rest.get(4) == Some(&b'e') => bare(Token::Bare, 5),
            _ => return None,
        },
    };
    let is_ended = match bytes.get(end)? {
        b',' | b'}' | b']' | b'\n' | b'\r' => true,
        b' ' => matches!(bytes.get(end + 1), Some(b'}' | b']')),
        _ => false,
    };
    is_ended.then_some((piece, end))
}
