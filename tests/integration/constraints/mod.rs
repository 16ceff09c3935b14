//! Constraints: their expressions, where they go, refs, warnings, errors and keywords.

mod conversions;
mod errors;
mod expressions;
mod functions;
mod jinja;
mod keywords;
mod locks;
mod patterns;
mod places;
mod promise;
mod proposal;
mod refs;
mod scale;
mod shortcuts;
mod unions;
mod warnings;

use baml_schema::{BamlSchema, Codec, Error, ErrorKind, Issue};
use serde_json::Value;

const NONE: [&str; 0] = [];

#[derive(BamlSchema, PartialEq, Eq, PartialOrd, Ord)]
#[baml(rename_all = "lowercase")]
enum Colour {
    Red,
    Green,
    Blue,
}

/// Each failed constraint as `path: message`. The document must have the right shape.
#[track_caller]
fn failures<T: BamlSchema>(document: Value) -> Vec<String> {
    failures_with(&Codec::<T>::new(), document)
}

#[track_caller]
fn failures_with<T: BamlSchema>(codec: &Codec<T>, document: Value) -> Vec<String> {
    shown(&failed(codec.decode(&document.to_string()).map(drop)))
}

/// The path of each failed constraint.
#[track_caller]
fn failing_paths<T: BamlSchema>(document: Value) -> Vec<String> {
    failed(T::from_json(&document.to_string()).map(drop)).iter().map(|issue| issue.path().to_owned()).collect()
}

#[track_caller]
fn failed(result: Result<(), Error>) -> Vec<Issue> {
    let Err(error) = result else { return Vec::new() };
    assert_eq!(error.kind(), ErrorKind::Constraint, "{error}");
    error.issues().to_vec()
}

fn shown(issues: &[Issue]) -> Vec<String> {
    issues.iter().map(Issue::to_string).collect()
}

/// `document`, with the value at `pointer` replaced.
#[track_caller]
fn with(mut document: Value, pointer: &str, value: impl Into<Value>) -> Value {
    *document.pointer_mut(pointer).expect("the document has this place") = value.into();
    document
}
