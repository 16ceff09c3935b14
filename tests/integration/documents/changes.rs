//! Changes to one place in a document, of the kinds that sit on the edge of a schema.

use rand::Rng;
use rand::rngs::SmallRng;
use rand::seq::{IndexedRandom, IteratorRandom};
use serde_json::{Map, Number, Value, json};

pub fn change(document: &Value, schema: &Value, rng: &mut SmallRng) -> Value {
    let mut vocabulary = Vocabulary::default();
    vocabulary.gather(schema);
    let mut places = Vec::new();
    list_places(document, String::new(), &mut places);
    let mut changed = document.clone();
    let donor = document.pointer(places.choose(rng).unwrap()).unwrap();
    let place = changed.pointer_mut(places.choose(rng).unwrap()).unwrap();
    match place {
        _ if rng.random_bool(0.1) => *place = donor.clone(),
        _ if rng.random_bool(0.25) => *place = vocabulary.any_value(rng),
        Value::Object(members) => change_object(members, &vocabulary, rng),
        Value::Array(items) => change_array(items, &vocabulary, rng),
        Value::String(text) => *text = change_text(text, &vocabulary, rng),
        Value::Number(number) => *place = change_number(number, &vocabulary, rng),
        Value::Bool(flag) => *flag = !*flag,
        Value::Null => *place = vocabulary.any_value(rng),
    }
    changed
}

fn list_places(value: &Value, pointer: String, places: &mut Vec<String>) {
    for (index, item) in value.as_array().into_iter().flatten().enumerate() {
        list_places(item, format!("{pointer}/{index}"), places);
    }
    for (key, member) in value.as_object().into_iter().flatten() {
        list_places(member, format!("{pointer}/{}", key.replace('~', "~0").replace('/', "~1")), places);
    }
    places.push(pointer);
}

/// The names and numbers that a schema mentions.
#[derive(Default)]
struct Vocabulary<'a> {
    names: Vec<&'a str>,
    numbers: Vec<&'a Number>,
}

impl<'a> Vocabulary<'a> {
    fn gather(&mut self, schema: &'a Value) {
        match schema {
            Value::String(name) => self.names.push(name),
            Value::Number(number) => self.numbers.push(number),
            Value::Array(items) => items.iter().for_each(|item| self.gather(item)),
            Value::Object(keywords) => {
                self.names.extend(schema["properties"].as_object().into_iter().flatten().map(|(key, _)| &**key));
                let is_prose = |key: &str| ["type", "description", "$ref", "pattern"].contains(&key);
                for (_, value) in keywords.iter().filter(|(key, value)| value.is_object() || !is_prose(key)) {
                    self.gather(value);
                }
            }
            _ => {}
        }
    }

    fn name(&self, rng: &mut SmallRng) -> String {
        (*self.names.choose(rng).filter(|_| rng.random_bool(0.7)).unwrap_or(&"stray")).to_owned()
    }

    fn any_value(&self, rng: &mut SmallRng) -> Value {
        let name = self.name(rng);
        let mut pool =
            json!([null, null, true, 0, -1, 2.5, 300, "", "12", &name, [], [null], [1, "a"], {}, {name: null}]);
        let count = pool.as_array().unwrap().len();
        pool[rng.random_range(0..count)].take()
    }
}

fn change_object(members: &mut Map<String, Value>, vocabulary: &Vocabulary<'_>, rng: &mut SmallRng) {
    match (members.keys().choose(rng).cloned(), rng.random_range(0..5)) {
        (Some(key), 0 | 1) => members.retain(|other, _| *other != key),
        (Some(key), 2) => {
            let value = members.remove(&key).unwrap();
            members.insert(change_text(&key, vocabulary, rng), value);
        }
        (Some(key), 3) => {
            members.insert(vocabulary.name(rng), members[&key].clone());
        }
        _ => {
            members.insert(vocabulary.name(rng), vocabulary.any_value(rng));
        }
    }
}

fn change_array(items: &mut Vec<Value>, vocabulary: &Vocabulary<'_>, rng: &mut SmallRng) {
    match (items.choose(rng).cloned(), rng.random_range(0..4)) {
        (Some(_), 0) => items.truncate(items.len() - 1),
        (Some(_), 1) => items.rotate_left(1),
        (Some(item), 2) => items.push(item),
        _ => items.push(vocabulary.any_value(rng)),
    }
}

fn change_text(text: &str, vocabulary: &Vocabulary<'_>, rng: &mut SmallRng) -> String {
    match rng.random_range(0..7) {
        0 => text.chars().skip(1).collect(),
        1 => format!("{text}é"),
        2 => format!("0{text}"),
        3 => format!("-{text}"),
        4 => text.to_uppercase(),
        _ => vocabulary.name(rng),
    }
}

fn change_number(number: &Number, vocabulary: &Vocabulary<'_>, rng: &mut SmallRng) -> Value {
    let number = vocabulary.numbers.choose(rng).copied().filter(|_| rng.random_bool(0.4)).unwrap_or(number);
    let (float, step) = (number.as_f64().unwrap(), rng.random_range(-1..=1));
    // Past this, a float's text and its value are different integers, and the validator sees only the value.
    let is_small = float.abs() < 1e15;
    match (number.as_i128(), rng.random_range(0..5)) {
        (_, 0) if is_small => json!(float),
        (_, 1) if is_small => json!(float + 0.5),
        (_, 2) => json!(number.to_string()),
        (Some(integer), _) => Number::from_i128(integer + step).map_or(json!(float * 16.0), Value::Number),
        (None, _) => json!(float + step as f64),
    }
}
