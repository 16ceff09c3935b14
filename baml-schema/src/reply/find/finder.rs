//! One pass over a reply, which skips its reasoning and parses each value that stands in its prose.

use super::candidate::{Candidate, Standing};
use super::markup::{self, Markup};
use super::opening;
use crate::json::JsonKinds;
use crate::json::lexer::is_blank;
use crate::reply::bytes::ByteSet;
use crate::reply::growth::SlowGrowth;
use crate::reply::syntax::{Escapes, Halt, Loose, Parser, Piece, Token, starts_with_quote};
use crate::reply::target::Target;
use std::ops::Range;

const EMPTY_CALL: Halt = Halt::Expected("JSON in the tool call");

/// What cannot matter in the middle of a line of prose. `E2` is the first byte of `◁`, with which a tag may start.
static ONLY_PROSE: ByteSet = ByteSet::all_but(b"\n{[<`~\xE2");

/// What the pass is in the middle of.
enum State {
    Prose,
    /// With the tag that ends it.
    Reasoning(&'static str),
    Value(Parser, Candidate),
    /// The rest of a value that could not be read, whose parts must not be taken for answers.
    BrokenValue {
        depth: usize,
        is_in_string: bool,
    },
}

/// The pass over the text. It can go on from where it stopped, once there is more.
pub(in crate::reply) struct Finder {
    at: usize,
    state: State,
    max_depth: usize,
    /// The type may be a list.
    takes_lists: bool,
    /// The type is free text, in which a value counts only if it is all there is.
    pub is_free_text: bool,
    pub pieces: Vec<Piece>,
    pub candidates: Vec<Candidate>,
    /// The prose before and between the blocks of reasoning.
    pub(super) earlier_prose: Vec<Range<usize>>,
    /// All before this turned out to be reasoning, whose opening tag was in the prompt.
    pub origin: usize,
    /// Where the text after the last block of reasoning, or after the turn's header, starts.
    pub body: usize,
    pub(super) has_reasoning: bool,
    /// What the last `<answer>` holds.
    pub(super) tagged: Option<Range<usize>>,
    is_in_tag: bool,
    is_in_fence: bool,
    /// Where the content of a tool call starts, until a value has come in it.
    call: Option<usize>,
    /// Nothing but markup has come on this line.
    is_line_empty: bool,
    /// Nothing but markup has come since the reasoning.
    pub is_body_empty: bool,
    /// Nothing but markup has come since the last candidate.
    pub is_tail_empty: bool,
    /// Where the prose that leads up to the next candidate starts.
    lead: usize,
}

impl Finder {
    pub fn new(target: Target<'_>, max_depth: usize) -> Finder {
        Finder::with(target.accepts(JsonKinds::ARRAY), target.is_free_text(), max_depth)
    }

    fn with(takes_lists: bool, is_free_text: bool, max_depth: usize) -> Finder {
        Finder {
            at: 0,
            state: State::Prose,
            max_depth,
            takes_lists,
            is_free_text,
            pieces: Vec::new(),
            candidates: Vec::new(),
            earlier_prose: Vec::new(),
            origin: 0,
            body: 0,
            has_reasoning: false,
            tagged: None,
            is_in_tag: false,
            is_in_fence: false,
            call: None,
            is_line_empty: true,
            is_body_empty: true,
            is_tail_empty: false,
            lead: 0,
        }
    }

    /// The value that is being read.
    #[inline]
    pub fn open_value(&self) -> Option<(&Parser, &Candidate)> {
        if let State::Value(parser, candidate) = &self.state { Some((parser, candidate)) } else { None }
    }

    /// What has been read of a string value that has not ended.
    #[inline]
    pub fn unfinished_string(&self, text: &str) -> Option<Range<usize>> {
        let (parser, open) = self.open_value()?;
        // The parser waits to see whether two quotes become three, but they may be the whole reply.
        parser
            .unfinished_string()
            .or_else(|| (text.as_bytes()[open.start()..] == *b"\"\"").then_some(text.len()..text.len()))
    }

    /// How far it has read. Nothing before this offset is read again.
    #[inline]
    pub fn position(&self) -> usize {
        self.open_value().map_or(self.at, |(parser, _)| parser.position())
    }

