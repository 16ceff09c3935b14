//! From an offset in a document to a JSON Pointer.
//!
//! Readers track no paths. They note an offset when something is wrong or repaired, and ask here later.

use super::lexer::string_chars;
use super::limits::Limits;
use super::scanner::{Repeats, Scanner, Stop};
use super::sparse::Sparse;
use std::fmt::Write;
use std::ops::Range;

/// A container up to this long is scanned again when it is needed, since keeping it would take more room than its text.
const MAX_RESCANNED_BYTES: usize = 64;

/// Where the items and members of one document are. It borrows nothing, so each call must be given the same text.
pub(crate) struct OffsetMap {
    limits: Limits,
    /// The containers looked into so far, by offset, each with its part of `children`.
    containers: Sparse<usize, Range<usize>>,
    children: Vec<usize>,
}

/// What a container holds. A scalar has no items.
#[derive(Clone, Copy)]
pub(super) enum Children<'m> {
    /// The offset of each item.
    Items(&'m [usize]),
    /// The offsets of each key and its value.
    Members(&'m [[usize; 2]]),
}

impl OffsetMap {
    /// It sees as much of the text as is well formed within `limits`.
    #[inline]
    pub fn new(limits: Limits) -> OffsetMap {
        OffsetMap { limits, containers: Sparse::default(), children: Vec::new() }
    }

    /// The pointer from the value at `root` to the key or value at `offset`, with each key cut to `max_key_chars`.
    pub fn pointer(&mut self, text: &str, root: usize, offset: usize, max_key_chars: usize) -> String {
        let (mut pointer, mut at) = (String::new(), root);
        while at < offset {
            let inner = self.look_inside(text, at, |children| match children {
                Children::Items(items) => {
                    let index = items.partition_point(|&item| item <= offset).checked_sub(1)?;
                    let _ = write!(pointer, "/{index}");
                    Some(items[index])
                }
                Children::Members(members) => {
                    let &[key, value] = members[..members.partition_point(|&[key, _]| key <= offset)].last()?;
                    push_key(&mut pointer, string_chars(text, key).take(max_key_chars));
                    Some(value)
                }
            });
            at = inner.unwrap_or(offset);
        }
        pointer
    }

    pub(super) fn look_inside<R>(&mut self, text: &str, at: usize, look: impl FnOnce(Children<'_>) -> R) -> R {
        let mut kept = self.children.len();
        let range = self.containers.get(&at).cloned().unwrap_or_else(|| {
            let mut scanner = Scanner::new(text, self.limits, Repeats::Ignore);
            scanner.at = at;
            let _ = push_children(&mut scanner, &mut self.children);
            let range = kept..self.children.len();
            if scanner.at - at > MAX_RESCANNED_BYTES {
                kept = range.end;
                self.containers.insert(at, range.clone());
            }
            range
        });
        let (offsets, is_object) = (&self.children[range], text.as_bytes().get(at) == Some(&b'{'));
        let result = look(if is_object { Children::Members(offsets.as_chunks().0) } else { Children::Items(offsets) });
        self.children.truncate(kept);
        result
    }
}

fn push_children(scanner: &mut Scanner<'_>, offsets: &mut Vec<usize>) -> Result<(), Stop> {
    let close = match scanner.peek() {
        b'{' => b'}',
        b'[' => b']',
        _ => return Ok(()),
    };
    let mut more = scanner.open(close)?;
    while more {
        offsets.push(scanner.start());
        if close == b'}' {
            scanner.key()?;
            offsets.push(scanner.start());
        }
        scanner.skip()?;
        more = scanner.more(close)?;
    }
    Ok(())
}

/// Appends a key to a JSON Pointer.
pub(super) fn push_key(pointer: &mut String, key: impl Iterator<Item = char>) {
    pointer.push('/');
    for c in key {
        match c {
            '~' => pointer.push_str("~0"),
            '/' => pointer.push_str("~1"),
            _ => pointer.push(c),
        }
    }
}
