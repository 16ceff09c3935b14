//! Puts the keywords for constraints on a schema.

use super::tree::{JsonShape, Schema};
use crate::constraint::{Binding, Subject};
use crate::graph::{Graph, NodeId, RuleId};

/// Adds what the hard `rules` say of `subject`, whose node is `id`. It adds nothing if `bindings` is `None`.
pub(super) fn constrain(
    schema: &mut Schema,
    graph: &Graph,
    id: NodeId,
    rules: &[RuleId],
    subject: Subject<'_>,
    bindings: Option<&[Binding]>,
) {
    let Some(bindings) = bindings else { return };
    for rule in rules.iter().map(|&rule| &graph[rule]).filter(|rule| !rule.is_warning) {
        schema.keywords.add_rule(graph, id, rule, subject, bindings);
    }
    // An enum that is written in place lists what is left of it, unless that is nothing.
    if let JsonShape::Enum(choices) = &mut schema.shape
        && let Some(allowed) = schema
            .keywords
            .allowed
            .take_if(|allowed| choices.values.iter().any(|(name, _)| allowed.contains(&name.as_str().into())))
    {
        choices.values.retain(|(name, _)| allowed.contains(&name.as_str().into()));
    }
}
