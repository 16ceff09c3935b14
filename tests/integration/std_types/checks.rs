//! Checks for types that have a serde impl and an order of their own, which serve as oracles.

use baml_schema::{BamlSchema, ErrorKind};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::json;
use std::fmt::Debug;

/// Each value is written as serde writes it, passes the schema, and is read back by both.
#[track_caller]
pub fn agrees_with_serde<T: BamlSchema + Serialize + DeserializeOwned + PartialEq + Debug>(values: &[T]) {
    let schema = jsonschema::draft202012::new(&T::json_schema()).unwrap();
    for value in values {
        let json = value.to_json().unwrap();
        assert_eq!(json, serde_json::to_string(value).unwrap());
        assert!(schema.is_valid(&serde_json::from_str(&json).unwrap()), "{json}");
        assert_eq!(&T::from_json(&json).unwrap(), value);
        assert_eq!(&serde_json::from_str::<T>(&json).unwrap(), value);
    }
}

#[derive(BamlSchema)]
#[baml(constraint = "(this.a < this.b) == this.less and (this.a == this.b) == this.equal")]
#[baml(constraint = "[this.a, this.b, this.a]|unique|length == (1 if this.equal else 2)")]
struct Compared<T> {
    a: T,
    b: T,
    less: bool,
    equal: bool,
}

/// Constraints order every pair of the values as Rust does.
#[track_caller]
pub fn orders_as_rust<T: BamlSchema + PartialOrd + Debug>(values: &[T]) {
    for (a, b) in values.iter().flat_map(|a| values.iter().map(move |b| (a, b))) {
        let checked = Compared { a, b, less: a < b, equal: a == b }.check_constraints();
        assert_eq!(checked, Ok(()), "{a:?} and {b:?}");
    }
}

/// Reads a string as a `T`.
#[track_caller]
pub fn read<T: BamlSchema>(text: &str) -> T {
    T::from_json(&json!(text).to_string()).unwrap()
}

/// The message with which a `T` refuses this string.
#[track_caller]
pub fn refusal<T: BamlSchema + Debug>(text: &str) -> String {
    let error = T::from_json(&json!(text).to_string()).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Shape);
    error.to_string()
}

/// Why the constraint fails on a field that holds `value`, if it does.
macro_rules! failure_of {
    ($ty:ty = $value:expr, $expression:literal) => {{
        #[derive(baml_schema::BamlSchema)]
        struct Holder {
            #[baml(constraint = $expression)]
            value: $ty,
        }
        baml_schema::BamlSchema::check_constraints(&Holder { value: $value }).err().map(|error| error.to_string())
    }};
}

/// The constraint holds of each of the first values, and of none of the others. They are given as JSON strings.
macro_rules! assert_divides {
    ($ty:ty, $expression:literal, $passing:expr, $failing:expr) => {
        let failure = |text: &str| checks::failure_of!($ty = checks::read(text), $expression);
        for text in $passing {
            assert_eq!(failure(text), None, "{text}");
        }
        for text in $failing {
            assert!(failure(text).is_some(), "{text} passes {}", $expression);
        }
    };
}

pub(crate) use {assert_divides, failure_of};
