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
        let mut lines = Vec::new();
        for rule in self.hard(rules) {
            lines.append(&mut self.lines(id, rule));
        }
        lines
    }

    /// The lines for the rules of the node itself, and of its computed fields.
    pub fn of_node(&self, id: NodeId) -> Vec<String> {
        let mut lines = self.of(id, &self.graph[id].rules);
        for computed in self.graph[id].kind.computed() {
            lines.append(&mut self.of_computed(computed));
        }
        lines
    }

    /// The lines that a flattened part would lose, since its own description is not its holder's.
    pub fn of_flattened(&self, edge: &Edge) -> Vec<String> {
        let (kind, mut lines) = (&self.graph[edge.to].kind, self.of(edge.to, &edge.rules));
        lines.append(&mut self.of_node(edge.to));
        if let Kind::Class(class) = kind {
            for part in class.fields.iter().filter(|field| field.key.is_none()) {
                lines.append(&mut self.of_flattened(&part.edge));
            }
        } else if let Some(inner) = kind.wrapped() {
            lines.append(&mut self.of_flattened(inner));
        }
        lines
    }

    fn hard(&self, rules: &[RuleId]) -> impl Iterator<Item = &Rule> {
        rules.iter().map(|&rule| &self.graph[rule]).filter(|rule| !rule.is_warning)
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
                let mut lines = vec![line];
                for (_, keywords) in &stated.parts {
                    for pattern in &keywords.patterns {
                        lines.push(format!("Pattern: {}", escape_where(pattern, is_invisible)));
                    }
                }
                lines
            }
            _ => vec![line],
        }
    }

    fn of_computed(&self, Computed { field, rule }: &Computed) -> Vec<String> {
        let (source, mut edge, mut lines) = (self.graph[*rule].for_model(), &field.edge, Vec::new());
        loop {
            for rule in self.hard(&edge.rules) {
                let generic = || format!("The value of `{source}` must satisfy `{}`", rule.for_model());
                lines.push(rule.fixed_message().map_or_else(generic, str::to_owned));
            }
            edge = match &self.graph[edge.to].kind {
                Kind::Optional(inner) | Kind::Validated(inner) => inner,
                Kind::List(list) => &list.item,
                _ => return lines,
            };
        }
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
    let mut lines = Vec::new();
    for (keyword, value) in annotations {
        match (&**keyword, value) {
            ("default", _) if shows_default => lines.push(format!("Default: {}", visible(value))),
            ("examples", Value::Array(examples)) => {
                examples.iter().for_each(|example| lines.push(format!("Example: {}", visible(example))));
            }
            _ => {}
        }
    }
    lines
}

pub(super) fn visible(value: &Value) -> String {
    escape_where(&value.to_string(), is_invisible)
}
