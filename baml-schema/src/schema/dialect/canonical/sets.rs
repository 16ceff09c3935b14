//! A schema as a graph of sets of JSON values.

use crate::graph::NodeId;
use crate::schema::dialect::keywords::drop_width_bounds;
use crate::schema::neutral::literal_value;
use crate::schema::{Document, Keywords, Object, Rest, Schema, Shape, Span};
use serde_json::{Number, Value};
use std::cmp::Ordering;
use std::collections::{BTreeMap, HashMap, HashSet};

/// An index into [`Sets::sets`].
pub(super) type SetId = usize;
/// An index into [`Sets::members`].
pub(super) type MemberId = usize;

pub(super) struct Sets {
    pub root: SetId,
    pub sets: Vec<Set>,
    pub members: Vec<Member>,
}

/// A union. With nothing in it, it has no values.
#[derive(Clone, Default)]
pub(super) struct Set {
    /// Distinct, and sorted by [`compare_constants`].
    pub constants: Vec<Value>,
    pub members: Vec<MemberId>,
}

/// Values of one kind.
pub(super) struct Member {
    pub form: Form,
    pub keywords: Keywords,
}

pub(super) enum Form {
    Any,
    Number,
    String,
    Integer,
    /// `prefix` is `None` for a list.
    Array {
        prefix: Option<Vec<SetId>>,
        rest: SetId,
    },
    /// `properties` is `None` for a map, and `keys` when any string will do.
    Object {
        properties: Option<BTreeMap<String, Property>>,
        keys: Option<SetId>,
        rest: SetId,
    },
}

#[derive(Clone, Copy)]
pub(super) struct Property {
    pub values: SetId,
    pub required: bool,
}

/// The kinds of value, in the order that a union lists them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    Null,
    Bool,
    Number,
    String,
    Integer,
    Array,
    Object,
    Any,
}

impl Set {
    pub fn is_empty(&self) -> bool {
        self.constants.is_empty() && self.members.is_empty()
    }
}

impl Kind {
    pub fn of(constant: &Value) -> Kind {
        match constant {
            Value::Null => Kind::Null,
            Value::Bool(_) => Kind::Bool,
            Value::Number(_) => Kind::Number,
            _ => Kind::String,
        }
    }
}

impl Form {
    pub fn kind(&self) -> Kind {
        match self {
            Form::Any => Kind::Any,
            Form::Number => Kind::Number,
            Form::String => Kind::String,
            Form::Integer => Kind::Integer,
            Form::Array { .. } => Kind::Array,
            Form::Object { .. } => Kind::Object,
        }
    }

    /// The sets inside it. The last is `rest`.
    pub fn children(&self) -> Vec<SetId> {
        match self {
            Form::Array { prefix, rest } => prefix.iter().flatten().chain([rest]).copied().collect(),
            Form::Object { properties, keys, rest } => {
                let values = properties.iter().flatten().map(|(_, property)| property.values);
                values.chain(*keys).chain([*rest]).collect()
            }
            _ => Vec::new(),
        }
    }
}

pub(super) fn compare_numbers(a: &Number, b: &Number) -> Ordering {
    let double = |number: &Number| number.as_f64().unwrap_or(0.0);
    let whole = |number: &Number| number.as_i128().unwrap_or(double(number) as i128);
    double(a).partial_cmp(&double(b)).unwrap_or(Ordering::Equal).then_with(|| whole(a).cmp(&whole(b)))
}

/// `-0` is a constant of its own, and comes before `0`.
pub(super) fn compare_constants(a: &Value, b: &Value) -> Ordering {
    match (a, b) {
        (Value::Bool(a), Value::Bool(b)) => a.cmp(b),
        (Value::String(a), Value::String(b)) => a.cmp(b),
        (Value::Number(a), Value::Number(b)) => compare_numbers(a, b).then(b.is_f64().cmp(&a.is_f64())),
        _ => Kind::of(a).cmp(&Kind::of(b)),
    }
}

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
    constants.sort_by(compare_constants);
    constants.dedup_by(|a, b| compare_constants(a, b).is_eq());
}

const NEVER: SetId = 0;
const ANY: SetId = 1;

struct Builder<'a> {
    definitions: HashMap<NodeId, &'a Schema>,
    sets: Sets,
    known: HashMap<(*const Schema, NullIs), SetId>,
    unbuilt: Vec<(SetId, &'a Schema, NullIs)>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum NullIs {
    Value,
    Absence,
    /// A value, whether or not the schema has it.
    Added,
}

impl Sets {
    pub fn of(document: &Document) -> Sets {
        let any = Member { form: Form::Any, keywords: Keywords::default() };
        let sets = vec![Set::default(), Set { constants: Vec::new(), members: vec![0] }];
        let mut builder = Builder {
            definitions: document.definitions.iter().map(|entry| (entry.node, &entry.schema)).collect(),
            sets: Sets { root: NEVER, sets, members: vec![any] },
            known: HashMap::new(),
            unbuilt: Vec::new(),
        };
        builder.sets.root = builder.set(&document.root, NullIs::Value);
        while let Some((id, schema, null)) = builder.unbuilt.pop() {
            builder.sets.sets[id] = builder.build(schema, null);
        }
        builder.sets
    }
}

