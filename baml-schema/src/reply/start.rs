//! Where in a value the answer starts: in the dialect's envelope, at the value itself, or under wrapper objects.
//!
//! The value may still be open. A whole reply takes the first start that fits, and a stream the first that may.

use super::cues;
use super::syntax::{Loose, Token, Word, only};
use super::target::Target;
use crate::graph::Kind;
use crate::graph::likeness::is_alike;
use crate::json::JsonKinds;

/// How many wrappers an answer may lie under.
const MAX_WRAPPERS: usize = 3;

/// A place where the answer may start.
#[derive(Clone, Copy)]
pub(super) enum Start<'t> {
    /// The value is the dialect's envelope, which has this key for the answer unless it is empty.
    Envelope(Option<Loose<'t>>),
    /// The value is the answer, without any envelope.
    Whole(Loose<'t>),
    /// The answer is this value, which the one of the previous start wraps.
    Wrapped(Loose<'t>),
}

impl Target<'_> {
    /// The places where the answer may start in `value`, from the outside in. There is at least one.
    pub fn starts<'t>(self, value: Loose<'t>) -> impl Iterator<Item = Start<'t>> {
        let mut outer = value;
        let wrapped = std::iter::from_fn(move || {
            outer = self.wrapped(outer).filter(|&inner| self.is_attempt(inner))?;
            Some(Start::Wrapped(outer))
        });
        let envelope = self.as_envelope(value);
        // With the envelope's key, an object can be something else only if the type has such a field too.
        let is_settled = envelope.is_some() && self.envelope.is_some_and(|key| !self.has_field(&key.name));
        let others = std::iter::once(Start::Whole(value)).chain(wrapped.take(MAX_WRAPPERS));
        envelope.into_iter().chain((!is_settled).then_some(others).into_iter().flatten())
    }

    fn as_envelope<'t>(self, value: Loose<'t>) -> Option<Start<'t>> {
        let name = &self.envelope.filter(|_| value.token() == Token::Object)?.name;
        let key = value.keys().find(|key| key.text() == **name);
        let key = key.or_else(|| value.keys().find(|key| is_alike(&key.text(), name)));
        // Only an empty object may be the envelope without its key. Any other is the value without its envelope.
        let may_be_empty = self.graph[self.graph.root.to].kind.fields().iter().all(|field| !field.required);
        (key.is_some() || may_be_empty && value.children().next().is_none()).then_some(Start::Envelope(key))
    }

    /// Whether the answer is a list, and `value` is an object that looks like one of its items.
    pub fn is_item(self, value: Loose<'_>) -> bool {
        let is_object = matches!(self.kind(), Kind::List(_)) && value.token() == Token::Object;
        is_object && value.keys().any(|key| self.has_field(key.raw()))
    }

    /// Whether an item of the answer is a tool call.
    pub fn is_call(self, item: Loose<'_>) -> bool {
        self.has_tagged_items() || item.keys().any(|key| cues::names_arguments(key.raw()))
    }

    /// Whether `value` is a list that lacks the struct around it.
    pub fn is_bare_content(self, value: Loose<'_>) -> bool {
        value.token() == Token::List && self.only_list().is_some() && !self.is_attempt(value)
    }

    /// Whether an object is a tool call or a JSON Schema, though some of its keys may be the type's too.
    pub fn is_frame(self, value: Loose<'_>) -> bool {
        let is_object =
            |inner: Loose<'_>| inner.token() == Token::Object || inner.is_quoted() && inner.raw().starts_with('{');
        if value.token() != Token::Object || !value.members().any(|(_, inner)| is_object(inner)) {
            return false;
        }
        let holds_arguments = |(key, inner): (Loose<'_>, Loose<'_>)| {
            is_object(inner)
                && (cues::names_arguments(key.raw()) || matches!(key.raw(), "input" | "schema"))
                && !self.has_field(key.raw())
        };
        let is_of_frame =
            |key: &str| cues::names_call(key) || matches!(key, "index" | "status" | "strict") && !self.has_field(key);
        let is_call = || only(value.members().filter(|(key, _)| !is_of_frame(key.raw()))).is_some_and(holds_arguments);
        is_call() || self.schema_properties(value).is_some()
    }

    /// The properties of an object that is written as a JSON Schema.
    pub fn schema_properties<'t>(self, value: Loose<'t>) -> Option<Loose<'t>> {
        const KEYWORDS: [&str; 8] =
            ["properties", "type", "title", "description", "required", "additionalProperties", "$schema", "$defs"];
        let (_, properties) = value.members().find(|(key, _)| key.raw() == "properties")?;
        let is_schema = value.keys().all(|key| KEYWORDS.contains(&key.raw())) && !self.has_field("properties");
        (is_schema && properties.token() == Token::Object).then_some(properties)
    }

    /// Whether `value` is an attempt at the answer, however badly it fits.
    pub fn is_attempt(self, value: Loose<'_>) -> bool {
        match (value.token(), self.kind()) {
            (Token::List, _) => {
                let may_be_answer =
                    |item: &Loose<'_>| item.is_container() || self.accepts_scalars() || item.raw().starts_with('{');
                self.accepts(JsonKinds::ARRAY)
                    || value.children().next().filter(may_be_answer).is_some_and(|item| self.is_attempt(item))
            }
            (Token::Object, Kind::Map(_)) => true,
            (Token::Object, _) => {
                value.keys().any(|key| self.is_own_key(key))
                    || self.wrapped(value).is_some_and(|inner| self.is_attempt(inner))
            }
            _ => true,
        }
    }

    /// What `value` holds, if it is a wrapper: an object that has nothing else which could be part of the answer.
    fn wrapped<'t>(self, value: Loose<'t>) -> Option<Loose<'t>> {
        (value.token() == Token::Object).then(|| self.content(value))?.filter(|_| failure_in(value).is_none())
    }

    /// The same for an object, whether or not it reports a failure.
    fn content<'t>(self, value: Loose<'t>) -> Option<Loose<'t>> {
        if let Some((_, arguments)) = value
            .members()
            .find(|(key, inner)| (inner.is_container() || inner.is_quoted()) && cues::names_arguments(key.raw()))
        {
            return Some(arguments);
        }
        if self.is_frame(value) {
            return self
                .schema_properties(value)
                .or(value.members().find(|(key, _)| key.raw() == "input").map(|(_, input)| input));
        }
        if value.keys().any(|key| key.raw() != "type" && self.has_field(key.raw())) {
            return None;
        }
        let (key, inner) =
            value.only_member().or_else(|| only(value.members().filter(|&(key, inner)| !is_remark(key, inner))))?;
        let is_label = self.is_label(key.raw());
        let could_be_answer = match self.kind() {
            // In `{"ana": {"wins": 7}}`, the outer key is data.
            Kind::Map(_) => inner.is_container() && (is_label || key.raw().ends_with('s')),
            // `{"count": 3}` is no list of one number.
            Kind::List(_) => inner.is_container(),
            // The name of a flag may turn its meaning round, as in `{"is_invalid": true}`.
            Kind::Bool | Kind::Text(_) => is_label,
            _ if inner.is_container() || inner.raw().starts_with(['{', '[']) => true,
            Kind::Class(_) | Kind::Tuple(_) => false,
            _ => is_label || !cues::names_remark(key.raw()) && key.raw() != "code" && key.raw() != "message",
        };
        could_be_answer.then_some(inner)
    }
}

/// Whether a member of a wrapper only says something about the answer.
pub(super) fn is_remark(key: Loose<'_>, value: Loose<'_>) -> bool {
    cues::names_failure(key.raw()) || cues::names_remark(key.raw()) && !value.is_container()
}

/// The value by which an object reports a failure, as in `{"error": ".."}` or `{"status": "failed"}`.
pub(super) fn failure_in(object: Loose<'_>) -> Option<Loose<'_>> {
    let reports = |&(key, value): &(Loose<'_>, Loose<'_>)| match (key.raw(), value.word()) {
        ("success" | "ok", word) => word == Some(Word::Bool(false)),
        ("status", _) => !value.is_container() && cues::names_failure(value.raw()),
        (_, Some(Word::Null | Word::Bool(false))) => false,
        (key, _) if value.is_container() => cues::names_failure(key) && value.children().next().is_some(),
        (key, _) => cues::names_failure(key) && !value.raw().is_empty(),
    };
    object.members().find(reports).map(|(_, value)| value)
}
