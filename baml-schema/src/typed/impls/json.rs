//! serde_json's own values.

use super::maps::read_map;
use super::prelude::*;
use serde_json::{Map, Value};

impl BamlSchema for Value {
    const TYPE: Type = Type::of(Shape::Json);
    type __Owned = Self;

    fn __read(reader: &mut Reader<'_>, node: NodeId) -> Result<Self, Stop> {
        reader.json(node)
    }
}

impl Reflect for Value {
    #[inline]
    fn __view(&self) -> View<'_> {
        match self {
            Value::Null => View::Null,
            Value::Bool(value) => View::Bool(*value),
            Value::Number(number) => {
                let integer = number.as_i64().map(View::Int).or_else(|| number.as_u64().map(View::UInt));
                integer.unwrap_or_else(|| View::Float(number.as_f64().unwrap_or(f64::INFINITY)))
            }
            Value::String(text) => View::Str(text),
            Value::Array(items) => View::List(items),
            Value::Object(members) => View::Map(members),
        }
    }
}

impl BamlSchema for Map<String, Value> {
    const TYPE: Type = Type::of(Shape::Map(&String::TYPE, &Value::TYPE));
    type __Owned = Self;

    fn __read(reader: &mut Reader<'_>, node: NodeId) -> Result<Self, Stop> {
        read_map(reader, node, Self::insert)
    }
}
