use baml_schema::BamlSchema;
use std::collections::HashMap;

#[derive(BamlSchema)]
struct Meta {
    id: u32,
}

#[derive(BamlSchema)]
#[baml(untagged)]
enum Either {
    Meta(Meta),
    Text(String),
}

#[derive(BamlSchema)]
struct NotObjects {
    #[baml(flatten)]
    count: u32,
    #[serde(flatten)]
    maybe: Option<Meta>,
    #[baml(flatten)]
    either: Either,
    #[serde(flatten)]
    rest: serde_json::Value,
}

#[derive(BamlSchema)]
struct Clashing {
    id: String,
    #[baml(flatten)]
    meta: Meta,
    #[baml(flatten)]
    labels: HashMap<String, String>,
    #[baml(flatten)]
    counts: HashMap<String, u32>,
}

#[derive(BamlSchema)]
#[baml(tag = "id")]
enum Tagged {
    Text(String),
    Pair(u8, u8),
    Meta(Meta),
}

fn main() {}
