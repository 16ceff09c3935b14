//! The exact reader, against serde_json. The first byte picks a type.

#![no_main]

use baml_schema::{BamlSchema, Codec, ErrorKind};
use baml_schema_fuzz::{Check, Record, render, with_codec};
use serde_json::Value;
use std::fmt::Debug;

struct RoundTrip<'a>(&'a str);

impl Check for RoundTrip<'_> {
    fn run<T: BamlSchema + Debug + PartialEq>(self, codec: Codec<T>) {
        match codec.decode(self.0) {
            Ok(value) => assert_eq!(codec.decode(&codec.encode(&value).unwrap()).unwrap(), value),
            Err(error) => {
                render(&error);
                // The pass that explains must find what stopped the first.
                assert_ne!(error.issues()[0].message(), "the value does not fit its type");
            }
        }
    }
}

fn compare(text: &str) {
    // serde_json refuses a byte-order mark, and takes 127 levels.
    let (ours, theirs) =
        (Codec::<Value>::new().max_depth(127).decode(text), text.strip_prefix('\u{feff}').unwrap_or(text));
    match (ours, serde_json::from_str::<Value>(theirs)) {
        (Ok(ours), Ok(theirs)) => assert_eq!(ours, theirs),
        (Err(error), Ok(_)) => {
            assert_eq!(error.kind(), ErrorKind::Shape);
            assert!(error.to_string().contains("more than once"), "{error}");
        }
        (ours, Err(_)) => assert!(ours.is_err()),
    }
    if let (Ok(ours), Ok(theirs)) = (Record::from_json(text), serde_json::from_str::<Record>(theirs)) {
        assert_eq!(ours, theirs);
    }
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    if let [choice, text @ ..] = input
        && let Ok(text) = str::from_utf8(text)
    {
        compare(text);
        with_codec(*choice, RoundTrip(text));
    }
});
