use baml_schema::BamlSchema;

#[derive(BamlSchema)]
struct Login<T> {
    #[serde(skip_serializing)]
    secret: T,
}

#[derive(BamlSchema)]
struct Session {
    optional: Login<Option<u8>>,
    required: Vec<Login<String>>,
}

fn main() {}
