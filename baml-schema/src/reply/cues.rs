//! The English words by which a reply says what a value in it is.
//!
//! Most of them can only turn an answer into an error. Without them, two answers are ambiguous.

use crate::graph::likeness::is_among;
use crate::json::lexer::is_blank;

const MAX_LEAD_IN_CHARS: usize = 300;

/// The words of `text`. An apostrophe stays inside its word.
pub(super) fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> + Clone {
    let is_apostrophe = |c| matches!(c, '\'' | '’');
    let pieces = text.split(move |c: char| !c.is_alphanumeric() && !is_apostrophe(c));
    pieces.map(move |word| word.trim_matches(is_apostrophe)).filter(|word| !word.is_empty())
}

/// Prose in lower case, with one space around each word, so that a phrase is found by a plain search.
pub(super) struct Prose(String);

impl Prose {
    pub fn new(text: &str) -> Prose {
        Prose::of_words(words(text))
    }

    fn of_words<'t>(words: impl Iterator<Item = &'t str>) -> Prose {
        let mut prose = String::with_capacity(64);
        prose.push(' ');
        for word in words {
            prose.extend(word.chars().map(|c| if c == '’' { '\'' } else { c.to_ascii_lowercase() }).chain([' ']));
        }
        Prose(prose)
    }

    /// `phrases` are separated by `|`.
    fn has(&self, phrases: &str) -> bool {
        let is_whole =
            |(at, phrase): (usize, &str)| self.0[..at].ends_with(' ') && self.0[at + phrase.len()..].starts_with(' ');
        self.0.len() > 1 && phrases.split('|').any(|phrase| self.0.match_indices(phrase).any(is_whole))
    }

    fn starts_with(&self, phrases: &str) -> bool {
        phrases.split('|').any(|phrase| self.0[1..].strip_prefix(phrase).is_some_and(|rest| rest.starts_with(' ')))
    }

    fn ends_with(&self, phrases: &str) -> bool {
        let prose = self.0.trim_end();
        phrases.split('|').any(|phrase| prose.strip_suffix(phrase).is_some_and(|rest| rest.ends_with(' ')))
    }

    /// Whether it has the words of `text`, in a row.
    pub fn has_words_of(&self, text: &str) -> bool {
        self.0.contains(&Prose::new(text).0)
    }

    /// It declines, or reports a failure.
    pub fn refuses(&self) -> bool {
        self.has(
            "sorry|apologize|apologise|apologies|unfortunately|cannot|can't|can not|couldn't|could not|unable|not able|\
             won't|will not|decline|refuse|impossible|error|failed|insufficient|not enough|don't know|do not know|\
             don't have|do not have|please provide|please share|please send",
        )
    }

    /// It opens as a model does when it turns a request down, which free text is unlikely to by chance.
    pub fn opens_with_refusal(&self) -> bool {
        const APOLOGIES: [&str; 7] =
            [" i'm sorry", " i am sorry", " sorry", " i apologize", " unfortunately", " as an ai", " but"];
        const INABILITIES: [&str; 8] = [
            " i can't",
            " i cannot",
            " i won't",
            " i will not",
            " i'm unable to",
            " i am unable to",
            " i'm not able to",
            " i am not able to",
        ];
        let rest = APOLOGIES.iter().fold(&*self.0, |rest, apology| rest.strip_prefix(apology).unwrap_or(rest));
        let request = INABILITIES.iter().find_map(|inability| rest.strip_prefix(inability));
        request.map(Prose::new).is_some_and(|request| {
            request.starts_with("help with|help you|assist|comply|fulfill|fulfil|provide|share|answer|do that")
        })
    }

    /// It denies something, in words that are not part of one of `names`, such as `no opinion`.
    pub fn negates_beside(&self, names: &[&str]) -> bool {
        let phrases = names.iter().map(|name| Prose::new(name).0).filter(|phrase| words(phrase).nth(1).is_some());
        Prose(phrases.fold(self.0.clone(), |prose, phrase| prose.replace(&phrase, " "))).negates()
    }

    pub fn opens_with_denial(&self) -> bool {
        self.starts_with("no|not|never|hardly|nope|wrong|incorrect|false|none")
    }

    pub fn negates(&self) -> bool {
        self.0.contains("n't ")
            || self.has(
                "not|no|non|never|neither|nor|nothing|none|cannot|hardly|barely|scarcely|without|lacks|lacking|\
                 far from|anything but|opposite|less|than|except|rule out|ruled out|wrong|incorrect|isnt|deny",
            )
    }

    /// It leaves the matter open, or speaks of another case.
    pub fn hedges(&self) -> bool {
        self.has(
            "if|whether|unless|or|either|maybe|perhaps|possibly|might|may|could|unsure|unclear|uncertain|unknown|\
             unlikely|doubt|doubtful|depends|hard to|difficult to|but|however|although|though|yet|between|partly|\
             partially|half|almost|mixed|at first|initially|suppose|assume|assuming|were|example|such as",
        )
    }

    /// It may take back what came before.
    pub fn retracts(&self) -> bool {
        self.takes_back()
            || self.has("sorry|wait|actually|wrong|instead|forgot|rather|should be|fixed|fix|revised|updated|again")
    }

    /// It plainly does.
    pub fn takes_back(&self) -> bool {
        self.corrects()
            || self.has("oops|mistake|typo|meant|second thought|scratch that|disregard|kidding|was wrong|is wrong|the wrong|instead")
            || self.starts_with("wait|actually|sorry|no")
    }

    /// It presents what follows as the answer that replaces the others.
    pub fn corrects(&self) -> bool {
        let is_denied = self.has("no correction|before correction|without correction|not the final|not my final");
        self.has("corrected|correction|final answer") && !is_denied
            || self.has("the correct") && !self.negates() && !self.hedges()
    }

    pub fn starts_with_alternative(&self) -> bool {
        self.starts_with("or|alternatively|otherwise")
    }

    pub fn gives_answer(&self) -> bool {
        let lead = self
            .0
            .strip_suffix("answer ")
            .or_else(|| self.0.strip_suffix("answer is "))
            .map(|lead| Prose(lead.to_owned()));
        // Any other word before it, as in "wrong answer", may turn it round.
        let is_plain =
            |lead: Prose| lead.0 == " " || lead.ends_with("the|my|our|your|final|correct|right|actual|json|so");
        lead.is_some_and(is_plain) && !self.has("not the|not my|isn't the")
    }

    pub fn offers_alternative(&self) -> bool {
        self.has("or|either|alternatively|alternative|also|another|other|second|option|possibly|maybe")
    }

    pub fn names_example(&self) -> bool {
        self.has("example|for instance|e g")
    }

    /// It presents what follows as a pattern, and not as the answer.
    pub fn shows_example(&self) -> bool {
        // "The answer in this format is" does not.
        if self.ends_with("format is|form is") && self.has("in") {
            return false;
        }
        // "Draft the email" is an order.
        let has_object =
            words(&self.0).nth(1).is_some_and(|word| is_among(word, &["the", "a", "an", "it", "this", "my"]));
        self.starts_with("example|for example|for instance|e g")
            || self.starts_with("format|schema|template|input|draft") && !has_object
            || self.ends_with(
                "example|for instance|e g|such as|look like|looks like|look like this|would be|template|\
                 schema is|format is|shape is|this format|the format|expected format|the form",
            )
    }
}

