//! Messy replies, model-written and model-labelled.

use super::read;
use super::types::*;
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
