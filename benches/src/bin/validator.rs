//! serde_json with the `jsonschema` crate, which enforces the invoice's constraints that have keywords.

use baml_schema::BamlSchema;
use baml_schema_benches::harness::{compare, heading};
use baml_schema_benches::invoice::{SIZES, checked::Invoice, sample};

fn main() {
    heading("serde_json");
    let validator = jsonschema::draft202012::new(&Invoice::json_schema()).unwrap();
    for (size, bytes) in SIZES {
        let json = sample(bytes).to_json().unwrap();
        let validated = || {
            let value = serde_json::from_str(&json).unwrap();
            assert!(validator.is_valid(&value));
            serde_json::from_value::<Invoice>(value).unwrap()
        };
        compare(&format!("(serde_json + jsonschema, {size})"), validated, || serde_json::from_str::<Invoice>(&json));
    }
}
