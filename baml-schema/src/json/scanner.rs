//! A pull scanner over JSON text. It can be rewound, by setting its position.

use super::plain::{self, Plain};
use super::{Limits, Stop};
use crate::error::{Error, ErrorKind, Issue};
use crate::wording::quoted;
use std::borrow::Cow;

pub(crate) struct Scanner<'a> {
    pub text: &'a str,
    pub at: usize,
    pub depth: usize,
    pub limits: Limits,
    pub repeats: Repeats,
    /// How many keys [`skip`](Self::skip) has passed over.
    pub skipped_keys: usize,
    /// The keys of the open objects that are still to be compared for repeats, with their offsets.
    keys: Vec<(Cow<'a, str>, usize)>,
    fault: Fault,
}

/// What to do about a key that an object has twice.
pub(crate) enum Repeats {
    Refuse,
    /// Note its offset and go on.
    Collect(Vec<usize>),
    Ignore,
}

#[derive(Clone, Copy)]
pub(super) enum Fault {
    Expected(&'static str),
    Invalid(&'static str),
    TooDeep,
}

/// How many blanks `chunk` starts with.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn leading_spaces(chunk: &[u8; 16]) -> usize {
    (u128::from_le_bytes(*chunk) ^ u128::from_le_bytes([b' '; 16])).trailing_zeros() as usize / 8
}

/// The offset of the first byte from `at` on that is not white space.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn past_space(bytes: &[u8], mut at: usize) -> usize {
    while let Some(&byte @ (b' ' | b'\n' | b'\r' | b'\t')) = bytes.get(at) {
        at += 1;
        if byte == b'\n' {
            at += bytes[at..].first_chunk().map_or(0, leading_spaces);
        }
    }
    at
}

impl<'a> Scanner<'a> {
    #[inline]
    pub fn new(text: &'a str, limits: Limits, repeats: Repeats) -> Self {
        let at = text.len() - text.strip_prefix('\u{feff}').unwrap_or(text).len();
        let fault = Fault::Expected("a value");
        Scanner { text, at, depth: 0, limits, repeats, skipped_keys: 0, keys: Vec::new(), fault }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn rest(&self) -> &'a [u8] {
        self.text.as_bytes().get(self.at..).unwrap_or_default()
    }

