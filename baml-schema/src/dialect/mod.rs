//! Dialects: the forms of schema that different consumers accept.

use crate::Error;
use crate::expr::Binding;
use crate::graph::Graph;
use crate::schema;
use serde_json::Value;

/// The consumer that a schema is written for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Dialect {
    /// Provider-neutral JSON Schema 2020-12, as BAML lowers a type.
    #[default]
    Neutral,
}

impl Dialect {
    /// Reshapes a neutral graph, which has a JSON form, into what the consumer accepts.
    pub(crate) fn rewrite(self, _graph: &mut Graph) -> Result<(), Error> {
        Ok(())
    }

    /// The schema of a rewritten graph. `bindings` are the refs that count as literals.
    pub(crate) fn schema(self, graph: &Graph, bindings: &[Binding]) -> Result<Value, Error> {
        Ok(schema::neutral::spell(&schema::lower(graph, bindings, &|id| graph.is_inline(id))))
    }
}
