use baml_schema::BamlSchema;

#[derive(BamlSchema)]
#[baml(refs(citations = "Vec<i64>"))]
struct Answer {
    #[baml(each(constraint = "this in citations"))]
    chosen: Vec<i64>,
}

#[derive(BamlSchema)]
struct Response {
    citations: Vec<String>,
    conflicting: Vec<Answer>,
    #[baml(bind(citations = "this.citations"))]
    mistyped: Answer,
    #[baml(bind(citations = "[1]", citatoins = "[1]"))]
    misspelt: Answer,
    #[baml(bind(citations = "this.sources"))]
    unknown_field: Answer,
}

// It reads a ref that bubbles through it, and does not declare it.
#[derive(BamlSchema)]
struct Undeclared {
    answer: Answer,
    #[baml(constraint = "this in super.citations")]
    best: i64,
}

fn main() {}
