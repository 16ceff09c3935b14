//! What holds of every imported schema, in every dialect.

use super::{imported, streamed};
use crate::dialects::rules::breaches;
use crate::documents::{Documents, described};
use crate::support::{DIALECTS, validator};
use crate::{engine_cases, zoo};
use baml_schema::{BamlSchema, Codec, Dialect, ErrorKind, Issue};
use serde_json::Value;

/// What became of one schema in one dialect.
#[derive(Default, Debug)]
pub struct Outcome {
    pub is_refused: bool,
    pub decoded: usize,
    /// The issues of the documents that the dialect's schema admits, and that fail a rule which it could not say.
    pub left_out: Vec<String>,
    pub faults: Vec<String>,
}

/// A dialect has only words for these, or for the alternative that they rule out.
fn is_left_out(issue: &Issue) -> bool {
    let message = issue.message();
    described::is_left_out(issue)
        || ["must ", "JSON: ", " items, found ", " item, found ", "expected true, ", "expected false, "]
            .iter()
            .any(|words| message.contains(words))
}

/// Tries `rounds` documents of the dialect's schema, and holds what they decode to to the `neutral` codec.
pub fn check_dialect(neutral: &Codec<Value>, dialect: Dialect, rounds: usize) -> Outcome {
    let (codec, mut outcome) = (neutral.clone().dialect(dialect), Outcome::default());
    let schema = match codec.json_schema() {
        Ok(schema) => schema,
        Err(error) => {
            let is_explained = ["takes at most", "is recursive", "has no values", "is cyclic"]
                .iter()
                .any(|words| error.to_string().contains(words));
            outcome
                .faults
                .extend((!is_explained || error.kind() != ErrorKind::Unsupported).then(|| format!("refused: {error}")));
            return Outcome { is_refused: true, ..outcome };
        }
    };
    outcome.faults = breaches(&schema, dialect);
    let original = validator(&neutral.json_schema().unwrap());
    let with_json_texts = described::with_json_texts(&schema);
    let mut documents = Documents::new(&with_json_texts, 12);
    for document in (0..rounds).map_while(|_| documents.try_valid(30)) {
        let text = document.to_string();
        match codec.decode(&text) {
            Ok(value) => {
                outcome.decoded += 1;
                let again = codec.encode(&value).and_then(|json| codec.decode(&json));
                let checks = [
                    (original.is_valid(&value), "is not valid under the original"),
                    (again.as_ref() == Ok(&value), "does not come back from its encoding"),
                    (streamed(&codec, &text) == value, "is not what a stream shows"),
                    (
                        value.is_string()
                            || codec
                                .decode_reply(&format!("```json\n{text}\n```"))
                                .is_ok_and(|reply| reply.value == value),
                        "is not what a reply gives",
                    ),
                ];
                outcome.faults.extend(
                    checks
                        .into_iter()
                        .filter(|(holds, _)| !holds)
                        .map(|(_, fault)| format!("{text} as {value} {fault}")),
                );
            }
            Err(error) => {
                for issue in error.issues() {
                    let holder = issue.path().rsplit_once('/').map_or("", |(holder, _)| holder);
                    outcome
                        .faults
                        .extend(document.pointer(holder).is_none().then(|| format!("{text} has no place for {issue}")));
                }
                outcome.left_out.extend(
                    error.issues().iter().filter(|issue| !is_left_out(issue)).map(|issue| format!("{issue} in {text}")),
                );
            }
        }
    }
    outcome
}

struct Schemas(Vec<(String, Value)>);

impl zoo::Visitor for Schemas {
    fn visit<T: BamlSchema + 'static>(&mut self, id: &str) {
        self.0.extend(Codec::<T>::new().json_schema().map(|schema| (id.to_owned(), schema)));
    }
}

fn derived_schemas() -> Vec<(String, Value)> {
    let mut schemas = Schemas(Vec::new());
    zoo::for_each_type(&mut schemas);
    engine_cases::for_each_type(&mut schemas);
    schemas.0
}

#[test]
fn the_import_of_a_derived_schema_gives_its_verdicts() {
    let mut verdicts = [0, 0];
    for (id, schema) in derived_schemas() {
        let codec = imported(schema.clone());
        let (mut documents, own) = (Documents::new(&schema, 3), validator(&codec.json_schema().unwrap()));
        for _ in 0..6 {
            let valid = documents.valid();
            for document in [documents.changed(&valid), documents.changed(&valid), valid] {
                let expected = documents.admits(&document);
                assert_eq!(codec.decode_value(&document).ok(), expected.then(|| document.clone()), "{id}: {document}");
                assert_eq!(own.is_valid(&document), expected, "{id}: {document}");
                verdicts[usize::from(expected)] += 1;
            }
        }
    }
    assert!(verdicts[0] > 500 && verdicts[1] > 500, "{verdicts:?}");
}

#[test]
fn the_import_of_a_derived_schema_works_in_every_dialect() {
    let mut decoded = 0;
    for (id, schema) in derived_schemas() {
        let codec = imported(schema);
        for dialect in DIALECTS.into_iter().filter(|&dialect| dialect != Dialect::Neutral) {
            let outcome = check_dialect(&codec, dialect, 3);
            assert!(outcome.faults.is_empty() && outcome.left_out.is_empty(), "{id} in {dialect:?}: {outcome:#?}");
            decoded += outcome.decoded;
        }
    }
    assert!(decoded > 2000, "{decoded}");
}
