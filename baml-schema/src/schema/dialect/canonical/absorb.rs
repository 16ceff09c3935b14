//! Drops each member of a union that another member covers.
//!
//! Numbers and integers are kinds apart, as the order of a union has them, so neither covers the other.

use super::rivals::Rivals;
use super::sets::{Form, Member, MemberId, Property, SetId, Sets, compare_constants, compare_numbers};
use crate::schema::{Bound, Keywords, Span};
use serde_json::Value;
use std::cmp::Ordering;
use std::collections::{BTreeMap, HashMap, HashSet};

/// The first member's values are all among the second's.
type Claim = (MemberId, MemberId);

pub(super) fn absorb(sets: &mut Sets) {
    let case = Case { sets, rivals: sets.sets.iter().map(|set| Rivals::new(sets, set)).collect() };
    let claims_in = |id: SetId| {
        let pairs = sets.sets[id].members.iter().flat_map(|&a| case.rivals[id].of(a).map(move |b| (a, b)));
        pairs.filter(|&claim| is_plausible(&case, claim)).collect()
    };
    let claims: Vec<Vec<Claim>> = (0..sets.sets.len()).map(claims_in).collect();
    let holds = settle(&case, claims.concat());
    let is_strict = |&(a, b): &Claim| holds[&(a, b)] && holds.get(&(b, a)) != Some(&true);
    for (set, claims) in sets.sets.iter_mut().zip(claims) {
        let covered: HashSet<MemberId> = claims.into_iter().filter(is_strict).map(|(covered, _)| covered).collect();
        set.members.retain(|member| !covered.contains(member));
        let scalars = set.members.iter().map(|&member| &sets.members[member]);
        let scalars: Vec<&Member> = scalars.filter(|member| member.form.children().is_empty()).collect();
        set.constants.retain(|constant| !scalars.iter().any(|member| member.admits(constant)));
    }
}

/// What claims are judged on.
struct Case<'a> {
    sets: &'a Sets,
    /// For each set.
    rivals: Vec<Rivals<'a>>,
}

/// Whether a claim about two members holds as far as they and the constants directly inside them show.
fn is_plausible(case: &Case<'_>, claim: Claim) -> bool {
    claim.0 != claim.1 && Judge::new(case, &mut |_| true).member(claim)
}

/// Types can be recursive, so each claim holds until it, or one that it rests on, is refuted.
fn settle(case: &Case<'_>, mut pending: Vec<Claim>) -> HashMap<Claim, bool> {
    let mut holds: HashMap<Claim, bool> = pending.iter().map(|&claim| (claim, true)).collect();
    let mut resting_on: HashMap<Claim, Vec<Claim>> = HashMap::new();
    while let Some(claim) = pending.pop() {
        if !holds[&claim] {
            continue;
        }
        let assume = &mut |inner: Claim| {
            inner.0 == inner.1
                || is_plausible(case, inner) && {
                    resting_on.entry(inner).or_default().push(claim);
                    *holds.entry(inner).or_insert_with(|| {
                        pending.push(inner);
                        true
                    })
                }
        };
        if !Judge::new(case, assume).member(claim) {
            holds.insert(claim, false);
            pending.extend(resting_on.remove(&claim).into_iter().flatten());
        }
    }
    holds
}

/// Judges one claim, given a verdict on those about the members inside.
struct Judge<'a> {
    sets: &'a Sets,
    rivals: &'a [Rivals<'a>],
    assume: &'a mut dyn FnMut(Claim) -> bool,
}

impl<'a> Judge<'a> {
    fn new(case: &'a Case<'a>, assume: &'a mut dyn FnMut(Claim) -> bool) -> Self {
        Judge { sets: case.sets, rivals: &case.rivals, assume }
    }

    fn set(&mut self, inner: SetId, outer: SetId) -> bool {
        let (sets, members, rivals) = (&self.sets.sets, &self.sets.members, &self.rivals[outer]);
        let has = |constant: &Value| {
            sets[outer].constants.binary_search_by(|known| compare_constants(known, constant)).is_ok()
                || rivals.non_objects.iter().any(|&member| members[member].admits(constant))
        };
        inner == outer
            || sets[inner].constants.iter().all(has)
                && sets[inner].members.iter().all(|&a| rivals.of(a).any(|b| (self.assume)((a, b))))
    }

