//! The English words by which a reply says what a value in it is.
//!
//! Most of them can only turn an answer into an error. Without them, two answers are ambiguous.

use super::prose::{Prose, words};
use crate::graph::likeness::is_among;
use crate::json::lexer::is_blank;

const MAX_LEAD_IN_CHARS: usize = 300;

// rustfmt would give each phrase a line.
#[rustfmt::skip]
impl Prose<'_> {
    /// It declines, or reports a failure.
    pub fn refuses(self) -> bool {
        self.has(&[
            "sorry", "apologize", "apologise", "apologies", "unfortunately", "cannot", "can't", "can not", "couldn't",
            "could not", "unable", "not able", "won't", "will not", "decline", "refuse", "impossible", "error",
            "failed", "insufficient", "not enough", "don't know", "do not know", "don't have", "do not have",
            "please provide", "please share", "please send",
        ])
    }

    /// It opens as a model does when it turns a request down, which free text is unlikely to by chance.
    pub fn opens_with_refusal(self) -> bool {
        let apologies = ["i'm sorry", "i am sorry", "sorry", "i apologize", "unfortunately", "as an ai", "but"];
        let inabilities = [
            "i can't", "i cannot", "i won't", "i will not", "i'm unable to", "i am unable to", "i'm not able to",
            "i am not able to",
        ];
        let spaced = self.spaced();
        let rest = apologies.iter().fold(spaced.trim_start(), |rest, apology| {
            rest.strip_prefix(apology).and_then(|rest| rest.strip_prefix(' ')).unwrap_or(rest)
        });
        let request = inabilities.iter().find_map(|inability| rest.strip_prefix(inability)).map(Prose);
        request.is_some_and(|request| request.starts_with(&[
            "help with", "help you", "assist", "comply", "fulfill", "fulfil", "provide", "share", "answer", "do that",
        ]))
    }

    /// It denies something, in words that are not part of one of `names`, such as `no opinion`.
    pub fn negates_beside(self, names: &[&str]) -> bool {
        let phrases = names.iter().filter(|name| words(name).nth(1).is_some()).map(|name| Prose(name).spaced());
        Prose(&phrases.fold(self.spaced(), |prose, phrase| prose.replace(&phrase, " "))).negates()
    }

    pub fn opens_with_denial(self) -> bool {
        self.starts_with(&["no", "not", "never", "hardly", "nope", "wrong", "incorrect", "false", "none"])
    }

    pub fn negates(self) -> bool {
        self.spaced().contains("n't ") || self.has(&[
            "not", "no", "non", "never", "neither", "nor", "nothing", "none", "cannot", "hardly", "barely", "scarcely",
            "without", "lacks", "lacking", "far from", "anything but", "opposite", "less", "than", "except", "rule out",
            "ruled out", "wrong", "incorrect", "isnt", "deny",
        ])
    }

    /// It leaves the matter open, or speaks of another case.
    pub fn hedges(self) -> bool {
        self.has(&[
            "if", "whether", "unless", "or", "either", "maybe", "perhaps", "possibly", "might", "may", "could",
            "unsure", "unclear", "uncertain", "unknown", "unlikely", "doubt", "doubtful", "depends", "hard to",
            "difficult to", "but", "however", "although", "though", "yet", "between", "partly", "partially", "half",
            "almost", "mixed", "at first", "initially", "suppose", "assume", "assuming", "were", "example", "such as",
        ])
    }

    /// It may take back what came before.
    pub fn retracts(self) -> bool {
        self.takes_back() || self.has(&[
            "sorry", "wait", "actually", "wrong", "instead", "forgot", "rather", "should be", "fixed", "fix", "revised",
            "updated", "again",
        ])
    }

    /// It plainly does.
    pub fn takes_back(self) -> bool {
        self.corrects() || self.starts_with(&["wait", "actually", "sorry", "no"]) || self.has(&[
            "oops", "mistake", "typo", "meant", "second thought", "scratch that", "disregard", "kidding", "was wrong",
            "is wrong", "the wrong", "instead",
        ])
    }

    /// It presents what follows as the answer that replaces the others.
    pub fn corrects(self) -> bool {
        let is_denied = self.has(&[
            "no correction", "before correction", "without correction", "not the final", "not my final",
        ]);
        self.has(&["corrected", "correction", "final answer"]) && !is_denied
            || self.has(&["the correct"]) && !self.negates() && !self.hedges()
    }

    pub fn starts_with_alternative(self) -> bool {
        self.starts_with(&["or", "alternatively", "otherwise"])
    }

    pub fn gives_answer(self) -> bool {
        let spaced = self.spaced();
        let lead = spaced.strip_suffix("answer ").or_else(|| spaced.strip_suffix("answer is ")).map(Prose);
        // Any other word before it, as in "wrong answer", may turn it round.
        let is_plain = |lead: Prose<'_>| lead.is_empty()
            || lead.ends_with(&["the", "my", "our", "your", "final", "correct", "right", "actual", "json", "so"]);
        lead.is_some_and(is_plain) && !self.has(&["not the", "not my", "isn't the"])
    }

    pub fn offers_alternative(self) -> bool {
        self.has(&[
            "or", "either", "alternatively", "alternative", "also", "another", "other", "second", "option", "possibly",
            "maybe",
        ])
    }

    pub fn names_example(self) -> bool {
        self.has(&["example", "for instance", "e g"])
    }

    /// It presents what follows as a pattern, and not as the answer.
    pub fn shows_example(self) -> bool {
        // "Draft the email" is an order.
        let opens_object = |word| is_among(word, &["the", "a", "an", "it", "this", "my"]);
        let is_order = || words(self.0).nth(1).is_some_and(opens_object);
        let is_shown = self.starts_with(&["example", "for example", "for instance", "e g"])
            || self.starts_with(&["format", "schema", "template", "input", "draft"]) && !is_order()
            || self.ends_with(&[
                "example", "for instance", "e g", "such as", "look like", "looks like", "look like this", "would be",
                "template", "schema is", "format is", "shape is", "this format", "the format", "expected format",
                "the form",
            ]);
        // "The answer in this format is" does not.
        is_shown && !(self.ends_with(&["format is", "form is"]) && self.has(&["in"]))
    }

    /// It starts by taking back the answer that came before.
    pub fn opens_with_retraction(self) -> bool {
        self.starts_with(&[
            "wait", "oops", "correction", "actually", "scratch that", "disregard", "no wait", "hmm wait",
            "on second thought",
        ])
    }

    /// It is a comment that stands for items or members that were not written.
    pub fn says_left_out(self) -> bool {
        let trails_off = self.0.trim_end_matches(['*', '/', ' ']).ends_with(" ...") && words(self.0).nth(2).is_none();
        trails_off || self.has(&[
            "and so on", "etc", "more items", "more entries", "more rows", "more records", "more here", "items omitted",
            "entries omitted", "rows omitted", "rest omitted", "for brevity", "truncated", "remaining items",
            "remaining entries", "remaining rows", "rest of the",
        ])
    }
}

