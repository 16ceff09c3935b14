//! The canonical dialect's rewrite of the graph, and the steps from there to its schema.

use super::{absorb, build, output, rank};
use crate::constraint::Binding;
use crate::graph::{Graph, Kind, NodeId, Null, Omission, Quoting};
use crate::scalar::Constant;
use crate::schema::lower::{SchemaOptions, lower_inlining};
use crate::schema::rewrite::optional::{Absence, Optional};
use crate::schema::rewrite::reshape::close_classes;
use serde_json::Value;

/// Every integer up to here is a double.
const MAX_EXACT_DOUBLE: f64 = (1u64 << 53) as f64;

/// Closes structs, makes bigints numbers, and makes absence the way to say `None` in a field.
pub(in crate::schema) fn rewrite(graph: &mut Graph) {
    close_classes(graph);
    for id in graph.ids() {
        match &mut graph[id].kind {
            Kind::BigInt(spelling, _) => *spelling = Quoting::Bare,
            Kind::Literal(literal) => {
                if let Some(double) = nearest_double(literal) {
                    *literal = double;
                }
            }
            _ => {}
        }
    }
    graph.analyse();
    for optional in Optional::all(graph).into_iter().filter(|optional| optional.absence == Absence::Null) {
        let field = optional.field(graph);
        let is_option = matches!(graph[graph.resolve(field.edge.to)].kind, Kind::Optional(_));
        if is_option || field.omission == Omission::Always || !optional.is_null_inherent(graph) {
            optional.set(graph, false, Null::Omitted);
        } else {
            optional.require(graph);
        }
    }
}

/// The number that a bigint literal becomes.
fn nearest_double(literal: &Constant) -> Option<Constant> {
    let Constant::BigInt(digits) = literal else { return None };
    let double: f64 = digits.parse().ok()?;
    Some(if double.abs() < MAX_EXACT_DOUBLE { Constant::Int(double as i128) } else { Constant::Float(double) })
}

pub(in crate::schema) fn schema(graph: &Graph, bindings: &[Binding]) -> Value {
    // In place, a scalar takes on its holder's keywords. All else is written once, however often it is used.
    let is_leaf: Vec<bool> = graph.ids().map(|id| graph[id].kind.children().is_empty()).collect();
    // Inside an import, no holder has any to give.
    let is_imported = graph.imported_nodes();
    let is_scalar = |id: NodeId| is_leaf[graph.resolve(id).index()] && !is_imported[id.index()];
    let mut sets = build::sets_of(&lower_inlining(graph, SchemaOptions { bindings, states_rules: false }, &is_scalar));
    absorb::absorb(&mut sets);
    rank::merge_and_sort(&mut sets);
    let mut schema = output::write(&sets);
    schema.sort_all_objects();
    schema
}
