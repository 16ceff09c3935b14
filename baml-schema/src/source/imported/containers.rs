//! Objects and arrays: classes, maps, tuples and lists.

use super::conjunction::Conjunction;
use super::shaper::{BYTES_PER_STEP, Nulls, Position, Shaped, Shaper, TypeUse, note};
use super::vocabulary::is_annotation;
use crate::graph::{Absent, Annotations, Class, Edge, Field, Key, Kind, List, Map, Source, StandIn};
use crate::json::{JsonKinds, member};
use serde_json::Value;
use std::collections::HashMap;

/// The name of a class's other members, where a dialect lists them under a key.
const OTHERS: &str = "other_properties";

/// The properties of an object, in the order that they first appear.
#[derive(Default)]
struct Properties<'d> {
    all: Vec<Property<'d>>,
    positions: HashMap<&'d str, usize>,
}

#[derive(Default)]
struct Property<'d> {
    name: &'d str,
    /// All of these hold.
    schemas: Vec<&'d Value>,
    /// For one that only conditions declare: one of these holds, if it is there at all.
    conditional: Vec<&'d Value>,
    is_required: bool,
}

impl<'d> Properties<'d> {
    fn get(&mut self, name: &'d str) -> &mut Property<'d> {
        let position = *self.positions.entry(name).or_insert(self.all.len());
        if position == self.all.len() {
            self.all.push(Property { name, ..Property::default() });
        }
        &mut self.all[position]
    }
}

impl<'d> Shaper<'d> {
    /// Whether an object lists properties, or admits none. Any other is a map.
    pub fn is_class(&self, object: &Conjunction<'d>) -> bool {
        let lists_any =
            |object: &Conjunction<'d>| declared(object).next().is_some() || required(object).next().is_some();
        let mut conditions = conditions(object).map(|schema| Conjunction::of(self.document, [schema]));
        let admits_none = rest(object).any(|schema| *schema == false) && patterns(object).next().is_none();
        object.values().is_none()
            && (lists_any(object) || admits_none || conditions.any(|condition| declared(&condition).next().is_some()))
    }

    pub fn object(&mut self, object: &Conjunction<'d>, position: Position<'_>) -> Shaped<Kind> {
        if !self.is_class(object) {
            return self.map(object, position);
        }
        let mut fields = Vec::new();
        for property in self.properties(object)?.all {
            let index = fields.len();
            fields.extend(self.field(property, index)?);
        }
        let closed = rest(object).any(|schema| *schema == false);
        let types_others = patterns(object).next().is_some() || !closed && rest(object).any(says_something);
        if types_others {
            let map = self.map(object, Position { depth: 1, ..position })?;
            let edge = Edge::to(self.graph.add(map));
            fields.push(Field { rust_name: OTHERS.into(), ..Field::new(None, Source::Part(fields.len()), edge) });
        }
        Ok(Kind::Class(Class { keeps_others: !closed && !types_others, ..Class::new(fields, closed && !types_others) }))
    }

