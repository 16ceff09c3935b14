//! Classes, and what they flatten.

use super::draft::Written;
use super::fitter::Fitter;
use super::plain::OpenObject;
use super::verbatim::WrittenMembers;
use crate::error::ErrorKind;
use crate::graph::likeness::is_alike;
use crate::graph::{Absent, Class, Field, KeyMatch, Kind, Map, Matching, Null, ObjectFields, Source, StandIn, Union};
use crate::reply::repair::Fix;
use crate::reply::syntax::{Loose, Token, Word};
use crate::reply::target::declared_field;
use std::cell::OnceCell;
use std::ops::Range;

pub(super) const NO_KNOWN_KEY: &str = "the object has none of the expected keys";
pub(super) const KEEP_OR_CLEAR: &str = "it could leave the field as it is, or clear it";

impl<'g> Fitter<'g> {
    #[inline(never)]
    pub(super) fn object(&mut self, value: Loose<'_>, class: &'g Class) {
        let fields = ObjectFields::all(self.graph, class, &|union| self.flattened_member(value, union));
        let (first, positions) = (self.fields.len(), fields.positions());
        self.fields.resize(first + positions, None);
        let mut object = OpenObject { start: self.draft.json.len(), first, next: 0, count: 0 };
        let (mut members, mut others, given) = (value.children(), None, OnceCell::new());
        self.enclosed(['{', '}'], |fitter| {
            loop {
                if members.peek(1).is_some_and(|member| !member.is_container()) {
                    fitter.plain_fields(&mut members, class, &mut object);
                }
                let (Some(key), Some(member)) = (members.next(), members.next()) else { return };
                let (position, field, is_respelt) = match declared_field(class, key, object.next) {
                    Some(index) => (index, &class.fields[index], false),
                    None => match field_for(key, value, &fields, &given) {
                        KeyMatch::Exact(found) => (found.position, found.field, false),
                        KeyMatch::Respelt(found) => (found.position, found.field, true),
                        KeyMatch::Rest(_) | KeyMatch::Unknown => {
                            let others = others.get_or_insert_default();
                            fitter.other_member(key, member, class, &fields, object.start, others);
                            continue;
                        }
                    },
                };
                let mark = fitter.fields[first + position].clone().map(|earlier| (earlier, fitter.draft.mark()));
                let written = fitter.field(field, key, is_respelt, member, object.start);
                match (mark, &field.key) {
                    (Some((earlier, mark)), Some(key)) => fitter.drop_repeat(&key.name, &earlier, &written, &mark),
                    _ => (fitter.fields[first + position], object.count) = (Some(written), object.count + 1),
                }
                object.next = position + 1;
            }
        });
        if object.count == 0 && others.is_some() && fields.rest.is_none() && !class.keeps_others {
            self.refuse_if_wrapper(value, &fields, object.start);
        }
        if object.count < positions {
            let absent = (0..positions).filter(|position| self.fields[first + position].is_none());
            self.draft.cost.misfits += absent.filter(|&at| fields.get(at).is_some_and(|field| field.is_needed)).count();
        }
        self.draft.cost.misfits += fields.missing_members;
        self.fields.truncate(first);
    }

    /// An object with none of its fields would decode as an empty one, though they may lie one level down.
    #[cold]
    fn refuse_if_wrapper(&mut self, value: Loose<'_>, fields: &ObjectFields<'_>, start: usize) {
        let mut inner_objects = value.members().map(|(_, inner)| inner).filter(|inner| inner.token() == Token::Object);
        let is_own = |key: Loose<'_>| fields.named(key.raw()).next().is_some() && key.raw() != "type";
        if !fields.iter().any(|field| field.is_needed) && inner_objects.any(|inner| inner.keys().any(is_own)) {
            self.draft.overrules_exact |= self.trials.is_empty();
            self.draft.refuse_at(start, ErrorKind::Shape, || NO_KNOWN_KEY.to_owned());
        }
    }

