//! All that is worked out once for a graph in a dialect.

use crate::constraint::{Binding, Constraints};
use crate::error::Error;
use crate::graph::{Boundary, Graph, Kind, NodeId, Quoting};
use crate::json::Limits;
use crate::read::{Decoder, ReadRust};
use crate::samples;
use crate::schema::dialect::Dialect;
use crate::schema::form::Form;
use crate::schema::{SchemaOptions, Spent, output_format};
use serde_json::Value;
use std::fmt::Display;
use std::sync::OnceLock;

pub(crate) struct Plan {
    pub graph: Graph,
    constraints: Constraints,
    rust_readers: Vec<ReadRust>,
    /// It has a type that is known only at run time, whose values are encoded by way of the neutral plan.
    pub is_dynamic: bool,
    form: Form,
    pub spent: Spent,
    /// The plan in the neutral dialect, where an example or a default needs that.
    neutral: Option<Box<Plan>>,
    /// The graph with its examples and defaults, if any of those is a Rust value.
    shown: OnceLock<Result<Option<Graph>, Error>>,
    schema: OnceLock<Result<Value, Error>>,
    schema_text: OnceLock<String>,
}

impl Plan {
    /// Rewrites the neutral `graph` of the type called `name`. It fails if the type cannot go on the wire.
    /// `neutral` makes the plan of the same graph as it stands, should that be needed.
    pub fn new(
        mut graph: Graph,
        rust_readers: Vec<ReadRust>,
        name: &dyn Display,
        form: Form,
        neutral: &dyn Fn() -> Option<Plan>,
    ) -> Result<Plan, Error> {
        if form.dialect == Dialect::Neutral {
            admit_formless_imports(&mut graph);
        }
        graph.require_form(name)?;
        graph.require_few_combinations()?;
        let spent = form.rewrite(&mut graph)?;
        let mut plan = Plan { form, spent, ..Plan::for_constraints(graph, rust_readers) };
        if plan.graph.is_rewritten && samples::need_neutral_graph(&plan.graph, plan.is_dynamic) {
            plan.neutral = neutral().map(Box::new);
            plan.neutral
                .iter()
                .for_each(|neutral| samples::rewrite(&mut plan.graph, &neutral.decoder(Limits::DEFAULT, Vec::new())));
        }
        // A bound ref may narrow an enum, so a schema that has refs is measured when it is asked for.
        if form.limits_size() && !plan.graph.has_free_refs {
            plan.plain_schema()?;
        }
        Ok(plan)
    }

    /// A plan that serves for checking values, which any type has.
    pub fn for_constraints(mut graph: Graph, rust_readers: Vec<ReadRust>) -> Plan {
        graph.tabulate_keys();
        let (constraints, (shown, schema, schema_text)) = (Constraints::compile(&graph), Default::default());
        let is_dynamic = graph.ids().any(|id| matches!(graph[id].kind, Kind::Dynamic(..)));
        Plan {
            graph,
            constraints,
            rust_readers,
            is_dynamic,
            form: Dialect::Neutral.into(),
            spent: Spent::default(),
            neutral: None,
            shown,
            schema,
            schema_text,
        }
    }

    /// `bindings` must have each ref that no holder binds.
    #[inline]
    pub fn decoder(&self, limits: Limits, bindings: Vec<Binding>) -> Decoder<'_> {
        Decoder {
            graph: &self.graph,
            constraints: &self.constraints,
            rust_readers: &self.rust_readers,
            limits,
            bindings,
            null_means_absent: false,
            part: None,
        }
    }

    pub fn schema(&self, options: SchemaOptions<'_>) -> Result<Value, Error> {
        let is_plain = options.bindings.is_empty() && !options.states_rules;
        if is_plain { self.plain_schema().cloned() } else { self.form.schema(self.shown()?, options) }
    }

    pub fn output_format(&self, options: SchemaOptions<'_>) -> Result<String, Error> {
        self.shown().map(|graph| output_format(graph, options))
    }

    fn shown(&self) -> Result<&Graph, Error> {
        let neutral = if self.graph.is_rewritten { self.neutral.as_deref() } else { Some(self) };
        let make = || {
            samples::with_rust_values(
                &self.graph,
                neutral.map(|plan| plan.decoder(Limits::DEFAULT, Vec::new())).as_ref(),
            )
        };
        Ok(self.shown.get_or_init(make).as_ref().map_err(Error::clone)?.as_ref().unwrap_or(&self.graph))
    }

    pub fn schema_text(&self) -> Result<&str, Error> {
        let schema = self.plain_schema()?;
        Ok(self.schema_text.get_or_init(|| schema.to_string()))
    }

    fn plain_schema(&self) -> Result<&Value, Error> {
        self.schema
            .get_or_init(|| self.form.schema(self.shown()?, SchemaOptions::default()))
            .as_ref()
            .map_err(Error::clone)
    }
}

/// In the neutral dialect only its judge decides on an imported schema, so one that admits nothing is still a type.
fn admit_formless_imports(graph: &mut Graph) {
    let is_formless =
        |id: &NodeId| matches!(graph[*id].kind, Kind::Dynamic(_, Boundary::Imported(_))) && !graph[*id].has_form();
    for id in graph.ids().filter(is_formless).collect::<Vec<_>>() {
        let any = graph.add(Kind::Json(Quoting::Bare));
        if let Kind::Dynamic(inner, _) = &mut graph[id].kind {
            inner.to = any;
        }
        graph.analyse();
    }
}
