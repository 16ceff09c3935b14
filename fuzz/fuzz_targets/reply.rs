//! The lenient reader, against the exact one. The first byte picks a type.

#![no_main]

use baml_schema::{BamlSchema, Codec};
use baml_schema_fuzz::{Check, render, with_codec};
use serde_json::Value;
use std::fmt::Debug;

struct Lenient<'a>(&'a str);

impl Check for Lenient<'_> {
    fn run<T: BamlSchema + Debug + PartialEq>(self, codec: Codec<T>) {
        match (codec.decode_reply(self.0), codec.decode(self.0)) {
            // A key that `decode` ignores may spell a field or hold the answer, and an escape may be LaTeX or a path.
            (lenient, Ok(exact)) if self.0.contains('\\') || has_unread_key(&codec, self.0, &exact) => {
                assert!(lenient.ok().is_none_or(|reply| reply.value == exact || !reply.repairs.is_empty()));
            }
            (Ok(reply), Ok(exact)) => assert_eq!((reply.value, reply.repairs), (exact, Vec::new())),
            (Ok(reply), Err(_)) => {
                assert!(!reply.repairs.is_empty(), "repaired in silence");
                reply.repairs.iter().for_each(|repair| drop(repair.to_string()));
            }
            (Err(error), exact) => {
                render(&error);
                assert!(exact.is_err(), "a valid document was refused: {error}");
            }
        }
    }
}

fn has_unread_key<T: BamlSchema>(codec: &Codec<T>, json: &str, value: &T) -> bool {
    fn has_more(text: &Value, kept: &Value) -> bool {
        match text {
            Value::Object(members) => {
                members.iter().any(|(key, text)| kept.get(key).is_none_or(|kept| has_more(text, kept)))
            }
            Value::Array(items) => items.iter().enumerate().any(|(index, text)| has_more(text, &kept[index])),
            _ => false,
        }
    }
    serde_json::from_str(json)
        .ok()
        .zip(codec.encode_value(value).ok())
        .is_none_or(|(text, kept)| has_more(&text, &kept))
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    if let [choice, text @ ..] = input
        && let Ok(text) = str::from_utf8(text)
    {
        with_codec(*choice, Lenient(text));
    }
});
