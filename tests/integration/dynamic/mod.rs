//! Types that are known only at run time.

mod builders;
mod corpora;
mod drafts;
mod fields;
mod foreign;
mod limits;
mod promise;
mod reshaping;

use baml_schema::dynamic::DynType;
use baml_schema::{Codec, Dialect, Error, ErrorKind};
use serde_json::Value;

#[track_caller]
fn imported(schema: Value) -> Codec<Value> {
    Codec::for_type(&DynType::from_json_schema(&schema).unwrap_or_else(|error| panic!("{error}\n{schema}")))
}

/// The kind of a failure, and its issues as they are shown.
#[track_caller]
fn failure<T: std::fmt::Debug>(result: Result<T, Error>) -> (ErrorKind, Vec<String>) {
    let error = result.expect_err("it should fail");
    (error.kind(), error.issues().iter().map(ToString::to_string).collect())
}

/// `value` encodes to `document`, which the dialect's schema admits, and which decodes to `value`.
#[track_caller]
fn travels_as(codec: &Codec<Value>, dialect: Dialect, value: Value, document: Value) {
    let codec = codec.clone().dialect(dialect);
    let schema = codec.json_schema().unwrap();
    assert_eq!(crate::dialects::rules::breaches(&schema, dialect), [""; 0], "{schema}");
    assert_eq!(codec.encode_value(&value), Ok(document.clone()), "{dialect:?}");
    assert!(crate::support::validator(&schema).is_valid(&document), "{dialect:?}: {schema}");
    assert_eq!(codec.decode_value(&document), Ok(value.clone()), "{dialect:?}");
    assert_eq!(streamed(&codec, &document.to_string()), value, "{dialect:?}");
}

/// The preview of a whole reply that came in short chunks.
fn streamed(codec: &Codec<Value>, reply: &str) -> Value {
    let (mut stream, chars) = (codec.stream(), Vec::from_iter(reply.chars().chain(['\n'])));
    chars.chunks(5).for_each(|chunk| stream.push(&String::from_iter(chunk)).unwrap());
    stream.partial().clone()
}
