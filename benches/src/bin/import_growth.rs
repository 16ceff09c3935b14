//! How the time and memory of an import grow with the schema, and whether run-time types leak.

use baml_schema::dynamic::{DynType, Field};
use baml_schema::{Codec, Dialect};
use baml_schema_benches::harness::quickest;
use serde_json::{Map, Value, json};
use std::hint::black_box;

#[global_allocator]
static ALLOCATOR: peak_alloc::PeakAlloc = peak_alloc::PeakAlloc;

fn peak_of(run: impl FnOnce()) -> usize {
    ALLOCATOR.reset_peak_usage();
    let before = ALLOCATOR.current_usage();
    run();
    ALLOCATOR.peak_usage() - before
}

fn chain(length: usize, link: impl Fn(usize, Value) -> Value) -> Value {
    let reference = |at: usize| json!({"$ref": format!("#/$defs/d{at}")});
    let mut definitions: Map<_, _> = (0..length).map(|at| (format!("d{at}"), link(at, reference(at + 1)))).collect();
    definitions.insert(format!("d{length}"), json!({"type": "object"}));
    json!({"$ref": "#/$defs/d0", "$defs": definitions})
}

fn one_property(at: usize, schema: Value) -> Value {
    json!({"type": "object", "properties": {format!("p{at}"): schema}})
}

fn growth(case: &str, size: usize, make: impl Fn(usize) -> Value) {
    let run = |schema: &Value| {
        let codec = Codec::for_type(&DynType::from_json_schema(schema).unwrap());
        black_box((codec.decode("{}").is_ok(), codec.dialect(Dialect::Mcp).json_schema().unwrap()));
    };
    let (small, large) = (make(size), make(size * 10));
    let [short, long] = quickest([&mut || run(&small), &mut || run(&large)]);
    let [less, more] = [&small, &large].map(|schema| peak_of(|| run(schema)) as f64);
    println!("| {case}, {size} and {} | {:.1}x | {:.1}x |", size * 10, long / short, more / less);
}

fn main() {
    println!("\n| Ten times the size | Time | Peak memory |\n|---|--:|--:|");
    let text = || json!({"type": "string", "description": "Some text"});
    growth(
        "properties",
        1_000,
        |size| json!({"properties": Value::from_iter((0..size).map(|at| (format!("p{at}"), text())))}),
    );
    growth(
        "members of one `allOf`",
        1_000,
        |size| json!({"allOf": Vec::from_iter((0..size).map(|at| one_property(at, text())))}),
    );
    growth(
        "members of one `oneOf`",
        300,
        |size| json!({"oneOf": Vec::from_iter((0..size).map(|at| json!({"properties": {"kind": {"const": at.to_string()}}, "required": ["kind"]})))}),
    );
    growth("a chain of `allOf`s", 12, |size| {
        chain(size, |at, next| json!({"allOf": [one_property(at, text()), next]}))
    });
    growth("a chain of `$ref`s through properties", 300, |size| chain(size, one_property));

    let (schema, cycle) = (
        &one_property(0, text()),
        chain(1, |at, _| one_property(at, json!({"$ref": "#/$defs/d0", "pattern": "^a+$"}))),
    );
    let round = |at: usize| {
        let imported = DynType::from_json_schema(if at.is_multiple_of(100) { &cycle } else { schema }).unwrap();
        let count = Field::new("count", DynType::of::<u32>()).constraint(format!("this <= {at}"));
        let built =
            DynType::class(format!("Call{at}")).field(count).field(Field::new("tool", imported)).build().unwrap();
        black_box(Codec::for_type(&built).decode(r#"{"count": 0, "tool": {"query": ""}}"#).unwrap());
    };
    (0..1_000).for_each(round);
    let before = ALLOCATOR.current_usage();
    (0..1_000_000).for_each(round);
    println!(
        "\nA million types built, imported, used and dropped leave {} bytes.",
        ALLOCATOR.current_usage() as isize - before as isize
    );
}
