//! The lenient reader, against the exact one. The first byte picks a type.

#![no_main]

use baml_schema::{BamlSchema, Codec};
use baml_schema_fuzz::{Check, render, with_codec};
use std::fmt::Debug;

struct Lenient<'a>(&'a str);

impl Check for Lenient<'_> {
    fn run<T: BamlSchema + Debug + PartialEq>(self, codec: Codec<T>) {
        match (codec.decode_reply(self.0), codec.decode(self.0)) {
            // A key that `decode` ignores may spell an optional field.
            (Ok(reply), Ok(_)) if reply.repairs.iter().any(|repair| repair.message().contains("key")) => {}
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

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    if let [choice, text @ ..] = input
        && let Ok(text) = str::from_utf8(text)
    {
        with_codec(*choice, Lenient(text));
    }
});
