//! What the encoder writes, and what it refuses to.

use baml_schema::{BamlSchema, Codec, Error, ErrorKind, Image, Naming};
use serde_json::json;
use std::cell::RefCell;
use std::collections::BTreeMap;

#[track_caller]
fn assert_refused(result: Result<String, Error>, path: &str, words: &str) {
    let error = result.unwrap_err();
    assert_eq!((error.kind(), error.issues()[0].path()), (ErrorKind::Unsupported, path), "{error}");
    assert!(error.to_string().contains(words), "{error}");
}

#[test]
fn strings_are_escaped_as_serde_json_does() {
    let text: String = ('\0'..='\u{ff}').chain(['\u{2028}', '語', '🦀']).collect();
    for start in 0..40 {
        assert_eq!(text[start..].to_json().unwrap(), serde_json::to_string(&text[start..]).unwrap());
    }
    assert_eq!(String::from_json(&text.to_json().unwrap()), Ok(text));
}

#[test]
fn a_float_that_json_lacks_is_never_null() {
    assert_refused(vec![Some(1.0), Some(f64::NAN)].to_json(), "/1", "NaN");
    assert_refused(BTreeMap::from([("a/b", (f32::NEG_INFINITY,))]).to_json(), "/a~1b/0", "-inf");
    assert!(Codec::new().encode_value(&f64::INFINITY).is_err());
}

#[test]
fn a_skipped_variant_is_an_error_unless_the_naming_brings_it_back() {
    #[derive(BamlSchema)]
    enum Mode {
        On,
        #[baml(skip)]
        Debug,
        #[serde(skip)]
        Secret(u8),
    }
    let declared = Codec::<Mode>::new().naming(Naming::Declared);
    assert_refused([Mode::On, Mode::Debug].to_json(), "/1", "`Debug` is skipped");
    assert_eq!(declared.encode(&Mode::Debug).unwrap(), r#""Debug""#);
    assert_refused(declared.encode(&Mode::Secret(1)), "", "`Secret` is skipped");
}

#[test]
fn a_flattened_key_may_not_equal_a_fields_name() {
    #[derive(BamlSchema)]
    struct Extensible {
        #[baml(flatten)]
        rest: BTreeMap<&'static str, u8>,
        #[baml(alias = "key")]
        #[serde(skip_serializing_if = "Option::is_none")]
        id: Option<u8>,
    }
    let with_key = |key| Extensible { rest: [(key, 1)].into(), id: None }.to_json();
    assert_eq!(with_key("id").unwrap(), r#"{"id":1}"#);
    assert_refused(with_key("key"), "/key", "also a field's name");
}

#[test]
fn what_is_left_out_still_decodes() {
    fn three() -> Option<u8> {
        Some(3)
    }
    #[derive(BamlSchema, Default)]
    struct Sparse {
        #[serde(skip_serializing_if = "Option::is_none")]
        optional: Option<u8>,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        required: Vec<bool>,
        #[serde(skip_serializing_if = "Option::is_none", default = "three")]
        defaulted: Option<u8>,
        #[serde(skip_serializing, default)]
        password: String,
    }
    let json = Sparse { password: "secret".into(), ..Sparse::default() }.to_json().unwrap();
    assert_eq!(json, r#"{"required":[],"defaulted":null}"#);
    assert_eq!(Sparse::from_json(&json).unwrap().defaulted, None);
}

#[test]
fn a_borrowed_cell_is_an_error() {
    let cell = RefCell::new(1);
    let _guard = cell.borrow_mut();
    assert_refused((&cell,).to_json(), "/0", "borrowed");
}

#[test]
fn values_go_both_ways() {
    let codec = Codec::<(u64, f32, i128, Image)>::new();
    let tuple = (u64::MAX, 0.1, -1, Image::from_base64("image/png", "AA==").with_name("a.png"));
    let image = json!({"kind": "image", "source": "base64", "value": "AA==", "mime": "image/png", "name": "a.png"});
    let value = json!([u64::MAX, 0.1, "-1", image]);
    assert_eq!(codec.encode_value(&tuple).unwrap(), value);
    assert_eq!(codec.decode_value(&value).unwrap(), tuple);
}

#[test]
fn a_skipped_value_is_written_if_it_would_not_come_back() {
    fn yes() -> bool {
        true
    }

    fn is_blank(text: &Option<String>) -> bool {
        text.as_deref().is_none_or(str::is_empty)
    }

    #[derive(BamlSchema, Debug, PartialEq)]
    struct Own {
        #[serde(default = "yes", skip_serializing_if = "std::ops::Not::not")]
        on: bool,
        #[baml(default = "anon")]
        #[serde(skip_serializing_if = "String::is_empty")]
        name: String,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        tags: Vec<u16>,
        #[serde(skip_serializing_if = "is_blank")]
        note: Option<String>,
    }

    #[derive(BamlSchema, Debug, PartialEq)]
    #[serde(default)]
    struct Whole {
        #[serde(skip_serializing_if = "Vec::is_empty")]
        children: Vec<Whole>,
        #[serde(skip_serializing_if = "Option::is_none")]
        note: Option<String>,
    }

    impl Default for Whole {
        fn default() -> Self {
            Whole { children: vec![Whole { children: vec![], note: None }], note: None }
        }
    }

    let own = Own { on: false, name: String::new(), tags: vec![], note: Some(String::new()) };
    assert_eq!(own.to_json().unwrap(), r#"{"on":false,"name":"","note":""}"#);
    assert_eq!(Own::from_json(&own.to_json().unwrap()), Ok(own));
    assert_eq!(Whole::default().to_json().unwrap(), r#"{"children":[{"children":[]}]}"#);
}

#[test]
fn a_skipped_value_with_no_json_form_is_left_out() {
    fn is_nan(number: &f64) -> bool {
        number.is_nan()
    }

    #[derive(BamlSchema)]
    enum Reading {
        Taken {
            #[serde(default, skip_serializing_if = "is_nan")]
            value: f64,
            unit: char,
        },
    }

    assert_eq!(Reading::Taken { value: f64::NAN, unit: 'K' }.to_json().unwrap(), r#"{"Taken":{"unit":"K"}}"#);
}

#[test]
fn none_is_written_where_the_default_is_another_null() {
    fn some_null() -> Option<serde_json::Value> {
        Some(serde_json::Value::Null)
    }

    #[derive(BamlSchema, Debug, PartialEq)]
    struct Note {
        #[serde(default = "some_null", skip_serializing_if = "Option::is_none")]
        extra: Option<serde_json::Value>,
    }

    assert_eq!(Note::from_json(&Note { extra: None }.to_json().unwrap()), Ok(Note { extra: None }));
}
