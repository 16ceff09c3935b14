use baml_schema::BamlSchema;
use std::any::Any;

trait Shape {}

struct Plain;

#[derive(BamlSchema)]
struct Scene {
    extra: Box<dyn Any>,
    shapes: Vec<Box<dyn Shape>>,
    plain: Plain,
    thumbnail: Vec<u8>,
}

#[derive(BamlSchema)]
union Bits {
    int: u32,
    float: f32,
}

fn main() {}
