//! One item of a streamed list, decoded on its own.

use super::list_path::ListPath;
use crate::error::{Error, ErrorKind, Issue, IssueKind};
use crate::graph::{Judge, Violation};
use crate::json::pointer;
use crate::read::{Decoder, Slot};
use crate::reply::decode::for_repaired_text;
use crate::reply::fit::Fitter;
use crate::reply::repair::Fix;
use crate::reply::syntax::Loose;
use serde_json::{Value, json};
use std::borrow::Cow;

pub(crate) enum Decoded {
    InSlot,
    /// A value of a type that is known only at run time, in the neutral form.
    Json(Value),
}

/// The item as clean JSON, and what `decoder`, whose part it is, makes of that. The paths start at the item.
///
/// An item that `is_valid` is the clean JSON of an answer that has passed, so it needs neither repair nor a judge.
pub(super) fn decode_item<'t>(
    item: Loose<'t>,
    path: &ListPath,
    is_valid: bool,
    decoder: &Decoder<'_>,
    slot: &mut dyn Slot,
) -> (Cow<'t, str>, Result<Decoded, Error>) {
    let written = item.with_quotes();
    if !path.is_run_time
        && item.is_container()
        && let Some((outcome, false)) = decoder.attempt_into(written, slot)
        && !decoder.may_miss_option(&outcome)
        && !item.descendants().any(|part| part.piece().fixes.has(Fix::Backslash))
    {
        return (written.into(), outcome.map(|()| Decoded::InSlot));
    }
    let (json, refusal) = if is_valid {
        (written.into(), None)
    } else {
        let draft = Fitter::new(decoder, written.len()).part(item, path.item(decoder.graph));
        let refusal = draft.refusal();
        (Cow::Owned(draft.json), refusal)
    };
    let decoder = for_repaired_text(decoder);
    let outcome = match (refusal, &path.judge) {
        (Some(error), _) => Err(error),
        _ if !path.is_run_time => decoder.decode_into(&json, slot).map(|()| Decoded::InSlot),
        (_, Some((judge, keys))) if !is_valid => {
            decoder.decode_neutral(&json).and_then(|value| judged(value, &**judge, keys))
        }
        _ => decoder.decode_neutral(&json).map(Decoded::Json),
    };
    let outcome = outcome.map_err(|error| error.with_raw(written).with_payload(&json));
    (json, outcome)
}

/// An imported schema judges only whole documents. So it gets one with nothing but the item, under `keys`, and what it
/// says of the rest is ignored.
fn judged(item: Value, judge: &dyn Judge, keys: &[Option<String>]) -> Result<Decoded, Error> {
    let wrap = |inner, key: &Option<String>| key.as_ref().map_or_else(|| json!([inner]), |key| json!({key: inner}));
    let document = keys.iter().rev().fold(json!([item]), |inner: Value, key| wrap(inner, key));
    let mut violations =
        if matches!(judge.accepts(&document), Ok(false)) { judge.violations(&document) } else { Vec::new() };
    violations.retain(|violation| violation.steps.len() > keys.len());
    let fits = violations.iter().all(|violation| violation.kind == IssueKind::Constraint);
    let issue = |violation: Violation| Issue {
        path: pointer(&violation.steps[keys.len() + 1..]),
        ..Issue::of(violation.kind, violation.message)
    };
    match violations.is_empty() {
        true => Ok(Decoded::Json(item)),
        false => Err(Error::from_issues(
            if fits { ErrorKind::Constraint } else { ErrorKind::Shape },
            violations.into_iter().map(issue).collect(),
            0,
        )),
    }
}
