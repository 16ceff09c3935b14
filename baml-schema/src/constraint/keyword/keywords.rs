//! Validation keywords: what a schema says of a value besides its shape.

use crate::constraint::number::Number;
use crate::json::entry;
use crate::scalar::{IntRange, Text};
use serde_json::Value as Json;
use std::cmp::Ordering;
use std::collections::HashSet;
use std::sync::Arc;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Keywords {
    pub minimum: Option<NumberBound>,
    pub maximum: Option<NumberBound>,
    pub multiple_of: Option<u64>,
    /// Further divisors, as an imported schema gives them.
    pub divisors: Vec<Json>,
    pub chars: LengthRange,
    pub items: LengthRange,
    pub properties: LengthRange,
    /// In ECMA-262's syntax. All must match.
    pub patterns: Vec<String>,
    pub format: Option<Arc<str>>,
    pub encoding: Option<Arc<str>>,
    pub allowed: Option<Vec<Json>>,
    pub excluded: Vec<Json>,
    pub unique: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct NumberBound {
    pub value: serde_json::Number,
    pub exclusive: bool,
    pub origin: BoundOrigin,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BoundOrigin {
    /// The range of the Rust type.
    Width,
    Constraint,
}

/// Bounds on a length.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct LengthRange {
    pub min: Option<u64>,
    pub max: Option<u64>,
}

impl LengthRange {
    pub fn exactly(length: Option<u64>) -> LengthRange {
        LengthRange { min: length, max: length }
    }

    /// Keeps the lower of its maximum and `max`.
    pub fn lower_max(&mut self, max: Option<u64>) {
        if max.is_some() && (self.max.is_none() || max < self.max) {
            self.max = max;
        }
    }
}

impl Keywords {
    pub fn of_range(range: &IntRange) -> Keywords {
        let bound = |value| {
            Some(NumberBound {
                value: serde_json::Number::from_i128(value)?,
                exclusive: false,
                origin: BoundOrigin::Width,
            })
        };
        let excluded = Vec::from_iter((range.excludes_zero && range.min < 0).then(|| 0.into()));
        Keywords { minimum: bound(range.min), maximum: bound(range.max), excluded, ..Keywords::default() }
    }

    pub fn of_text(text: &Text) -> Keywords {
        let (chars, patterns) =
            (LengthRange::exactly(text.length), Vec::from_iter(text.pattern.as_deref().map(str::to_owned)));
        Keywords {
            chars,
            patterns,
            format: text.format.clone(),
            encoding: text.encoding.clone(),
            ..Keywords::default()
        }
    }

    /// Keeps the tighter of two bounds. `tighter` is `Greater` for the minimum, and `Less` for the maximum.
    pub fn tighten(&mut self, tighter: Ordering, value: &Number, exclusive: bool) -> Option<()> {
        let slot = if tighter.is_gt() { &mut self.minimum } else { &mut self.maximum };
        let order = slot.as_ref().map_or(Some(tighter), |known| value.compare(&exact_number(&known.value)))?;
        let is_exclusive_already = slot.as_ref().is_some_and(|known| known.exclusive);
        if order == tighter || order.is_eq() && !is_exclusive_already {
            *slot = Some(NumberBound { value: json_number(value)?, exclusive, origin: BoundOrigin::Constraint });
        }
        Some(())
    }

    /// Adds a keyword of an imported schema. `is_entries` says that an object travels as a list of its entries.
    pub fn state(&mut self, keyword: &str, value: &Json, is_entries: bool) {
        let length = match keyword {
            "minLength" | "maxLength" => &mut self.chars,
            "minProperties" | "maxProperties" if !is_entries => &mut self.properties,
            _ => &mut self.items,
        };
        let (count, is_least) =
            (value.as_f64().map(|count| count as u64), keyword.starts_with("min") || keyword == "exclusiveMinimum");
        match (keyword, value) {
            ("minimum" | "exclusiveMinimum" | "maximum" | "exclusiveMaximum", Json::Number(bound)) => {
                let tighter = if is_least { Ordering::Greater } else { Ordering::Less };
                self.tighten(tighter, &exact_number(bound), keyword.starts_with("exclusive"));
            }
            ("multipleOf", _) => self.divisors.push(value.clone()),
            ("pattern", Json::String(pattern)) => self.require_pattern(pattern.clone()),
            ("format", Json::String(format)) => self.format = Some(format.as_str().into()),
            ("contentEncoding", Json::String(encoding)) => self.encoding = Some(encoding.as_str().into()),
            ("enum", Json::Array(values)) => self.allow(values.clone()),
            ("uniqueItems", _) => self.unique = true,
            _ if is_least => length.min = length.min.max(count.filter(|&count| count > 0)),
            _ => length.lower_max(count),
        }
    }

    /// About how many bytes its patterns, names and listed values have.
    pub fn text_length(&self) -> usize {
        let texts =
            self.patterns.iter().map(String::as_str).chain(self.format.as_deref()).chain(self.encoding.as_deref());
        let values = self.allowed.as_deref().unwrap_or_default().iter().map(|value| value.as_str().map_or(4, str::len));
        texts.map(str::len).chain(values).sum()
    }

    /// Says with bounds that a number has only one value.
    pub fn constant_to_bounds(&mut self) {
        let Some([Json::Number(only)]) = self.allowed.as_deref() else { return };
        let only = exact_number(only);
        if self.tighten(Ordering::Greater, &only, false).and(self.tighten(Ordering::Less, &only, false)).is_some() {
            self.allowed = None;
        }
    }

    /// Drops the bounds that come from a Rust type and lie further than `limit` from zero.
    pub fn drop_width_bounds(&mut self, limit: u32) {
        let is_beyond = |bound: &NumberBound| bound.value.as_f64().is_none_or(|value| value.abs() > f64::from(limit));
        for bound in [&mut self.minimum, &mut self.maximum] {
            bound.take_if(|bound| bound.origin == BoundOrigin::Width && is_beyond(bound));
        }
    }

    /// Narrows the allowed values to those that are also in `values`.
    pub fn allow(&mut self, values: Vec<Json>) {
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

    pub fn require_pattern(&mut self, pattern: String) {
        if !self.patterns.contains(&pattern) {
            self.patterns.push(pattern);
        }
    }

    /// Gives `put` each keyword with its value, in the order that a schema lists them.
    pub fn write(&self, put: &mut dyn FnMut(&str, Json)) {
        for (bound, inclusive, exclusive) in
            [(&self.minimum, "minimum", "exclusiveMinimum"), (&self.maximum, "maximum", "exclusiveMaximum")]
        {
            if let Some(bound) = bound {
                put(if bound.exclusive { exclusive } else { inclusive }, bound.value.clone().into());
            }
        }
        for (key, count) in [
            ("minLength", self.chars.min),
            ("maxLength", self.chars.max),
            ("minItems", self.items.min),
            ("maxItems", self.items.max),
            ("minProperties", self.properties.min),
            ("maxProperties", self.properties.max),
            ("multipleOf", self.multiple_of),
        ] {
            if let Some(count) = count {
                put(key, count.into());
            }
        }
        self.divisors.iter().for_each(|divisor| put("multipleOf", divisor.clone()));
        for (key, text) in [
            ("format", self.format.as_deref()),
            ("contentEncoding", self.encoding.as_deref()),
            ("pattern", self.patterns.first().map(String::as_str)),
        ] {
            if let Some(text) = text {
                put(key, text.into());
            }
        }
        if let [_, further @ ..] = &self.patterns[..]
            && !further.is_empty()
        {
            put("allOf", further.iter().map(|pattern| entry("pattern", pattern.as_str().into())).collect());
        }
        let listing =
            |values: &[Json]| if let [only] = values { ("const", only.clone()) } else { ("enum", values.into()) };
        if let Some((key, values)) = self.allowed.as_deref().map(listing) {
            put(key, values);
        }
        if !self.excluded.is_empty() {
            let (key, values) = listing(&self.excluded);
            put("not", entry(key, values));
        }
        if self.unique {
            put("uniqueItems", true.into());
        }
    }
}

fn exact_number(number: &serde_json::Number) -> Number {
    number.as_i128().map_or_else(|| Number::Float(number.as_f64().unwrap_or(0.0)), Number::Int)
}

/// The number, if JSON Schema can hold it exactly.
pub(super) fn json_number(number: &Number) -> Option<serde_json::Number> {
    let whole = if let Number::Int(value) = *number { serde_json::Number::from_i128(value) } else { None };
    whole.or_else(|| serde_json::Number::from_f64(number.to_f64()).filter(|_| is_float(number)))
}

/// Whether an `f64` holds the number exactly.
pub(super) fn is_float(number: &Number) -> bool {
    Number::Float(number.to_f64()).compare(number) == Some(Ordering::Equal)
}
