//! The quick way through an object, for as long as its keys are those of its fields, each once and spelt plainly.
//!
//! Such a key is found by comparing it in place, first with that of the field which was declared next. Nothing need be
//! noted but one bit.

use super::reader::Reader;
use super::slot::Slots;
use crate::graph::{Class, Prefix, Window};
use crate::json::{Stop, past_separator, past_space};

impl Reader<'_> {
    /// Reads members while they are among the fields whose bits are in `wanted`, and gives the bits that are left.
    ///
    /// It starts and ends before a separator: `{`, or else the `,` or `}` that follows a value.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn known_members(
        &mut self,
        class: &Class,
        mut wanted: u64,
        slots: Slots<'_, '_>,
        holder_at: usize,
        mut separator: u8,
    ) -> Result<u64, Stop> {
        let (text, bytes, mut at) = (self.scan.text, self.scan.text.as_bytes(), self.scan.at);
        let mut upcoming = class.table.rows.get(wanted.trailing_zeros() as usize..).unwrap_or_default();
        while wanted != 0 {
            let row = if let [row, later @ ..] = upcoming
                && wanted & row.bit != 0
                && let Some(value_at) = past_key(bytes, at, separator, &row.key)
            {
                (upcoming, at) = (later, value_at);
                row
            } else {
                let Some(key_at) = past_separator(bytes, at, separator) else { break };
                let next = class.table.rows.len() - upcoming.len();
                let Some((index, length)) = wanted_field(class, wanted, next, bytes, key_at) else { break };
                let Some([row, later @ ..]) = class.table.rows.get(usize::from(index)..) else { break };
                (upcoming, at) = (later, past_space(bytes, key_at + length));
                row
            };
            if row.is_plain
                && let Some(end) = slots.get_mut(row.slot).and_then(|slot| slot.read_plain(text, at))
            {
                at = end;
            } else {
                self.scan.at = at;
                match slots.get_mut(row.slot) {
                    Some(slot) if !self.decoder.null_means_absent => slot.read(self, row.node)?,
                    _ => self.member_value(&class.fields[row.bit.trailing_zeros() as usize], slots, holder_at)?,
                }
                at = self.scan.at;
            }
            (wanted, separator) = (wanted ^ row.bit, b',');
        }
        self.scan.at = at;
        Ok(wanted)
    }
}

/// The offset after `separator`, `key` and a blank, if they come next after `at`. It may miss them.
#[cfg_attr(not(debug_assertions), inline(always))]
fn past_key(bytes: &[u8], at: usize, separator: u8, key: &Prefix) -> Option<usize> {
    let [first, rest @ ..] = bytes.get(at..)?.first_chunk::<17>()?;
    if *first == separator && key.is_in(Window::of(rest)) {
        let end = at + 1 + key.length;
        // Python's writer puts a blank after the first colon, though none before the first key.
        return Some(if separator == b'{' { past_space(bytes, end) } else { end });
    }
    if rest[0] == b'"' {
        return None;
    }
    let key_at = past_separator(bytes, at, separator)?;
    let rest = bytes.get(key_at..)?.first_chunk::<17>()?;
    key.is_in(Window::of(rest)).then(|| key_at + key.length + usize::from(rest.get(key.length) == Some(&b' ')))
}

/// The wanted field whose `"name":` is at the offset `at`, and the length of that. The search begins at the field `next`.
///
/// The index is a byte so that the result comes back in registers.
#[inline(never)]
pub(super) fn wanted_field(class: &Class, wanted: u64, next: usize, bytes: &[u8], at: usize) -> Option<(u8, usize)> {
    let input = bytes.get(at..)?;
    let (window, mut candidates) = (Window::of(input), wanted.rotate_right(next as u32));
    while candidates != 0 {
        let index = (next + candidates.trailing_zeros() as usize) % u64::BITS as usize;
        let key = &class.table.rows.get(index)?.key;
        if key.is_in(window) {
            return Some((index as u8, key.length));
        }
        if key.is_none()
            && let Some(length) = long_key(class, index, input)
        {
            return Some((index as u8, length));
        }
        candidates &= candidates - 1;
    }
    None
}

#[inline(never)]
fn long_key(class: &Class, index: usize, input: &[u8]) -> Option<usize> {
    class.fields[index].key.as_ref()?.prefix_of(input)
}
