use baml_schema::BamlSchema;
use std::collections::BTreeMap;

// The only way out of the cycle is a variant with no JSON form.
#[derive(BamlSchema)]
struct Wrapper {
    inner: Box<Payload>,
}

#[derive(BamlSchema)]
enum Payload {
    Raw(Vec<u8>),
    Wrapped(Wrapper),
}

#[derive(BamlSchema)]
struct Layer {
    #[baml(flatten)]
    rest: Box<More>,
}

#[derive(BamlSchema)]
#[baml(untagged)]
enum More {
    Layer(Layer),
    End {},
}

#[derive(BamlSchema, PartialEq, Eq, PartialOrd, Ord)]
#[baml(no_json_form)]
enum NoKeys {}

#[derive(BamlSchema)]
#[baml(untagged)]
enum Nested {
    Deeper(Box<Nested>),
    Text(String),
}

#[derive(BamlSchema)]
struct Holder {
    counts: BTreeMap<NoKeys, u8>,
    #[serde(skip_serializing)]
    never_null: Nested,
}

fn main() {}
