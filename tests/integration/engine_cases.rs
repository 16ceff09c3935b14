//! Random types, against the schemas that BAML's engine (baml-bridge 0.23.0) gives them.

#![allow(clippy::vec_box, reason = "the generated types box every class")]

use crate::support::validator;
use baml_schema::{Codec, ErrorKind, Naming};
use serde_json::Value;

pub use crate::zoo::Visitor;

macro_rules! cases {
    ($($id:literal => $ty:ty,)*) => {
        pub fn for_each_type(visitor: &mut impl Visitor) {
            $(visitor.visit::<$ty>($id);)*
        }
    };
}

include!("cases/schemas.rs");

/// The keys of every `properties`, in order. `Value`'s equality ignores that order.
fn property_order(schema: &Value, path: &str, found: &mut Vec<String>) {
    match schema {
        Value::Array(items) => {
            items.iter().enumerate().for_each(|(at, item)| property_order(item, &format!("{path}/{at}"), found))
        }
        Value::Object(members) => {
            if path.ends_with("/properties") {
                found.push(format!("{path}: {:?}", members.keys().collect::<Vec<_>>()));
            }
            members.iter().for_each(|(key, member)| property_order(member, &format!("{path}/{key}"), found));
        }
        _ => {}
    }
    found.sort();
}

struct Comparison {
    expected: Vec<Value>,
    compared: usize,
}

impl Visitor for Comparison {
    fn visit<T: BamlSchema>(&mut self, id: &str) {
        let row = self.expected.iter().find(|row| row["id"] == id).unwrap();
        for (naming, column) in [(Naming::Aliased, "aliased"), (Naming::Declared, "declared")] {
            match Codec::<T>::new().naming(naming).json_schema() {
                Ok(schema) => {
                    assert_eq!(schema, row[column], "{id} {column}");
                    let (mut ours, mut theirs) = (Vec::new(), Vec::new());
                    property_order(&schema, "", &mut ours);
                    property_order(&row[column], "", &mut theirs);
                    assert_eq!(ours, theirs, "{id} {column}");
                    validator(&schema);
                }
                Err(error) => {
                    assert_eq!((error.kind(), &row[column]), (ErrorKind::Unsupported, &Value::Null), "{id}: {error}")
                }
            }
        }
        self.compared += 1;
    }
}

#[test]
fn schemas_equal_the_engines_under_both_namings() {
    let expected =
        include_str!("cases/schemas.jsonl").lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let mut comparison = Comparison { expected, compared: 0 };
    for_each_type(&mut comparison);
    assert_eq!(comparison.compared, 174);
}