    pub fn is_in_reasoning(&self) -> bool {
        matches!(self.state, State::Reasoning(_))
    }

    pub fn value_of<'t>(&'t self, text: &'t str, candidate: &Candidate) -> Loose<'t> {
        Loose::new(text, &self.pieces[..candidate.pieces().end], candidate.pieces().start)
    }

    /// Where the prose that `at` lies in gives way to reasoning.
    pub(super) fn end_of_prose(&self, at: usize) -> usize {
        let index = self.earlier_prose.partition_point(|span| span.end < at);
        self.earlier_prose.get(index).map_or(usize::MAX, |span| span.end)
    }

    /// What the last `<answer>` holds so far, or else the text since the reasoning.
    pub fn last_prose(&self, text: &str) -> Range<usize> {
        let to_end = |start| start..start + markup::without_end_tokens(&text[start..self.at]).len();
        match &self.tagged {
            Some(tagged) if self.is_in_tag => to_end(tagged.start),
            tagged => tagged.clone().unwrap_or_else(|| to_end(self.body)),
        }
    }

    /// Reads as far as `text` goes. It fails only where a value is nested too deeply, and gives the place.
    pub fn read(&mut self, text: &str) -> Result<(), usize> {
        loop {
            let step = match self.state {
                State::Prose => self.prose(text),
                State::Reasoning(closer) => self.reasoning(text, closer),
                State::Value(ref mut parser, _) => match parser.read(text, &mut self.pieces) {
                    Err(halt @ (Halt::End | Halt::TooDeep)) => Err(halt),
                    outcome => {
                        self.end_value(text, outcome.err());
                        Ok(())
                    }
                },
                State::BrokenValue { depth, is_in_string } => self.skip_broken_value(text, depth, is_in_string),
            };
            match step {
                Ok(()) => {}
                Err(Halt::TooDeep) => return Err(self.position()),
                Err(_) => return Ok(()),
            }
        }
    }

    /// Reads `text` as the whole reply.
    pub fn read_all(&mut self, text: &str) -> Result<(), usize> {
        self.pieces = Vec::with_capacity((text.len() / 6).min(1 << 16));
        self.read(text)?;
        if self.rewind_to_reasoning_end(text, text.len()) {
            self.read(text)?;
        }
        if let State::Value(parser, open) = &mut self.state {
            if parser.meet_end(text) {
                self.read(text)?;
            } else if let Some(length) = opening::prose_mark(&text[open.start()..]) {
                // What began as a value was only an apostrophe or a parenthesis.
                self.pieces.truncate(open.pieces().start);
                (self.at, self.is_line_empty, self.is_body_empty) = (open.start() + length, false, false);
                self.state = State::Prose;
                self.read(text)?;
            }
        }
        // The text ends at a bracket that could have become a tag or prose, so it is a value that is cut off.
        if matches!(self.state, State::Prose) && text[self.at..].starts_with(['[', '{']) && !self.is_free_text {
            self.open();
            self.read(text)?;
        }
        if let State::Value(parser, open) = &self.state {
            let halt = parser.halt_at_end(markup::without_end_tokens(text));
            if self.is_attempt(open, text)
                || opening::starts_as_json(&text[open.start()..], open.standing, self.takes_lists)
            {
                self.candidates.push_growing_slowly(open.ended(text.len(), self.pieces.len(), Some(halt)));
            }
        } else if self.call.is_some_and(|call| text[call..].trim().is_empty()) {
            self.end_call(Halt::End);
        }
        if let Some(tagged) = self.tagged.as_mut().filter(|_| self.is_in_tag) {
            tagged.end = tagged.start + markup::without_end_tokens(&text[tagged.start..]).len();
        }
        Ok(())
    }

    /// A list of calls must not lose one in which no value was found.
    fn end_call(&mut self, halt: Halt) {
        if let Some(at) = self.call.take().filter(|_| self.takes_lists) {
            let call = Candidate::new(at, self.pieces.len(), self.lead, Standing::OnOwnLine, true);
            self.candidates.push_growing_slowly(call.ended(self.at, self.pieces.len(), Some(halt)));
            self.lead = self.at;
        }
    }

