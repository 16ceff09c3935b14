//! Lenient decoding and streaming, against serde_json on the clean text.

use baml_schema::{BamlSchema, Codec};
use baml_schema_benches::harness::{compare, heading};
use baml_schema_benches::invoice::{Invoice, SIZES, checked, sample};
use baml_schema_benches::stream::{chunks, streamed};
use std::hint::black_box;

const HOSTILE_BYTES: usize = 10_000_000;

/// Prose and a fence around `json`, a bare key and a trailing comma in each item, and Python's booleans.
fn messy(json: &str) -> String {
    let loose = json.replace("\"sku\":", "sku: ").replace("true}", "True,}").replace("false}", "False,}");
    format!("Here is the invoice:\n```json\n{loose}\n```\nLet me know if you need anything else.")
}

/// The same with single quotes, so that every key and string needs a repair.
fn single_quoted(json: &str) -> String {
    messy(json).replace("\\\"", "\0").replace('"', "'").replace('\0', "\"")
}

fn item_by_item(chunks: &[&str]) -> checked::Invoice {
    let mut items = Codec::<checked::Invoice>::new().items::<checked::Item>("/items").unwrap();
    chunks.iter().for_each(|chunk| drop(black_box(items.push(chunk).unwrap())));
    let (late, reply) = items.finish();
    assert!(late.is_empty());
    reply.unwrap().value
}

fn repaired_by_peer(reply: &str) -> Invoice {
    let json = llm_json::repair_json(reply, &llm_json::RepairOptions::default()).unwrap();
    serde_json::from_str(&json).unwrap()
}

fn main() {
    heading("serde_json");
    for (size, bytes) in SIZES {
        let invoice = sample(bytes);
        let json = serde_json::to_string(&invoice).unwrap();
        let exact = || serde_json::from_str::<Invoice>(&json);
        let (fenced, loose) = (format!("```json\n{json}\n```"), messy(&json));
        let replies =
            [("clean", &json), ("fenced", &fenced), ("messy", &loose), ("single-quoted", &single_quoted(&json))];
        for (case, reply) in replies {
            assert_eq!(Invoice::from_reply(reply).unwrap(), invoice);
            compare(&format!("{case} reply, {size}"), || Codec::<Invoice>::new().decode_reply(reply), exact);
        }
        assert_eq!(repaired_by_peer(&loose), invoice);
        compare(&format!("(llm_json on the messy reply, {size})"), || repaired_by_peer(&loose), exact);

        for (case, chunks) in [("clean", chunks(&json)), ("messy", chunks(&loose))] {
            assert_eq!(streamed::<Invoice>(&chunks).unwrap(), invoice);
            compare(&format!("{case} stream, {size}"), || streamed::<Invoice>(&chunks), exact);
        }
        let chunks = chunks(&json);
        compare(
            &format!("stream with 12 constraints, {size}"),
            || streamed::<checked::Invoice>(&chunks).unwrap(),
            exact,
        );
        compare(&format!("items with 12 constraints, {size}"), || item_by_item(&chunks), exact);
    }

    // Linear time shows as a ratio near 10.
    heading("A tenth of it");
    let [whole, tenth] = [3_000_000, 300_000].map(|bytes| serde_json::to_string(&sample(bytes)).unwrap());
    let (whole, tenth) = (chunks(&whole), chunks(&tenth));
    compare("items of 3 MB", || item_by_item(&whole), || item_by_item(&tenth));
    for unit in ["[", "{", "\"", "```", "```json\n", "{\"a\": \"", "[1, ", "[1] ", "{a} ", "{\"a\": /*", "<think>"] {
        let [whole, tenth] = [HOSTILE_BYTES, HOSTILE_BYTES / 10].map(|bytes| unit.repeat(bytes / unit.len()));
        let refuse = |text: &str| Invoice::from_reply(text).unwrap_err();
        compare(&format!("refuse 10 MB of {unit:?}"), || refuse(&whole), || refuse(&tenth));
    }
}
