use baml_schema::BamlSchema;
use baml_schema::tools::Patch;
use std::collections::BTreeMap;

#[derive(BamlSchema)]
struct Normalized {
    #[baml(normalize(trim))]
    a: Option<u8>,
    #[baml(normalize(lower, upper))]
    b: String,
    #[baml(normalize = "trim")]
    c: String,
}

#[derive(BamlSchema)]
struct Required {
    #[baml(required, default)]
    a: Option<u8>,
}

#[derive(BamlSchema)]
struct Patches {
    a: Vec<Patch<u8>>,
    #[baml(default = Patch::Clear)]
    b: Patch<u8>,
}

#[derive(BamlSchema)]
#[baml(as_int)]
enum Mixed {
    A,
    B(u8),
}

#[derive(BamlSchema)]
#[baml(as_int, tag = "t")]
enum Tagged {
    A,
}

#[derive(BamlSchema)]
struct Keys {
    #[baml(each(keys(via_str)))]
    a: Vec<BTreeMap<String, u8>>,
    #[baml(via_serde, via_str)]
    b: u8,
}

#[derive(BamlSchema)]
struct NoMap {
    #[baml(keys(via_str))]
    a: Vec<u8>,
}

#[derive(BamlSchema)]
struct NoSerde {
    #[baml(via_serde)]
    a: Required,
}

fn main() {}