    /// Reasoning whose opening tag was in the prompt may start a value that it never closes. If the
    /// open value has run over the closing tag on its way to `end`, this goes back to that tag.
    fn rewind_to_reasoning_end(&mut self, text: &str, end: usize) -> bool {
        let start = self.open_value().filter(|(_, open)| !open.opens_line).map(|(_, open)| open.start());
        let tag_end = start.and_then(|start| markup::last_reasoning_end(&text[..end], start));
        tag_end.map(|at| self.forget_before(at)).is_some()
    }

    #[inline(never)]
    fn prose(&mut self, text: &str) -> Result<(), Halt> {
        loop {
            if !(self.is_line_empty || self.is_body_empty || self.is_tail_empty) {
                self.at += ONLY_PROSE.leading(&text.as_bytes()[self.at..]);
            }
            let rest = &text[self.at..];
            let c = rest.chars().next().ok_or(Halt::End)?;
            let is_text = self.is_free_text && !self.is_body_empty;
            if let Some((markup, length)) = Markup::read(rest)? {
                self.at += length;
                if !is_text || matches!(markup, Markup::ReasoningEnd | Markup::AnswerEnd) {
                    self.markup(markup, length);
                    return Ok(());
                }
            } else if !is_text && self.starts_value(c, text)? {
                self.open();
                return Ok(());
            } else {
                self.at += c.len_utf8();
                self.is_line_empty = c == '\n' || self.is_line_empty && is_blank(c);
                self.is_body_empty &= is_blank(c);
                self.is_tail_empty &= is_blank(c) || c == '`';
            }
        }
    }

    /// Quotes and parentheses are common in prose, and so start a value only where nothing else has come.
    fn starts_value(&self, c: char, text: &str) -> Result<bool, Halt> {
        let (before, rest) = text.split_at(self.at);
        Ok(match c {
            // LaTeX's `\[` and `\{`.
            '{' | '[' if before.ends_with('\\') => false,
            '{' if !self.is_line_empty && rest.starts_with("{ ") => !opening::starts_with_words(&rest[2..])?,
            '[' if !self.is_line_empty => !opening::starts_with_interval(rest)?,
            '{' | '[' => !rest.starts_with("{{{"),
            '"' | '\'' if self.is_line_empty && !self.is_body_empty => {
                matches!(rest.as_bytes().get(1).ok_or(Halt::End)?, b'{' | b'[')
            }
            '`' => false,
            _ => self.is_body_empty && (c == '(' || starts_with_quote(rest)),
        })
    }

    fn open(&mut self) {
        let standing = match (self.is_in_tag, self.is_in_fence, self.is_line_empty) {
            (true, ..) => Standing::Tagged,
            (_, true, _) => Standing::Fenced,
            (.., true) => Standing::OnOwnLine,
            _ => Standing::InSentence,
        };
        let mut candidate = Candidate::new(self.at, self.pieces.len(), self.lead, standing, self.is_line_empty);
        candidate.is_in_call = self.call.is_some();
        self.state = State::Value(Parser::new(self.at, self.max_depth, Escapes::AsMeant), candidate);
    }

    fn markup(&mut self, markup: Markup, length: usize) {
        match markup {
            Markup::Fence => self.is_in_fence = !self.is_in_fence,
            Markup::AnswerStart => (self.is_in_tag, self.tagged) = (true, Some(self.at..self.at)),
            Markup::AnswerEnd => {
                if let Some(tagged) = self.tagged.as_mut().filter(|_| self.is_in_tag) {
                    tagged.end = self.at - length;
                }
                self.is_in_tag = false;
            }
            Markup::ReasoningStart(closer) => {
                self.earlier_prose.push(self.body..self.at - length);
                self.state = State::Reasoning(closer);
            }
            Markup::ReasoningEnd => self.forget_before(self.at),
            Markup::CallStart => self.call = Some(self.at),
            Markup::CallEnd => self.end_call(EMPTY_CALL),
            Markup::TurnStart if self.is_body_empty => self.body = self.at,
            Markup::TurnStart | Markup::TurnEnd => {}
        }
        self.is_line_empty = true;
    }

    /// Starts afresh at `at`, since all before it has turned out to be reasoning.
    fn forget_before(&mut self, at: usize) {
        let pieces = std::mem::take(&mut self.pieces);
        let fresh = Finder::with(self.takes_lists, self.is_free_text, self.max_depth);
        *self = Finder { at, origin: at, body: at, has_reasoning: true, lead: at, pieces, ..fresh };
    }

