use baml_schema::BamlSchema;
use std::collections::HashMap;

#[derive(BamlSchema)]
#[baml(no_json_form)]
struct Ring {
    next: Box<Ring>,
}

#[derive(BamlSchema)]
struct Page<T> {
    items: Vec<T>,
}

fn main() {
    Ring::json_schema();
    Vec::<u8>::json_schema_text();
    Page::<fn()>::json_schema();
    std::convert::Infallible::output_format();
    HashMap::<u32, String>::json_schema();
}
