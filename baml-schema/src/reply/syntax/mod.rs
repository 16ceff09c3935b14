//! Loose syntax, read into a flat tree of offsets. Nothing here knows the type.
//!
//! Reading can halt at the end of the text and go on when there is more, so a stream shares it.

mod bare;
mod escape;
mod parser;
mod quoted;
mod usual;

use super::repair::Fixes;
use crate::json::Limits;
use crate::{Error, ErrorKind};
use std::borrow::Cow;
use std::ops::Range;

pub(super) use crate::json::lexer::{is_blank, is_json_number};
pub(super) use bare::Word;
pub(super) use escape::push_unescaped;
pub(super) use parser::Parser;
pub(super) use quoted::starts_with_quote;

/// Offsets are kept in 32 bits, which halves the tree.
pub(super) const MAX_BYTES: usize = u32::MAX as usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token {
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

/// A key or a value. What a container holds follows it, with each key before its value.
#[derive(Clone, Copy)]
pub(super) struct Piece {
    pub token: Token,
    pub fixes: Fixes,
    start: u32,
    end: u32,
    /// The index after all that it holds, or 0 while it is open.
    next: u32,
}

impl Piece {
    /// A scalar that will stand at `index`. For a string, `span` lies inside the quotes.
    #[inline]
    pub fn scalar(token: Token, fixes: Fixes, span: Range<usize>, index: usize) -> Piece {
        Piece { token, fixes, start: span.start as u32, end: span.end as u32, next: index as u32 + 1 }
    }

    #[inline]
    pub fn next(&self) -> Option<usize> {
        (self.next != 0).then_some(self.next as usize)
    }
}

/// A piece, with the text and the tree that it belongs to.
#[derive(Clone, Copy)]
pub(super) struct Loose<'t> {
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
    pub fn is_bare_text(self) -> bool {
        self.token() == Token::Bare && self.word().is_none()
    }

    /// As it was written, without its quotes.
    #[inline]
    pub fn raw(self) -> &'t str {
        let piece = self.piece();
        &self.source[piece.start as usize..piece.end as usize]
    }

    #[inline]
    pub fn bytes(self) -> &'t [u8] {
        let piece = self.piece();
        &self.source.as_bytes()[piece.start as usize..piece.end as usize]
    }

    /// A scalar's text, with its escapes undone.
    #[inline(always)]
    pub fn text(self) -> Cow<'t, str> {
        if self.token() == Token::Escaped {
            Cow::Owned(escape::unescaped(self.raw()))
        } else {
            Cow::Borrowed(self.raw())
        }
    }

    /// What it means, if it is a literal such as `None` or `true`.
    #[inline(always)]
    pub fn word(self) -> Option<Word> {
        (self.token() == Token::Bare).then(|| Word::of(self.raw())).flatten()
    }

    /// A list's items, or an object's keys and values in turn. An open container has those read so far.
    #[inline]
    pub fn children(self) -> impl Iterator<Item = Loose<'t>> + Clone {
        let (mut index, end) = (self.index + 1, self.piece().next().unwrap_or(self.pieces.len()));
        std::iter::from_fn(move || {
            let child = Loose { piece: self.pieces.get(index).filter(|_| index < end)?, index, ..self };
            index = child.piece().next().unwrap_or(end);
            Some(child)
        })
    }

    /// An object's keys, each with its value.
    #[inline]
    pub fn members(self) -> impl Iterator<Item = (Loose<'t>, Loose<'t>)> + Clone {
        let mut children = self.children();
        std::iter::from_fn(move || Some((children.next()?, children.next()?)))
    }

    /// The item of a list that has exactly one.
    pub fn only_item(self) -> Option<Loose<'t>> {
        only(self.children()).filter(|_| self.token() == Token::List)
    }

    /// The member of an object that has exactly one.
    pub fn only_member(self) -> Option<(Loose<'t>, Loose<'t>)> {
        only(self.members()).filter(|_| self.token() == Token::Object)
    }

    /// The scalar values inside it, at any depth.
    pub fn scalars(self) -> impl Iterator<Item = Loose<'t>> {
        let values = |value: Loose<'t>| {
            let keys = usize::from(value.token() == Token::Object);
            value.children().skip(keys).step_by(1 + keys)
        };
        let mut open = vec![values(self)];
        std::iter::from_fn(move || {
            loop {
                match open.last_mut()?.next() {
                    Some(value) if value.is_container() => open.push(values(value)),
                    Some(value) => return Some(value),
                    None => drop(open.pop()),
                }
            }
        })
    }
}

/// The item of an iterator that has exactly one.
pub(super) fn only<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    items.next().filter(|_| items.next().is_none())
}

/// Why reading stopped short of a whole value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Halt {
    /// The text ran out.
    End,
    /// A code fence came before the closing bracket.
    Fence,
    TooDeep,
    Expected(&'static str),
    Ambiguous(&'static str),
    /// An ellipsis or a comment stands for part of the value.
    LeftOut,
}

impl Halt {
    #[cold]
    pub fn error(self, text: &str, at: usize, limits: Limits) -> Error {
        let (kind, problem) = match self {
            Halt::End | Halt::Fence => (ErrorKind::Incomplete, "the answer is cut off".to_owned()),
            Halt::LeftOut => (ErrorKind::Incomplete, "the answer says that part of it is left out".to_owned()),
            Halt::TooDeep => (ErrorKind::Limit, limits.too_deep()),
            Halt::Expected(expected) => (ErrorKind::Syntax, format!("expected {expected}")),
            Halt::Ambiguous(problem) => (ErrorKind::Ambiguous, problem.to_owned()),
        };
        Error::at_offset(kind, &problem, text, at)
    }
}

/// Whether `rest` starts with `prefix`, which cannot be told while it ends partway through it.
fn starts_with(rest: &str, prefix: &str) -> Result<bool, Halt> {
    if rest.len() < prefix.len() && prefix.starts_with(rest) { Err(Halt::End) } else { Ok(rest.starts_with(prefix)) }
}
