//! Every way to read and write, on documents of many shapes. Each figure is a ratio to serde_json with no checks.
//!
//! The arguments pick the shapes, and then the columns, whose names contain them.

mod documents;

use baml_schema::bridge::Neutral;
use baml_schema::{BamlSchema, Codec};
use baml_schema_benches::harness::quickest;
use baml_schema_benches::invoice::{checked, sample};
use baml_schema_benches::stream::{chunks, streamed};
use documents::*;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::Value;
use std::fmt::Debug;
use std::hint::black_box;

const COLUMNS: [&str; 8] =
    ["Decode", "simd-json", "sonic-rs", "Encode", "`decode_value`", "Bridge", "Messy reply", "Stream"];

fn is_picked(argument: usize, name: &str) -> bool {
    std::env::args().nth(argument).is_none_or(|wanted| name.contains(&wanted))
}

fn ratio<A, B>(column: usize, mut ours: impl FnMut() -> A, mut peer: impl FnMut() -> B) -> f64 {
    if !is_picked(2, COLUMNS[column]) {
        return f64::NAN;
    }
    let [ours, peer] = quickest([&mut || drop(black_box(ours())), &mut || drop(black_box(peer()))]);
    ours / peer
}

/// Prose and a fence around `json`, a comma after each object's last member, and Python's words.
fn messy(json: &str) -> String {
    let loose = json.replace('}', ",}").replace("true", "True").replace("false", "False").replace("null", "None");
    format!("Here it is:\n```json\n{loose}\n```\nLet me know if you need anything else.")
}

#[derive(Default)]
struct Table {
    rows: Vec<[f64; COLUMNS.len()]>,
}

impl Table {
    fn add<T: BamlSchema + Serialize + DeserializeOwned + PartialEq + Debug>(
        &mut self,
        shape: &str,
        json: impl ToString,
    ) {
        if !is_picked(1, shape) {
            return;
        }
        let (json, codec) = (json.to_string(), Codec::<T>::new());
        let (value, tree) = (T::from_json(&json).unwrap(), serde_json::from_str::<Value>(&json).unwrap());
        let (reply, chunks) = (messy(&json), chunks(&json));
        assert_eq!(value.to_json().unwrap(), serde_json::to_string(&value).unwrap());
        assert_eq!(value, sonic_rs::from_str(&json).unwrap());
        assert_eq!(value, T::from_reply(&reply).unwrap());
        assert_eq!(value, streamed(&chunks).unwrap());

        let peer = || serde_json::from_str::<T>(&json);
        // simd-json writes over its input, so it reads a copy. All its buffers are used again.
        let (mut copy, mut buffers) = (json.clone().into_bytes(), simd_json::Buffers::default());
        let by_simd_json = || {
            copy.copy_from_slice(json.as_bytes());
            simd_json::serde::from_slice_with_buffers::<T>(&mut copy, &mut buffers).unwrap()
        };
        let row = [
            ratio(0, || T::from_json(&json), peer),
            ratio(1, by_simd_json, peer),
            ratio(2, || sonic_rs::from_str::<T>(&json), peer),
            ratio(3, || value.to_json(), || serde_json::to_string(&value)),
            ratio(4, || codec.decode_value(&tree).unwrap(), peer),
            ratio(5, || Neutral::<T>::deserialize(&tree).unwrap(), peer),
            ratio(6, || T::from_reply(&reply), peer),
            ratio(7, || streamed::<T>(&chunks), peer),
        ];
        print_row(&format!("{shape} | {}", json.len()), row);
        self.rows.push(row);
    }

    fn print_means(&self) {
        let mean = |column: usize| self.rows.iter().map(|row| row[column].ln()).sum::<f64>() / self.rows.len() as f64;
        print_row("Geometric mean |", std::array::from_fn(|column| mean(column).exp()));
    }
}

fn print_row(label: &str, ratios: [f64; COLUMNS.len()]) {
    let cell = |ratio: f64| {
        if ratio.is_nan() { String::new() } else { format!("{ratio:.*}", if ratio < 3.0 { 2 } else { 1 }) }
    };
    println!("| {label} | {} |", ratios.map(cell).join(" | "));
}

fn main() {
    println!("\n| Shape | Bytes | {} |\n|---|--:|{}", COLUMNS.join(" | "), "--:|".repeat(COLUMNS.len()));
    let mut table = Table::default();
    table.add::<Vec<Booking>>("Records with a rule across fields", bookings(10));
    table.add::<Vec<Booking>>("Many such records", bookings(3000));
    table.add::<Vec<Booking>>("Pretty-printed records", format!("{:#}", bookings(100)));
    table.add::<Vec<Booking>>("Records with keys in another order", sorted(bookings(100)));
    table.add::<Vec<Payment>>("Records with arithmetic and a list of options", payments());
    table.add::<Vec<Contact>>("Records that are mostly null, with a regex", contacts());
    table.add::<checked::Invoice>("An invoice with a dozen constraints", serde_json::to_string(&sample(3000)).unwrap());
    table.add::<Search>("A tool call, out of order, with optionals absent", search());
    table.add::<Article>("One long text with escapes", article());
    table.add::<Embedding>("Floats of 17 digits", embedding());
    table.add::<Grid>("Rows of integers", grid());
    table.add::<Vec<Label>>("Enum labels with scores", labels());
    table.add::<Vec<Block>>("Tagged blocks, some with any JSON", blocks());
    table.add::<Section>("A recursive outline", outline(5));
    table.add::<Translations>("A map of texts in several scripts", translations());
    table.add::<Translations>("Such a map in `\\u` escapes", in_ascii(&translations().to_string()));
    table.add::<Vec<Action>>("Enums that are tagged outside", actions());
    table.add::<Vec<Post>>("Records with a flattened struct", posts());
    table.add::<Vec<Stamp>>("Records with an unknown key", posts());
    table.add::<Vec<Card>>("Records that a Rust function checks", cards());
    table.print_means();
}
