//! Reflection, the neutral schema, and the declarations that the derive must take.

mod attributes;
mod descriptions;
mod forms;
mod generics;
mod names;
mod reflection;
mod schemas;
mod traps;
mod wide;

use crate::support::validator;
use baml_schema::{BamlSchema, Codec, Naming};
use serde_json::{Value, json};

/// The schema, once the metaschema has passed it.
#[track_caller]
fn schema<T: BamlSchema + ?Sized>() -> Value {
    checked(T::json_schema())
}

#[track_caller]
fn declared_schema<T: BamlSchema>() -> Value {
    checked(Codec::<T>::new().naming(Naming::Declared).json_schema().unwrap())
}

#[track_caller]
fn checked(schema: Value) -> Value {
    validator(&schema);
    schema
}

fn keys(object: &Value) -> Vec<&str> {
    object.as_object().map_or(Vec::new(), |members| members.keys().map(String::as_str).collect())
}

/// A class all of whose properties are required.
fn class(properties: Value) -> Value {
    json!({"type": "object", "required": keys(&properties), "properties": properties})
}

fn of_type(name: &str) -> Value {
    json!({"type": name})
}

fn byte() -> Value {
    json!({"type": "integer", "minimum": 0, "maximum": 255})
}

/// What `json` decodes to, encoded again.
#[track_caller]
fn reencoded<T: BamlSchema>(json: &str) -> String {
    T::from_json(json).unwrap().to_json().unwrap()
}

#[track_caller]
fn assert_round_trip<T: BamlSchema>(json: &str) {
    assert_eq!(reencoded::<T>(json), json);
}
