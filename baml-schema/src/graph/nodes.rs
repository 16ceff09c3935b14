//! The graph and its nodes.

use super::annotations::Annotations;
use super::boundary::{Boundary, KeywordTest};
use super::field::{Absent, Edge, Field};
use super::kind::{Kind, List};
use super::node_id::NodeId;
use super::rule::{Rule, RuleId};
use crate::json::JsonKinds;
use crate::naming::Naming;
use crate::scalar::Constant;
use crate::view::{Category, Declaration, View};
use serde_json::Value;
use std::sync::Arc;

#[derive(Clone)]
pub(crate) struct Graph {
    pub(super) nodes: Vec<Node>,
    pub rules: Vec<Rule>,
    pub root: Edge,
    /// The names that its keys and values were given.
    pub naming: Naming,
    /// A dialect other than the neutral one has given it its wire form.
    pub is_rewritten: bool,
    /// The root is a class that a dialect put around the value, which is its part 0.
    pub enveloped: bool,
    /// Enum values, tags and string literals are also taken in another letter case.
    pub folds_case: bool,
    /// The consumer has no type for null alone, so such a value may also be the string `"null"`.
    pub spells_null: bool,
    /// The consumer may check `format`, so a string outside its type's is not encoded.
    pub asserts_formats: bool,
    /// The schema of an enum with an `other` variant admits only its names, though the decoder takes any.
    pub lists_only_known_names: bool,
    /// Some ref is left to the codec to bind.
    pub has_free_refs: bool,
}

#[derive(Clone)]
pub(crate) struct Node {
    pub kind: Kind,
    /// The declaration that it stands for.
    pub name: Option<Name>,
    pub description: Option<String>,
    pub annotations: Annotations,
    /// Constraints on a whole struct, enum or variant.
    pub rules: Vec<RuleId>,
    /// What an imported schema says of its values besides their shape. That schema's judge enforces them.
    pub keywords: Vec<(&'static str, Value)>,
    /// The same of a scalar, as tests that tell apart a union's members of one shape.
    pub keyword_tests: Vec<KeywordTest>,
    pub facts: Facts,
}

#[derive(Clone)]
pub(crate) struct Name {
    pub text: String,
    /// The neutral schema writes it in place, and not under `$defs`.
    pub inline: bool,
    /// What its values show to a constraint when they are decoded without a Rust type.
    pub declaration: Arc<dyn Declaration>,
    pub category: Category,
}

/// What [`Graph::analyse`] works out.
#[derive(Clone, Copy, Default)]
pub(crate) struct Facts {
    pub form: Form,
    /// The kinds of JSON value that may fit. None do when it has no form.
    pub accepts: JsonKinds,
    /// There is a constraint on it or somewhere below.
    pub constrained: bool,
    pub recursive: bool,
    /// It reaches itself without entering an object or a list.
    pub loops_in_place: bool,
    /// It is a map, or flattens one, and so takes every key that is left.
    pub takes_rest: bool,
    /// Its constraints may need what only its Rust type has: a function, or a field's default.
    pub needs_rust: bool,
    /// It is a boolean, a number or a string, or an optional one, and is read and written as it stands.
    pub is_plain_scalar: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Form {
    #[default]
    Json,
    /// It has values, and JSON can hold none of them.
    Formless,
    NoValues,
}

impl std::ops::Index<NodeId> for Graph {
    type Output = Node;

    #[inline]
    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id.index()]
    }
}

impl std::ops::IndexMut<NodeId> for Graph {
    fn index_mut(&mut self, id: NodeId) -> &mut Node {
        &mut self.nodes[id.index()]
    }
}

impl std::ops::Index<RuleId> for Graph {
    type Output = Rule;

    #[inline]
    fn index(&self, id: RuleId) -> &Rule {
        &self.rules[id.0]
    }
}

impl Graph {
    /// A graph with no nodes yet. Its source adds them, sets the root and calls [`complete`](Self::complete).
    pub fn new(naming: Naming) -> Graph {
        Graph {
            nodes: Vec::new(),
            rules: Vec::new(),
            root: Edge::to(NodeId(0)),
            naming,
            is_rewritten: false,
            enveloped: false,
            folds_case: false,
            spells_null: false,
            asserts_formats: false,
            lists_only_known_names: false,
            has_free_refs: false,
        }
    }

    pub fn ids(&self) -> impl DoubleEndedIterator<Item = NodeId> + ExactSizeIterator + use<> {
        (0..self.nodes.len() as u32).map(NodeId)
    }

    pub fn add(&mut self, kind: Kind) -> NodeId {
        let (annotations, rules, keywords, keyword_tests, facts) = Default::default();
        self.nodes.push(Node {
            kind,
            name: None,
            description: None,
            annotations,
            rules,
            keywords,
            keyword_tests,
            facts,
        });
        NodeId(self.nodes.len() as u32 - 1)
    }

