//! What holds for every type and dialect, on seeded random documents.

use super::damage::Damage;
use super::mixed;
use super::types::{Invoice, Person, Tree};
use crate::documents::Documents;
use crate::support::DIALECTS;
use crate::zoo::{Visitor, for_each_type};
use baml_schema::{BamlSchema, Codec, Dialect, Error, ErrorKind, Issue};
use rand::rngs::SmallRng;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use serde_json::Value;
use std::collections::BTreeSet;
use std::sync::{Arc, LazyLock};

const ROUNDS: usize = 2;

/// A value in the neutral dialect, and its repairs.
type Outcome = Result<(Value, Vec<String>), Error>;

/// A codec without its type.
trait Subject: Send + Sync {
    fn decode(&self, json: &str) -> Result<Value, Error>;
    fn decode_neutral(&self, json: &Value) -> Result<Value, Error>;
    fn encode_neutral(&self, json: &Value) -> Result<Value, Error>;
    fn decode_reply(&self, reply: &str) -> Outcome;
    /// `look` sees the partial value and the issues after each chunk.
    fn stream(&self, chunks: &[&str], look: &mut dyn FnMut(&Value, &[Issue])) -> Outcome;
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

    fn encode_neutral(&self, json: &Value) -> Result<Value, Error> {
        self.encode_value(&T::from_json(&json.to_string())?)
    }

    fn decode_reply(&self, reply: &str) -> Outcome {
        self.decode_reply(reply).map(outcome)
    }

