//! A [`Document`] as JSON Schema, spelt as BAML spells it.

use super::keywords::Span;
use super::{Document, Keywords, Object, Rest, Schema, Shape, paragraphs, reference};
use crate::graph::NodeId;
use crate::scalar::Constant;
use serde_json::{Map, Value, json};
use std::collections::HashMap;

pub(crate) const BIGINT_PATTERN: &str = "^-?(0|[1-9][0-9]*)$";

type Members = Map<String, Value>;

pub(crate) fn spell(document: &Document) -> Value {
    let speller =
        Speller { references: document.definitions.iter().map(|entry| (entry.node, reference(&entry.name))).collect() };
    let mut root = speller.members(&document.root);
    if !document.definitions.is_empty() {
        let definitions = document.definitions.iter().map(|entry| (entry.name.clone(), speller.value(&entry.schema)));
        root.insert("$defs".into(), definitions.collect());
    }
    root.into()
}

struct Speller {
    references: HashMap<NodeId, String>,
}

impl Speller {
    fn value(&self, schema: &Schema) -> Value {
        self.members(schema).into()
    }

    fn members(&self, schema: &Schema) -> Members {
        let mut out = Members::new();
        let mut put = |key: &str, value: Value| drop(out.insert(key.to_owned(), value));
        if let Some(name) = type_name(&schema.shape) {
            put("type", name.into());
        }
        match &schema.shape {
            Shape::Never => put("not", json!({})),
            Shape::BigInt => put("pattern", BIGINT_PATTERN.into()),
            Shape::Literal(literal) => put("const", literal_value(literal)),
            Shape::Enum(choices) => put("enum", choices.values.iter().map(|(name, _)| &**name).collect()),
            Shape::List(item) if item.shape == Shape::Never => put("maxItems", 0.into()),
            Shape::List(item) => put("items", self.value(item)),
            Shape::Tuple { items, required } => {
                // The metaschema wants at least one.
                if !items.is_empty() {
                    put("prefixItems", items.iter().map(|item| self.value(item)).collect());
                }
                put("minItems", (*required).into());
                put("items", false.into());
            }
            Shape::Object(object) => self.object(object, &mut put),
            Shape::AnyOf(members) => match &members[..] {
                [value, null] if *null == Shape::Null.into() && takes_type_list(value) => {
                    return self.nullable(schema, value);
                }
                _ => put("anyOf", members.iter().map(|member| self.value(member)).collect()),
            },
            Shape::Ref(id) => put("$ref", self.references[id].as_str().into()),
            _ => {}
        }
        write_keywords(&schema.keywords, &mut put);
        if let Some(description) = schema.full_description() {
            put("description", description.into());
        }
        out
    }

    fn nullable(&self, union: &Schema, value: &Schema) -> Members {
        let mut out = self.members(value);
        out["type"] = json!([out["type"], "null"]);
        if let Some(Value::Array(values)) = out.get_mut("enum") {
            values.push(Value::Null);
        }
        write_keywords(&union.keywords, &mut |key, value| drop(out.insert(key.to_owned(), value)));
        if let Some(description) = paragraphs([union.description.as_deref(), value.full_description().as_deref()]) {
            out.insert("description".into(), description.into());
        }
        out
    }

    fn object(&self, object: &Object, put: &mut impl FnMut(&str, Value)) {
        let properties = object.properties.iter().flatten();
        if object.properties.is_some() {
            put(
                "properties",
                properties.clone().map(|property| (property.name.clone(), self.value(&property.schema))).collect(),
            );
            put(
                "required",
                properties.clone().filter(|property| property.required).map(|property| &*property.name).collect(),
            );
        }
        match &object.rest {
            Rest::Open => {}
            Rest::Map { key, value } if value.shape != Shape::Never => {
                put("additionalProperties", self.value(value));
                // It applies to the declared properties too.
                let declared: Vec<&str> = properties.map(|property| &*property.name).collect();
                match key.as_deref().map(|key| self.value(key)) {
                    Some(key) if declared.is_empty() => put("propertyNames", key),
                    Some(key) => put("propertyNames", json!({ "anyOf": [{ "enum": declared }, key] })),
                    None => {}
                }
            }
            Rest::Closed | Rest::Map { .. } => put("additionalProperties", false.into()),
        }
    }
}

/// A `const` would refuse null whatever `type` says.
fn takes_type_list(schema: &Schema) -> bool {
    let is_constant = matches!(schema.shape, Shape::Literal(_))
        || schema.keywords.allowed.as_ref().is_some_and(|values| values.len() == 1);
    type_name(&schema.shape).is_some() && schema.shape != Shape::Null && !is_constant
}

pub(crate) fn type_name(shape: &Shape) -> Option<&'static str> {
    Some(match shape {
        Shape::Null => "null",
        Shape::Bool | Shape::Literal(Constant::Bool(_)) => "boolean",
        Shape::Integer | Shape::Literal(Constant::Int(_)) => "integer",
        Shape::Number | Shape::Literal(Constant::Float(_)) => "number",
        Shape::String | Shape::BigInt | Shape::JsonText | Shape::Enum(_) | Shape::Literal(_) => "string",
        Shape::List(_) | Shape::Tuple { .. } => "array",
        Shape::Object(_) => "object",
        Shape::Any | Shape::Never | Shape::AnyOf(_) | Shape::Ref(_) => return None,
    })
}

pub(crate) fn literal_value(literal: &Constant) -> Value {
    match *literal {
        Constant::Bool(value) => value.into(),
        Constant::Int(value) => serde_json::Number::from_i128(value).map_or_else(|| (value as f64).into(), Value::from),
        Constant::Float(value) => value.into(),
        Constant::String(ref text) | Constant::BigInt(ref text) => (**text).into(),
    }
}

pub(crate) fn write_keywords(keywords: &Keywords, put: &mut impl FnMut(&str, Value)) {
    for (bound, inclusive, exclusive) in
        [(&keywords.minimum, "minimum", "exclusiveMinimum"), (&keywords.maximum, "maximum", "exclusiveMaximum")]
    {
        if let Some(bound) = bound {
            put(if bound.exclusive { exclusive } else { inclusive }, bound.value.clone().into());
        }
    }
    let spans = [
        (keywords.chars, "minLength", "maxLength"),
        (keywords.items, "minItems", "maxItems"),
        (keywords.properties, "minProperties", "maxProperties"),
    ];
    let counts = spans.into_iter().flat_map(|(Span { min, max }, least, most)| [(least, min), (most, max)]);
    for (key, count) in counts.chain([("multipleOf", keywords.multiple_of)]) {
        count.into_iter().for_each(|count| put(key, count.into()));
    }
    for (key, text) in [
        ("format", keywords.format.as_deref()),
        ("contentEncoding", keywords.encoding.as_deref()),
        ("pattern", keywords.patterns.first().map(String::as_str)),
    ] {
        text.into_iter().for_each(|text| put(key, text.into()));
    }
    if let [_, further @ ..] = &keywords.patterns[..]
        && !further.is_empty()
    {
        put("allOf", further.iter().map(|pattern| json!({ "pattern": pattern })).collect());
    }
    let listing =
        |values: &[Value]| if let [only] = values { ("const", only.clone()) } else { ("enum", values.into()) };
    if let Some((key, values)) = keywords.allowed.as_deref().map(listing) {
        put(key, values);
    }
    if !keywords.excluded.is_empty() {
        put("not", Value::from_iter([listing(&keywords.excluded)]));
    }
    if keywords.unique {
        put("uniqueItems", true.into());
    }
}
