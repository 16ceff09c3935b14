//! What a type can tell a model, and what it can say of its values.

mod annotations;
mod computed;
mod feedback;
mod fields;
mod filters;
mod other_crates;
mod promise;

use baml_schema::{BamlSchema, Error};

#[track_caller]
fn refusal<T: BamlSchema>(json: &str) -> Error {
    T::from_json(json).err().unwrap_or_else(|| panic!("{json} decodes"))
}

fn paths(error: &Error) -> Vec<&str> {
    error.issues().iter().map(|issue| issue.path()).collect()
}
