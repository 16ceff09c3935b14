//! How the time and peak memory of replies and streams grow. Linear growth shows as steady figures per byte.
//!
//! The allocator counts both blocks while a list moves, so it overstates what the system's would take.

#[path = "../../../tests/reply_memory/shapes.rs"]
mod shapes;

use baml_schema::{BamlSchema, Codec};
use baml_schema_benches::harness::{compare, heading};
use shapes::{SPARE_BYTES, shapes};
use std::hint::black_box;
use std::time::Instant;

#[global_allocator]
static ALLOCATOR: peak_alloc::PeakAlloc = peak_alloc::PeakAlloc;

const SIZES: [usize; 2] = [300_000, 3_000_000];
const CHUNK_BYTES: usize = 16;

#[derive(BamlSchema)]
struct Plain {
    name: String,
    children: Vec<Plain>,
}

#[derive(BamlSchema)]
struct RuledFields {
    #[baml(constraint = "this|length > 0")]
    name: String,
    children: Vec<RuledFields>,
}

#[derive(BamlSchema)]
#[baml(constraint = "this.name != 'leaf' or this.children|length == 0")]
struct RuledWholes {
    #[baml(constraint = "this|length > 0")]
    name: String,
    #[baml(constraint = "this|length < 10000")]
    children: Vec<RuledWholes>,
}

#[derive(BamlSchema)]
#[baml(refs(ids = "Vec<String>"), constraint = "this|lower in ids|map('lower')")]
struct Known(String);

/// The nanoseconds and the most bytes that `work` takes for each of `length` bytes.
fn per_byte(length: usize, work: impl Fn()) -> (f64, f64) {
    let before = ALLOCATOR.current_usage();
    ALLOCATOR.reset_peak_usage();
    let time = |_| {
        let start = Instant::now();
        work();
        start.elapsed().as_secs_f64()
    };
    let seconds = (0..2).map(time).fold(f64::INFINITY, f64::min);
    (seconds * 1e9 / length as f64, (ALLOCATOR.peak_usage() - before) as f64 / length as f64)
}

fn memory() {
    println!("\nNanoseconds and peak bytes for each byte, at 300 KB and 3 MB. A stream's memory includes its preview.");
    println!("\n| Reply | Time | Memory | Time, streamed | Memory, streamed |\n|---|--:|--:|--:|--:|");
    for shape in shapes() {
        let [(small, small_stream), (large, large_stream)] = SIZES.map(|bytes| {
            let reply = (shape.reply)(bytes);
            let whole = || assert_eq!((shape.reader.whole)(&reply).map_err(|error| error.kind()), shape.outcome);
            let (time, peak) = per_byte(reply.len(), whole);
            assert!(
                peak * reply.len() as f64 <= (shape.bound(&reply) + SPARE_BYTES) as f64,
                "{} is over the cap",
                shape.name
            );
            ((time, peak), per_byte(reply.len(), || drop((shape.reader.streamed)(&reply, &mut |_| {}))))
        });
        let pair = |small: f64, large: f64| format!("{small:.0}, {large:.0}");
        let cells = [(small, large), (small_stream, large_stream)].map(|(a, b)| [pair(a.0, b.0), pair(a.1, b.1)]);
        println!("| {} | {} |", shape.name, cells.concat().join(" | "));
    }
}

fn stream<T: BamlSchema>(codec: &Codec<T>, reply: &str) {
    let mut stream = codec.stream();
    for chunk in reply.as_bytes().chunks(CHUNK_BYTES) {
        stream.push(str::from_utf8(chunk).unwrap()).unwrap();
        black_box((stream.partial(), stream.issues()));
    }
    stream.finish().map(drop).unwrap();
}

/// A tree of 15 KB, with the same number of leaves on each level.
fn tree(levels: usize) -> String {
    let leaves = r#"{"name":"leaf","children":[]},"#.repeat(480 / levels - 1);
    let level = format!(r#"{{"name":"branch","children":[{leaves}"#);
    level.repeat(levels) + r#"{"name":"leaf","children":[]}"# + &"]}".repeat(levels)
}

fn depth<T: BamlSchema>(case: &str) {
    let (codec, deep, shallow) = (Codec::<T>::new(), tree(60), tree(6));
    compare(&format!("stream 15 KB, 60 levels, {case}"), || stream(&codec, &deep), || stream(&codec, &shallow));
}

fn main() {
    memory();
    heading("6 levels");
    depth::<Plain>("no constraints");
    depth::<RuledFields>("constraints on strings");
    depth::<RuledWholes>("constraints on lists and objects too");

    heading("A tenth of it");
    let [many, few] = [30_000, 3_000].map(|count| {
        let ids: Vec<String> = (0..count).map(|index| format!("Id{index}")).collect();
        (Codec::<Vec<Known>>::new().bind("ids", &ids), serde_json::to_string(&ids).unwrap())
    });
    compare("stream 30,000 items, each `in` a mapped ref", || stream(&many.0, &many.1), || stream(&few.0, &few.1));
}
