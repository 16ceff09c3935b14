//! The reader against serde_json and JSONTestSuite.

use super::failure;
use crate::documents::Documents;
use baml_schema::{BamlSchema, ErrorKind};
use rand::rngs::SmallRng;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use serde_json::{Value, json};

/// Reads nothing, so that the whole text goes through the code that skips values.
#[derive(BamlSchema)]
struct Ignoring {}

const DAMAGE: [&str; 30] = [
    "",
    "",
    "{",
    "}",
    "[",
    "]",
    ",",
    ":",
    "\"",
    "\\",
    " ",
    "\n",
    "\t",
    "\u{c}",
    "\0",
    "\u{7f}",
    "\u{a0}",
    "0",
    "9",
    "-",
    "+",
    ".",
    "e",
    "E",
    "null",
    "\\u",
    "\\ud83e",
    "\\udd80",
    "\\ud83e\\udd80",
    "\u{feff}",
];

fn damaged(text: &str, rng: &mut SmallRng) -> String {
    let mut pieces: Vec<String> = text.chars().map(String::from).collect();
    for _ in 0..rng.random_range(1..3) {
        let at = rng.random_range(0..pieces.len());
        let kept = if rng.random() { pieces[at].as_str() } else { "" };
        pieces[at] = format!("{kept}{}", DAMAGE.choose(rng).unwrap());
    }
    pieces.concat()
}

/// Without its `float_roundtrip` feature, serde_json may be off in a float's last place.
fn are_alike(ours: &Value, theirs: &Value) -> bool {
    match (ours, theirs) {
        (Value::Number(a), Value::Number(b)) if a.is_f64() && b.is_f64() => {
            a.as_f64().unwrap().to_bits().abs_diff(b.as_f64().unwrap().to_bits()) <= 2
        }
        (Value::Array(a), Value::Array(b)) => a.len() == b.len() && a.iter().zip(b).all(|(a, b)| are_alike(a, b)),
        (Value::Object(a), Value::Object(b)) => {
            a.keys().eq(b.keys()) && a.values().zip(b.values()).all(|(a, b)| are_alike(a, b))
        }
        _ => ours == theirs,
    }
}

/// Says whether the text is JSON.
#[track_caller]
fn compare_with_serde_json(text: &str) -> bool {
    let theirs = serde_json::from_str::<Value>(text.strip_prefix('\u{feff}').unwrap_or(text));
    match (Value::from_json(text), &theirs) {
        (Ok(ours), Ok(theirs)) => assert!(are_alike(&ours, theirs), "{text}"),
        (Err(error), Ok(_)) => assert!(error.to_string().contains("more than once"), "{text}: {error}"),
        (Ok(_), Err(error)) => panic!("{text}: only serde_json refuses it: {error}"),
        (Err(_), Err(_)) => {}
    }
    // An ignored number may be of any size.
    let wrapped = format!(r#"{{"ignored":{text}}}"#);
    match (Ignoring::from_json(&wrapped), serde_json::from_str::<Value>(&wrapped)) {
        (Err(error), Ok(_)) => assert!(error.to_string().contains("more than once"), "{wrapped}: {error}"),
        (Ok(_), Err(error)) => assert!(error.to_string().contains("number out of range"), "{wrapped}: {error}"),
        _ => {}
    }
    theirs.is_ok()
}

#[test]
fn random_and_damaged_texts_get_serde_jsons_verdict() {
    let schema = json!({"type": ["array", "object"], "minItems": 2, "minProperties": 2});
    let (mut documents, mut rng, mut still_valid) = (Documents::new(&schema, 1), SmallRng::seed_from_u64(2), 0);
    for round in 0..400 {
        let document = documents.valid();
        let text = if round % 3 == 0 { format!("{document:#}") } else { document.to_string() };
        assert!(compare_with_serde_json(&text));
        assert_eq!(document.to_json().unwrap(), document.to_string());
        still_valid += (0..25).filter(|_| compare_with_serde_json(&damaged(&text, &mut rng))).count();
    }
    assert!((500..5000).contains(&still_valid), "{still_valid} of 10,000");
}

#[test]
fn typed_reading_never_takes_damaged_text() {
    use crate::documents::Subject;
    use crate::zoo::{FlatMany, Internal, Lists, Maps, Scalars, Tuples, Untagged};
    type Mixture = (Scalars, Lists, Tuples, Maps, Vec<Internal>, Vec<Untagged>, FlatMany);
    let subject = Subject::of("mixture", baml_schema::Codec::<Mixture>::new()).unwrap();
    let (mut documents, mut rng) = (Documents::new(&subject.schema, 3), SmallRng::seed_from_u64(4));
    for _ in 0..40 {
        let valid = documents.valid().to_string();
        for text in (0..50).map(|_| damaged(&valid, &mut rng)) {
            let kind = (subject.reencode)(&text).err().map(|error| error.kind());
            match serde_json::from_str::<Value>(&text) {
                Ok(_) => assert!(matches!(kind, None | Some(ErrorKind::Shape)), "{kind:?}: {text}"),
                Err(error) if error.to_string().contains("number out of range") => {}
                Err(_) => assert!(matches!(kind, Some(ErrorKind::Syntax | ErrorKind::Incomplete)), "{kind:?}: {text}"),
            }
        }
    }
}

#[test]
fn one_leading_byte_order_mark_is_skipped() {
    assert_eq!(u8::from_json("\u{feff} 1"), Ok(1));
    assert_eq!(failure::<Vec<bool>>("\u{feff}[1]").issues()[0].path(), "/0");
    for text in [" \u{feff}1", "\u{feff}\u{feff}1", "1\u{feff}"] {
        assert_eq!(failure::<u8>(text).kind(), ErrorKind::Syntax, "{text:?}");
    }
}

#[test]
fn a_lone_surrogate_is_refused() {
    assert_eq!(String::from_json(r#""\ud83e\udd80""#).unwrap(), "🦀");
    for text in [r#""\ud83e""#, r#""\udd80""#, r#""\ud83e\u0041""#] {
        assert_eq!(failure::<String>(text).kind(), ErrorKind::Syntax, "{text}");
    }
}

/// The file holds the must-accept and must-reject texts of Nicolas Seriot's JSONTestSuite, one
/// `{"name", "valid", "text"}` on each line.
#[test]
#[ignore = "needs the file that JSON_TEST_SUITE names"]
fn json_test_suite() {
    let path = std::env::var("JSON_TEST_SUITE").expect("JSON_TEST_SUITE names the file");
    let file = std::fs::read_to_string(path).unwrap();
    for case in file.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()) {
        let (name, text) = (case["name"].as_str().unwrap(), case["text"].as_str().unwrap());
        let is_accepted = case["valid"] == true && !name.contains("duplicated_key");
        assert_eq!(Value::from_json(text).is_ok(), is_accepted, "{name}");
        assert_eq!(Ignoring::from_json(&format!(r#"{{"ignored":{text}}}"#)).is_ok(), is_accepted, "{name}, ignored");
    }
    println!("{} texts", file.lines().count());
}
