//! Names on the wire, prepared for quick matching.

use super::prefix::{Prefix, Window};
use crate::json::{lexer, push_quoted};
use std::sync::Arc;

/// An object key.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Key {
    pub name: Arc<str>,
    /// Further names that the decoder takes.
    pub also: Arc<[Arc<str>]>,
    /// `,"name":` and `"name":`, each filled up with blanks if it is shorter than a block.
    blocks: [Box<str>; 2],
    /// The length of `"name":`.
    length: usize,
    /// `"name":`
    pub prefix: Prefix,
}

/// Copying so many bytes takes no call.
const BLOCK: usize = BLANKS.len();
const BLANKS: &str = "                                ";

impl Key {
    pub fn new(name: impl Into<Arc<str>>, also: &[&str]) -> Key {
        let name = name.into();
        let block = |lead: &str| {
            let mut block = String::with_capacity(BLOCK);
            block.push_str(lead);
            push_quoted(&mut block, &name);
            block.push(':');
            let length = block.len();
            block.push_str(BLANKS.get(length..).unwrap_or_default());
            (block.into_boxed_str(), length)
        };
        let ((later, _), (first, length)) = (block(","), block(""));
        let (prefix, also) = (Prefix::of(&[&first[..length]]), also.iter().map(|&name| name.into()).collect());
        Key { name, also, blocks: [later, first], length, prefix }
    }

    /// `"name":`, after a comma unless it comes first.
    #[inline]
    pub fn written(&self, is_first: bool) -> &str {
        &self.blocks[usize::from(is_first)][..self.length + usize::from(!is_first)]
    }

    /// Appends what [`written`](Self::written) gives.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn push_to(&self, out: &mut String, is_first: bool) {
        let block = &self.blocks[usize::from(is_first)];
        if block.len() == BLOCK {
            let end = out.len() + self.length + usize::from(!is_first);
            out.push_str(block);
            out.truncate(end);
        } else {
            push_long(out, block);
        }
    }

    /// The length of `"name":`, if `input` starts with it.
    #[inline]
    pub fn prefix_of(&self, input: &[u8]) -> Option<usize> {
        let is_match = match self.prefix.is_none() {
            true => input.starts_with(self.written(true).as_bytes()),
            false => self.prefix.is_in(Window::of(input)),
        };
        is_match.then_some(self.length)
    }

    pub fn spellings(&self) -> impl Iterator<Item = Arc<str>> {
        std::iter::once(self.name.clone()).chain(self.also.iter().cloned())
    }
}

#[inline(never)]
fn push_long(out: &mut String, text: &str) {
    out.push_str(text);
}

/// Finds a field or variant by any name that the decoder takes for it.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Names {
    /// Sorted by length and then by bytes, so that most comparisons end at the length.
    rows: Vec<(Arc<str>, usize)>,
    /// Each in its quotes, if there are few.
    quoted: Vec<(Prefix, usize)>,
}

/// Up to so many, trying each name is quicker than a binary search.
const FEW_NAMES: usize = 12;

impl Names {
    /// The entry whose name `input` starts with as a JSON string, and the length of that. It may miss any.
    #[inline]
    pub fn find_quoted(&self, input: &[u8]) -> Option<(usize, usize)> {
        let window = Window::of(input);
        self.quoted.iter().find(|(name, _)| name.is_in(window)).map(|(name, index)| (*index, name.length))
    }

    #[inline]
    pub fn find(&self, name: &str) -> Option<usize> {
        let row = if self.rows.len() <= FEW_NAMES {
            // Most names differ in length or at once, which saves a call to compare them.
            let is_like = |known: &str| known.len() == name.len() && known.bytes().next() == name.bytes().next();
            self.rows.iter().find(|(known, _)| is_like(known) && **known == *name)?
        } else {
            let order = |(known, _): &(Arc<str>, usize)| known.len().cmp(&name.len()).then_with(|| (**known).cmp(name));
            &self.rows[self.rows.binary_search_by(order).ok()?]
        };
        Some(row.1)
    }

    /// The only entry whose name differs from `name` in letter case alone.
    pub fn find_ignoring_case(&self, name: &str) -> Option<usize> {
        let name = name.to_lowercase();
        let mut found = self.iter().filter(|(known, _)| known.to_lowercase() == name).map(|(_, index)| index);
        let first = found.next()?;
        found.all(|index| index == first).then_some(first)
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, usize)> {
        self.rows.iter().map(|(name, index)| (&**name, *index))
    }

    /// A name that two entries share.
    pub(super) fn clash(&self) -> Option<&str> {
        self.rows.windows(2).find(|pair| pair[0].0 == pair[1].0 && pair[0].1 != pair[1].1).map(|pair| &*pair[0].0)
    }
}

impl<N: Into<Arc<str>>> FromIterator<(N, usize)> for Names {
    fn from_iter<I: IntoIterator<Item = (N, usize)>>(rows: I) -> Names {
        let mut rows: Vec<(Arc<str>, usize)> = rows.into_iter().map(|(name, index)| (name.into(), index)).collect();
        rows.sort_by(|(a, _), (b, _)| (a.len(), a).cmp(&(b.len(), b)));
        let few = rows.iter().filter(|(name, _)| rows.len() <= FEW_NAMES && lexer::is_plain(name.as_bytes()));
        let quoted = few.map(|(name, index)| (Prefix::of(&["\"", name, "\""]), *index)).collect();
        Names { rows, quoted }
    }
}
