//! Messy replies, model-written and model-labelled.

use super::read;
use super::types::*;
use baml_schema::{BamlSchema, Error};
use serde_json::Value;
use std::collections::BTreeMap;

/// Calls `$function::<T>(..)` for the type that a row names.
macro_rules! for_type {
    ($row:expr, $function:ident($($argument:expr),*)) => {
        match $row["type"].as_str().unwrap() {
            "Person" => $function::<Person>($($argument),*),
            "People" => $function::<Vec<Person>>($($argument),*),
            "Sentiment" => $function::<Sentiment>($($argument),*),
            "Invoice" => $function::<Invoice>($($argument),*),
            "Action" => $function::<Action>($($argument),*),
            "Tree" => $function::<Tree>($($argument),*),
            "Scores" => $function::<BTreeMap<String, i64>>($($argument),*),
            "Ints" => $function::<Vec<i64>>($($argument),*),
            "Bool" => $function::<bool>($($argument),*),
            other => panic!("unknown type {other}"),
        }
    };
}

fn rows() -> impl Iterator<Item = Value> {
    include_str!("../cases/replies.jsonl").lines().map(|line| serde_json::from_str(line).unwrap())
}

#[test]
fn firm_rows_are_right_and_no_row_gives_a_wrong_value() {
    let mut faults = Vec::new();
    for row in rows() {
        let right = row["right"].get("ok");
        let is_acceptable = match for_type!(row, read(row["reply"].as_str().unwrap())) {
            Ok(value) => [right, row.get("also_ok")].contains(&Some(&value)).then_some(()).ok_or(value.to_string()),
            Err(error) => (right.is_none() || row["debatable"] == true).then_some(()).ok_or(error.to_string()),
        };
        faults.extend(is_acceptable.err().map(|outcome| format!("{}: {outcome}", row["id"])));
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

/// What the reply of a row gives, for the types of `fault_types.rs`.
fn read_row(row: &Value) -> Result<Value, Error> {
    use super::fault_types::*;
    fn read<T: BamlSchema>(reply: &str) -> Result<Value, Error> {
        T::from_reply(reply).map(|value| serde_json::from_str(&value.to_json().unwrap()).unwrap())
    }
    macro_rules! one_of {
        ($($ty:ident)*) => {
            match row["type"].as_str().unwrap() {
                $(stringify!($ty) => read::<$ty>(row["reply"].as_str().unwrap()),)*
                other => panic!("unknown type {other}"),
            }
        };
    }
    one_of!(Solution NumberSolution Choice Zebra Answer RateContext Mood Topping Row Sparse Offer Found Calls Rows Floats Strings String Value i64)
}

/// Numbers are compared by value.
fn is_same(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::Number(a), Value::Number(b)) => a.as_f64() == b.as_f64(),
        (Value::Array(a), Value::Array(b)) => a.len() == b.len() && a.iter().zip(b).all(|(a, b)| is_same(a, b)),
        (Value::Object(a), Value::Object(b)) => {
            let has =
                |members: &serde_json::Map<_, _>, key, value| is_same(value, members.get(key).unwrap_or(&Value::Null));
            a.iter().all(|(key, value)| has(b, key, value)) && b.iter().all(|(key, value)| has(a, key, value))
        }
        _ => a == b,
    }
}

/// The rows that give a wrong value, those that are refused though they have one, and how many rows there are.
fn score(lines: &str) -> (Vec<String>, Vec<String>, usize) {
    let (mut wrong, mut refused) = (Vec::new(), Vec::new());
    for (index, line) in lines.lines().enumerate() {
        let row: Value = serde_json::from_str(line).unwrap();
        match (read_row(&row), row["right"].get("ok")) {
            (Ok(value), right) if !right.is_some_and(|right| is_same(right, &value)) => {
                wrong.push(format!("line {}: {value:.200}", index + 1));
            }
            (Err(error), Some(_)) if row["or_error"] != true => refused.push(format!("line {}: {error}", index + 1)),
            _ => {}
        }
    }
    (wrong, refused, lines.lines().count())
}

#[test]
fn each_kind_of_fault_is_read_or_refused_as_labelled() {
    assert_eq!(score(include_str!("../cases/reply-faults.jsonl")), (Vec::new(), Vec::new(), 72));
}

/// Replies from WildEval/ZeroEval (Apache-2.0), in the form of `reply-faults.jsonl`.
#[test]
#[ignore = "needs the file that REAL_REPLIES names"]
fn real_replies() {
    let lines = std::fs::read_to_string(std::env::var("REAL_REPLIES").expect("REAL_REPLIES names no file")).unwrap();
    let (wrong, refused, count) = score(&lines);
    println!("{count} replies: {} wrong, {} refused", wrong.len(), refused.len());
    assert!(wrong.is_empty() && refused.len() * 100 <= count * 3, "{wrong:#?} {refused:#?}");
}

/// The same without labels, of which some are rightly refused. It counts the outcomes.
#[test]
#[ignore = "needs the file that REFUSED_REPLIES names"]
fn real_replies_without_labels() {
    let path = std::env::var("REFUSED_REPLIES").expect("REFUSED_REPLIES names no file");
    let mut outcomes = BTreeMap::<_, usize>::new();
    for line in std::fs::read_to_string(path).unwrap().lines() {
        let outcome = read_row(&serde_json::from_str(line).unwrap());
        // No real reply means a backspace or a form feed.
        let has_control = |value: &Value| value["reasoning"].as_str().unwrap().contains(['\u{8}', '\u{c}']);
        assert!(!outcome.as_ref().is_ok_and(has_control), "{line}");
        *outcomes
            .entry(outcome.map_or_else(|error| format!("{:?}", error.kind()), |_| "read".to_owned()))
            .or_default() += 1;
    }
    println!("{outcomes:?}");
}
