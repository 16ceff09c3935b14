use baml_schema::BamlSchema;
use std::convert::Infallible;

#[derive(BamlSchema)]
enum Void {}

#[derive(BamlSchema)]
enum AllSkipped {
    #[baml(skip)]
    Internal,
}

#[derive(BamlSchema)]
#[baml(no_json_form)]
enum Impossible {}

#[derive(BamlSchema)]
struct Outcome {
    error: Infallible,
    reason: Impossible,
    history: Vec<Impossible>,
}

#[derive(BamlSchema)]
enum Failure {
    Never(Infallible),
}

fn main() {}