/// The last sentence of the text before a value, past any fence that opens there.
pub(super) fn lead_in(before: &str) -> &str {
    let before = before.trim_end_matches(is_blank);
    let unnamed = before.trim_end_matches(|c: char| c.is_ascii_alphanumeric()).trim_end_matches(' ');
    let unfenced =
        unnamed.strip_suffix("```").or(unnamed.strip_suffix("~~~")).map(|text| text.trim_end_matches(['`', '~']));
    let before = unfenced.unwrap_or(before).trim_end_matches(is_blank);
    let bytes = before.as_bytes();
    let floor = bytes.len().saturating_sub(MAX_LEAD_IN_CHARS * char::MAX.len_utf8());
    let follows_end = |&at: &usize| bytes[at - 1] == b'\n' || bytes[..at].ends_with(b". ");
    let sentence = (floor + 1..=bytes.len()).rfind(follows_end).map_or(before, |start| &before[start..]);
    let is_long = sentence.len() > MAX_LEAD_IN_CHARS;
    let first = is_long.then(|| sentence.char_indices().nth_back(MAX_LEAD_IN_CHARS - 1)).flatten();
    first.map_or(sentence, |(at, _)| &sentence[at..])
}

/// Whether the text before a value ends by announcing it, as `The answer is` does.
pub(super) fn announces(before: &str) -> bool {
    let before = before.trim_end_matches(|c| is_blank(c) || matches!(c, '`' | '*'));
    let is_verb = |word| before.ends_with(word) && is_among(word, &["is", "are", "was", "were", "equals", "return"]);
    let is_equals = before.ends_with('=') && !before[..before.len() - 1].ends_with(['!', '<', '>', '~', '/']);
    before.ends_with(':') || is_equals || Prose(before).take_last().is_some_and(is_verb)
}

