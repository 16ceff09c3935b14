use baml_schema::BamlSchema;

const NAME: &str = "a";

#[derive(BamlSchema)]
struct Rules {
    #[baml(constraint = "this <= MISSING")]
    a: u8,
}

#[derive(BamlSchema)]
struct Types {
    #[baml(constraint = "this <= NAME")]
    a: u8,
    #[baml(constraint = "this|has_format('url')")]
    b: String,
    #[baml(constraint = "this|has_format('email')")]
    c: String,
    #[baml(constraint = "this|closest_substring_match(5).1 == 0")]
    d: String,
}

fn main() {}
