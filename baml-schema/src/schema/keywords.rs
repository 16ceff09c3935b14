//! Validation keywords: those of a type, and those that say exactly what a constraint says.

use super::{Schema, Shape};
use crate::constraint::{Binding, Data, Keyword, Number, Subject, Value, keywords};
use crate::graph::{Graph, Kind, NodeId, Quoting, RuleId};
use crate::scalar::{IntRange, Meaning, Text};
use baml_schema_syntax::Comparison;
use serde_json::Value as Json;
use std::cmp::Ordering;
use std::collections::HashSet;
use std::sync::Arc;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Keywords {
    pub minimum: Option<Bound>,
    pub maximum: Option<Bound>,
    pub multiple_of: Option<u64>,
    pub chars: Span,
    pub items: Span,
    pub properties: Span,
    /// In ECMA-262's syntax. All must match.
    pub patterns: Vec<String>,
    pub format: Option<Arc<str>>,
    pub encoding: Option<Arc<str>>,
    pub allowed: Option<Vec<Json>>,
    pub excluded: Vec<Json>,
    pub unique: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Bound {
    pub value: serde_json::Number,
    pub exclusive: bool,
    pub origin: Origin,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    /// The range of the Rust type.
    Width,
    Constraint,
}

/// Bounds on a length.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Span {
    pub min: Option<u64>,
    pub max: Option<u64>,
}

impl Span {
    pub fn exactly(length: Option<u64>) -> Span {
        Span { min: length, max: length }
    }

    fn narrow(&mut self, comparison: Comparison, bound: &Number) -> Option<()> {
        let is_not_empty = comparison == Comparison::NotEqual && bound.compare(&Number::Int(0))?.is_eq();
        let (least, most) = if is_not_empty { (Some(1), None) } else { whole_bounds(comparison, bound)? };
        // No keyword says that a length is negative, or that there is none.
        let most = most.map(u64::try_from).transpose().ok()?;
        self.min = self.min.max(least.and_then(|least| u64::try_from(least).ok()).filter(|&least| least > 0));
        self.max = [self.max, most].into_iter().flatten().min();
        Some(())
    }
}

impl Keywords {
    pub(super) fn of_range(range: &IntRange) -> Keywords {
        let bound = |value| {
            Some(Bound { value: serde_json::Number::from_i128(value)?, exclusive: false, origin: Origin::Width })
        };
        let excluded = Vec::from_iter((range.excludes_zero && range.min < 0).then(|| 0.into()));
        Keywords { minimum: bound(range.min), maximum: bound(range.max), excluded, ..Keywords::default() }
    }

    pub(super) fn of_text(text: &Text) -> Keywords {
        let (chars, patterns) =
            (Span::exactly(text.length), Vec::from_iter(text.pattern.as_deref().map(str::to_owned)));
        Keywords {
            chars,
            patterns,
            format: text.format.clone(),
            encoding: text.encoding.clone(),
            ..Keywords::default()
        }
    }

    /// Keeps the tighter bound. `tighter` is how a tighter one compares with a looser.
    fn bound(&mut self, tighter: Ordering, value: &Number, exclusive: bool) -> Option<()> {
        let slot = if tighter.is_gt() { &mut self.minimum } else { &mut self.maximum };
        let order = slot.as_ref().map_or(Some(tighter), |known| value.compare(&exact_number(&known.value)))?;
        let is_exclusive_already = slot.as_ref().is_some_and(|known| known.exclusive);
        if order == tighter || order.is_eq() && !is_exclusive_already {
            *slot = Some(Bound { value: json_number(value)?, exclusive, origin: Origin::Constraint });
        }
        Some(())
    }

    /// Says with bounds that a number has only one value.
    pub fn bound_constant(&mut self) {
        let Some([Json::Number(only)]) = self.allowed.as_deref() else { return };
        let only = exact_number(only);
        if self.bound(Ordering::Greater, &only, false).and(self.bound(Ordering::Less, &only, false)).is_some() {
            self.allowed = None;
        }
    }

    fn allow(&mut self, values: Vec<Json>) {
        // To a validator, `1` and `1.0` are one value.
        let identity = |value: &Json| match value.as_f64() {
            Some(float) if value.is_f64() && float.fract() == 0.0 => format!("{:.0}", float + 0.0),
            _ => value.to_string(),
        };
        let earlier: Option<HashSet<_>> = self.allowed.take().map(|earlier| earlier.iter().map(identity).collect());
        let mut seen = HashSet::new();
        let is_kept = |value: &Json| {
            earlier.as_ref().is_none_or(|earlier| earlier.contains(&identity(value))) && seen.insert(identity(value))
        };
        self.allowed = Some(values.into_iter().filter(is_kept).collect());
    }

    fn require_pattern(&mut self, pattern: String) {
        if !self.patterns.contains(&pattern) {
            self.patterns.push(pattern);
        }
    }
}

impl Schema {
    /// Adds what the hard `rules` say of `subject`, whose node is `id`.
    pub(super) fn constrain(
        &mut self,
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
                add(&mut self.keywords, graph, &graph[graph.resolve(id)].kind, keyword);
            }
        }
        // An enum that is written in place lists what is left of it, unless that is nothing.
        if let Shape::Enum(choices) = &mut self.shape
            && let Some(allowed) = self
                .keywords
                .allowed
                .take_if(|allowed| choices.values.iter().any(|(name, _)| allowed.contains(&name.as_str().into())))
        {
            choices.values.retain(|(name, _)| allowed.contains(&name.as_str().into()));
        }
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
                (Some(least), _) => keywords.bound(Ordering::Greater, &Number::Int(least), false)?,
                (_, most) => keywords.bound(Ordering::Less, &Number::Int(most?), false)?,
            }
        }
        (Keyword::Compare(comparison, operand), Kind::Float(_)) => {
            let tighter = if comparison.holds(Ordering::Greater) { Ordering::Greater } else { Ordering::Less };
            keywords.bound(tighter, &number(operand).filter(is_float)?, !comparison.holds(Ordering::Equal))?;
        }
        (Keyword::MultipleOf(operand), _) if is_integer => {
            let Number::Int(divisor) = number(operand)? else { return None };
            let divisor = u64::try_from(divisor.unsigned_abs()).ok().filter(|&divisor| divisor > 0)?;
            keywords.multiple_of = Some(least_common_multiple(keywords.multiple_of.unwrap_or(1), divisor)?);
        }
        (Keyword::Length(comparison, operand), _) => {
            let span = match kind {
                // Its schema says already that it is empty.
                Kind::List(list) if !graph[list.item.to].has_form() && comparison.holds(Ordering::Less) => return None,
                Kind::List(_) => &mut keywords.items,
                Kind::Map(map) if map.entry.is_some() => &mut keywords.items,
                Kind::Map(_) => &mut keywords.properties,
                _ if is_verbatim(kind) => &mut keywords.chars,
                _ => return None,
            };
            span.narrow(comparison, &number(operand)?)?;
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

fn exact_number(number: &serde_json::Number) -> Number {
    number.as_i128().map_or_else(|| Number::Float(number.as_f64().unwrap_or(0.0)), Number::Int)
}

/// The number, if JSON Schema can hold it exactly.
fn json_number(number: &Number) -> Option<serde_json::Number> {
    let whole = if let Number::Int(value) = *number { serde_json::Number::from_i128(value) } else { None };
    whole.or_else(|| serde_json::Number::from_f64(number.to_f64()).filter(|_| is_float(number)))
}

fn is_float(number: &Number) -> bool {
    Number::Float(number.to_f64()).compare(number) == Some(Ordering::Equal)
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
