//! Which conversions must keep the wire value that they were given.
//!
//! A constraint sees a `via` value as it was read. Most run before the conversion, when that is at hand. For the
//! others the decoder keeps a copy, which costs time, and so it keeps only those that an expression can reach.

use crate::graph::{Absent, Class, Field, Graph, Kind, NodeId, Rule, StandsFor};
use baml_schema_syntax::Op;
use std::collections::HashSet;

#[derive(Clone, Copy, Default)]
pub(crate) struct WireFacts {
    pub kept: KeptWire,
    /// A conversion in it or below has constraints that run before it. A default escapes those.
    pub checked_early: bool,
    /// A constraint may need to know how it, or something below, was read.
    pub traced: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum KeptWire {
    #[default]
    Never,
    /// A number is read from the document again, since a copy would take many times the room of its digits.
    InDocument,
    /// A string that the Rust value would be written as again need not be kept.
    IfChanged,
    /// The items of a set are put in another order after their conversion, so each must be known by its wire value.
    Always,
}

/// By node.
pub(super) fn wire_facts(graph: &Graph) -> Vec<WireFacts> {
    let wire_edge = |id: NodeId| if let Kind::Converted(wire) = &graph[id].kind { Some((id, wire)) } else { None };
    let conversions: Vec<_> = graph.ids().filter_map(wire_edge).collect();
    let mut facts = vec![WireFacts::default(); graph.ids().len()];
    if conversions.is_empty() {
        return facts;
    }
    let parents = graph.parents();
    let at_or_below = |is_it: &dyn Fn(NodeId) -> bool| graph.at_or_below(&parents, is_it, |_, _| true);
    let is_late = |rule: &&Rule| rule.is_warning || rule.refs().next().is_some();
    let has_late = at_or_below(&|id| rules(graph, id).any(|rule| is_late(&rule)));
    let has_late_call =
        at_or_below(&|id| rules(graph, id).filter(is_late).chain(binds(graph, id)).any(|rule| rule.callers.is_some()));
    let (reachable, in_set) = (reachable_by_expressions(graph), items_of_sets(graph));
    for (id, wire) in conversions {
        let inside = inline_nodes(graph, id);
        let needs_holder = inside.iter().flat_map(|&id| rules(graph, id)).any(Rule::needs_holder);
        // A copy cannot call the Rust functions of the declarations in it.
        let mut children = inside.iter().flat_map(|&id| graph[id].kind.children());
        let calls_inside = children.any(|child| graph[child].name.is_some() && has_late_call[child.index()]);
        if (reachable[id.index()] || has_late[id.index()] || needs_holder) && !calls_inside {
            facts[id.index()].kept = match graph[wire.to].kind {
                Kind::Int(_) | Kind::Float(_) => KeptWire::InDocument,
                _ if in_set.contains(&id) => KeptWire::Always,
                _ => KeptWire::IfChanged,
            };
        }
        facts[id.index()].checked_early = graph.is_constrained(wire);
    }
    let checked_early = at_or_below(&|id| facts[id.index()].checked_early);
    let escapes = |field: &Field| field.absent == Absent::Default && checked_early[field.edge.to.index()];
    let traced =
        at_or_below(&|id| facts[id.index()].kept != KeptWire::Never || graph[id].kind.fields().iter().any(escapes));
    for (at, facts) in facts.iter_mut().enumerate() {
        (facts.checked_early, facts.traced) = (checked_early[at], traced[at]);
    }
    facts
}

/// The constraints of a node and of its edges.
fn rules(graph: &Graph, id: NodeId) -> impl Iterator<Item = &Rule> {
    graph[id]
        .rules
        .iter()
        .chain(graph[id].kind.edges().into_iter().flat_map(|edge| &edge.rules))
        .map(|&rule| &graph[rule])
}

fn binds(graph: &Graph, id: NodeId) -> impl Iterator<Item = &Rule> {
    graph[id].kind.fields().iter().flat_map(|field| &field.binds).map(|&(_, rule)| &graph[rule])
}

/// `start`, and the nodes below it as far as the next declaration.
fn inline_nodes(graph: &Graph, start: NodeId) -> Vec<NodeId> {
    let (mut nodes, mut next) = (vec![start], 0);
    while let Some(&id) = nodes.get(next) {
        nodes.extend(graph[id].kind.children().into_iter().filter(|&child| graph[child].name.is_none()));
        next += 1;
    }
    nodes
}

fn items_of_sets(graph: &Graph) -> HashSet<NodeId> {
    let sets = graph.ids().filter(|&id| matches!(&graph[id].kind, Kind::List(list) if list.unique));
    sets.flat_map(|set| inline_nodes(graph, set)).collect()
}

/// The nodes whose values an expression above them may get hold of. It errs on the side of too many.
fn reachable_by_expressions(graph: &Graph) -> Vec<bool> {
    let ops = graph.rules.iter().flat_map(|rule| &rule.ops);
    let names: HashSet<&str> =
        ops.filter_map(|op| if let Op::Field(_, name) | Op::Str(name) = op { Some(&**name) } else { None }).collect();
    let reads_any_field = graph.rules.iter().any(|rule| rule.reads_unnamed_fields);
    let reads_holder =
        graph.rules.iter().any(Rule::needs_holder) || graph.ids().any(|id| binds(graph, id).next().is_some());
    let mut starts = Vec::new();
    for id in graph.ids() {
        let kind = &graph[id].kind;
        starts.extend(kind.edges().iter().filter(|edge| !edge.rules.is_empty()).map(|edge| edge.to));
        let is_read = |field: &&Field| reads_any_field || names.contains(&*field.rust_name);
        starts.extend(kind.fields().iter().filter(is_read).map(|field| field.edge.to));
        // `super` and a `bind` read numbered fields by position too.
        let is_numbered =
            matches!(kind, Kind::Tuple(_) | Kind::Alias(_) | Kind::Class(Class { stands_for: StandsFor::Tuple, .. }));
        starts.extend((!graph[id].rules.is_empty() || is_numbered && reads_holder).then_some(id));
    }
    let inside = |id: NodeId| match &graph[id].kind {
        Kind::Map(map) => vec![map.key.to, map.value.to],
        Kind::Class(class) if class.stands_for != StandsFor::Tuple => {
            class.fields.iter().filter(|field| !field.is_named()).map(|field| field.edge.to).collect()
        }
        kind => kind.children(),
    };
    let mut reachable = vec![false; graph.ids().len()];
    graph.post_order(starts, inside).into_iter().for_each(|id| reachable[id.index()] = true);
    reachable
}
