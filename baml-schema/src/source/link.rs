//! Makes one graph of a type and of all that it holds: Rust types, built ones and imported ones.

use super::built::{Blueprint, BuiltClass, Layer, RustLeaf};
use super::derived::build::{Builder, Filling, Hole, Placement};
use super::derived::refs::Refs;
use super::derived::types::{Definition, Shape, Type};
use crate::error::{Error, ErrorKind, Issue};
use crate::graph::{
    Absent, Boundary, Class, Edge, Field, Graph, Key, Kind, List, Map, Name, NodeId, Rule, RuleId, Source, StandIn,
};
use crate::json::JsonKinds;
use crate::naming::Naming;
use crate::read::ReadRust;
use crate::scalar::Text;
use crate::wording::nearest;
use std::any::TypeId;
use std::collections::HashMap;
use std::sync::Arc;

/// Optionals, lists, maps and unions are written in place, so there is a limit to how they nest between named types.
const MAX_UNNAMED_DEPTH: usize = 128;
const MAX_UNNAMED_SIZE: usize = 100_000;

#[derive(Clone, Copy)]
pub(crate) enum Root<'a> {
    Rust(&'static Type),
    /// A `Value` of this type.
    Json(&'a Blueprint),
    /// The same as a tool's arguments, for which an object with an empty list of properties means that there are none.
    Arguments(&'a Blueprint),
    /// The data of the variant at this index, whose name comes apart from it.
    Variant(&'static Definition, usize),
    /// This class as it is, with no boundary around it.
    Class(&'a BuiltClass),
}

/// The types that a codec gives to dynamic fields, by name.
pub(crate) type Definitions = [(String, Arc<Blueprint>)];

pub(crate) struct Linked {
    /// In the neutral dialect. It may lack a JSON form.
    pub graph: Graph,
    pub refs: Refs,
    pub rust_readers: Vec<ReadRust>,
    /// The Rust type of each list's items.
    pub item_types: Vec<(NodeId, Type)>,
}

struct Linker<'a> {
    builder: Builder,
    rust_readers: Vec<ReadRust>,
    /// The nodes of the named and the imported types, by the addresses of their blueprints.
    nodes: HashMap<*const Blueprint, NodeId>,
    /// Classes wait here, so that a long chain of them takes no stack.
    unbuilt: Vec<(NodeId, &'a BuiltClass)>,
    foreign: HashMap<TypeId, NodeId>,
    needs_rust: HashMap<TypeId, bool>,
    is_too_large: bool,
}

/// A dynamic field, and the kinds of JSON that its Rust type holds.
struct DynamicField {
    name: &'static str,
    node: NodeId,
    holds: JsonKinds,
}

pub(crate) fn link<'a>(root: Root<'a>, definitions: &'a Definitions, naming: Naming) -> Result<Linked, Error> {
    let (rust_readers, nodes, unbuilt, foreign, needs_rust) = Default::default();
    let mut linker = Linker {
        builder: Builder::new(naming),
        rust_readers,
        nodes,
        unbuilt,
        foreign,
        needs_rust,
        is_too_large: false,
    };
    linker.builder.graph.root = linker.root(root);
    let fields = linker.fill_holes(definitions)?;
    if linker.is_too_large {
        let problem = format!(
            "between two named types, at most {MAX_UNNAMED_DEPTH} optionals, lists, maps and unions may lie inside each \
             other, and {MAX_UNNAMED_SIZE} in all"
        );
        return Err(Error::new(ErrorKind::Limit, Issue::new("", problem)));
    }
    // A tool has only some of the fields that its codec defines.
    if !matches!(root, Root::Variant(..) | Root::Arguments(_)) {
        require_sound_definitions(&mut linker.builder.graph, &fields, definitions)?;
    }
    let item_types = std::mem::take(&mut linker.builder.item_types);
    let (graph, mut refs) = linker.builder.finish()?;
    let undefined = fields.iter().filter(|field| !matches!(graph[field.node].kind, Kind::Dynamic(..)));
    refs.misbound.extend(undefined.map(|DynamicField { name, .. }| {
        format!("the dynamic field {name:?} has no type. Call `Codec::define({name:?}, ..)`")
    }));
    Ok(Linked { graph, refs, rust_readers: linker.rust_readers, item_types })
}

/// Fails unless each definition is that of some field, whose Rust type can hold its values.
fn require_sound_definitions(
    graph: &mut Graph,
    fields: &[DynamicField],
    definitions: &Definitions,
) -> Result<(), Error> {
    if definitions.is_empty() {
        return Ok(());
    }
    graph.analyse();
    let problem = |(name, ty): &(String, Arc<Blueprint>)| {
        let mut own = fields.iter().filter(|field| field.name == name).peekable();
        if own.peek().is_none() {
            let meant =
                nearest(name, fields.iter().map(|field| field.name)).map(|meant| format!(". Did you mean {meant:?}?"));
            return Some(format!("no field has `#[baml(dynamic = {name:?})]`{}", meant.unwrap_or_default()));
        }
        let misfit = own.find(|field| !field.holds.contains(graph[field.node].facts.accepts))?;
        let (rust, values) = if misfit.holds == JsonKinds::STRING { ("String", "strings") } else { ("Map", "objects") };
        Some(format!(
            "{name:?} is defined as `{ty}`, but its field is a `{rust}`, which holds only {values}. Make it a `Value`"
        ))
    };
    let issues: Vec<_> = definitions.iter().filter_map(problem).map(|problem| Issue::new("", problem)).collect();
    if issues.is_empty() { Ok(()) } else { Err(Error::from_issues(ErrorKind::Unbound, issues, 0)) }
}

impl<'a> Linker<'a> {
    fn graph(&mut self) -> &mut Graph {
        &mut self.builder.graph
    }

    fn root(&mut self, root: Root<'a>) -> Edge {
        match root {
            Root::Rust(ty) => self.builder.add_type(ty, &[], Placement::Alone),
            Root::Class(class) => Edge::to(self.class(class)),
            Root::Variant(definition, index) => Edge::to(self.builder.add_variant(definition, index)),
            Root::Arguments(Blueprint { layer: Layer::Imported(imported), .. }) if imported.lists_nothing => {
                let class =
                    self.graph().add(Kind::Class(Class { keeps_others: true, ..Class::new(Vec::new(), false) }));
                self.graph()[class].name = Some(Name::of_class("Arguments", &[]));
                Edge::to(self.graph().add(Kind::Dynamic(Edge::to(class), Boundary::Imported(imported.judge.clone()))))
            }
            Root::Json(blueprint) | Root::Arguments(blueprint) => {
                match (self.edge(blueprint, &[], Placement::Alone), &blueprint.layer) {
                    (boundary, Layer::Imported(_)) => boundary,
                    (inner, _) => Edge::to(self.graph().add(Kind::Dynamic(inner, Boundary::Json))),
                }
            }
        }
    }

    /// Builds all that the root reaches, and gives the dynamic fields in it.
    fn fill_holes(&mut self, definitions: &'a Definitions) -> Result<Vec<DynamicField>, Error> {
        let mut fields = Vec::new();
        loop {
            while let Some((id, class)) = self.unbuilt.pop() {
                self.define(id, class);
            }
            let Some(Hole { node, filling }) = self.builder.next_hole() else { return Ok(fields) };
            let inner = match filling {
                Filling::Foreign(foreign) => Edge::to(match self.foreign.get(&(foreign.type_id)()) {
                    Some(&known) => known,
                    None => {
                        let imported = self.graph().add_imported(&(foreign.import)()?);
                        *self.foreign.entry((foreign.type_id)()).or_insert(imported)
                    }
                }),
                Filling::Defined(name, placement) => {
                    let holds = match self.graph()[node].kind {
                        Kind::Text(_) => JsonKinds::STRING,
                        Kind::Map(_) => JsonKinds::OBJECT,
                        _ => JsonKinds::ALL,
                    };
                    fields.push(DynamicField { name, node, holds });
                    let Some((_, ty)) = definitions.iter().find(|(defined, _)| defined == name) else { continue };
                    self.edge(ty, &[], placement)
                }
            };
            // An imported type has a boundary already, which serves for both.
            self.graph()[node].kind = match &self.builder.graph[inner.to].kind {
                boundary @ Kind::Dynamic(_, Boundary::Imported(_)) => boundary.clone(),
                _ => Kind::Dynamic(inner, Boundary::Json),
            };
        }
    }

    /// A use of the type, on which a field has the constraints `rules`.
    fn edge(&mut self, blueprint: &'a Blueprint, rules: &[RuleId], placement: Placement) -> Edge {
        self.is_too_large |= blueprint.depth > MAX_UNNAMED_DEPTH || blueprint.size > MAX_UNNAMED_SIZE;
        let with_rules = |to| Edge { rules: rules.to_vec(), ..Edge::to(to) };
        let kind = match &blueprint.layer {
            _ if self.is_too_large => Kind::Never,
            Layer::Rust(leaf) => return self.rust(*leaf, leaf.ty, rules, placement),
            // A field's constraints do not run for none.
            Layer::Optional(inner) => {
                let inner = self.edge(inner, rules, placement);
                return Edge::to(self.graph().add(Kind::Optional(inner)));
            }
            Layer::List(item) => {
                Kind::List(List { item: self.edge(item, &[], Placement::Alone), unique: false, length: None })
            }
            Layer::Map(value) => {
                let key = Edge::to(self.graph().add(Kind::Text(Text::STRING.owned())));
                Kind::Map(Map { key, value: self.edge(value, &[], Placement::Alone), entry: None })
            }
            Layer::Union(members) if members.is_empty() => Kind::Never,
            Layer::Union(members) => {
                let members =
                    members.iter().map(|member| (member.slug().into(), self.edge(member, &[], placement))).collect();
                self.graph().union_of(members)
            }
            Layer::Enum(_) | Layer::Class(_) | Layer::Imported(_) => return with_rules(self.shared(blueprint)),
        };
        with_rules(self.graph().add(kind))
    }

    /// The one node of a type that has an identity.
    fn shared(&mut self, blueprint: &'a Blueprint) -> NodeId {
        if let Some(&known) = self.nodes.get(&std::ptr::from_ref(blueprint)) {
            return known;
        }
        let id = match &blueprint.layer {
            Layer::Class(class) => self.class(class),
            Layer::Imported(imported) => self.graph().add_imported(imported),
            Layer::Enum(built) => {
                let id = self.graph().add(Kind::Enum(built.values.clone()));
                let node = &mut self.graph()[id];
                node.name = Some(Name { inline: true, ..Name::of_enum(&built.name, &built.values) });
                (node.description, node.annotations) = (built.description.clone(), built.annotations.clone());
                id
            }
            _ => self.graph().add(Kind::Never),
        };
        *self.nodes.entry(blueprint).or_insert(id)
    }

    fn class(&mut self, class: &'a BuiltClass) -> NodeId {
        let id = self.graph().add(Kind::Never);
        self.unbuilt.push((id, class));
        id
    }

    fn define(&mut self, id: NodeId, class: &'a BuiltClass) {
        let mut fields = Vec::new();
        for (index, field) in class.fields.iter().enumerate() {
            let rules = self.rules(&field.rules);
            let (edge, absent) = match field.ty.layer {
                Layer::Rust(leaf) if leaf.ty.is_patch && field.default.is_none() => {
                    let optional = Type { is_patch: false, ..*leaf.ty };
                    (self.rust(leaf, &optional, &rules, Placement::Alone), Absent::Reads(StandIn::Nothing))
                }
                _ if field.default.is_some() => (self.edge(&field.ty, &rules, Placement::Alone), Absent::Default),
                _ => (self.edge(&field.ty, &rules, Placement::Alone), Absent::Refused),
            };
            fields.push(Field {
                rust_name: field.name.as_str().into(),
                description: field.description.clone(),
                annotations: field.annotations.clone(),
                absent,
                default: field.default.clone(),
                required: false,
                ..Field::new(Some(Key::new(field.name.as_str(), &[])), Source::Part(index), edge)
            });
        }
        let rules = self.rules(&class.rules);
        let node = &mut self.graph()[id];
        (node.name, node.description) = (Some(Name::of_class(&class.name, &fields)), class.description.clone());
        node.annotations = class.annotations.clone();
        (node.kind, node.rules) = (Kind::Class(Class::new(fields, class.closed)), rules);
    }

    fn rules(&mut self, rules: &[Rule]) -> Vec<RuleId> {
        let first = self.graph().rules.len();
        self.graph().rules.extend_from_slice(rules);
        (first..first + rules.len()).map(RuleId).collect()
    }

    /// `ty` is the leaf's type as the graph is to have it.
    fn rust(&mut self, leaf: RustLeaf, ty: &Type, rules: &[RuleId], placement: Placement) -> Edge {
        let naming = self.graph().naming;
        if !*self.needs_rust.entry(leaf.id).or_insert_with(|| needs_rust(leaf.ty, naming)) {
            return self.builder.add_type(ty, rules, placement);
        }
        let inner = self.builder.add_type(ty, &[], placement);
        let boundary = Kind::Dynamic(inner, Boundary::Rust(self.rust_readers.len()));
        self.rust_readers.push(leaf.read);
        let edge = Edge { rules: rules.to_vec(), ..Edge::to(self.graph().add(boundary)) };
        if matches!(leaf.ty.shape, Shape::Optional(_)) {
            Edge::to(self.graph().add(Kind::Optional(edge)))
        } else {
            edge
        }
    }
}

/// Whether only Rust code can tell that a value is one of `ty`: it has functions, defaults, conversions, sets or
/// computed fields.
fn needs_rust(ty: &Type, naming: Naming) -> bool {
    let mut builder = Builder::new(naming);
    builder.add_type(ty, &[], Placement::Alone);
    let has_foreign =
        std::iter::from_fn(|| builder.next_hole()).any(|hole| matches!(hole.filling, Filling::Foreign(_)));
    let graph = &builder.graph;
    let is_typed = |kind: &Kind| {
        matches!(kind, Kind::Converted(_) | Kind::List(List { unique: true, .. }))
            || !kind.computed().is_empty()
            || kind.fields().iter().any(|field| field.absent == Absent::Default)
    };
    has_foreign
        || graph.rules.iter().any(|rule| rule.callers.is_some())
        || graph.ids().any(|id| is_typed(&graph[id].kind))
}
