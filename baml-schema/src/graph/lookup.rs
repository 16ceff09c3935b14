//! Which field a key is, and which member a value names. The exact reader, the fitter and the stream all ask here.

use super::field::{Absent, Field};
use super::key::Key;
use super::kind::{Class, Kind};
use super::likeness::{Found, is_alike, is_among, labelled_option, undecorated, without_accents};
use super::node_id::NodeId;
use super::nodes::{Graph, Node};
use super::variants::{Enum, Tag, Union};
use std::ops::Range;

/// Whether a name counts only as the schema spells it, or also in another letter case, with other separators, or
/// as it is called in Rust.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Matching {
    Exact,
    Lenient,
}

/// The fields that share one object: a class's own, and those of the classes that it flattens.
pub(crate) struct ObjectFields<'g> {
    own: &'g Class,
    flattened: Vec<FlattenedClass<'g>>,
    /// The flattened map that takes the other keys.
    pub rest: Option<NodeId>,
    /// It flattens an enum or an optional, so another object of its class may have other fields.
    pub has_alternatives: bool,
    /// How many flattened enums need a member and were given none.
    pub missing_members: usize,
}

struct FlattenedClass<'g> {
    id: NodeId,
    class: &'g Class,
    /// No optional lies on the way to it.
    is_needed: bool,
}

/// One of the [`ObjectFields`].
#[derive(Clone, Copy)]
pub(crate) struct ObjectField<'g> {
    pub field: &'g Field,
    pub key: &'g Key,
    /// The flattened class that declares it, unless it is the object's own.
    pub declared_in: Option<NodeId>,
    /// Its index in the class that declares it.
    pub index: usize,
    /// Its index among the fields of all the classes. For an own field the two agree.
    pub position: usize,
    /// The object cannot do without it.
    pub is_needed: bool,
}

/// What a key of an object is.
#[derive(Clone, Copy)]
pub(crate) enum KeyMatch<'g> {
    Exact(ObjectField<'g>),
    Respelt(ObjectField<'g>),
    /// A key of this flattened map.
    Rest(NodeId),
    Unknown,
}

impl<'g> ObjectFields<'g> {
    /// The fields of `class` alone.
    #[inline]
    pub fn own(class: &'g Class) -> Self {
        ObjectFields { own: class, flattened: Vec::new(), rest: None, has_alternatives: false, missing_members: 0 }
    }

    /// With what `class` flattens. `members` says which members of a flattened enum count.
    #[inline]
    pub fn all(graph: &'g Graph, class: &'g Class, members: &dyn Fn(&Union) -> Range<usize>) -> Self {
        let mut fields = ObjectFields::own(class);
        if !class.flattened.is_empty() {
            fields.add_flattened(graph, members);
        }
        fields
    }

    fn add_flattened(&mut self, graph: &'g Graph, members: &dyn Fn(&Union) -> Range<usize>) {
        let parts = |class: &'g Class| class.flattened.iter().rev().map(|&index| class.fields[index].edge.to);
        let (mut pending, mut entered): (Vec<_>, _) = (parts(self.own).map(|id| (id, true)).collect(), Vec::new());
        while let Some((id, is_needed)) = pending.pop() {
            let id = graph.resolve(id);
            if entered.contains(&id) {
                continue;
            }
            entered.push(id);
            self.has_alternatives |= matches!(graph[id].kind, Kind::Optional(_) | Kind::Union(_));
            match &graph[id].kind {
                Kind::Class(class) => {
                    self.flattened.push(FlattenedClass { id, class, is_needed });
                    pending.extend(parts(class).map(|id| (id, is_needed)));
                }
                Kind::Optional(inner) => pending.push((inner.to, false)),
                Kind::Map(_) => self.rest = Some(id),
                Kind::Union(union) => {
                    let chosen = &union.members[members(union)];
                    self.missing_members += usize::from(is_needed && chosen.is_empty());
                    pending.extend(chosen.iter().rev().map(|member| (member.node, is_needed)));
                }
                _ => {}
            }
        }
    }

    /// One more than the highest position.
    #[inline]
    pub fn positions(&self) -> usize {
        self.classes().map(|class| class.fields.len()).sum()
    }

    #[inline]
    pub fn classes(&self) -> impl Iterator<Item = &'g Class> {
        std::iter::once(self.own).chain(self.flattened.iter().map(|part| part.class))
    }

    /// The field at `position`, if it has a key.
    #[inline]
    pub fn get(&self, position: usize) -> Option<ObjectField<'g>> {
        let (mut class, mut declared_in, mut is_needed, mut index) = (self.own, None, true, position);
        let mut later = self.flattened.iter();
        while index >= class.fields.len() {
            let part = later.next()?;
            index -= class.fields.len();
            (class, declared_in, is_needed) = (part.class, Some(part.id), part.is_needed);
        }
        let field = &class.fields[index];
        let is_needed = is_needed && field.absent == Absent::Refused;
        Some(ObjectField { field, key: field.key.as_ref()?, declared_in, index, position, is_needed })
    }

    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = ObjectField<'g>> + Clone {
        (0..self.positions()).filter_map(|position| self.get(position))
    }

    /// The fields that `key` is a declared name of. There are several only among the members of a flattened enum.
    #[inline]
    pub fn named(&self, key: &str) -> impl Iterator<Item = ObjectField<'g>> {
        let mut next = 0;
        self.classes().filter_map(move |class| {
            let first = next;
            next += class.fields.len();
            self.get(first + class.names.find(key)?)
        })
    }

    /// What `key` is. Another spelling of a field's name is that field only if the object does not also give it
    /// under a declared name, which `is_given` tells.
    #[inline]
    pub fn field_for(
        &self,
        key: &str,
        matching: Matching,
        is_given: impl FnOnce(ObjectField<'g>) -> bool,
    ) -> KeyMatch<'g> {
        if let Some(field) = self.named(key).next() {
            return KeyMatch::Exact(field);
        }
        match (matching == Matching::Lenient).then(|| self.respelt(key)).flatten() {
            Some(field) if !is_given(field) => KeyMatch::Respelt(field),
            _ => self.rest.map_or(KeyMatch::Unknown, KeyMatch::Rest),
        }
    }

    /// The only field that `key` is another spelling of. Its Rust name counts only if it has no default.
    fn respelt(&self, key: &str) -> Option<ObjectField<'g>> {
        // Beside a map, such a key is the map's, unless a field cannot do without it.
        let open = self.iter().filter(|found| found.is_needed || self.rest.is_none());
        let wire_names = open.clone().map(|found| (&*found.key.name, found.position));
        let required = open.filter(|found| found.field.absent == Absent::Refused && !found.field.rust_name.is_empty());
        let rust_names = required.map(|found| (&*found.field.rust_name, found.position));
        self.get(Found::among(key, wire_names).or_else(|| Found::among(key, rust_names)).one()?)
    }
}

