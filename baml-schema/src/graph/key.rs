//! Names on the wire, prepared for quick matching.

use crate::json::push_quoted;
use std::borrow::Cow;

/// An object key.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Key {
    pub name: Cow<'static, str>,
    /// Further names that the decoder takes.
    pub also: &'static [&'static str],
    /// `,"name":`
    with_comma: String,
    /// The first 16 bytes of `"name":`, and the mask of those that count.
    head: (u128, u128),
}

impl Key {
    pub fn new(name: impl Into<Cow<'static, str>>, also: &'static [&'static str]) -> Key {
        let name = name.into();
        let mut with_comma = String::from(",");
        push_quoted(&mut with_comma, &name);
        with_comma.push(':');
        let (mut bytes, mut mask) = ([0; 16], [0; 16]);
        for (at, byte) in with_comma.bytes().skip(1).take(16).enumerate() {
            (bytes[at], mask[at]) = (byte, 0xFF);
        }
        Key { name, also, with_comma, head: (u128::from_le_bytes(bytes), u128::from_le_bytes(mask)) }
    }

    /// `"name":`, after a comma unless it comes first.
    #[inline]
    pub fn written(&self, is_first: bool) -> &str {
        if is_first { &self.with_comma[1..] } else { &self.with_comma }
    }

    /// The length of `"name":`, if `input` starts with it.
    #[inline(always)]
    pub fn prefix_of(&self, input: &[u8]) -> Option<usize> {
        let length = self.with_comma.len() - 1;
        let is_match = match input.first_chunk::<16>() {
            Some(chunk) if length <= 16 => u128::from_le_bytes(*chunk) & self.head.1 == self.head.0,
            _ => input.starts_with(&self.with_comma.as_bytes()[1..]),
        };
        is_match.then_some(length)
    }

    pub fn spellings(&self) -> impl Iterator<Item = Cow<'static, str>> {
        std::iter::once(self.name.clone()).chain(self.also.iter().map(|&name| name.into()))
    }
}

/// Finds a field or variant by any name that the decoder takes for it.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Names {
    /// Sorted by length and then by bytes, so that most comparisons end at the length.
    rows: Vec<(Cow<'static, str>, usize)>,
}

impl Names {
    #[inline]
    pub fn find(&self, name: &str) -> Option<usize> {
        let row = if self.rows.len() <= 12 {
            self.rows.iter().find(|(known, _)| known == name)?
        } else {
            let order = |(known, _): &(Cow<str>, usize)| known.len().cmp(&name.len()).then_with(|| (**known).cmp(name));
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

impl<N: Into<Cow<'static, str>>> FromIterator<(N, usize)> for Names {
    fn from_iter<I: IntoIterator<Item = (N, usize)>>(rows: I) -> Names {
        let mut rows: Vec<(Cow<str>, usize)> = rows.into_iter().map(|(name, index)| (name.into(), index)).collect();
        rows.sort_by(|(a, _), (b, _)| (a.len(), a).cmp(&(b.len(), b)));
        Names { rows }
    }
}
