use baml_schema::BamlSchema;

#[derive(BamlSchema)]
struct Counted {
    #[baml(dynamic = "count")]
    count: Vec<u32>,
}

#[derive(BamlSchema)]
struct Converted {
    #[baml(dynamic = "name", via_str)]
    name: String,
}

fn main() {}
