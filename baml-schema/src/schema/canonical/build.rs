//! From a [`SchemaTree`] to sets of values.

use super::bounds::is_within_bounds;
use super::sets::{MemberShape, Set, SetId, SetMember, SetProperty, Sets, compare_constants};
use crate::constraint::{Keywords, LengthRange};
use crate::schema::tree::{JsonShape, ObjectSchema, OtherKeys, Property, Schema, SchemaTree};
use crate::sort;
use serde_json::{Number, Value};
use std::collections::{HashMap, HashSet};

/// `1.0` is written `1`.
fn plain_number(number: &Number) -> Number {
    let is_whole = |double: &f64| double.fract() == 0.0 && double.to_bits() != (-0.0f64).to_bits();
    let whole = number.as_f64().filter(|double| number.is_f64() && is_whole(double));
    whole.and_then(|double| Number::from_i128(double as i128)).unwrap_or_else(|| number.clone())
}

fn sort_constants(constants: &mut Vec<Value>) {
    for constant in constants.iter_mut() {
        if let Value::Number(number) = constant {
            *number = plain_number(number);
        }
    }
    sort::by(constants, compare_constants);
    constants.dedup_by(|a, b| compare_constants(a, b).is_eq());
}

const NEVER: SetId = 0;
const ANY: SetId = 1;

struct SetsBuilder<'a> {
    tree: &'a SchemaTree,
    sets: Sets,
    /// The set for each schema met so far, by its address.
    known: HashMap<(*const Schema, NullIs), SetId>,
    unbuilt: Vec<(SetId, &'a Schema, NullIs)>,
}

/// What null means where a schema is used.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum NullIs {
    Value,
    Absence,
    /// A value, whether or not the schema has it.
    Added,
}

pub(super) fn sets_of(tree: &SchemaTree) -> Sets {
    let any = SetMember { shape: MemberShape::Any, keywords: Keywords::default() };
    let sets = vec![Set::default(), Set { constants: Vec::new(), members: vec![0] }];
    let mut builder = SetsBuilder {
        tree,
        sets: Sets { root: NEVER, sets, members: vec![any] },
        known: HashMap::new(),
        unbuilt: Vec::new(),
    };
    builder.sets.root = builder.set(&tree.root, NullIs::Value);
    while let Some((id, schema, null)) = builder.unbuilt.pop() {
        builder.sets.sets[id] = builder.build(schema, null);
    }
    builder.sets
}

impl<'a> SetsBuilder<'a> {
    fn set(&mut self, schema: &'a Schema, null: NullIs) -> SetId {
        // All uses of a definition share its set, and all that add null to it share another.
        let is_plain = |schema: &Schema| schema.keywords == Keywords::default();
        let definition = |schema: &Schema| match schema.shape {
            JsonShape::Ref(id) if is_plain(schema) => Some(&self.tree[id].schema),
            _ => None,
        };
        let (schema, null) = match &schema.shape {
            JsonShape::AnyOf(members) if null == NullIs::Value && is_plain(schema) => match &members[..] {
                [value, Schema { shape: JsonShape::Null, .. }] => definition(value).map(|value| (value, NullIs::Added)),
                _ => None,
            },
            _ => definition(schema).map(|value| (value, null)),
        }
        .unwrap_or((schema, null));
        *self.known.entry((schema, null)).or_insert_with(|| {
            self.sets.sets.push(Set::default());
            self.unbuilt.push((self.sets.sets.len() - 1, schema, null));
            self.sets.sets.len() - 1
        })
    }

    /// `propertyNames` applies to the declared properties too.
    fn keys(&mut self, key: &'a Schema, object: &ObjectSchema) -> SetId {
        let mut set = self.build(key, NullIs::Value);
        set.constants.extend(object.declared().iter().map(|property| Value::from(&*property.name)));
        sort_constants(&mut set.constants);
        self.sets.sets.push(set);
        self.sets.sets.len() - 1
    }

    /// Gathers the members of a union, through inner unions and definitions.
    fn build(&mut self, schema: &'a Schema, null: NullIs) -> Set {
        let (mut set, mut seen) = (Set::default(), HashSet::new());
        set.constants.extend((null == NullIs::Added).then_some(Value::Null));
        let mut pending = vec![(schema, Keywords::default())];
        while let Some((schema, outer)) = pending.pop() {
            let keywords = narrowed(schema.keywords.clone(), &outer);
            match &schema.shape {
                JsonShape::AnyOf(members) => pending.extend(members.iter().map(|member| (member, keywords.clone()))),
                JsonShape::Ref(id) if keywords != Keywords::default() || seen.insert(*id) => {
                    pending.push((&self.tree[*id].schema, keywords))
                }
                JsonShape::Null if null == NullIs::Absence => {}
                shape => self.add(shape, keywords, &mut set),
            }
        }
        sort_constants(&mut set.constants);
        set
    }

