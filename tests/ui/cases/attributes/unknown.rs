use baml_schema::BamlSchema;

#[derive(BamlSchema)]
#[baml(renam_all = "camelCase", transparent)]
struct Misspelt {
    #[baml(descripton = "Who.")]
    name: String,
    #[baml(rename = "years")]
    age: u8,
    #[baml(untagged)]
    city: String,
    #[serde(defualt)]
    zip: String,
}

#[derive(BamlSchema)]
struct Malformed {
    #[baml]
    bare: u8,
    #[baml(alias)]
    no_value: u8,
    #[baml(alias = 7)]
    number: u8,
    #[baml(skip = "yes")]
    flag: u8,
    #[baml(alias = "a", alias = "b")]
    twice: u8,
    #[baml(via = Vec<u16>)]
    unquoted: u8,
    #[baml("text")]
    literal: u8,
    still_checked: Vec<u8>,
}

#[derive(BamlSchema)]
#[baml(rename_all = "camelcase", name = "", bound = "T:: Clone", crate = 7)]
struct BadValues {
    id: u8,
}

#[derive(BamlSchema)]
#[baml(literal = 18446744073709551616)]
struct TooLarge;

fn main() {}
