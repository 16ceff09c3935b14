//! Scalars in the preview, and strings that have not ended.

use super::Partial;
use crate::graph::{Edge, Kind, NodeId, Null, Quoting};
use crate::json::{JsonKinds, parse_payload};
use crate::reply::fit::only_kind;
use crate::reply::syntax::{Loose, Token, Word, is_blank, push_unescaped};
use crate::scalar::Meaning;
use serde_json::Value;
use std::ops::Range;

#[inline]
fn as_written(scalar: Loose<'_>) -> Value {
    match (scalar.token(), scalar.word()) {
        (Token::Number, _) => match scalar.raw().parse::<u64>() {
            Ok(integer) => integer.into(),
            Err(_) => parse_payload(scalar.raw()).unwrap_or_default(),
        },
        (_, Some(Word::Bool(value))) => Value::Bool(value),
        (_, Some(_)) => Value::Null,
        _ => Value::String(scalar.text().into_owned()),
    }
}

impl Partial {
    #[inline]
    pub(super) fn scalar(&mut self, scalar: Loose<'_>) {
        let means_default = self.expected.field.is_some_and(|field| field.null == Null::MeansDefault);
        if means_default && scalar.word() == Some(Word::Null) {
            return;
        }
        let (value, edge) = (self.fitted(scalar), self.certain_edge());
        if self.expected.edges.len() > 1 {
            self.narrow_by_tag(scalar);
        }
        match self.shown_text.as_ref().and_then(|_| self.spine.current()) {
            Some(shown) => *shown = value,
            None => self.spine.put(value),
        }
        if let Some(edge) = self.due_edge(edge, false) {
            self.check(scalar, edge);
        }
    }

    /// Replaces `{"Fast": null}` with the variant's name, unless another alternative takes it as an object.
    #[cold]
    pub(super) fn unit_variant(&mut self, object: Loose<'_>, edge: &Edge) {
        if let Some(name @ Value::String(_)) = parse_payload(&self.fitter.part(object, edge.to).json) {
            self.spine.put(name);
        }
    }

    /// Rules out the members of a union that have another tag.
    fn narrow_by_tag(&mut self, scalar: Loose<'_>) {
        let (graph, Some(key)) = (self.graph, self.expected.field.and_then(|field| field.key.as_ref())) else { return };
        self.spine.narrow(|id| {
            let field = graph[id].kind.fields().iter().find(|field| field.key.as_ref() == Some(key));
            let tag = field
                .map(|field| field.edge.to)
                .filter(|&id| matches!(graph[id].kind, Kind::Tag(_) | Kind::Literal(_)));
            tag.is_none_or(|tag| self.fitter.part(scalar, tag).fits())
        });
    }

    #[inline]
    fn fitted(&mut self, scalar: Loose<'_>) -> Value {
        let only = if let [edge] = self.expected.edges[..] { Some(only_kind(self.graph, edge.to)) } else { None };
        match (only, scalar.token()) {
            (Some(Kind::Text(_)), Token::Plain | Token::Escaped)
            | (Some(Kind::Int(_) | Kind::Float(_)), Token::Number) => as_written(scalar),
            (Some(Kind::Bool), Token::Bare) if scalar.word().is_some() => as_written(scalar),
            _ => self.respelt(scalar).unwrap_or_else(|| as_written(scalar)),
        }
    }

    fn respelt(&mut self, scalar: Loose<'_>) -> Option<Value> {
        let drafts = self.expected.edges.iter().map(|edge| self.fitter.part(scalar, edge.to));
        let best = drafts.filter(|draft| draft.fits()).min_by_key(|draft| draft.cost.coercions)?;
        self.respelt_bytes = Some(self.respelt_bytes + best.json.len()).filter(|&all| all <= self.fitter.room())?;
        let is_json_text = |&id: &NodeId| matches!(self.graph[id].kind, Kind::Json(Quoting::Quoted));
        match parse_payload(&best.json)? {
            Value::String(text) if self.string_nodes().first().is_some_and(is_json_text) => {
                Some(parse_payload(&text).unwrap_or(Value::String(text)))
            }
            value => Some(value),
        }
    }

    /// What the current value may be, if it is a string.
    fn string_nodes(&self) -> Vec<NodeId> {
        let mut nodes = Vec::new();
        self.expected.expand(self.graph, JsonKinds::STRING, &mut nodes);
        nodes
    }

    pub(super) fn unfinished_string(&mut self, text: &str, span: Range<usize>) {
        if self.shown_text.is_none() {
            self.place_item();
            if !self.takes_free_text() {
                return;
            }
            self.spine.put(Value::String(String::with_capacity(64)));
        }
        let shown = self.shown_text.replace(span.clone()).map_or(span.start, |shown| shown.end);
        if let Some(Value::String(value)) = self.spine.current() {
            push_unescaped(value, &text[shown..span.end]);
        }
    }

    /// Whether the current value may be text whose beginning means something, as that of a name or a number does not.
    fn takes_free_text(&self) -> bool {
        let is_free = |id: NodeId| match &self.graph[id].kind {
            Kind::Text(text) => !matches!(text.meaning, Meaning::Decimal),
            Kind::Json(spelling) => *spelling == Quoting::Bare,
            _ => false,
        };
        self.expected.edges.first().is_none_or(|edge| is_free(edge.to)) || self.string_nodes().into_iter().any(is_free)
    }

    /// Shows a reply that is plain text, which has grown to `span`.
    pub fn show_text(&mut self, text: &str, span: Range<usize>) {
        let shown = self.shown_text.as_ref().filter(|shown| shown.start == span.start && self.cursor.is_none());
        match (&mut self.spine.value, shown) {
            (Value::String(value), Some(shown)) => value.push_str(&text[shown.end.min(span.end)..span.end]),
            _ => {
                self.clear();
                self.spine.value = text[span.clone()].trim_start_matches(is_blank).into();
            }
        }
        self.shown_text = Some(span);
    }
}