    fn add(&mut self, shape: &'a JsonShape, mut keywords: Keywords, set: &mut Set) {
        let mut add_if_allowed = |value: Value| {
            if keywords.allowed.as_ref().is_none_or(|allowed| allowed.contains(&value)) {
                set.constants.push(value);
            }
        };
        let shape = match shape {
            JsonShape::Never | JsonShape::AnyOf(_) | JsonShape::Ref(_) => return,
            JsonShape::Null => return set.constants.push(Value::Null),
            JsonShape::Literal(literal) => return set.constants.push(literal.to_json()),
            JsonShape::Bool => return [false, true].iter().for_each(|&value| add_if_allowed(value.into())),
            JsonShape::Enum(choices) => {
                return choices.values.iter().for_each(|(name, _)| add_if_allowed(name.as_str().into()));
            }
            JsonShape::Any | JsonShape::Verbatim(_) => return set.members.push(self.sets.sets[ANY].members[0]),
            JsonShape::Number => MemberShape::Number,
            JsonShape::Integer => MemberShape::Integer,
            JsonShape::String | JsonShape::BigInt | JsonShape::JsonText => MemberShape::String,
            JsonShape::List(item) => MemberShape::Array { prefix: None, rest: self.set(item, NullIs::Value) },
            JsonShape::Tuple { items, required } => {
                keywords.items.min = Some(*required as u64);
                let prefix = items.iter().map(|item| self.set(item, NullIs::Value)).collect();
                MemberShape::Array { prefix: Some(prefix), rest: NEVER }
            }
            JsonShape::Object(object) => {
                let properties = object.properties.as_ref().map(|properties| {
                    let entry = |property: &'a Property| {
                        let null = if property.omits_null { NullIs::Absence } else { NullIs::Value };
                        let values = self.set(&property.schema, null);
                        (property.name.clone(), SetProperty { values, required: property.required })
                    };
                    let mut entries: Vec<_> = properties.iter().map(entry).collect();
                    sort::by(&mut entries, |a, b| a.0.cmp(&b.0));
                    entries
                });
                let (keys, rest) = match &object.rest {
                    OtherKeys::Open => (None, ANY),
                    OtherKeys::Closed => (None, NEVER),
                    OtherKeys::Map { key, value } => {
                        let says_more =
                            |key: &&Schema| key.shape != JsonShape::String || key.keywords != Keywords::default();
                        let keys = key.as_deref().filter(says_more).map(|key| self.keys(key, object));
                        (keys, self.set(value, NullIs::Value))
                    }
                };
                MemberShape::Object { properties, keys, rest }
            }
        };
        let allowed = keywords.allowed.take_if(|_| keywords.patterns.is_empty());
        let mut member = SetMember { shape, keywords };
        match allowed {
            Some(allowed) => {
                set.constants.extend(allowed.into_iter().filter(|value| is_within_bounds(value, &member.keywords)))
            }
            None => {
                tidy(&mut member.keywords);
                set.members.push(self.sets.members.len());
                self.sets.members.push(member);
            }
        }
    }
}

/// Adds what a holder says of a list or a map that is defined elsewhere.
fn narrowed(keywords: Keywords, outer: &Keywords) -> Keywords {
    let both = |mut own: LengthRange, outer: LengthRange| {
        own.lower_max(outer.max);
        LengthRange { min: own.min.max(outer.min), ..own }
    };
    Keywords {
        items: both(keywords.items, outer.items),
        properties: both(keywords.properties, outer.properties),
        unique: keywords.unique || outer.unique,
        ..keywords
    }
}

/// Removes the traces of how the keywords were declared.
fn tidy(keywords: &mut Keywords) {
    keywords.drop_width_bounds(u32::MAX);
    for bound in keywords.minimum.iter_mut().chain(&mut keywords.maximum) {
        bound.value = plain_number(&bound.value);
    }
    sort::by(&mut keywords.patterns, Ord::cmp);
    sort_constants(&mut keywords.excluded);
    keywords.allowed.iter_mut().for_each(sort_constants);
}
