//! Turns constraints into keywords, where a keyword says exactly what the constraint does.

use super::keywords::{Keywords, LengthRange, is_float, json_number};
use super::tree::{JsonShape, Schema};
use crate::constraint::{Binding, Data, Keyword, Number, Subject, Value, keywords};
use crate::graph::{Graph, Kind, NodeId, Quoting, RuleId};
use crate::scalar::{Meaning, Text};
use baml_schema_syntax::Comparison;
use serde_json::Value as Json;
use std::cmp::Ordering;

/// Adds what the hard `rules` say of `subject`, whose node is `id`. It adds nothing if `bindings` is `None`.
pub(super) fn constrain(
    schema: &mut Schema,
    graph: &Graph,
    id: NodeId,
    rules: &[RuleId],
    subject: Subject<'_>,
    bindings: Option<&[Binding]>,
) {
    let Some(bindings) = bindings else { return };
    let hard = rules.iter().map(|&rule| &graph[rule]).filter(|rule| !rule.is_warning);
    for (about, keyword) in hard.flat_map(|rule| keywords(rule, graph, bindings)).flatten() {
        if about == subject {
            add(&mut schema.keywords, graph, &graph[graph.resolve(id)].kind, keyword);
        }
    }
    // An enum that is written in place lists what is left of it, unless that is nothing.
    if let JsonShape::Enum(choices) = &mut schema.shape
        && let Some(allowed) = schema
            .keywords
            .allowed
            .take_if(|allowed| choices.values.iter().any(|(name, _)| allowed.contains(&name.as_str().into())))
    {
        choices.values.retain(|(name, _)| allowed.contains(&name.as_str().into()));
    }
}

/// Adds the keyword only where it says exactly the same of a value of this kind.
fn add(keywords: &mut Keywords, graph: &Graph, kind: &Kind, keyword: Keyword<'_>) -> Option<()> {
    let number = |operand| if let Data::Number(number) = operand { Some(number) } else { None };
    let text = |operand| if let Data::Text(text) = operand { Some(escaped(&text)) } else { None };
    let list = |operand| match operand {
        Data::List(list) => Some(list.items.clone()),
        Data::Map(map) => Some(map.entries.iter().map(|(key, _)| key.clone()).collect()),
        _ => None,
    };
    let is_integer = matches!(kind, Kind::Int(_) | Kind::BigInt(Quoting::Bare, _));
    match (keyword, kind) {
        (Keyword::Is(value), Kind::Bool) => keywords.allow(vec![value.into()]),
        (Keyword::Compare(Comparison::Equal, operand), _) => keywords.allow(wire_values(kind, &[operand], true)?),
        (Keyword::Compare(Comparison::NotEqual, operand), _) => keywords.allow(wire_values(kind, &[operand], false)?),
        (Keyword::OneOf(operand), _) => keywords.allow(wire_values(kind, &list(operand)?, true)?),
        (Keyword::NoneOf(operand), _) => keywords.allow(wire_values(kind, &list(operand)?, false)?),
        (Keyword::Compare(comparison, operand), _) if is_integer => {
            match whole_bounds(comparison, &number(operand)?)? {
                (Some(least), _) => keywords.tighten(Ordering::Greater, &Number::Int(least), false)?,
                (_, most) => keywords.tighten(Ordering::Less, &Number::Int(most?), false)?,
            }
        }
        (Keyword::Compare(comparison, operand), Kind::Float(_)) => {
            let tighter = if comparison.holds(Ordering::Greater) { Ordering::Greater } else { Ordering::Less };
            keywords.tighten(tighter, &number(operand).filter(is_float)?, !comparison.holds(Ordering::Equal))?;
        }
        (Keyword::MultipleOf(operand), _) if is_integer => {
            let Number::Int(divisor) = number(operand)? else { return None };
            let divisor = u64::try_from(divisor.unsigned_abs()).ok().filter(|&divisor| divisor > 0)?;
            keywords.multiple_of = Some(least_common_multiple(keywords.multiple_of.unwrap_or(1), divisor)?);
        }
        (Keyword::Length(comparison, operand), _) => {
            let length = match kind {
                // Its schema says already that it is empty.
                Kind::List(list) if !graph[list.item.to].has_form() && comparison.holds(Ordering::Less) => return None,
                Kind::List(_) => &mut keywords.items,
                Kind::Map(map) if map.entry.is_some() => &mut keywords.items,
                Kind::Map(_) => &mut keywords.properties,
                _ if is_verbatim(kind) => &mut keywords.chars,
                _ => return None,
            };
            narrow_length(length, comparison, &number(operand)?)?;
        }
        (Keyword::Unique, Kind::List(list)) => keywords.unique |= compares_as_json(graph, list.item.to),
        _ if !is_verbatim(kind) => {}
        (Keyword::Matches(pattern), _) => keywords.require_pattern(pattern?.to_owned()),
        (Keyword::StartsWith(operand), _) => keywords.require_pattern(format!("^{}", text(operand)?)),
        (Keyword::EndsWith(operand), _) => keywords.require_pattern(format!("{}$", text(operand)?)),
        (Keyword::Contains(operand), _) => keywords.require_pattern(text(operand)?),
        _ => {}
    }
    Some(())
}

