//! Decoding and encoding in the neutral dialect.

mod encoding;
mod envelopes;
mod errors;
mod layouts;
mod limits;
mod numbers;
mod objects;
mod promise;
mod serde_interop;
mod stack;
mod syntax;
mod unions;

use baml_schema::{BamlSchema, Error};

#[track_caller]
fn failure<T: BamlSchema>(json: &str) -> Error {
    T::from_json(json).err().unwrap_or_else(|| panic!("{json} was decoded"))
}

/// Each issue as `path: message`.
#[track_caller]
fn issues<T: BamlSchema>(json: &str) -> Vec<String> {
    failure::<T>(json).issues().iter().map(ToString::to_string).collect()
}

#[track_caller]
fn paths<T: BamlSchema>(json: &str) -> Vec<String> {
    failure::<T>(json).issues().iter().map(|issue| issue.path().to_owned()).collect()
}
