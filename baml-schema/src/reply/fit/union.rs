//! Unions: the member that a tag names, or else the one that needs the least repair.
//!
//! This only decides how the value is respelt. The decoder then chooses the member, as it always does.

use super::draft::DraftMark;
use super::fitter::Fitter;
use super::trial::{Decision, MemberRank, MembersToTry, Trial, UnionAt};
use crate::error::ErrorKind;
use crate::graph::likeness::is_alike;
use crate::graph::{Matching, NamedBy, NodeId, Selector, Union};
use crate::reply::same::same_json;
use crate::reply::syntax::{Loose, Token};

/// How a scalar names a member.
pub(in crate::reply) fn named_by(tag: Loose<'_>) -> NamedBy {
    if tag.is_quoted() { NamedBy::String } else { NamedBy::BareText }
}

impl<'g> Fitter<'g> {
    /// Gives the member to fit the value to. If that is only a trial, [`end_trial`](Self::end_trial) must follow.
    #[inline(never)]
    pub(super) fn union(&mut self, value: Loose<'_>, id: NodeId, union: &'g Union) -> Option<NodeId> {
        let mut members =
            MembersToTry { union, tagged: self.tagged_member(value, union), untagged: union.untagged.iter() };
        let Some(member) = members.next() else {
            self.reshaped(value, id);
            return None;
        };
        if members.clone().next().is_some() {
            let place = (value.index as u32, id, self.tree.put_in_list == Some(value.index));
            if let Some(known) = self.tree.decisions.get(place) {
                return Some(self.follow(known));
            }
            let (start, loops) = (self.draft.mark(), self.tree.loops.len());
            self.trials.push(Trial { place, member, later_members: members, best: None, start, loops });
        }
        Some(member)
    }

    /// Weighs what the innermost trial has written, and gives the member to fit next: another to try, or the winner.
    #[inline(never)]
    pub(super) fn end_trial(&mut self, value: Loose<'_>) -> Option<NodeId> {
        let &Trial { place, member, best, start, loops, .. } = self.trials.last()?;
        self.tree.loops.truncate(loops);
        let (rank, decision) = (MemberRank::of(self.draft.cost_since(&start)), Decision { member, is_tied: false });
        if rank == MemberRank::default() {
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

    fn conclude(&mut self, value: Loose<'_>, place: UnionAt, decision: Decision) {
        self.trials.pop();
        if !self.trials.is_empty() {
            self.tree.decisions.insert(value, place, decision);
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
    fn writes_the_same(&mut self, value: Loose<'_>, member: NodeId, start: &DraftMark) -> bool {
        let other = self.draft.json.split_off(start.at);
        self.draft.rewind(start);
        self.fit(value, member);
        same_json(&other, &self.draft.json[start.at..])
    }

    /// The member that the tag of `value` names.
    pub(super) fn tagged_member(&self, value: Loose<'_>, union: &Union) -> Option<usize> {
        let (tag, by) = match (&union.selector, value.token()) {
            (Selector::Nowhere | Selector::Known, _) | (_, Token::List) => return None,
            (Selector::Outside, Token::Object) => (value.children().next()?, NamedBy::Key),
            (Selector::Outside, _) => (value, named_by(value)),
            (Selector::Field(name), _) => {
                let tag =
                    |is_key: fn(&str, &str) -> bool| value.members().find(|(key, _)| is_key(&key.text(), &name.name));
                let (_, tag) = tag(str::eq).or_else(|| tag(is_alike))?;
                tag.key_of_null().map_or((tag, named_by(tag)), |key| (key, NamedBy::Key))
            }
        };
        let name = (!tag.is_container()).then(|| tag.text())?;
        self.graph.member_for(union, &name, by, Matching::Lenient).map(|member| member.index)
    }
}
