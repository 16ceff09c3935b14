//! `closest_substring_match`: 100 quotes of 200 characters, against sources of growing length.

use baml_schema::{BamlSchema, Codec};
use baml_schema_benches::harness::{quickest, shown};
use serde_json::{Value, json};

#[derive(BamlSchema)]
#[baml(refs(source = "String"))]
struct Quote {
    text: String,
    #[baml(compute = "this.text|closest_substring_match(source)")]
    found: (String, usize),
}

/// Words that seldom come in the same order twice.
fn prose(length: usize) -> String {
    let words: Vec<_> = "the tide of a moon rises and falls twice each day on every open coast".split(' ').collect();
    let states =
        std::iter::successors(Some(1u64), |state| Some(state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1)));
    states.flat_map(|state| words[(state >> 33) as usize % words.len()].chars().chain([' '])).take(length).collect()
}

fn main() {
    println!("\n| Source | Time | Per byte and quote |\n|---|--:|--:|");
    for (name, make) in
        [("prose", prose as fn(usize) -> String), ("one phrase repeated", |length| prose(50).repeat(length / 50))]
    {
        for length in [100_000, 1_000_000] {
            let source = make(length);
            // Each has a slip, since an exact quote is found by a plain search.
            let quote =
                |at: usize| json!({"text": format!("{}#{}", &source[at..at + 100], &source[at + 100..at + 199])});
            let json = Value::from_iter((0..100).map(|number| quote(number * (length - 200) / 100))).to_string();
            let codec = Codec::<Vec<Quote>>::new().bind("source", &source);
            let [time] =
                quickest([&mut || assert!(codec.decode(&json).unwrap().iter().all(|quote| quote.found.1 == 1))]);
            println!(
                "| {} KB of {name} | {} | {:.1} ns |",
                length / 1000,
                shown(time),
                time * 1e9 / (100 * length) as f64
            );
        }
    }
}
