//! Which scalars the preview can show without the fitter.

use super::expected::Expected;
use crate::graph::{Edge, Graph, Kind, NodeId, Quoting};
use crate::json::{JsonKinds, WideIntegers, parse_number};
use crate::read::Decoder;
use crate::reply::syntax::{Loose, Token, Word};
use crate::reply::target::only_kind;
use crate::scalar::Meaning;
use serde_json::Value;

/// Whether a scalar needs no repair to be a value of `edge`.
#[inline]
pub(super) fn stands_as_written(scalar: Loose<'_>, edge: &Edge, decoder: &Decoder<'_>) -> bool {
    match (only_kind(decoder.graph, edge.to), scalar.token()) {
        (Kind::Text(text), Token::Plain | Token::Escaped) => {
            let may_be_option = decoder.graph.is_constrained(edge) && decoder.constraints.has_options();
            !matches!(text.meaning, Meaning::Decimal) && text.normalization.is_none() && !may_be_option
        }
        (Kind::Int(_), Token::Number) => scalar.bytes().iter().all(u8::is_ascii_digit),
        (Kind::Float(_), Token::Number) => true,
        (Kind::Bool, Token::Bare) => matches!(scalar.word(), Some(Word::Bool(_))),
        _ => false,
    }
}

#[inline]
pub(super) fn as_written(scalar: Loose<'_>) -> Value {
    match (scalar.token(), scalar.word()) {
        (Token::Plain, _) => Value::String(scalar.raw().to_owned()),
        (Token::Number, _) => parse_number(scalar.raw(), WideIntegers::Round).into(),
        (_, Some(Word::Bool(value))) => Value::Bool(value),
        (_, Some(_)) => Value::Null,
        _ => Value::String(scalar.text().into_owned()),
    }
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
