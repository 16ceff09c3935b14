//! What several test modules share.

use serde_json::Value;

/// Checks a schema against the 2020-12 metaschema, and resolves every `$ref` in it. The validator checks formats.
#[track_caller]
pub fn validator(schema: &Value) -> jsonschema::Validator {
    if let Err(error) = jsonschema::draft202012::meta::validate(schema) {
        panic!("not a valid schema: {error}\n{schema:#}");
    }
    let options = jsonschema::draft202012::options().should_validate_formats(true);
    options.build(schema).unwrap_or_else(|error| panic!("unusable schema: {error}\n{schema:#}"))
}
