//! What is kept while a union tries its members.

use super::draft::{Cost, DraftMark};
use crate::graph::{NodeId, Union};
use crate::reply::syntax::Loose;
use std::collections::BTreeMap;

/// A longer string may hold JSON that is slow to decide again.
const MAX_LEAF_BYTES: usize = 16;

/// A union at a piece, and whether that piece is being put into a list.
pub(super) type UnionAt = (u32, NodeId, bool);

#[derive(Clone, Copy)]
pub(super) struct Decision {
    pub member: NodeId,
    /// Another member fits as well, and reads the value differently.
    pub is_tied: bool,
}

/// The members chosen so far. An outer union fits its value once for each member, and the unions below it would
/// otherwise try all of theirs each time.
#[derive(Default)]
pub(super) struct Decisions {
    branches: BTreeMap<UnionAt, Decision>,
    /// Those at the latest short piece that holds no others. Such pieces are many, and quick to decide again.
    leaf: Vec<(UnionAt, Decision)>,
}

impl Decisions {
    pub fn clear(&mut self) {
        self.branches.clear();
        self.leaf.clear();
    }

    pub fn get(&self, place: UnionAt) -> Option<Decision> {
        let at_leaf = self.leaf.iter().find(|(known, _)| *known == place).map(|(_, decision)| decision);
        at_leaf.or_else(|| self.branches.get(&place)).copied()
    }

    pub fn insert(&mut self, value: Loose<'_>, place: UnionAt, decision: Decision) {
        if value.children().next().is_some() || value.bytes().len() > MAX_LEAF_BYTES {
            self.branches.insert(place, decision);
        } else {
            self.leaf.retain(|(known, _)| known.0 == place.0);
            self.leaf.push((place, decision));
        }
    }
}

/// How well a member fits, where the least is the best. A member that takes the value as it is comes first, as it would in exact decoding.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct MemberRank {
    pub is_misfit: bool,
    pub is_changed: bool,
    misfits_and_unread_keys: usize,
    coercions: usize,
}

impl MemberRank {
    pub fn of(Cost { misfits, coercions, unread_keys, .. }: Cost) -> MemberRank {
        MemberRank {
            is_misfit: misfits > 0,
            is_changed: misfits + coercions > 0,
            misfits_and_unread_keys: misfits + unread_keys,
            coercions,
        }
    }
}

/// A union that is trying its members. These are kept off the stack, since any number may be open at one piece.
pub(super) struct Trial<'g> {
    pub place: UnionAt,
    pub member: NodeId,
    pub later_members: MembersToTry<'g>,
    pub best: Option<(MemberRank, Decision)>,
    pub start: DraftMark,
    /// How many looping nodes were open at the start.
    pub loops: usize,
}

/// The member that the tag names, and then those that no tag selects.
#[derive(Clone)]
pub(super) struct MembersToTry<'g> {
    pub union: &'g Union,
    pub tagged: Option<usize>,
    pub untagged: std::slice::Iter<'g, usize>,
}

impl Iterator for MembersToTry<'_> {
    type Item = NodeId;

    fn next(&mut self) -> Option<NodeId> {
        self.tagged.take().or_else(|| self.untagged.next().copied()).map(|index| self.union.members[index].node)
    }
}
