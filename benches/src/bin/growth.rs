//! How time and peak memory grow with the input. Linear growth shows as steady figures per byte or item.

use baml_schema::{BamlSchema, Codec};
use baml_schema_benches::harness::{quickest, shown};
use baml_schema_benches::invoice::{checked, sample};
use serde_json::json;

#[global_allocator]
static ALLOCATOR: peak_alloc::PeakAlloc = peak_alloc::PeakAlloc;

#[derive(BamlSchema)]
#[baml(constraint = "this|unique|length == this|length")]
struct Distinct(Vec<String>);

#[derive(BamlSchema)]
#[baml(refs(known = "Vec<String>"), constraint = "this in known")]
struct Known(String);

#[derive(BamlSchema)]
struct Index {
    names: Vec<String>,
    #[baml(bind(known = "this.names|map(name => name|trim)"))]
    uses: Vec<Known>,
}

/// The seconds that `work` takes, and the most bytes that it holds.
fn measure<T>(mut work: impl FnMut() -> T) -> (f64, usize) {
    let before = ALLOCATOR.current_usage();
    ALLOCATOR.reset_peak_usage();
    drop(work());
    let peak = ALLOCATOR.peak_usage() - before;
    (quickest([&mut || drop(work())])[0], peak)
}

fn row(case: &str, size: &str, units: usize, (seconds, peak): (f64, usize)) {
    println!(
        "| {case} | {size} | {} | {:.1} | {:.1} |",
        shown(seconds),
        seconds * 1e9 / units as f64,
        peak as f64 / units as f64
    );
}

fn main() {
    println!("\n| Case | Size | Time | ns per byte | Peak memory per byte |\n|---|--:|--:|--:|--:|");
    for (size, bytes) in [("300 KB", 300_000), ("3 MB", 3_000_000), ("30 MB", 30_000_000)] {
        let invoice = sample(bytes);
        let json = invoice.to_json().unwrap();
        row("decode with constraints", size, json.len(), measure(|| checked::Invoice::from_json(&json).unwrap()));
        row("encode", size, json.len(), measure(|| invoice.to_json().unwrap()));
    }
    println!("\n| Case | Items | Time | ns per item | Peak memory per item |\n|---|--:|--:|--:|--:|");
    for count in [1_000, 100_000] {
        let names: Vec<String> = (0..count).map(|index| format!("name {index}")).collect();
        let (list, index, size) =
            (json!(names).to_string(), json!({ "names": names, "uses": names }).to_string(), count.to_string());
        row("`unique`", &size, count, measure(|| Distinct::from_json(&list).unwrap()));
        row(
            "`in` a list that the codec binds",
            &size,
            count,
            measure(|| Codec::<Vec<Known>>::new().bind("known", &names).decode(&list).unwrap()),
        );
        row("`in` a list that a holder binds", &size, count, measure(|| Index::from_json(&index).unwrap()));
    }
}
