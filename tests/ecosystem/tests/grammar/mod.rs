//! llguidance compiles each strict schema, and what its grammar produces decodes, or fails only as the promise allows.

mod engine;
mod exceptions;
mod spelling;

use crate::types::zoo::{self, Visitor};
use crate::types::{constrained, engine_cases, foreign};
use baml_schema::{BamlSchema, Codec, Dialect, Error, ErrorKind};
pub use engine::Grammar;
use exceptions::Exception;
use rand::{SeedableRng, rngs::SmallRng};
use serde_json::Value;
use std::collections::BTreeMap;

const STRICT_DIALECTS: [Dialect; 3] = [Dialect::OpenAi, Dialect::Anthropic, Dialect::Gemini];

#[derive(Debug, Default)]
struct Tally {
    grammars: usize,
    /// Types with no JSON form, or none in the dialect.
    unsupported: usize,
    decoded: usize,
    /// Documents, by the exception that their first issue falls under.
    excused: BTreeMap<Exception, usize>,
    too_long: usize,
}

struct Trial {
    dialect: Dialect,
    documents: usize,
    tally: Tally,
    breaches: Vec<String>,
}

impl Visitor for Trial {
    fn visit<T: BamlSchema + 'static>(&mut self, id: &str) {
        let codec = Codec::<T>::new().dialect(self.dialect);
        if let Err(breach) = self.check(codec.json_schema(), &|json| codec.decode(json).map(drop)) {
            self.breaches.push(format!("{id} in {:?}: {breach}", self.dialect));
        }
    }
}

impl Trial {
    fn check(
        &mut self,
        schema: Result<Value, Error>,
        decode: &dyn Fn(&str) -> Result<(), Error>,
    ) -> Result<(), String> {
        let schema = match schema {
            Err(error) if error.kind() == ErrorKind::Unsupported => {
                self.tally.unsupported += 1;
                return Ok(());
            }
            schema => schema.unwrap(),
        };
        let grammar = Grammar::compile(&schema).map_err(|problem| format!("{problem}\n  {schema}"))?;
        self.tally.grammars += 1;
        let mut rng = SmallRng::seed_from_u64(5);
        for _ in 0..self.documents {
            let Some(document) = grammar.document(&mut rng) else {
                self.tally.too_long += 1;
                continue;
            };
            let Err(error) = decode(&document) else {
                self.tally.decoded += 1;
                continue;
            };
            let exceptions = error.issues().iter().map(|issue| {
                Exception::of(issue, self.dialect).ok_or_else(|| format!("{issue}\n  {document}\n  {schema}"))
            });
            *self.tally.excused.entry(exceptions.collect::<Result<Vec<_>, _>>()?[0]).or_default() += 1;
        }
        Ok(())
    }
}

/// The floors keep the test from passing on exceptions alone.
fn run(for_each_type: fn(&mut Trial), documents: usize, least_grammars: usize, least_percent_decoded: usize) {
    let trials = STRICT_DIALECTS.map(|dialect| {
        let mut trial = Trial { dialect, documents, tally: Tally::default(), breaches: Vec::new() };
        for_each_type(&mut trial);
        println!("{dialect:?}: {:?}", trial.tally);
        trial
    });
    let breaches: Vec<_> = trials.iter().flat_map(|trial| trial.breaches.iter().map(String::as_str)).collect();
    assert!(breaches.is_empty(), "{}", breaches.join("\n"));
    for Trial { tally, .. } in trials {
        assert!(tally.grammars >= least_grammars, "{tally:?}");
        assert!(tally.decoded * 100 >= tally.grammars * documents * least_percent_decoded, "{tally:?}");
    }
}

#[test]
fn the_engines_random_types() {
    run(engine_cases::for_each_type, 15, 90, 90);
}

#[test]
fn the_zoo() {
    run(zoo::for_each_type, 25, 60, 60);
}

#[test]
fn foreign_types() {
    run(foreign::for_each_type, 25, 38, 30);
}

#[test]
fn constrained_types() {
    run(constrained::for_each_type, 40, 6, 50);
}