impl<'a> Builder<'a> {
    fn set(&mut self, schema: &'a Schema, null: NullIs) -> SetId {
        // All uses of a definition share its set, and all that add null to it share another.
        let is_plain = |schema: &Schema| schema.keywords == Keywords::default();
        let definition = |schema: &Schema| match schema.shape {
            Shape::Ref(id) if is_plain(schema) => Some(self.definitions[&id]),
            _ => None,
        };
        let (schema, null) = match &schema.shape {
            Shape::AnyOf(members) if null == NullIs::Value && is_plain(schema) => match &members[..] {
                [value, Schema { shape: Shape::Null, .. }] => definition(value).map(|value| (value, NullIs::Added)),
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
    fn keys(&mut self, key: &'a Schema, object: &Object) -> SetId {
        let mut set = self.build(key, NullIs::Value);
        set.constants.extend(object.properties.iter().flatten().map(|property| Value::from(&*property.name)));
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
                Shape::AnyOf(members) => pending.extend(members.iter().map(|member| (member, keywords.clone()))),
                Shape::Ref(id) if keywords != Keywords::default() || seen.insert(id) => {
                    pending.push((self.definitions[id], keywords))
                }
                Shape::Null if null == NullIs::Absence => {}
                shape => self.add(shape, keywords, &mut set),
            }
        }
        sort_constants(&mut set.constants);
        set
    }

    fn add(&mut self, shape: &'a Shape, mut keywords: Keywords, set: &mut Set) {
        let listed = |values: Vec<Value>| {
            values.into_iter().filter(|value| keywords.allowed.as_ref().is_none_or(|allowed| allowed.contains(value)))
        };
        let form = match shape {
            Shape::Never | Shape::AnyOf(_) | Shape::Ref(_) => return,
            Shape::Null => return set.constants.push(Value::Null),
            Shape::Literal(literal) => return set.constants.push(literal_value(literal)),
            Shape::Bool => return set.constants.extend(listed(vec![false.into(), true.into()])),
            Shape::Enum(choices) => {
                return set
                    .constants
                    .extend(listed(choices.values.iter().map(|(name, _)| name.as_str().into()).collect()));
            }
            Shape::Any => return set.members.push(self.sets.sets[ANY].members[0]),
            Shape::Number => Form::Number,
            Shape::Integer => Form::Integer,
            Shape::String | Shape::BigInt | Shape::JsonText => Form::String,
            Shape::List(item) => Form::Array { prefix: None, rest: self.set(item, NullIs::Value) },
            Shape::Tuple { items, required } => {
                keywords.items.min = Some(*required as u64);
                let prefix = items.iter().map(|item| self.set(item, NullIs::Value)).collect();
                Form::Array { prefix: Some(prefix), rest: NEVER }
            }
            Shape::Object(object) => {
                let properties = object.properties.as_ref().map(|properties| {
                    let entry = |property: &'a crate::schema::Property| {
                        let null = if property.omits_null { NullIs::Absence } else { NullIs::Value };
                        let values = self.set(&property.schema, null);
                        (property.name.clone(), Property { values, required: property.required })
                    };
                    properties.iter().map(entry).collect()
                });
                let (keys, rest) = match &object.rest {
                    Rest::Open => (None, ANY),
                    Rest::Closed => (None, NEVER),
                    Rest::Map { key, value } => {
                        let says_more =
                            |key: &&Schema| key.shape != Shape::String || key.keywords != Keywords::default();
                        let keys = key.as_deref().filter(says_more).map(|key| self.keys(key, object));
                        (keys, self.set(value, NullIs::Value))
                    }
                };
                Form::Object { properties, keys, rest }
            }
        };
        let allowed = keywords.allowed.take_if(|_| keywords.patterns.is_empty());
        let mut member = Member { form, keywords };
        match allowed {
            Some(allowed) => set.constants.extend(allowed.into_iter().filter(|value| member.is_within_bounds(value))),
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
    let both = |a: Span, b: Span| Span { min: a.min.max(b.min), max: a.max.into_iter().chain(b.max).min() };
    Keywords {
        items: both(keywords.items, outer.items),
        properties: both(keywords.properties, outer.properties),
        unique: keywords.unique || outer.unique,
        ..keywords
    }
}

/// Removes the traces of how the keywords were declared.
fn tidy(keywords: &mut Keywords) {
    drop_width_bounds(keywords, u32::MAX);
    for bound in keywords.minimum.iter_mut().chain(&mut keywords.maximum) {
        bound.value = plain_number(&bound.value);
    }
    keywords.patterns.sort();
    sort_constants(&mut keywords.excluded);
    keywords.allowed.iter_mut().for_each(sort_constants);
}
