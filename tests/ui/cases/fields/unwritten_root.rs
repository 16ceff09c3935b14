use baml_schema::{BamlSchema, Codec};

#[derive(BamlSchema)]
struct Login<T> {
    #[serde(skip_serializing)]
    secret: T,
}

fn main() {
    let _ = Login { secret: 1 }.to_json();
    Codec::<Vec<Login<String>>>::new().name();
}
