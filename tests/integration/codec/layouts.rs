//! The order of the keys and the blanks between them change nothing. serde_json is the oracle.

use baml_schema::BamlSchema;
use rand::rngs::SmallRng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use std::collections::{BTreeMap, HashMap};
use std::fmt::Debug;

macro_rules! types {
    ($($item:item)*) => {$(
        #[derive(BamlSchema, Serialize, Deserialize, Debug, PartialEq)]
        $item
    )*};
}

types! {
    struct Order {
        n: u64,
        // With its quotes and colon, the first fills the 16 bytes that are compared at once.
        thirteen_long: i32,
        thirteen_longs: Option<String>,
        a_key_that_is_longer_than_one_block_of_text: Option<bool>,
        #[serde(rename = "é\"", default)]
        odd: Vec<Option<f64>>,
        steps: Vec<Step>,
        #[serde(alias = "extra")]
        notes: Option<BTreeMap<String, HashMap<String, u8>>>,
        pair: Option<(u8, String)>,
    }

    enum Step {
        Wait,
        WaitForSomeTimeMore,
        Type(String),
        Click { x: u8, y: Option<u8> },
    }

    struct Flat {
        id: u8,
        #[serde(flatten)]
        shape: Shape,
        name: Option<String>,
    }

    #[serde(tag = "kind")]
    enum Shape {
        Dot,
        Circle { radius: u8, label: Option<String> },
    }
}

macro_rules! wide {
    ($($field:ident)*) => {
        types!(struct Wide { $($field: Option<u8>,)* last: u8 });
        const WIDE: &[&str] = &[$(stringify!($field)),*];
    };
}

wide!(a b c d e f g h i j k l m n o p q r s t u v w x y z aa ab ac ad ae af ag ah ai aj ak al am an ao ap aq ar at au av aw ax ay az
    ba bb bc bd be bf bg bh bi bj bk bl bm bn bo);

/// Writes a document as some writer might, and now and then leaves out a member or adds one.
struct Writer {
    rng: SmallRng,
    /// After a bracket, after a comma, after a colon, and before any of the last two.
    blanks: [&'static str; 4],
    shuffles: bool,
    repeats: bool,
}

impl Writer {
    fn write(&mut self, value: &Value) -> String {
        let [open, comma, colon, before] = self.blanks;
        let (brackets, parts): (_, Vec<_>) = match value {
            Value::Array(items) => (['[', ']'], items.iter().map(|item| self.write(item)).collect()),
            Value::Object(members) => {
                let mut members: Vec<_> = members.iter().filter(|_| self.rng.random_ratio(19, 20)).collect();
                if self.shuffles {
                    members.shuffle(&mut self.rng);
                }
                if let (Some(&again), true) = (members.choose(&mut self.rng), self.rng.random_ratio(1, 40)) {
                    members.insert(self.rng.random_range(0..=members.len()), again);
                    self.repeats = true;
                }
                let member =
                    |(key, value): (&String, _)| format!("{}{before}:{colon}{}", json!(key), self.write(value));
                (['{', '}'], members.into_iter().map(member).collect())
            }
            _ => return value.to_string(),
        };
        format!("{}{open}{}{open}{}", brackets[0], parts.join(&format!("{before},{comma}")), brackets[1])
    }
}

fn agrees<T: BamlSchema + Serialize + DeserializeOwned + PartialEq + Debug>(document: Value) {
    const BLANKS: [[&str; 4]; 5] = [
        ["", "", "", ""],
        ["", " ", " ", ""],
        ["\n    ", "\n    ", " ", ""],
        ["\r\n\t", "\r\n\t", "  ", " "],
        ["\n                    ", "\n                    ", "", ""],
    ];
    let mut read = 0;
    for seed in 0..1500 {
        let (rng, blanks) = (SmallRng::seed_from_u64(seed), BLANKS[seed as usize % BLANKS.len()]);
        let mut writer = Writer { rng, blanks, shuffles: seed % 3 == 0, repeats: false };
        let json = writer.write(&document);
        let expected = serde_json::from_str::<T>(&json).ok().filter(|_| !writer.repeats);
        assert_eq!(T::from_json(&json).ok(), expected, "{json}");
        if let Some(value) = expected {
            assert_eq!(serde_json::from_str::<T>(&value.to_json().unwrap()).unwrap(), value);
            read += 1;
        }
    }
    assert!(read > 500, "only {read} were read");
}

#[test]
fn nested_values() {
    agrees::<Order>(json!({
        "n": 1_234_567, "thirteen_long": -12_345_678, "thirteen_longs": "a\n\u{1}é𝄞", "unknown": {"n": [1]},
        "a_key_that_is_longer_than_one_block_of_text": true, "é\"": [0.5, null, 1e-7, 12.25],
        "steps": ["Wait", {"Type": "x"}, "WaitForSomeTimeMore", {"Click": {"x": 0, "y": 10}}],
        "extra": {"b": {"\"": 1, "c": 2}, "a": {}}, "pair": [7, "x"],
    }));
}

#[test]
fn flattened_and_tagged_values() {
    agrees::<Vec<Flat>>(json!([
        {"id": 1, "kind": "Circle", "radius": 2, "label": "x", "name": "y"},
        {"id": 1, "name": null, "kind": "Dot"},
    ]));
    agrees::<Shape>(json!({"kind": "Circle", "radius": 2, "label": "x"}));
}

#[test]
fn more_fields_than_a_word_has_bits() {
    agrees::<Wide>(Value::Object(
        WIDE.iter().chain(&["last"]).zip(0..).map(|(key, n)| (key.to_string(), n.into())).collect(),
    ));
}
