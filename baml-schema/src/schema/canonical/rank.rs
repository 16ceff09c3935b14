//! Finds the sets and members that are written alike, and puts the others in an order that depends only on content.

use super::output::write_member;
use super::sets::{MemberId, MemberShape, Set, SetId, SetMember, Sets};
use crate::graph::order;
use crate::sort;
use serde_json::Value;
use std::cmp::Ordering;

/// Leaves one set and one member of each rank in use, and each set's members sorted.
///
/// Ranks start from what a set says itself, and are split by the ranks inside it until none splits.
/// A recursive type and any unrolling of it so end with one rank.
pub(super) fn merge_and_sort(sets: &mut Sets) {
    let children: Vec<Vec<SetId>> = sets.members.iter().map(|member| member.shape.children()).collect();
    let own_text = |member: &SetMember| {
        let mut own = write_member(member, &mut |_| Value::Null);
        own.sort_all_objects();
        own.to_string()
    };
    let texts: Vec<_> = sets.members.iter().map(own_text).collect();
    let kind = |id: MemberId| sets.members[id].shape.kind();
    let own_ranks = ranks(texts.len(), &|a, b| kind(a).cmp(&kind(b)).then_with(|| texts[a].cmp(&texts[b])));
    let constants: Vec<_> = sets.sets.iter().map(|set| Value::from(&set.constants[..]).to_string()).collect();
    let heights = heights(sets, &children);
    let mut set_ranks = ranks(heights.len(), &|a, b| constants[a].cmp(&constants[b]).then(heights[a].cmp(&heights[b])));
    let member_ranks = loop {
        let member_ranks =
            split(&own_ranks, &|member| children[member].iter().map(|&child| set_ranks[child]).collect());
        let refined = split(&set_ranks, &|set| distinct_ranks(&sets.sets[set], &member_ranks));
        if refined == set_ranks {
            break member_ranks;
        }
        set_ranks = refined;
    };
    let (set_of_rank, member_of_rank) = (representatives(&set_ranks), representatives(&member_ranks));
    for set in &mut sets.sets {
        set.members = distinct_ranks(set, &member_ranks).into_iter().map(|rank| member_of_rank[rank]).collect();
    }
    let merge = |set: &mut SetId| *set = set_of_rank[set_ranks[*set]];
    merge(&mut sets.root);
    for member in &mut sets.members {
        match &mut member.shape {
            MemberShape::Array { prefix, rest } => {
                prefix.as_deref_mut().unwrap_or_default().iter_mut().for_each(merge);
                merge(rest);
            }
            MemberShape::Object { properties, keys, rest } => {
                let declared = properties.as_deref_mut().unwrap_or_default();
                declared.iter_mut().for_each(|(_, property)| merge(&mut property.values));
                keys.iter_mut().for_each(merge);
                merge(rest);
            }
            _ => {}
        }
    }
}

/// How deep each set's values can nest. Without this, a chain of like types would take one round for each link.
fn heights(sets: &Sets, children: &[Vec<SetId>]) -> Vec<usize> {
    let inner = |id: SetId| {
        let mut inner = Vec::new();
        sets.sets[id].members.iter().for_each(|&member| inner.extend_from_slice(&children[member]));
        inner
    };
    let mut heights = vec![usize::MAX; sets.sets.len()];
    for id in order::post_order(heights.len(), &mut (0..heights.len()), &inner) {
        heights[id] = inner(id).iter().map(|&child| heights[child].saturating_add(1)).max().unwrap_or(0);
    }
    heights
}

/// For each of `count` things, how many distinct ones are less.
fn ranks(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut ranks = vec![0; count];
    for pair in sort::positions(count, compare).windows(2) {
        ranks[pair[1]] = ranks[pair[0]] + usize::from(compare(pair[0], pair[1]).is_lt());
    }
    ranks
}

/// New ranks, in which those of one `coarse` rank are told apart by the ranks `inside` them.
fn split(coarse: &[usize], inside: &dyn Fn(usize) -> Vec<usize>) -> Vec<usize> {
    let inner: Vec<_> = (0..coarse.len()).map(inside).collect();
    ranks(coarse.len(), &|a, b| coarse[a].cmp(&coarse[b]).then_with(|| inner[a].cmp(&inner[b])))
}

fn distinct_ranks(set: &Set, member_ranks: &[usize]) -> Vec<usize> {
    let mut ranks: Vec<usize> = set.members.iter().map(|&member| member_ranks[member]).collect();
    sort::by(&mut ranks, Ord::cmp);
    ranks.dedup();
    ranks
}

/// For each rank, an index that has it.
fn representatives(ranks: &[usize]) -> Vec<usize> {
    let mut indexes = vec![0; ranks.len()];
    ranks.iter().enumerate().for_each(|(index, &rank)| indexes[rank] = index);
    indexes
}