    fn properties(&mut self, object: &Conjunction<'d>) -> Shaped<Properties<'d>> {
        let mut properties = Properties::default();
        declared(object).for_each(|(name, schema)| properties.get(name).schemas.push(schema));
        required(object).for_each(|name| properties.get(name).is_required = true);
        // A dialect that closes objects would leave no way to give a property that only a condition names.
        for schema in conditions(object) {
            let condition = Conjunction::of(self.document, [schema]);
            self.spend(condition.size() + declared(&condition).count())?;
            declared(&condition).for_each(|(name, schema)| properties.get(name).conditional.push(schema));
            required(&condition).for_each(|name| _ = properties.get(name));
        }
        let dependents = object.all("dependentRequired").filter_map(Value::as_object).flat_map(|all| all.values());
        dependents
            .filter_map(Value::as_array)
            .flatten()
            .filter_map(Value::as_str)
            .for_each(|name| _ = properties.get(name));
        for part in object.parts.iter().filter(|part| member(part, "patternProperties").is_none()) {
            let Some(additional) = member(part, "additionalProperties") else { continue };
            self.spend(properties.all.len())?;
            let others = properties.all.iter_mut().filter(|property| {
                member(part, "properties")
                    .and_then(Value::as_object)
                    .is_none_or(|own| member(own, property.name).is_none())
            });
            others.for_each(|property| property.schemas.push(additional));
        }
        Ok(properties)
    }

    /// `None` for an optional property that admits no value.
    fn field(&mut self, property: Property<'d>, index: usize) -> Shaped<Option<Field>> {
        let Property { name, schemas, conditional, is_required } = property;
        let conditional = if schemas.iter().any(|schema| says_something(schema)) { Vec::new() } else { conditional };
        let conjunction = Conjunction::of(self.document, schemas).and_any_of(conditional);
        if conjunction.kinds == JsonKinds::NONE && !is_required {
            return Ok(None);
        }
        let annotation = |keyword| {
            Some((keyword, conjunction.annotated.iter().find_map(|annotated| member(annotated.schema, keyword))?))
        };
        let default = annotation("default").or_else(|| Some(("default", conjunction.default_of_one_branch()?)));
        let deprecated = annotation("deprecated").filter(|(_, value)| **value == true);
        let TypeUse { node, description } = self.type_of(conjunction, Position { hint: name, depth: 0 })?;
        let null_is_absence = self.nulls == Nulls::MeanAbsence || default.is_some_and(|(_, value)| value.is_null());
        let absent = match self.graph[node].kind {
            _ if is_required => Absent::Refused,
            Kind::Optional(_) | Kind::Null if null_is_absence => Absent::Reads(StandIn::Null),
            _ => Absent::Reads(StandIn::Nothing),
        };
        let mut annotations = Annotations::default();
        for (keyword, value) in default.into_iter().chain(deprecated).filter(|(_, value)| !value.is_null()) {
            annotations.set(keyword, self.copy(value)?);
        }
        self.spend(name.len() / BYTES_PER_STEP)?;
        let key = Key::new(name, &[]);
        let (rust_name, field) = (key.name.clone(), Field::new(Some(key), Source::Part(index), Edge::to(node)));
        Ok(Some(Field { rust_name, description, annotations, absent, required: is_required, ..field }))
    }

    /// The map of an object's members that are no properties.
    fn map(&mut self, object: &Conjunction<'d>, position: Position<'_>) -> Shaped<Kind> {
        let closed = rest(object).any(|schema| *schema == false);
        let patterns: Vec<_> = patterns(object).collect();
        let value = match patterns.len() {
            0 => Conjunction::of(self.document, rest(object)),
            _ => {
                let others = rest(object).filter(|schema| !closed && says_something(schema));
                Conjunction::any_of(self.document, patterns.iter().map(|(_, schema)| *schema).chain(others).collect())
            }
        };
        let mut key = self.type_of(
            Conjunction::of(self.document, object.all("propertyNames")).into_string(),
            Position { depth: 0, ..position },
        )?;
        match (&self.graph[key.node].kind, &patterns[..]) {
            (_, []) => {}
            (Kind::Text(_), [(pattern, _)]) if closed => {
                self.graph[key.node].keywords.push(("pattern", (*pattern).into()))
            }
            _ => {
                let listed = Value::from_iter(patterns.iter().map(|(pattern, _)| *pattern));
                key.description = self
                    .join(key.description.as_deref().into_iter().chain([&*note("One of these patterns", &listed)]))?;
            }
        }
        let value = self.type_of(value, position)?;
        Ok(Kind::Map(Map { key: Edge::to(self.described(key)), value: Edge::to(self.described(value)), entry: None }))
    }

    pub fn array(&mut self, array: &Conjunction<'d>, position: Position<'_>) -> Shaped<Kind> {
        let prefixes = || array.all("prefixItems").filter_map(Value::as_array);
        let later =
            || array.all("items").chain(array.all("unevaluatedItems").filter(|_| array.all("items").next().is_none()));
        let (least, most) = (
            array.all("minItems").filter_map(Value::as_u64).max(),
            array.all("maxItems").filter_map(Value::as_u64).min(),
        );
        let listed = prefixes().map(Vec::len).max().unwrap_or(0);
        let (least, most) = (least.unwrap_or(0) as usize, most.map_or(usize::MAX, |most| most as usize));
        let goes_on =
            most > listed && later().all(|schema| *schema != false) && (least > listed || later().any(says_something));
        if listed == 0 || goes_on {
            let item = match listed {
                0 => Conjunction::of(self.document, later()),
                _ => Conjunction::any_of(self.document, prefixes().flatten().chain(later()).collect()),
            };
            let item = self.type_of(item, position)?;
            return Ok(Kind::List(List { item: Edge::to(self.described(item)), unique: false, length: None }));
        }
        let mut fields = Vec::new();
        for index in 0..listed.min(most) {
            let at_index = |part: &&'d serde_json::Map<String, Value>| {
                part.get("prefixItems").and_then(|all| all.get(index)).or(part.get("items"))
            };
            let item = Conjunction::of(self.document, array.parts.iter().filter_map(at_index));
            if item.kinds == JsonKinds::NONE && index >= least {
                break;
            }
            let TypeUse { node, description } = self.type_of(item, position)?;
            let absent = if index < least { Absent::Refused } else { Absent::Reads(StandIn::Nothing) };
            fields.push(Field { description, absent, ..Field::new(None, Source::Part(index), Edge::to(node)) });
        }
        Ok(Kind::Tuple(fields))
    }
}

fn declared<'d>(object: &Conjunction<'d>) -> impl Iterator<Item = (&'d str, &'d Value)> {
    object.all("properties").filter_map(Value::as_object).flatten().map(|(name, schema)| (&**name, schema))
}

fn required<'d>(object: &Conjunction<'d>) -> impl Iterator<Item = &'d str> {
    object.all("required").filter_map(Value::as_array).flatten().filter_map(Value::as_str)
}

fn patterns<'d>(object: &Conjunction<'d>) -> impl Iterator<Item = (&'d str, &'d Value)> {
    let all = object.all("patternProperties").filter_map(Value::as_object).flatten();
    all.filter(|(_, schema)| **schema != false).map(|(pattern, schema)| (&**pattern, schema))
}

/// The schemas of the members that nothing else describes.
fn rest<'d>(object: &Conjunction<'d>) -> impl Iterator<Item = &'d Value> {
    let unevaluated =
        object.all("unevaluatedProperties").filter(|_| object.all("additionalProperties").next().is_none());
    object.all("additionalProperties").chain(unevaluated)
}

/// The subschemas that hold of the object only in some cases.
fn conditions<'d>(object: &Conjunction<'d>) -> impl Iterator<Item = &'d Value> {
    let dependent = object.all("dependentSchemas").filter_map(Value::as_object).flat_map(|all| all.values());
    let undecided = object.undecided.iter().flat_map(|choice| choice.branches.iter().copied());
    object.all("then").chain(object.all("else")).chain(dependent).chain(undecided)
}

fn says_something(schema: &Value) -> bool {
    *schema == false
        || schema.as_object().is_some_and(|members| members.iter().any(|(name, value)| !is_annotation(name, value)))
}
