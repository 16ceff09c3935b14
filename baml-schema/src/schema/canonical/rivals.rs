//! Finds the members of a union that might cover a given member, so that a wide union is not compared pair by pair.
//!
//! An object can be covered only by one that has room for each of its properties: a tag or a key of its own
//! rules out nearly all.

use super::sets::{MemberId, MemberShape, Set, Sets};
use std::cell::OnceCell;
use std::collections::HashMap;

/// One set's members, by what they have room for.
pub(super) struct Rivals<'a> {
    sets: &'a Sets,
    pub non_objects: Vec<MemberId>,
    objects: Vec<MemberId>,
    /// The objects that take undeclared keys.
    open: Vec<MemberId>,
    by_property: HashMap<&'a str, Room>,
}

/// The objects with room for one property.
#[derive(Default)]
struct Room {
    /// Those that declare it with only constants, by each of those as JSON.
    by_constant: HashMap<String, Vec<MemberId>>,
    /// Those that declare it with more than constants.
    unlisted: Vec<MemberId>,
    open_declarers: usize,
    /// The open ones that do not declare it.
    undeclared: OnceCell<Vec<MemberId>>,
}

impl<'a> Rivals<'a> {
    pub fn new(sets: &'a Sets, set: &Set) -> Self {
        let (objects, non_objects) =
            set.members.iter().partition(|&&id| matches!(sets.members[id].shape, MemberShape::Object { .. }));
        let mut rivals = Rivals { sets, non_objects, objects, open: Vec::new(), by_property: HashMap::new() };
        for &id in &rivals.objects {
            let shape = &sets.members[id].shape;
            let is_open = matches!(shape, MemberShape::Object { rest, .. } if !sets.sets[*rest].is_empty());
            rivals.open.extend(is_open.then_some(id));
            for (name, values) in properties(sets, id) {
                let room = rivals.by_property.entry(name).or_default();
                room.open_declarers += usize::from(is_open);
                if values.members.is_empty() {
                    values
                        .constants
                        .iter()
                        .for_each(|value| room.by_constant.entry(value.to_string()).or_default().push(id));
                } else {
                    room.unlisted.push(id);
                }
            }
        }
        rivals
    }

    /// All that cover `member`, and maybe others, in four lists.
    pub fn of(&self, member: MemberId) -> [&[MemberId]; 4] {
        let is_object = matches!(self.sets.members[member].shape, MemberShape::Object { .. });
        let [listing, unlisted, undeclared] = if is_object { self.objects_for(member) } else { Default::default() };
        [listing, unlisted, undeclared, &self.non_objects]
    }

    /// The objects with room for the property of `member` that the fewest have room for.
    fn objects_for(&self, member: MemberId) -> [&[MemberId]; 3] {
        let (mut fewest, mut best) = (self.objects.len(), None);
        for (name, values) in properties(self.sets, member).filter(|(_, values)| !values.is_empty()) {
            let Some(room) = self.by_property.get(name) else { return [&self.open, &[], &[]] };
            let listing = values.constants.first().and_then(|value| room.by_constant.get(&value.to_string()));
            let listing = listing.map_or(&[][..], Vec::as_slice);
            let count = listing.len() + room.unlisted.len() + self.open.len() - room.open_declarers;
            if count < fewest {
                (fewest, best) = (count, Some((name, room, listing)));
            }
        }
        let Some((name, room, listing)) = best else { return [&self.objects, &[], &[]] };
        let lacks_it = |&id: &MemberId| self.sets.members[id].shape.property(name).is_none();
        [listing, &room.unlisted, room.undeclared.get_or_init(|| self.open.iter().copied().filter(lacks_it).collect())]
    }
}

fn properties(sets: &Sets, member: MemberId) -> impl Iterator<Item = (&str, &Set)> {
    sets.members[member].shape.properties().iter().map(|(name, property)| (&**name, &sets.sets[property.values]))
}
