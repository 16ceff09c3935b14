//! Strings in quotes of any kind, and where they end.
//!
//! A quote inside a string is taken as text only where it reads as text: as one of a pair, as an
//! apostrophe, in a span of code, or as a mark for inches. A string that has lost a quote therefore fails, and does not
//! swallow the members after it.

use super::backslash::{self, Unclear};
use super::escape::Escape;
use super::halt::{Halt, starts_with};
use super::path;
use super::tree::{Piece, Token};
use crate::json::lexer::{is_blank, plain_length};
use crate::reply::repair::{Fix, Fixes};
use memchr::memchr3_iter;

const UNCLEAR_END: Halt = Halt::Ambiguous("an unescaped quote leaves it unclear where the string ends");
const UNCLEAR_BACKSLASH: Halt = Halt::Ambiguous(
    "the string has unescaped backslashes, so one such as `\\n` could be an escape or a backslash and a letter",
);

/// How far the end of a span of code is looked for.
const MAX_CODE_BYTES: usize = 200;
/// How much punctuation may lie between a curly quote and the sign that it ended the string.
const MAX_TRAILING_BYTES: usize = 32;

/// How the escapes of a well-formed string are read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::reply) enum Escapes {
    /// `"\frac"` is LaTeX.
    AsMeant,
    /// As JSON has them, since the string may be a file's contents.
    AsSpelt,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Quote {
    Double,
    Single,
    Backtick,
    CurlyDouble,
    CurlySingle,
    Guillemet,
    Triple(&'static str),
}

impl Quote {
    #[inline]
    fn opened_by(c: char) -> Option<Quote> {
        Some(match c {
            '"' => Quote::Double,
            '\'' => Quote::Single,
            '`' => Quote::Backtick,
            '“' | '”' | '„' => Quote::CurlyDouble,
            '‘' | '’' => Quote::CurlySingle,
            '«' => Quote::Guillemet,
            _ => return None,
        })
    }

    #[inline]
    fn is_closed_by(self, c: char) -> bool {
        match self {
            Quote::CurlyDouble => matches!(c, '“' | '”' | '"'),
            Quote::CurlySingle => matches!(c, '‘' | '’' | '\''),
            Quote::Guillemet => c == '»',
            Quote::Triple(quotes) => quotes.starts_with(c),
            Quote::Double => c == '"',
            Quote::Single => c == '\'',
            Quote::Backtick => c == '`',
        }
    }

    /// The one byte that closes it, if there is just one.
    #[inline]
    fn byte(self) -> Option<u8> {
        match self {
            Quote::Double => Some(b'"'),
            Quote::Single => Some(b'\''),
            _ => None,
        }
    }

    fn is_apostrophe(self) -> bool {
        matches!(self, Quote::Single | Quote::CurlySingle)
    }
}

#[inline]
pub(in crate::reply) fn starts_with_quote(text: &str) -> bool {
    text.chars().next().and_then(Quote::opened_by).is_some()
}

/// A string being read.
pub(super) struct OpenString {
    quote: Quote,
    pub start: usize,
    /// How far it has been read, which is never partway through an escape.
    pub at: usize,
    /// The first quote ends it, as in a key.
    is_strict: bool,
    is_in_pair: bool,
    fixes: Fixes,
    escapes: Escapes,
    has_backslash: bool,
    /// Some escape may be meant as a backslash and a letter, or came too early to tell.
    has_suspect: bool,
    has_escaped_quote: bool,
    has_drive: bool,
    /// What the text up to `surveyed` has.
    is_in_code: bool,
    has_opening_curly: bool,
    surveyed: usize,
}

impl OpenString {
    /// Opens the string at `at`, if there is one.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn new(text: &str, at: usize, is_strict: bool, escapes: Escapes) -> Result<Option<OpenString>, Halt> {
        let rest = &text[at..];
        let Some((first, mut quote)) = rest.chars().next().and_then(|c| Some((c, Quote::opened_by(c)?))) else {
            return Ok(None);
        };
        let mut start = at + first.len_utf8();
        let triple = if quote == Quote::Double { "\"\"\"" } else { "'''" };
        if rest.as_bytes().get(1).is_none_or(|&second| quote.byte() == Some(second)) && starts_with(rest, triple)? {
            (quote, start) = (Quote::Triple(triple), at + triple.len());
        }
        let fixes = if quote == Quote::Double { Fixes::default() } else { Fixes::of(Fix::Quotes) };
        Ok(Some(OpenString {
            quote,
            start,
            at: start,
            is_strict,
            is_in_pair: false,
            fixes,
            escapes,
            has_backslash: false,
            has_suspect: false,
            has_escaped_quote: false,
            has_drive: false,
            is_in_code: false,
            has_opening_curly: false,
            surveyed: start,
        }))
    }

    /// Reads on to the closing quote, and gives the offset after that.
    pub fn read(&mut self, text: &str) -> Result<usize, Halt> {
        let bytes = text.as_bytes();
        let closer_length = loop {
            match self.quote {
                Quote::Double => self.at += plain_length(&bytes[self.at..], b'"'),
                Quote::Single => self.at += plain_length(&bytes[self.at..], b'\''),
                _ => {}
            }
            match bytes[self.at..] {
                [] => return Err(Halt::End),
                [b'\\', ..] => self.escape(text)?,
                // The usual end, which needs no look at what came before.
                [quote, b',' | b':' | b'}' | b']', ..]
                    if self.quote.byte() == Some(quote) && !self.is_in_pair && !self.fixes.has(Fix::InnerQuote) =>
                {
                    break 1;
                }
                _ => {
                    if let Some(length) = self.character(text)? {
                        break length;
                    }
                }
            }
        };
        if self.has_suspect || self.fixes.has(Fix::Escape) {
            self.judge_backslashes(text)?;
        }
        Ok(self.at + closer_length)
    }

    /// The string that has been read, as the piece at `index`.
    #[inline]
    pub fn piece(&self, index: usize) -> Piece {
        let token = if self.has_backslash { Token::Escaped } else { Token::Plain };
        Piece::scalar(token, self.fixes, self.start..self.at, index)
    }

    /// Moves past the next character, or gives the length of the closing quote that starts with it.
    #[inline(never)]
    fn character(&mut self, text: &str) -> Result<Option<usize>, Halt> {
        let c = text[self.at..].chars().next().ok_or(Halt::End)?;
        // No well-formed string has either of these.
        let is_lost = c == '\n' || c == '"' && text[self.at + 1..].starts_with(char::is_alphanumeric);
        if is_lost && self.go_back_to_curly_quote(text) {
            return Ok(None);
        }
        if self.quote.is_closed_by(c) {
            if let Some(length) = self.closer_length(text, c)? {
                return Ok(Some(length));
            }
        } else if c < ' ' {
            self.fixes.add(Fix::RawControl);
        }
        self.at += c.len_utf8();
        Ok(None)
    }

    /// Goes back to a `”` that nothing opened and only punctuation has followed, as in `"one”}`, to end the string there.
    pub fn go_back_to_curly_quote(&mut self, text: &str) -> bool {
        let inside = &text[self.start..self.at];
        let trailing = inside.bytes().rev().take(MAX_TRAILING_BYTES).take_while(|byte| b" \t\r\n,}]".contains(byte));
        let (before, trailing) = inside.split_at(inside.len() - trailing.count());
        // A comma alone may be the text's own, unless a key follows.
        let is_closed = trailing.contains(['}', ']']) || trailing.contains(',') && text[self.at..].starts_with('"');
        if !(is_closed && before.ends_with('”') && self.quote == Quote::Double) || self.survey(text).has_opening_curly
        {
            return false;
        }
        (self.quote, self.at, self.is_strict) = (Quote::CurlyDouble, self.start + before.len() - '”'.len_utf8(), true);
        self.fixes.add(Fix::Quotes);
        true
    }

    fn survey(&mut self, text: &str) -> &Self {
        let new = &text[self.surveyed.min(self.at)..self.at];
        for at in memchr3_iter(b'`', b'\n', "“".as_bytes()[0], new.as_bytes()) {
            match new.as_bytes()[at] {
                b'`' => self.is_in_code = !self.is_in_code,
                b'\n' => self.is_in_code = false,
                _ => self.has_opening_curly |= new[at..].starts_with(['“', '„']),
            }
        }
        self.surveyed = self.at;
        self
    }

    #[inline]
    fn escape(&mut self, text: &str) -> Result<(), Halt> {
        let (inside, rest) = (&text.as_bytes()[self.start..self.at], &text.as_bytes()[self.at..]);
        let length = match rest[1..] {
            _ if inside.last() == Some(&b':') || self.has_drive => self.unusual_escape(text)?,
            [b'b' | b'f' | b'n' | b'r' | b't', ..] => {
                self.note_if_suspect(text);
                2
            }
            [b'\\' | b'/', ..] => 2,
            [b'"', ..] => {
                self.has_escaped_quote = true;
                2
            }
            // Those that start with a `d` may be half of a pair.
            [b'u', a, b, c, d, ..] if a | 0x20 != b'd' && [a, b, c, d].iter().all(u8::is_ascii_hexdigit) => 6,
            _ => self.unusual_escape(text)?,
        };
        self.has_backslash = true;
        self.at += length;
        Ok(())
    }

    /// Looks at the escape that is next, so that most strings need no second pass.
    #[inline]
    fn note_if_suspect(&mut self, text: &str) {
        self.has_suspect = self.has_suspect
            || text.as_bytes()[self.at + 1..].iter().all(u8::is_ascii_alphabetic)
            || backslash::is_suspect(&text[self.start..], self.at - self.start);
    }

    /// The length of any escape, which may also be the backslash of a path.
    #[inline(never)]
    fn unusual_escape(&mut self, text: &str) -> Result<usize, Halt> {
        let rest = &text[self.at..];
        let mut escape = Escape::read(rest)?;
        self.has_drive |= !rest.starts_with("\\\\") && path::follows_drive(&text[self.start..self.at]);
        if matches!(escape, Escape::Json('"', 2)) {
            // In `"C:\Users\"`, the quote ends the string.
            let is_in_path = self.has_drive && self.fixes.has(Fix::Escape) && !self.has_escaped_quote;
            if is_in_path && self.quote == Quote::Double && is_followed_as_value(&rest[2..])? {
                escape = Escape::Stray;
            }
            self.has_escaped_quote = true;
        }
        if !matches!(escape, Escape::Json(..)) {
            self.fixes.add(Fix::Escape);
        }
        self.note_if_suspect(text);
        Ok(escape.length())
    }

    /// Notes whether the string, which has ended, keeps a backslash that spells an escape.
    #[inline(never)]
    fn judge_backslashes(&mut self, text: &str) -> Result<(), Halt> {
        let inside = &text[self.start..self.at];
        let is_doubtful =
            self.fixes.has(Fix::Escape) || self.escapes == Escapes::AsMeant && backslash::may_hide_backslash(inside);
        if is_doubtful && backslash::as_meant(inside).map_err(|Unclear| UNCLEAR_BACKSLASH)?.keeps_escapes {
            self.fixes.add(Fix::Backslash);
        }
        Ok(())
    }

    /// The length of the closing quote, or `None` if `quote`, which comes next, is part of the text.
    fn closer_length(&mut self, text: &str, quote: char) -> Result<Option<usize>, Halt> {
        let (inside, rest) = (&text[self.start..self.at], &text[self.at..]);
        if let Quote::Triple(triple) = self.quote {
            let is_last = starts_with(rest, triple)? && !starts_with(&rest[1..], triple)?;
            return Ok(is_last.then_some(triple.len()));
        }
        if !self.is_strict && self.quote == Quote::Double && self.is_in_span_of_code(text)? {
            self.fixes.add(Fix::InnerQuote);
            return Ok(None);
        }
        if !self.is_in_pair && matches!(rest.as_bytes(), [b'"' | b'\'', b',' | b':' | b'}' | b']', ..]) {
            return Ok(Some(1));
        }
        let is_text = self.is_text(inside, &rest[quote.len_utf8()..])?;
        if is_text {
            self.fixes.add(Fix::InnerQuote);
        }
        Ok((!is_text).then_some(quote.len_utf8()))
    }

    /// Whether the quote that comes next lies between backticks. The first such must not be one that could end the string.
    fn is_in_span_of_code(&mut self, text: &str) -> Result<bool, Halt> {
        let after = &text[self.at + 1..];
        let may_end =
            after.trim_start_matches([' ', '\t']).starts_with([',', ':', '}', ']', ';', '/', '#', '\n', '\r']);
        if self.is_in_pair || may_end && !self.fixes.has(Fix::InnerQuote) || !self.survey(text).is_in_code {
            return Ok(false);
        }
        let span = &after.as_bytes()[..after.len().min(MAX_CODE_BYTES)];
        match span.iter().position(|byte| b"`\n".contains(byte)) {
            Some(end) => Ok(span[end] == b'`' && !starts_with(&after[end..], "``")?),
            None if span.len() < MAX_CODE_BYTES => Err(Halt::End),
            None => Ok(false),
        }
    }

    fn is_text(&mut self, inside: &str, after: &str) -> Result<bool, Halt> {
        let before = inside.chars().next_back();
        let next = || after.chars().next().ok_or(Halt::End);
        let next_visible = || after.trim_start_matches(' ').chars().next().ok_or(Halt::End);
        let follows_word = before.is_some_and(char::is_alphanumeric);
        let is_apostrophe = self.quote.is_apostrophe() && follows_word;
        if self.is_strict {
            return Ok(is_apostrophe && after.starts_with(char::is_alphanumeric));
        }
        if is_apostrophe && next()?.is_alphanumeric() {
            return Ok(true);
        }
        if self.is_in_pair {
            let is_punctuation = matches!(next_visible()?, ':' | '}') || before.is_some_and(is_blank);
            self.is_in_pair = false;
            return if is_punctuation { Err(UNCLEAR_END) } else { Ok(true) };
        }
        match before {
            // `27" wide`, and `the dogs' bowls`.
            Some('0'..='9') if !self.quote.is_apostrophe() && ends_in_measure(inside) => {
                Ok(next_visible()?.is_alphabetic() || starts_with(after, "\",")? || starts_with(after, "\"}")?)
            }
            Some('s') if self.quote.is_apostrophe() => Ok(next_visible()?.is_alphabetic()),
            // `'"'`, and the start of `'"a"'`.
            Some('\'') if inside.ends_with(" '") && next()? == '\'' => Ok(true),
            Some(c) if !is_blank(c) && !inside.ends_with(" '") && !"([{=:>-–—/,*`".contains(c) => Ok(false),
            _ => {
                let next = next()?;
                let ends_value = is_blank(next) || ",;:}])，".contains(next);
                self.is_in_pair = !(ends_value || starts_with(after, "//")? || starts_with(after, "/*")?);
                Ok(self.is_in_pair)
            }
        }
    }
}

