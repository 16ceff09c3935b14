//! Shares the optional fields out between two limits: on properties that are not required, and on unions.
//!
//! A field that is left out for `None` spends from the first, and one that is null for it from the second.
//! A type counts once for each place where it is used, which is safe whether or not the consumer counts so.

use super::optional::{Absence, Optional};
use crate::error::{Error, ErrorKind, Issue};
use crate::graph::{Class, Field, Graph, Kind, NodeId, Null, StandsFor};
use crate::schema::profile::Budget;
use crate::sort;

/// A field that can be written either way.
struct FreeChoice {
    optional: Optional,
    uses: usize,
    /// Required properties are generated first, so only a field with none after it keeps its place when left out.
    is_trailing: bool,
}

/// What a schema takes of a [`Budget`].
#[derive(Clone, Copy, Default)]
pub(crate) struct Spent {
    pub optionals: usize,
    pub unions: usize,
    /// Those of the unions that could not have been optional parameters instead.
    pub fixed_unions: usize,
}

/// What is not spent yet.
struct Unspent {
    optionals: usize,
    unions: usize,
}

/// Makes each optional field required or not, within the `budget`. The graph must have no cycle.
pub(super) fn spend(graph: &mut Graph, budget: Budget, consumer: &str) -> Result<Spent, Error> {
    let counts = UseCounts::new(graph);
    let (mut choices, mut defaults, mut unions) = (Vec::new(), Vec::new(), 0usize);
    let mut spent = vec![0usize; counts.uses.len()];
    for id in graph.ids() {
        let uses = counts.uses_of_members(graph, id);
        let mut fixed_unions = values(graph, id).into_iter().filter(|&value| counts.is_union(graph, value)).count();
        // A field that an earlier step made nullable.
        let is_nullable = |field: &&Field| field.null == Null::MeansDefault && !counts.is_union(graph, field.edge.to);
        fixed_unions += graph[id].kind.fields().iter().filter(is_nullable).count();
        let is_tuple = matches!(graph[id].kind, Kind::Class(Class { stands_for: StandsFor::Tuple, .. }));
        let last_required = graph[id].kind.fields().iter().rposition(|field| field.required);
        let choices_before = choices.len();
        for optional in Optional::of(graph, id).into_iter().rev() {
            let value = optional.field(graph).edge.to;
            let is_union = counts.is_union(graph, value);
            let is_union_anyway = match optional.absence {
                Absence::Null => counts.alternatives[value.index()] > 1,
                Absence::Default | Absence::DefaultBesideNull => is_union,
            };
            if optional.absence == Absence::DefaultBesideNull {
                defaults.push((optional, uses));
            } else if is_tuple {
                fixed_unions += usize::from(!is_union && !optional.is_null_inherent(graph));
            } else if !is_union_anyway && !optional.is_null_inherent(graph) {
                fixed_unions -= usize::from(is_union);
                choices.push(FreeChoice { optional, uses, is_trailing: last_required < Some(optional.index) });
                continue;
            } else {
                fixed_unions += usize::from(!is_union && optional.absence == Absence::Default);
            }
            optional.require(graph);
        }
        unions = unions.saturating_add(uses.saturating_mul(fixed_unions));
        spent[id.index()] = uses.saturating_mul(fixed_unions + choices.len() - choices_before);
    }
    let Some((mut absent, mut left)) = share_out(graph, &choices, budget, unions) else {
        return Err(over_budget(graph, &spent, unions, budget, consumer));
    };
    // These are unions already. Leaving one out is the only way to ask for its default.
    let mut absent_defaults = Vec::new();
    for (optional, uses) in defaults {
        if let Some(rest) = left.optionals.checked_sub(uses) {
            optional.leave_out(graph);
            absent_defaults.push((optional, uses, 0));
            left.optionals = rest;
        }
    }
    // Back towards the safe number: the most used first, and a type's fields from its first, which keeps their order.
    sort::by_key(&mut absent, |choice| choice.uses);
    let absent = absent.into_iter().rev().map(|choice| (choice.optional, choice.uses, choice.uses));
    for (optional, uses, unions) in absent.chain(absent_defaults.into_iter().rev()) {
        if budget.optional_parameters - left.optionals > budget.safe_optional_parameters && unions <= left.unions {
            optional.require(graph);
            left = Unspent { optionals: left.optionals + uses, unions: left.unions - unions };
        }
    }
    Ok(Spent {
        optionals: budget.optional_parameters - left.optionals,
        unions: budget.union_parameters - left.unions,
        fixed_unions: unions,
    })
}

