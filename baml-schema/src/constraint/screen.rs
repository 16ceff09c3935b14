//! The first look at a value, which only asks whether everything in it passes.
//!
//! Mostly it does. So this walk keeps no path and no findings, and goes straight to the constrained parts. If it
//! fails, the [`Checker`](super::Checker) says why.

use super::bounds::Bounds;
use super::constraints::Constraints;
use super::eval::{Evaluation, Notes};
use super::program::Program;
use super::scope::{Binding, Holder, Memo, Scope};
use super::value::Value;
use super::wires::WireFacts;
use crate::graph::{Edge, Field, Graph, Kind, NodeId, RuleId, Source, StandsFor};
use crate::json::Limits;
use crate::view::{Category, Content, Items, Record, View};
use std::ops::ControlFlow;

/// The constraints on one use of a type.
pub(super) struct Gate {
    /// It is an optional's, and its constraints are for the value in that.
    passes_null: bool,
    /// The values that are sure to pass all of it, if it has nothing but bounds.
    bounds: Option<Bounds>,
    rules: Vec<RuleId>,
    /// The node to go into, if there are constraints in it.
    below: Option<NodeId>,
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
    parts: Vec<(usize, Gate)>,
    /// For the fields that stand for the same Rust value again.
    wholes: Vec<Gate>,
    /// Its own.
    rules: Vec<RuleId>,
    /// There are some of either, or it has members.
    has_more: bool,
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
        let has_more = !wholes.is_empty() || !rules.is_empty() || matches!(node.kind, Kind::Union(_));
        RecordGates { parts, wholes, rules, has_more }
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

#[derive(Clone, Copy)]
pub(crate) struct Screen<'a> {
    pub graph: &'a Graph,
    pub constraints: &'a Constraints,
    pub bindings: &'a [Binding],
    pub limits: Limits,
}

