use baml_schema::BamlSchema;

#[derive(BamlSchema)]
#[baml(refs(limit = "u8"), constraint = "super.low < this.high")]
struct Names {
    #[baml(constraint = "self > 0")]
    low: u8,
    #[baml(constraint = "this > low")]
    high: u8,
    #[baml(constraint = "this < limt")]
    misspelt_ref: u8,
    #[baml(constraint = "this == admin")]
    unquoted: String,
    #[baml(constraint("this > 0", message = "at most {max}"))]
    in_message: u8,
    #[baml(constraint = "this|lenght > 0")]
    misspelt_filter: String,
    #[baml(constraint = "this|reverse == this")]
    unknown_filter: String,
    #[baml(constraint = "this|length(1) > 0")]
    extra_argument: String,
    #[baml(constraint = "this|startswith")]
    missing_argument: String,
    #[baml(constraint = "this|sum(key='price') > 0")]
    unknown_argument: Vec<f64>,
    #[baml(constraint = "this|matches('[a-')")]
    bad_regex: String,
    #[baml(constraint = r"this|matches('^(?=.*\d)')")]
    lookahead: String,
    #[baml(constraint = "this|matches(super.unquoted)")]
    computed_regex: String,
    // A type error comes in the same compile.
    #[baml(constraint = "this > 'a'")]
    mistyped: u8,
}

fn main() {}
