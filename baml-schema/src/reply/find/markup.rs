//! Code fences, and the tags that models put around reasoning and answers.

use crate::json::lexer::is_blank;
use crate::reply::syntax::Halt;

const REASONING: [(&str, &str); 10] = [
    ("<think>", "</think>"),
    ("<thinking>", "</thinking>"),
    ("<thought>", "</thought>"),
    ("<thoughts>", "</thoughts>"),
    ("<reasoning>", "</reasoning>"),
    ("<reflection>", "</reflection>"),
    ("<analysis>", "</analysis>"),
    ("<scratchpad>", "</scratchpad>"),
    ("[think]", "[/think]"),
    ("◁think▷", "◁/think▷"),
];

const ANSWERS: [(&str, &str); 6] = [
    ("<answer>", "</answer>"),
    ("<final_answer>", "</final_answer>"),
    ("<output>", "</output>"),
    ("<result>", "</result>"),
    ("<response>", "</response>"),
    ("<json>", "</json>"),
];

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
}

impl Markup {
    /// The markup that `rest` starts with, and its length.
    #[inline]
    pub fn read(rest: &str) -> Result<Option<(Markup, usize)>, Halt> {
        match rest.as_bytes() {
            [b'`' | b'~', ..] => Ok(fence_length(rest)?.map(|length| (Markup::Fence, length))),
            [b'<' | b'[', next, ..] if !next.is_ascii_alphabetic() && *next != b'/' => Ok(None),
            [b'<' | b'[', ..] | [0xE2, 0x97, ..] => Markup::tag(rest),
            _ => Ok(None),
        }
    }

    fn tag(rest: &str) -> Result<Option<(Markup, usize)>, Halt> {
        let reasoning = REASONING
            .iter()
            .flat_map(|&(start, end)| [(start, Markup::ReasoningStart(end)), (end, Markup::ReasoningEnd)]);
        let answers = ANSWERS.iter().flat_map(|&(start, end)| [(start, Markup::AnswerStart), (end, Markup::AnswerEnd)]);
        for (tag, markup) in reasoning.chain(answers) {
            if starts_with_tag(rest, tag)? {
                return Ok(Some((markup, tag.len())));
            }
        }
        Ok(None)
    }
}

/// Whether `rest` starts with `tag` in any letter case, which cannot be told while it ends partway through it.
fn starts_with_tag(rest: &str, tag: &str) -> Result<bool, Halt> {
    let is_match = rest.bytes().zip(tag.bytes()).all(|(byte, expected)| byte.to_ascii_lowercase() == expected);
    if is_match && rest.len() < tag.len() { Err(Halt::End) } else { Ok(is_match) }
}

/// The length of the fence that `rest` starts with, and of the name of its language.
fn fence_length(rest: &str) -> Result<Option<usize>, Halt> {
    let bytes = &rest.as_bytes()[..rest.len().min(2 * MAX_FENCE_BYTES)];
    let marks = bytes.iter().take(MAX_FENCE_BYTES).take_while(|&&byte| byte == bytes[0]).count();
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
        if starts_with_tag(&text[at..], tag).map_err(|_| at)? {
            return Ok(at + tag.len());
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

/// Whether `text` ends just as a fence has opened.
pub(super) fn ends_on_open_fence(text: &str) -> bool {
    let text = text.trim_end().trim_end_matches(|c: char| c.is_ascii_alphanumeric());
    text.ends_with("```") && text.matches("```").count() % 2 == 1
}

/// What a fence holds, if `text` is one fence and nothing else.
pub(in crate::reply) fn unfenced(text: &str) -> Option<&str> {
    let inside = text.trim_matches(is_blank).strip_prefix("```")?.strip_suffix("```")?.trim_matches('`');
    let (language, rest) = inside.split_at(inside.find(|c: char| !c.is_ascii_alphanumeric()).unwrap_or(inside.len()));
    // In ```` ```Negative``` ````, the word is the content.
    let is_named =
        rest.starts_with(['\n', '\r']) && !rest.chars().all(is_blank) || language.eq_ignore_ascii_case("json");
    Some(if is_named { rest } else { inside })
}
