//! What a failed constraint says.

use super::data::Data;
use super::eval::Evaluation;
use super::failure::Outcome;
use super::keyword::Stated;
use super::scope::Binding;
use super::value::Value;
use crate::error::{Issue, IssueKind};
use crate::graph::{Graph, NodeId, Rule};
use crate::naming::Naming;
use crate::view::Category;
use crate::wording::{self, on_one_line};
use baml_schema_syntax::{Op, OpId};

/// More of a list or a map than a message has room for.
const MAX_SHOWN_BYTES: usize = 1200;

/// `reason` is why the expression has no value.
pub(super) fn explain(rule: &Rule, evaluation: &Evaluation<'_>, naming: Naming, reason: Option<&str>) -> Issue {
    let objection = evaluation.notes.objection.take();
    let own = rule.message.as_ref().map(|_| own_message(rule, evaluation, naming));
    let found = found(evaluation.this, naming).map(|found| format!(", found {found}")).unwrap_or_default();
    let word = |source: &str| match (own.as_deref(), reason, objection.as_deref()) {
        (Some(own), Some(detail), _) | (Some(own), None, Some(detail)) => format!("{own}: {detail}"),
        (Some(text), None, None) | (None, None, Some(text)) => text.to_owned(),
        (None, Some(reason), _) => format!("must satisfy `{}`: {reason}", on_one_line(source)),
        (None, None, None) => format!("must satisfy `{}`{found}", on_one_line(source)),
    };
    let for_model = rule.source_for_model.as_deref().map(word);
    Issue { code: rule.code.clone(), for_model, ..Issue::of(IssueKind::Constraint, word(&rule.source)) }
}

/// Adds what the schema's keywords say of a hard `rule` on the node `id`, in plain words. What no schema states, such
/// as a list that a holder binds, stays unsaid.
pub(super) fn add_hints(issue: &mut Issue, graph: &Graph, id: NodeId, rule: &Rule, evaluation: &Evaluation<'_>) {
    let is_literal = |binding: &&Binding| !graph.is_bound_by_holder(&binding.name);
    let literals: Vec<_> = evaluation.scope.bindings.iter().filter(is_literal).cloned().collect();
    let stated = Stated::of(graph, id, rule, &literals);
    // A message says the rule in its author's words, but cannot know a list.
    if rule.message.is_none() || stated.options().is_some_and(|options| options.len() > 1) {
        stated.sentences(evaluation.this.name_in(Some(graph.naming))).iter().for_each(|sentence| issue.hint(sentence));
    }
}

fn found(this: &Value<'_>, naming: Naming) -> Option<String> {
    let has_fields = this.record().is_some_and(|(declaration, variant, _)| declaration.field_count(variant) > 0);
    match this.name_in(Some(naming)) {
        _ if has_fields => None,
        Some(text) => Some(wording::quoted(text)),
        None if this.is_list() => Some(wording::count(this.length().ok()?, "item")),
        None => Some(wording::excerpt(&this.show().ok()?)),
    }
}

/// A piece that has no value is shown as `?`, so that the rest of the message still reads.
fn own_message(rule: &Rule, evaluation: &Evaluation<'_>, naming: Naming) -> String {
    let piece = |&id: &OpId| match rule.op(id) {
        Op::Str(text) => text.to_string(),
        _ => shown(evaluation, id, naming).unwrap_or_else(|_| "?".to_owned()),
    };
    match rule.op(rule.last()) {
        Op::Template(pieces) => pieces.iter().map(piece).collect(),
        _ => piece(&rule.last()),
    }
}

fn shown(evaluation: &Evaluation<'_>, id: OpId, naming: Naming) -> Outcome<String> {
    let value = evaluation.value(id)?;
    if let Some(name) = value.name_in(Some(naming)) {
        return Ok(wording::reason(name));
    }
    let mut text = String::new();
    show(&value.to_data(evaluation.depth())?, naming, &mut text);
    Ok(wording::reason(&text))
}

fn show(data: &Data, naming: Naming, out: &mut String) {
    let mut sequence = |[open, close]: [char; 2], items: &mut dyn Iterator<Item = (Option<&Data>, &Data)>| {
        out.push(open);
        for (index, (key, item)) in items.enumerate() {
            if out.len() > MAX_SHOWN_BYTES {
                break;
            }
            *out += if index > 0 { ", " } else { "" };
            if let Some(key) = key {
                show(key, naming, out);
                *out += ": ";
            }
            show(item, naming, out);
        }
        out.push(close);
    };
    match data {
        Data::List(list) => sequence(['[', ']'], &mut list.items.iter().map(|item| (None, item))),
        Data::Map(map) => sequence(['{', '}'], &mut map.entries.iter().map(|(key, value)| (Some(key), value))),
        Data::None => *out += "none",
        Data::Bool(value) => *out += &value.to_string(),
        Data::Number(number) => *out += &number.to_string(),
        Data::Text(text) => *out += &wording::quoted(text),
        Data::Ranked(ranked) => *out += &wording::quoted(&ranked.text),
        Data::Record(record) => match (record.category, &record.fields[..]) {
            (Category::Enum, _) => *out += record.declaration.variant_name(record.variant, Some(naming)),
            (Category::Duration, [Data::Number(seconds), Data::Number(nanoseconds)]) => {
                *out += &format!("{}s", seconds.to_f64() + nanoseconds.to_f64() / 1e9);
            }
            // Its fields are not shown, since a skipped one may be a secret.
            _ => *out += record.declaration.name(),
        },
    }
}
