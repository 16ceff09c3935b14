//! In every dialect and naming, the decoder agrees with the `jsonschema` crate as far as that dialect promises,
//! and what is decoded encodes and decodes again.

use crate::documents::{Subject, Tally};
use crate::support::DIALECTS;
use crate::{engine_cases, zoo};
use baml_schema::{BamlSchema, Codec, Dialect, Naming};

struct Subjects {
    dialect: Dialect,
    supported: Vec<Subject>,
    unsupported: usize,
}

impl zoo::Visitor for Subjects {
    fn visit<T: BamlSchema + 'static>(&mut self, id: &str) {
        for naming in [Naming::Aliased, Naming::Declared] {
            let id = format!("{id} in {:?}, {naming:?}", self.dialect);
            match Subject::of(&id, Codec::<T>::new().dialect(self.dialect).naming(naming)) {
                Ok(subject) => self.supported.push(subject),
                Err(_) => self.unsupported += 1,
            }
        }
    }
}

impl Subjects {
    fn new(dialect: Dialect) -> Subjects {
        Subjects { dialect, supported: Vec::new(), unsupported: 0 }
    }

    /// These refuse some recursion, many optional fields or many levels.
    fn may_refuse(&self) -> bool {
        matches!(self.dialect, Dialect::Anthropic | Dialect::Gemini | Dialect::GeminiOpenApi | Dialect::OpenAiBasic)
    }

    /// The neutral dialect gets `rounds`, and each of the others a quarter of that.
    fn check(self, rounds: usize) {
        let (dialect, mut tally) = (self.dialect, Tally::default());
        let (rounds, excused_share) = if dialect == Dialect::Neutral { (rounds, 50) } else { (rounds / 4, 8) };
        for subject in self.supported {
            tally += subject.check_promise_of(dialect, rounds);
        }
        let is_telling = tally.refused > tally.accepted / 3 && tally.excused < tally.accepted / excused_share;
        assert!(is_telling, "{dialect:?}: {tally:?}");
    }
}

#[test]
fn holds_for_the_zoo() {
    for mut subjects in DIALECTS.map(Subjects::new) {
        zoo::for_each_type(&mut subjects);
        assert!(subjects.unsupported <= if subjects.may_refuse() { 24 } else { 0 }, "{}", subjects.unsupported);
        subjects.check(16);
    }
}

#[test]
fn holds_for_the_engines_types() {
    for mut subjects in DIALECTS.map(Subjects::new) {
        engine_cases::for_each_type(&mut subjects);
        let supported = subjects.supported.len();
        assert!(supported == 262 || subjects.may_refuse() && supported >= 180, "{supported}");
        subjects.check(4);
    }
}
