//! A fast path for keys and scalars in their commonest spellings. The full rules would give the same pieces.

use super::bare::MAX_KEY_BYTES;
use super::tree::{Piece, Token};
use crate::json::lexer::{number_length, plain_length};
use crate::reply::repair::{Fix, Fixes};

/// A string in straight quotes with nothing to escape, and its end.
#[inline(always)]
fn string(bytes: &[u8], at: usize, quote: u8, index: usize) -> Option<(Piece, usize)> {
    let (end, mut fixes) = (at + 1 + plain_length(&bytes[at + 1..], quote), Fixes::default());
    if quote != b'"' {
        fixes.add(Fix::Quotes);
    }
    (bytes.get(end) == Some(&quote)).then(|| (Piece::scalar(Token::Plain, fixes, at + 1..end, index), end + 1))
}

/// The key at `at`, and the offset after the colon that follows it directly. It will be the piece at `index`.
#[inline(always)]
pub(super) fn key(bytes: &[u8], at: usize, index: usize) -> Option<(Piece, usize)> {
    let (key, end) = match *bytes.get(at)? {
        quote @ (b'"' | b'\'') => string(bytes, at, quote, index)?,
        b'a'..=b'z' | b'A'..=b'Z' => {
            let is_in_word = |byte: &&u8| byte.is_ascii_alphanumeric() || **byte == b'_';
            let end = at + bytes[at..].iter().take(MAX_KEY_BYTES).take_while(is_in_word).count();
            (Piece::scalar(Token::Bare, Fixes::default(), at..end, index), end)
        }
        _ => return None,
    };
    (bytes.get(end) == Some(&b':')).then_some((key, end + 1))
}

/// The string, number or literal at `at`, if punctuation follows it directly, and its end.
#[inline(always)]
pub(super) fn scalar(bytes: &[u8], at: usize, index: usize) -> Option<(Piece, usize)> {
    let bare = |token, length| (Piece::scalar(token, Fixes::default(), at..at + length, index), at + length);
    let (piece, end) = match bytes.get(at..)? {
        &[quote @ (b'"' | b'\''), ..] => string(bytes, at, quote, index)?,
        rest @ [b'-' | b'0'..=b'9', ..] => bare(Token::Number, number_length(rest).ok()?),
        [b't' | b'T', b'r', b'u', b'e', ..] | [b'n', b'u', b'l', b'l', ..] | [b'N', b'o', b'n', b'e', ..] => {
            bare(Token::Bare, 4)
        }
        [b'f' | b'F', b'a', b'l', b's', b'e', ..] => bare(Token::Bare, 5),
        _ => return None,
    };
    matches!(bytes.get(end)?, b',' | b'}' | b']' | b'\n' | b'\r').then_some((piece, end))
}
