//! Whether a bracket or a quote in prose opens a value.

use super::candidate::Standing;
use crate::json::lexer::is_blank;
use crate::reply::syntax::{Halt, starts_with_quote};

const MAX_WORD_BYTES: usize = 20;
const MAX_INTERVAL_BYTES: usize = 40;

/// Whether `rest` starts with two words, as prose does after a stray brace and a key hardly ever.
pub(super) fn starts_with_words(rest: &str) -> Result<bool, Halt> {
    let length = rest.bytes().take(MAX_WORD_BYTES).take_while(u8::is_ascii_lowercase).count();
    match rest.as_bytes()[length..] {
        [] | [b' '] => Err(Halt::End),
        [b' ', next, ..] => Ok(length > 0 && next.is_ascii_alphabetic()),
        _ => Ok(false),
    }
}

/// Whether `rest`, which starts with `[`, starts with an interval such as `[0, 1)`.
pub(super) fn starts_with_interval(rest: &str) -> Result<bool, Halt> {
    let mut commas = 0;
    for byte in rest.bytes().skip(1).take(MAX_INTERVAL_BYTES) {
        commas += usize::from(byte == b',');
        if commas > 1 || b"()[]{\"'\n".contains(&byte) {
            return Ok(byte == b')' && commas == 1);
        }
    }
    if rest.len() > MAX_INTERVAL_BYTES { Ok(false) } else { Err(Halt::End) }
}

/// The length of the apostrophe or parenthesis that `unclosed` starts with, as in `'Tis`, unless JSON is inside it.
pub(super) fn prose_mark(unclosed: &str) -> Option<usize> {
    let inside = unclosed.strip_prefix(['\'', '‘', '’', '(']).filter(|inside| !inside.starts_with(['{', '[', '\'']))?;
    Some(unclosed.len() - inside.len())
}

/// Whether a value that the reply ends in, of which too little was read to tell, is JSON that is cut off.
pub(super) fn starts_as_json(unclosed: &str, standing: Standing, takes_lists: bool) -> bool {
    let Some(inside) = unclosed.strip_prefix(['{', '[']) else { return !unclosed.starts_with('(') };
    let inside = inside.trim_matches(is_blank);
    let is_one_word = !inside.contains(is_blank) && (standing > Standing::InSentence || unclosed.starts_with('{'));
    inside.is_empty()
        || starts_with_quote(inside)
        || inside.starts_with(['{', '[', '/', '#'])
        || is_one_word
        || takes_lists && inside.starts_with(|c: char| c.is_ascii_digit() || c == '-')
}
