//! A schema in its normal form, and why another has none.

use super::vocabulary::is_annotation;
use crate::error::{Error, ErrorKind, Issue};
use crate::json::{Step, pointer};
use serde_json::{Map, Value};

pub(super) const DEFINITIONS: &str = "#/$defs/";

/// A valid schema of draft 2020-12 with no `$id`, in which each `$ref` names an entry under the root's `$defs`.
pub(super) struct Document {
    pub root: Value,
    /// Its `$ref`s form a cycle or multiply, so its size does not bound the work of judging a value.
    pub may_run_long: bool,
}

impl Document {
    pub fn definitions(&self) -> Option<&Map<String, Value>> {
        self.root.get("$defs")?.as_object()
    }

    pub fn lists_nothing(&self) -> bool {
        let Some(root) = self.root.as_object() else { return false };
        let says_nothing = |(keyword, value): (&String, &Value)| match &**keyword {
            "type" => value == "object" && root.contains_key("properties"),
            "properties" => value.as_object().is_some_and(Map::is_empty),
            "required" => value.as_array().is_some_and(Vec::is_empty),
            _ => is_annotation(keyword, value),
        };
        root.iter().all(says_nothing)
    }

    /// The name and the schema that a `$ref` leads to.
    pub fn target<'d>(&'d self, reference: &'d Value) -> Option<(&'d str, &'d Value)> {
        let name = reference.as_str()?.strip_prefix(DEFINITIONS)?;
        Some((name, self.definitions()?.get(name)?))
    }
}

/// What is wrong with one part of the original schema.
pub(super) struct Refusal<'s> {
    kind: ErrorKind,
    part: &'s Value,
    problem: String,
}

/// A limit that a schema passes.
pub(super) struct OverLimit(pub String);

impl OverLimit {
    pub fn at(self, part: &Value) -> Refusal<'_> {
        Refusal { kind: ErrorKind::Limit, part, problem: self.0 }
    }
}

impl<'s> Refusal<'s> {
    pub fn unsupported(part: &'s Value, problem: impl Into<String>) -> Self {
        Refusal { kind: ErrorKind::Unsupported, part, problem: problem.into() }
    }

    /// The part is looked for only now, so that a good schema pays nothing for paths.
    pub fn into_error(self, schema: &Value) -> Error {
        let (mut steps, mut pending) = (Vec::new(), vec![(0, None, schema)]);
        while let Some((depth, step, value)) = pending.pop() {
            steps.truncate(depth);
            steps.extend(step);
            if std::ptr::eq(value, self.part) {
                break;
            }
            let depth = steps.len();
            match value {
                Value::Array(items) => {
                    pending.extend(items.iter().enumerate().map(|(at, item)| (depth, Some(Step::Index(at)), item)))
                }
                Value::Object(members) => {
                    pending.extend(
                        members.iter().map(|(key, member)| (depth, Some(Step::Key(key.as_str().into())), member)),
                    );
                }
                _ => {}
            }
        }
        Error::new(self.kind, Issue::new(pointer(&steps), self.problem))
    }
}