impl Screen<'_> {
    /// Whether a whole value passes all the constraints in `node`. `None` if only the checker can say.
    #[inline]
    pub fn passes(&self, node: NodeId, view: &View<'_>) -> Option<bool> {
        self.passes_within(node, view, None, 0)
    }

    /// The same for one that is `depth` levels down, in `holder`.
    #[inline]
    pub(super) fn passes_within(
        &self,
        node: NodeId,
        view: &View<'_>,
        holder: Option<&Holder<'_>>,
        depth: usize,
    ) -> Option<bool> {
        let is_blocked = matches!(self.constraints.passage(node), Passage::Blocked);
        (!is_blocked).then(|| self.node(node, view, holder, depth))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn gate(&self, gate: &Gate, view: &View<'_>, holder: Option<&Holder<'_>>, depth: usize) -> bool {
        match &gate.bounds {
            Some(bounds) if bounds.admit(view) => true,
            _ if gate.passes_null && matches!(view, View::Null | View::Absent) => true,
            _ => {
                gate.rules.iter().all(|&rule| self.rule(rule, view, holder))
                    && gate.below.is_none_or(|node| self.node(node, view, holder, depth))
            }
        }
    }

    /// Each node counts as a level, which is never fewer than the checker counts.
    fn node(&self, id: NodeId, view: &View<'_>, holder: Option<&Holder<'_>>, depth: usize) -> bool {
        match (self.constraints.passage(id), view) {
            _ if depth >= self.limits.depth => false,
            (Passage::Record(gates), View::Record(record)) => self.record(id, gates, record, view, depth + 1),
            (Passage::Items(gate), View::List(items)) => {
                items.len() == 0 || self.items(gate, *items, holder, depth + 1)
            }
            (Passage::Variants(nodes), View::Record(record)) => match nodes.get(record.variant) {
                Some(Some(node)) => self.node(*node, view, None, depth + 2),
                _ => true,
            },
            (passage, _) => self.other_node(id, passage, view, holder, depth + 1),
        }
    }

    #[inline(never)]
    fn record(&self, id: NodeId, gates: &RecordGates, record: &Record<'_>, view: &View<'_>, depth: usize) -> bool {
        let holder = Holder { record, memo: Memo::default() };
        for (index, gate) in &gates.parts {
            if !self.gate(gate, &record.fields.field(*index), Some(&holder), depth) {
                return false;
            }
        }
        !gates.has_more || self.whole(id, gates, view, &holder, depth)
    }

    /// What each item needs is mostly one of two things, and is looked up once.
    #[inline(never)]
    fn items(&self, gate: &Gate, items: &dyn Items, holder: Option<&Holder<'_>>, depth: usize) -> bool {
        let rest = |item: &View<'_>| self.rare_gate(gate, item, holder, depth);
        let below = gate.below.filter(|_| gate.rules.is_empty() && depth < self.limits.depth);
        let walk = match (&gate.bounds, below.map(|id| (id, self.constraints.passage(id)))) {
            (Some(bounds), _) => items.visit(&mut |item| go_on_if(bounds.admit(&item) || rest(&item))),
            (_, Some((id, Passage::Record(gates)))) => items.visit(&mut |item| {
                go_on_if(if let View::Record(record) = &item {
                    self.record(id, gates, record, &item, depth + 1)
                } else {
                    rest(&item)
                })
            }),
            _ => items.visit(&mut |item| go_on_if(rest(&item))),
        };
        walk.is_continue()
    }

    #[inline(never)]
    fn other_node(
        &self,
        id: NodeId,
        passage: &Passage,
        view: &View<'_>,
        holder: Option<&Holder<'_>>,
        depth: usize,
    ) -> bool {
        match (passage, view) {
            (Passage::Entries(keys, values), View::Map(entries)) => entries
                .visit(&mut |key, value| {
                    go_on_if(
                        keys.as_ref().is_none_or(|keys| self.rare_gate(keys, &key, holder, depth))
                            && self.gate(values, &value, holder, depth),
                    )
                })
                .is_continue(),
            (_, View::Temporary(value)) => self.node(id, &value.view(), holder, depth),
            (Passage::Through(gate), _) => self.rare_gate(gate, view, holder, depth),
            (Passage::Record(gates), View::List(items)) if !gates.has_more => gates
                .parts
                .iter()
                .all(|(index, gate)| items.get(*index).is_some_and(|part| self.rare_gate(gate, &part, holder, depth))),
            _ => false,
        }
    }

    #[inline(never)]
    fn rare_gate(&self, gate: &Gate, view: &View<'_>, holder: Option<&Holder<'_>>, depth: usize) -> bool {
        self.gate(gate, view, holder, depth)
    }

    /// All that concerns a record and not one field of it.
    #[inline(never)]
    fn whole(&self, id: NodeId, gates: &RecordGates, view: &View<'_>, holder: &Holder<'_>, depth: usize) -> bool {
        if holder.record.category == Category::Struct && gates.wholes.is_empty() {
            return gates.rules.iter().all(|&rule| self.rule(rule, view, Some(holder)));
        }
        let (kind, record) = (&self.graph[id].kind, holder.record);
        let member = if let Kind::Union(union) = kind { union.member_of(record.variant) } else { None };
        let member = member.map(|member| member.node).filter(|&member| self.graph[member].facts.constrained);
        let is_itself = matches!(kind, Kind::Union(_) | Kind::Enum(_))
            || record.category != Category::Wrapper
                && matches!(record.fields.declaration().content(record.variant), Content::NamedFields);
        let passes = |&rule: &RuleId| match is_itself {
            true => self.rule(rule, view, Some(holder)),
            false => {
                Value::content(*record, self.limits.layers()).is_ok_and(|this| self.evaluate(rule, &this, Some(holder)))
            }
        };
        gates.wholes.iter().all(|gate| self.rare_gate(gate, view, Some(holder), depth))
            && member.is_none_or(|member| self.node(member, view, Some(holder), depth))
            && gates.rules.iter().all(passes)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn rule(&self, rule: RuleId, this: &View<'_>, holder: Option<&Holder<'_>>) -> bool {
        let verdict = self.constraints.program(rule).typed_verdict(this, holder);
        verdict.unwrap_or_else(|| self.untyped_rule(rule, this, holder))
    }

    #[inline(never)]
    fn untyped_rule(&self, rule: RuleId, this: &View<'_>, holder: Option<&Holder<'_>>) -> bool {
        match this {
            // As a value, it would be copied.
            View::Temporary(value) => self.rule(rule, &value.view(), holder),
            _ => Value::of(this, self.limits.layers()).is_ok_and(|this| self.evaluate(rule, &this, holder)),
        }
    }

    fn evaluate(&self, rule: RuleId, this: &Value<'_>, holder: Option<&Holder<'_>>) -> bool {
        let scope = &Scope { holder, caller: None, bindings: self.bindings, max_depth: self.limits.layers() };
        let (program, notes) = (self.constraints.program(rule), &Notes::default());
        Evaluation { program, scope, this, notes, frame: None }.test(self.graph[rule].root).unwrap_or(false)
    }
}

#[inline]
fn go_on_if(passes: bool) -> ControlFlow<()> {
    if passes { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
}
