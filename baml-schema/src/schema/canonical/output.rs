//! Sets as JSON Schema. Definitions are numbered in the order of their first use.
//!
//! This is no profile of the speller, which follows a tree of declarations. Sets have none, and any of
//! them may go under `$defs`.

use super::sets::{MemberId, MemberShape, SetId, SetMember, Sets, ValueKind};
use crate::schema::layout::{BYTES_PER_SCHEMA, DefsLayout, MAX_COPIED, Part};
use crate::schema::names::reference;
use serde_json::{Map, Value, json};
use std::collections::HashMap;

/// Past this many schemas inside each other, the next goes under `$defs`. serde_json parses no more than 128 levels.
const MAX_IN_PLACE: usize = 60;

/// What can be written under `$defs`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum SchemaPiece {
    /// A set that is anything but one member alone.
    Union(SetId),
    Member(MemberId),
}

pub(super) fn write(sets: &Sets) -> Value {
    let writer = SetsWriter { sets, definitions: definitions(sets) };
    let mut root = writer.refer(piece(sets, sets.root));
    let mut defined: Vec<(SchemaPiece, usize)> =
        writer.definitions.iter().map(|(&piece, &number)| (piece, number)).collect();
    defined.sort_by_key(|&(_, number)| number);
    if !defined.is_empty() {
        root["$defs"] = defined.into_iter().map(|(piece, number)| (number.to_string(), writer.body(piece))).collect();
    }
    root
}

fn piece(sets: &Sets, id: SetId) -> SchemaPiece {
    match (&sets.sets[id].constants[..], &sets.sets[id].members[..]) {
        ([], [only]) => SchemaPiece::Member(*only),
        _ => SchemaPiece::Union(id),
    }
}

/// The pieces that go under `$defs`, with their numbers.
fn definitions(sets: &Sets) -> HashMap<SchemaPiece, usize> {
    let mut pieces = vec![piece(sets, sets.root)];
    let (mut positions, mut parts) = (HashMap::from([(pieces[0], 0)]), Vec::new());
    while let Some(&next) = pieces.get(parts.len()) {
        let (size, inner): (usize, Vec<SchemaPiece>) = match next {
            SchemaPiece::Union(id) => {
                // The two booleans are written as one type.
                let constants = sets.sets[id].constants.iter().filter(|&constant| constant != true);
                let constants: usize =
                    constants.map(|one| 1 + one.as_str().map_or(0, str::len) / BYTES_PER_SCHEMA).sum();
                (constants.max(1), sets.sets[id].members.iter().copied().map(SchemaPiece::Member).collect())
            }
            SchemaPiece::Member(id) => {
                let size = 1 + sets.members[id].keywords.text_length() / BYTES_PER_SCHEMA;
                (size, sets.members[id].shape.children().into_iter().map(|set| piece(sets, set)).collect())
            }
        };
        let position = |inner: SchemaPiece| {
            *positions.entry(inner).or_insert_with(|| {
                pieces.push(inner);
                pieces.len() - 1
            })
        };
        parts.push(Part { size, uses: inner.into_iter().map(position).collect(), is_defined: false });
    }
    let mut layout = DefsLayout(parts);
    // A cycle is cut where a declaration would cut it: at an enum, else at a struct, else at a list or a map.
    layout.define_cycles(|at| match pieces[at] {
        SchemaPiece::Union(id) => {
            sets.sets[id].members.len() + sets.sets[id].constants.iter().filter(|value| !value.is_null()).count() > 1
        }
        SchemaPiece::Member(_) => false,
    });
    let shape = |at: usize| if let SchemaPiece::Member(id) = pieces[at] { Some(&sets.members[id].shape) } else { None };
    layout.define_cycles(|at| matches!(shape(at), Some(MemberShape::Object { properties: Some(_), .. })));
    layout.define_cycles(|at| shape(at).is_some());
    if layout.copies_more_than(MAX_COPIED) {
        layout.define_repeated();
    }
    layout.define_deep(MAX_IN_PLACE);
    pieces.into_iter().zip(layout.0).filter(|(_, part)| part.is_defined).map(|(piece, _)| piece).zip(0..).collect()
}

struct SetsWriter<'a> {
    sets: &'a Sets,
    definitions: HashMap<SchemaPiece, usize>,
}

impl SetsWriter<'_> {
    fn refer(&self, piece: SchemaPiece) -> Value {
        match self.definitions.get(&piece) {
            Some(number) => json!({ "$ref": reference(&number.to_string()) }),
            None => self.body(piece),
        }
    }

    fn body(&self, written: SchemaPiece) -> Value {
        let set = match written {
            SchemaPiece::Member(id) => {
                return write_member(&self.sets.members[id], &mut |set| self.refer(piece(self.sets, set)));
            }
            SchemaPiece::Union(id) => &self.sets.sets[id],
        };
        let has_both_booleans = set.constants.iter().filter(|constant| constant.is_boolean()).count() == 2;
        let constants = set.constants.iter().filter(|constant| !(has_both_booleans && constant.is_boolean()));
        let mut choices: Vec<(ValueKind, Value)> =
            constants.map(|value| (ValueKind::of(value), json!({ "const": value }))).collect();
        choices.extend(has_both_booleans.then(|| (ValueKind::Bool, json!({ "type": "boolean" }))));
        choices.extend(
            set.members.iter().map(|&id| (self.sets.members[id].shape.kind(), self.refer(SchemaPiece::Member(id)))),
        );
        choices.sort_by_key(|(kind, _)| *kind);
        match choices.len() {
            0 => json!({ "not": {} }),
            1 => choices.remove(0).1,
            _ => Value::from_iter([("anyOf", Value::from_iter(choices.into_iter().map(|(_, choice)| choice)))]),
        }
    }
}

/// `inner` gives the schema of a set inside it.
pub(super) fn write_member(member: &SetMember, inner: &mut dyn FnMut(SetId) -> Value) -> Value {
    let mut out = Map::new();
    let mut put = |key: &str, value: Value| drop(out.insert(key.to_owned(), value));
    match &member.shape {
        MemberShape::Any => {}
        MemberShape::Number => put("type", "number".into()),
        MemberShape::String => put("type", "string".into()),
        MemberShape::Integer => put("type", "integer".into()),
        MemberShape::Array { prefix, rest } => {
            put("type", "array".into());
            // The metaschema wants at least one.
            if let Some(prefix) = prefix.as_ref().filter(|prefix| !prefix.is_empty()) {
                put("prefixItems", prefix.iter().map(|&item| inner(item)).collect());
            }
            put("items", inner(*rest));
        }
        MemberShape::Object { properties, keys, rest } => {
            put("type", "object".into());
            let declared = || properties.iter().flatten();
            if properties.is_some() {
                put("properties", declared().map(|(name, property)| (name, inner(property.values))).collect());
                put(
                    "required",
                    declared().filter(|(_, property)| property.required).map(|(name, _)| &**name).collect(),
                );
            }
            keys.iter().for_each(|&keys| put("propertyNames", inner(keys)));
            put("additionalProperties", inner(*rest));
        }
    }
    member.keywords.write(&mut put);
    out.into()
}
