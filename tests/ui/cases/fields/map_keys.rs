use baml_schema::BamlSchema;
use std::collections::{BTreeMap, HashMap};

#[derive(BamlSchema, PartialEq, Eq, Hash)]
struct Id(u32);

#[derive(BamlSchema, PartialEq, Eq, Hash)]
enum Slot {
    Named(String),
}

#[derive(BamlSchema)]
struct Index<K: Ord> {
    entries: BTreeMap<K, String>,
}

#[derive(BamlSchema)]
struct Tables {
    by_number: BTreeMap<u32, String>,
    by_id: Option<HashMap<Id, String>>,
    by_slot: Vec<HashMap<Slot, String>>,
    generic: Index<bool>,
}

fn main() {}
