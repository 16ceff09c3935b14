//! The validator's errors, in the words that the decoder uses for its own.

use super::document::Document;
use crate::error::{IssueKind, MAX_ISSUES};
use crate::graph::Violation;
use crate::json::Step;
use crate::sort;
use crate::wording::{self, alternatives, count, nearest, quoted, shown};
use jsonschema::error::{TypeKind, ValidationErrorKind as Cause};
use jsonschema::{JsonType, ValidationError};
use serde_json::Value;

pub(super) struct Wording<'a> {
    document: &'a Document,
    value: &'a Value,
    violations: Vec<Violation>,
}

impl<'a> Wording<'a> {
    pub fn of(document: &'a Document, value: &'a Value, errors: &[ValidationError<'_>]) -> Vec<Violation> {
        let mut wording = Wording { document, value, violations: Vec::new() };
        // A stack, since alternatives nest as deep as a schema does.
        let mut pending: Vec<_> = errors.iter().rev().collect();
        while let Some(error) = pending.pop().filter(|_| wording.violations.len() <= MAX_ISSUES) {
            match error.kind() {
                Cause::AnyOf { context } | Cause::OneOfNotValid { context } => match closest(error, context) {
                    Some(branch) => pending.extend(branch.iter().rev()),
                    None => wording.no_alternative(error, context),
                },
                _ => wording.word(error),
            }
        }
        wording.violations
    }

    fn add(&mut self, error: &ValidationError<'_>, key: Option<&str>, kind: IssueKind, message: String) {
        let (mut steps, mut value) = (Vec::new(), self.value);
        for segment in error.instance_path().as_str().split('/').skip(1) {
            let name = segment.replace("~1", "/").replace("~0", "~");
            let index = name.parse().ok().filter(|_| value.is_array());
            value = index.map_or_else(|| &value[&name], |index: usize| &value[index]);
            steps.push(index.map_or_else(|| Step::Key(name.into()), Step::Index));
        }
        steps.extend(key.map(|key| Step::Key(key.into())));
        if !self.violations.iter().any(|known| known.steps == steps && known.message == message) {
            self.violations.push(Violation { steps, kind, message });
        }
    }

    /// The value is simply none of the alternatives, so all are listed.
    fn no_alternative(&mut self, error: &ValidationError<'_>, branches: &[Vec<ValidationError<'_>>]) {
        let (mut choices, mut pending, mut names) = (Vec::new(), Vec::from_iter(branches.iter().rev()), Vec::new());
        while let Some(branch) = pending.pop() {
            let mismatches = || branch.iter().filter(|inner| is_mismatch(inner, error)).map(ValidationError::kind);
            match mismatches().find(|cause| !matches!(cause, Cause::Type { .. })).or(mismatches().next()) {
                Some(Cause::AnyOf { context } | Cause::OneOfNotValid { context }) => {
                    pending.extend(context.iter().rev())
                }
                Some(cause) => {
                    choices.extend(expected(cause));
                    names.extend(listed(cause).iter().filter_map(Value::as_str));
                }
                None => {}
            }
        }
        let mut seen = std::collections::HashSet::new();
        choices.retain(|choice| seen.insert(choice.clone()));
        self.mismatch(error, choices, names);
    }

    fn mismatch(&mut self, error: &ValidationError<'_>, choices: Vec<String>, names: Vec<&str>) {
        let value = error.instance();
        let kind = if names.is_empty() || !value.is_string() { IssueKind::WrongType } else { IssueKind::UnknownName };
        let meant = value
            .as_str()
            .and_then(|text| nearest(text, names))
            .map(|meant| format!(". Did you mean {}?", quoted(meant)));
        self.add(
            error,
            None,
            kind,
            format!("expected {}, found {}{}", alternatives(choices), found(value), meant.unwrap_or_default()),
        );
    }

