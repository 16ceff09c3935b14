//! Unions: the member that a tag names, or else the one that needs the least repair.
//!
//! This only decides how the value is respelt. The decoder then chooses the member, as it always does.

use super::Fitter;
use crate::ErrorKind;
use crate::graph::{NodeId, Selector, Union};
use crate::reply::same_json;
use crate::reply::spelling::{Found, is_alike, undecorated};
use crate::reply::syntax::{Loose, Token};

/// A union at a piece, and whether that piece is being put into a list.
pub(super) type Place = (usize, NodeId, bool);

#[derive(Clone, Copy)]
pub(super) struct Decision {
    member: NodeId,
    /// Another member fits as well, and reads the value differently.
    is_tied: bool,
}

impl Fitter<'_> {
    pub(super) fn union(&mut self, value: Loose<'_>, id: NodeId, union: &Union) {
        let tagged = self.tagged_member(value, union);
        let members = tagged.iter().chain(&union.untagged).map(|&index| union.members[index].node);
        let decision = match (members.clone().next(), members.clone().nth(1)) {
            (None, _) => return self.reshaped(value, id),
            (Some(member), None) => Decision { member, is_tied: false },
            (Some(first), Some(_)) => {
                // An outer union fits its value once for each member. Without a record, so would each level below.
                let place = (value.index, id, self.memory.wrapped == Some(value.index));
                let known = self.memory.decisions.get(&place).copied();
                let decision = known.unwrap_or_else(|| self.decide(value, first, members));
                if self.trials > 0 {
                    self.memory.decisions.insert(place, decision);
                }
                decision
            }
        };
        if decision.is_tied {
            let message = || "after repair it fits more than one alternative, with different values".to_owned();
            self.draft.refuse(ErrorKind::Ambiguous, message);
        }
        self.fit(value, decision.member);
    }

    fn decide(&mut self, value: Loose<'_>, first: NodeId, members: impl Iterator<Item = NodeId>) -> Decision {
        let (mut decision, mut best) = (Decision { member: first, is_tied: false }, None::<(_, String)>);
        for member in members {
            let mark = self.draft.mark();
            self.trials += 1;
            self.fit(value, member);
            self.trials -= 1;
            let (cost, json) = (self.draft.cost_since(&mark), &self.draft.json[mark.at..]);
            // A member that takes the value as it is comes first, as it would in exact decoding.
            let is_changed = cost.misfits > 0 || cost.coercions > 0;
            let rank = (cost.misfits > 0, is_changed, cost.misfits + cost.unread_keys, cost.coercions);
            match &best {
                Some((best, _)) if rank > *best => {}
                Some((best, other)) if rank == *best => {
                    decision.is_tied |= cost.misfits == 0 && is_changed && !same_json(json, other);
                }
                _ => (decision, best) = (Decision { member, is_tied: false }, Some((rank, json.to_owned()))),
            }
            self.draft.rewind(&mark);
            if rank == (false, false, 0, 0) && value.is_quoted() {
                break;
            }
        }
        decision
    }

    pub(super) fn tagged_member(&self, value: Loose<'_>, union: &Union) -> Option<usize> {
        let (tag, other) = match (&union.selector, value.token()) {
            (Selector::Nowhere, _) | (_, Token::List) => return None,
            (Selector::Outside, Token::Object) => (value.children().next()?, None),
            (Selector::Outside, _) => (value, union.other),
            (Selector::Field(name), _) => {
                let tag =
                    |is_key: fn(&str, &str) -> bool| value.members().find(|(key, _)| is_key(&key.text(), &name.name));
                (tag(str::eq).or_else(|| tag(is_alike))?.1, union.other)
            }
        };
        let name = (!tag.is_container()).then(|| tag.text())?;
        union.names.find(&name).or(other.filter(|_| tag.is_quoted())).or_else(|| {
            let tagged = union.members.iter().enumerate().filter(|(index, _)| !union.untagged.contains(index));
            let rust_names =
                || Found::among(undecorated(&name), tagged.map(|(index, member)| (member.rust_name, index)));
            Found::among(undecorated(&name), union.names.iter()).or_else(rust_names).one().or(other)
        })
    }
}
