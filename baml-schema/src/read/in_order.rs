//! The quick way through an object, for as long as its members come as they were declared.
//!
//! Such keys are known, distinct and unescaped, so each is one comparison and nothing need be noted.

use super::reader::Reader;
use super::slot::Slots;
use crate::graph::{Field, Key, Null, Source};
use crate::json::{Stop, leading_spaces, past_space};

impl Reader<'_> {
    /// Reads `fields` while they come in order, and says how many are left.
    ///
    /// It starts and ends before a separator: `{`, or else the `,` or `}` that follows a value.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn members_in_order(
        &mut self,
        mut fields: &[Field],
        slots: Slots<'_, '_>,
        holder_at: usize,
        mut separator: u8,
    ) -> Result<usize, Stop> {
        let (text, mut at) = (self.scan.text, self.scan.at);
        while let [field, later @ ..] = fields
            && let Some(key) = &field.key
            && let Some(value_at) = past_key(text, at, separator, key)
        {
            if let Some(end) = read_plain(field, slots, text, value_at) {
                at = end;
            } else {
                self.scan.at = value_at;
                self.member_value(field, slots, holder_at)?;
                at = self.scan.at;
            }
            (fields, separator) = (later, b',');
        }
        self.scan.at = at;
        Ok(fields.len())
    }
}

/// Reads the field's value, if it is a scalar in its usual spelling that starts at `at`, and gives its end.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn read_plain(field: &Field, slots: Slots<'_, '_>, text: &str, at: usize) -> Option<usize> {
    match field.source {
        Source::Part(index) if field.null != Null::MeansDefault && !field.is_normalized => {
            slots[index].read_plain(text, at)
        }
        _ => None,
    }
}

/// The offset after `separator`, `"key":` and any blanks, if they come next after `at`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn past_key(text: &str, at: usize, separator: u8, key: &Key) -> Option<usize> {
    if let Some([first, after @ ..]) = text.as_bytes().get(at..at.wrapping_add(17))
        && *first == separator
        && let Some(length) = key.short_prefix_of(after)
    {
        return Some(at + 1 + length);
    }
    past_spaced_key(text.as_bytes(), at, separator, key)
}

#[inline(never)]
fn past_spaced_key(bytes: &[u8], at: usize, separator: u8, key: &Key) -> Option<usize> {
    // Mostly there is one blank or line break and then the indentation, and one blank after the colon.
    if let Some([first, b' ' | b'\n', rest @ ..]) = bytes.get(at..).and_then(<[u8]>::first_chunk::<{ 2 + 16 + 16 + 1 }>)
        && *first == separator
        && let indent = leading_spaces(rest.first_chunk()?)
        && let Some(length) = key.short_prefix_of(&rest[indent..])
    {
        return Some(at + 2 + indent + length + usize::from(rest.get(indent + length) == Some(&b' ')));
    }
    let separator_at = past_space(bytes, at);
    let key_at = (bytes.get(separator_at) == Some(&separator)).then(|| past_space(bytes, separator_at + 1))?;
    Some(past_space(bytes, key_at + key.prefix_of(&bytes[key_at..])?))
}
