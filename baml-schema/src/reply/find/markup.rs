//! Code fences and chat tags, as they stand in a text that may not be whole.

use super::tags::{Role, TAGS};
use crate::json::lexer::is_blank;
use crate::reply::syntax::Halt;
use memchr::memrchr2;

const MAX_HEADER_BYTES: usize = 200;
/// How far back an end token, or the HTML tag that `</s>` may close, is looked for.
const MAX_TAIL_BYTES: usize = 1000;

/// A longer run of backticks is read as several fences, and a longer name is no language.
const MAX_FENCE_BYTES: usize = 32;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Markup {
    Fence,
    AnswerStart,
    AnswerEnd,
    /// With the tag that ends it.
    ReasoningStart(&'static str),
    ReasoningEnd,
    CallStart,
    CallEnd,
    TurnStart,
    TurnEnd,
}

impl Markup {
    /// The markup that `rest` starts with, and its length.
    #[inline]
    pub fn read(rest: &str) -> Result<Option<(Markup, usize)>, Halt> {
        match rest.as_bytes() {
            [b'`' | b'~', ..] => Ok(fence_length(rest)?.map(|length| (Markup::Fence, length))),
            [b'<' | b'[', next, ..] if !next.is_ascii_alphabetic() && !b"/|\xEF".contains(next) => Ok(None),
            [b'<' | b'[', ..] | [0xE2, 0x97, ..] => Markup::tag(rest),
            _ => Ok(None),
        }
    }

    fn tag(rest: &str) -> Result<Option<(Markup, usize)>, Halt> {
        // The second byte rules out most tags.
        let second = rest.as_bytes().get(1).map(u8::to_ascii_lowercase);
        let may_be = |tag: &str| second.is_none() || tag.as_bytes().get(1) == second.as_ref();
        for &(role, opener, closer) in TAGS.iter().filter(|(_, opener, closer)| may_be(opener) || may_be(closer)) {
            let (start, end) = match role {
                Role::Reasoning => (Markup::ReasoningStart(closer), Markup::ReasoningEnd),
                Role::Answer => (Markup::AnswerStart, Markup::AnswerEnd),
                Role::Call => (Markup::CallStart, Markup::CallEnd),
                Role::Turn => (Markup::TurnStart, Markup::TurnEnd),
            };
            for (tag, markup) in [(opener, start), (closer, end)] {
                if let Some(length) = tag_length(rest, tag)? {
                    return Ok(Some((markup, length)));
                }
            }
        }
        Ok(None)
    }
}

/// The length of `tag` if `rest` starts with it in any letter case, which cannot be told while it ends partway through it.
fn tag_length(rest: &str, tag: &str) -> Result<Option<usize>, Halt> {
    let is_same = |&(byte, expected): &(u8, u8)| byte.to_ascii_lowercase() == expected && expected != b'*';
    let same = rest.bytes().zip(tag.bytes()).take_while(is_same).count();
    match tag.as_bytes().get(same) {
        None => Ok((same > 0).then_some(same)),
        Some(b'*') => {
            let (end, header) = (&tag.as_bytes()[same + 1..], &rest.as_bytes()[same..rest.len().min(MAX_HEADER_BYTES)]);
            match header.windows(end.len()).position(|bytes| bytes == end) {
                None if rest.len() < MAX_HEADER_BYTES => Err(Halt::End),
                at => Ok(at.map(|at| same + at + end.len())),
            }
        }
        Some(_) if same == rest.len() => Err(Halt::End),
        Some(_) => Ok(None),
    }
}

/// The characters of `text` that are no markup.
pub(super) fn plain_chars(mut text: &str) -> impl Iterator<Item = char> {
    std::iter::from_fn(move || {
        loop {
            let last_fence = |_| text.starts_with("```").then_some(text.len());
            match Markup::read(text).map_or_else(last_fence, |markup| markup.map(|(_, length)| length)) {
                Some(length) => text = &text[length..],
                None => return text.chars().next().inspect(|c| text = &text[c.len_utf8()..]),
            }
        }
    })
}

/// `text` without the tokens at its end that only end the model's turn.
pub(super) fn without_end_tokens(mut text: &str) -> &str {
    let floor = text.len().saturating_sub(MAX_TAIL_BYTES);
    loop {
        let tail = text.as_bytes()[floor..].trim_ascii_end();
        let opening = matches!(tail, [.., b'>' | b']']).then(|| memrchr2(b'<', b'[', tail));
        let Some(at) = opening.flatten() else { return text };
        let token = &text[floor + at..floor + tail.len()];
        let closes_html = token == "</s>" && tail.windows(3).any(|bytes| bytes == b"<s>");
        if closes_html || Markup::read(token) != Ok(Some((Markup::TurnEnd, token.len()))) {
            return text;
        }
        text = &text[..floor + at];
    }
}

/// The length of the fence that `rest` starts with, and of the name of its language.
fn fence_length(rest: &str) -> Result<Option<usize>, Halt> {
    let bytes = &rest.as_bytes()[..rest.len().min(2 * MAX_FENCE_BYTES)];
    let marks = bytes.iter().take(MAX_FENCE_BYTES).take_while(|&&byte| byte == bytes[0]).count();
    if marks >= 3
        && let Some(length) = tag_length(&rest[marks..], " json")?
    {
        return Ok(Some(marks + length));
    }
    let name = bytes[marks..].iter().take_while(|byte| byte.is_ascii_alphanumeric()).count();
    if marks + name == rest.len() && (name == 0 || marks >= 3) {
        return Err(Halt::End);
    }
    Ok((marks >= 3).then_some(marks + name))
}

/// The offset after the next `tag`, or else the one to search from when there is more text.
pub(super) fn skip_past(text: &str, from: usize, tag: &str) -> Result<usize, usize> {
    let first = tag.chars().next().unwrap_or('<');
    for at in text[from..].match_indices(first).map(|(at, _)| from + at) {
        if let Some(length) = tag_length(&text[at..], tag).map_err(|_| at)? {
            return Ok(at + length);
        }
    }
    Err(text.len())
}

/// The offset after the last tag from `from` on that ends reasoning.
pub(super) fn last_reasoning_end(text: &str, from: usize) -> Option<usize> {
    text[from..].rmatch_indices(['<', '[', '◁']).find_map(|(at, _)| match Markup::read(&text[from + at..]) {
        Ok(Some((Markup::ReasoningEnd, length))) => Some(from + at + length),
        _ => None,
    })
}

/// The offset of the last fence that opens JSON on a line of its own.
pub(super) fn last_json_fence(text: &str) -> Option<usize> {
    let at = text.rfind("\n```json")? + 1;
    text[at + "```json".len()..].trim_start().starts_with(['{', '[']).then_some(at)
}

/// Whether `text` ends just as a fence has opened.
pub(super) fn ends_on_open_fence(text: &str) -> bool {
    let text = text.trim_end().trim_end_matches(|c: char| c.is_ascii_alphanumeric());
    text.ends_with("```") && text.matches("```").count() % 2 == 1
}

/// What a fence holds, if `text` is one fence and nothing else.
pub(in crate::reply) fn unfenced(text: &str) -> Option<&str> {
    let inside =
        without_end_tokens(text).trim_matches(is_blank).strip_prefix("```")?.strip_suffix("```")?.trim_matches('`');
    let (language, rest) = inside.split_at(inside.find(|c: char| !c.is_ascii_alphanumeric()).unwrap_or(inside.len()));
    // In ```` ```Negative``` ````, the word is the content.
    let is_named =
        rest.starts_with(['\n', '\r']) && !rest.chars().all(is_blank) || language.eq_ignore_ascii_case("json");
    Some(if is_named { rest } else { inside })
}