/// Whether the text after an answer starts by taking it back.
pub(super) fn opens_with_retraction(after: &str) -> bool {
    const OPENINGS: &str = "wait|oops|correction|actually|scratch that|disregard|no wait|hmm wait|on second thought";
    Prose::of_words(words(after).take(3)).starts_with(OPENINGS)
}

/// The last sentence of the text before a value, past any fence that opens there.
pub(super) fn lead_in(before: &str) -> &str {
    let before = before.trim_end_matches(is_blank);
    let unnamed = before.trim_end_matches(|c: char| c.is_ascii_alphanumeric()).trim_end_matches(' ');
    let unfenced =
        unnamed.strip_suffix("```").or(unnamed.strip_suffix("~~~")).map(|text| text.trim_end_matches(['`', '~']));
    let before = unfenced.unwrap_or(before).trim_end_matches(is_blank);
    let start = before.char_indices().rev().take(MAX_LEAD_IN_CHARS).take_while(|&(_, c)| c != '\n').last();
    let line = start.map_or("", |(at, _)| &before[at..]);
    line.rsplit(". ").next().unwrap_or(line)
}

/// Whether the text before a value ends by announcing it, as `The answer is` does.
pub(super) fn announces(before: &str) -> bool {
    let before = before.trim_end_matches(|c| is_blank(c) || matches!(c, '`' | '*'));
    let is_verb = |word| before.ends_with(word) && is_among(word, &["is", "are", "was", "were", "equals", "return"]);
    let is_equals = before.ends_with('=') && !before[..before.len() - 1].ends_with(['!', '<', '>', '~', '/']);
    before.ends_with(':') || is_equals || words(before).next_back().is_some_and(is_verb)
}

/// Whether a comment stands for items or members that were not written.
pub(super) fn says_left_out(comment: &str) -> bool {
    const PHRASES: &str = "and so on|etc|more items|more entries|more rows|more records|more here|items omitted|\
                           entries omitted|rows omitted|rest omitted|for brevity|truncated|remaining items|\
                           remaining entries|remaining rows|rest of the";
    let trails_off = comment.trim_end_matches(['*', '/', ' ']).ends_with(" ...") && words(comment).nth(2).is_none();
    trails_off || Prose::new(comment).has(PHRASES)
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
