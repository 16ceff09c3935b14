//! What holds for every type and dialect, on seeded random documents.

use super::damage::Damage;
use super::types::{Invoice, Person, Tree};
use crate::documents::Documents;
use crate::zoo::{Visitor, for_each_type};
use baml_schema::{BamlSchema, Codec, Dialect, Error, ErrorKind};
use rand::rngs::SmallRng;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use serde_json::Value;
use std::sync::{Arc, LazyLock};

const ROUNDS: usize = 4;

/// A value in the neutral dialect, and its repairs.
type Outcome = Result<(Value, Vec<String>), Error>;

/// A codec without its type.
trait Subject: Send + Sync {
    fn decode(&self, json: &str) -> Result<Value, Error>;
    fn decode_neutral(&self, json: &Value) -> Result<Value, Error>;
    fn decode_reply(&self, reply: &str) -> Outcome;
    /// `look` sees the partial value after each chunk.
    fn stream(&self, chunks: &[&str], look: &mut dyn FnMut(&Value)) -> Outcome;
}

/// With its arrays sorted if the type has hashed sets, which come out in any order.
fn neutral<T: BamlSchema>(value: &T) -> Value {
    fn sort(value: &mut Value) {
        if let Value::Array(items) = value {
            items.sort_by_cached_key(Value::to_string);
        }
        value.as_object_mut().into_iter().flat_map(|members| members.values_mut()).for_each(sort);
    }
    let mut json = Codec::new().encode_value(value).unwrap();
    if T::TYPE.to_string() == "Lists" {
        sort(&mut json);
    }
    json
}

fn outcome<T: BamlSchema>(reply: baml_schema::Reply<T>) -> (Value, Vec<String>) {
    (neutral(&reply.value), reply.repairs.iter().map(ToString::to_string).collect())
}

impl<T: BamlSchema> Subject for Codec<T> {
    fn decode(&self, json: &str) -> Result<Value, Error> {
        self.decode(json).map(|value| neutral(&value))
    }

    fn decode_neutral(&self, json: &Value) -> Result<Value, Error> {
        T::from_json(&json.to_string()).map(|value| neutral(&value))
    }

    fn decode_reply(&self, reply: &str) -> Outcome {
        self.decode_reply(reply).map(outcome)
    }

    fn stream(&self, chunks: &[&str], look: &mut dyn FnMut(&Value)) -> Outcome {
        let mut stream = self.stream();
        for chunk in chunks {
            stream.push(chunk).unwrap();
            look(stream.partial());
        }
        stream.finish().map(outcome)
    }
}

/// A valid document, and what it decodes to.
struct Case {
    id: String,
    subject: Arc<dyn Subject>,
    document: Value,
    value: Value,
}

struct Cases(Vec<Case>, SmallRng);

impl Cases {
    fn add(&mut self, id: String, subject: Arc<dyn Subject>, schema: &Value) {
        let mut documents = Documents::new(schema, self.1.random());
        for document in (0..ROUNDS).map(|_| documents.valid()) {
            if let Ok(value) = subject.decode(&document.to_string()) {
                self.0.push(Case { id: id.clone(), subject: Arc::clone(&subject), document, value });
            }
        }
    }
}

impl Visitor for Cases {
    fn visit<T: BamlSchema + 'static>(&mut self, id: &str) {
        for dialect in [Dialect::Neutral, Dialect::OpenAi] {
            let codec = Codec::<T>::new().dialect(dialect);
            if let Ok(schema) = codec.json_schema() {
                self.add(format!("{id} for {dialect:?}"), Arc::new(codec), &schema);
            }
        }
    }
}

fn for_each_case(check: &mut dyn FnMut(&Case, &mut SmallRng)) {
    static CASES: LazyLock<Vec<Case>> = LazyLock::new(|| {
        let mut cases = Cases(Vec::new(), SmallRng::seed_from_u64(7));
        for_each_type(&mut cases);
        cases.0
    });
    let mut rng = SmallRng::seed_from_u64(8);
    CASES.iter().for_each(|case| check(case, &mut rng));
}

fn damaged(case: &Case, rng: &mut SmallRng, respells: bool) -> String {
    let mut damage = Damage { rng, respells };
    let (before, after) = damage.surroundings();
    let is_container = case.document.is_array() || case.document.is_object();
    let text = damage.write(&case.document);
    // Prose around a string may be part of it.
    if is_container { format!("{before}{text}{after}") } else { text }
}

fn chunks<'t>(mut text: &'t str, rng: &mut SmallRng) -> Vec<&'t str> {
    let (mut chunks, longest) = (Vec::new(), *[1, 3, 20].choose(rng).unwrap());
    while !text.is_empty() {
        let length = text.char_indices().nth(rng.random_range(1..=longest)).map_or(text.len(), |(at, _)| at);
        chunks.push(&text[..length]);
        text = &text[length..];
    }
    chunks
}

#[test]
fn a_valid_document_gives_what_decode_gives_with_no_repairs() {
    for_each_case(&mut |case, _| {
        for text in [case.document.to_string(), format!("{:#}", case.document)] {
            assert_eq!(case.subject.decode_reply(&text), Ok((case.value.clone(), Vec::new())), "{}: {text}", case.id);
        }
    });
}

