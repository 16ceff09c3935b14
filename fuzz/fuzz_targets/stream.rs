//! The stream, against `decode_reply`. The first byte picks a type, and the second the size of the chunks.

#![no_main]

use baml_schema::{BamlSchema, Codec, ErrorKind};
use baml_schema_fuzz::{Check, with_codec};
use std::fmt::Debug;

struct Chunked<'a>(&'a str, usize);

impl Check for Chunked<'_> {
    fn run<T: BamlSchema + Debug + PartialEq>(self, codec: Codec<T>) {
        let (mut rest, whole, mut stream) = (self.0, codec.decode_reply(self.0), codec.stream());
        while !rest.is_empty() {
            let chunk;
            (chunk, rest) = rest.split_at(rest.ceil_char_boundary(self.1));
            if let Err(error) = stream.push(chunk) {
                assert!(matches!(error.kind(), ErrorKind::Limit | ErrorKind::Unsupported), "{error}");
                return assert!(whole.is_err());
            }
            std::hint::black_box((stream.partial(), stream.issues()));
        }
        assert_eq!(stream.finish(), whole);
    }
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    if let [choice, size, text @ ..] = input
        && let Ok(text) = str::from_utf8(text)
    {
        with_codec(*choice, Chunked(text, usize::from(size % 16) + 1));
    }
});
