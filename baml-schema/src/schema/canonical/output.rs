//! Sets as JSON Schema. Definitions are numbered in the order of their first use.
//!
//! This is no profile of the speller, which follows a tree of declarations. Sets have none, and any of
//! them may go under `$defs`.

use super::sets::{MemberId, MemberShape, SetId, SetMember, Sets, ValueKind};
use crate::json::entry;
use crate::schema::layout::{BYTES_PER_SCHEMA, DefsLayout, MAX_COPIED, Part};
use crate::schema::names::reference;
use crate::sort;
use serde_json::{Map, Value};

/// Past this many schemas inside each other, the next goes under `$defs`. serde_json parses no more than 128 levels.
const MAX_IN_PLACE: usize = 60;

/// What can be written under `$defs`.
#[derive(Clone, Copy)]
enum SchemaPiece {
    /// A set that is anything but one member alone.
    Union(SetId),
    Member(MemberId),
}

/// A number for some of the pieces.
struct PieceMap {
    unions: Vec<Option<usize>>,
    members: Vec<Option<usize>>,
}

impl PieceMap {
    fn new(sets: &Sets) -> PieceMap {
        PieceMap { unions: vec![None; sets.sets.len()], members: vec![None; sets.members.len()] }
    }

    fn get(&self, piece: SchemaPiece) -> Option<usize> {
        match piece {
            SchemaPiece::Union(id) => self.unions[id],
            SchemaPiece::Member(id) => self.members[id],
        }
    }

    fn insert(&mut self, piece: SchemaPiece, number: usize) {
        match piece {
            SchemaPiece::Union(id) => self.unions[id] = Some(number),
            SchemaPiece::Member(id) => self.members[id] = Some(number),
        }
    }
}

pub(super) fn write(sets: &Sets) -> Value {
    let (defined, mut numbers) = (definitions(sets), PieceMap::new(sets));
    defined.iter().enumerate().for_each(|(number, &piece)| numbers.insert(piece, number));
    let writer = SetsWriter { sets, numbers };
    let mut root = writer.refer(piece(sets, sets.root));
    for (number, &piece) in defined.iter().enumerate() {
        root["$defs"][number.to_string()] = writer.body(piece);
    }
    root
}

fn piece(sets: &Sets, id: SetId) -> SchemaPiece {
    match (&sets.sets[id].constants[..], &sets.sets[id].members[..]) {
        ([], [only]) => SchemaPiece::Member(*only),
        _ => SchemaPiece::Union(id),
    }
}

/// The pieces that go under `$defs`, in order.
fn definitions(sets: &Sets) -> Vec<SchemaPiece> {
    let mut pieces = vec![piece(sets, sets.root)];
    let (mut positions, mut parts) = (PieceMap::new(sets), Vec::new());
    positions.insert(pieces[0], 0);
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
            positions.get(inner).unwrap_or_else(|| {
                positions.insert(inner, pieces.len());
                pieces.push(inner);
                pieces.len() - 1
            })
        };
        parts.push(Part { size, uses: inner.into_iter().map(position).collect(), is_defined: false });
    }
    let mut layout = DefsLayout(parts);
    // A cycle is cut where a declaration would cut it: at an enum, else at a struct, else at a list or a map.
    layout.define_cycles(&|at| match pieces[at] {
        SchemaPiece::Union(id) => {
            sets.sets[id].members.len() + sets.sets[id].constants.iter().filter(|value| !value.is_null()).count() > 1
        }
        SchemaPiece::Member(_) => false,
    });
    let shape = |at: usize| if let SchemaPiece::Member(id) = pieces[at] { Some(&sets.members[id].shape) } else { None };
    layout.define_cycles(&|at| matches!(shape(at), Some(MemberShape::Object { properties: Some(_), .. })));
    layout.define_cycles(&|at| shape(at).is_some());
    if layout.copies_more_than(MAX_COPIED) {
        layout.define_repeated();
    }
    layout.define_deep(MAX_IN_PLACE);
    (0..pieces.len()).filter(|&at| layout.0[at].is_defined).map(|at| pieces[at]).collect()
}

struct SetsWriter<'a> {
    sets: &'a Sets,
    /// Those of the pieces that go under `$defs`.
    numbers: PieceMap,
}

impl SetsWriter<'_> {
    fn refer(&self, piece: SchemaPiece) -> Value {
        match self.numbers.get(piece) {
            Some(number) => entry("$ref", reference(&number.to_string()).into()),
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
            constants.map(|value| (ValueKind::of(value), entry("const", value.clone()))).collect();
        choices.extend(has_both_booleans.then(|| (ValueKind::Bool, entry("type", "boolean".into()))));
        choices.extend(
            set.members.iter().map(|&id| (self.sets.members[id].shape.kind(), self.refer(SchemaPiece::Member(id)))),
        );
        sort::by_key(&mut choices, |(kind, _)| *kind);
        match choices.len() {
            0 => entry("not", Map::new().into()),
            1 => choices.remove(0).1,
            _ => entry("anyOf", choices.into_iter().map(|(_, choice)| choice).collect()),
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
            if let Some(properties) = properties {
                let (mut schemas, mut required) = (Map::new(), Vec::new());
                for (name, property) in properties {
                    schemas.insert(name.clone(), inner(property.values));
                    if property.required {
                        required.push(name.as_str().into());
                    }
                }
                put("properties", schemas.into());
                put("required", Value::Array(required));
            }
            keys.iter().for_each(|&keys| put("propertyNames", inner(keys)));
            put("additionalProperties", inner(*rest));
        }
    }
    member.keywords.write(&mut put);
    out.into()
}