    fn member(&mut self, claim: Claim) -> bool {
        let (inner, outer) = (&self.sets.members[claim.0], &self.sets.members[claim.1]);
        let is_narrower = || implies(&inner.keywords, inner.length(self.sets), &outer.keywords);
        match (&inner.form, &outer.form) {
            (_, Form::Any) => true,
            (a, b) if a.kind() != b.kind() || !is_narrower() => false,
            (Form::Array { .. }, Form::Array { .. }) => {
                // Past the longer prefix, the last set of each repeats.
                let (a, b) = (inner.form.children(), outer.form.children());
                let longest = inner.keywords.items.max.map_or(usize::MAX, |max| max as usize);
                (0..a.len().max(b.len()).min(longest))
                    .all(|at| self.set(a[at.min(a.len() - 1)], b[at.min(b.len() - 1)]))
            }
            (
                Form::Object { properties: a, keys: a_keys, rest: a_rest },
                Form::Object { properties: b, keys, rest },
            ) => {
                let none = BTreeMap::new();
                let (a, b) = (a.as_ref().unwrap_or(&none), b.as_ref().unwrap_or(&none));
                let undeclared = |values| Property { values, required: false };
                let has_no_rest = self.sets.sets[*a_rest].is_empty();
                a.keys().chain(b.keys()).all(|name| {
                    let mine = a.get(name).copied().unwrap_or(undeclared(*a_rest));
                    let theirs = b.get(name).copied().unwrap_or(undeclared(*rest));
                    (mine.required || !theirs.required)
                        && (keys.is_none() || b.contains_key(name))
                        && self.set(mine.values, theirs.values)
                }) && self.set(*a_rest, *rest)
                    && keys.is_none_or(|keys| has_no_rest || a_keys.is_some_and(|a_keys| self.set(a_keys, keys)))
            }
            _ => true,
        }
    }
}

impl Member {
    /// How many items it may have, if it is an array.
    fn length(&self, sets: &Sets) -> Span {
        match &self.form {
            Form::Array { prefix, rest } if sets.sets[*rest].is_empty() => {
                Span { max: Some(prefix.as_ref().map_or(0, Vec::len) as u64), ..self.keywords.items }
            }
            _ => self.keywords.items,
        }
    }

    /// Whether it is sure to. Patterns and formats are not tried.
    fn admits(&self, constant: &Value) -> bool {
        let Keywords { patterns, format, encoding, .. } = &self.keywords;
        let is_of_kind = match self.form {
            Form::Any => true,
            Form::Number => constant.is_number(),
            Form::Integer => constant.as_f64().is_some_and(|number| number.fract() == 0.0),
            Form::String => constant.is_string(),
            Form::Array { .. } | Form::Object { .. } => false,
        };
        is_of_kind && patterns.is_empty() && format.is_none() && encoding.is_none() && self.is_within_bounds(constant)
    }

    pub(super) fn is_within_bounds(&self, constant: &Value) -> bool {
        let keywords = &self.keywords;
        let is_within = match constant {
            Value::Number(number) => {
                let divides = |divisor| number.as_i128().is_some_and(|whole| whole % i128::from(divisor) == 0);
                let passes = |bound: &Option<Bound>, side| {
                    bound
                        .as_ref()
                        .is_none_or(|bound| is_inside(compare_numbers(number, &bound.value), side, !bound.exclusive))
                };
                passes(&keywords.minimum, Ordering::Greater)
                    && passes(&keywords.maximum, Ordering::Less)
                    && keywords.multiple_of.is_none_or(divides)
            }
            Value::String(text) => span_within(Span::exactly(Some(text.chars().count() as u64)), keywords.chars),
            _ => true,
        };
        is_within && !keywords.excluded.contains(constant)
    }
}

/// Whether a value that compares with a bound in this `order` is on its inner `side`.
fn is_inside(order: Ordering, side: Ordering, may_equal: bool) -> bool {
    order == side || order.is_eq() && may_equal
}

fn span_within(inner: Span, outer: Span) -> bool {
    inner.min.unwrap_or(0) >= outer.min.unwrap_or(0) && inner.max.unwrap_or(u64::MAX) <= outer.max.unwrap_or(u64::MAX)
}

/// Whether all that passes `inner`, and has a number of `items` in that span, is sure to pass `outer`.
fn implies(inner: &Keywords, items: Span, outer: &Keywords) -> bool {
    let is_tighter = |inner: &Option<Bound>, outer: &Option<Bound>, side| match (inner, outer) {
        (Some(a), Some(b)) => is_inside(compare_numbers(&a.value, &b.value), side, a.exclusive || !b.exclusive),
        (_, outer) => outer.is_none(),
    };
    is_tighter(&inner.minimum, &outer.minimum, Ordering::Greater)
        && is_tighter(&inner.maximum, &outer.maximum, Ordering::Less)
        && outer.multiple_of.is_none_or(|divisor| inner.multiple_of.unwrap_or(1).is_multiple_of(divisor))
        && span_within(inner.chars, outer.chars)
        && span_within(items, outer.items)
        && span_within(inner.properties, outer.properties)
        && outer.patterns.iter().all(|pattern| inner.patterns.contains(pattern))
        && outer.excluded.iter().all(|value| inner.excluded.contains(value))
        && (outer.format.is_none() || outer.format == inner.format)
        && (outer.encoding.is_none() || outer.encoding == inner.encoding)
        && (outer.allowed.is_none() || outer.allowed == inner.allowed)
        && (inner.unique || !outer.unique)
}
