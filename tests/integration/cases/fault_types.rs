//! The types that `reply-faults.jsonl` and the real replies name, beside `String`, `Value` and the numbers.

use baml_schema::BamlSchema;
use serde_json::Value;
use std::collections::BTreeMap;

#[derive(BamlSchema, Debug)] pub struct Solution { pub reasoning: String, pub answer: String }
#[derive(BamlSchema, Debug)] pub struct NumberSolution { pub reasoning: String, pub answer: f64 }
#[derive(BamlSchema, Debug)] pub enum Letter { A, B, C, D }
#[derive(BamlSchema, Debug)] pub struct Choice { pub reasoning: String, pub answer: Letter }
#[derive(BamlSchema, Debug)] pub struct Zebra { pub reasoning: String, pub solution: BTreeMap<String, BTreeMap<String, String>> }
#[derive(BamlSchema, Debug)] pub struct Answer { pub answer: String }
#[derive(BamlSchema, Debug)] pub struct RateContext { pub context_score: i64 }
#[derive(BamlSchema, Debug)] #[baml(rename_all = "lowercase")] pub enum Mood { Positive, Negative, Neutral }
#[derive(BamlSchema, Debug)] pub enum Topping { #[baml(alias = "crème")] Cream, #[baml(alias = "café")] Coffee }
#[derive(BamlSchema, Debug)] pub struct Call { pub name: String, pub arguments: BTreeMap<String, Value> }
#[derive(BamlSchema, Debug)] pub struct Row { pub name: String, pub age: u32 }
#[derive(BamlSchema, Debug)] pub struct Sparse { pub name: Option<String>, pub age: Option<u32> }
#[derive(BamlSchema, Debug)] pub struct Offer { pub name: String, pub discount: Option<f64>, #[baml(constraint = "this <= 5")] pub stars: Option<u8> }
#[derive(BamlSchema, Debug)] pub struct Found { pub items: Vec<String> }
pub type Calls = Vec<Call>;
pub type Rows = Vec<Row>;
pub type Floats = Vec<f64>;
pub type Strings = Vec<String>;
