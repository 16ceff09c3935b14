//! The keywords of JSON Schema: what each holds, and which drafts have it.

use serde_json::Value;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Draft {
    V4,
    V6,
    V7,
    V2019,
    V2020,
}

/// What a keyword's value is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Holds {
    Schema(Applies),
    Schemas(Applies),
    NamedSchemas(Applies),
    Number,
    Count,
    Flag,
    Text,
    Any,
    /// It has a form of its own, or one for each draft.
    Special,
}

/// Which value a subschema is about.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Applies {
    InPlace,
    ToParts,
    /// It is a definition.
    Nowhere,
}

impl Draft {
    /// The draft that a schema names. One with no name that we know keeps that of the schema around it.
    pub fn named_by(schema: &Value) -> Option<Draft> {
        let uri = schema.get("$schema")?.as_str()?;
        let drafts = [
            ("draft-03", Draft::V4),
            ("draft-04", Draft::V4),
            ("draft-06", Draft::V6),
            ("draft-07", Draft::V7),
            ("2019-09", Draft::V2019),
            ("2020-12", Draft::V2020),
        ];
        drafts
            .into_iter()
            .find(|(name, _)| uri.contains("json-schema.org/") && uri.contains(name))
            .map(|(_, draft)| draft)
    }
}

/// What a keyword that validates holds, and the first draft that has it.
pub(super) fn keyword(name: &str) -> Option<(Holds, Draft)> {
    use Applies::{InPlace, Nowhere, ToParts};
    Some(match name {
        "type" | "enum" | "required" | "items" | "pattern" | "dependencies" | "$ref" => (Holds::Special, Draft::V4),
        "exclusiveMinimum" | "exclusiveMaximum" | "multipleOf" => (Holds::Special, Draft::V4),
        "dependentRequired" | "$recursiveRef" => (Holds::Special, Draft::V2019),
        "$dynamicRef" => (Holds::Special, Draft::V2020),
        "minimum" | "maximum" => (Holds::Number, Draft::V4),
        "minLength" | "maxLength" | "minItems" | "maxItems" | "minProperties" | "maxProperties" => {
            (Holds::Count, Draft::V4)
        }
        "minContains" | "maxContains" => (Holds::Count, Draft::V2019),
        "uniqueItems" => (Holds::Flag, Draft::V4),
        "format" => (Holds::Text, Draft::V4),
        "const" => (Holds::Any, Draft::V6),
        "not" => (Holds::Schema(InPlace), Draft::V4),
        "if" | "then" | "else" => (Holds::Schema(InPlace), Draft::V7),
        "additionalProperties" | "additionalItems" => (Holds::Schema(ToParts), Draft::V4),
        "contains" | "propertyNames" => (Holds::Schema(ToParts), Draft::V6),
        "unevaluatedProperties" | "unevaluatedItems" => (Holds::Schema(ToParts), Draft::V2019),
        "allOf" | "anyOf" | "oneOf" => (Holds::Schemas(InPlace), Draft::V4),
        "prefixItems" => (Holds::Schemas(ToParts), Draft::V2020),
        "properties" | "patternProperties" => (Holds::NamedSchemas(ToParts), Draft::V4),
        "dependentSchemas" => (Holds::NamedSchemas(InPlace), Draft::V2019),
        "$defs" | "definitions" => (Holds::NamedSchemas(Nowhere), Draft::V4),
        _ => return None,
    })
}

/// Whether it is a keyword that only informs, with a value of the right kind.
pub(super) fn is_annotation(name: &str, value: &Value) -> bool {
    match name {
        "title" | "description" | "contentEncoding" | "contentMediaType" => value.is_string(),
        "deprecated" | "readOnly" | "writeOnly" => value.is_boolean(),
        "examples" => value.is_array(),
        _ => name == "default" || name.starts_with("x-"),
    }
}

/// How subschemas stand in a keyword's value, in whichever draft.
fn nesting(name: &str, value: &Value) -> Option<Holds> {
    match name {
        "items" if value.is_array() => Some(Holds::Schemas(Applies::ToParts)),
        "items" => Some(Holds::Schema(Applies::ToParts)),
        "dependencies" => Some(Holds::NamedSchemas(Applies::InPlace)),
        _ => keyword(name).map(|(holds, _)| holds),
    }
}

/// The schemas directly inside `schema`.
pub(super) fn subschemas(schema: &Value) -> Vec<&Value> {
    let mut all = Vec::new();
    for (name, value) in schema.as_object().into_iter().flatten() {
        match (nesting(name, value), value) {
            (Some(Holds::Schema(_)), _) => all.push(value),
            (Some(Holds::Schemas(_)), Value::Array(items)) => all.extend(items),
            (Some(Holds::NamedSchemas(_)), Value::Object(members)) => all.extend(members.values()),
            _ => {}
        }
    }
    all
}

/// Calls `change` with each `$ref` in `schema`.
pub(super) fn for_each_reference(schema: &mut Value, change: &mut impl FnMut(&mut String)) {
    for (name, value) in schema.as_object_mut().into_iter().flatten() {
        match (nesting(name, value), value) {
            (_, Value::String(reference)) if name == "$ref" => change(reference),
            (Some(Holds::Schema(_)), inner) => for_each_reference(inner, change),
            (Some(Holds::Schemas(_)), Value::Array(items)) => {
                items.iter_mut().for_each(|inner| for_each_reference(inner, change))
            }
            (Some(Holds::NamedSchemas(_)), Value::Object(members)) => {
                members.values_mut().for_each(|inner| for_each_reference(inner, change));
            }
            _ => {}
        }
    }
}
