//! Which scalars a stream can show and check without the fitter.

use super::expected::Expected;
use crate::graph::{Edge, Graph, Kind, NodeId, Quoting};
use crate::json::{JsonKinds, WideIntegers, float, parse_number};
use crate::read::Decoder;
use crate::reply::fit::misses_option;
use crate::reply::repair::Fix;
use crate::reply::syntax::{Loose, Token, Word};
use crate::reply::target::{only_kind, past_optional};
use crate::scalar::{Meaning, Precision, Text};
use crate::view::View;
use serde_json::Value;
use std::ops::Range;

/// Whether a scalar that has no [`view`] is shown as it is written all the same, as a value of `edge`.
pub(super) fn stands_as_written(scalar: Loose<'_>, edge: &Edge, decoder: &Decoder<'_>) -> bool {
    let graph = decoder.graph;
    match (only_kind(graph, edge.to), scalar.token()) {
        (Kind::Text(text), Token::Plain | Token::Escaped) => {
            let may_be_option = graph.is_constrained(edge) && decoder.constraints.has_options();
            !matches!(text.meaning, Meaning::Decimal) && text.normalization.is_none() && !may_be_option
        }
        (Kind::Int(_), Token::Number) => scalar.bytes().iter().all(u8::is_ascii_digit),
        (Kind::Float(_), Token::Number) => true,
        (Kind::Bool, Token::Bare) => matches!(scalar.word(), Some(Word::Bool(_))),
        (Kind::Enum(values), Token::Plain) if !values.is_numbered => {
            let is_wrapped = graph[past_optional(graph, edge).to].kind.wrapped().is_some();
            !is_wrapped && values.names.find(scalar.raw()).is_some_and(|at| *values.values[at].name == *scalar.raw())
        }
        _ => false,
    }
}

/// What constraints see of a scalar, if the decoder is sure to take it as it is written, and to keep it so.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn view<'t>(scalar: Loose<'t>, edge: &Edge, decoder: &Decoder<'_>) -> Option<View<'t>> {
    let inner = past_optional(decoder.graph, edge);
    match (scalar.token(), &decoder.graph[inner.to].kind) {
        (Token::Number, Kind::Int(range)) if scalar.bytes() != b"-0" => {
            scalar.integer().filter(|&value| range.contains(value.into())).map(View::Int)
        }
        (Token::Number, Kind::Float(precision)) => float_view(scalar.raw(), *precision),
        (Token::Plain, Kind::Text(Text { meaning: Meaning::Verbatim, normalization: None, refusal, .. })) => {
            let text = scalar.raw();
            (!misses_option(text, inner, decoder) && refusal(text).is_none()).then_some(View::Str(text))
        }
        (Token::Bare, kind) => match scalar.word()? {
            Word::Bool(value) if matches!(kind, Kind::Bool) => Some(View::Bool(value)),
            // For an enum, `None` may be the name of a value.
            Word::Null if inner.to != edge.to && (!kind.can_nest() || scalar.bytes() == b"null") => Some(View::Null),
            _ => None,
        },
        _ => None,
    }
}

fn float_view(number: &str, precision: Precision) -> Option<View<'static>> {
    match precision {
        Precision::Double => float(number, 0).map(|(value, _)| View::Float(value)),
        Precision::Single => float(number, 0).map(|(value, _)| View::Float32(value)),
    }
}

/// The scalar as it is written. A number that its `view` has already is not read again.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn as_written(scalar: Loose<'_>, view: Option<&View<'_>>) -> Value {
    match (scalar.token(), view) {
        (_, Some(&View::Int(value))) => value.into(),
        (_, Some(&View::Float(value))) if scalar.raw().bytes().any(|byte| byte == b'.') => value.into(),
        (Token::Number, _) => parse_number(scalar.raw(), WideIntegers::Round).into(),
        _ => match scalar.word() {
            Some(Word::Bool(value)) => Value::Bool(value),
            Some(_) => Value::Null,
            None => Value::String(scalar.text().into_owned()),
        },
    }
}

/// Whether a string that has ended is the text that was `shown` of it, and then the rest.
pub(super) fn goes_on_from(string: Loose<'_>, shown: &Range<usize>) -> bool {
    let is_read_anew = [Fix::Escape, Fix::Backslash].into_iter().any(|fix| string.piece().fixes.has(fix));
    string.is_quoted() && !is_read_anew && string.span().start == shown.start && shown.end <= string.span().end
}

/// Whether the value may be text whose beginning means something, as that of a name or a number does not.
pub(super) fn is_shown_unfinished(expected: &Expected, graph: &Graph) -> bool {
    let is_free_text = |id: NodeId| match &graph[id].kind {
        Kind::Text(text) => !matches!(text.meaning, Meaning::Decimal),
        Kind::Json(quoting) => *quoting == Quoting::Bare,
        _ => false,
    };
    expected.edges.first().is_none_or(|edge| is_free_text(edge.get(graph).to)) || {
        let mut nodes = Vec::new();
        expected.expand(graph, JsonKinds::STRING, &mut nodes);
        nodes.into_iter().any(is_free_text)
    }
}
