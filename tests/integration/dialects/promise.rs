//! Every test type in every dialect: the consumer's rules hold, no description is lost, what the schema
//! admits decodes, and what is decoded encodes to a document that the schema admits.

use super::{awkward, rules, subschemas};
use crate::documents::{Agreement, Subject, Tally, is_exception};
use crate::{engine_cases, zoo};
use baml_schema::{BamlSchema, Codec, Dialect, Error, ErrorKind, Issue};
use serde_json::{Value, json};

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

/// The schema with the keywords that its descriptions hold put back, so that a dialect has no excuse for them.
fn restored(schema: &Value) -> Value {
    let mut restored = schema.clone();
    for (path, node) in subschemas(schema).into_iter().rev() {
        let target = restored.pointer_mut(&path).unwrap();
        // The same schema, as the generator of documents knows it.
        if *node == json!({"not": {}}) {
            *target = false.into();
        }
        for line in node["description"].as_str().unwrap_or("").lines() {
            match line.split_once(": ") {
                Some(("pattern", pattern)) => target["pattern"] = pattern.into(),
                Some((key, value)) if key.chars().all(|c| c.is_ascii_alphabetic()) => {
                    serde_json::from_str(value).into_iter().for_each(|value| target[key] = value);
                }
                _ if line.ends_with("a string of JSON text.") => {
                    *target = json!({"anyOf": [{"enum": ["null", "1.5", "{\"a\":[true,\"b\"]}"]}, target]});
                }
                _ => {}
            }
        }
    }
    restored
}

/// What no dialect's schema says: the range of a wide integer, and what a string of JSON or a list of entries holds.
fn is_left_out(issue: &Issue) -> bool {
    let message = issue.message();
    let is_wide = |max: u64| message.contains(&format!(" to {max}, found"));
    is_exception(issue)
        || [u64::MAX, i64::MAX as u64, u32::MAX.into(), i32::MAX as u64].into_iter().any(is_wide)
        || message.starts_with("the string must hold JSON")
        || message.starts_with("this key is given more than once")
}

/// A dialect that `may_refuse` a type does so only for its recursion or its many optional fields.
fn check(dialect: Dialect, may_refuse: bool) {
    let mut cases = Cases(dialect, Vec::new());
    zoo::for_each_type(&mut cases);
    awkward::for_each_type(&mut cases);
    let written_by_hand = cases.1.len();
    engine_cases::for_each_type(&mut cases);
    let (mut tally, mut refused) = (Tally::default(), 0);
    for (at, Case { neutral, subject }) in cases.1.into_iter().enumerate() {
        let mut subject = match subject {
            Ok(subject) => subject,
            Err(error) => {
                let message = error.to_string();
                let is_explained = message.contains("is recursive") || message.contains("union-typed parameters");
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
        subject.schema = restored(&subject.schema);
        tally +=
            subject.check_promise(Agreement::AdmittedDecodes, if at < written_by_hand { 8 } else { 2 }, &is_left_out);
    }
    assert!(refused < 50 && tally.accepted > 1_000 && tally.excused < tally.accepted / 8, "{refused} {tally:?}");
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
