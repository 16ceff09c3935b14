use baml_schema::BamlSchema;

#[derive(BamlSchema)]
#[baml(read_other_attributes)]
struct Form {
    #[garde(custom(check), length(graphemes, max = 5))]
    a: String,
    #[validate(regex(path = *RE), must_match(other = "a"))]
    b: String,
    #[schemars(with = "String", range(max = limit()), rename = "d")]
    c: u8,
}

fn main() {}
