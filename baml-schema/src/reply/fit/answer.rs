//! A whole answer, which may come in a wrapper object, or without the dialect's envelope.

use super::draft::Draft;
use super::fitter::Fitter;
use super::object::NO_KNOWN_KEY;
use crate::error::ErrorKind;
use crate::graph::{Kind, NodeId};
use crate::json::JsonKinds;
use crate::reply::repair::Fix;
use crate::reply::start::{Start, failure_in};
use crate::reply::syntax::{Loose, Token, Word};
use crate::reply::target::Target;
use crate::wording::quoted;

impl Fitter<'_> {
    /// Fits a value that stands for the whole answer, at the first of its starts that fits, or else at the last.
    pub fn answer(&mut self, value: Loose<'_>, target: Target<'_>) -> Draft {
        self.draft = Draft::with_room_for(value.bytes().len());
        let mut starts = target.starts(value);
        if let Some(Start::Envelope(_)) = starts.next() {
            let draft = self.part(value, &self.graph.root);
            if draft.fits() || starts.next().is_none() {
                return draft;
            }
        }
        self.enveloped(target, |fitter| fitter.unwrapped(value, starts, target))
    }

    /// Fits a tool call's arguments, which may lack the dialect's envelope, and are under no other wrapper.
    pub fn arguments(&mut self, value: Loose<'_>, target: Target<'_>) -> Draft {
        self.is_for_call = true;
        let (root, is_empty) = (&self.graph.root, value.token() == Token::Object && value.children().next().is_none());
        match target.starts(value).next() {
            _ if value.token() == Token::List && !target.accepts(JsonKinds::ARRAY) => {
                self.fresh(|fitter| fitter.misfit(value))
            }
            Some(Start::Whole(_)) if is_empty && target.envelope.is_some() && self.graph[target.node].takes_null() => {
                self.enveloped(target, |fitter| fitter.draft.json.push_str("null"))
            }
            Some(Start::Whole(_)) if value.is_container() && target.kind().can_nest() => {
                self.enveloped(target, |fitter| fitter.value(value, target.node))
            }
            _ => self.part(value, root),
        }
    }

    /// Fits values that stand one after another for the items of a list.
    pub fn joined<'t>(&mut self, items: impl Iterator<Item = Loose<'t>>, item: NodeId, target: Target<'_>) -> Draft {
        self.enveloped(target, |fitter| {
            fitter.draft.coerce(Fix::Joined);
            fitter.enclosed(['[', ']'], |fitter| {
                for value in items {
                    fitter.draft.separate();
                    if !target.is_item(value) {
                        fitter.draft.refuse(ErrorKind::Shape, || NO_KNOWN_KEY.to_owned());
                    }
                    fitter.value(value, item);
                }
            });
        })
    }

    fn enveloped(&mut self, target: Target<'_>, write: impl FnOnce(&mut Self)) -> Draft {
        self.fresh(|fitter| match target.envelope {
            None => write(fitter),
            Some(key) => {
                fitter.draft.note(Fix::Reshaped);
                fitter.enclosed(['{', '}'], |fitter| {
                    fitter.draft.json.push_str(key.written(true));
                    write(fitter);
                });
            }
        })
    }

    /// Fits `value`, or else what it wraps, which `inner_starts` lists.
    fn unwrapped<'t>(
        &mut self,
        mut value: Loose<'t>,
        mut inner_starts: impl Iterator<Item = Start<'t>>,
        target: Target<'_>,
    ) {
        loop {
            let mark = self.draft.mark();
            self.value(value, target.node);
            let cost = self.draft.cost_since(&mark);
            // A class whose fields are all optional fits any object.
            let is_other = cost.unread_keys > 0
                && (cost.known_keys == 0
                    || target.is_frame(value.only_item().unwrap_or(value))
                    || is_only_failure(value, target));
            if cost.misfits == 0 && !is_other {
                return;
            }
            if let Some(field) = target.only_list().filter(|_| target.is_bare_content(value)) {
                self.draft.rewind(&mark);
                self.draft.coerce(Fix::IntoObject);
                return self.enclosed(['{', '}'], |fitter| fitter.by_position(std::slice::from_ref(field), [value]));
            }
            if target.schema_properties(value).is_some_and(describes_types) && is_other {
                self.draft.overrules_exact = true;
                return self.draft.refuse_at(0, ErrorKind::Shape, || {
                    "the reply repeats the schema, and gives no value of it".to_owned()
                });
            }
            let Some(Start::Wrapped(inner)) = inner_starts.next() else {
                return self.refuse_answer(value, target, cost.misfits > 0);
            };
            self.draft.overrules_exact = true;
            self.draft.rewind(&mark);
            self.draft.note_syntax(value);
            self.draft.coerce(Fix::Wrapper);
            value = inner;
        }
    }

    /// Says why `value` is no answer, where the decoder would not see it or would word it badly.
    fn refuse_answer(&mut self, value: Loose<'_>, target: Target<'_>, has_misfits: bool) {
        let failure =
            failure_in(value).or_else(|| lone_message(value, target)).filter(|_| value.token() == Token::Object);
        let is_failure =
            matches!(target.kind(), Kind::Map(_)) || !target.is_attempt(value) || is_only_failure(value, target);
        if let Some(failure) = failure.filter(|_| is_failure) {
            self.draft.overrules_exact = true;
            let said = if failure.is_quoted() { format!(": {}", quoted(&failure.text())) } else { String::new() };
            self.draft.refuse_at(0, ErrorKind::NoAnswer, || format!("the reply reports a failure{said}"));
        } else if !has_misfits {
            self.draft.overrules_exact |= target.is_frame(value.only_item().unwrap_or(value));
            self.draft.refuse_at(0, ErrorKind::Shape, || NO_KNOWN_KEY.to_owned());
        } else if value.token() == Token::List
            && !target.accepts(JsonKinds::ARRAY)
            && target.is_attempt(value)
            && value.children().nth(1).is_some()
        {
            self.draft.refuse_at(0, ErrorKind::Ambiguous, || "expected one value, found a list of several".to_owned());
        }
    }
}

/// Whether an object reports a failure under a key that the type lacks, and gives none of the type's own a value.
fn is_only_failure(value: Loose<'_>, target: Target<'_>) -> bool {
    let is_empty =
        |(key, member): (Loose<'_>, Loose<'_>)| member.word() == Some(Word::Null) || !target.has_field(key.raw());
    let reports = || failure_in(value).or_else(|| lone_message(value, target)).is_some();
    value.token() == Token::Object && reports() && value.members().all(is_empty)
}

/// The text of `{"message": ".."}` or `{"detail": ".."}`, as servers report an error, where a struct was asked for.
fn lone_message<'t>(value: Loose<'t>, target: Target<'_>) -> Option<Loose<'t>> {
    let (key, text) = value.only_member().filter(|_| target.has_fields())?;
    (matches!(key.raw(), "message" | "detail") && text.is_quoted() && !target.has_field(key.raw())).then_some(text)
}

/// Whether the `properties` of a schema are still schemas. A model may also write its values in their place.
fn describes_types(properties: Loose<'_>) -> bool {
    let is_keyword = |key: Loose<'_>| matches!(key.raw(), "type" | "anyOf" | "oneOf" | "$ref" | "enum");
    properties.members().all(|(_, schema)| schema.token() == Token::Object && schema.keys().any(is_keyword))
}
