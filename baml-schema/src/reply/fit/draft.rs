//! The JSON that is being written, with its repairs and what it cost to make it fit.

use crate::error::{Error, ErrorKind, Issue};
use crate::graph::Field;
use crate::json::{Limits, OffsetMap, push_quoted};
use crate::reply::growth::SlowGrowth;
use crate::reply::repair::{Fix, Fixes, Noted};
use crate::reply::syntax::Loose;
use std::ops::Range;

#[derive(Default)]
pub(in crate::reply) struct Draft {
    pub json: String,
    pub fixes: Vec<Noted>,
    pub cost: Cost,
    /// What the exact decoder takes the text for, if anything, is not its answer.
    pub overrules_exact: bool,
    /// The first problem that the decoder would not see, or would word wrongly.
    refusal: Option<Refusal>,
    /// Writing was given up. Nothing undoes that, so the limit never decides between two readings.
    pub(super) is_too_long: bool,
}

#[derive(Clone, Copy, Default)]
pub(in crate::reply) struct Cost {
    pub misfits: usize,
    /// The weight of the values that were converted or reshaped.
    pub coercions: usize,
    pub unread_keys: usize,
    pub known_keys: usize,
}

/// Where a member was written.
#[derive(Clone)]
pub(super) struct Written {
    pub key_at: usize,
    pub value: Range<usize>,
}

struct Refusal {
    at: usize,
    kind: ErrorKind,
    message: String,
}

/// A point that a draft can go back to.
#[derive(Clone, Copy)]
pub(super) struct DraftMark {
    pub at: usize,
    fixes: usize,
    cost: Cost,
    was_refused: bool,
}

impl Draft {
    /// An empty draft that will seldom have to move, if it is for a value of `length` bytes.
    pub(super) fn with_room_for(length: usize) -> Draft {
        let (json, fixes) = (String::with_capacity(length + length / 4 + 16), Vec::with_capacity(length / 32 + 2));
        Draft { json, fixes, ..Draft::default() }
    }

    pub fn fits(&self) -> bool {
        self.cost.misfits == 0 && !self.is_too_long
    }

    pub fn has(&self, fix: Fix) -> bool {
        self.fixes.iter().any(|&(_, made)| made == fix)
    }

    /// The error that the draft stands for, unless that is left to the decoder.
    pub fn refusal(&self) -> Option<Error> {
        if self.is_too_long {
            let problem = "the answer is too long once it is written out as JSON";
            return Some(Error::new(ErrorKind::Limit, Issue::new("", problem)));
        }
        let Refusal { at, kind, message } = self.refusal.as_ref()?;
        Some(Error::new(
            *kind,
            Issue::new(OffsetMap::new(Limits::NONE).pointer(&self.json, 0, *at, usize::MAX), message),
        ))
    }

    /// Records a repair to the whole reply, which was made before all the others.
    pub fn note_first(&mut self, fix: Fix) {
        self.note_at(0, fix);
        self.fixes.rotate_right(1);
    }

    /// Records that there was text around the answer, unless that is known.
    pub fn note_surroundings(&mut self) {
        if !self.has(Fix::Surroundings) {
            self.note_first(Fix::Surroundings);
        }
    }

    /// Records a repair to what is written next.
    #[inline]
    pub(super) fn note(&mut self, fix: Fix) {
        self.note_at(self.json.len(), fix);
    }

    #[inline]
    pub(super) fn note_at(&mut self, at: usize, fix: Fix) {
        self.fixes.push_growing_slowly((at as u32, fix));
    }

    #[inline]
    pub(super) fn note_syntax(&mut self, value: Loose<'_>) {
        if !value.piece().fixes.is_empty() {
            self.note_all(self.json.len(), value.piece().fixes);
        }
    }

    fn note_all(&mut self, at: usize, fixes: Fixes) {
        fixes.for_each(|fix| self.note_at(at, fix));
    }

    /// Records a repair that counts against a union's member.
    #[inline]
    pub(super) fn coerce(&mut self, fix: Fix) {
        self.coerce_at(self.json.len(), fix);
    }

    #[inline]
    pub(super) fn coerce_at(&mut self, at: usize, fix: Fix) {
        let is_drastic = matches!(fix, Fix::IntoList | Fix::OutOfList | Fix::Wrapper | Fix::Text | Fix::BareText);
        self.cost.coercions += 1 + usize::from(is_drastic);
        self.note_at(at, fix);
    }

    /// Refuses what is written next.
    #[cold]
    pub(super) fn refuse(&mut self, kind: ErrorKind, message: impl FnOnce() -> String) {
        self.refuse_at(self.json.len(), kind, message);
    }

    #[cold]
    pub(super) fn refuse_at(&mut self, at: usize, kind: ErrorKind, message: impl FnOnce() -> String) {
        self.cost.misfits += 1;
        self.refusal.get_or_insert_with(|| Refusal { at, kind, message: message() });
    }

    /// Writes the key of `field`, which is given as `key`, in the object that starts at `start`. It gives its offset.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn key(&mut self, field: &Field, key: Loose<'_>, start: usize) -> usize {
        let mut at = self.json.len();
        match &field.key {
            Some(known) if at == start + 1 => known.push_to(&mut self.json, true),
            Some(known) => {
                known.push_to(&mut self.json, false);
                at += 1;
            }
            None => {}
        }
        if !key.is_quoted() {
            self.note_at(at, Fix::Unquoted);
        } else if !key.is_json_string() {
            self.note_all(at, key.piece().fixes);
        }
        at
    }

    /// Writes a scalar's text as a string.
    pub(super) fn string(&mut self, value: Loose<'_>) {
        if value.is_json_string() {
            return self.json.push_str(value.json_string());
        }
        if !value.is_quoted() {
            self.note(Fix::Unquoted);
        }
        push_quoted(&mut self.json, &value.text());
    }

    /// Writes `json`, of which `value` is a spelling.
    pub(super) fn literal(&mut self, value: Loose<'_>, json: &str) {
        if value.bytes() != json.as_bytes() {
            self.note(Fix::Literal);
        }
        self.json.push_str(json);
    }

    /// Writes a comma, unless the container has just opened.
    #[inline]
    pub(super) fn separate(&mut self) {
        if !matches!(self.json.as_bytes().last(), Some(b'{' | b'[')) {
            self.json.push(',');
        }
    }

    #[inline]
    pub(super) fn mark(&self) -> DraftMark {
        DraftMark { at: self.json.len(), fixes: self.fixes.len(), cost: self.cost, was_refused: self.refusal.is_some() }
    }

    pub(super) fn cost_since(&self, mark: &DraftMark) -> Cost {
        Cost {
            misfits: self.cost.misfits - mark.cost.misfits,
            coercions: self.cost.coercions - mark.cost.coercions,
            unread_keys: self.cost.unread_keys - mark.cost.unread_keys,
            known_keys: self.cost.known_keys - mark.cost.known_keys,
        }
    }

    pub(super) fn rewind(&mut self, mark: &DraftMark) {
        self.json.truncate(mark.at);
        self.fixes.truncate(mark.fixes);
        self.cost = mark.cost;
        self.refusal.take_if(|_| !mark.was_refused);
    }

    /// Turns what was written since `mark` into a string, which then answers for the repairs inside it.
    pub(super) fn quote_since(&mut self, mark: &DraftMark) {
        let json = self.json.split_off(mark.at);
        push_quoted(&mut self.json, &json);
        self.fixes[mark.fixes..].iter_mut().for_each(|(at, _)| *at = mark.at as u32);
    }
}
