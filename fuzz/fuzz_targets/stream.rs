//! What a stream shows on the way. The first byte picks a type, and the second the size of the chunks.

#![no_main]

use baml_schema::{BamlSchema, Codec, ErrorKind, Issue, ItemEvent};
use baml_schema_fuzz::{Check, DIALECTS, Record, Tagged, with_codec};
use serde_json::Value;
use std::fmt::Debug;

struct Chunked<'a>(&'a str, usize);

/// The preview and the issues at the end of `text`, unless a limit was reached.
fn shown<T: BamlSchema>(codec: &Codec<T>, mut text: &str, size: usize) -> Option<(Value, Vec<Issue>)> {
    let mut stream = codec.stream();
    while !text.is_empty() {
        let chunk;
        (chunk, text) = text.split_at(text.ceil_char_boundary(size));
        if let Err(error) = stream.push(chunk) {
            assert_eq!(error.kind(), ErrorKind::Limit);
            assert!(stream.push(text).is_err() && stream.finish().is_err());
            return None;
        }
    }
    Some((stream.partial().clone(), stream.issues().to_vec()))
}

impl Check for Chunked<'_> {
    fn run<T: BamlSchema + Debug + PartialEq>(self, codec: Codec<T>) {
        let Chunked(text, size) = self;
        shown(&codec, text, size);
        // The answer in its own JSON passed its constraints, and has nothing that a later chunk could take back.
        let Ok(reply) = codec.decode_reply(text) else { return };
        let Ok(json) = codec.encode(&reply.value) else { return };
        if json.starts_with(['{', '[']) && codec.decode(&json).is_ok() {
            let (partial, issues) = shown(&codec, &json, size).unwrap();
            assert_eq!(issues, [], "{json}");
            assert_eq!(partial, shown(&codec, &json, json.len()).unwrap().0, "{json}");
        }
    }
}

/// The items after the last restart are the answer's list.
fn check_items<T: BamlSchema, I: BamlSchema + Debug + PartialEq>(
    codec: Codec<T>,
    pointer: &str,
    list: fn(T) -> Vec<I>,
    Chunked(mut text, size): Chunked<'_>,
) {
    let Ok(mut items) = codec.items::<I>(pointer) else { return };
    let mut events = Vec::new();
    while !text.is_empty() {
        let chunk;
        (chunk, text) = text.split_at(text.ceil_char_boundary(size));
        let Ok(new) = items.push(chunk) else { return };
        events.extend(new);
    }
    let (last, Ok(reply)) = items.finish() else { return };
    events.extend(last);
    let kept = events.rsplit(|event| *event == ItemEvent::Restart).next().unwrap();
    assert_eq!(kept, Vec::from_iter(list(reply.value).into_iter().map(ItemEvent::Item)));
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    if let [choice, size, text @ ..] = input
        && let Ok(text) = str::from_utf8(text)
    {
        let (size, dialect) = (usize::from(size % 16) + 1, DIALECTS[usize::from(choice / 12) % DIALECTS.len()]);
        with_codec(*choice, Chunked(text, size));
        match choice % 12 {
            0 => check_items(Codec::<Record>::new().dialect(dialect), "/l", |record| record.l, Chunked(text, size)),
            2 => check_items(Codec::<Vec<Tagged>>::new().dialect(dialect), "", |list| list, Chunked(text, size)),
            8 => check_items(Codec::<Vec<String>>::new().dialect(dialect), "", |list| list, Chunked(text, size)),
            _ => {}
        }
    }
});
