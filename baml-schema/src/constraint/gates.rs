//! The way that the screen takes through each node, which is worked out once.

use super::bounds::Bounds;
use super::program::Program;
use super::wires::WireFacts;
use crate::graph::{Edge, Field, Graph, Kind, NodeId, RuleId, Source, StandsFor};
use crate::view::{Category, Content};

/// The constraints on one use of a type.
pub(super) struct Gate {
    /// It is an optional's, and its constraints are for the value in that.
    pub passes_null: bool,
    /// The values that are sure to pass all of it, if it has nothing but bounds.
    pub bounds: Option<Bounds>,
    pub rules: Vec<RuleId>,
    /// The node to go into, if there are constraints in it.
    pub below: Option<NodeId>,
}

/// The way through a node.
pub(super) enum Passage {
    /// There is none, and the checker must do it.
    Blocked,
    /// It has the same value as the node that it wraps.
    Through(Gate),
    Items(Gate),
    Entries(Option<Gate>, Gate),
    Record(RecordGates),
    /// For an enum with no constraints of its own: the node to go on to, by variant.
    Variants(Vec<Option<NodeId>>),
}

/// The constraints of a struct, a tuple, an enum or a variant.
pub(super) struct RecordGates {
    /// By the index of the Rust field.
    pub parts: Vec<(usize, Gate)>,
    /// For the fields that stand for the same Rust value again.
    pub wholes: Vec<Gate>,
    /// Its own.
    pub rules: Vec<RuleId>,
    /// The walk goes on into the same value, by `wholes` or into a member.
    pub goes_on: bool,
}

/// The passage of each node.
pub(super) fn passages(graph: &Graph, programs: &[Program], wires: &[WireFacts]) -> Vec<Passage> {
    if graph.rules.is_empty() {
        return Vec::new();
    }
    // A value that was converted may be costly to show, and so is not to be shown twice.
    let needs_checker = |id: NodeId| graph[id].facts.constrained && (wires[id.index()].traced || is_special(graph, id));
    let is_blocked = graph.at_or_below(&graph.parents(), needs_checker, |_, _| true);
    let gate = |edge: &Edge| Gate::new(graph, programs, edge);
    let passage = |id: NodeId| match &graph[id].kind {
        _ if is_blocked[id.index()] || !graph[id].facts.constrained => Passage::Blocked,
        Kind::Optional(inner) => Passage::Through(Gate { passes_null: true, ..gate(inner) }),
        Kind::Validated(inner) => Passage::Through(gate(inner)),
        Kind::List(list) => Passage::Items(gate(&list.item)),
        Kind::Map(map) => Passage::Entries(graph.is_constrained(&map.key).then(|| gate(&map.key)), gate(&map.value)),
        kind if kind.wraps_value() => Passage::Through(gate(&kind.fields()[0].edge)),
        Kind::Union(union) if graph[id].rules.is_empty() => {
            let mut nodes = vec![None; union.members.last().map_or(0, |last| last.variant + 1)];
            for member in union.members.iter().filter(|member| graph[member.node].facts.constrained) {
                nodes[member.variant] = Some(content_of(graph, member.node));
            }
            Passage::Variants(nodes)
        }
        _ => Passage::Record(RecordGates::new(graph, programs, id)),
    };
    graph.ids().map(passage).collect()
}

/// A variant's node, or else that of its content if the variant only puts a tag on that.
fn content_of(graph: &Graph, variant: NodeId) -> NodeId {
    let node = &graph[variant];
    let mut constrained = node.kind.fields().iter().filter(|field| graph.is_constrained(&field.edge));
    match (constrained.next(), constrained.next()) {
        (Some(Field { source: Source::Whole, edge, .. }), None) if node.rules.is_empty() && edge.rules.is_empty() => {
            let is_holder = matches!(graph[edge.to].kind, Kind::Class(_) | Kind::Alias(_) | Kind::Tuple(_));
            if is_holder && !graph[edge.to].kind.wraps_value() { edge.to } else { variant }
        }
        _ => variant,
    }
}

/// Whether the constraints of a node depend on their turn, or do more than pass or fail.
fn is_special(graph: &Graph, id: NodeId) -> bool {
    let node = &graph[id];
    // A warning is meant to fail now and then, and a Rust function is not to be called twice.
    let is_special_rule = |rule: &RuleId| graph[*rule].is_warning || graph[*rule].callers.is_some();
    let is_special_field = |field: &Field| !field.binds.is_empty() || field.may_relock;
    let is_special_kind = match &node.kind {
        Kind::Converted(_) | Kind::Dynamic(..) => true,
        Kind::Class(class) if node.kind.wraps_value() => class.stands_for != StandsFor::Content,
        kind => !kind.computed().is_empty(),
    };
    is_special_kind
        || node.rules.iter().any(is_special_rule)
        || node.kind.edges().iter().any(|edge| edge.rules.iter().any(is_special_rule))
        || node.kind.fields().iter().any(is_special_field)
}

impl RecordGates {
    #[inline]
    pub fn has_only_parts(&self) -> bool {
        !self.goes_on && self.rules.is_empty()
    }

    fn new(graph: &Graph, programs: &[Program], id: NodeId) -> RecordGates {
        let (node, mut parts, mut wholes) = (&graph[id], Vec::new(), Vec::new());
        for field in node.kind.fields().iter().filter(|field| graph.is_constrained(&field.edge)) {
            let gate = Gate::new(graph, programs, &field.edge);
            match field.source {
                Source::Part(index) => parts.push((index, gate)),
                Source::Whole | Source::Inner => wholes.push(gate),
            }
        }
        // The constraints of a newtype are on its field.
        let wrapper = node.name.as_ref().filter(|name| name.category == Category::Wrapper);
        let mut rules = node.rules.clone();
        if let Some(Content::Field(index)) = wrapper.map(|name| name.declaration.content(0))
            && !rules.is_empty()
        {
            parts.push((index, Gate::of_rules(programs, std::mem::take(&mut rules), None)));
        }
        let goes_on = !wholes.is_empty() || matches!(node.kind, Kind::Union(_));
        RecordGates { parts, wholes, rules, goes_on }
    }
}

impl Gate {
    fn new(graph: &Graph, programs: &[Program], edge: &Edge) -> Gate {
        match &graph[edge.to].kind {
            Kind::Optional(inner) if edge.rules.is_empty() => {
                Gate { passes_null: true, ..Gate::new(graph, programs, inner) }
            }
            _ => Gate::of_rules(programs, edge.rules.clone(), graph[edge.to].facts.constrained.then_some(edge.to)),
        }
    }

    fn of_rules(programs: &[Program], rules: Vec<RuleId>, below: Option<NodeId>) -> Gate {
        let bounds = rules.iter().map(|rule| programs[rule.0].bounds).fold(Bounds::ALL, Bounds::and);
        Gate {
            passes_null: false,
            bounds: Some(bounds).filter(|bounds| below.is_none() && bounds.admit_any()),
            rules,
            below,
        }
    }

    /// The gate of a scalar or an optional one whose constraints are all typed, and so quick to run again.
    pub fn of_scalar(graph: &Graph, programs: &[Program], edge: &Edge) -> Option<Gate> {
        let gate = Gate::new(graph, programs, edge);
        let value = if let Kind::Optional(inner) = &graph[edge.to].kind { inner.to } else { edge.to };
        let is_typed = gate.rules.iter().all(|rule| programs[rule.0].typed.is_some());
        (is_typed && gate.below.is_none() && !graph[value].kind.can_nest()).then_some(gate)
    }
}
