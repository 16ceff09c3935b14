//! Names on the wire, prepared for quick matching.

use crate::json::push_quoted;
use std::sync::Arc;

/// An object key.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Key {
    pub name: Arc<str>,
    /// Further names that the decoder takes.
    pub also: Arc<[Arc<str>]>,
    /// `,"name":`, and then 16 blanks.
    padded: String,
    /// The length of `"name":`.
    length: usize,
    pattern: Pattern,
}

/// Up to 16 bytes, to be compared as two words.
#[derive(Clone, Debug, PartialEq)]
struct Pattern {
    words: [u64; 2],
    masks: [u64; 2],
}

impl Pattern {
    /// Nothing matches the pattern of a longer text.
    fn new(text: &[u8]) -> Pattern {
        let (mut bytes, mut mask) = ([0; 16], [0; 16]);
        if text.len() > bytes.len() {
            return Pattern { words: [1, 1], masks: [0, 0] };
        }
        bytes[..text.len()].copy_from_slice(text);
        mask[..text.len()].fill(0xFF);
        Pattern { words: words(&bytes), masks: words(&mask) }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn starts(&self, chunk: &[u8; 16]) -> bool {
        let [first, second] = words(chunk);
        first & self.masks[0] == self.words[0] && second & self.masks[1] == self.words[1]
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn words(chunk: &[u8; 16]) -> [u64; 2] {
    let both = u128::from_le_bytes(*chunk);
    [both as u64, (both >> 64) as u64]
}

impl Key {
    pub fn new(name: impl Into<Arc<str>>, also: &[&str]) -> Key {
        let name = name.into();
        let mut padded = String::from(",");
        push_quoted(&mut padded, &name);
        padded.push(':');
        let (length, pattern) = (padded.len() - 1, Pattern::new(&padded.as_bytes()[1..]));
        padded.extend([' '; 16]);
        Key { name, also: also.iter().map(|&name| name.into()).collect(), padded, length, pattern }
    }

    /// `"name":`, after a comma unless it comes first.
    pub fn written(&self, is_first: bool) -> &str {
        &self.padded[usize::from(is_first)..=self.length]
    }

    /// Appends what [`written`](Self::written) gives.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn push_to(&self, out: &mut String, is_first: bool) {
        let start = usize::from(is_first);
        // Copying a fixed length takes no call.
        match self.padded.get(start..start + 16) {
            Some(head) if self.length < 16 => {
                out.push_str(head);
                out.truncate(out.len() - 15 - start + self.length);
            }
            _ => out.push_str(self.written(is_first)),
        }
    }

    /// The length of `"name":`, if `input` starts with it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn prefix_of(&self, input: &[u8]) -> Option<usize> {
        let length = self.length;
        let is_match = match input.first_chunk::<16>() {
            Some(chunk) if length <= 16 => self.pattern.starts(chunk),
            _ => input.starts_with(self.written(true).as_bytes()),
        };
        is_match.then_some(length)
    }

    /// The same, but quicker. It may miss a long name, and the last 16 bytes of the input.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn short_prefix_of(&self, input: &[u8]) -> Option<usize> {
        self.pattern.starts(input.first_chunk()?).then_some(self.length)
    }

    pub fn spellings(&self) -> impl Iterator<Item = Arc<str>> {
        std::iter::once(self.name.clone()).chain(self.also.iter().cloned())
    }
}

/// Finds a field or variant by any name that the decoder takes for it.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Names {
    /// Sorted by length and then by bytes, so that most comparisons end at the length.
    rows: Vec<(Arc<str>, usize)>,
}

impl Names {
    #[inline]
    pub fn find(&self, name: &str) -> Option<usize> {
        let row = if self.rows.len() <= 12 {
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
        Names { rows }
    }
}
