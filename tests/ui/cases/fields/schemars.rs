use baml_schema::BamlSchema;
use baml_schema::bridge::Schemars;
use std::collections::BTreeMap;

#[derive(BamlSchema)]
struct Read {
    #[baml(constraint = "this > 0")]
    count: Schemars<u32>,
}

#[derive(BamlSchema)]
struct Flattened {
    #[baml(flatten)]
    rest: Schemars<BTreeMap<String, u32>>,
}

#[derive(BamlSchema)]
struct Keyed {
    counts: BTreeMap<Schemars<String>, u32>,
}

fn main() {}