    /// Copies in the nodes of `other`, which has no rules, and gives its root.
    pub fn append(&mut self, other: &Graph) -> NodeId {
        let first = self.nodes.len();
        let shift = |id: &mut NodeId| id.0 += first as u32;
        self.nodes.extend_from_slice(&other.nodes);
        for node in &mut self.nodes[first..] {
            match &mut node.kind {
                Kind::Union(union) => union.members.iter_mut().for_each(|member| shift(&mut member.node)),
                Kind::Optional(edge) | Kind::List(List { item: edge, .. }) => shift(&mut edge.to),
                Kind::Map(map) => [&mut map.key.to, &mut map.value.to].into_iter().for_each(shift),
                kind => kind.fields_mut().iter_mut().for_each(|field| shift(&mut field.edge.to)),
            }
        }
        NodeId(other.root.to.0 + first as u32)
    }

    /// The description of the whole type.
    pub fn description(&self) -> Option<&str> {
        let start = if self.enveloped { self[self.root.to].kind.fields()[0].edge.to } else { self.root.to };
        let layers = std::iter::successors(Some(start), |&id| Some(self[id].kind.wrapped()?.to));
        layers.take(self.nodes.len()).find_map(|id| self[id].description.as_deref())
    }

    /// Whether the neutral schema writes the node in place.
    pub fn is_inline(&self, id: NodeId) -> bool {
        self[id].name.as_ref().is_none_or(|name| name.inline)
    }

    /// Whether there is a constraint on this use of a type, or somewhere below.
    #[inline]
    pub fn is_constrained(&self, edge: &Edge) -> bool {
        !edge.rules.is_empty() || self[edge.to].facts.constrained
    }

    /// Whether a field may be left out, and cannot be null.
    pub fn only_absence_is_empty(&self, field: &Field) -> bool {
        field.absent != Absent::Refused && !self[field.edge.to].takes_null()
    }

    /// Whether some field binds the ref `name` for the types below it.
    pub fn is_bound_by_holder(&self, name: &str) -> bool {
        let binds_it = |field: &Field| field.binds.iter().any(|(bound, _)| **bound == *name);
        self.nodes.iter().any(|node| node.kind.fields().iter().any(binds_it))
    }

    /// The node that `id` travels as, past the wrappers that leave its wire form as it is.
    #[inline]
    pub fn resolve(&self, id: NodeId) -> NodeId {
        if self[id].kind.wrapped().is_none() { id } else { self.unwrap(id) }
    }

    /// The node whose values an expression sees for those of `id`, but for none.
    pub fn seen_as(&self, mut id: NodeId) -> NodeId {
        // A cycle of wrappers ends nowhere.
        for _ in self.ids() {
            id = match (&self[id].kind, self[id].kind.wrapped()) {
                (Kind::Dynamic(_, Boundary::Json | Boundary::Imported(_)), _) => break,
                (Kind::Optional(inner), _) | (_, Some(inner)) => inner.to,
                _ => break,
            };
        }
        id
    }

    /// The type that was given to `id` at run time, or else `id` itself.
    pub fn past_boundaries(&self, mut id: NodeId) -> NodeId {
        while let Kind::Dynamic(inner, _) = &self[id].kind {
            id = inner.to;
        }
        id
    }

    fn unwrap(&self, mut id: NodeId) -> NodeId {
        // A cycle of newtypes ends nowhere.
        for _ in self.ids() {
            match self[id].kind.wrapped() {
                Some(inner) => id = inner.to,
                None => break,
            }
        }
        id
    }

    /// A map key as the wire has it.
    pub fn key_text(&self, id: NodeId, key: &View<'_>) -> Option<String> {
        match (&self[id].kind, key) {
            (_, View::Temporary(key)) => self.key_text(id, &key.view()),
            (_, View::Str(text)) => Some((*text).to_owned()),
            (_, View::Text(text)) => Some(text.spelling()),
            (Kind::Literal(Constant::String(text)), _) => Some(text.to_string()),
            (Kind::Enum(values), View::Record(record)) => Some(values.value_of(record.variant)?.name.to_string()),
            (Kind::Alias(field), _) => self.key_text(field.edge.to, &field.view_in(key)),
            (kind, _) => self.key_text(kind.wrapped()?.to, key),
        }
    }
}

impl Node {
    #[inline]
    pub fn has_form(&self) -> bool {
        self.facts.form == Form::Json
    }

    pub fn takes_null(&self) -> bool {
        self.facts.accepts.overlaps(JsonKinds::NULL)
    }
}
