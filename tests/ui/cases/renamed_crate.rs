//! With `crate = ..`, nothing that the derive emits names `baml_schema`.

extern crate baml_schema as renamed;
extern crate core as baml_schema;

use renamed::BamlSchema;

#[derive(BamlSchema)]
#[baml(crate = renamed)]
struct Count {
    #[baml(constraint = "this > 0")]
    value: u8,
}

fn main() {
    assert_eq!(Count::from_json(r#"{"value": 1}"#).unwrap().value, 1);
}
