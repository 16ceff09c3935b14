//! Classes: which field each key means.

use super::Fitter;
use super::verbatim::{Members, Written};
use crate::graph::{Absent, Class, Field, Key, Kind, Map, NodeId, Null, Union};
use crate::reply::repair::Fix;
use crate::reply::spelling::{Found, is_alike, is_among};
use crate::reply::syntax::{Loose, Token, Word};

/// A field of an open object.
pub(super) struct Slot<'g> {
    field: &'g Field,
    key: &'g Key,
    is_needed: bool,
    written: Option<Written>,
}

/// An open object.
struct Layout<'g> {
    /// Where its fields start among those of all open objects.
    first: usize,
    /// The flattened map that takes the other keys.
    rest: Option<&'g Map>,
    /// The content keys of its unit variants, which serde takes with null.
    unused_contents: Vec<std::sync::Arc<str>>,
    /// For each field, whether the object has its exact key. Worked out at the first key that is not exact.
    is_spelt: Option<Vec<bool>>,
}

/// The field that `name` is another spelling of. The Rust name counts only where the field is needed.
pub(in crate::reply) fn find_field<'g>(name: &str, fields: impl Iterator<Item = (usize, &'g Field)> + Clone) -> Found {
    let wire_names = fields.clone().filter_map(|(index, field)| Some((&*field.key.as_ref()?.name, index)));
    let needed = fields.filter(|(_, field)| field.absent == Absent::Refused && !field.rust_name.is_empty());
    Found::among(name, wire_names)
        .or_else(|| Found::among(name, needed.map(|(index, field)| (&*field.rust_name, index))))
}

impl Slot<'_> {
    #[inline]
    fn is_named(&self, name: &str) -> bool {
        self.key.is(name)
    }
}

impl<'g> Fitter<'g> {
    #[inline(never)]
    pub(super) fn object(&mut self, value: Loose<'_>, class: &'g Class) {
        let mut layout = Layout { first: self.fields.len(), rest: None, unused_contents: Vec::new(), is_spelt: None };
        self.gather_class(value, class, true, &mut layout, &mut Vec::new());
        let (mut others, mut next, start) = (None, layout.first, self.draft.json.len());
        self.enclosed(['{', '}'], |fitter| {
            for (key, member) in value.members() {
                // Keys mostly come as declared.
                let is_next = key.token() != Token::Escaped
                    && fitter.fields.get(next).is_some_and(|slot| slot.key.name.as_bytes() == key.bytes());
                let found = if is_next { Some((next, None)) } else { fitter.find_slot(key, value, &mut layout) };
                match (found, layout.rest) {
                    (Some((index, respelling)), _) => {
                        match fitter.fields[index].written.clone() {
                            None => fitter.fields[index].written = Some(fitter.field(index, key, respelling, member)),
                            Some(first) => fitter.repeated_field(index, &first, key, member),
                        }
                        next = index + 1;
                    }
                    (None, _) if fitter.is_stray_null(key, member, class, &layout) => {
                        fitter.draft.coerce_at(start, Fix::NullContent);
                    }
                    (None, Some(map)) => fitter.entry(key, member, map, others.get_or_insert_with(Members::new)),
                    (None, None) => {
                        fitter.draft.cost.unread_keys += 1;
                        fitter.draft.cost.misfits += usize::from(class.closed);
                        fitter.copy_member(key, member, others.get_or_insert_with(Members::new));
                    }
                }
            }
        });
        let missing = self.fields.drain(layout.first..).filter(|slot| slot.is_needed && slot.written.is_none());
        self.draft.cost.misfits += missing.count();
    }

    /// Whether a member is the null content of a unit variant, in an object that has no place for it.
    fn is_stray_null(&self, key: Loose<'_>, value: Loose<'_>, class: &Class, layout: &Layout<'_>) -> bool {
        let is_refused = layout.rest.map_or(class.closed, |map| !self.graph[map.value.to].takes_null());
        is_refused
            && value.word() == Some(Word::Null)
            && layout.unused_contents.iter().any(|content| is_among(&key.text(), &[content]))
    }

    #[cold]
    fn repeated_field(&mut self, index: usize, first: &Written, key: Loose<'_>, value: Loose<'_>) {
        let mark = self.draft.mark();
        let repeat = self.field(index, key, None, value);
        self.drop_repeat(&self.fields[index].key.name, first, &repeat, &mark);
    }