    fn stream(&self, chunks: &[&str], look: &mut dyn FnMut(&Value, &[Issue])) -> Outcome {
        let mut stream = self.stream();
        for chunk in chunks {
            stream.push(chunk).unwrap();
            look(stream.partial(), stream.issues());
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

/// A document of the right shape that breaks constraints.
struct Breach {
    id: String,
    subject: Arc<dyn Subject>,
    document: Value,
    error: Error,
}

struct Cases {
    valid: Vec<Case>,
    breaches: Vec<Breach>,
    rng: SmallRng,
}

impl Cases {
    fn new(seed: u64) -> Cases {
        Cases { valid: Vec::new(), breaches: Vec::new(), rng: SmallRng::seed_from_u64(seed) }
    }

    fn add(&mut self, id: String, subject: Arc<dyn Subject>, schema: &Value, is_neutral: bool) {
        let mut documents = Documents::new(schema, self.rng.random());
        for _ in 0..ROUNDS {
            let document = documents.valid();
            let document = is_neutral.then(|| subject.encode_neutral(&document).ok()).flatten().unwrap_or(document);
            for document in (0..8).map(|_| documents.changed(&document)).chain([document.clone()]) {
                if let Some(error) = subject.decode(&document.to_string()).err().filter(is_breach) {
                    self.breaches.push(Breach { id: id.clone(), subject: Arc::clone(&subject), document, error });
                }
            }
            if let Ok(value) = subject.decode(&document.to_string()) {
                self.valid.push(Case { id: id.clone(), subject: Arc::clone(&subject), document, value });
            }
        }
    }
}

fn is_breach(error: &Error) -> bool {
    error.kind() == ErrorKind::Constraint
}

impl Visitor for Cases {
    fn visit<T: BamlSchema + 'static>(&mut self, id: &str) {
        for dialect in DIALECTS {
            let codec = Codec::<T>::new().dialect(dialect);
            // The generator does not know the canonical spelling, so those documents are encoded from neutral ones.
            let is_neutral = dialect == Dialect::Canonical;
            if let Ok(schema) = if is_neutral { Codec::<T>::new().json_schema() } else { codec.json_schema() } {
                self.add(format!("{id} for {dialect:?}"), Arc::new(codec), &schema, is_neutral);
            }
        }
    }
}

static CASES: LazyLock<Cases> = LazyLock::new(|| {
    let mut cases = Cases::new(7);
    for_each_type(&mut cases);
    (0..8).for_each(|_| mixed::for_each_type(&mut cases));
    cases
});

fn for_each_case(check: &mut dyn FnMut(&Case, &mut SmallRng)) {
    let mut rng = SmallRng::seed_from_u64(8);
    CASES.valid.iter().for_each(|case| check(case, &mut rng));
}

fn damaged(case: &Case, rng: &mut SmallRng, respells: bool) -> String {
    let mut damage = Damage { rng, respells };
    let (before, after) = damage.surroundings();
    let is_container = case.document.is_array() || case.document.is_object();
    let text = damage.write(&case.document);
    // Prose around a string may be part of it.
    if is_container { format!("{before}{text}{after}") } else { text }
}

pub fn chunks<'t>(mut text: &'t str, rng: &mut SmallRng) -> Vec<&'t str> {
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
        let outcome = case.subject.stream(&chunks(&reply, rng), &mut |_, _| {});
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
    let mut cases = Cases::new(9);
    for _ in 0..4 {
        cases.visit::<Vec<Person>>("people");
        cases.visit::<Invoice>("an invoice");
        cases.visit::<Tree>("a tree");
    }
    cases.valid.iter().for_each(|case| check_damage(case, &mut cases.rng, true, &mut counts));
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

/// What a stream shows once it has had all of `chunks`.
fn last_shown(subject: &dyn Subject, chunks: &[&str]) -> (Value, Vec<Issue>) {
    let (mut last, mut left) = ((Value::Null, Vec::new()), chunks.len());
    let _ = subject.stream(chunks, &mut |partial, issues| {
        left -= 1;
        if left == 0 {
            last = (partial.clone(), issues.to_vec());
        }
    });
    last
}

#[test]
fn what_a_stream_shows_does_not_depend_on_how_it_was_split() {
    let check = |id: &str, subject: &dyn Subject, document: &Value, rng: &mut SmallRng| {
        let text = format!("```json\n{}\n```", Damage { rng, respells: false }.write(document));
        let chunks = chunks(&text, rng);
        for chunks in [&chunks[..rng.random_range(1..=chunks.len())], &chunks] {
            let joined = chunks.concat();
            assert_eq!(last_shown(subject, chunks), last_shown(subject, &[&joined]), "{id}: {joined}");
        }
    };
    for_each_case(&mut |case, rng| check(&case.id, &*case.subject, &case.document, rng));
    let mut rng = SmallRng::seed_from_u64(10);
    CASES.breaches.iter().for_each(|breach| check(&breach.id, &*breach.subject, &breach.document, &mut rng));
}

#[test]
fn a_stream_raises_the_issues_that_the_decoder_does_and_takes_none_back() {
    let mut rng = SmallRng::seed_from_u64(11);
    assert!(CASES.breaches.len() > 100, "only {} documents break constraints", CASES.breaches.len());
    for Breach { id, subject, document, error } in &CASES.breaches {
        let (text, mut raised) = (document.to_string(), Vec::new());
        let _ = subject.stream(&chunks(&text, &mut rng), &mut |_, issues| {
            assert!(issues.starts_with(&raised), "{id}: {raised:?} became {issues:?} in {text}");
            raised = issues.to_vec();
        });
        let set = |issues: &[Issue]| issues.iter().map(Issue::to_string).collect::<BTreeSet<_>>();
        assert_eq!(set(&raised), set(error.issues()), "{id}: {text}");
    }
}

#[test]
fn no_repair_gets_a_document_past_its_constraints() {
    let mut rng = SmallRng::seed_from_u64(12);
    for Breach { id, subject, document, error } in &CASES.breaches {
        let reply = Damage { rng: &mut rng, respells: false }.write(document);
        match subject.decode_reply(&reply) {
            Err(found) if is_breach(&found) => assert_eq!(found.issues(), error.issues(), "{id}: {reply}"),
            outcome => assert!(outcome.is_err(), "{id}: {reply}"),
        }
    }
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

/// In a fence, unless it is a string, of which the fence could be part.
fn set_apart(document: &Value) -> String {
    if document.is_string() { document.to_string() } else { format!("```json\n{document}\n```") }
}

#[test]
fn the_partial_value_grows_into_the_neutral_form_of_the_answer() {
    for_each_case(&mut |case, rng| {
        let (text, mut last) = (set_apart(&case.document), Value::Null);
        let outcome = case.subject.stream(&chunks(&text, rng), &mut |partial, issues| {
            assert_eq!(issues, [], "{}: {text}", case.id);
            assert!(grows_into(&last, partial), "{}: {last} became {partial} in {text}", case.id);
            last.clone_from(partial);
        });
        assert_eq!(outcome.map(|(value, _)| value).as_ref(), Ok(&case.value), "{}: {text}", case.id);
        assert_eq!(case.subject.decode_neutral(&last).as_ref(), Ok(&case.value), "{}: {last} from {text}", case.id);
    });
}

/// Streams `reply`. If it is read, no issue was ever raised and the last preview is the answer.
fn check_stream_agrees(id: &str, subject: &dyn Subject, reply: &str, rng: &mut SmallRng) {
    let (mut last, mut raised) = (Value::Null, Vec::new());
    let outcome = subject.stream(&chunks(reply, rng), &mut |partial, issues| {
        last.clone_from(partial);
        raised.extend(issues.first().cloned());
    });
    if let Ok((answer, _)) = outcome {
        assert_eq!(raised, [], "{id}: {reply}");
        assert_eq!(subject.decode_neutral(&last), Ok(answer), "{id}: {last} from {reply}");
    }
}

#[test]
fn the_preview_and_the_issues_of_a_damaged_reply_agree_with_its_answer() {
    let mut rng = SmallRng::seed_from_u64(13);
    let valid = CASES.valid.iter().map(|case| (&case.id, &case.subject, &case.document));
    let breaches = CASES.breaches.iter().map(|breach| (&breach.id, &breach.subject, &breach.document));
    for (id, subject, document) in
        valid.chain(breaches).filter(|(.., document)| document.is_array() || document.is_object())
    {
        let mut damage = Damage { rng: &mut rng, respells: true };
        let ((before, after), text) = (damage.surroundings(), damage.write(document));
        for reply in [format!("{before}{text}{after}"), format!("{{status: 'ok', result: {text}}}")] {
            check_stream_agrees(id, &**subject, &reply, &mut rng);
        }
    }
}

#[test]
fn no_text_causes_a_panic_or_is_repaired_in_silence() {
    let tokens = "{|}|[|]|(|)|,|:|;|\"|'|`|“|’|\\|\\u|\\ud83d|\n| |//|/*|*/|#|```|<think>|</think>|<answer>|</answer>|\
                  value|key|name|children|kind|1|0.5|-|e|true|None|...|é|😀|\u{a0}|\"\"\"|=|Actually|. ";
    let tokens: Vec<&str> = tokens.split('|').collect();
    for_each_case(&mut |case, rng| {
        let mut reply = if rng.random() { damaged(case, rng, true) } else { String::new() };
        for _ in 0..rng.random_range(1..16) {
            let at = reply.char_indices().nth(rng.random_range(0..=reply.len())).map_or(reply.len(), |(at, _)| at);
            reply.insert_str(at, tokens.choose(rng).unwrap());
        }
        match (case.subject.stream(&chunks(&reply, rng), &mut |_, _| {}), case.subject.decode(&reply)) {
            (Ok((_, repairs)), Err(_)) => assert!(!repairs.is_empty(), "{}: {reply}", case.id),
            (Err(error), exact) => assert!(exact.is_err() && error.raw() == Some(&reply), "{}: {reply}", case.id),
            (Ok(_), Ok(_)) => {}
        }
    });
}