    /// Moves past white space and returns the next byte, which is 0 at the end.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn peek(&mut self) -> u8 {
        let bytes = self.text.as_bytes();
        match bytes.get(self.at) {
            Some(&byte) if byte > b' ' => byte,
            _ => {
                self.at = past_space(bytes, self.at);
                bytes.get(self.at).copied().unwrap_or(0)
            }
        }
    }

    /// The offset of the next value.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn start(&mut self) -> usize {
        self.peek();
        self.at
    }

    #[cold]
    pub(super) fn fail(&mut self, fault: Fault) -> Stop {
        self.fault = fault;
        Stop
    }

    /// Takes `null`, `true` or `false`, if it comes next.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn eat_word(&mut self, word: &str) -> bool {
        self.peek();
        self.take(|text, at| Some(((), plain::word(text, at, word)?))).is_some()
    }

    /// Takes the value that starts right here, if `read` knows its spelling.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn take<T>(&mut self, read: impl FnOnce(&'a str, usize) -> Plain<T>) -> Option<T> {
        let value;
        (value, self.at) = read(self.text, self.at)?;
        Some(value)
    }

    pub(super) fn word(&mut self, word: &'static str) -> Result<(), Stop> {
        if self.eat_word(word) {
            return Ok(());
        }
        if word.as_bytes().starts_with(self.rest()) {
            self.at = self.text.len();
        }
        Err(self.fail(Fault::Expected("a value")))
    }

    /// Steps over the bracket that was peeked, and says whether anything stands before `close`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn open(&mut self, close: u8) -> Result<bool, Stop> {
        self.descend()?;
        self.at += 1;
        let is_empty = self.peek() == close;
        if is_empty {
            self.at += 1;
            self.depth -= 1;
        }
        Ok(!is_empty)
    }

    /// Counts one more level of nesting.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn descend(&mut self) -> Result<(), Stop> {
        if self.depth >= self.limits.depth {
            return Err(self.fail(Fault::TooDeep));
        }
        self.depth += 1;
        Ok(())
    }

    /// After an item or a member: steps over a comma and says `true`, or over `close` and says `false`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn more(&mut self, close: u8) -> Result<bool, Stop> {
        let byte = self.peek();
        if byte == close {
            self.depth -= 1;
        } else if byte != b',' {
            return Err(self.fail(Fault::Expected(if close == b']' { "`,` or `]`" } else { "`,` or `}`" })));
        }
        self.at += 1;
        Ok(byte == b',')
    }

    /// Reads a key and its colon.
    #[inline]
    pub fn key(&mut self) -> Result<Cow<'a, str>, Stop> {
        if self.peek() != b'"' {
            return Err(self.fail(Fault::Expected("a key in double quotes")));
        }
        let key = self.string()?;
        self.colon()?;
        Ok(key)
    }

    #[inline]
    pub fn colon(&mut self) -> Result<(), Stop> {
        if self.peek() != b':' {
            return Err(self.fail(Fault::Expected("`:`")));
        }
        self.at += 1;
        Ok(())
    }

    pub fn end(&mut self) -> Result<(), Stop> {
        if self.start() == self.text.len() { Ok(()) } else { Err(self.fail(Fault::Expected("the end of the text"))) }
    }

    /// Passes over one value, which must be well formed.
    pub fn skip(&mut self) -> Result<(), Stop> {
        match self.peek() {
            b'"' => self.string().map(drop),
            b'-' | b'0'..=b'9' => self.number().map(drop),
            b't' => self.word("true"),
            b'f' => self.word("false"),
            b'n' => self.word("null"),
            b'[' => {
                let mut more = self.open(b']')?;
                while more {
                    self.skip()?;
                    more = self.more(b']')?;
                }
                Ok(())
            }
            b'{' => {
                let mark = self.key_mark();
                let mut more = self.open(b'}')?;
                while more {
                    let at = self.start();
                    let key = self.key()?;
                    self.skip_member(key, at)?;
                    more = self.more(b'}')?;
                }
                self.compare_keys(mark)
            }
            _ => Err(self.fail(Fault::Expected("a value"))),
        }
    }

    /// Passes over the value of `key`, and keeps the key for [`compare_keys`](Self::compare_keys).
    #[inline]
    pub fn skip_member(&mut self, key: Cow<'a, str>, key_at: usize) -> Result<(), Stop> {
        self.skipped_keys += 1;
        self.keep_key(key, key_at);
        self.skip()
    }

    #[inline]
    pub fn keep_key(&mut self, key: Cow<'a, str>, key_at: usize) {
        if !matches!(self.repeats, Repeats::Ignore) {
            self.keys.push((key, key_at));
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn key_mark(&self) -> usize {
        self.keys.len()
    }

    #[inline]
    pub fn forget_keys(&mut self, mark: usize) {
        self.keys.truncate(mark);
    }

    /// Looks for repeats among the keys kept since `mark`, and forgets them.
    pub fn compare_keys(&mut self, mark: usize) -> Result<(), Stop> {
        let keys = &mut self.keys[mark..];
        let is_unique = keys.len() <= 12 && (1..keys.len()).all(|i| keys[..i].iter().all(|(key, _)| *key != keys[i].0));
        let mut repeated = Vec::new();
        if !is_unique {
            keys.sort_unstable();
            repeated.extend(keys.windows(2).filter(|pair| pair[0].0 == pair[1].0).map(|pair| pair[1].1));
        }
        self.forget_keys(mark);
        repeated.into_iter().try_for_each(|at| self.repeated(at))
    }

    #[cold]
    pub fn repeated(&mut self, key_at: usize) -> Result<(), Stop> {
        match &mut self.repeats {
            Repeats::Refuse => {
                self.at = key_at;
                return Err(self.fail(Fault::Invalid("this key is given more than once")));
            }
            Repeats::Collect(offsets) => offsets.push(key_at),
            Repeats::Ignore => {}
        }
        Ok(())
    }

    /// Why scanning stopped, with the line and column.
    pub fn error(&self) -> Error {
        let (before, rest) = self.text.split_at_checked(self.at).unwrap_or((self.text, ""));
        let line = before.matches('\n').count() + 1;
        let last_line = before.rsplit('\n').next().unwrap_or(before);
        let column = last_line.trim_start_matches('\u{feff}').chars().count() + 1;
        let (kind, problem) = match self.fault {
            Fault::TooDeep => (ErrorKind::Limit, self.limits.too_deep()),
            Fault::Invalid(problem) => (ErrorKind::Syntax, problem.to_owned()),
            Fault::Expected(expected) if rest.is_empty() => {
                (ErrorKind::Incomplete, format!("expected {expected}, found the end of the text"))
            }
            Fault::Expected(expected) => {
                let word = rest.split(|c: char| !c.is_alphanumeric()).next().filter(|word| !word.is_empty());
                let found = word.or_else(|| rest.split_inclusive(|_| true).next()).unwrap_or(rest);
                (ErrorKind::Syntax, format!("expected {expected}, found {}", quoted(found)))
            }
        };
        Error::new(kind, Issue::new("", format!("{problem} at line {line}, column {column}")))
    }
}
