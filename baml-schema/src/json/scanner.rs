//! A pull scanner over JSON text. It can be rewound, by setting its position.

use super::lexer::{self, BadEscape, BadString, number_length, past_space};
use super::limits::Limits;
use super::plain::{self, Plain};
use std::borrow::Cow;

/// Reading failed. The reason is kept elsewhere, or found by a second pass, so that success stays cheap.
#[derive(Debug)]
pub struct Stop;

// `at` and `depth` are kept apart. Side by side they are updated as one vector, whose load waits for the last store.
#[repr(C)]
pub(crate) struct Scanner<'a> {
    pub at: usize,
    pub text: &'a str,
    pub depth: usize,
    pub limits: Limits,
    pub repeats: Repeats,
    /// How many keys [`skip`](Self::skip) has passed over.
    pub skipped_keys: usize,
    /// The keys of the open objects that are still to be compared for repeats, with their offsets.
    keys: Vec<(Cow<'a, str>, usize)>,
    /// Why scanning stopped at `at`, if it did.
    pub fault: Fault,
}

/// What to do about a key that an object has twice.
pub(crate) enum Repeats {
    Refuse,
    /// Note its offset and go on.
    Collect(Vec<usize>),
    Ignore,
}

/// What is wrong with a text.
#[derive(Clone, Copy)]
pub(crate) enum Fault {
    Expected(&'static str),
    Invalid(&'static str),
    TooDeep,
}

impl<'a> Scanner<'a> {
    #[inline]
    pub fn new(text: &'a str, limits: Limits, repeats: Repeats) -> Self {
        let at = text.len() - text.strip_prefix('\u{feff}').unwrap_or(text).len();
        let fault = Fault::Expected("a value");
        Scanner { text, at, depth: 0, limits, repeats, skipped_keys: 0, keys: Vec::new(), fault }
    }

    #[inline]
    pub fn rest(&self) -> &'a [u8] {
        self.text.as_bytes().get(self.at..).unwrap_or_default()
    }

    /// Moves past white space and returns the next byte, which is 0 at the end.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn peek(&mut self) -> u8 {
        match self.text.as_bytes().get(self.at) {
            Some(&byte) if byte > b' ' => byte,
            _ => self.peek_past_space(),
        }
    }

    #[inline(never)]
    fn peek_past_space(&mut self) -> u8 {
        self.at = past_space(self.text.as_bytes(), self.at);
        self.text.as_bytes().get(self.at).copied().unwrap_or(0)
    }

    /// The offset of the next value.
    #[inline]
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
    #[inline]
    pub fn eat_word(&mut self, word: &str) -> bool {
        self.peek();
        self.take(|text, at| Some(((), plain::word(text, at, word)?))).is_some()
    }

    /// Takes the value that starts right here, if `read` knows its spelling.
    #[inline]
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

    /// Reads the number that was peeked, as its text.
    #[inline]
    pub fn number(&mut self) -> Result<&'a str, Stop> {
        let rest = self.text.get(self.at..).unwrap_or_default();
        match number_length(rest.as_bytes()) {
            Ok(length) => {
                self.at += length;
                Ok(&rest[..length])
            }
            Err(missing_digit) => {
                self.at += missing_digit;
                Err(self.fail(Fault::Expected("a digit")))
            }
        }
    }

    /// Reads the string whose opening quote was peeked.
    #[inline]
    pub fn string(&mut self) -> Result<Cow<'a, str>, Stop> {
        let (start, is_whole) = plain::string_start(self.text, self.at).unwrap_or_default();
        if is_whole {
            self.at += start.len() + 2;
            return Ok(Cow::Borrowed(start));
        }
        self.escaped_string(start.len()).map(Cow::Owned)
    }

    #[inline(never)]
    fn escaped_string(&mut self, plain_length: usize) -> Result<String, Stop> {
        let outcome;
        (outcome, self.at) = lexer::unescaped(self.text, self.at + 1, plain_length);
        outcome.map_err(|bad| {
            let (offset, fault) = match bad {
                BadString::Unclosed => (0, Fault::Expected("a closing quote")),
                BadString::Control => {
                    (0, Fault::Invalid("a line break or control character in a string must be escaped"))
                }
                BadString::Escape(BadEscape::Unknown) => {
                    (1, Fault::Expected("an escape such as `\\n` or `\\\\` after the backslash"))
                }
                BadString::Escape(BadEscape::NoDigit(offset)) => (offset, Fault::Expected("four hexadecimal digits")),
                BadString::Escape(BadEscape::HalfPair) => {
                    (self.rest().len(), Fault::Expected("the rest of a surrogate pair"))
                }
                BadString::Escape(BadEscape::LoneSurrogate) => {
                    (0, Fault::Invalid("a lone surrogate is not a character"))
                }
            };
            self.at += offset;
            self.fail(fault)
        })
    }

    /// Steps over the bracket that was peeked, and says whether anything stands before `close`.
    #[inline]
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
    #[inline]
    pub fn descend(&mut self) -> Result<(), Stop> {
        if self.depth >= self.limits.depth {
            return Err(self.fail(Fault::TooDeep));
        }
        self.depth += 1;
        Ok(())
    }

    /// After an item or a member: steps over a comma and says `true`, or over `close` and says `false`.
    #[inline]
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

    #[inline]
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
}

/// Whether `text` is one JSON value that nests no deeper than `max_depth`.
pub(crate) fn is_well_formed(text: &str, max_depth: usize) -> bool {
    let mut scanner = Scanner::new(text, Limits { depth: max_depth, ..Limits::NONE }, Repeats::Ignore);
    scanner.skip().and_then(|()| scanner.end()).is_ok()
}