/// Whether the text ends in a number such as `27` or `3x5`, and not in a name such as `row1`.
fn ends_in_measure(text: &str) -> bool {
    let mut word = text.chars().rev().take(MAX_TRAILING_BYTES).take_while(|c| c.is_alphanumeric());
    word.all(|c| c.is_ascii_digit() || c == 'x')
}

/// Whether `after` goes on as JSON does after a value.
fn is_followed_as_value(after: &str) -> Result<bool, Halt> {
    let next = |text: &str| text.chars().take(MAX_TRAILING_BYTES).find(|&c| !is_blank(c)).ok_or(text.len());
    let found = match after.strip_prefix(',') {
        Some(rest) => next(rest).map(|c| c == '"'),
        None => next(after).map(|c| c == '}' || c == ']'),
    };
    found.or_else(|length| if length < MAX_TRAILING_BYTES { Err(Halt::End) } else { Ok(false) })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::reply::picker::Picker;

    #[test]
    fn no_suspect_escape_is_missed_however_the_text_is_split() {
        let mut picker = Picker::default();
        for round in 0..5_000 {
            let inside = picker.text(r#"\n|\t|\f|\b|\\|\"|\u00e9|\ud83d\ude00|rac|u|ew|imes|C:|..| |$|é"#, round % 7);
            let text = format!("\"{inside}\" ,");
            let mut string = OpenString::new(&text, 0, true, Escapes::AsMeant).unwrap().unwrap();
            let mut chunks =
                (1..text.len() + 5).step_by(1 + round % 5).filter_map(|end| text.get(..text.len().min(end)));
            assert_eq!(chunks.find_map(|text| string.read(text).ok()), Some(inside.len() + 2), "{text}");
            assert!(string.has_suspect || !backslash::may_hide_backslash(&inside), "{text}");
        }
    }
}