/// Counts the damaged replies that are read, and those that are refused.
fn check_damage(case: &Case, rng: &mut SmallRng, respells: bool, counts: &mut [usize; 2]) {
    for _ in 0..4 {
        let reply = damaged(case, rng, respells);
        let outcome = case.subject.decode_reply(&reply);
        counts[usize::from(outcome.is_err())] += 1;
        assert!(
            outcome.as_ref().map_or(true, |(value, _)| *value == case.value),
            "{}: {reply}\ngave {outcome:?}\nnot {}",
            case.id,
            case.value
        );
    }
}

#[test]
fn damaged_syntax_gives_the_original_value_or_an_error() {
    let mut counts = [0; 2];
    for_each_case(&mut |case, rng| check_damage(case, rng, false, &mut counts));
    assert!(counts[0] > 20 * counts[1], "read and refused: {counts:?}");
}

#[test]
fn respelt_values_give_the_original_value_or_an_error() {
    let mut counts = [0; 2];
    let mut cases = Cases(Vec::new(), SmallRng::seed_from_u64(9));
    for _ in 0..5 {
        cases.visit::<Vec<Person>>("people");
        cases.visit::<Invoice>("an invoice");
        cases.visit::<Tree>("a tree");
    }
    cases.0.iter().for_each(|case| check_damage(case, &mut cases.1, true, &mut counts));
    assert!(counts[0] > 5 * counts[1], "read and refused: {counts:?}");
}

#[test]
fn no_proper_prefix_of_an_object_or_a_list_is_accepted() {
    for_each_case(&mut |case, rng| {
        if !case.document.is_array() && !case.document.is_object() {
            return;
        }
        let mut damage = Damage { rng, respells: false };
        for (before, text) in [("", case.document.to_string()), (damage.surroundings().0, damage.write(&case.document))]
        {
            let step = text.len() / 40 + 1;
            for (end, _) in text.char_indices().rev().step_by(step).filter(|&(end, _)| end > 0) {
                let reply = format!("{before}{}", &text[..end]);
                let compact = case.document.to_string();
                match case.subject.decode_reply(&reply) {
                    Err(error) if error.kind() == ErrorKind::Incomplete || !before.is_empty() || text != compact => {}
                    outcome => panic!("{}: {reply}\ngave {outcome:?}", case.id),
                }
            }
        }
    });
}

#[test]
fn every_way_of_chunking_gives_the_same_outcome() {
    for_each_case(&mut |case, rng| {
        let mut reply = damaged(case, rng, false);
        // Some replies lose a character, so that errors are compared too.
        if let Some((at, _)) = reply.char_indices().nth(rng.random_range(0..3 * reply.len())) {
            reply.remove(at);
        }
        let expected = case.subject.decode_reply(&reply);
        for _ in 0..2 {
            assert_eq!(case.subject.stream(&chunks(&reply, rng), &mut |_| {}), expected, "{}: {reply}", case.id);
        }
    });
}

/// Whether `later` holds all that `earlier` does, with no change but to the end of a string.
fn grows_into(earlier: &Value, later: &Value) -> bool {
    match (earlier, later) {
        (Value::Null, _) => true,
        (Value::String(a), Value::String(b)) => b.starts_with(a),
        (Value::Array(a), Value::Array(b)) => a.len() <= b.len() && a.iter().zip(b).all(|(a, b)| grows_into(a, b)),
        (Value::Object(a), Value::Object(b)) => a.iter().all(|(key, a)| b.get(key).is_some_and(|b| grows_into(a, b))),
        _ => earlier == later,
    }
}

#[test]
fn the_partial_value_grows_into_the_neutral_form_of_the_answer() {
    for_each_case(&mut |case, rng| {
        let (text, mut last) = (format!("```json\n{}\n```", case.document), Value::Null);
        if !case.document.is_array() && !case.document.is_object() {
            return;
        }
        let outcome = case.subject.stream(&chunks(&text, rng), &mut |partial| {
            assert!(grows_into(&last, partial), "{}: {last} became {partial} in {text}", case.id);
            last.clone_from(partial);
        });
        assert_eq!(outcome.map(|(value, _)| value).as_ref(), Ok(&case.value), "{}: {text}", case.id);
        assert_eq!(case.subject.decode_neutral(&last).as_ref(), Ok(&case.value), "{}: {last} from {text}", case.id);
    });
}

#[test]
fn no_text_causes_a_panic() {
    let tokens = "{|}|[|]|(|)|,|:|;|\"|'|`|“|’|\\|\\u|\\ud83d|\n| |//|/*|*/|#|```|<think>|</think>|<answer>|</answer>|\
                  value|key|name|children|kind|1|0.5|-|e|true|None|...|é|😀|\u{a0}|\"\"\"|=|Actually|. ";
    let tokens: Vec<&str> = tokens.split('|').collect();
    for_each_case(&mut |case, rng| {
        let mut reply = if rng.random() { damaged(case, rng, true) } else { String::new() };
        for _ in 0..rng.random_range(1..16) {
            let at = reply.char_indices().nth(rng.random_range(0..=reply.len())).map_or(reply.len(), |(at, _)| at);
            reply.insert_str(at, tokens.choose(rng).unwrap());
        }
        assert_eq!(
            case.subject.stream(&chunks(&reply, rng), &mut |_| {}),
            case.subject.decode_reply(&reply),
            "{reply}"
        );
    });
}
