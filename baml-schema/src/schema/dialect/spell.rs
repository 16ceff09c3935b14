//! A [`Document`] as JSON Schema that a consumer accepts.

use super::first_key::told_apart;
use super::inlining::MAX_COPIED;
use super::keywords::Draft;
use super::profile::{Profile, Typing};
use crate::graph::NodeId;
use crate::schema::neutral::{BIGINT_PATTERN, literal_value, type_name};
use crate::schema::{Document, Keywords, Object, Rest, Schema, Shape, Span, paragraphs, reference};
use serde_json::{Map, Value, json};
use std::collections::{HashMap, HashSet};

const JSON_TEXT_NOTE: &str = "Any JSON value, written out as a string of JSON text.";

pub(super) fn spell(document: &Document, profile: &Profile) -> Value {
    let mut taken = HashSet::new();
    let definitions =
        document.definitions.iter().map(|entry| (entry.node, (plain_name(&entry.name, &mut taken), &entry.schema)));
    let speller = Speller { profile, definitions: definitions.collect() };
    let mut root = speller.members(&document.root);
    // MCP recommends this for a tool without arguments.
    if root.get("properties") == Some(&json!({})) {
        root.entry("additionalProperties").or_insert(false.into());
    }
    if !document.definitions.is_empty() {
        let definitions = document.definitions.iter().map(|entry| &speller.definitions[&entry.node]);
        root.insert("$defs".into(), definitions.map(|(name, schema)| (name, speller.value(schema))).collect());
    }
    root.into()
}

/// A name that needs no escape in a `$ref`, since a consumer may not undo one.
fn plain_name(name: &str, taken: &mut HashSet<String>) -> String {
    let mut plain = name.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
    while plain.is_empty() || !taken.insert(plain.clone()) {
        plain.push('_');
    }
    plain
}

struct Speller<'a> {
    profile: &'a Profile,
    definitions: HashMap<NodeId, (String, &'a Schema)>,
}