/// How a value names a member of a union.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum NamedBy {
    /// An object's key, which never stands for the `other` member.
    Key,
    String,
    /// Text without quotes, which is the `other` member only if it is like no name.
    BareText,
}

#[derive(Clone, Copy)]
pub(crate) struct MemberMatch {
    pub index: usize,
    /// The name is not spelt as it was declared.
    pub is_respelt: bool,
}

impl Graph {
    /// The member of `union` that `name` selects.
    #[inline]
    pub fn member_for(&self, union: &Union, name: &str, by: NamedBy, matching: Matching) -> Option<MemberMatch> {
        let as_written = |index| MemberMatch { index, is_respelt: false };
        let respelt = |index| MemberMatch { index, is_respelt: true };
        let other_if = |applies: bool| union.other.filter(|_| applies).map(as_written);
        let alike = || {
            let tagged = union.members.iter().enumerate().filter(|(index, _)| !union.untagged.contains(index));
            let (name, rust_names) = (undecorated(name), tagged.map(|(index, member)| (&*member.rust_name, index)));
            Found::among(name, union.names.iter()).or_else(|| Found::among(name, rust_names)).one()
        };
        (union.names.find(name).map(as_written))
            .or_else(|| self.folds_case.then(|| union.names.find_ignoring_case(name))?.map(respelt))
            .or_else(|| other_if(by == NamedBy::String))
            .or_else(|| (matching == Matching::Lenient).then(alike)?.map(respelt))
            .or_else(|| other_if(by == NamedBy::BareText))
    }
}

impl Enum {
    /// The value that `text` is a spelling of, as in `very_negative`, `Mood.Calm` or `(B) the liver`. `node` is the enum's own.
    pub fn value_like(&self, text: &str, node: &Node) -> Option<usize> {
        let search = |name: &str| {
            let rust_names = self.values.iter().enumerate().map(|(index, value)| (&*value.rust_name, index));
            Found::among(name, self.names.iter()).or_else(|| Found::among(name, rust_names))
        };
        let unqualified = || {
            let name = undecorated(text).strip_prefix(&node.name.as_ref()?.text)?;
            name.strip_prefix("::").or_else(|| name.strip_prefix('.'))
        };
        self.names.find(text).or_else(|| self.names.find(undecorated(text))).or_else(|| {
            let found = search(text).or_else(|| search(undecorated(text)));
            let found = found.or_else(|| unqualified().map_or(Found::None, search));
            found.or_else(|| self.unaccented(undecorated(text))).or_else(|| self.option(undecorated(text))).one()
        })
    }

    fn unaccented(&self, text: &str) -> Found {
        let is_accented = |(name, _): &(&str, usize)| !name.is_ascii() || !text.is_ascii();
        let names: Vec<_> =
            self.names.iter().filter(is_accented).map(|(name, index)| (without_accents(name), index)).collect();
        if names.is_empty() {
            return Found::None;
        }
        Found::among(&without_accents(text), names.iter().map(|(name, index)| (&**name, *index)))
    }

    /// The letter that an option starts with, unless its text goes on to offer another or to deny it.
    fn option(&self, text: &str) -> Found {
        let Some((label, rest)) = labelled_option(text) else { return Found::None };
        let words = || rest.split_whitespace();
        let is_other = |word: &str| labelled_option(word).is_some_and(|(other, _)| self.names.find(other).is_some());
        let is_offered = |(word, next): (&str, &str)| word == "or" && self.names.find(undecorated(next)).is_some();
        let goes_on = words().next().is_some_and(|word| is_among(word, &["or", "and", "is", "was", "/", "&"]));
        let is_alone = !goes_on && !words().any(|word| word.contains(')') && is_other(word));
        let is_alone = is_alone && !words().zip(words().skip(1)).any(is_offered);
        if is_alone { Found::among(label, self.names.iter()) } else { Found::None }
    }
}

impl Tag {
    /// Whether `text` is a spelling of it.
    pub fn is_like(&self, text: &str) -> bool {
        is_alike(undecorated(text), &self.name) || self.also.iter().chain([&self.name]).any(|name| is_alike(text, name))
    }
}
