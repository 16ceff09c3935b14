//! The steps of a rewrite, in their order.

use super::budget::Spent;
use super::optional::Optional;
use super::{budget, recursion, reshape};
use crate::error::Error;
use crate::graph::Graph;
use crate::schema::profile::{Presence, WireRules};

/// Fails, naming the `consumer`, if the type cannot be made to fit.
pub(in crate::schema) fn rewrite(graph: &mut Graph, rules: &WireRules, consumer: &str) -> Result<Spent, Error> {
    reshape::reshape(graph, rules);
    recursion::limit(graph, rules.recursion, consumer)?;
    // This comes last, since the steps above add fields that need not have a value.
    match rules.presence {
        Presence::AsDeclared => {}
        Presence::Absence => Optional::all(graph).into_iter().for_each(|optional| optional.leave_out(graph)),
        Presence::Null => Optional::all(graph).into_iter().for_each(|optional| optional.require(graph)),
        Presence::Budgeted(limits) => return budget::spend(graph, limits, consumer),
    }
    Ok(Spent::default())
}
