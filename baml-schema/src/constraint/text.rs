//! An expression's owned strings, which are counted, indexed and sliced by code point.

use std::ops::{Deref, Range};
use std::sync::{Arc, OnceLock};

/// How many bytes are counted through, at most, to find a place in a long text.
const BLOCK: usize = 256;

/// Cheap to clone. A long one is also cheap to slice, since one source may serve thousands of spans.
#[derive(Clone)]
pub(crate) enum SharedText {
    Short(Arc<str>),
    Long { whole: Arc<Indexed>, bytes: Range<usize> },
}

pub(crate) struct Indexed {
    text: String,
    /// How many code points start before each block.
    counts: OnceLock<Vec<usize>>,
}

impl SharedText {
    pub fn char_count(&self) -> usize {
        match self {
            SharedText::Short(text) => char_count(text),
            SharedText::Long { whole, bytes } => whole.chars_before(bytes.end) - whole.chars_before(bytes.start),
        }
    }

    /// The code points at these positions, as far as there are any.
    pub fn slice(&self, chars: Range<usize>) -> SharedText {
        match self {
            SharedText::Short(text) => slice(text, chars).into(),
            SharedText::Long { whole, bytes } => {
                let before = whole.chars_before(bytes.start);
                let offset = |position: usize| whole.offset_of(before.saturating_add(position)).min(bytes.end);
                SharedText::Long { whole: whole.clone(), bytes: offset(chars.start)..offset(chars.end) }
            }
        }
    }
}

pub(super) fn char_count(text: &str) -> usize {
    if text.is_ascii() { text.len() } else { text.chars().count() }
}

/// The code points of `text` at these positions, as far as there are any.
pub(super) fn slice(text: &str, chars: Range<usize>) -> &str {
    let offset = |text: &str, position| text.char_indices().nth(position).map_or(text.len(), |(offset, _)| offset);
    let rest = &text[offset(text, chars.start)..];
    &rest[..offset(rest, chars.len())]
}

impl Indexed {
    fn counts(&self) -> &[usize] {
        self.counts.get_or_init(|| {
            let totals = self.text.as_bytes().chunks(BLOCK).scan(0, |total, block| {
                *total += char_starts(block).count();
                Some(*total)
            });
            std::iter::once(0).chain(totals).collect()
        })
    }

    fn chars_before(&self, offset: usize) -> usize {
        let block = offset / BLOCK;
        self.counts()[block] + char_starts(&self.text.as_bytes()[block * BLOCK..offset]).count()
    }

    /// Where the code point at `position` starts, or else the end.
    fn offset_of(&self, position: usize) -> usize {
        let block = self.counts().partition_point(|&count| count <= position) - 1;
        let rest = self.text.as_bytes().get(block * BLOCK..).unwrap_or_default();
        char_starts(rest).nth(position - self.counts()[block]).map_or(self.text.len(), |offset| block * BLOCK + offset)
    }
}

/// The offsets of the bytes that do not continue a code point.
fn char_starts(bytes: &[u8]) -> impl Iterator<Item = usize> {
    bytes.iter().enumerate().filter(|(_, byte)| **byte & 0xC0 != 0x80).map(|(offset, _)| offset)
}

impl From<&str> for SharedText {
    fn from(text: &str) -> SharedText {
        if text.len() <= BLOCK { SharedText::Short(text.into()) } else { text.to_owned().into() }
    }
}

impl From<String> for SharedText {
    fn from(text: String) -> SharedText {
        if text.len() <= BLOCK {
            return SharedText::Short(text.into());
        }
        SharedText::Long { bytes: 0..text.len(), whole: Arc::new(Indexed { text, counts: OnceLock::new() }) }
    }
}

impl Deref for SharedText {
    type Target = str;

    #[inline]
    fn deref(&self) -> &str {
        match self {
            SharedText::Short(text) => text,
            SharedText::Long { whole, bytes } => &whole.text[bytes.clone()],
        }
    }
}
