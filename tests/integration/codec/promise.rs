//! The decoder and the `jsonschema` crate give one verdict, and what is decoded encodes and decodes again.

use crate::documents::{Agreement, Subject, Tally, is_exception};
use crate::{engine_cases, zoo};
use baml_schema::{BamlSchema, Codec, Naming};

#[derive(Default)]
struct Subjects {
    supported: Vec<Subject>,
    unsupported: usize,
}

impl zoo::Visitor for Subjects {
    fn visit<T: BamlSchema + 'static>(&mut self, id: &str) {
        for naming in [Naming::Aliased, Naming::Declared] {
            match Subject::of(id, Codec::<T>::new().naming(naming)) {
                Ok(subject) => self.supported.push(subject),
                Err(_) => self.unsupported += 1,
            }
        }
    }
}

fn check(subjects: &[Subject], rounds: usize) {
    let mut tally = Tally::default();
    for subject in subjects {
        tally += subject.check_promise(Agreement::Exact, rounds, &is_exception);
    }
    assert!(tally.refused > tally.accepted / 3 && tally.excused < tally.accepted / 50, "{tally:?}");
}

#[test]
fn holds_for_the_zoo() {
    let mut subjects = Subjects::default();
    zoo::for_each_type(&mut subjects);
    assert_eq!(subjects.unsupported, 0);
    check(&subjects.supported, 16);
}

#[test]
fn holds_for_the_engines_types() {
    let mut subjects = Subjects::default();
    engine_cases::for_each_type(&mut subjects);
    assert_eq!(subjects.supported.len(), 262);
    check(&subjects.supported, 4);
}