    /// Writes a member that is no field, in the object that was opened at the offset `start` of the draft.
    #[inline(never)]
    fn other_member<'t>(
        &mut self,
        key: Loose<'t>,
        value: Loose<'t>,
        class: &Class,
        fields: &ObjectFields<'_>,
        start: usize,
        others: &mut WrittenMembers<'t>,
    ) {
        let graph = self.graph;
        let rest = fields.rest.and_then(|id| if let Kind::Map(map) = &graph[id].kind { Some(map) } else { None });
        // serde takes null as the content of a unit variant, even in an object that has no place for it.
        let refuses_null = rest.map_or(class.closed, |map: &Map| !graph[map.value.to].takes_null());
        let mut contents = fields.classes().flat_map(|class| &class.unused_content);
        if refuses_null && value.word() == Some(Word::Null) && contents.any(|name| is_alike(&key.text(), name)) {
            self.draft.coerce_at(start, Fix::NullContent);
        } else if let Some(map) = rest {
            self.entry(key, value, map, others);
        } else {
            self.draft.cost.unread_keys += 1;
            self.draft.cost.misfits += usize::from(class.closed);
            self.copy_member(key, value, others);
        }
    }

    /// Writes a field of the object that was opened at the offset `start` of the draft.
    #[inline]
    fn field(&mut self, field: &Field, key: Loose<'_>, is_respelt: bool, value: Loose<'_>, start: usize) -> Written {
        let key_at = self.draft.key(field, key, start);
        if is_respelt {
            self.draft.note_at(key_at, Fix::Key);
        }
        let value_at = self.draft.json.len();
        let may_be_absence = field.null == Null::MeansDefault || self.is_for_call;
        if !(may_be_absence && self.absence(field, value)) {
            self.held(value, &field.edge);
        }
        self.draft.cost.known_keys += 1;
        Written { key_at, value: value_at..self.draft.json.len() }
    }

    /// Writes a value that asks for the field's default or leaves it out, and says whether it is one.
    #[inline(never)]
    fn absence(&mut self, field: &Field, value: Loose<'_>) -> bool {
        if field.null == Null::MeansDefault && value.word() == Some(Word::Null) {
            self.draft.literal(value, "null");
        } else if let Some(fix) = self.is_for_call.then(|| self.as_absence(field, value)).flatten() {
            self.draft.coerce(fix);
            self.draft.json.push_str("null");
        } else if self.is_for_call && self.would_clear(field, value) {
            self.doubt(value, KEEP_OR_CLEAR);
        } else {
            return false;
        }
        true
    }

    /// The repair by which `value` in a call stands for leaving its field out, if it does.
    fn as_absence(&self, field: &Field, value: Loose<'_>) -> Option<Fix> {
        let is_optional = field.absent == Absent::Reads(StandIn::Nothing);
        match value.word() {
            _ if !self.graph.only_absence_is_empty(field) => None,
            Some(Word::Null) => Some(Fix::NullForAbsent),
            _ => (is_optional && self.is_empty_for_none(value, field.edge.to)).then_some(Fix::EmptyForNone),
        }
    }

    /// Whether `value` is the empty string of a form, in a field whose null and absence differ.
    fn would_clear(&self, field: &Field, value: Loose<'_>) -> bool {
        let is_patch = field.absent == Absent::Reads(StandIn::Nothing) || field.source == Source::Inner;
        let kind = &self.graph[field.edge.to].kind;
        is_patch
            && self.is_empty_for_none(value, if kind.wraps_value() { kind.fields()[0].edge.to } else { field.edge.to })
    }

    /// The member that the tag names, or else the first of those that have most of the object's keys.
    fn flattened_member(&self, object: Loose<'_>, union: &Union) -> Range<usize> {
        let shared_keys = |&index: &usize| {
            let Kind::Class(class) = &self.graph[self.graph.resolve(union.members[index].node)].kind else { return 0 };
            let fields = ObjectFields::own(class);
            let found = object.keys().map(|key| fields.field_for(&key.text(), Matching::Lenient, |_| false));
            found.filter(|found| !matches!(found, KeyMatch::Unknown)).count()
        };
        let closest = || union.untagged.iter().copied().rev().max_by_key(shared_keys);
        self.tagged_member(object, union).or_else(closest).map_or(0..0, |index| index..index + 1)
    }
}

/// What `key` is in `object`. `given` keeps, for each field, whether the object has it under a declared name.
#[inline(never)]
fn field_for<'g>(
    key: Loose<'_>,
    object: Loose<'_>,
    fields: &ObjectFields<'g>,
    given: &OnceCell<Vec<bool>>,
) -> KeyMatch<'g> {
    let survey = || {
        let mut given = vec![false; fields.positions()];
        object.keys().filter_map(|key| fields.named(&key.text()).next()).for_each(|field| given[field.position] = true);
        given
    };
    fields.field_for(&key.text(), Matching::Lenient, |field| given.get_or_init(survey)[field.position])
}
