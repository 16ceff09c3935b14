//! The flat tree of offsets that loose text is parsed into.

use super::{backslash, escape};
use crate::reply::repair::{Fix, Fixes};
use std::borrow::Cow;
use std::ops::Range;

/// Offsets are kept in 32 bits, which halves the tree.
pub(in crate::reply) const MAX_BYTES: usize = u32::MAX as usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::reply) enum Token {
    Object,
    List,
    /// A string whose text is its value.
    Plain,
    /// A string with backslash escapes.
    Escaped,
    /// A number as JSON spells it.
    Number,
    /// Any other text without quotes, `true` and `null` included.
    Bare,
}

/// A literal, in the spelling of JSON, Python, JavaScript or Ruby.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::reply) enum Word {
    Null,
    Bool(bool),
    /// `NaN` or an infinity, which JSON cannot hold.
    NotFinite,
}

impl Word {
    #[inline]
    pub fn of(text: &str) -> Option<Word> {
        Word::spelt(text.as_bytes())
    }

    fn spelt(bytes: &[u8]) -> Option<Word> {
        Some(match bytes {
            b"true" | b"True" | b"TRUE" => Word::Bool(true),
            b"false" | b"False" | b"FALSE" => Word::Bool(false),
            b"null" | b"Null" | b"NULL" | b"None" | b"none" | b"nil" | b"undefined" => Word::Null,
            b"NaN" | b"nan" | b"Infinity" | b"-Infinity" | b"inf" | b"-inf" => Word::NotFinite,
            _ => return None,
        })
    }
}

/// A key or a value. What a container holds follows it, with each key before its value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::reply) struct Piece {
    pub token: Token,
    pub(super) is_key: bool,
    pub fixes: Fixes,
    start: u32,
    pub(super) end: u32,
    /// The index after all that it holds, or 0 while it is open.
    pub(super) next: u32,
}

impl Piece {
    /// A scalar that will stand at `index`. For a string, `span` lies inside the quotes.
    #[inline]
    pub fn scalar(token: Token, fixes: Fixes, span: Range<usize>, index: usize) -> Piece {
        Piece { token, is_key: false, fixes, start: span.start as u32, end: span.end as u32, next: index as u32 + 1 }
    }

    /// A container that opens at the offset `at`.
    #[inline]
    pub(super) fn opening(token: Token, at: usize) -> Piece {
        Piece { token, is_key: false, fixes: Fixes::default(), start: at as u32, end: at as u32, next: 0 }
    }

    #[inline]
    pub fn span(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    #[inline]
    pub fn next(&self) -> Option<usize> {
        (self.next != 0).then_some(self.next as usize)
    }
}

/// A piece, with the text and the tree that it belongs to.
#[derive(Clone, Copy)]
pub(in crate::reply) struct Loose<'t> {
    source: &'t str,
    pieces: &'t [Piece],
    piece: &'t Piece,
    pub index: usize,
}

impl<'t> Loose<'t> {
    #[inline]
    pub fn new(source: &'t str, pieces: &'t [Piece], index: usize) -> Self {
        Loose { source, pieces, piece: &pieces[index], index }
    }

