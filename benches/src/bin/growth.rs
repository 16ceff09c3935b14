//! How time and peak memory grow with the input. Linear growth shows as steady figures per byte or item.

use baml_schema::{BamlSchema, Codec, ErrorKind, Validated};
use baml_schema_benches::harness::{quickest, shown};
use baml_schema_benches::invoice::{checked, sample};
use serde_json::json;
use std::collections::{BTreeMap, HashSet};
use std::time::Instant;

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

#[derive(BamlSchema, PartialEq, Eq, Hash)]
#[baml(constraint("this > 0", warning), constraint = "this != 9")]
struct Score(u32);

#[derive(BamlSchema)]
#[baml(refs(ids = "Vec<String>"), constraint = "this|lower in ids|map('lower')")]
struct Id(String);

#[derive(BamlSchema)]
#[baml(refs(source = "String"), constraint = "source[this.0:this.1] == this.2")]
struct Span(usize, usize, String);

#[derive(BamlSchema)]
#[baml(constraint = "this.0|all(zip => zip|length == 2)")]
struct Zips(#[baml(via_str)] Vec<u8>, ());

#[derive(BamlSchema)]
#[serde(untagged)]
enum Nest {
    Flags(Vec<bool>),
    Nests(Vec<Nest>),
}

/// What docs/errors.md allows a document beyond the 50 bytes for each of its own.
#[derive(Clone, Copy)]
enum Extra {
    Nothing,
    Unions,
    Warnings,
}

fn most_memory(json: &str, extra: Extra) -> usize {
    50 * json.len()
        + match extra {
            Extra::Nothing => 0,
            Extra::Unions => 200 * json.matches(['[', '{']).count(),
            Extra::Warnings => 4 * ((32 << 20) + 8 * json.len()),
        }
}

/// A list of about `bytes`, which ends in `last`.
fn list(bytes: usize, item: impl Fn(usize) -> String, last: &str) -> String {
    let mut json = String::from("[");
    for index in 0.. {
        if json.len() >= bytes {
            break;
        }
        json.extend([&item(index), ","]);
    }
    json + last + "]"
}

/// Prints the time and the peak memory of decoding what `document` gives for two sizes, one ten times the other.
fn hard_case<T: BamlSchema>(case: &str, extra: Extra, document: impl Fn(usize) -> (Codec<T>, String)) {
    let [small, large] = [300_000, 3_000_000].map(|bytes| {
        let (codec, json) = document(bytes);
        let before = ALLOCATOR.current_usage();
        ALLOCATOR.reset_peak_usage();
        let start = Instant::now();
        let outcome = codec.decode(&json).map(drop).map_err(|error| error.kind());
        let (seconds, peak) = (start.elapsed().as_secs_f64(), ALLOCATOR.peak_usage() - before);
        assert!(peak <= most_memory(&json, extra), "{case} is over the bound");
        (outcome, seconds * 1e9 / json.len() as f64, peak as f64 / json.len() as f64)
    });
    let name = |outcome: Result<(), ErrorKind>| outcome.map_or_else(|kind| format!("{kind:?}"), |()| "Ok".into());
    let outcomes = format!("{}, {}", name(small.0), name(large.0));
    println!("| {case} | {outcomes} | {:.0}, {:.0} | {:.0}, {:.0} |", small.1, large.1, small.2, large.2);
}

fn hard_cases() {
    fn plain<T: BamlSchema>(json: String) -> (Codec<T>, String) {
        (Codec::new(), json)
    }
    let same = |item: &'static str| move |_| item.to_owned();
    let under_long_key =
        |bytes: usize, item| format!("{{\"{}\":{}}}", "k".repeat(bytes / 2), list(bytes / 2, same(item), item));
    type Keyed = Validated<BTreeMap<String, Vec<Score>>>;

    println!("\n| At 300 KB and 3 MB | Result | ns per byte | Peak memory per byte |\n|---|---|--:|--:|");
    hard_case::<Vec<Score>>("The last item misshapen", Extra::Nothing, |bytes| plain(list(bytes, same("1"), "true")));
    hard_case::<Vec<Score>>("Every item misshapen", Extra::Nothing, |bytes| plain(list(bytes, same("[]"), "[]")));
    hard_case::<Vec<Score>>("Every item fails", Extra::Nothing, |bytes| plain(list(bytes, same("9"), "9")));
    hard_case::<Keyed>("Every item fails, under a long key", Extra::Nothing, |bytes| plain(under_long_key(bytes, "9")));
    hard_case::<Keyed>("Every item warns, under a long key", Extra::Warnings, |bytes| {
        plain(under_long_key(bytes, "0"))
    });
    hard_case::<Validated<Vec<Score>>>("Every item warns", Extra::Warnings, |bytes| plain(list(bytes, same("0"), "0")));
    hard_case::<Vec<Validated<Score>>>("One item in ten warns", Extra::Warnings, |bytes| {
        plain(list(bytes, |at| (at % 10).min(1).to_string(), "0"))
    });
    hard_case::<HashSet<Score>>("A set with a repeat", Extra::Nothing, |bytes| {
        plain(list(bytes, |at| (at + 10).to_string(), "10"))
    });
    hard_case::<Score>("A key repeated throughout", Extra::Nothing, |bytes| {
        plain(format!("{{{}\"\":0}}", "\"\":0,".repeat(bytes / 5)))
    });
    hard_case::<Nest>("Untagged lists, the last misshapen", Extra::Unions, |bytes| {
        plain(list(bytes, same("[[[[]]]]"), "1"))
    });
    hard_case::<Zips>("Every `via` value kept as it was read", Extra::Nothing, |bytes| {
        plain(format!("[{},null]", list(bytes, same("\"01\""), "\"01\"")))
    });
    hard_case::<Vec<Id>>("A filtered ref, and a misshapen item", Extra::Nothing, |bytes| {
        let ids: Vec<_> = (0..bytes / 10).map(|at| format!("ID{at}")).collect();
        (Codec::new().bind("ids", &ids), list(bytes, |at| format!("\"id{}\"", at / 2), "1"))
    });
    hard_case::<Vec<Span>>("Spans of a source as long as the document", Extra::Nothing, |bytes| {
        let span = |at| format!("[{at},{},\"é\"]", at + 1);
        (Codec::new().bind("source", "é".repeat(bytes / 2)), list(bytes, |at| span(at * 5), &span(0)))
    });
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
    hard_cases();
}
