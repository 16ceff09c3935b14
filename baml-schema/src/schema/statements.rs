//! Constraints and annotations as lines of text, for a description or a prompt.

use crate::constraint::{Binding, Stated};
use crate::graph::{Annotation, Computed, Edge, Graph, Kind, NodeId, Rule, RuleId};
use crate::wording::{escape_where, is_invisible};
use baml_schema_syntax::Op;
use serde_json::Value;

/// A prompt names no more of a list's values than this.
const MAX_STATED_OPTIONS: usize = 200;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Audience {
    /// Its keywords say what they can, and so need no words.
    Schema,
    Prompt,
}

/// Puts hard rules into words.
pub(super) struct Statements<'a> {
    pub graph: &'a Graph,
    pub bindings: &'a [Binding],
    pub audience: Audience,
}

impl Statements<'_> {
    /// The lines for `rules`, whose `this` is a value of `id`.
    pub fn of(&self, id: NodeId, rules: &[RuleId]) -> Vec<String> {
        let hard = rules.iter().map(|&rule| &self.graph[rule]).filter(|rule| !rule.is_warning);
        hard.flat_map(|rule| self.lines(id, rule)).collect()
    }

    /// The lines for the rules of the node itself, and of its computed fields.
    pub fn of_node(&self, id: NodeId) -> Vec<String> {
        let of_computed = self.graph[id].kind.computed().iter().flat_map(|computed| self.of_computed(computed));
        self.of(id, &self.graph[id].rules).into_iter().chain(of_computed).collect()
    }

    /// The lines that a flattened part would lose, since its own description is not its holder's.
    pub fn of_flattened(&self, edge: &Edge) -> Vec<String> {
        let kind = &self.graph[edge.to].kind;
        let parts = kind.fields().iter().filter(|field| matches!(kind, Kind::Class(_)) && field.key.is_none());
        let inner = parts.map(|field| &field.edge).chain(kind.wrapped()).flat_map(|inner| self.of_flattened(inner));
        self.of(edge.to, &edge.rules).into_iter().chain(self.of_node(edge.to)).chain(inner).collect()
    }

    fn lines(&self, id: NodeId, rule: &Rule) -> Vec<String> {
        let stated = Stated::of(self.graph, id, rule, self.bindings);
        let subject = if rule.is_per_item { "Each must" } else { "Must" };
        let line =
            rule.fixed_message().map_or_else(|| format!("{subject} satisfy `{}`", rule.for_model()), str::to_owned);
        let hides_list =
            rule.fixed_message().is_some() || rule.ops.iter().any(|op| matches!(op, Op::Ref(_) | Op::Const { .. }));
        match (
            self.audience,
            stated.options().filter(|options| hides_list && options.len() > 1 || rule.refs().next().is_some()),
        ) {
            (Audience::Schema, _) if stated.is_whole => Vec::new(),
            (Audience::Prompt, Some(options)) => vec![line, listed(options)],
            (Audience::Prompt, None) if rule.ops.iter().any(|op| matches!(op, Op::Const { .. })) => {
                let patterns = stated.parts.iter().flat_map(|(_, keywords)| &keywords.patterns);
                let patterns = patterns.map(|pattern| format!("Pattern: {}", escape_where(pattern, is_invisible)));
                std::iter::once(line).chain(patterns).collect()
            }
            _ => vec![line],
        }
    }

    fn of_computed(&self, Computed { field, rule }: &Computed) -> Vec<String> {
        let (graph, source) = (self.graph, self.graph[*rule].for_model());
        let edges = std::iter::successors(Some(&field.edge), |edge| match &graph[edge.to].kind {
            Kind::Optional(inner) | Kind::Validated(inner) => Some(inner),
            Kind::List(list) => Some(&list.item),
            _ => None,
        });
        let hard = edges.flat_map(|edge| &edge.rules).map(|&rule| &graph[rule]).filter(|rule| !rule.is_warning);
        let line = |rule: &Rule| {
            rule.fixed_message()
                .map_or_else(|| format!("The value of `{source}` must satisfy `{}`", rule.for_model()), str::to_owned)
        };
        hard.map(line).collect()
    }
}

fn listed(options: &[Value]) -> String {
    let shown: Vec<_> = options.iter().take(MAX_STATED_OPTIONS).map(visible).collect();
    match options.len() - shown.len() {
        0 => format!("One of: {}", shown.join(", ")),
        more => format!("One of: {}, and {more} more", shown.join(", ")),
    }
}

/// The lines that a prompt has for `annotations`.
pub(super) fn of_annotations(annotations: &[Annotation], shows_default: bool) -> Vec<String> {
    let lines = annotations.iter().flat_map(|(keyword, value)| match (&**keyword, value) {
        ("default", _) if shows_default => vec![format!("Default: {}", visible(value))],
        ("examples", Value::Array(examples)) => {
            examples.iter().map(|example| format!("Example: {}", visible(example))).collect()
        }
        _ => Vec::new(),
    });
    lines.collect()
}

pub(super) fn visible(value: &Value) -> String {
    escape_where(&value.to_string(), is_invisible)
}
