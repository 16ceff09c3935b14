//! Other crates' types, against those crates' own serde impls, orders and arithmetic.

mod calendar;
mod collections;
mod durations;
mod extremes;
mod identifiers;
mod numbers;

use crate::grammar::Grammar;
use crate::types::foreign::for_each_type;
use crate::types::zoo::Visitor;
use baml_schema::Dialect::{self, Anthropic, Canonical, Gemini, Mcp, Neutral, OpenAi};
use baml_schema::{BamlSchema, Codec};
use rand::{SeedableRng, rngs::SmallRng};

const DIALECTS: [Dialect; 6] = [Neutral, Canonical, Mcp, OpenAi, Anthropic, Gemini];

/// Takes its values from the grammar of the dialect that keeps the most keywords.
struct RoundTrip {
    values: usize,
}

impl Visitor for RoundTrip {
    fn visit<T: BamlSchema + 'static>(&mut self, _: &str) {
        let source = Codec::<T>::new().dialect(Dialect::OpenAi);
        let schema = source.json_schema().unwrap();
        let (grammar, mut rng) = (Grammar::compile(&schema).unwrap(), SmallRng::seed_from_u64(3));
        // The grammar lets a leap second end any minute.
        let validator = checking_formats(&schema);
        let documents = (0..20).filter_map(|_| grammar.document(&mut rng));
        let valid = documents.filter(|json| serde_json::from_str(json).is_ok_and(|json| validator.is_valid(&json)));
        let values: Vec<T> = valid.filter_map(|json| source.decode(&json).ok()).collect();
        self.values += values.len();
        DIALECTS.into_iter().for_each(|dialect| travels(dialect, &values));
    }
}

/// Each value encodes to what passes a validator that checks formats, and decodes back.
#[track_caller]
fn travels<T: BamlSchema>(dialect: Dialect, values: &[T]) {
    let codec = Codec::<T>::new().dialect(dialect);
    let validator = checking_formats(&codec.json_schema().unwrap());
    for value in values {
        let json = codec.encode(value).unwrap();
        let place = format!("{} in {dialect:?}: {json}", std::any::type_name::<T>());
        assert!(validator.is_valid(&serde_json::from_str(&json).unwrap()), "{place}");
        assert_eq!(codec.decode(&json).unwrap().to_json(), value.to_json(), "{place}");
    }
}

fn checking_formats(schema: &serde_json::Value) -> jsonschema::Validator {
    jsonschema::draft202012::options().should_validate_formats(true).build(schema).unwrap()
}

#[test]
fn what_is_encoded_passes_the_schema_and_decodes_back_in_every_dialect() {
    let mut round_trip = RoundTrip { values: 0 };
    for_each_type(&mut round_trip);
    assert!(round_trip.values > 500, "{}", round_trip.values);
}
