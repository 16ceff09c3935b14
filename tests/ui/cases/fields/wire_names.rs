use baml_schema::BamlSchema;

#[derive(BamlSchema)]
struct Aliased {
    name: String,
    #[baml(alias = "name")]
    title: String,
}

#[derive(BamlSchema)]
#[serde(rename_all = "camelCase")]
struct Cased {
    user_id: u32,
    #[serde(rename = "userId")]
    owner: u32,
}

#[derive(BamlSchema)]
struct AlsoKnown {
    id: u32,
    #[serde(alias = "id")]
    key: u32,
}

#[derive(BamlSchema)]
#[baml(rename_all = "lowercase")]
enum Unit {
    Mb,
    MB,
}

#[derive(BamlSchema)]
#[baml(tag = "type")]
enum Event {
    Click { r#type: String },
}

fn main() {}