    fn reasoning(&mut self, text: &str, closer: &str) -> Result<(), Halt> {
        self.at =
            markup::skip_past(text, self.at, closer).inspect_err(|&resume| self.at = resume).map_err(|_| Halt::End)?;
        (self.state, self.body, self.lead, self.has_reasoning) = (State::Prose, self.at, self.at, true);
        Ok(())
    }

    /// Takes note of the value that has ended, or that could not be read for a `fault`.
    #[inline(never)]
    fn end_value(&mut self, text: &str, fault: Option<Halt>) {
        let State::Value(parser, candidate) = &self.state else { return };
        self.at = parser.position();
        let (depth, string) = (parser.depth(), parser.open_string());
        let is_in_string = string.is_some();
        let mut candidate = candidate.ended(self.at, self.pieces.len(), fault);
        if fault.is_some() && self.rewind_to_reasoning_end(text, self.at) {
            return;
        }
        (self.state, self.is_line_empty, self.is_body_empty) = (State::Prose, false, false);
        if let Some(fence) = string.and_then(|span| Some(span.start + markup::last_json_fence(&text[span])?)) {
            (self.at, self.is_in_fence, candidate.is_abandoned) = (fence, false, true);
            candidate.extend_to(fence);
        } else if fault.is_some() {
            if !self.is_attempt(&candidate, text) {
                self.is_tail_empty = false;
                return;
            }
            self.state = State::BrokenValue { depth, is_in_string };
        }
        (self.lead, self.is_tail_empty, self.call) = (self.at, fault.is_none(), None);
        self.candidates.push_growing_slowly(candidate);
    }

    /// Whether what was read of an unfinished value is more than a bracket in prose, such as `{name}` or `[see below`.
    fn is_attempt(&self, candidate: &Candidate, text: &str) -> bool {
        let read = self.pieces.get(candidate.pieces().start + 1..).unwrap_or_default();
        let is_parenthesis = text[candidate.start()..].starts_with('(');
        let is_first = candidate.standing > Standing::InSentence && !is_parenthesis;
        let is_list = || self.pieces[candidate.pieces().start].token == Token::List;
        let is_unquoted_scalar = |piece: &Piece| matches!(piece.token, Token::Number | Token::Bare);
        match read {
            [] => false,
            _ if is_parenthesis => false,
            // Words or numbers in brackets, beside an answer that is no list.
            _ if is_list() && !self.takes_lists && read.iter().all(is_unquoted_scalar) => false,
            [first] => first.token != Token::Bare || is_first && !text[first.span()].contains(' ') || is_list(),
            _ => true,
        }
    }

    /// Moves past the brackets that are still open, or up to markup, whichever comes first.
    #[inline(never)]
    fn skip_broken_value(&mut self, text: &str, mut depth: usize, mut is_in_string: bool) -> Result<(), Halt> {
        while depth > 0 {
            self.state = State::BrokenValue { depth, is_in_string };
            let rest = &text[self.at..];
            let mut chars = rest.chars();
            match chars.next().ok_or(Halt::End)? {
                '\\' => drop(chars.next().ok_or(Halt::End)?),
                '"' => is_in_string = !is_in_string,
                '\n' => is_in_string = false,
                _ if Markup::read(rest)?.is_some_and(|(markup, _)| !is_in_string || markup == Markup::ReasoningEnd) => {
                    break;
                }
                _ if is_in_string => {}
                '{' | '[' => depth += 1,
                '}' | ']' => depth -= 1,
                _ => {}
            }
            self.at = text.len() - chars.as_str().len();
        }
        (self.state, self.lead) = (State::Prose, self.at);
        if let Some(broken) = self.candidates.last_mut() {
            broken.extend_to(self.at);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::reply::find::tags::TAGS;

    #[test]
    fn no_tag_is_passed_over_as_prose() {
        for tag in TAGS.iter().flat_map(|&(_, opener, closer)| [opener, closer]) {
            assert_eq!(ONLY_PROSE.leading(tag.as_bytes()), 0, "{tag}");
        }
    }
}