/// Settles each choice the way that it prefers, unless the rest would then not fit. Gives those that are left out.
fn share_out<'a>(
    graph: &mut Graph,
    choices: &'a [FreeChoice],
    budget: Budget,
    unions: usize,
) -> Option<(Vec<&'a FreeChoice>, Unspent)> {
    let mut left =
        Unspent { optionals: budget.optional_parameters, unions: budget.union_parameters.checked_sub(unions)? };
    // `fewest[i][u]`: the fewest optional parameters that the choices from `i` on need, given `u` unions.
    let mut fewest = vec![vec![0usize; left.unions + 1]; choices.len() + 1];
    for (at, choice) in choices.iter().enumerate().rev() {
        for unions in 0..=left.unions {
            let as_null = unions.checked_sub(choice.uses).map_or(usize::MAX, |rest| fewest[at + 1][rest]);
            fewest[at][unions] = as_null.min(fewest[at + 1][unions].saturating_add(choice.uses));
        }
    }
    if fewest[0][left.unions] > left.optionals {
        return None;
    }
    let mut absent = Vec::new();
    for (choice, rest) in choices.iter().zip(&fewest[1..]) {
        let may_be_null = left.unions.checked_sub(choice.uses).is_some_and(|unions| rest[unions] <= left.optionals);
        let may_be_absent = rest[left.unions].saturating_add(choice.uses) <= left.optionals;
        if may_be_absent && (choice.is_trailing || !may_be_null) {
            choice.optional.leave_out(graph);
            absent.push(choice);
            left.optionals -= choice.uses;
        } else {
            choice.optional.require(graph);
            left.unions -= choice.uses;
        }
    }
    Some((absent, left))
}

/// Points at the type that spends the most.
fn over_budget(graph: &Graph, spent: &[usize], unions: usize, budget: Budget, consumer: &str) -> Error {
    let order = graph.search(graph.root.to, |id| graph.written_children(id));
    let costliest = (0..order.len()).rev().max_by_key(|&at| spent[order[at].0.index()]).unwrap_or(0);
    let optionals = spent.iter().fold(0usize, |sum, &spent| sum.saturating_add(spent)) - unions;
    let Budget { optional_parameters, union_parameters, .. } = budget;
    let message = format!(
        "{consumer} takes at most {optional_parameters} optional and {union_parameters} union-typed parameters. \
         Counting every use of a type, this one has {unions} that must be unions, and {optionals} more that must be \
         one or the other. Make some fields required, or split the type over several requests"
    );
    Error::new(ErrorKind::Unsupported, Issue::new(graph.way_to(&order, costliest), message))
}

/// The types of the values that a node's schema holds directly. A tuple here has one type throughout.
fn values(graph: &Graph, id: NodeId) -> Vec<NodeId> {
    match &graph[id].kind {
        Kind::Class(class) => {
            class.fields.iter().filter(|field| field.key.is_some()).map(|field| field.edge.to).collect()
        }
        Kind::List(_) | Kind::Map(_) | Kind::Tuple(_) => graph.written_children(id).into_iter().take(1).collect(),
        _ => Vec::new(),
    }
}

struct UseCounts {
    /// For each node, how many schemas other than null it is a choice between.
    alternatives: Vec<usize>,
    /// How many times each node is written, if every type is written in place.
    uses: Vec<usize>,
}

impl UseCounts {
    fn new(graph: &Graph) -> UseCounts {
        let order = graph.post_order([graph.root.to], |id| graph.written_children(id));
        let mut counts = UseCounts { alternatives: graph.alternatives(), uses: vec![0; graph.ids().len()] };
        counts.uses[graph.root.to.index()] = 1;
        for &id in order.iter().rev() {
            let uses = counts.uses_of_members(graph, id);
            let is_class = matches!(graph[id].kind, Kind::Class(_));
            // A flattened enum's variant is in only its share of the holder's objects.
            let share = |part: NodeId| if is_class { uses / counts.alternatives[part.index()].max(1) } else { uses };
            let mut add = |child: NodeId, uses: usize| {
                if graph[child].has_form() {
                    counts.uses[child.index()] = counts.uses[child.index()].saturating_add(uses);
                }
            };
            graph[id].kind.same_value_children().into_iter().for_each(|part| add(part, share(part)));
            values(graph, id).into_iter().for_each(|value| add(value, uses));
        }
        counts
    }

    /// A class is written once for each combination of its flattened enums' variants.
    fn uses_of_members(&self, graph: &Graph, id: NodeId) -> usize {
        let copies = if matches!(graph[id].kind, Kind::Class(_)) { self.alternatives[id.index()] } else { 1 };
        self.uses[id.index()].saturating_mul(copies)
    }

    fn is_union(&self, graph: &Graph, id: NodeId) -> bool {
        self.alternatives[id.index()] > usize::from(!graph[id].takes_null())
    }
}
