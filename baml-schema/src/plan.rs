//! All that is worked out once for a graph in a dialect.

use crate::constraint::{Binding, Constraints};
use crate::error::Error;
use crate::graph::Graph;
use crate::json::Limits;
use crate::read::Decoder;
use crate::schema::dialect::Dialect;
use serde_json::Value;
use std::sync::OnceLock;

pub(crate) struct Plan {
    pub graph: Graph,
    constraints: Constraints,
    dialect: Dialect,
    schema: OnceLock<Result<Value, Error>>,
    schema_text: OnceLock<String>,
}

impl Plan {
    /// Rewrites the neutral `graph` of the type called `name`. It fails if the type cannot go on the wire.
    pub fn new(mut graph: Graph, name: &str, dialect: Dialect) -> Result<Plan, Error> {
        graph.require_form(name)?;
        graph.require_few_combinations()?;
        dialect.rewrite(&mut graph)?;
        Ok(Plan { dialect, ..Plan::for_constraints(graph) })
    }

    /// A plan that serves for checking values, which any type has.
    pub fn for_constraints(graph: Graph) -> Plan {
        let constraints = Constraints::compile(&graph);
        Plan { graph, constraints, dialect: Dialect::Neutral, schema: OnceLock::new(), schema_text: OnceLock::new() }
    }

    /// `bindings` must have each ref that no holder binds.
    #[inline]
    pub fn decoder(&self, limits: Limits, bindings: Vec<Binding>) -> Decoder<'_> {
        Decoder { graph: &self.graph, constraints: &self.constraints, limits, bindings }
    }

    /// The schema, in which the refs that `bindings` have count as literals.
    pub fn schema(&self, bindings: &[Binding]) -> Result<Value, Error> {
        if bindings.is_empty() { self.plain_schema().cloned() } else { self.dialect.schema(&self.graph, bindings) }
    }

    pub fn schema_text(&self) -> Result<&str, Error> {
        let schema = self.plain_schema()?;
        Ok(self.schema_text.get_or_init(|| schema.to_string()))
    }

    fn plain_schema(&self) -> Result<&Value, Error> {
        self.schema.get_or_init(|| self.dialect.schema(&self.graph, &[])).as_ref().map_err(Error::clone)
    }
}
