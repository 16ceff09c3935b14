use baml_schema::BamlSchema;

#[derive(BamlSchema)]
struct Tags(Vec<String>);

#[derive(BamlSchema)]
struct Places {
    #[baml(constraint("this|length > 0", warning))]
    unwrapped_warning: String,
    #[baml(each(constraint = "this > 0"))]
    no_items: u8,
    #[baml(keys(constraint = "this != ''"))]
    no_keys: Vec<String>,
    #[baml(each(constraint = "this != ''"))]
    newtype: Tags,
}

#[derive(BamlSchema)]
enum Switch {
    #[baml(constraint = "true")]
    On,
}

fn main() {}
