//! Turns constraints into keywords, where a keyword says exactly what the constraint does.

use super::find::{Keyword, Subject, keywords};
use super::keywords::{Keywords, LengthRange, is_float, json_number};
use crate::constraint::data::Data;
use crate::constraint::number::Number;
use crate::constraint::scope::Binding;
use crate::constraint::value::Value;
use crate::graph::{Field, Graph, Kind, NodeId, Quoting, Rule};
use crate::scalar::{Meaning, Text};
use baml_schema_syntax::Comparison;
use serde_json::Value as Json;
use std::cmp::Ordering;

impl Keywords {
    /// Adds what a hard `rule` says of `subject`, whose node is `id`.
    pub fn add_rule(&mut self, graph: &Graph, id: NodeId, rule: &Rule, subject: Subject<'_>, bindings: &[Binding]) {
        for part in keywords(rule, graph, bindings) {
            if let Some((_, keyword)) = part.filter(|(about, _)| *about == subject) {
                add(self, graph, &graph[graph.resolve(id)].kind, keyword);
            }
        }
    }
}

/// What a schema says of one hard rule.
pub(crate) struct Stated<'g> {
    /// The keywords for the value itself, and for its fields.
    pub parts: Vec<(Option<&'g Field>, Keywords)>,
    /// They leave nothing of the rule unsaid.
    pub is_whole: bool,
}

impl<'g> Stated<'g> {
    /// `id` is the node of `this`.
    pub fn of(graph: &'g Graph, id: NodeId, rule: &Rule, bindings: &[Binding]) -> Stated<'g> {
        let mut stated = Stated { parts: Vec::new(), is_whole: true };
        for part in keywords(rule, graph, bindings) {
            stated.is_whole &= part.and_then(|(subject, keyword)| stated.add(graph, id, subject, keyword)).is_some();
        }
        stated
    }

    fn add(&mut self, graph: &'g Graph, id: NodeId, subject: Subject<'_>, keyword: Keyword<'_>) -> Option<()> {
        let field = match subject {
            Subject::This => None,
            // A field's schema has only what the rules of its own class say, and only where null cannot escape it.
            Subject::Field(name) => Some(graph[id].kind.fields().iter().find(|field| {
                let is_stated =
                    !graph[id].rules.is_empty() && field.key.is_some() && !graph[field.edge.to].takes_null();
                is_stated && *field.rust_name == *name
            })?),
        };
        let name = |field: Option<&'g Field>| field.map(|field| &field.rust_name);
        let known = self.parts.iter().position(|(known, _)| name(*known) == name(field));
        let mut keywords = known.map(|at| self.parts[at].1.clone()).unwrap_or_default();
        add(&mut keywords, graph, &graph[graph.resolve(field.map_or(id, |field| field.edge.to))].kind, keyword)?;
        match known {
            Some(at) => self.parts[at].1 = keywords,
            None => self.parts.push((field, keywords)),
        }
        Some(())
    }
}

/// Adds the keyword, and is `Some`, only where it says exactly the same of a value of this kind.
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
        // A string has no more characters than bytes, which is the nearest that a keyword comes.
        (Keyword::ByteLength(comparison, operand), _) if is_verbatim(kind) => {
            let (least, most) = whole_bounds(comparison, &number(operand)?)?;
            let least = least.map(|bytes| (Comparison::GreaterOrEqual, bytes.min(1)));
            for (comparison, bound) in least.into_iter().chain(most.map(|bytes| (Comparison::LessOrEqual, bytes))) {
                narrow_length(&mut keywords.chars, comparison, &Number::Int(bound));
            }
            return None;
        }
        (Keyword::Length(comparison, operand) | Keyword::ByteLength(comparison, operand), _) => {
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
        (Keyword::Unique, Kind::List(list)) if list.unique || compares_as_json(graph, list.item.to) => {
            keywords.unique = true
        }
        _ if !is_verbatim(kind) => return None,
        (Keyword::Format(format), _) if keywords.format.is_none() => keywords.format = Some(format.into()),
        (Keyword::Matches(pattern), _) => keywords.require_pattern(pattern?.to_owned()),
        (Keyword::StartsWith(operand), _) => keywords.require_pattern(format!("^{}", text(operand)?)),
        (Keyword::EndsWith(operand), _) => keywords.require_pattern(format!("{}$", text(operand)?)),
        (Keyword::Contains(operand), _) => keywords.require_pattern(text(operand)?),
        _ => return None,
    }
    Some(())
}

fn narrow_length(length: &mut LengthRange, comparison: Comparison, bound: &Number) -> Option<()> {
    let is_not_empty = comparison == Comparison::NotEqual && bound.compare(&Number::Int(0))?.is_eq();
    let (least, most) = if is_not_empty { (Some(1), None) } else { whole_bounds(comparison, bound)? };
    // No keyword says that a length is negative, or that there is none.
    let most = most.map(u64::try_from).transpose().ok()?;
    length.min = length.min.max(least.and_then(|least| u64::try_from(least).ok()).filter(|&least| least > 0));
    length.lower_max(most);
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
    let listed: Vec<_> = listed.iter().map(Value::from).collect();
    let mut values = Vec::new();
    match kind {
        Kind::Enum(choices) if choices.other.is_none() => {
            for choice in &choices.values {
                if listed.iter().any(|value| value.name() == Some(&choice.rust_name)) == among {
                    values.push(choices.json_of(choice));
                }
            }
        }
        Kind::Bool => {
            for known in [true, false] {
                if listed.iter().any(|value| value.boolean().ok() == Some(known)) == among {
                    values.push(known.into());
                }
            }
        }
        _ if !among => return None,
        Kind::Int(_) | Kind::BigInt(Quoting::Bare, _) => {
            for whole in listed.iter().filter_map(|value| whole_bounds(Comparison::Equal, &value.as_number()?)?.0) {
                values.push(json_number(&Number::Int(whole))?.into());
            }
        }
        Kind::Float(_) => {
            for number in listed.iter().filter_map(|value| value.as_number().filter(is_float)) {
                values.push(json_number(&number)?.into());
            }
        }
        _ if is_verbatim(kind) => {
            for value in listed.iter().filter(|value| !value.is_none()) {
                values.push(value.name().filter(|_| !matches!(value.data(), Some(Data::Ranked(_))))?.into());
            }
        }
        _ => return None,
    }
    Some(values)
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
    let mut pattern = String::new();
    for c in text.chars() {
        if r"^$\.*+?()[]{}|".contains(c) {
            pattern.push('\\');
        }
        pattern.push(c);
    }
    pattern
}
