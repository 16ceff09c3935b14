use baml_schema::BamlSchema;
use std::collections::HashMap;
use std::pin::Pin;

#[derive(BamlSchema)]
struct Upload {
    name: String,
    content: Vec<u8>,
    digest: Box<[u8]>,
}

#[derive(BamlSchema)]
struct Job {
    step: fn(u32) -> u32,
    callback: Box<dyn Fn() + Send>,
    result: Pin<Box<dyn Future<Output = u32>>>,
    ty: baml_schema::Type,
}

#[derive(BamlSchema)]
struct Collections {
    chunks: Vec<Vec<u8>>,
    hooks: HashMap<String, fn()>,
}

#[derive(BamlSchema)]
struct Blob(Vec<u8>);

#[derive(BamlSchema)]
enum Payload {
    Raw(Vec<u8>),
    Lazy { load: fn() },
}

fn main() {}