    #[inline]
    pub fn piece(self) -> &'t Piece {
        self.piece
    }

    #[inline]
    pub fn token(self) -> Token {
        self.piece().token
    }

    #[inline]
    pub fn is_container(self) -> bool {
        matches!(self.token(), Token::Object | Token::List)
    }

    #[inline]
    pub fn is_quoted(self) -> bool {
        matches!(self.token(), Token::Plain | Token::Escaped)
    }

    /// Whether it has no quotes, and is neither a number nor a literal.
    #[inline]
    pub fn is_bare_text(self) -> bool {
        self.token() == Token::Bare && self.word().is_none()
    }

    #[inline]
    pub fn span(self) -> Range<usize> {
        self.piece.span()
    }

    /// As it was written, without its quotes.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn raw(self) -> &'t str {
        &self.source[self.span()]
    }

    /// Whether it is a string as JSON writes it.
    #[inline]
    pub fn is_json_string(self) -> bool {
        self.is_quoted() && self.piece.fixes.is_empty()
    }

    /// The text of a piece that [is such a string](Self::is_json_string), with its quotes.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn json_string(self) -> &'t str {
        &self.source[self.span().start - 1..self.span().end + 1]
    }

    /// As it was written, with its quotes if they are JSON's.
    pub fn with_quotes(self) -> &'t str {
        let span = self.span();
        let quoted = self.source.get(span.start.wrapping_sub(1)..span.end + 1);
        quoted.filter(|text| self.is_quoted() && text.starts_with('"') && text.ends_with('"')).unwrap_or(self.raw())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn bytes(self) -> &'t [u8] {
        &self.source.as_bytes()[self.span()]
    }

    /// A scalar's text, with its escapes undone.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn text(self) -> Cow<'t, str> {
        if self.token() == Token::Escaped { Cow::Owned(self.unescaped()) } else { Cow::Borrowed(self.raw()) }
    }

    fn unescaped(self) -> String {
        let meant = self.piece().fixes.has(Fix::Backslash).then(|| backslash::as_meant(self.raw()).ok()).flatten();
        meant.map_or_else(|| escape::unescaped(self.raw()), |meant| meant.text)
    }

    /// A number's value, if it is only digits and a sign, and too short to overflow.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn integer(self) -> Option<i64> {
        let (digits, sign) = match self.bytes() {
            [b'-', digits @ ..] => (digits, -1),
            digits => (digits, 1),
        };
        let append = |value: i64, byte: &u8| byte.is_ascii_digit().then(|| value * 10 + i64::from(byte - b'0'));
        (digits.len() <= 18).then(|| digits.iter().try_fold(0, append))?.map(|value| sign * value)
    }

    /// What it means, if it is a literal such as `None` or `true`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn word(self) -> Option<Word> {
        if self.token() == Token::Bare { Word::spelt(self.bytes()) } else { None }
    }

    /// A list's items, or an object's keys and values in turn. An open container has those read so far.
    #[inline]
    pub fn children(self) -> Children<'t> {
        let pieces = self.piece.next().and_then(|end| self.pieces.get(..end)).unwrap_or(self.pieces);
        Children { source: self.source, pieces, index: self.index + 1 }
    }

    /// An object's keys, each with its value.
    #[inline]
    pub fn members(self) -> impl Iterator<Item = (Loose<'t>, Loose<'t>)> + Clone {
        let mut children = self.children();
        std::iter::from_fn(move || Some((children.next()?, children.next()?)))
    }

    /// An object's keys, including a last one whose value has not come yet.
    pub fn keys(self) -> impl Iterator<Item = Loose<'t>> + Clone {
        self.children().step_by(2)
    }

    /// The item of a list that has exactly one.
    #[inline]
    pub fn only_item(self) -> Option<Loose<'t>> {
        only(self.children()).filter(|_| self.token() == Token::List)
    }

    /// The member of an object that has exactly one.
    pub fn only_member(self) -> Option<(Loose<'t>, Loose<'t>)> {
        only(self.members()).filter(|_| self.token() == Token::Object)
    }

    /// The key of an object that holds one null and nothing else, as serde may write a unit variant.
    pub fn key_of_null(self) -> Option<Loose<'t>> {
        self.only_member().filter(|(_, content)| content.word() == Some(Word::Null)).map(|(key, _)| key)
    }

    /// All the keys and values inside it, at any depth.
    #[inline]
    pub fn descendants(self) -> impl Iterator<Item = Loose<'t>> {
        let end = self.piece().next().unwrap_or(self.pieces.len());
        (self.index + 1..end).map(move |index| Loose::new(self.source, self.pieces, index))
    }

    /// The values inside it that are text, with or without quotes, at any depth.
    pub fn texts(self) -> impl Iterator<Item = Loose<'t>> {
        self.descendants().filter(|part| !part.piece.is_key && (part.is_quoted() || part.is_bare_text()))
    }
}

#[derive(Clone)]
pub(in crate::reply) struct Children<'t> {
    source: &'t str,
    /// They end with the container.
    pieces: &'t [Piece],
    index: usize,
}

impl<'t> Children<'t> {
    /// The piece that lies `count` after the next child. It is a child too if those before it are scalars.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn peek(&self, count: usize) -> Option<Loose<'t>> {
        let index = self.index + count;
        Some(Loose { source: self.source, pieces: self.pieces, piece: self.pieces.get(index)?, index })
    }

    #[inline]
    pub fn pass_scalars(&mut self, count: usize) {
        self.index += count;
    }
}

impl<'t> Iterator for Children<'t> {
    type Item = Loose<'t>;

    #[inline]
    fn next(&mut self) -> Option<Loose<'t>> {
        let child = self.peek(0)?;
        self.index = child.piece.next().unwrap_or(self.pieces.len());
        Some(child)
    }
}

/// The item of an iterator that has exactly one.
pub(in crate::reply) fn only<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    items.next().filter(|_| items.next().is_none())
}
