//! Makes one of our schemas a part of a schemars document.

use schemars::{Schema, SchemaGenerator};
use serde_json::{Map, Value};

const OWN_DEFINITIONS: &str = "#/$defs/";

/// Moves the definitions into the generator's, since a `$ref` starts from the root of the whole document.
///
/// schemars has no way to reserve a name, and would take a definition of ours for a later type of its
/// own with that name. So ours start with the `dialect`, and with a number if another bridge has the name.
pub(super) fn embed(mut schema: Value, dialect: &str, generator: &mut SchemaGenerator) -> Schema {
    if let Some(Value::Object(definitions)) = schema.as_object_mut().and_then(|root| root.remove("$defs")) {
        let path = generator.settings().definitions_path.trim_start_matches('#').trim_end_matches('/').to_owned();
        for attempt in 1.. {
            let prefix = if attempt == 1 { format!("{dialect}_") } else { format!("{dialect}{attempt}_") };
            let target = format!("#{path}/{prefix}");
            let renamed: Map<String, Value> =
                definitions.iter().map(|(name, body)| (format!("{prefix}{name}"), redirected(body, &target))).collect();
            if renamed.iter().all(|(name, body)| generator.definitions().get(name).is_none_or(|known| known == body)) {
                generator.definitions_mut().extend(renamed);
                schema = redirected(&schema, &target);
                break;
            }
        }
    }
    Schema::try_from(schema).unwrap_or_default()
}

/// A copy in which each `$ref` has `target` before its definition's name.
fn redirected(schema: &Value, target: &str) -> Value {
    match schema {
        Value::Array(items) => items.iter().map(|item| redirected(item, target)).collect(),
        Value::Object(members) => {
            // A property called `$ref` has a schema for its value, and never a string.
            let member = |key: &String, value: &Value| match value
                .as_str()
                .and_then(|text| text.strip_prefix(OWN_DEFINITIONS))
            {
                Some(name) if key == "$ref" => format!("{target}{name}").into(),
                _ => redirected(value, target),
            };
            members.iter().map(|(key, value)| (key, member(key, value))).collect()
        }
        scalar => scalar.clone(),
    }
}