    fn word(&mut self, error: &ValidationError<'_>) {
        let value = &**error.instance();
        match error.kind() {
            cause @ (Cause::Type { .. } | Cause::Enum { .. } | Cause::Constant { .. }) => {
                self.mismatch(error, expected(cause), listed(cause).iter().filter_map(Value::as_str).collect());
            }
            Cause::Required { property } => {
                let (name, declared) = (property.as_str().unwrap_or_default(), self.keys_beside(error, "properties"));
                let unknown = value
                    .as_object()
                    .into_iter()
                    .flat_map(|members| members.keys())
                    .filter(|key| !declared.contains(&key.as_str()));
                let slip = nearest(name, unknown.map(String::as_str)).filter(|_| !declared.is_empty());
                let slip =
                    slip.map(|key| format!(". The key {} is unknown. Did you mean {}?", quoted(key), quoted(name)));
                self.add(
                    error,
                    Some(name),
                    IssueKind::Missing,
                    format!("the field {} is missing{}", quoted(name), slip.unwrap_or_default()),
                );
            }
            Cause::AdditionalProperties { unexpected } | Cause::UnevaluatedProperties { unexpected } => {
                let (declared, patterns) =
                    (self.keys_beside(error, "properties"), self.keys_beside(error, "patternProperties"));
                let patterns = patterns.iter().map(|pattern| format!("`{}`", wording::reason(pattern)));
                let rule = (patterns.len() > 0)
                    .then(|| format!(": a key that is no field must match {}", alternatives(patterns)));
                for key in unexpected.iter().take(MAX_ISSUES) {
                    let meant = nearest(key, declared.iter().copied())
                        .map(|meant| format!(". Did you mean {}?", quoted(meant)));
                    self.add(
                        error,
                        Some(key),
                        IssueKind::UnknownKey,
                        format!("unknown key {}{}", quoted(key), meant.or(rule.clone()).unwrap_or_default()),
                    );
                }
            }
            Cause::PropertyNames { error: inner } => {
                let key = inner.instance().as_str();
                self.add(error, key, IssueKind::UnknownKey, format!("the key {}", broken_rule(inner)));
            }
            Cause::FalseSchema => {
                self.add(error, None, IssueKind::WrongType, format!("no value is allowed here, found {}", found(value)))
            }
            _ => self.add(error, None, IssueKind::Constraint, broken_rule(error)),
        }
    }

    /// The keys under `keyword`, in the schema whose other keyword failed.
    fn keys_beside(&self, error: &ValidationError<'_>, keyword: &str) -> Vec<&'a str> {
        let path = error.schema_path().as_str().rsplit_once('/').map_or("", |(schema, _)| schema);
        // The guard puts each definition under a `then`.
        let unguarded = path
            .strip_prefix("/$defs/")
            .filter(|_| self.document.may_run_long)
            .map(|rest| format!("/$defs/{}", rest.replacen("/then", "", 1)));
        let schema = self.document.root.pointer(unguarded.as_deref().unwrap_or(path));
        schema
            .and_then(|schema| schema.get(keyword)?.as_object())
            .into_iter()
            .flat_map(|all| all.keys())
            .map(String::as_str)
            .collect()
    }
}

/// The errors of the alternative that comes nearest, unless the value is of the wrong kind for all.
fn closest<'e>(
    error: &ValidationError<'_>,
    branches: &'e [Vec<ValidationError<'static>>],
) -> Option<&'e [ValidationError<'static>]> {
    let depth = error.instance_path().segments().count();
    // A wrong constant in a property all but rules an alternative out, since it works as a tag.
    let is_wrong_tag = |inner: &&ValidationError<'_>| {
        listed(inner.kind()).len() == 1 && inner.instance_path().segments().count() == depth + 1
    };
    let candidates = branches.iter().filter(|branch| !branch.iter().any(|inner| is_mismatch(inner, error)));
    let is_wrong_key = |inner: &&ValidationError<'_>| {
        matches!(inner.kind(), Cause::Required { .. } | Cause::AdditionalProperties { .. })
            && inner.instance_path().segments().count() == depth
    };
    candidates
        .min_by_key(|branch| {
            (branch.iter().filter(is_wrong_tag).count(), branch.iter().filter(is_wrong_key).count(), branch.len())
        })
        .map(Vec::as_slice)
}

