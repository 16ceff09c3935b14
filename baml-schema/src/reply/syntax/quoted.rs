//! Strings in quotes of any kind, and where they end.
//!
//! A quote inside a string is taken as text only where it reads as text: as one of a pair, as an
//! apostrophe, or as a mark for inches. A string that has lost a quote therefore fails, and does not
//! swallow the members after it.

use super::escape::Escape;
use super::halt::{Halt, starts_with};
use super::tree::{Piece, Token};
use crate::json::lexer::{is_blank, plain_length};
use crate::reply::repair::{Fix, Fixes};

const UNCLEAR_END: Halt = Halt::Ambiguous("an unescaped quote leaves it unclear where the string ends");
const UNCLEAR_BACKSLASH: Halt = Halt::Ambiguous(
    "the string has unescaped backslashes, so one such as `\\n` could be an escape or a backslash and a letter",
);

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
    backslashes: Backslashes,
}

/// The kinds of backslash that a string has.
#[derive(Default)]
struct Backslashes {
    any: bool,
    stray: bool,
    doubled: bool,
    /// An escape that could as well start a word, as in `\new`.
    doubtful: bool,
}

impl OpenString {
    /// Opens the string at `at`, if there is one.
    pub fn new(text: &str, at: usize, is_strict: bool) -> Result<Option<OpenString>, Halt> {
        let rest = &text[at..];
        let Some((first, mut quote)) = rest.chars().next().and_then(|c| Some((c, Quote::opened_by(c)?))) else {
            return Ok(None);
        };
        let mut start = at + first.len_utf8();
        let triple = if quote == Quote::Double { "\"\"\"" } else { "'''" };
        if rest.as_bytes().get(1).is_none_or(|&second| quote.byte() == Some(second)) && starts_with(rest, triple)? {
            (quote, start) = (Quote::Triple(triple), at + triple.len());
        }
        let mut fixes = Fixes::default();
        if quote != Quote::Double {
            fixes.add(Fix::Quotes);
        }
        let backslashes = Backslashes::default();
        Ok(Some(OpenString { quote, start, at: start, is_strict, is_in_pair: false, fixes, backslashes }))
    }

    /// Reads on to the closing quote, and gives the string with its end.
    pub fn read(&mut self, text: &str, index: usize) -> Result<(Piece, usize), Halt> {
        loop {
            if let Some(quote) = self.quote.byte() {
                self.at += plain_length(&text.as_bytes()[self.at..], quote);
            }
            let c = text[self.at..].chars().next().ok_or(Halt::End)?;
            if c == '\\' {
                self.escape(text)?;
                continue;
            }
            if self.quote.is_closed_by(c) {
                if let Some(length) = self.closer_length(text, c)? {
                    let token = self.token(&text[self.start..self.at])?;
                    return Ok((Piece::scalar(token, self.fixes, self.start..self.at, index), self.at + length));
                }
            } else if c < ' ' {
                self.fixes.add(Fix::RawControl);
            }
            self.at += c.len_utf8();
        }
    }

    fn escape(&mut self, text: &str) -> Result<(), Halt> {
        let rest = &text[self.at..];
        let escape = Escape::read(rest)?;
        let length = match escape {
            Escape::Json(_, length) | Escape::Foreign(_, length) => length,
            Escape::Stray => 1,
        };
        let seen = &mut self.backslashes;
        seen.any = true;
        seen.stray |= matches!(escape, Escape::Stray);
        seen.doubled |= matches!(escape, Escape::Json('\\' | '"', 2));
        seen.doubtful |=
            matches!(rest.as_bytes(), [_, b'b' | b'f' | b'r' | b't' | b'x', ..] | [_, b'n', b'a'..=b'z', ..]);
        if !matches!(escape, Escape::Json(..)) {
            self.fixes.add(Fix::Escape);
        }
        self.at += length;
        Ok(())
    }

    /// Whether the backslashes in `inside` are escapes. In `C:\Users\new` none is.
    fn token(&self, inside: &str) -> Result<Token, Halt> {
        let Backslashes { any, stray, doubled, doubtful } = self.backslashes;
        let starts_path = |(at, _): (usize, &str)| {
            let mut before = inside[..at].chars().rev();
            before.next().is_some_and(|drive| drive.is_ascii_alphabetic()) && before.next().is_none_or(is_blank)
        };
        let breaks_line = |(at, _): (usize, &str)| !inside[at + 2..].starts_with(|c: char| c.is_ascii_lowercase());
        let is_path = || inside.match_indices(":\\").any(starts_path) && !inside.match_indices("\\n").any(breaks_line);
        match (any, stray) {
            (false, _) => Ok(Token::Plain),
            (true, true) if !doubled && is_path() => Ok(Token::Plain),
            (true, true) if doubtful => Err(UNCLEAR_BACKSLASH),
            (true, _) => Ok(Token::Escaped),
        }
    }

    /// The length of the closing quote, or `None` if `quote`, which comes next, is part of the text.
    fn closer_length(&mut self, text: &str, quote: char) -> Result<Option<usize>, Halt> {
        let (inside, rest) = (&text[self.start..self.at], &text[self.at..]);
        if let Quote::Triple(triple) = self.quote {
            let is_last = starts_with(rest, triple)? && !starts_with(&rest[1..], triple)?;
            return Ok(is_last.then_some(triple.len()));
        }
        // The usual end, which needs no look at what came before.
        if !self.is_in_pair && matches!(rest.as_bytes(), [b'"' | b'\'', b',' | b':' | b'}' | b']', ..]) {
            return Ok(Some(1));
        }
        let is_text = self.is_text(inside.chars().next_back(), &rest[quote.len_utf8()..])?;
        if is_text {
            self.fixes.add(Fix::InnerQuote);
        }
        Ok((!is_text).then_some(quote.len_utf8()))
    }

    fn is_text(&mut self, before: Option<char>, after: &str) -> Result<bool, Halt> {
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
            Some('0'..='9') if !self.quote.is_apostrophe() => {
                Ok(next_visible()?.is_alphabetic() || starts_with(after, "\",")? || starts_with(after, "\"}")?)
            }
            Some('s') if self.quote.is_apostrophe() => Ok(next_visible()?.is_alphabetic()),
            Some(c) if !is_blank(c) && !"([{=:>-–—/,*".contains(c) => Ok(false),
            _ => {
                let next = next()?;
                let ends_value = is_blank(next) || ",;:}])，".contains(next);
                self.is_in_pair = !(ends_value || starts_with(after, "//")? || starts_with(after, "/*")?);
                Ok(self.is_in_pair)
            }
        }
    }
}
