//! Recursive types, for the consumers that limit them.

use crate::error::{Error, ErrorKind, Issue};
use crate::graph::{Absent, Field, Graph, Kind, List, NodeId, Source, StandIn};
use crate::schema::profile::Recursion;

/// Fails if a cycle is left that `rule` does not allow.
pub(super) fn limit(graph: &mut Graph, rule: Recursion, consumer: &str) -> Result<(), Error> {
    match rule {
        Recursion::Allowed => Ok(()),
        Recursion::Refused => refuse_cycle(graph, Graph::written_children, &|name| {
            format!(
                "`{name}` is recursive, and {consumer} takes no recursive schema. Use a flat list whose items refer \
                 to each other by an id, or a type for each level"
            )
        }),
        Recursion::ThroughOptionalProperty => {
            let_empty_fields_be_absent(graph);
            refuse_cycle(graph, required_children, &|name| {
                format!(
                    "`{name}` is recursive, and {consumer} takes a cycle only through a property that is not \
                     required. Hold the recursive part in a named field that is an `Option`, a `Vec` or a map"
                )
            })
        }
    }
}

/// The children that a schema reaches without passing a property that may be left out.
fn required_children(graph: &Graph, id: NodeId) -> Vec<NodeId> {
    let Kind::Class(class) = &graph[id].kind else { return graph.written_children(id) };
    class.fields.iter().filter(|field| field.required || field.key.is_none()).map(|field| field.edge.to).collect()
}

/// Breaks cycles at the fields that have an empty value for absence to stand for.
fn let_empty_fields_be_absent(graph: &mut Graph) {
    let on_cycle = graph.on_cycle(|id| required_children(graph, id));
    for id in graph.ids().filter(|id| on_cycle[id.index()]) {
        let fields = graph[id].kind.fields();
        // The one key of an externally tagged variant is all that names it.
        if matches!(fields, [Field { source: Source::Whole, .. }]) {
            continue;
        }
        for index in 0..fields.len() {
            let field = &graph[id].kind.fields()[index];
            let is_link = field.key.is_some() && field.required && on_cycle[field.edge.to.index()];
            if is_link && let Some(empty) = empty(graph, field.edge.to) {
                let field = &mut graph[id].kind.fields_mut()[index];
                (field.required, field.absent) = (false, Absent::Reads(empty));
            }
        }
    }
}

fn empty(graph: &Graph, id: NodeId) -> Option<StandIn> {
    match graph[graph.resolve(id)].kind {
        Kind::List(List { length: None, .. }) => Some(StandIn::EmptyList),
        Kind::Map(_) => Some(StandIn::EmptyMap),
        _ => graph[id].takes_null().then_some(StandIn::NeededNull),
    }
}

/// Fails at the place where the first cycle of `edges` comes back to its start.
fn refuse_cycle(
    graph: &Graph,
    edges: fn(&Graph, NodeId) -> Vec<NodeId>,
    message: &dyn Fn(&str) -> String,
) -> Result<(), Error> {
    let on_cycle = graph.on_cycle(|id| edges(graph, id));
    let from_root = graph.search(graph.root.to, |id| graph.written_children(id));
    let name_on_cycle = |(at, (id, _)): (usize, &(NodeId, usize))| {
        Some((at, *id, &graph[*id].name.as_ref().filter(|_| on_cycle[id.index()])?.text))
    };
    let Some((at, start, name)) = from_root.iter().enumerate().find_map(name_on_cycle) else { return Ok(()) };
    let mut round = graph.search(start, |id| edges(graph, id));
    let last = round.iter().position(|(id, _)| edges(graph, *id).contains(&start));
    round.push((start, last.unwrap_or(0)));
    let path = graph.way_to(&from_root, at) + &graph.way_to(&round, round.len() - 1);
    Err(Error::new(ErrorKind::Unsupported, Issue::new(path, message(name))))
}
