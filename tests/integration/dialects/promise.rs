//! Every test type in every dialect: the consumer's rules hold, and no description is lost. The types that only a
//! dialect minds also go through the check that `codec::promise` makes of the others.

use super::{awkward, rules, subschemas};
use crate::documents::{Subject, Tally};
use crate::{engine_cases, zoo};
use baml_schema::{BamlSchema, Codec, Dialect, Error, ErrorKind};
use serde_json::Value;

struct Case {
    neutral: Value,
    subject: Result<Subject, Error>,
}

struct Cases(Dialect, Vec<Case>);

impl zoo::Visitor for Cases {
    fn visit<T: BamlSchema + 'static>(&mut self, id: &str) {
        if let Ok(neutral) = Codec::<T>::new().json_schema() {
            self.1.push(Case { neutral, subject: Subject::of(id, Codec::<T>::new().dialect(self.0)) });
        }
    }
}

fn descriptions(schema: &Value) -> Vec<&str> {
    subschemas(schema).into_iter().filter_map(|(_, node)| node["description"].as_str()).collect()
}

/// A dialect that `may_refuse` a type does so only for its recursion or its size.
fn check(dialect: Dialect, may_refuse: bool) {
    let mut cases = Cases(dialect, Vec::new());
    awkward::for_each_type(&mut cases);
    let awkward = cases.1.len();
    zoo::for_each_type(&mut cases);
    engine_cases::for_each_type(&mut cases);
    let (mut tally, mut refused) = (Tally::default(), 0);
    for (at, Case { neutral, subject }) in cases.1.into_iter().enumerate() {
        let subject = match subject {
            Ok(subject) => subject,
            Err(error) => {
                let message = error.to_string();
                let is_explained = message.contains("is recursive") || message.contains("takes at most");
                assert!(may_refuse && is_explained && error.kind() == ErrorKind::Unsupported, "{error}\n{neutral}");
                refused += 1;
                continue;
            }
        };
        assert_eq!(rules::breaches(&subject.schema, dialect), [""; 0], "{}: {}", subject.id, subject.schema);
        let kept = descriptions(&subject.schema).join("\n");
        for paragraph in descriptions(&neutral).into_iter().flat_map(|text| text.split("\n\n")) {
            assert!(dialect == Dialect::Canonical || kept.contains(paragraph), "{} loses {paragraph:?}", subject.id);
        }
        if at < awkward {
            tally += subject.check_promise_of(dialect, 16);
        }
    }
    // Many of these types hold a string of JSON, and few random strings are JSON.
    assert!(refused < 50 && tally.accepted > 300 && tally.excused < tally.accepted * 2 / 3, "{refused} {tally:?}");
}

#[test]
fn holds_in_the_canonical_form() {
    check(Dialect::Canonical, false);
}

#[test]
fn holds_for_mcp() {
    check(Dialect::Mcp, false);
}

#[test]
fn holds_for_openai() {
    check(Dialect::OpenAi, false);
}

#[test]
fn holds_for_anthropic() {
    check(Dialect::Anthropic, true);
}

#[test]
fn holds_for_gemini() {
    check(Dialect::Gemini, true);
}

#[test]
fn holds_for_grammars() {
    check(Dialect::Grammar, false);
}

#[test]
fn holds_for_geminis_open_api() {
    check(Dialect::GeminiOpenApi, true);
}

#[test]
fn holds_for_azure() {
    check(Dialect::OpenAiBasic, true);
}
