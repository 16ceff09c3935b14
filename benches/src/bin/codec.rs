//! Decoding, checking and encoding, against serde_json.

use baml_schema::BamlSchema;
use baml_schema_benches::harness::{compare, heading};
use baml_schema_benches::invoice::{Invoice, SIZES, checked, sample};
use garde::Validate;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

macro_rules! events {
    ($name:ident, $($representation:tt)*) => {
        #[derive(BamlSchema, Serialize, Deserialize, Debug, PartialEq)]
        #[serde($($representation)*)]
        enum $name {
            Search { query: String, limit: u32 },
            Move { x: f64, y: f64, relative: bool },
            Send(Message),
        }
    };
}

events!(Tagged, tag = "type");
events!(Untagged, untagged);

#[derive(BamlSchema, Serialize, Deserialize, Debug, PartialEq)]
struct Message {
    to: String,
    subject: String,
    body: String,
}

fn events(bytes: usize) -> Vec<Tagged> {
    const BYTES_PER_EVENT: usize = 78;
    let event = |index: usize| match index % 3 {
        0 => Tagged::Search { query: format!("opening hours of branch {index}"), limit: index as u32 % 50 },
        1 => Tagged::Move { x: index as f64 / 4.0, y: -12.5, relative: index.is_multiple_of(2) },
        _ => Tagged::Send(Message {
            to: "team@example.com".into(),
            subject: format!("Report {index}"),
            body: "The figures for this week are attached.".into(),
        }),
    };
    (0..bytes / BYTES_PER_EVENT).map(event).collect()
}

fn decoding<T: BamlSchema + DeserializeOwned + PartialEq + std::fmt::Debug>(case: &str, json: &str) {
    assert_eq!(T::from_json(json).unwrap(), serde_json::from_str::<T>(json).unwrap());
    compare(case, || T::from_json(json), || serde_json::from_str::<T>(json));
}

fn main() {
    heading("serde_json");
    for (size, bytes) in SIZES {
        let invoice = sample(bytes);
        let json = serde_json::to_string(&invoice).unwrap();
        decoding::<Invoice>(&format!("decode, {size}"), &json);
        decoding::<Invoice>(
            &format!("decode pretty-printed, {size}"),
            &serde_json::to_string_pretty(&invoice).unwrap(),
        );

        assert_eq!(invoice.to_json().unwrap(), json);
        compare(&format!("encode, {size}"), || invoice.to_json(), || serde_json::to_string(&invoice));

        let mut events = json!(events(bytes));
        decoding::<Vec<Tagged>>(&format!("decode tagged enums, {size}"), &events.to_string());
        events
            .as_array_mut()
            .unwrap()
            .iter_mut()
            .filter_map(Value::as_object_mut)
            .for_each(|event| drop(event.shift_remove("type")));
        decoding::<Vec<Untagged>>(&format!("decode untagged enums, {size}"), &events.to_string());

        let unchecked = || serde_json::from_str::<checked::Invoice>(&json).unwrap();
        compare(
            &format!("decode with 12 constraints, {size}"),
            || checked::Invoice::from_json(&json).unwrap(),
            unchecked,
        );
        compare(&format!("(serde_json + garde, {size})"), || unchecked().validate().unwrap(), unchecked);
    }
}
