//! The `jsonschema` crate's verdict on a value.

use super::document::{Document, Refusal};
use super::guard::{self, Guard};
use super::normalize::Patterns;
use super::violations::Wording;
use super::vocabulary::for_each_reference;
use crate::error::IssueKind;
use crate::graph::{Judge, TooCostly, Violation};
use crate::wording::quoted;
use jsonschema::{ValidationError, Validator};
use serde_json::{Value, json};
use std::sync::OnceLock;

/// Any value may enter this many definitions, and each of its parts some more.
const SPARE_STEPS: usize = 100_000;
const STEPS_PER_PART: usize = 16;
/// Of a value with more parts than this only the first error is asked for, since the validator makes them all at once.
const MAX_FULLY_EXPLAINED_PARTS: usize = 20_000;

pub(super) struct SchemaJudge {
    document: Document,
    /// Made at the first value, since most imported tools are shown to a model and never called.
    validator: OnceLock<Result<Validator, String>>,
}

impl SchemaJudge {
    pub fn new<'s>(document: Document, patterns: &Patterns<'s>) -> Result<SchemaJudge, Refusal<'s>> {
        let judge = SchemaJudge { document, validator: OnceLock::new() };
        // Its regexes are all that may still be wrong with a document.
        if patterns.is_empty() || judge.validator().is_ok() {
            return Ok(judge);
        }
        let bad = patterns.iter().filter(|(pattern, _)| compile(&json!({ "pattern": pattern })).is_err());
        match bad.min_by_key(|(pattern, _)| **pattern) {
            Some((pattern, part)) => Err(Refusal::unsupported(
                part,
                format!("{} is not a valid regex, or is too large for one", quoted(pattern)),
            )),
            None => Ok(judge),
        }
    }

    fn validator(&self) -> Result<&Validator, &String> {
        let guarded = || {
            let mut root = self.document.root.clone();
            for definition in root["$defs"].as_object_mut().into_iter().flat_map(|all| all.values_mut()) {
                *definition = guard::guarded(definition.take());
            }
            compile(&root)
        };
        let make = || if self.document.may_run_long { guarded() } else { compile(&self.document.root) };
        self.validator.get_or_init(|| make().map_err(|error| error.to_string())).as_ref()
    }

    /// Runs the validator on `value`, each of whose parts may enter `steps_per_part` definitions.
    fn run<T>(&self, value: &Value, steps_per_part: usize, run: impl FnOnce() -> T) -> Result<T, TooCostly> {
        if !self.document.may_run_long {
            return Ok(run());
        }
        guard::within(count_parts(value).saturating_mul(steps_per_part).saturating_add(SPARE_STEPS), run)
    }
}

impl Judge for SchemaJudge {
    fn accepts(&self, value: &Value) -> Result<bool, TooCostly> {
        let Ok(validator) = self.validator() else { return Ok(false) };
        let definitions =
            if self.document.may_run_long { self.document.definitions().map_or(0, |all| all.len()) } else { 0 };
        self.run(value, STEPS_PER_PART + definitions, || validator.is_valid(value))
    }

    fn violations(&self, value: &Value) -> Vec<Violation> {
        let unexplained = |message| vec![Violation { steps: Vec::new(), kind: IssueKind::Other, message }];
        let validator = match self.validator() {
            Ok(validator) => validator,
            Err(reason) => return unexplained(format!("the schema cannot be used: {reason}")),
        };
        let errors = self.run(value, STEPS_PER_PART, || match count_parts(value) {
            ..=MAX_FULLY_EXPLAINED_PARTS => validator.iter_errors(value).collect(),
            _ => Vec::from_iter(validator.validate(value).err()),
        });
        let violations = Wording::of(&self.document, value, &errors.unwrap_or_default());
        if violations.is_empty() { unexplained("the value does not match its schema".to_owned()) } else { violations }
    }

    fn schema(&self, suffix: &str) -> (Value, Vec<(String, Value)>) {
        let mut root = self.document.root.clone();
        for_each_reference(&mut root, &mut |reference| reference.push_str(suffix));
        let definitions = match root.as_object_mut().and_then(|root| root.remove("$defs")) {
            Some(Value::Object(all)) => all.into_iter().map(|(name, schema)| (name + suffix, schema)).collect(),
            _ => Vec::new(),
        };
        (root, definitions)
    }
}

pub(super) fn compile(schema: &Value) -> Result<Validator, ValidationError<'static>> {
    // Another crate in the build may have turned on the features that fetch.
    let options = jsonschema::draft202012::options().offline().should_validate_formats(true);
    options.with_keyword(guard::KEYWORD, |_, _, _| Ok(Box::new(Guard))).build(schema)
}

fn count_parts(value: &Value) -> usize {
    match value {
        Value::Array(items) => 1 + items.iter().map(count_parts).sum::<usize>(),
        Value::Object(members) => 1 + members.values().map(count_parts).sum::<usize>(),
        _ => 1,
    }
}
