//! A whole reply, read into a slot.

use super::find::{self, Finder};
use super::fit::Draft;
use super::repair::{Fix, Noted, Repair};
use super::syntax::{self, Halt};
use super::target::{OutermostNodes, Target};
use crate::error::Error;
use crate::json::lexer::is_blank;
use crate::json::{JsonKinds, Limits, is_well_formed};
use crate::read::{Decoder, Slot};
use std::borrow::Cow;

/// A reply's answer as clean JSON, and what the exact decoder made of that.
pub(super) struct Answer<'t> {
    pub json: Cow<'t, str>,
    fixes: Vec<Noted>,
    pub outcome: Result<(), Error>,
}

/// Fills `slot` with the answer in `text`, and gives the repairs that this took.
pub(crate) fn decode(decoder: &Decoder<'_>, text: &str, slot: &mut dyn Slot) -> Result<Vec<Repair>, Error> {
    read_answer(decoder, text, slot)?.into_repairs()
}

/// The same, where the repairs are not wanted.
pub(crate) fn decode_unlisted(decoder: &Decoder<'_>, text: &str, slot: &mut dyn Slot) -> Result<(), Error> {
    read_answer(decoder, text, slot)?.outcome
}

impl Answer<'_> {
    /// Whether it is the reply's own text.
    pub fn is_as_written(&self) -> bool {
        matches!(self.json, Cow::Borrowed(_))
    }

    pub fn into_repairs(self) -> Result<Vec<Repair>, Error> {
        self.outcome?;
        // Only the fence around JSON that stands as written was repaired, and its path needs no text.
        let json = if let Cow::Owned(json) = self.json { json } else { String::new() };
        Ok(Repair::list(json, self.fixes))
    }
}

/// Fails if a reply of this length is over the limit, or too long for the offsets of its tree.
#[inline]
pub(super) fn require_size(limits: Limits, length: usize) -> Result<(), Error> {
    Error::require_size(Limits { bytes: limits.bytes.min(syntax::MAX_BYTES), ..limits }, length)
}

pub(super) fn read_answer<'t>(decoder: &Decoder<'_>, text: &'t str, slot: &mut dyn Slot) -> Result<Answer<'t>, Error> {
    require_size(decoder.limits, text.len())?;
    let is_json = |inside: &&str| inside.trim_start().starts_with(['{', '[']) && !inside.contains("\"___");
    let inside = find::unfenced(text);
    let fenced = inside.filter(is_json);
    let Some((exact, has_unread_keys)) = as_written(decoder, text, fenced, slot) else {
        return Ok(repaired(decoder, text, fitted(clean_json(decoder, text, inside), text)?, slot));
    };
    let may_miss_option = decoder.may_miss_option(&exact.outcome);
    if !has_unread_keys && !may_miss_option && !syntax::may_hide_backslash(&exact.json) {
        return Ok(exact);
    }
    // An unread key may be a field in another spelling or hold the answer, and an escape may be LaTeX or a path.
    match clean_json(decoder, text, inside) {
        Ok(draft)
            if draft.overrules_exact
                || draft.has(Fix::Key)
                || draft.has(Fix::Backslash)
                || may_miss_option && draft.has(Fix::Name) =>
        {
            Ok(repaired(decoder, text, fitted(Ok(draft), text)?, slot))
        }
        draft if fenced.is_some() => fitted(draft, text).map(|_| exact),
        _ => Ok(exact),
    }
}

/// The draft, unless the fitter has refused it.
fn fitted(draft: Result<Draft, Error>, text: &str) -> Result<Draft, Error> {
    draft.and_then(|draft| draft.refusal().map_or(Ok(draft), Err)).map_err(|error| error.with_raw(text))
}

/// The answer if the reply, or its `fenced` part, has the type's shape as it stands, and whether a key was left unread.
fn as_written<'t>(
    decoder: &Decoder<'_>,
    text: &'t str,
    fenced: Option<&'t str>,
    slot: &mut dyn Slot,
) -> Option<(Answer<'t>, bool)> {
    let json = fenced.unwrap_or(text);
    let is_prose = |first: u8| first.is_ascii_graphic() && JsonKinds::starting_with(first) == JsonKinds::NONE;
    if json.bytes().next().is_some_and(is_prose) {
        return None;
    }
    let (outcome, has_unread_keys) = decoder.attempt_into(json, slot)?;
    let outcome = outcome.map_err(|error| error.with_raw(text).with_payload(json));
    let fixes = fenced.map(|_| (0, Fix::Surroundings)).into_iter().collect();
    Some((Answer { json: json.into(), fixes, outcome }, has_unread_keys))
}

/// The limit of size is on the reply, which quotes and escapes may have lengthened.
pub(super) fn for_repaired_text<'p>(decoder: &Decoder<'p>) -> Decoder<'p> {
    Decoder { limits: Limits { bytes: usize::MAX, ..decoder.limits }, ..decoder.clone() }
}

pub(super) fn repaired<'t>(
    decoder: &Decoder<'_>,
    text: &str,
    Draft { json, fixes, .. }: Draft,
    slot: &mut dyn Slot,
) -> Answer<'t> {
    let outcome = for_repaired_text(decoder).decode_into(&json, slot);
    Answer { outcome: outcome.map_err(|error| error.with_raw(text).with_payload(&json)), json: json.into(), fixes }
}

/// `unfenced` is what the fence holds, if `text` is one.
fn clean_json(decoder: &Decoder<'_>, text: &str, unfenced: Option<&str>) -> Result<Draft, Error> {
    let from_string = requoted(unfenced.unwrap_or(text).trim()).map(|string| find_and_fit(decoder, &string));
    // The quotes were put on to get at the JSON inside. A type that takes a string must not get that string.
    let is_string = |draft: &Draft| draft.fits() && !draft.has(Fix::JsonInString);
    from_string.filter(|draft| !draft.as_ref().is_ok_and(is_string)).unwrap_or_else(|| find_and_fit(decoder, text))
}

/// The string that `text` was cut from, if it is JSON with every quote escaped, as in `{\"a\": 1}`.
fn requoted(text: &str) -> Option<String> {
    let mut rest = text.strip_prefix(['{', '['])?;
    while let Some(after) = rest.strip_prefix(['{', '[', ' ']).or_else(|| rest.strip_prefix("\\n")) {
        rest = after;
    }
    let string = rest.starts_with("\\\"").then(|| format!("\"{text}\""))?;
    is_well_formed(&string, 0).then_some(string)
}

fn find_and_fit(decoder: &Decoder<'_>, text: &str) -> Result<Draft, Error> {
    let nodes = OutermostNodes::default();
    let (target, limits) = (Target::new(decoder.graph, &nodes), decoder.limits);
    let mut finder = Finder::new(target, limits.depth);
    finder.read_all(text).map_err(|at| Halt::TooDeep.error(text, at, limits))?;
    let mut draft = find::choose(text, &finder, target, decoder)?;
    // The later stages pass over blanks of every kind, and JSON allows only four.
    let as_json = text.strip_prefix('\u{feff}').unwrap_or(text).trim_matches([' ', '\n', '\r', '\t']);
    if as_json.len() > text.trim_matches(is_blank).len() {
        draft.note_surroundings();
    }
    Ok(draft)
}
