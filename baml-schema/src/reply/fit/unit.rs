//! A unit variant written as `{"Fast": null}`, which serde takes for `"Fast"`.

use super::fitter::Fitter;
use crate::graph::{Graph, Kind, Node, NodeId};
use crate::reply::cues;
use crate::reply::repair::Fix;
use crate::reply::syntax::Loose;

/// The key by which `value` names a variant of `node`. An `other` variant takes no key but its own name.
fn variant_key<'t>(value: Loose<'t>, node: &Node) -> Option<Loose<'t>> {
    let key = value.key_of_null()?;
    let name = key.text();
    let (is_exact, is_alike) = match &node.kind {
        Kind::Enum(values) if !values.is_numbered => {
            (values.names.find(&name).is_some(), values.value_like(&name, node).is_some())
        }
        Kind::Tag(tag) => (tag.also.iter().chain([&tag.name]).any(|known| **known == *name), tag.is_like(&name)),
        _ => return None,
    };
    // `{"error": null}` says that there is no error, and `{"result": null}` that there is no result.
    let is_everyday = || cues::names_answer(&name) || cues::names_remark(&name) || cues::names_failure(&name);
    (is_exact || is_alike && !is_everyday()).then_some(key)
}

/// Whether `value` spells a unit variant of `id`, or of one of its alternatives.
pub(super) fn is_unit_variant(graph: &Graph, value: Loose<'_>, id: NodeId) -> bool {
    let alternatives = || graph.same_value_nodes(id);
    value.key_of_null().is_some() && alternatives().iter().any(|&id| variant_key(value, &graph[id]).is_some())
}

impl Fitter<'_> {
    /// Fits an object where a variant's name should be.
    #[cold]
    pub(super) fn unit_variant(&mut self, value: Loose<'_>, id: NodeId) {
        let node = &self.graph[id];
        let Some(key) = variant_key(value, node) else { return self.reshaped(value, id) };
        self.draft.coerce(Fix::NullContent);
        self.draft.cost.known_keys += 1;
        self.draft.note_syntax(key);
        self.scalar(key, node);
    }
}
