//! Finds the sets and members that are written alike, and puts the others in an order that depends only on content.

use super::output::write_member;
use super::sets::{MemberShape, Set, SetId, Sets};
use crate::graph::order;
use serde_json::Value;

/// Leaves one set and one member of each rank in use, and each set's members sorted.
///
/// Ranks start from what a set says itself, and are split by the ranks inside it until none splits.
/// A recursive type and any unrolling of it so end with one rank.
pub(super) fn merge_and_sort(sets: &mut Sets) {
    let children: Vec<Vec<SetId>> = sets.members.iter().map(|member| member.shape.children()).collect();
    let own_ranks = ranks(sets.members.iter().map(|member| {
        let mut own = write_member(member, &mut |_| Value::Null);
        own.sort_all_objects();
        (member.shape.kind(), own.to_string())
    }));
    let constants = sets.sets.iter().map(|set| Value::from(&set.constants[..]).to_string());
    let mut set_ranks = ranks(constants.zip(heights(sets, &children)));
    let member_ranks = loop {
        let inner_ranks = |children: &Vec<SetId>| children.iter().map(|&child| set_ranks[child]).collect::<Vec<_>>();
        let member_ranks = ranks(own_ranks.iter().zip(children.iter().map(inner_ranks)));
        let refined = ranks(set_ranks.iter().zip(sets.sets.iter().map(|set| distinct_ranks(set, &member_ranks))));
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
            MemberShape::Array { prefix, rest } => prefix.iter_mut().flatten().chain([rest]).for_each(merge),
            MemberShape::Object { properties, keys, rest } => {
                let values = properties.iter_mut().flatten().map(|(_, property)| &mut property.values);
                values.chain(keys).chain([rest]).for_each(merge);
            }
            _ => {}
        }
    }
}

/// How deep each set's values can nest. Without this, a chain of like types would take one round for each link.
fn heights(sets: &Sets, children: &[Vec<SetId>]) -> Vec<usize> {
    let inner = |id: SetId| sets.sets[id].members.iter().flat_map(|&member| &children[member]).copied();
    let mut heights = vec![usize::MAX; sets.sets.len()];
    for id in order::post_order(heights.len(), 0..heights.len(), |id| inner(id).collect()) {
        heights[id] = inner(id).map(|child| heights[child].saturating_add(1)).max().unwrap_or(0);
    }
    heights
}

/// For each key, how many distinct keys are less.
fn ranks<K: Ord>(keys: impl Iterator<Item = K>) -> Vec<usize> {
    let keys: Vec<K> = keys.collect();
    let mut sorted: Vec<&K> = keys.iter().collect();
    sorted.sort_unstable();
    sorted.dedup();
    keys.iter().map(|key| sorted.partition_point(|&other| other < key)).collect()
}

fn distinct_ranks(set: &Set, member_ranks: &[usize]) -> Vec<usize> {
    let mut ranks: Vec<usize> = set.members.iter().map(|&member| member_ranks[member]).collect();
    ranks.sort_unstable();
    ranks.dedup();
    ranks
}

/// For each rank, an index that has it.
fn representatives(ranks: &[usize]) -> Vec<usize> {
    let mut indexes = vec![0; ranks.len()];
    ranks.iter().enumerate().for_each(|(index, &rank)| indexes[rank] = index);
    indexes
}
