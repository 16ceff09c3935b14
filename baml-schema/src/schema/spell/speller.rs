//! A [`SchemaTree`] as JSON Schema, in the spelling that a profile asks for.

use super::draft::SchemaDraft;
use super::first_key::told_apart;
use crate::constraint::{Keywords, LengthRange};
use crate::graph::NodeId;
use crate::json::{self, entry, member};
use crate::scalar::Constant;
use crate::schema::layout::MAX_COPIED;
use crate::schema::names::reference;
use crate::schema::profile::{Containers, Definitions, Engine, KeywordRules, Profile, SpellingStyle, UnionTypes};
use crate::schema::tree::{JsonShape, NamedSchema, ObjectSchema, OtherKeys, Schema, SchemaTree, paragraphs};
use serde_json::{Map, Value};
use std::cell::RefCell;
use std::collections::HashSet;

const BIGINT_PATTERN: &str = "^-?(0|[1-9][0-9]*)$";
/// Each takes stack, and they may lie inside each other.
const MAX_WRITTEN_DEFINITIONS: usize = 12;
const JSON_TEXT_NOTE: &str = "Any JSON value, written out as a string of JSON text.";
const ANY_JSON_NOTE: &str = "Any JSON value.";

pub(super) fn spell(tree: &SchemaTree, profile: &Profile) -> Value {
    let (style, mut taken) = (&profile.style, HashSet::new());
    let name = |entry: &NamedSchema| match style.definitions {
        Definitions::Fewest => plain_name(&entry.name, &mut taken),
        _ => entry.name.clone(),
    };
    let names = tree.definitions.iter().map(name).collect();
    let speller = SchemaSpeller { style, rules: profile.keywords.as_ref(), tree, names, written: RefCell::default() };
    let mut root = speller.members(&tree.root);
    if style.closes_empty_root && root.get("properties").and_then(Value::as_object).is_some_and(Map::is_empty) {
        root.entry("additionalProperties").or_insert(false.into());
    }
    if !tree.definitions.is_empty() && style.definitions != Definitions::Elided || !tree.imported_definitions.is_empty()
    {
        let mut all = Map::new();
        for (name, entry) in speller.names.iter().zip(&tree.definitions) {
            all.insert(name.clone(), speller.value(&entry.schema));
        }
        for (name, schema) in &tree.imported_definitions {
            all.insert(name.clone(), schema.clone());
        }
        root.insert("$defs".into(), all.into());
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

struct SchemaSpeller<'a> {
    style: &'a SpellingStyle,
    /// `None` if every keyword is taken.
    rules: Option<&'a KeywordRules>,
    tree: &'a SchemaTree,
    /// The name under `$defs` of each of its definitions.
    names: Vec<String>,
    /// Those that have been written in place, where there is no `$defs`.
    written: RefCell<HashSet<NodeId>>,
}

impl SchemaSpeller<'_> {
    fn value(&self, schema: &Schema) -> Value {
        self.members(schema).into()
    }

    fn values(&self, schemas: &[Schema]) -> Value {
        schemas.iter().map(|schema| self.value(schema)).collect()
    }

    fn members(&self, schema: &Schema) -> Map<String, Value> {
        match &schema.shape {
            JsonShape::Ref(id) if self.style.definitions == Definitions::Elided => return self.elided(schema, *id),
            JsonShape::AnyOf(_) | JsonShape::Null if self.style.unions == UnionTypes::NullableFlag => {
                return self.flagged(schema);
            }
            _ => {}
        }
        let (mut draft, mut keywords) = (SchemaDraft::new(self.rules), schema.keywords.clone());
        if let Some(name) = schema.shape.type_name() {
            draft.put("type", name);
        }
        match &schema.shape {
            // With no rules to pass, a shape's own keyword goes straight after its `type`.
            JsonShape::Never if self.rules.is_none() => draft.put("not", Map::new()),
            JsonShape::BigInt if self.rules.is_none() => draft.put("pattern", BIGINT_PATTERN),
            JsonShape::Literal(literal) if self.rules.is_none() => draft.put("const", literal.to_json()),
            JsonShape::BigInt => keywords.patterns.insert(0, BIGINT_PATTERN.to_owned()),
            JsonShape::Literal(literal) => keywords.allowed = Some(vec![literal.to_json()]),
            JsonShape::JsonText => draft.notes.push(JSON_TEXT_NOTE.to_owned()),
            JsonShape::Enum(choices) => draft.offer("enum", choices.values.iter().map(|(name, _)| &**name).collect()),
            JsonShape::List(item) if item.shape == JsonShape::Never => match self.style.containers {
                Containers::Standard => draft.put("maxItems", 0),
                _ => self.uniform_tuple(&[], 0, &mut draft, &mut keywords),
            },
            JsonShape::List(item) => draft.put("items", self.value(item)),
            JsonShape::Tuple { items, required } => match self.style.containers {
                Containers::Standard => self.standard_tuple(items, *required, &mut draft),
                _ => self.uniform_tuple(items, *required, &mut draft, &mut keywords),
            },
            JsonShape::Object(object) => self.object(object, &mut draft),
            JsonShape::AnyOf(members) => match &members[..] {
                [value, null] if *null == JsonShape::Null.into() && self.takes_type_list(schema, value) => {
                    return self.nullable(schema, value);
                }
                _ => {
                    let members = told_apart(members, self.style.first_keys);
                    draft.put("anyOf", Value::from_iter(members.iter().map(|member| self.value(member))));
                }
            },
            JsonShape::Ref(id) => draft.put("$ref", reference(&self.names[self.tree.position(*id)])),
            JsonShape::Verbatim(Value::Object(members)) => draft.start_from(members.clone()),
            JsonShape::Verbatim(Value::Bool(false)) => draft.put("not", Map::new()),
            _ => {}
        }
        draft.offer_all(keywords);
        self.described(draft, schema)
    }

    /// Adds the annotations and the description of `schema`.
    fn described(&self, mut draft: SchemaDraft<'_>, schema: &Schema) -> Map<String, Value> {
        schema.annotations.iter().for_each(|(keyword, value)| draft.annotate(keyword, value));
        let mut members = draft.members;
        let description = paragraphs(&[schema.full_description().as_deref(), Some(&draft.notes.join("\n"))]);
        if !self.style.describes_refs && (description.is_some() || members.len() > 1) {
            wrap_reference(&mut members);
        }
        if let Some(description) = description {
            members.insert("description".to_owned(), description.into());
        }
        // llama.cpp reads an empty schema as any object, and one with only a description as any value.
        if members.is_empty() && self.rules.is_some_and(|rules| rules.engine == Engine::Grammar) {
            members.insert("description".to_owned(), ANY_JSON_NOTE.into());
        }
        members
    }

    /// A union or null, for a consumer that has `nullable` in place of a null type.
    fn flagged(&self, schema: &Schema) -> Map<String, Value> {
        let (nulls, others): (Vec<_>, Vec<_>) =
            schema.clone().into_members().into_iter().partition(|member| member.shape == JsonShape::Null);
        let others = match &nulls[..] {
            [null] if others.is_empty() => {
                vec![Schema { shape: JsonShape::Literal(Constant::String("null".into())), ..null.clone() }]
            }
            _ => others,
        };
        let mut written = Vec::new();
        for member in told_apart(&others, self.style.first_keys) {
            let mut members = self.members(&member.into_owned().annotated(&schema.annotations));
            match members.remove("anyOf") {
                Some(Value::Array(inner)) => written.extend(inner),
                _ => written.push(members.into()),
            }
        }
        written.iter_mut().filter(|_| !nulls.is_empty()).for_each(|member| member["nullable"] = true.into());
        match <[Value; 1]>::try_from(written) {
            Ok([Value::Object(only)]) => only,
            other => {
                let mut members = Map::new();
                members.insert("anyOf".to_owned(), Value::Array(other.map_or_else(|all| all, Vec::from)));
                members
            }
        }
    }

    /// A use of the definition `id`, for a consumer that takes no `$ref`.
    fn elided(&self, schema: &Schema, id: NodeId) -> Map<String, Value> {
        let (name, definition) = (&self.names[self.tree.position(id)], &self.tree[id].schema);
        let is_first = self.written.borrow().len() < MAX_WRITTEN_DEFINITIONS && self.written.borrow_mut().insert(id);
        let shape = match self.sole_type(definition) {
            _ if is_first => {
                return self.members(
                    &Schema::clone(definition)
                        .under(Some(&format!("One `{name}`.")))
                        .under(schema.description.as_deref()),
                );
            }
            Some("object") => JsonShape::Object(ObjectSchema::default()),
            Some("array") => JsonShape::List(Box::new(JsonShape::Any.into())),
            _ => JsonShape::Any,
        };
        self.members(&Schema { shape, ..schema.clone() }.under(Some(&format!("Another `{name}`."))))
    }

    /// Whether a `union` of `value` and null is written with a list of two types.
    fn takes_type_list(&self, union: &Schema, value: &Schema) -> bool {
        use JsonShape::{BigInt, Bool, Integer, JsonText, Literal, Null, Number, String};
        // The union's own keywords would join the value's without being offered to the consumer.
        if self.rules.is_some() && union.keywords != Keywords::default() {
            return false;
        }
        let allowed = value.keywords.allowed.as_deref();
        match self.style.unions {
            // A `const` would refuse null whatever `type` says.
            UnionTypes::ListForNullable => {
                value.shape.type_name().is_some()
                    && !matches!(value.shape, Null | Literal(_))
                    && !matches!(allowed, Some([_]))
            }
            UnionTypes::ListForNullableScalar => {
                matches!(value.shape, Bool | Integer | Number | String | BigInt | JsonText) && allowed.is_none()
            }
            UnionTypes::BareAnyOf | UnionTypes::OnScalarProperties | UnionTypes::NullableFlag => false,
        }
    }

    /// A `union` of `value` and null, as the schema of `value` with a second type.
    fn nullable(&self, union: &Schema, value: &Schema) -> Map<String, Value> {
        let mut members = self.members(value);
        for (keyword, value) in &mut members {
            match (&**keyword, value) {
                ("type", name) => *name = Value::Array(vec![name.take(), "null".into()]),
                ("enum", Value::Array(values)) => values.push(Value::Null),
                _ => {}
            }
        }
        union.keywords.write(&mut |key, value| drop(members.insert(key.to_owned(), value)));
        let mut draft = SchemaDraft::new(self.rules);
        draft.start_from(members);
        self.described(draft, union)
    }

    fn standard_tuple(&self, items: &[Schema], required: usize, draft: &mut SchemaDraft<'_>) {
        // The metaschema wants at least one.
        if !items.is_empty() {
            draft.put("prefixItems", self.values(items));
        }
        draft.put("minItems", required);
        draft.put("items", false);
    }

    /// It has a schema for `items`, even if its positions are all listed or it must be empty.
    fn uniform_tuple(&self, items: &[Schema], required: usize, draft: &mut SchemaDraft<'_>, keywords: &mut Keywords) {
        keywords.items =
            LengthRange { min: Some(required as u64).filter(|&min| min > 0), max: Some(items.len() as u64) };
        let item = if items.windows(2).all(|pair| pair[0] == pair[1]) {
            items.first().map(|item| self.value(item))
        } else {
            draft.put("prefixItems", self.values(items));
            // Here `items` is only a hint, and copying inner tuples into it would double the size at each level.
            let is_flat =
                |item: &&Schema| !item.descendants().any(|inner| matches!(inner.shape, JsonShape::Tuple { .. }));
            let hint = Schema::any_of(items.iter().filter(is_flat).cloned().collect());
            (hint.shape != JsonShape::Never).then(|| self.value(&hint))
        };
        draft.put("items", item.unwrap_or_else(|| self.value(&JsonShape::Null.into())));
    }

    fn object(&self, object: &ObjectSchema, draft: &mut SchemaDraft<'_>) {
        let declared = object.declared();
        if object.properties.is_some() || self.style.containers != Containers::Standard {
            let mut properties = Map::with_capacity(declared.len());
            for property in declared {
                properties.insert(property.name.clone(), self.property(&property.schema));
            }
            draft.put("properties", properties);
        }
        if object.properties.is_some() {
            let required = declared.iter().filter(|property| property.required);
            draft.put("required", Value::from_iter(required.map(|property| &*property.name)));
        }
        match &object.rest {
            _ if self.style.containers == Containers::OpenApi => {
                draft.put(
                    "propertyOrdering",
                    Value::from_iter(object.declared().iter().map(|property| &*property.name)),
                );
            }
            OtherKeys::Open => {}
            OtherKeys::Map { key, value } if value.shape != JsonShape::Never => {
                self.map(object, key.as_deref(), value, draft)
            }
            OtherKeys::Closed | OtherKeys::Map { .. } => draft.put("additionalProperties", false),
        }
    }

    /// Describes the keys that are not declared. The draft has the declared ones already.
    fn map(&self, object: &ObjectSchema, key: Option<&Schema>, value: &Schema, draft: &mut SchemaDraft<'_>) {
        let value = self.value(value);
        match key.map(|key| self.members(key)) {
            None => draft.put("additionalProperties", value),
            Some(key) if self.rules.is_none_or(|rules| rules.takes("propertyNames")) => {
                draft.put("additionalProperties", value);
                draft.put("propertyNames", self.property_names(object, key.into()));
            }
            Some(key) => Self::map_without_property_names(key, value, draft),
        }
    }

    /// `propertyNames` applies to the declared properties too, so it must admit their names beside `key`.
    fn property_names(&self, object: &ObjectSchema, key: Value) -> Value {
        let declared = object.declared();
        let names = match self.rules {
            _ if declared.is_empty() => return key,
            None => entry("enum", declared.iter().map(|property| &*property.name).collect()),
            Some(_) => {
                // In the order of `properties`, which is sorted without the `preserve_order` feature.
                let mut in_order = Map::new();
                declared.iter().for_each(|property| _ = in_order.insert(property.name.clone(), Value::Null));
                json::object(vec![("type", "string".into()), ("enum", in_order.keys().map(String::as_str).collect())])
            }
        };
        entry("anyOf", vec![names, key].into())
    }

    /// Keys that can be listed become properties. All else that `key` says goes into the description.
    fn map_without_property_names(mut key: Map<String, Value>, value: Value, draft: &mut SchemaDraft<'_>) {
        match key.remove("enum") {
            Some(Value::Array(names)) if names.len().saturating_mul(count_schemas(&value)) <= MAX_COPIED => {
                let properties = draft.members.entry("properties").or_insert_with(|| Map::new().into());
                for name in names.iter().filter_map(Value::as_str) {
                    if properties.get(name).is_none() {
                        properties[name] = value.clone();
                    }
                }
                draft.put("additionalProperties", false);
            }
            names => {
                draft.put("additionalProperties", value);
                if let Some(names) = names {
                    draft.note("Keys", &names);
                }
            }
        }
        for (keyword, label) in [("description", "Each key"), ("format", "Format of each key")] {
            if let Some(text) = key.get(keyword) {
                draft.note(label, text);
            }
        }
        for (keyword, value) in
            key.iter().filter(|(keyword, _)| matches!(&***keyword, "minLength" | "maxLength" | "pattern"))
        {
            draft.note(&format!("Each key: {keyword}"), value);
        }
    }

    fn property(&self, schema: &Schema) -> Value {
        let mut members = self.members(schema);
        if self.style.unions == UnionTypes::OnScalarProperties
            && !members.contains_key("type")
            && let Some(name) = self.sole_type(schema).filter(|name| !matches!(*name, "object" | "array"))
        {
            wrap_reference(&mut members);
            let mut typed = entry("type", name.into());
            members.into_iter().for_each(|(key, value)| typed[key] = value);
            return typed;
        }
        members.into()
    }

    /// The `type` of all that `schema` is a choice between, if they agree.
    fn sole_type(&self, schema: &Schema) -> Option<&'static str> {
        let (mut pending, mut seen, mut sole) = (vec![schema], HashSet::new(), None);
        while let Some(schema) = pending.pop() {
            match &schema.shape {
                JsonShape::AnyOf(members) => pending.extend(members),
                JsonShape::Ref(id) => pending.extend(seen.insert(*id).then(|| &self.tree[*id].schema)),
                shape => {
                    let name = shape.type_name()?;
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
    if let Some(target) = member(members, "$ref").is_some().then(|| members.remove("$ref")).flatten() {
        members.insert("anyOf".into(), vec![entry("$ref", target)].into());
    }
}

fn count_schemas(schema: &Value) -> usize {
    match schema {
        Value::Object(members) => 1 + members.values().map(count_schemas).sum::<usize>(),
        Value::Array(items) => items.iter().map(count_schemas).sum(),
        _ => 0,
    }
}
