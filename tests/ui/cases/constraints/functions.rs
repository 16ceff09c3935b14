use baml_schema::BamlSchema;

mod bank {
    #[derive(baml_schema::BamlSchema)]
    pub struct Account {
        number: String,
    }
}

fn is_valid(_: &str) -> bool {
    true
}

fn digits(_: &str) -> usize {
    0
}

fn has_all(_: &[String]) -> bool {
    true
}

fn opened(_: &str) -> std::fs::File {
    unimplemented!()
}

#[derive(BamlSchema)]
struct Unknown(#[baml(constraint = "is_vald(this)")] String);

#[derive(BamlSchema)]
struct WrongPlace(#[baml(constraint = "is_valid(this)")] u32);

#[derive(BamlSchema)]
struct Private(#[baml(constraint = "is_valid(this.number)")] bank::Account);

#[derive(BamlSchema)]
struct WrongComputed(#[baml(constraint = "is_valid(this + 1)")] u32);

#[derive(BamlSchema)]
struct NotBoolean(#[baml(constraint = "digits(this)")] String);

#[derive(BamlSchema)]
struct NotScalar(#[baml(constraint = "has_all(this|unique)")] Vec<String>);

#[derive(BamlSchema)]
struct Unusable(#[baml(constraint = "opened(this) is none")] String);

fn main() {}
