//! Lenient decoding of model replies, and streaming.

mod backslashes;
mod choosing;
mod damage;
mod fast_paths;
mod finding;
mod fitting;
mod items;
mod labelled;
mod mixed;
mod properties;
mod scale;
mod stream;
mod syntax;

#[rustfmt::skip]
#[path = "../cases/reply_types.rs"]
mod types;

#[rustfmt::skip]
#[path = "../cases/fault_types.rs"]
mod fault_types;

use baml_schema::{BamlSchema, Codec, Error, ErrorKind, Naming};
use serde_json::Value;

/// What a reply gives, in declared names.
fn read<T: BamlSchema>(reply: &str) -> Result<Value, Error> {
    let value = T::from_reply(reply)?;
    Ok(Codec::new().naming(Naming::Declared).encode_value(&value).unwrap())
}

/// Checks that each reply gives what the document `json` does.
#[track_caller]
fn gives<T: BamlSchema>(json: &str, replies: &[&str]) {
    let expected = Codec::new().naming(Naming::Declared).encode_value(&T::from_json(json).unwrap()).unwrap();
    check(read::<T>, replies, &Ok(expected));
}

#[track_caller]
fn fails<T: BamlSchema>(kind: ErrorKind, replies: &[&str]) {
    check(read::<T>, replies, &Err(kind));
}

#[track_caller]
fn check(read: fn(&str) -> Result<Value, Error>, replies: &[&str], expected: &Result<Value, ErrorKind>) {
    let outcomes = replies.iter().map(|reply| (reply, read(reply)));
    let wrong = outcomes
        .filter(|(_, outcome)| outcome.as_ref().map_err(Error::kind) != expected.as_ref().map_err(|kind| *kind));
    let wrong: Vec<_> = wrong.map(|(reply, outcome)| format!("{reply:?} gave {outcome:?}")).collect();
    assert!(wrong.is_empty(), "expected {expected:?}, but\n{}", wrong.join("\n"));
}
