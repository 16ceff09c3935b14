use baml_schema::BamlSchema;

struct Opaque;

#[derive(BamlSchema)]
struct Record {
    #[baml(via = String)]
    one: Opaque,
    #[baml(via_str)]
    many: Vec<Opaque>,
    #[baml(via = String, via_str)]
    both: u32,
}

#[derive(BamlSchema)]
#[baml(via = u32)]
struct Code(u32);

#[derive(BamlSchema)]
#[baml(via_str, rename_all = "camelCase")]
struct Version {
    #[baml(alias = "m")]
    major: u8,
}

fn main() {}
