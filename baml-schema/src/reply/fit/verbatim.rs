//! Values that no type guides: JSON values, those of unknown keys, and those that do not fit.

use super::draft::{DraftMark, Written};
use super::fitter::Fitter;
use crate::error::ErrorKind;
use crate::json::{is_well_formed, push_quoted};
use crate::reply::number;
use crate::reply::repair::Fix;
use crate::reply::same::same_json;
use crate::reply::syntax::{Loose, Token, Word};
use crate::wording::quoted;
use std::borrow::Cow;
use std::collections::hash_map::{Entry, HashMap};

/// The members that an object has so far, by key.
pub(super) type WrittenMembers<'t> = HashMap<Cow<'t, str>, Written>;

/// An object with more members may only be repeating its keys.
const MAX_ROOM: usize = 256;

pub(super) fn room_for_members<'t>(object: Loose<'_>) -> WrittenMembers<'t> {
    WrittenMembers::with_capacity(object.members().take(MAX_ROOM).count())
}

impl Fitter<'_> {
    #[inline(never)]
    pub(super) fn copy(&mut self, value: Loose<'_>) {
        match (value.token(), value.word()) {
            (Token::Object, _) => {
                let mut members = room_for_members(value);
                self.enclosed(['{', '}'], |fitter| {
                    value.members().for_each(|(key, value)| fitter.copy_member(key, value, &mut members));
                });
            }
            (Token::List, _) => self.enclosed(['[', ']'], |fitter| {
                for item in value.children() {
                    fitter.draft.separate();
                    fitter.draft.note_syntax(item);
                    fitter.copy(item);
                }
            }),
            (Token::Number, _) => self.draft.json.push_str(value.raw()),
            (_, Some(Word::Null)) => self.draft.literal(value, "null"),
            (_, Some(Word::Bool(is_true))) => self.draft.literal(value, if is_true { "true" } else { "false" }),
            (_, Some(Word::NotFinite)) => {
                self.draft.refuse(ErrorKind::Shape, || format!("{} is not a finite number", value.raw()));
                self.draft.json.push_str("null");
            }
            (Token::Bare, _) => self.copy_bare(value),
            _ => self.draft.string(value),
        }
    }

    /// `.5`, `+4` and `1_000` are numbers, while `007` may be a code.
    fn copy_bare(&mut self, value: Loose<'_>) {
        let is_signed_or_pointed = value.raw().starts_with(['+', '.', '-']) || value.raw().ends_with('.');
        let is_plain = || value.raw().bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'+' | b'-' | b'.'));
        let is_grouped = || value.raw().contains('_') && number::is_grouped(value.raw().trim_start_matches('-'));
        match (is_signed_or_pointed && is_plain() || is_grouped())
            .then(|| number::respell(value.raw(), number::Wanted::Any))
        {
            Some(Ok(number)) => {
                self.draft.note(Fix::Number);
                self.draft.json.push_str(&number);
            }
            _ => {
                self.draft.note(Fix::BareText);
                push_quoted(&mut self.draft.json, value.raw());
            }
        }
    }

    #[inline(never)]
    pub(super) fn copy_member<'t>(&mut self, key: Loose<'t>, value: Loose<'t>, members: &mut WrittenMembers<'t>) {
        let mark = self.draft.mark();
        let written = self.member(
            |fitter| {
                fitter.draft.note_syntax(key);
                fitter.draft.string(key);
            },
            |fitter| {
                fitter.draft.note_syntax(value);
                fitter.copy(value);
            },
        );
        self.keep_once(key.text(), written, &mark, members);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn enclosed(&mut self, [open, close]: [char; 2], write: impl FnOnce(&mut Self)) {
        self.draft.json.push(open);
        self.depth += 1;
        write(self);
        self.depth -= 1;
        self.draft.json.push(close);
    }

    pub(super) fn member(&mut self, key: impl FnOnce(&mut Self), value: impl FnOnce(&mut Self)) -> Written {
        self.draft.separate();
        let key_at = self.draft.json.len();
        key(self);
        self.draft.json.push(':');
        let value_at = self.draft.json.len();
        value(self);
        Written { key_at, value: value_at..self.draft.json.len() }
    }

    /// Keeps the member written since `mark`, unless it repeats a key.
    pub(super) fn keep_once<'t>(
        &mut self,
        key: Cow<'t, str>,
        written: Written,
        mark: &DraftMark,
        members: &mut WrittenMembers<'t>,
    ) {
        match members.entry(key) {
            Entry::Occupied(first) => self.drop_repeat(first.key(), first.get(), &written, mark),
            Entry::Vacant(place) => drop(place.insert(written)),
        }
    }

    #[cold]
    pub(super) fn drop_repeat(&mut self, key: &str, first: &Written, repeat: &Written, mark: &DraftMark) {
        let json = &self.draft.json;
        let is_same = self.draft.cost_since(mark).misfits == 0
            && same_json(&json[first.value.clone()], &json[repeat.value.clone()]);
        self.draft.rewind(mark);
        if is_same {
            self.draft.note_at(first.key_at, Fix::Repeat);
        } else {
            let message = || format!("the key {} is given more than once, with different values", quoted(key));
            self.draft.refuse_at(first.key_at, ErrorKind::Ambiguous, message);
        }
    }

    /// A JSON value that the dialect carries inside a string.
    #[cold]
    pub(super) fn json_text(&mut self, value: Loose<'_>) {
        let mark = self.draft.mark();
        if value.is_quoted() && !self.is_in_neutral_form {
            if is_well_formed(&value.text(), self.max_depth.saturating_sub(self.depth)) {
                return self.draft.string(value);
            }
            if !self.inside_string(value, Self::copy) {
                return self.misfit(value);
            }
        } else {
            self.draft.coerce(Fix::Reshaped);
            self.copy(value);
        }
        self.draft.quote_since(&mark);
    }
}
