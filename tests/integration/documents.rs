//! Random documents for any JSON Schema, and a check that a codec agrees with its schema on them.

#[path = "documents/changes.rs"]
mod changes;
#[path = "documents/described.rs"]
pub mod described;
#[path = "documents/generate.rs"]
mod generate;
#[path = "documents/pattern.rs"]
mod pattern;

use crate::support::validator;
use baml_schema::{BamlSchema, Codec, Dialect, Error, Issue};
use rand::SeedableRng;
use rand::rngs::SmallRng;
use serde_json::Value;

/// A seeded source of documents for one schema.
pub struct Documents<'a> {
    schema: &'a Value,
    validator: jsonschema::Validator,
    rng: SmallRng,
}

impl<'a> Documents<'a> {
    #[track_caller]
    pub fn new(schema: &'a Value, seed: u64) -> Self {
        Documents { schema, validator: validator(schema), rng: SmallRng::seed_from_u64(seed) }
    }

    /// The verdict of the `jsonschema` crate.
    pub fn admits(&self, document: &Value) -> bool {
        self.validator.is_valid(document)
    }

    /// A document that the schema admits, with no key that the schema does not describe.
    #[track_caller]
    pub fn valid(&mut self) -> Value {
        self.try_valid(500).unwrap_or_else(|| panic!("found no document for {}", self.schema))
    }

    /// The same, if one of so many guesses is admitted.
    pub fn try_valid(&mut self, guesses: usize) -> Option<Value> {
        (0..guesses)
            .filter_map(|_| generate::guess(self.schema, &mut self.rng))
            .find(|guess| self.validator.is_valid(guess))
    }

    /// `document` with a change in one place, which may or may not leave it valid.
    pub fn changed(&mut self, document: &Value) -> Value {
        changes::change(document, self.schema, &mut self.rng)
    }
}

/// Decodes a text and encodes the value again. The error is the decoder's.
pub type Reencode = Box<dyn Fn(&str) -> Result<String, Error>>;

/// A codec without its type, so that the tests over many types compile quickly.
pub struct Subject {
    pub id: String,
    pub schema: Value,
    pub reencode: Reencode,
}

/// How closely a decoder follows its schema.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Agreement {
    /// It accepts a document exactly when the schema does.
    Exact,
    /// It accepts what the schema does, and may accept more.
    AdmittedDecodes,
}

/// How many documents got each verdict.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    pub accepted: usize,
    pub refused: usize,
    pub excused: usize,
}

impl std::ops::AddAssign for Tally {
    fn add_assign(&mut self, other: Tally) {
        self.accepted += other.accepted;
        self.refused += other.refused;
        self.excused += other.excused;
    }
}

/// The promise's exceptions for a type without constraints: Base64, and numbers too large for their Rust type.
pub fn is_exception(issue: &Issue) -> bool {
    issue.message().contains("is out of range") || issue.message().starts_with("expected a Base64 string")
}

impl Subject {
    /// Fails if the codec has no schema.
    pub fn of<T: BamlSchema + 'static>(id: &str, codec: Codec<T>) -> Result<Subject, Error> {
        let schema = codec.json_schema()?;
        let reencode = Box::new(move |json: &str| Ok(encoded(json, codec.encode(&codec.decode(json)?))));
        Ok(Subject { id: id.to_owned(), schema, reencode })
    }

    /// Checks as much as `dialect`, which is the codec's, promises.
    pub fn check_promise_of(self, dialect: Dialect, rounds: usize) -> Tally {
        self.check_promise_excusing(dialect, rounds, &|_| false)
    }

    /// The same for a type that has exceptions of its own.
    pub fn check_promise_excusing(mut self, dialect: Dialect, rounds: usize, is_own: &dyn Fn(&Issue) -> bool) -> Tally {
        if dialect == Dialect::Neutral {
            return self.check_promise(Agreement::Exact, rounds, &|issue| is_exception(issue) || is_own(issue));
        }
        self.schema = described::restored(&self.schema);
        // That subset has no way to close an object.
        let is_open = |issue: &Issue| dialect == Dialect::GeminiOpenApi && issue.message().starts_with("unknown key");
        self.check_promise(Agreement::AdmittedDecodes, rounds, &|issue| {
            described::is_left_out(issue) || is_open(issue) || is_own(issue)
        })
    }

    /// Tries `rounds` valid documents and five changes to each, and panics on the first that breaks the promise.
    /// An admitted document may be refused only for issues that are all `is_excused`.
    pub fn check_promise(&self, agreement: Agreement, rounds: usize, is_excused: &dyn Fn(&Issue) -> bool) -> Tally {
        let seed = self.id.bytes().fold(0, |seed: u64, byte| seed.wrapping_mul(131).wrapping_add(byte.into()));
        let (mut documents, mut tally) = (Documents::new(&self.schema, seed), Tally::default());
        for round in 0..rounds {
            let valid = documents.valid();
            let changed: Vec<_> = (0..5).map(|_| documents.changed(&valid)).collect();
            for document in [valid].iter().chain(&changed) {
                let text = if round % 4 == 3 { format!("{document:#}") } else { document.to_string() };
                match ((self.reencode)(&text), documents.admits(document)) {
                    (Ok(_), false) if agreement == Agreement::Exact => self.fail("only the decoder accepts", &text),
                    (Ok(encoded), _) => {
                        self.check_round_trip(&documents, &text, &encoded);
                        tally.accepted += 1;
                    }
                    (Err(error), true) if error.issues().iter().all(is_excused) => tally.excused += 1,
                    (Err(error), true) => self.fail(&format!("only the schema accepts ({error})"), &text),
                    (Err(error), false) => {
                        self.check_explanation(&error, document, &text);
                        tally.refused += 1;
                    }
                }
            }
        }
        tally
    }

    fn check_round_trip(&self, documents: &Documents<'_>, text: &str, encoded: &str) {
        let parse = |json: &str| serde_json::from_str::<Value>(json).unwrap_or_else(|error| panic!("{error}: {json}"));
        let first = parse(encoded);
        if !documents.admits(&first) {
            self.fail(&format!("the schema refuses {encoded}, the encoding of"), text);
        }
        match (self.reencode)(encoded) {
            Ok(second) if unordered(&parse(&second)) == unordered(&first) => {}
            second => self.fail(&format!("{encoded} came back as {second:?}, starting from"), text),
        }
    }

    /// Each issue is at a value in the document, or at a member that one lacks.
    fn check_explanation(&self, error: &Error, document: &Value, text: &str) {
        for issue in error.issues() {
            let holder = issue.path().rsplit_once('/').map_or("", |(holder, _)| holder);
            if document.pointer(holder).is_none() || issue.message() == "the value does not fit its type" {
                self.fail(&format!("the issue `{issue}` does not explain"), text);
            }
        }
    }

    fn fail(&self, problem: &str, text: &str) -> ! {
        panic!("{}: {problem}\n{text}\nschema: {}", self.id, self.schema)
    }
}

fn encoded(json: &str, result: Result<String, Error>) -> String {
    result.unwrap_or_else(|error| panic!("{json} decodes, and then does not encode: {error}"))
}

/// With every array sorted, since hashed collections come out in any order.
fn unordered(value: &Value) -> Value {
    match value {
        Value::Array(items) => {
            let mut items: Vec<_> = items.iter().map(unordered).collect();
            items.sort_by_cached_key(Value::to_string);
            items.into()
        }
        Value::Object(members) => {
            let mut members: Value = members.iter().map(|(key, member)| (key.clone(), unordered(member))).collect();
            members.sort_all_objects();
            members
        }
        scalar => scalar.clone(),
    }
}