fn narrow_length(length: &mut LengthRange, comparison: Comparison, bound: &Number) -> Option<()> {
    let is_not_empty = comparison == Comparison::NotEqual && bound.compare(&Number::Int(0))?.is_eq();
    let (least, most) = if is_not_empty { (Some(1), None) } else { whole_bounds(comparison, bound)? };
    // No keyword says that a length is negative, or that there is none.
    let most = most.map(u64::try_from).transpose().ok()?;
    length.min = length.min.max(least.and_then(|least| u64::try_from(least).ok()).filter(|&least| least > 0));
    length.max = [length.max, most].into_iter().flatten().min();
    Some(())
}

/// Whether a constraint sees the same string as a validator does.
fn is_verbatim(kind: &Kind) -> bool {
    matches!(kind, Kind::Text(Text { meaning: Meaning::Verbatim, .. }))
}

/// Whether two values are equal just when their JSON is. Objects that differ in an ignored key are not so.
fn compares_as_json(graph: &Graph, id: NodeId) -> bool {
    let node = &graph[graph.resolve(id)];
    match &node.kind {
        _ if node.facts.recursive => false,
        Kind::Int(_) | Kind::Float(_) | Kind::Bool => true,
        Kind::Enum(values) => values.other.is_none(),
        Kind::Optional(inner) => compares_as_json(graph, inner.to),
        Kind::List(list) => !list.unique && compares_as_json(graph, list.item.to),
        Kind::Tuple(fields) => fields.iter().all(|field| field.required && compares_as_json(graph, field.edge.to)),
        kind => is_verbatim(kind),
    }
}

/// The values of this kind that are among `listed`, or else those that are not, where they can be counted.
fn wire_values(kind: &Kind, listed: &[Data], among: bool) -> Option<Vec<Json>> {
    let listed = listed.iter().map(Value::from);
    let numbers = || listed.clone().filter_map(|value| value.as_number());
    match kind {
        Kind::Enum(values) if values.other.is_none() => {
            let is_kept = |name: &str| listed.clone().any(|value| value.name() == Some(name)) == among;
            Some(
                values
                    .values
                    .iter()
                    .filter(|value| is_kept(&value.rust_name))
                    .map(|value| Json::from(&*value.name))
                    .collect(),
            )
        }
        Kind::Bool => {
            let is_kept = |known: &bool| listed.clone().any(|value| value.boolean().ok() == Some(*known)) == among;
            Some([true, false].into_iter().filter(is_kept).map(Json::from).collect())
        }
        _ if !among => None,
        Kind::Int(_) | Kind::BigInt(Quoting::Bare, _) => {
            let whole = numbers().filter_map(|number| whole_bounds(Comparison::Equal, &number)?.0);
            whole.map(|value| json_number(&Number::Int(value)).map(Json::from)).collect()
        }
        Kind::Float(_) => numbers().filter(is_float).map(|number| json_number(&number).map(Json::from)).collect(),
        _ if is_verbatim(kind) => listed
            .filter(|value| !value.is_none())
            .map(|value| match value.data() {
                Some(Data::Ranked(_)) => None,
                _ => value.name().map(Json::from),
            })
            .collect(),
        _ => None,
    }
}

/// The least and the greatest integer that compare with `bound` in this way.
fn whole_bounds(comparison: Comparison, bound: &Number) -> Option<(Option<i128>, Option<i128>)> {
    let floor = match *bound {
        Number::Int(value) => value,
        Number::Float(value) if value.abs() < 1e30 => value.floor() as i128,
        Number::Fixed { units, scale } => units.div_euclid(10i128.checked_pow(scale)?),
        _ => return None,
    };
    let ceiling = if bound.compare(&Number::Int(floor))?.is_eq() { floor } else { floor + 1 };
    Some(match comparison {
        Comparison::Greater => (Some(floor.checked_add(1)?), None),
        Comparison::GreaterOrEqual => (Some(ceiling), None),
        Comparison::Less => (None, Some(ceiling.checked_sub(1)?)),
        Comparison::LessOrEqual => (None, Some(floor)),
        Comparison::Equal if floor == ceiling => (Some(floor), Some(floor)),
        Comparison::Equal | Comparison::NotEqual => return None,
    })
}

fn least_common_multiple(a: u64, b: u64) -> Option<u64> {
    let (mut divisor, mut remainder) = (a, b);
    while remainder != 0 {
        (divisor, remainder) = (remainder, divisor % remainder);
    }
    (a / divisor).checked_mul(b)
}

/// A pattern that matches `text` itself.
fn escaped(text: &str) -> String {
    text.chars().flat_map(|c| r"^$\.*+?()[]{}|".contains(c).then_some('\\').into_iter().chain([c])).collect()
}
