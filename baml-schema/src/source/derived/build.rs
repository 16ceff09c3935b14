//! From a constant [`Type`] to its graph.

use super::compile_time::Ty;
use super::identity::Identity;
use super::refs::{self, Refs};
use super::types::{Definition, Descent, Foreign, Naming, Ref, Shape, Type};
use crate::error::{Error, ErrorKind, Issue};
use crate::graph::soundness::{NORMALIZE_RULE, PATCH_RULE};
use crate::graph::{Class, Edge, Field, Graph, Kind, List, Map, Name, NodeId, NodeMap, Quoting, RuleId, Source};
use crate::scalar::{Normalization, Text};
use std::collections::HashMap;
use std::sync::Arc;

/// Whether a type has an object to itself, or shares its holder's.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Placement {
    Alone,
    Flattened,
}

/// What a holder says about a use of a type, on its way down to the value that it concerns.
#[derive(Clone, Default)]
pub(super) struct Use {
    pub rules: Vec<PendingRule>,
    pub format: Option<&'static str>,
    pub dynamic: Option<&'static str>,
    pub normalization: Option<Normalization>,
}

#[derive(Clone)]
pub(super) struct PendingRule {
    pub id: RuleId,
    pub path: &'static [Descent],
    /// A field's own constraint is not run for `None`. Any other sees it.
    pub skips_none: bool,
}

/// A node whose type is not in the constant data. Until it is given one, it has that of the Rust value.
pub(crate) struct Hole {
    pub node: NodeId,
    pub filling: Filling,
}

