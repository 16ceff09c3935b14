//! What the text around a value says of it.

use super::candidate::{Candidate, Standing};
use super::markup;
use crate::json::JsonKinds;
use crate::json::lexer::is_blank;
use crate::reply::cues;
use crate::reply::prose::Prose;
use crate::reply::syntax::{Loose, Token};
use crate::reply::target::Target;
use memchr::memchr3;

/// The prose on each side of a candidate, up to its neighbours.
#[derive(Clone, Copy)]
pub(in crate::reply) struct Surroundings<'t> {
    pub before: &'t str,
    pub after: &'t str,
    pub standing: Standing,
    /// It has its lines to itself.
    is_apart: bool,
}

impl<'t> Surroundings<'t> {
    pub fn new(text: &'t str, candidate: &Candidate, after: &'t str) -> Self {
        let before = candidate.before(text);
        let is_apart = candidate.opens_line && !rest_of_line(after).contains(char::is_alphanumeric);
        let standing = match candidate.standing {
            Standing::OnOwnLine if !is_apart => Standing::InSentence,
            // In a program, only what is assigned or returned is set apart.
            Standing::Fenced if !candidate.opens_line && !cues::announces(before) => Standing::InSentence,
            standing => standing,
        };
        Surroundings { before, after, standing, is_apart }
    }

    pub fn lead_in(self) -> Prose<'t> {
        Prose(cues::lead_in(self.before))
    }

    pub fn has_prose(self) -> bool {
        let has_two_words = |text| {
            let from_first = markup::plain_chars(text).skip_while(|c| !c.is_alphanumeric());
            from_first.skip_while(|&c| c.is_alphanumeric() || c == '\'').any(char::is_alphanumeric)
        };
        has_two_words(self.before) || has_two_words(self.after)
    }

    pub fn has_only_markup(self) -> bool {
        [self.before, self.after].iter().all(|text| markup::plain_chars(text).all(is_blank))
    }

    /// Whether a colon leads up to it.
    pub fn is_introduced(self) -> bool {
        cues::lead_in(self.before).trim_end_matches(['*', '_']).ends_with([':', '：'])
    }

    /// Whether a value belongs to the prose: a footnote, a checkbox, an index, words in brackets, or a quotation.
    pub fn is_aside(self, value: Loose<'_>, target: Target<'_>) -> bool {
        if !value.is_container() || value.raw().starts_with('(') {
            let is_json = value.is_quoted() && value.raw().starts_with(['{', '[']);
            let is_all = !self.after.split(['`', '<']).next().unwrap_or_default().contains(char::is_alphanumeric);
            return value.children().any(Loose::is_bare_text) || !(is_json || self.is_apart && is_all);
        }
        // `[REDACTED]` and `[No data]` are no lists of one string.
        let is_notice =
            value.only_item().is_some_and(|item| item.is_bare_text() && item.raw().starts_with(char::is_alphabetic))
                && target.value_names().is_empty();
        if self.standing > Standing::InSentence {
            return is_notice && self.standing == Standing::OnOwnLine;
        }
        let is_list = value.token() == Token::List;
        let is_footnote = |item: Loose<'_>| item.token() == Token::Number && item.raw().len() <= 3;
        let says_little = value.children().next().is_none()
            || value.only_item().is_some_and(is_footnote)
            || is_list && value.children().all(Loose::is_bare_text);
        let ends_sentence =
            !rest_of_line(self.after).trim_start().starts_with(|c: char| c.is_alphanumeric() || c == '(');
        let is_index = is_list && self.before.ends_with(|c: char| c.is_alphanumeric() || c == '_');
        is_notice || is_index || says_little && !(cues::announces(self.before) && ends_sentence)
    }

    /// Whether more of the answer lies outside the value's brackets.
    pub fn is_fragment(self, value: Loose<'_>, target: Target<'_>) -> bool {
        self.follows_own_key(value, target) || self.goes_on(target)
    }

    /// `tags: [..]` or `tags=[..]`, where the object around it has no braces.
    pub fn follows_own_key(self, value: Loose<'_>, target: Target<'_>) -> bool {
        let Some(key) = self.before.trim_end().strip_suffix([':', '=']) else { return false };
        let key = key
            .trim_end_matches(['"', '\'', '*', ' '])
            .rsplit(['"', '\'', '*', '\n', ' ', ',', '('])
            .next()
            .unwrap_or_default();
        let kind = if value.token() == Token::List { JsonKinds::ARRAY } else { JsonKinds::OBJECT };
        target.field(key).is_some_and(|field| {
            let is_exact = field.key.as_ref().is_some_and(|known| *known.name == *key);
            is_exact && target.graph[field.edge.to].facts.accepts.overlaps(kind)
        })
    }

    /// `[1, 2], 3]` and `{"a": 1}, "b": 2}`, where a bracket closed too early.
    fn goes_on(self, target: Target<'_>) -> bool {
        let next = self.after.trim_start_matches(|c| is_blank(c) || c == '}' || c == ']');
        let (has_comma, next) = next.strip_prefix(',').map_or((false, next), |next| (true, next.trim_start()));
        let line = rest_of_line(next);
        let quoted_key = line.strip_prefix(['"', '\'']).and_then(|line| line.split_once(['"', '\'']));
        let has_member = quoted_key.is_some_and(|(_, rest)| rest.trim_start().starts_with(':'))
            || has_comma && line.split_once(':').is_some_and(|(key, _)| target.has_field(key));
        let is_data = |c: char| c.is_ascii_digit() || matches!(c, '"' | '\'' | '-' | '.' | '…');
        let has_items = has_comma && (line.starts_with(is_data) || line.trim_end().ends_with(['}', ']']));
        let same_line = self.after.bytes().position(|byte| byte == b'\n').map_or(self.after, |end| &self.after[..end]);
        let ends_string = same_line.as_bytes().windows(2).any(|pair| matches!(pair, [b'"' | b'\'', b'}' | b']']));
        has_member || has_items || ends_string || same_line.starts_with(" + ") || same_line.starts_with(" * ")
    }
}

fn rest_of_line(after: &str) -> &str {
    memchr3(b'\n', b'`', b'<', after.as_bytes()).map_or(after, |end| &after[..end])
}
