//! Small JSON objects. `json!` would serialize, and so copy, each value that it is given, and is slow to compile.

use serde_json::{Map, Value};

/// An object with one member.
pub(crate) fn entry(key: &str, value: Value) -> Value {
    object(vec![(key, value)])
}

pub(crate) fn object(members: Vec<(&str, Value)>) -> Value {
    let mut object = Map::with_capacity(members.len());
    for (key, value) in members {
        object.insert(key.to_owned(), value);
    }
    Value::Object(object)
}
