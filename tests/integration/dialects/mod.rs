//! The canonical form, the consumers' dialects and the bridges.

mod awkward;
mod bridges;
mod budgets;
mod canonical;
mod keywords;
mod limits;
mod literals;
mod patterns;
mod promise;
mod reports;
mod reshaping;
pub mod rules;
mod unions;

use crate::support::{subschemas, validator};
use baml_schema::Dialect::{self, Anthropic, Gemini, Mcp, OpenAi};
use baml_schema::{BamlSchema, Codec, Error, ErrorKind};
use serde_json::Value;
use std::fmt::Debug;

const CONSUMERS: [Dialect; 4] = [Mcp, OpenAi, Anthropic, Gemini];
const STRICT: [Dialect; 3] = [OpenAi, Anthropic, Gemini];

fn codec<T: BamlSchema>(dialect: Dialect) -> Codec<T> {
    Codec::new().dialect(dialect)
}

/// The schema, which must be valid and break none of its consumer's rules.
#[track_caller]
fn schema<T: BamlSchema>(dialect: Dialect) -> Value {
    lawful(codec::<T>(dialect).json_schema(), dialect)
}

#[track_caller]
fn lawful(schema: Result<Value, Error>, dialect: Dialect) -> Value {
    let schema = schema.unwrap_or_else(|error| panic!("{dialect:?}: {error}"));
    validator(&schema);
    assert_eq!(rules::breaches(&schema, dialect), [""; 0], "{dialect:?}: {schema}");
    schema
}

/// `value` encodes to `document`, which the schema admits, and which decodes to `value`.
#[track_caller]
fn travels_as<T: BamlSchema + PartialEq + Debug>(dialect: Dialect, value: &T, document: Value) {
    assert_eq!(codec(dialect).encode_value(value), Ok(document.clone()), "{dialect:?}");
    assert!(admits(&schema::<T>(dialect), &document), "{dialect:?}: {document}");
    assert_eq!(codec(dialect).decode_value(&document).as_ref(), Ok(value), "{dialect:?}");
}

fn admits(schema: &Value, document: &Value) -> bool {
    validator(schema).is_valid(document)
}

/// Where decoding finds fault with `document`.
#[track_caller]
fn faults<T: BamlSchema>(dialect: Dialect, document: Value) -> Vec<String> {
    let Err(error) = codec::<T>(dialect).decode_value(&document) else { panic!("{dialect:?} decodes {document}") };
    error.issues().iter().map(|issue| issue.path().to_owned()).collect()
}

/// The path and the message with which a dialect refuses a type.
#[track_caller]
fn refusal<T: BamlSchema>(dialect: Dialect) -> (String, String) {
    let error = codec::<T>(dialect).json_schema().expect_err("the dialect has a schema");
    assert_eq!(error.kind(), ErrorKind::Unsupported);
    assert_eq!(codec::<T>(dialect).decode("{}").err(), Some(error.clone()));
    (error.issues()[0].path().to_owned(), error.issues()[0].message().to_owned())
}

fn keys(object: &Value) -> Vec<&str> {
    object.as_object().into_iter().flatten().map(|(key, _)| &**key).collect()
}
