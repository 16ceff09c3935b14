//! Compares a constant with keywords, and keywords with each other.

use super::sets::compare_numbers;
use crate::constraint::{Keywords, LengthRange, NumberBound};
use serde_json::Value;
use std::cmp::Ordering;

/// Whether the constant passes the keywords on numbers and lengths, and is not excluded.
pub(super) fn is_within_bounds(constant: &Value, keywords: &Keywords) -> bool {
    let is_within = match constant {
        Value::Number(number) => {
            let divides = |divisor| number.as_i128().is_some_and(|whole| whole % i128::from(divisor) == 0);
            let passes = |bound: &Option<NumberBound>, side| {
                bound
                    .as_ref()
                    .is_none_or(|bound| is_inside(compare_numbers(number, &bound.value), side, !bound.exclusive))
            };
            passes(&keywords.minimum, Ordering::Greater)
                && passes(&keywords.maximum, Ordering::Less)
                && keywords.multiple_of.is_none_or(divides)
        }
        Value::String(text) => length_within(LengthRange::exactly(Some(text.chars().count() as u64)), keywords.chars),
        _ => true,
    };
    is_within && !keywords.excluded.contains(constant)
}

/// Whether a value that compares with a bound in this `order` is on its inner `side`.
fn is_inside(order: Ordering, side: Ordering, may_equal: bool) -> bool {
    order == side || order.is_eq() && may_equal
}

fn length_within(inner: LengthRange, outer: LengthRange) -> bool {
    inner.min.unwrap_or(0) >= outer.min.unwrap_or(0) && inner.max.unwrap_or(u64::MAX) <= outer.max.unwrap_or(u64::MAX)
}

/// Whether all that passes `inner`, and has a number of `items` in that range, is sure to pass `outer`.
pub(super) fn implies(inner: &Keywords, items: LengthRange, outer: &Keywords) -> bool {
    let is_tighter = |inner: &Option<NumberBound>, outer: &Option<NumberBound>, side| match (inner, outer) {
        (Some(a), Some(b)) => is_inside(compare_numbers(&a.value, &b.value), side, a.exclusive || !b.exclusive),
        (_, outer) => outer.is_none(),
    };
    is_tighter(&inner.minimum, &outer.minimum, Ordering::Greater)
        && is_tighter(&inner.maximum, &outer.maximum, Ordering::Less)
        && outer.divisors.iter().all(|divisor| inner.divisors.contains(divisor))
        && outer.multiple_of.is_none_or(|divisor| inner.multiple_of.unwrap_or(1).is_multiple_of(divisor))
        && length_within(inner.chars, outer.chars)
        && length_within(items, outer.items)
        && length_within(inner.properties, outer.properties)
        && outer.patterns.iter().all(|pattern| inner.patterns.contains(pattern))
        && outer.excluded.iter().all(|value| inner.excluded.contains(value))
        && (outer.format.is_none() || outer.format == inner.format)
        && (outer.encoding.is_none() || outer.encoding == inner.encoding)
        && (outer.allowed.is_none() || outer.allowed == inner.allowed)
        && (inner.unique || !outer.unique)
}