/// Whether text stands for a value in a pattern, as `...`, `___`, `<name>` and `string` do.
pub(super) fn is_placeholder(text: &str) -> bool {
    let is_slot =
        text.strip_prefix('<').and_then(|text| text.strip_suffix('>')).is_some_and(|name| !name.contains('>'));
    is_slot || is_type(text) || is_blank_line(text) || matches!(text, "..." | "…")
}

pub(super) fn is_type(text: &str) -> bool {
    const TYPES: [&str; 9] = ["string", "str", "int", "integer", "float", "number", "bool", "boolean", "json"];
    TYPES.contains(&text.strip_suffix(" or null").unwrap_or(text).trim_end_matches('?'))
}

/// Whether text is a line to write on, as in a form.
pub(super) fn is_blank_line(text: &str) -> bool {
    text.len() >= 3 && text.bytes().all(|byte| byte == b'_')
}

/// Whether text says that there is no value, and so is not one.
pub(super) fn says_nothing(text: &str) -> bool {
    is_among(text, &["", "-", "none", "null", "nil", "n/a", "na", "unknown", "nothing", "empty", "not available"])
}

/// Whether a key, a label or a tag says that the answer is under it.
pub(super) fn names_answer(name: &str) -> bool {
    const NAMES: [&str; 14] = [
        "answer",
        "final answer",
        "result",
        "results",
        "output",
        "response",
        "data",
        "value",
        "items",
        "json",
        "properties",
        "label",
        "category",
        "verdict",
    ];
    is_among(name, &NAMES) || names_arguments(name)
}

/// Whether a word in a sentence names what was asked for, or the text that it was asked of.
pub(super) fn names_subject(word: &str) -> bool {
    const NAMES: &str = "sentiment tone mood classification class type intent topic language priority severity rating \
                         score choice option decision total sum count number review text message comment statement \
                         feedback email ticket sentence post tweet";
    NAMES.split(' ').any(|name| name.eq_ignore_ascii_case(word))
}

/// Whether a key holds the arguments of a tool call.
pub(super) fn names_arguments(key: &str) -> bool {
    is_among(key, &["arguments", "parameters", "args", "params", "action input"])
}

/// Whether a key of a tool call says which tool or call it is.
pub(super) fn names_call(key: &str) -> bool {
    is_among(key, &["name", "type", "id", "call id", "function", "tool", "tool name", "action"])
}

/// Whether a key holds a remark about the answer, and no part of it.
pub(super) fn names_remark(key: &str) -> bool {
    const NAMES: [&str; 16] = [
        "status",
        "success",
        "ok",
        "type",
        "count",
        "reason",
        "reasoning",
        "explanation",
        "rationale",
        "thought",
        "thoughts",
        "confidence",
        "note",
        "notes",
        "comment",
        "$schema",
    ];
    is_among(key, &NAMES)
}

/// Whether a key or a status reports a failure.
pub(super) fn names_failure(name: &str) -> bool {
    let is_failure = |word| is_among(word, &["error", "errors", "exception", "refusal", "failure", "failed", "fail"]);
    words(name).any(is_failure)
}
