//! Drops each member of a union that another member covers.
//!
//! Numbers and integers are kinds apart, as the order of a union has them, so neither covers the other.

use super::bounds::{implies, is_within_bounds};
use super::rivals::Rivals;
use super::sets::{MemberId, MemberShape, SetId, SetMember, SetProperty, Sets, compare_constants};
use crate::constraint::{Keywords, LengthRange};
use serde_json::Value;
use std::collections::HashMap;

/// A claim that the first member's values are all among the second's.
type Claim = (MemberId, MemberId);

pub(super) fn absorb(sets: &mut Sets) {
    let evidence = Evidence { sets, rivals: sets.sets.iter().map(|set| Rivals::new(sets, set)).collect() };
    let claims_in = |id: SetId| {
        let mut claims = Vec::new();
        for &a in &sets.sets[id].members {
            for rivals in evidence.rivals[id].of(a) {
                claims.extend(rivals.iter().map(|&b| (a, b)).filter(|&claim| is_plausible(&evidence, claim)));
            }
        }
        claims
    };
    let claims: Vec<Vec<Claim>> = (0..sets.sets.len()).map(claims_in).collect();
    let holds = settle(&evidence, claims.concat());
    let is_strict = |&(a, b): &Claim| holds[&(a, b)] && holds.get(&(b, a)) != Some(&true);
    // For each member, the last set in which another covers it.
    let mut covered_in = vec![None; sets.members.len()];
    for (id, (set, claims)) in sets.sets.iter_mut().zip(&claims).enumerate() {
        claims.iter().filter(|claim| is_strict(claim)).for_each(|&(covered, _)| covered_in[covered] = Some(id));
        set.members.retain(|&member| covered_in[member] != Some(id));
        let scalars = set.members.iter().map(|&member| &sets.members[member]);
        let scalars: Vec<&SetMember> = scalars.filter(|member| member.shape.children().is_empty()).collect();
        set.constants.retain(|constant| !scalars.iter().any(|member| admits(member, constant)));
    }
}

/// What claims are judged on.
struct Evidence<'a> {
    sets: &'a Sets,
    /// One for each set.
    rivals: Vec<Rivals<'a>>,
}

/// Whether a claim about two members holds as far as they and the constants directly inside them show.
fn is_plausible(evidence: &Evidence<'_>, claim: Claim) -> bool {
    claim.0 != claim.1 && Judge::new(evidence, &mut |_| true).member(claim)
}

/// Types can be recursive, so each claim holds until it, or one that it rests on, is refuted.
fn settle(evidence: &Evidence<'_>, mut pending: Vec<Claim>) -> HashMap<Claim, bool> {
    let mut holds: HashMap<Claim, bool> = pending.iter().map(|&claim| (claim, true)).collect();
    let mut resting_on: HashMap<Claim, Vec<Claim>> = HashMap::new();
    while let Some(claim) = pending.pop() {
        if !holds[&claim] {
            continue;
        }
        let assume = &mut |inner: Claim| {
            inner.0 == inner.1
                || is_plausible(evidence, inner) && {
                    resting_on.entry(inner).or_default().push(claim);
                    *holds.entry(inner).or_insert_with(|| {
                        pending.push(inner);
                        true
                    })
                }
        };
        if !Judge::new(evidence, assume).member(claim) {
            holds.insert(claim, false);
            pending.extend(resting_on.remove(&claim).unwrap_or_default());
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
    fn new(evidence: &'a Evidence<'a>, assume: &'a mut dyn FnMut(Claim) -> bool) -> Self {
        Judge { sets: evidence.sets, rivals: &evidence.rivals, assume }
    }

    fn set(&mut self, inner: SetId, outer: SetId) -> bool {
        let (sets, members, rivals) = (&self.sets.sets, &self.sets.members, &self.rivals[outer]);
        let has = |constant: &Value| {
            sets[outer].constants.binary_search_by(|known| compare_constants(known, constant)).is_ok()
                || rivals.non_objects.iter().any(|&member| admits(&members[member], constant))
        };
        inner == outer
            || sets[inner].constants.iter().all(has)
                && sets[inner]
                    .members
                    .iter()
                    .all(|&a| rivals.of(a).iter().any(|some| some.iter().any(|&b| (self.assume)((a, b)))))
    }

    fn member(&mut self, claim: Claim) -> bool {
        let (inner, outer) = (&self.sets.members[claim.0], &self.sets.members[claim.1]);
        let is_narrower = || implies(&inner.keywords, item_count(inner, self.sets), &outer.keywords);
        match (&inner.shape, &outer.shape) {
            (_, MemberShape::Any) => true,
            (a, b) if a.kind() != b.kind() || !is_narrower() => false,
            (MemberShape::Array { .. }, MemberShape::Array { .. }) => {
                // Past the longer prefix, the last set of each repeats.
                let (a, b) = (inner.shape.children(), outer.shape.children());
                let longest = inner.keywords.items.max.map_or(usize::MAX, |max| max as usize);
                (0..a.len().max(b.len()).min(longest))
                    .all(|at| self.set(a[at.min(a.len() - 1)], b[at.min(b.len() - 1)]))
            }
            (
                a @ MemberShape::Object { keys: a_keys, rest: a_rest, .. },
                b @ MemberShape::Object { keys, rest, .. },
            ) => {
                let undeclared = |values| SetProperty { values, required: false };
                let has_no_rest = self.sets.sets[*a_rest].is_empty();
                a.properties().iter().chain(b.properties()).all(|(name, _)| {
                    let mine = a.property(name).unwrap_or(undeclared(*a_rest));
                    let theirs = b.property(name).unwrap_or(undeclared(*rest));
                    (mine.required || !theirs.required)
                        && (keys.is_none() || b.property(name).is_some())
                        && self.set(mine.values, theirs.values)
                }) && self.set(*a_rest, *rest)
                    && keys.is_none_or(|keys| has_no_rest || a_keys.is_some_and(|a_keys| self.set(a_keys, keys)))
            }
            _ => true,
        }
    }
}

/// How many items a member may have, if it is an array.
fn item_count(member: &SetMember, sets: &Sets) -> LengthRange {
    match &member.shape {
        MemberShape::Array { prefix, rest } if sets.sets[*rest].is_empty() => {
            LengthRange { max: Some(prefix.as_ref().map_or(0, Vec::len) as u64), ..member.keywords.items }
        }
        _ => member.keywords.items,
    }
}

/// Whether the constant is sure to be one of the member's values. Patterns and formats are not tried.
fn admits(member: &SetMember, constant: &Value) -> bool {
    let Keywords { patterns, format, encoding, .. } = &member.keywords;
    let is_of_kind = match member.shape {
        MemberShape::Any => true,
        MemberShape::Number => constant.is_number(),
        MemberShape::Integer => constant.as_f64().is_some_and(|number| number.fract() == 0.0),
        MemberShape::String => constant.is_string(),
        MemberShape::Array { .. } | MemberShape::Object { .. } => false,
    };
    is_of_kind
        && patterns.is_empty()
        && format.is_none()
        && encoding.is_none()
        && is_within_bounds(constant, &member.keywords)
}
