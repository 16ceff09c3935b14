//! Types with no JSON form, and types with no values.

use super::{byte, declared_schema, of_type, schema};
use baml_schema::{BamlSchema, Codec, ErrorKind, Naming, Type};
use serde_json::json;
use std::collections::BTreeMap;
use std::convert::Infallible;
use std::pin::Pin;

#[derive(BamlSchema)]
#[baml(no_json_form)]
struct Ring {
    next: Box<Ring>,
}

#[derive(BamlSchema)]
#[baml(no_json_form)]
enum Void {}

#[derive(BamlSchema)]
#[baml(no_json_form)]
struct NeedsVoid {
    void: Void,
    bytes: Vec<u8>,
}

#[derive(BamlSchema)]
struct Page<T> {
    items: Vec<T>,
}

/// The path and message with which the codec refuses `T`.
#[track_caller]
fn refusal<T: BamlSchema>(naming: Naming) -> String {
    let codec = Codec::<T>::new().naming(naming);
    let error = codec.json_schema().unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Unsupported);
    assert_eq!(codec.decode("null").err().map(|error| error.kind()), Some(ErrorKind::Unsupported));
    error.to_string()
}

#[track_caller]
fn assert_refused<T: BamlSchema>(words: &str) {
    let refusal = refusal::<T>(Naming::Aliased);
    assert!(refusal.contains(words), "{refusal}");
}

#[test]
fn the_codec_names_the_cause_and_the_way_to_it() {
    assert_refused::<Vec<u8>>("no JSON form: it needs bytes. Use `Base64`");
    assert_refused::<Box<[u8]>>("no JSON form: it needs bytes");
    assert_refused::<Vec<Vec<u8>>>("no JSON form");
    assert_refused::<BTreeMap<String, Vec<u8>>>("no JSON form");
    assert_refused::<Page<fn(u8)>>("/items/*: `Page_function` has no JSON form: it needs a function");
    assert_refused::<Box<dyn FnMut(u8) -> u8 + Send>>("a function");
    assert_refused::<Pin<Box<dyn Future<Output = u8>>>>("a future");
    assert_refused::<Type>("a `Type`");
    assert_refused::<Ring>("every value of `Ring` is cyclic");
    assert_refused::<Vec<Ring>>("/*: `Ring[]` has no JSON form: every value of `Ring` is cyclic");
    assert_refused::<(u8, Ring)>("/1: ");
    assert_refused::<Infallible>("no values");
    assert_refused::<NeedsVoid>("/void: `NeedsVoid` has no values");
    assert_refused::<BTreeMap<u8, u8>>("a map key must be a string");
}

#[test]
fn both_kinds_drop_out_of_unions_and_optionals() {
    #[derive(BamlSchema)]
    #[baml(untagged)]
    enum Union {
        Bytes(Vec<u8>),
        Count(u8),
        Void(Void),
        Ring(Ring),
        Text(String),
    }
    #[derive(BamlSchema)]
    enum Tagged {
        Bytes(Vec<u8>),
        Idle,
    }
    assert_eq!(schema::<Union>(), json!({"anyOf": [byte(), of_type("string")]}));
    assert_eq!(schema::<Tagged>(), json!({"type": "string", "const": "Idle"}));
    assert_eq!(schema::<Option<Vec<u8>>>(), of_type("null"));
    assert_eq!(schema::<Option<NeedsVoid>>(), of_type("null"));
    assert!(Union::from_json("[1]").is_err() && Tagged::from_json(r#"{"Bytes": [1]}"#).is_err());
    assert_eq!(Union::Bytes(vec![1]).to_json().unwrap_err().kind(), ErrorKind::Unsupported);
    assert_eq!(Some(vec![1u8]).to_json().unwrap_err().kind(), ErrorKind::Unsupported);
}

#[test]
fn a_collection_of_a_type_with_no_values_is_empty() {
    assert_eq!(schema::<Vec<Infallible>>(), json!({"type": "array", "maxItems": 0}));
    assert_eq!(schema::<Vec<NeedsVoid>>(), json!({"type": "array", "maxItems": 0}));
    assert_eq!(schema::<BTreeMap<String, Void>>(), json!({"type": "object", "additionalProperties": false}));
}

#[test]
fn instances_that_differ_only_in_an_integer_are_judged_apart() {
    #[derive(BamlSchema)]
    #[baml(untagged)]
    enum Pages {
        Bytes(Page<u8>),
        Numbers(Page<u16>),
    }
    assert_eq!(schema::<Pages>()["$defs"]["Page_int"]["properties"]["items"]["items"]["maximum"], u16::MAX);
}

#[test]
fn what_the_compiler_cannot_see_the_codec_refuses() {
    #[derive(BamlSchema)]
    struct Book<T> {
        page: Page<T>,
    }
    #[derive(BamlSchema)]
    struct Shelf<T> {
        book: Book<T>,
    }
    assert_refused::<Shelf<u8>>("/book/page/items: `Shelf_int` has no JSON form");
    let panic = std::panic::catch_unwind(Shelf::<u8>::json_schema).unwrap_err();
    assert_eq!(panic.downcast_ref(), Some(&refusal::<Shelf<u8>>(Naming::Aliased)));
}

#[test]
fn declared_naming_may_bring_back_a_field_with_no_form() {
    #[derive(BamlSchema)]
    struct Cached {
        #[baml(skip)]
        bytes: Vec<u8>,
    }
    assert_eq!(schema::<Cached>()["properties"], json!({}));
    assert!(refusal::<Cached>(Naming::Declared).starts_with("/bytes: `Cached` has no JSON form"));
}

#[test]
fn a_skipped_variant_that_holds_a_foreign_type_stays_skipped() {
    struct Foreign;
    #[derive(BamlSchema)]
    enum State {
        Idle,
        #[baml(skip)]
        Busy {
            job: Foreign,
        },
    }
    assert_eq!(declared_schema::<State>(), json!({"type": "string", "enum": ["Idle"]}));
    assert!(matches!(Codec::new().naming(Naming::Declared).decode(r#""Idle""#), Ok(State::Idle)));
}

#[test]
fn an_empty_list_or_map_is_a_value() {
    assert_refused::<Vec<(Vec<Infallible>, Vec<u8>)>>("no JSON form");
    assert_refused::<Vec<(BTreeMap<String, Infallible>, Vec<u8>)>>("no JSON form");
}

#[test]
fn an_array_needs_its_item_unless_it_is_empty() {
    assert_refused::<[Infallible; 2]>("no values");
    assert_refused::<[Vec<u8>; 2]>("no JSON form");
    assert_eq!(Codec::<Vec<[Infallible; 2]>>::new().json_schema().unwrap(), json!({"type": "array", "maxItems": 0}));
    assert_eq!(Codec::<[Vec<u8>; 0]>::new().decode("[]").unwrap().len(), 0);
}
