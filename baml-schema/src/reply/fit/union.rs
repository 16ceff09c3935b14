//! Unions: the member that a tag names, or else the one that needs the least repair.
//!
//! This only decides how the value is respelt. The decoder then chooses the member, as it always does.

use super::Fitter;
use super::draft::{Cost, Mark};
use super::unit::key_of_null;
use crate::ErrorKind;
use crate::graph::{NodeId, Selector, Union};
use crate::reply::same_json;
use crate::reply::spelling::{Found, is_alike, undecorated};
use crate::reply::syntax::{Loose, Token};
use std::collections::BTreeMap;

/// A longer string may hold JSON that is slow to decide again.
const MAX_LEAF_BYTES: usize = 16;

/// A union at a piece, and whether that piece is being put into a list.
type Place = (u32, NodeId, bool);

#[derive(Clone, Copy)]
struct Decision {
    member: NodeId,
    /// Another member fits as well, and reads the value differently.
    is_tied: bool,
}

/// An outer union fits its value once for each member. Without a record, so would each level below.
#[derive(Default)]
pub(super) struct Decisions {
    branches: BTreeMap<Place, Decision>,
    /// Those at the latest short piece that holds no others. Such pieces are many, and quick to decide again.
    leaf: Vec<(Place, Decision)>,
}

impl Decisions {
    pub fn clear(&mut self) {
        self.branches.clear();
        self.leaf.clear();
    }

    fn get(&self, place: Place) -> Option<Decision> {
        let at_leaf = self.leaf.iter().find(|(known, _)| *known == place).map(|(_, decision)| decision);
        at_leaf.or_else(|| self.branches.get(&place)).copied()
    }

    fn insert(&mut self, value: Loose<'_>, place: Place, decision: Decision) {
        if value.children().next().is_some() || value.bytes().len() > MAX_LEAF_BYTES {
            self.branches.insert(place, decision);
        } else {
            self.leaf.retain(|(known, _)| known.0 == place.0);
            self.leaf.push((place, decision));
        }
    }
}

/// The least is the best. A member that takes the value as it is comes first, as it would in exact decoding.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    is_misfit: bool,
    is_changed: bool,
    strays: usize,
    coercions: usize,
}

impl Rank {
    fn of(Cost { misfits, coercions, unread_keys, .. }: Cost) -> Rank {
        Rank { is_misfit: misfits > 0, is_changed: misfits + coercions > 0, strays: misfits + unread_keys, coercions }
    }
}

/// A union that is trying its members. These are kept off the stack, since any number may be open at one piece.
pub(super) struct Trial<'g> {
    place: Place,
    member: NodeId,
    later_members: Members<'g>,
    best: Option<(Rank, Decision)>,
    start: Mark,
    /// How many looping nodes were open at the start.
    loops: usize,
}

/// The member that the tag names, and then those that no tag selects.
#[derive(Clone)]
struct Members<'g> {
    union: &'g Union,
    tagged: Option<usize>,
    untagged: std::slice::Iter<'g, usize>,
}

impl Iterator for Members<'_> {
    type Item = NodeId;

    fn next(&mut self) -> Option<NodeId> {
        self.tagged.take().or_else(|| self.untagged.next().copied()).map(|index| self.union.members[index].node)
    }
}

impl<'g> Fitter<'g> {
    /// Gives the member to fit the value to. If that is only a trial, [`end_trial`](Self::end_trial) must follow.
    pub(super) fn union(&mut self, value: Loose<'_>, id: NodeId, union: &'g Union) -> Option<NodeId> {
        let mut members = Members { union, tagged: self.tagged_member(value, union), untagged: union.untagged.iter() };
        let Some(member) = members.next() else {
            self.reshaped(value, id);
            return None;
        };
        if members.clone().next().is_some() {
            let place = (value.index as u32, id, self.memory.wrapped == Some(value.index));
            if let Some(known) = self.memory.decisions.get(place) {
                return Some(self.follow(known));
            }
            let (start, loops) = (self.draft.mark(), self.memory.loops.len());
            self.trials.push(Trial { place, member, later_members: members, best: None, start, loops });
        }
        Some(member)
    }

    /// Weighs what the innermost trial has written, and gives the member to fit next: another to try, or the winner.
    pub(super) fn end_trial(&mut self, value: Loose<'_>) -> Option<NodeId> {
        let &Trial { place, member, best, start, loops, .. } = self.trials.last()?;
        self.memory.loops.truncate(loops);
        let (rank, decision) = (Rank::of(self.draft.cost_since(&start)), Decision { member, is_tied: false });
        if rank == Rank::default() {
            // No other member could beat it, so what it wrote stays.
            self.conclude(value, place, decision);
            return None;
        }
        let best = match best {
            Some(best) if rank > best.0 => best,
            Some((best, earlier)) if rank == best => {
                let may_differ = !rank.is_misfit && rank.is_changed;
                let is_tied = earlier.is_tied || may_differ && !self.writes_the_same(value, earlier.member, &start);
                (best, Decision { is_tied, ..earlier })
            }
            _ => (rank, decision),
        };
        let trial = self.trials.last_mut()?;
        if let Some(member) = trial.later_members.next() {
            (trial.member, trial.best) = (member, Some(best));
            self.draft.rewind(&start);
            return Some(member);
        }
        self.conclude(value, place, best.1);
        if best.1.member == member && !best.1.is_tied && !rank.is_misfit {
            return None;
        }
        self.draft.rewind(&start);
        Some(self.follow(best.1))
    }

    fn conclude(&mut self, value: Loose<'_>, place: Place, decision: Decision) {
        self.trials.pop();
        if !self.trials.is_empty() {
            self.memory.decisions.insert(value, place, decision);
        }
    }

    fn follow(&mut self, decision: Decision) -> NodeId {
        if decision.is_tied {
            let message = || "after repair it fits more than one alternative, with different values".to_owned();
            self.draft.refuse(ErrorKind::Ambiguous, message);
        }
        decision.member
    }

    /// Whether `member` gives what was written since `start`. It is fitted again, since each level would keep a copy.
    #[cold]
    fn writes_the_same(&mut self, value: Loose<'_>, member: NodeId, start: &Mark) -> bool {
        let other = self.draft.json.split_off(start.at);
        self.draft.rewind(start);
        self.fit(value, member);
        same_json(&other, &self.draft.json[start.at..])
    }

    pub(super) fn tagged_member(&self, value: Loose<'_>, union: &Union) -> Option<usize> {
        let (tag, other) = match (&union.selector, value.token()) {
            (Selector::Nowhere, _) | (_, Token::List) => return None,
            (Selector::Outside, Token::Object) => (value.children().next()?, None),
            (Selector::Outside, _) => (value, union.other),
            (Selector::Field(name), _) => {
                let tag =
                    |is_key: fn(&str, &str) -> bool| value.members().find(|(key, _)| is_key(&key.text(), &name.name));
                let (_, tag) = tag(str::eq).or_else(|| tag(is_alike))?;
                key_of_null(tag).map_or((tag, union.other), |key| (key, None))
            }
        };
        let name = (!tag.is_container()).then(|| tag.text())?;
        union.names.find(&name).or(other.filter(|_| tag.is_quoted())).or_else(|| {
            let tagged = union.members.iter().enumerate().filter(|(index, _)| !union.untagged.contains(index));
            let rust_names =
                || Found::among(undecorated(&name), tagged.map(|(index, member)| (&*member.rust_name, index)));
            Found::among(undecorated(&name), union.names.iter()).or_else(rust_names).one().or(other)
        })
    }
}