pub(crate) enum Filling {
    /// The type that a codec defines under this name.
    Defined(&'static str, Placement),
    Foreign(&'static Foreign),
}

pub(crate) struct Builder {
    pub graph: Graph,
    /// The refs that each declaration has, and the type of each `bind` in the order of the rules.
    declared_refs: NodeMap<&'static [Ref]>,
    pub(super) bound_types: Vec<(RuleId, Ty)>,
    /// The first misuse that the compile-time checks could not see.
    pub(super) problem: Option<String>,
    /// The name and the type of each field that serde makes from the JSON of that type.
    pub(super) rebuilt_by_serde: Vec<(&'static str, NodeId)>,
    /// The Rust type of each list's items.
    pub item_types: Vec<(NodeId, Type)>,
    holes: Vec<Hole>,
    declarations: HashMap<(Identity, Placement), NodeId>,
    /// Declarations wait here, so that a long chain of them takes no stack.
    unbuilt: Vec<(NodeId, &'static Definition, Placement)>,
}

impl Builder {
    pub fn new(naming: Naming) -> Builder {
        let (bound_types, problem, item_types, holes, declarations, unbuilt) = Default::default();
        Builder {
            graph: Graph::new(naming),
            declared_refs: NodeMap::new(),
            bound_types,
            problem,
            rebuilt_by_serde: Vec::new(),
            item_types,
            holes,
            declarations,
            unbuilt,
        }
    }

    /// Adds a use of `ty`, on which a field has the constraints `rules`.
    pub fn add_type(&mut self, ty: &Type, rules: &[RuleId], placement: Placement) -> Edge {
        let rules = rules.iter().map(|&id| PendingRule { id, path: &[], skips_none: true }).collect();
        self.edge(ty, Use { rules, ..Use::default() }, placement)
    }

    /// Adds an enum of which only the variant at `index` can be read, from its data alone.
    pub fn add_variant(&mut self, definition: &'static Definition, index: usize) -> NodeId {
        let (id, (kind, rules)) = (self.graph.add(Kind::Never), self.known_variant(definition, index));
        self.declare(id, definition);
        (self.graph[id].kind, self.graph[id].rules) = (kind, rules);
        id
    }

    /// Builds the declarations that have been reached, until one leaves a hole.
    pub fn next_hole(&mut self) -> Option<Hole> {
        while self.holes.is_empty() {
            let (id, definition, placement) = self.unbuilt.pop()?;
            self.define(id, definition, placement);
        }
        self.holes.pop()
    }

    /// The graph in the neutral dialect, and its refs. It may lack a JSON form: ask [`Graph::require_form`].
    pub fn finish(self) -> Result<(Graph, Refs), Error> {
        let Builder { mut graph, declared_refs, bound_types, problem, rebuilt_by_serde, .. } = self;
        graph.complete();
        let refs = problem
            .or_else(|| graph.unsoundness())
            .or_else(|| rebuilt_by_serde.iter().find_map(|&(name, ty)| lost_computed_field(&graph, name, ty)))
            .map_or_else(|| refs::trace(&graph, &declared_refs, &bound_types), Err);
        let refs = refs.map_err(|problem| Error::new(ErrorKind::Unsupported, Issue::new("", problem)))?;
        graph.has_free_refs = !refs.free.is_empty();
        Ok((graph, refs))
    }

    pub(super) fn edge(&mut self, ty: &Type, mut usage: Use, placement: Placement) -> Edge {
        if ty.is_patch || usage.normalization.is_some() && !ty.holds_text() {
            self.problem.get_or_insert_with(|| String::from(if ty.is_patch { PATCH_RULE } else { NORMALIZE_RULE }));
        }
        let filling = match ty.shape {
            Shape::Foreign(foreign) => Some(Filling::Foreign(foreign)),
            Shape::Optional(_) | Shape::List(_) => None,
            _ => usage.dynamic.take().map(|name| Filling::Defined(name, placement)),
        };
        let (each, keys) = (usage.descend(Descent::Each), usage.descend(Descent::Keys));
        let list = |builder: &mut Self, item, unique, length| {
            Kind::List(List { item: builder.edge(item, each.clone(), Placement::Alone), unique, length })
        };
        let kind = match ty.shape {
            Shape::Named(named) => return usage.onto(self.declaration(named.definition(), placement)),
            Shape::Null if placement == Placement::Flattened => Kind::Class(Class::unit(false)),
            Shape::Null => Kind::Null,
            Shape::Bool => Kind::Bool,
            Shape::Int(range) => Kind::Int(*range),
            Shape::BigInt(range) => Kind::BigInt(Quoting::Quoted, range),
            Shape::Float(precision) => Kind::Float(precision),
            Shape::Text(text) => Kind::Text(Text { normalization: usage.normalization, ..text.owned() }),
            Shape::Json | Shape::Foreign(_) | Shape::Parameter => Kind::Json(Quoting::Bare),
            Shape::Never => Kind::Never,
            Shape::Opaque(opaque) => Kind::Opaque(opaque),
            Shape::Validated(inner) => Kind::Validated(self.edge(inner, std::mem::take(&mut usage), placement)),
            Shape::Converted(inner) => Kind::Converted(self.edge(inner, std::mem::take(&mut usage), placement)),
            Shape::Optional(inner) => Kind::Optional(self.edge(inner, usage.enter_optional(), placement)),
            Shape::List(item) => list(self, item, false, None),
            Shape::Set(item) => list(self, item, true, None),
            Shape::Array(item, length) => list(self, item, false, Some(length)),
            Shape::Map(key, value) => {
                let key = self.edge(key, keys, Placement::Alone);
                Kind::Map(Map { key, value: self.edge(value, each, Placement::Alone), entry: None })
            }
            Shape::Tuple(items) => {
                let field = |(index, item)| {
                    let edge = self.edge(item, Use::default(), Placement::Alone);
                    Field { required: false, ..Field::new(None, Source::Part(index), edge) }
                };
                Kind::Tuple(items.iter().enumerate().map(field).collect())
            }
        };
        if matches!(kind, Kind::List(_) | Kind::Map(_)) {
            // It describes the items: a list has no format.
            usage.format = None;
        }
        let node = self.graph.add(kind);
        if let Shape::List(item) | Shape::Set(item) | Shape::Array(item, _) = ty.shape {
            self.item_types.push((node, *item));
        }
        self.holes.extend(filling.map(|filling| Hole { node, filling }));
        usage.onto(node)
    }

    fn declaration(&mut self, definition: &'static Definition, placement: Placement) -> NodeId {
        *self.declarations.entry((definition.identity(), placement)).or_insert_with(|| {
            let id = self.graph.add(Kind::Never);
            self.unbuilt.push((id, definition, placement));
            id
        })
    }

    fn define(&mut self, id: NodeId, definition: &'static Definition, placement: Placement) {
        (self.graph[id].kind, self.graph[id].rules) = self.body(definition, placement);
        self.graph[id].description = definition.docs.text();
        // Its examples are objects of their own, which a flattened type is not.
        if placement == Placement::Alone {
            self.graph[id].annotations = definition.annotations.owned();
        }
        self.declare(id, definition);
    }

    fn declare(&mut self, id: NodeId, definition: &'static Definition) {
        let node = &mut self.graph[id];
        node.name = Some(Name {
            text: definition.full_name(),
            inline: definition.inline
                || matches!(node.kind, Kind::Null | Kind::Literal(_) | Kind::Enum(_) | Kind::Never),
            declaration: Arc::new(definition),
            category: definition.category(),
        });
        if !definition.refs.is_empty() {
            self.declared_refs.insert(id, definition.refs);
        }
    }
}

impl Use {
    /// What it says about the items, map values or map keys.
    fn descend(&self, descent: Descent) -> Use {
        let below = |rule: &PendingRule| match rule.path {
            [first, path @ ..] if *first == descent => Some(PendingRule { id: rule.id, path, skips_none: false }),
            _ => None,
        };
        Use {
            rules: self.rules.iter().filter_map(below).collect(),
            format: self.format.filter(|_| descent == Descent::Each),
            ..*self
        }
    }

    /// Takes out what concerns the value inside an optional.
    fn enter_optional(&mut self) -> Use {
        let rules = self.rules.extract_if(.., |rule| rule.skips_none || !rule.path.is_empty()).collect();
        Use { rules, format: self.format.take(), ..*self }
    }

    fn onto(self, to: NodeId) -> Edge {
        let arrived = self.rules.into_iter().filter(|rule| rule.path.is_empty());
        Edge { to, rules: arrived.map(|rule| rule.id).collect(), format: self.format.map(Arc::from) }
    }
}

/// JSON has no computed fields, so serde could not hand one on.
fn lost_computed_field(graph: &Graph, field: &str, ty: NodeId) -> Option<String> {
    let reached = graph.search(ty, |id| graph[id].kind.children());
    let lost = &reached.iter().find_map(|&(id, _)| graph[id].kind.computed().first())?.field.rust_name;
    Some(format!("`via_serde` on `{field}` would lose the computed field `{lost}` inside it. Remove one of the two"))
}
