//! Types whose constraints become keywords. Each message is the keyword's name, which says who may break it.

use super::zoo::Visitor;
use baml_schema::BamlSchema;
use std::collections::BTreeMap;

pub fn for_each_type(visitor: &mut impl Visitor) {
    visitor.visit::<Bounds>("Bounds");
    visitor.visit::<Multiple>("Multiple");
    visitor.visit::<Choices>("Choices");
    visitor.visit::<Patterns>("Patterns");
    visitor.visit::<Counts>("Counts");
    visitor.visit::<Keys>("Keys");
}

#[derive(BamlSchema)]
struct Bounds {
    #[baml(constraint("-3 < this <= 12", message = "bounds"))]
    int: i64,
    #[baml(constraint("0 <= this <= 0.75", message = "bounds"))]
    float: Option<f64>,
    #[baml(default = 5, constraint("this >= 5", message = "bounds"))]
    defaulted: u32,
}

#[derive(BamlSchema)]
struct Multiple(#[baml(constraint("this % 5 == 0", message = "multipleOf"))] i32);

#[derive(BamlSchema)]
struct Choices {
    #[baml(constraint("this in ['a \"b\"', 'é']", message = "enum with a quote"))]
    quoted: String,
    #[baml(constraint("this in ['a b', 'é']", message = "enum"))]
    text: Option<String>,
    #[baml(constraint("this in [2, 4, 8]", message = "enum"))]
    int: u8,
    #[baml(constraint("this != 'Green'", message = "enum"))]
    light: Light,
}

#[derive(BamlSchema)]
enum Light {
    Red,
    Amber,
    Green,
}

#[derive(BamlSchema)]
struct Patterns {
    #[baml(constraint(r"this|matches('^[A-Z]{2}-\\d+$')", message = "pattern"))]
    code: String,
    #[baml(constraint("this|startswith('a.(b)')", message = "pattern"))]
    prefixed: Option<String>,
}

#[derive(BamlSchema)]
struct Counts {
    #[baml(constraint("this|length >= 1", message = "minItems"))]
    some: Vec<bool>,
    #[baml(constraint("2 <= this|length <= 3", message = "item counts"))]
    few: Vec<Light>,
}

#[derive(BamlSchema)]
struct Keys {
    #[baml(keys(constraint("this|startswith('x-')", message = "key pattern")))]
    headers: BTreeMap<String, bool>,
}
