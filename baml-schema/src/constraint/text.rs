//! An expression's owned strings, which are counted, indexed and sliced by code point.

use std::ops::{Deref, Range};
use std::sync::{Arc, OnceLock};

/// How many bytes are counted through, at most, to find a place in a long text.
const BLOCK: usize = 256;

/// Cheap to clone. A long one is also cheap to slice, since one source may serve thousands of spans.
#[derive(Clone)]
pub(crate) enum Text {
    Short(Arc<str>),
    Long { whole: Arc<Indexed>, bytes: Range<usize> },
}

pub(crate) struct Indexed {
    text: String,
    /// How many code points start before each block.
    counts: OnceLock<Vec<usize>>,
}

impl Text {
    pub fn char_count(&self) -> usize {
        match self {
            Text::Short(text) => text.chars().count(),
            Text::Long { whole, bytes } => whole.chars_before(bytes.end) - whole.chars_before(bytes.start),
        }
    }

    /// The code points at these positions, as far as there are any.
    pub fn slice(&self, chars: Range<usize>) -> Text {
        match self {
            Text::Short(text) => slice(text, chars).into(),
            Text::Long { whole, bytes } => {
                let before = whole.chars_before(bytes.start);
                let offset = |position: usize| whole.offset_of(before.saturating_add(position)).min(bytes.end);
                Text::Long { whole: whole.clone(), bytes: offset(chars.start)..offset(chars.end) }
            }
        }
    }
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

impl From<&str> for Text {
    fn from(text: &str) -> Text {
        if text.len() <= BLOCK { Text::Short(text.into()) } else { text.to_owned().into() }
    }
}

impl From<String> for Text {
    fn from(text: String) -> Text {
        if text.len() <= BLOCK {
            return Text::Short(text.into());
        }
        Text::Long { bytes: 0..text.len(), whole: Arc::new(Indexed { text, counts: OnceLock::new() }) }
    }
}

impl Deref for Text {
    type Target = str;

    #[inline]
    fn deref(&self) -> &str {
        match self {
            Text::Short(text) => text,
            Text::Long { whole, bytes } => &whole.text[bytes.clone()],
        }
    }
}
