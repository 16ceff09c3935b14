use baml_schema::BamlSchema;

#[derive(BamlSchema)]
#[baml(refs = "u8", default(1), description = 1)]
struct WrongForms {
    #[baml(constraint("this > 0", message = 5))]
    message: u8,
    #[baml(constraint("this > 0", warning = true))]
    warning: u8,
    #[baml(each("this > 0"))]
    bare: Vec<u16>,
    #[baml(each(keys = "this"))]
    nested: Vec<u16>,
    #[baml(bind(limit = 5))]
    bind: u8,
    #[baml(via(u16))]
    via: u8,
}

#[derive(BamlSchema)]
#[baml(refs(limit))]
struct WrongContents {
    #[baml(constraint("this > 0", mesage = "Too low."))]
    misspelt: u8,
    #[baml(each(constraint = 5))]
    unquoted: Vec<u16>,
    #[serde(rename(serialize = "a", deserialize = "b"))]
    two_names: u8,
}

#[derive(BamlSchema)]
struct WrongLists {
    #[baml(constraint("this > 0", code = "a", code = "b", warn))]
    two_mistakes: u8,
    #[baml(normalize())]
    empty: String,
    #[baml(alias = "a" skip)]
    no_comma: u8,
    #[baml(-)]
    no_key: u8,
}

fn main() {}
