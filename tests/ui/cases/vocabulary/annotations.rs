use baml_schema::BamlSchema;

#[derive(BamlSchema)]
#[baml(keyword("minimum" = 1), keyword("x-a" = 1, "x-a" = 2), show_default)]
struct Keywords {
    #[baml(keyword(x = 1))]
    a: u8,
    #[baml(keyword("title" = "B"), show_default)]
    b: u8,
    #[baml(description = 5, examples = [1], code = "c")]
    c: u8,
}

#[derive(BamlSchema)]
struct Examples {
    #[baml(example = "five")]
    a: u8,
    #[baml(example = true)]
    b: Option<u8>,
}

#[derive(BamlSchema)]
struct Flat {
    #[baml(flatten, title = "Rest")]
    rest: Keywords,
}

fn main() {}