/// Whether `inner` says that the very value of `outer` is not one that its alternative could take.
fn is_mismatch(inner: &ValidationError<'_>, outer: &ValidationError<'_>) -> bool {
    inner.instance_path().as_str().len() == outer.instance_path().as_str().len()
        && match inner.kind() {
            Cause::Type { .. } | Cause::Enum { .. } | Cause::Constant { .. } | Cause::FalseSchema => true,
            Cause::Not { schema } => schema.as_object().is_some_and(|schema| schema.is_empty()),
            Cause::AnyOf { context } | Cause::OneOfNotValid { context } => {
                context.iter().all(|branch| branch.iter().any(|inner| is_mismatch(inner, outer)))
            }
            _ => false,
        }
}

fn listed(cause: &Cause) -> &[Value] {
    match cause {
        Cause::Enum { options } => options.as_array().map_or(&[], Vec::as_slice),
        Cause::Constant { expected_value } => std::slice::from_ref(expected_value),
        _ => &[],
    }
}

fn expected(cause: &Cause) -> Vec<String> {
    let noun = |kind: JsonType| {
        String::from(match kind {
            JsonType::Null => "null",
            JsonType::Boolean => "true or false",
            JsonType::Integer => "an integer",
            JsonType::Number => "a number",
            JsonType::String => "a string",
            JsonType::Array => "an array",
            JsonType::Object => "an object",
        })
    };
    let mut choices: Vec<_> = match cause {
        Cause::Type { kind: TypeKind::Single(kind) } => vec![noun(*kind)],
        Cause::Type { kind: TypeKind::Multiple(kinds) } => kinds.iter().map(noun).collect(),
        _ => listed(cause).iter().map(shown).collect(),
    };
    sort::by_key(&mut choices, |choice| choice == "null");
    choices
}

fn found(value: &Value) -> String {
    match value {
        Value::String(text) => format!("the string {}", quoted(text)),
        Value::Number(number) => format!("the number {number}"),
        Value::Array(_) => "an array".to_owned(),
        Value::Object(_) => "an object".to_owned(),
        _ => value.to_string(),
    }
}

/// What a value of the right shape must be.
fn broken_rule(error: &ValidationError<'_>) -> String {
    let value = &**error.instance();
    let have = |extreme, limit: &u64, noun| format!("have at {extreme} {}", count(*limit as usize, noun));
    let rule = match error.kind() {
        Cause::Minimum { limit } => format!("be at least {limit}"),
        Cause::Maximum { limit } => format!("be at most {limit}"),
        Cause::ExclusiveMinimum { limit } => format!("be more than {limit}"),
        Cause::ExclusiveMaximum { limit } => format!("be less than {limit}"),
        Cause::MultipleOf { multiple_of } => format!("be a multiple of {multiple_of}"),
        Cause::MinLength { limit } => have("least", limit, "character"),
        Cause::MaxLength { limit } => have("most", limit, "character"),
        Cause::MinItems { limit } => have("least", limit, "item"),
        Cause::MaxItems { limit } => have("most", limit, "item"),
        Cause::MinProperties { limit } => have("least", limit, "key"),
        Cause::MaxProperties { limit } => have("most", limit, "key"),
        Cause::MinContains { limit } => have("least", limit, "item") + " of the sort that `contains` describes",
        Cause::MaxContains { limit } => have("most", limit, "item") + " of the sort that `contains` describes",
        Cause::Contains => "have an item of the sort that `contains` describes".to_owned(),
        Cause::AdditionalItems { .. } | Cause::UnevaluatedItems { .. } => {
            "have no items but those that the schema lists".to_owned()
        }
        Cause::UniqueItems => "have no item twice".to_owned(),
        Cause::Pattern { pattern } => format!("match the pattern `{}`", wording::reason(pattern)),
        Cause::BacktrackLimitExceeded { .. } => "be simple enough for its pattern to be tried on it".to_owned(),
        Cause::Format { format } => format!("have the format {}", quoted(format)),
        Cause::Not { schema } => format!("not match {}", wording::reason(&schema.to_string())),
        Cause::OneOfMultipleValid { .. } => "fit only one of the alternatives, and fits several".to_owned(),
        cause @ (Cause::Enum { .. } | Cause::Constant { .. }) => format!("be {}", alternatives(expected(cause))),
        cause => format!("pass the schema's `{}`", cause.keyword()),
    };
    match value {
        Value::Array(items) => format!("must {rule}, found {}", count(items.len(), "item")),
        Value::Object(_) => format!("must {rule}"),
        _ => format!("must {rule}, found {}", shown(value)),
    }
}
