//! A root that a dialect puts under `"value"`.

use baml_schema::{BamlSchema, Codec, Dialect, ErrorKind};
use serde_json::{Value, json};

#[derive(BamlSchema, Debug, PartialEq)]
struct City {
    city: String,
}

const ENVELOPING: [Dialect; 4] = [Dialect::Mcp, Dialect::OpenAi, Dialect::Anthropic, Dialect::Gemini];

#[track_caller]
fn assert_refused<T: BamlSchema + std::fmt::Debug>(document: &Value) {
    for dialect in ENVELOPING {
        let codec = Codec::<T>::new().dialect(dialect);
        let error = codec.decode_value(document).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Shape, "{dialect:?}");
        assert!(error.issues().iter().any(|issue| issue.path() == "/value"), "{dialect:?}: {error}");
        assert!(!jsonschema::is_valid(&codec.json_schema().unwrap(), document), "{dialect:?}");
    }
}

#[test]
fn a_value_without_its_envelope_is_not_null() {
    assert_refused::<Value>(&json!({"a": 1}));
    assert_refused::<Option<City>>(&json!({"city": "Oslo"}));
    assert_refused::<Option<Vec<u8>>>(&json!({"Value": [1]}));
}

#[test]
fn an_empty_envelope_is_null() {
    for dialect in ENVELOPING {
        assert_eq!(Codec::<Option<City>>::new().dialect(dialect).decode("{}"), Ok(None), "{dialect:?}");
    }
}
