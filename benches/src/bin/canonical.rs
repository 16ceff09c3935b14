//! How the canonical form's time grows with an enum's width. A schema is built once, so each is timed once.

#![allow(dead_code, reason = "the types exist only for their schemas")]

use baml_schema::{BamlSchema, Codec, Dialect};
use baml_schema_benches::harness::shown;
use std::time::Instant;

include!(concat!(env!("OUT_DIR"), "/wide.rs"));

fn row<T: BamlSchema>(variants: u32) {
    let [neutral, canonical] = [Dialect::Neutral, Dialect::Canonical].map(|dialect| {
        let start = Instant::now();
        let _schema = Codec::<T>::new().dialect(dialect).json_schema().unwrap();
        start.elapsed().as_secs_f64()
    });
    println!("| {variants} | {} | {} | {:.1}x |", shown(canonical), shown(neutral), canonical / neutral);
}

fn main() {
    println!("\n| Variants | `Canonical` | `Neutral` | Ratio |\n|--:|--:|--:|--:|");
    row::<Wide200>(200);
    row::<Wide2000>(2000);
}
