//! All that is worked out once for a graph in a dialect.

use crate::constraint::{Binding, Constraints};
use crate::error::Error;
use crate::graph::{Boundary, Graph, Kind, NodeId, Quoting};
use crate::json::{Limits, parse_payload};
use crate::read::{Decoder, ReadRust};
use crate::schema::Spent;
use crate::schema::dialect::Dialect;
use crate::schema::form::Form;
use crate::view::Reflect;
use crate::write;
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
        rewrite_defaults(&mut graph, neutral);
        let plan = Plan { form, spent, ..Plan::for_constraints(graph, rust_readers) };
        // A bound ref may narrow an enum, so a schema that has refs is measured when it is asked for.
        if form.limits_size() && !plan.graph.has_free_refs {
            plan.plain_schema()?;
        }
        Ok(plan)
    }

    /// A plan that serves for checking values, which any type has.
    pub fn for_constraints(graph: Graph, rust_readers: Vec<ReadRust>) -> Plan {
        let (constraints, (schema, schema_text)) = (Constraints::compile(&graph), Default::default());
        let is_dynamic = graph.ids().any(|id| matches!(graph[id].kind, Kind::Dynamic(..)));
        Plan {
            graph,
            constraints,
            rust_readers,
            is_dynamic,
            form: Dialect::Neutral.into(),
            spent: Spent::default(),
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

    /// The schema, in which the refs that `bindings` have count as literals.
    pub fn schema(&self, bindings: &[Binding]) -> Result<Value, Error> {
        if bindings.is_empty() { self.plain_schema().cloned() } else { self.form.schema(&self.graph, bindings) }
    }

    pub fn schema_text(&self) -> Result<&str, Error> {
        let schema = self.plain_schema()?;
        Ok(self.schema_text.get_or_init(|| schema.to_string()))
    }

    fn plain_schema(&self) -> Result<&Value, Error> {
        self.schema.get_or_init(|| self.form.schema(&self.graph, &[])).as_ref().map_err(Error::clone)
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

/// Puts the defaults that fields show into the dialect's form. One that does not fit its field stays as it is.
fn rewrite_defaults(graph: &mut Graph, neutral: &dyn Fn() -> Option<Plan>) {
    let plan = std::cell::LazyCell::new(neutral);
    for id in graph.ids().filter(|_| graph.is_rewritten).collect::<Vec<_>>() {
        for index in 0..graph[id].kind.fields().len() {
            let field = &graph[id].kind.fields()[index];
            let Some(at) = field.annotations.iter().position(|(keyword, _)| **keyword == *"default") else { continue };
            let (node, value) = (field.edge.to, &field.annotations[at].1);
            if is_same_in_every_dialect(graph, node, value) {
                continue;
            }
            let rewritten = plan.as_ref().and_then(|plan| {
                let decoder = plan.decoder(Limits::DEFAULT, Vec::new());
                let parts = decoder.to_rewrite(plan.graph[id].kind.fields()[index].edge.to, &value.to_string()).ok()?;
                parse_payload(&write::encode_at(graph, node, &parts.__view(), Limits::DEFAULT, Some(&decoder)).ok()?)
            });
            rewritten.into_iter().for_each(|value| graph[id].kind.fields_mut()[index].annotations[at].1 = value);
        }
    }
}

/// Whether it is plain to see, which spares most types a neutral plan.
fn is_same_in_every_dialect(graph: &Graph, node: NodeId, value: &Value) -> bool {
    match (&graph[graph.seen_as(node)].kind, value) {
        (Kind::List(list), Value::Array(items)) => {
            items.iter().all(|item| is_same_in_every_dialect(graph, list.item.to, item))
        }
        (Kind::Json(_) | Kind::Class(_) | Kind::Dynamic(..) | Kind::BigInt(..), _)
        | (_, Value::Array(_) | Value::Object(_)) => false,
        _ => true,
    }
}
