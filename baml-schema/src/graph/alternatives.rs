//! How many alternatives a type's schema lists. Flattened enums multiply them.

use super::kind::Kind;
use super::node_id::NodeId;
use super::nodes::Graph;
use crate::error::{Error, ErrorKind, Issue};

/// The most objects that one struct with flattened enums may be written as.
const MAX_COMBINATIONS: usize = 10_000;

impl Graph {
    /// For each node, how many schemas other than null it is a choice between.
    pub fn alternatives(&self) -> Vec<usize> {
        let mut counts = vec![0; self.nodes.len()];
        let parts = |id: NodeId| self[id].kind.same_value_children();
        for id in self.post_order(self.ids(), parts).into_iter().filter(|&id| self[id].has_form()) {
            let parts = parts(id).into_iter().map(|part| counts[part.index()]);
            counts[id.index()] = match self[id].kind {
                Kind::Class(_) => parts.fold(1, |product: usize, part: usize| product.saturating_mul(part.max(1))),
                Kind::Null | Kind::Optional(_) | Kind::Union(_) => parts.fold(0, usize::saturating_add),
                _ => parts.max().unwrap_or(1),
            };
        }
        counts
    }

    /// Fails if a struct's flattened enums have too many combinations for a schema to list.
    pub fn require_few_combinations(&self) -> Result<(), Error> {
        if !self.ids().any(|id| matches!(&self[id].kind, Kind::Class(class) if !class.flattened.is_empty())) {
            return Ok(());
        }
        let counts = self.alternatives();
        let order = self.search(self.root.to, |id| self.written_children(id));
        let is_too_wide = |id: NodeId| matches!(self[id].kind, Kind::Class(_)) && counts[id.index()] > MAX_COMBINATIONS;
        let Some(at) = order.iter().position(|(id, _)| is_too_wide(*id)) else { return Ok(()) };
        let message = format!(
            "a schema lists each combination of a struct's flattened enums, and these have more than \
             {MAX_COMBINATIONS}. Make one of them an ordinary field"
        );
        Err(Error::new(ErrorKind::Unsupported, Issue::new(self.way_to(&order, at), message)))
    }
}