impl Speller<'_> {
    fn value(&self, schema: &Schema) -> Value {
        self.members(schema).into()
    }

    fn members(&self, schema: &Schema) -> Map<String, Value> {
        let (mut draft, mut keywords) = (Draft::new(self.profile), schema.keywords.clone());
        if let Some(name) = type_name(&schema.shape) {
            draft.put("type", name);
        }
        match &schema.shape {
            Shape::BigInt => keywords.patterns.insert(0, BIGINT_PATTERN.to_owned()),
            Shape::JsonText => draft.notes.push(JSON_TEXT_NOTE.to_owned()),
            Shape::Literal(literal) => keywords.allowed = Some(vec![literal_value(literal)]),
            Shape::Enum(choices) => draft.keyword("enum", choices.values.iter().map(|(name, _)| &**name).collect()),
            Shape::List(item) if item.shape == Shape::Never => self.tuple(&[], 0, &mut draft, &mut keywords),
            Shape::List(item) => draft.put("items", self.value(item)),
            Shape::Tuple { items, required } => self.tuple(items, *required, &mut draft, &mut keywords),
            Shape::Object(object) => self.object(object, &mut draft),
            Shape::AnyOf(members) => match &members[..] {
                [value, null] if self.takes_type_list(value, null) && keywords == Keywords::default() => {
                    let mut members = self.members(&value.clone().under(schema.description.as_deref()));
                    members["type"] = json!([members["type"], "null"]);
                    return members;
                }
                _ => {
                    let members = told_apart(members, self.profile.first_keys);
                    draft.put("anyOf", Value::from_iter(members.iter().map(|member| self.value(member))));
                }
            },
            Shape::Ref(id) => draft.put("$ref", reference(&self.definitions[id].0)),
            _ => {}
        }
        draft.constrain(keywords);
        let mut members = draft.members;
        if let Some(description) = paragraphs([schema.full_description().as_deref(), Some(&draft.notes.join("\n"))]) {
            if !self.profile.describes_refs {
                wrap_reference(&mut members);
            }
            members.insert("description".into(), description.into());
        }
        members
    }

    fn takes_type_list(&self, value: &Schema, null: &Schema) -> bool {
        use Shape::{BigInt, Bool, Integer, JsonText, Number, String};
        self.profile.typing == Typing::NullableLists
            && *null == Shape::Null.into()
            && matches!(value.shape, Bool | Integer | Number | String | BigInt | JsonText)
            && value.keywords.allowed.is_none()
    }

    /// Every array has `items`, even one whose positions are all listed or that must be empty.
    fn tuple(&self, items: &[Schema], required: usize, draft: &mut Draft<'_>, keywords: &mut Keywords) {
        keywords.items = Span { min: Some(required as u64).filter(|&min| min > 0), max: Some(items.len() as u64) };
        let item = if items.windows(2).all(|pair| pair[0] == pair[1]) {
            items.first().map(|item| self.value(item))
        } else {
            draft.put("prefixItems", Value::from_iter(items.iter().map(|item| self.value(item))));
            // Here `items` is only a hint, and copying inner tuples into it would double the size at each level.
            let is_flat = |item: &&Schema| !item.descendants().any(|inner| matches!(inner.shape, Shape::Tuple { .. }));
            let hint = Schema::any_of(items.iter().filter(is_flat).cloned());
            (hint.shape != Shape::Never).then(|| self.value(&hint))
        };
        draft.put("items", item.unwrap_or_else(|| json!({ "type": "null" })));
    }

    fn object(&self, object: &Object, draft: &mut Draft<'_>) {
        let declared = object.properties.iter().flatten();
        draft.put(
            "properties",
            Value::from_iter(declared.clone().map(|property| (&property.name, self.property(&property.schema)))),
        );
        if object.properties.is_some() {
            let required = declared.filter(|property| property.required);
            draft.put("required", Value::from_iter(required.map(|property| &*property.name)));
        }
        match &object.rest {
            Rest::Open => {}
            Rest::Map { key, value } if value.shape != Shape::Never => self.map(key.as_deref(), value, draft),
            Rest::Closed | Rest::Map { .. } => draft.put("additionalProperties", false),
        }
    }

    /// The keys that are left, once the draft has its properties.
    fn map(&self, key: Option<&Schema>, value: &Schema, draft: &mut Draft<'_>) {
        let value = self.value(value);
        let Some(mut key) = key.map(|key| self.members(key)) else { return draft.put("additionalProperties", value) };
        let Some(Value::Object(properties)) = draft.members.get_mut("properties") else { return };
        if self.profile.takes("propertyNames") {
            // It applies to the declared properties too.
            let declared: Vec<_> = properties.keys().collect();
            let names = match declared[..] {
                [] => key.into(),
                _ => json!({ "anyOf": [{ "type": "string", "enum": declared }, key] }),
            };
            draft.put("additionalProperties", value);
            return draft.put("propertyNames", names);
        }
        match key.remove("enum") {
            Some(Value::Array(names)) if names.len().saturating_mul(count_schemas(&value)) <= MAX_COPIED => {
                for name in names.iter().filter_map(Value::as_str) {
                    properties.entry(name).or_insert_with(|| value.clone());
                }
                draft.put("additionalProperties", false);
            }
            names => {
                draft.put("additionalProperties", value);
                names.into_iter().for_each(|names| draft.note("Keys", &names));
            }
        }
        for (keyword, label) in [("description", "Each key"), ("format", "Format of each key")] {
            key.get(keyword).into_iter().for_each(|text| draft.note(label, text));
        }
    }

    fn property(&self, schema: &Schema) -> Value {
        let mut members = self.members(schema);
        if self.profile.typing == Typing::OnScalarProperties
            && !members.contains_key("type")
            && let Some(name) = self.sole_type(schema).filter(|name| !matches!(*name, "object" | "array"))
        {
            wrap_reference(&mut members);
            let mut typed = json!({ "type": name });
            members.into_iter().for_each(|(key, member)| typed[key] = member);
            return typed;
        }
        members.into()
    }

    /// The `type` of all that `schema` is a choice between, if they agree.
    fn sole_type(&self, schema: &Schema) -> Option<&'static str> {
        let (mut pending, mut seen, mut sole) = (vec![schema], HashSet::new(), None);
        while let Some(schema) = pending.pop() {
            match &schema.shape {
                Shape::AnyOf(members) => pending.extend(members),
                Shape::Ref(id) => pending.extend(seen.insert(id).then(|| self.definitions[id].1)),
                shape => {
                    let name = type_name(shape)?;
                    if *sole.get_or_insert(name) != name {
                        return None;
                    }
                }
            }
        }
        sole
    }
}

/// Puts a `$ref` inside an `anyOf`, so that it has no siblings.
fn wrap_reference(members: &mut Map<String, Value>) {
    if let Some(target) = members.remove("$ref") {
        members.insert("anyOf".into(), json!([{ "$ref": target }]));
    }
}

fn count_schemas(schema: &Value) -> usize {
    match schema {
        Value::Object(members) => 1 + members.values().map(count_schemas).sum::<usize>(),
        Value::Array(items) => items.iter().map(count_schemas).sum(),
        _ => 0,
    }
}
