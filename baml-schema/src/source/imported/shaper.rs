//! The state of making a document's graph, and the words that its nodes carry.

use super::conjunction::{Annotated, Conjunction, ShapeKey};
use super::document::{Document, OverLimit};
use super::limits::measure;
use crate::graph::likeness::is_alike;
use crate::graph::{Graph, Kind, NodeId};
use crate::json::member;
use crate::naming::Naming;
use serde_json::Value;
use std::collections::HashMap;

const MAX_NODES: usize = 100_000;
/// Merging and multiplying out can look at a subschema many times over.
const MAX_STEPS: usize = 2_000_000;
/// Copying this much text counts as a step.
pub(super) const BYTES_PER_STEP: usize = 16;
/// A longer keyword is only named in a description.
const MAX_QUOTED_BYTES: usize = 400;

/// What it means that an optional property admits null.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Nulls {
    DifferFromAbsence,
    #[cfg_attr(not(feature = "schemars"), allow(dead_code))]
    MeanAbsence,
}

pub(super) struct Shaper<'d> {
    pub document: &'d Document,
    pub nulls: Nulls,
    pub graph: Graph,
    /// The named nodes, by the alternatives that each stands for.
    pub named: HashMap<Vec<ShapeKey>, NodeId>,
    /// What each definition has come to.
    pub known: HashMap<ShapeKey, TypeUse>,
    /// Named nodes wait here, so that a long chain of them takes no stack.
    pub unbuilt: Vec<Unbuilt<'d>>,
    steps: usize,
}

pub(super) struct Unbuilt<'d> {
    pub id: NodeId,
    pub name: String,
    pub alternatives: Vec<Conjunction<'d>>,
}

/// A node, and what is said of this use of it.
#[derive(Clone)]
pub(super) struct TypeUse {
    pub node: NodeId,
    pub description: Option<String>,
}

/// Where a type stands.
#[derive(Clone, Copy)]
pub(super) struct Position<'a> {
    /// The name of the nearest property or definition.
    pub hint: &'a str,
    /// How many nodes with no name lie around it.
    pub depth: usize,
}

pub(super) type Shaped<T> = Result<T, OverLimit>;

impl<'d> Shaper<'d> {
    pub fn new(document: &'d Document, nulls: Nulls) -> Self {
        let (named, known, unbuilt) = Default::default();
        Shaper { document, nulls, graph: Graph::new(Naming::Aliased), named, known, unbuilt, steps: 0 }
    }

    pub fn spend(&mut self, steps: usize) -> Shaped<()> {
        self.steps += steps;
        if self.steps > MAX_STEPS || self.graph.ids().len() > MAX_NODES {
            let problem = format!(
                "with its `allOf`s merged and its alternatives multiplied out, the schema passes the limit of {MAX_NODES} types or {MAX_STEPS} steps"
            );
            return Err(OverLimit(problem));
        }
        Ok(())
    }

    /// Counts the work of copying `value`.
    pub fn copy(&mut self, value: &Value) -> Shaped<Value> {
        self.spend(measure(value).0 / BYTES_PER_STEP).map(|()| value.clone())
    }

    /// The texts as paragraphs, each once.
    pub fn join<'t>(&mut self, texts: impl IntoIterator<Item = &'t str>) -> Shaped<Option<String>> {
        let mut distinct: Vec<&str> = Vec::new();
        for text in texts.into_iter().map(str::trim).filter(|text| !text.is_empty()) {
            self.spend(text.len() / BYTES_PER_STEP + distinct.len())?;
            distinct.extend((!distinct.contains(&text)).then_some(text));
        }
        Ok((!distinct.is_empty()).then(|| distinct.join("\n\n")))
    }

    /// The node for a use that has nowhere else to keep its description.
    pub fn described(&mut self, TypeUse { node, description }: TypeUse) -> NodeId {
        if description.is_none() {
            return node;
        }
        let alias = self.graph.add(Kind::alias_of(node));
        self.graph[alias].description = description;
        alias
    }
}

impl<'d> Annotated<'d> {
    /// Its description, or else a title that is a phrase and says more than the `name` that it stands under.
    pub fn text(self, name: &str) -> Option<&'d str> {
        let text = |keyword| member(self.schema, keyword).and_then(Value::as_str);
        text("description").or_else(|| text("title").filter(|title| !is_identifier(title) && !is_alike(title, name)))
    }
}

pub(super) fn is_identifier(text: &str) -> bool {
    (1..=64).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-.".contains(&byte))
}

/// A line that tells a model of a keyword that no shape can say.
pub(super) fn note(keyword: &str, value: &Value) -> String {
    match measure(value).0 {
        ..=MAX_QUOTED_BYTES => format!("{keyword}: {value}"),
        _ => format!("{keyword}: (too long to show)"),
    }
}