    #[inline(always)]
    fn field(&mut self, index: usize, key: Loose<'_>, respelling: Option<Fix>, value: Loose<'_>) -> Written {
        let Slot { field, key: name, .. } = self.fields[index];
        self.draft.separate();
        let key_at = self.draft.json.len();
        self.draft.note_syntax(key);
        if !key.is_quoted() {
            self.draft.note(Fix::Unquoted);
        }
        if let Some(fix) = respelling {
            self.draft.note(fix);
        }
        self.draft.json.push_str(name.written(true));
        let value_at = self.draft.json.len();
        if field.null == Null::MeansDefault && value.word() == Some(Word::Null) {
            self.draft.literal(value, "null");
        } else {
            self.value(value, field.edge.to);
        }
        self.draft.cost.known_keys += 1;
        Written { key_at, value: value_at..self.draft.json.len() }
    }

    /// The field for a key, and the repair if the key has to be respelt.
    #[inline(never)]
    fn find_slot(&self, key: Loose<'_>, object: Loose<'_>, layout: &mut Layout<'g>) -> Option<(usize, Option<Fix>)> {
        let (name, slots) = (key.text(), &self.fields[layout.first..]);
        let exact = |name: &str| slots.iter().position(|slot| slot.is_named(name));
        if let Some(index) = exact(&name) {
            return Some((layout.first + index, None));
        }
        // Beside a map, a key that is not exact is the map's, unless a field cannot do without it.
        let open = slots.iter().enumerate().filter(|(_, slot)| slot.is_needed || layout.rest.is_none());
        let index = find_field(&name, open.map(|(index, slot)| (index, slot.field))).one()?;
        let is_spelt = layout.is_spelt.get_or_insert_with(|| {
            let mut is_spelt = vec![false; slots.len()];
            object.members().filter_map(|(key, _)| exact(&key.text())).for_each(|index| is_spelt[index] = true);
            is_spelt
        });
        (!is_spelt[index]).then_some((layout.first + index, Some(Fix::Key)))
    }

    /// Lists the fields that `object` may have: the class's own, and those of what it flattens.
    #[inline]
    fn gather_class(
        &mut self,
        object: Loose<'_>,
        class: &'g Class,
        is_needed: bool,
        layout: &mut Layout<'g>,
        entered: &mut Vec<NodeId>,
    ) {
        layout.unused_contents.extend(class.unused_content.clone());
        for field in &class.fields {
            match &field.key {
                Some(key) => {
                    let is_needed = is_needed && field.absent == Absent::Refused;
                    self.fields.push(Slot { field, key, is_needed, written: None });
                }
                None => self.gather(object, field.edge.to, is_needed, layout, entered),
            }
        }
    }

    fn gather(
        &mut self,
        object: Loose<'_>,
        id: NodeId,
        is_needed: bool,
        layout: &mut Layout<'g>,
        entered: &mut Vec<NodeId>,
    ) {
        let id = self.graph.resolve(id);
        if entered.contains(&id) {
            return;
        }
        entered.push(id);
        match &self.graph[id].kind {
            Kind::Class(class) => self.gather_class(object, class, is_needed, layout, entered),
            Kind::Optional(inner) => self.gather(object, inner.to, false, layout, entered),
            Kind::Map(map) => layout.rest = Some(map),
            Kind::Union(union) => match self.flattened_member(object, union) {
                Some(member) => self.gather(object, member, is_needed, layout, entered),
                None => self.draft.cost.misfits += usize::from(is_needed),
            },
            _ => {}
        }
    }

    /// The member that the tag names, or else the first of those that have most of the object's keys.
    fn flattened_member(&self, object: Loose<'_>, union: &Union) -> Option<NodeId> {
        let shared_keys = |&index: &usize| {
            let fields = self.graph[self.graph.resolve(union.members[index].node)].kind.fields();
            let is_field = |name: &str| fields.iter().flat_map(|field| &field.key).any(|key| is_alike(name, &key.name));
            object.members().filter(|(key, _)| is_field(&key.text())).count()
        };
        let closest = || union.untagged.iter().copied().rev().max_by_key(shared_keys);
        self.tagged_member(object, union).or_else(closest).map(|index| union.members[index].node)
    }
}
