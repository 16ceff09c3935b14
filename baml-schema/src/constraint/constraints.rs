//! All of a graph's constraints, compiled.

use super::bounds::Bounds;
use super::compare::contains;
use super::compile::{Subjects, compile};
use super::data::Data;
use super::eval::constant;
use super::keyword::{Keyword, Subject, keywords, list_of_options};
use super::program::Program;
use super::scope::Binding;
use super::value::Value;
use super::wires::{WireFacts, wire_facts};
use crate::graph::{Edge, Field, Graph, Kind, NodeId, Rule, RuleId, Source};
use crate::json::Limits;
use crate::view::Record;
use baml_schema_syntax::OpId;

pub(crate) struct Constraints {
    /// By rule.
    programs: Vec<Program>,
    /// By node.
    fields: Vec<Vec<FieldCheck>>,
    /// For a class that has nothing to check but bounds on its scalars: those, by the index of the Rust field.
    only_bounds: Vec<Option<Vec<(usize, Bounds)>>>,
    wires: Vec<WireFacts>,
    has_options: bool,
}

/// A field that the walk has to look at.
pub(super) struct FieldCheck {
    /// Among its node's fields.
    pub position: usize,
    /// If not, it is listed because a value that was built in Rust may be too deep there.
    pub is_constrained: bool,
    /// The index of the Rust field, and the values of it that pass all there is to check in it.
    pub settled: Option<(usize, Bounds)>,
}

impl Constraints {
    pub fn compile(graph: &Graph) -> Constraints {
        let program = |(rule, subjects)| Program {
            bounds: bounds(rule, graph),
            options: options(rule, graph),
            ..compile(rule, graph, subjects)
        };
        let programs: Vec<_> = graph.rules.iter().zip(subjects(graph)).map(program).collect();
        let fields: Vec<_> = graph.ids().map(|id| field_checks(graph, &programs, id)).collect();
        let only_bounds = |(id, checks): (NodeId, &Vec<FieldCheck>)| {
            let bounds = checks.iter().filter(|check| check.is_constrained).map(|check| check.settled);
            let is_plain_class = matches!(&graph[id].kind, Kind::Class(class) if class.computed.is_empty());
            (is_plain_class && graph[id].rules.is_empty()).then(|| bounds.collect())?
        };
        let only_bounds = graph.ids().zip(&fields).map(only_bounds).collect();
        let has_options = programs.iter().any(|program| program.options.is_some());
        Constraints { programs, fields, only_bounds, wires: wire_facts(graph), has_options }
    }

    #[inline]
    pub(super) fn program(&self, rule: RuleId) -> &Program {
        &self.programs[rule.0]
    }

    #[inline]
    pub(super) fn fields(&self, node: NodeId) -> &[FieldCheck] {
        &self.fields[node.index()]
    }

    /// Whether bounds show that `record`, a value of `node`, passes all of its constraints.
    #[inline]
    pub(super) fn admits(&self, node: NodeId, record: &Record<'_>) -> bool {
        let admits = |(index, bounds): &(usize, Bounds)| bounds.admit(&record.fields.field(*index));
        self.only_bounds[node.index()].as_ref().is_some_and(|all| all.iter().all(admits))
    }

    /// Whether some rule holds a value to a list that the schema states.
    #[inline]
    pub fn has_options(&self) -> bool {
        self.has_options
    }

    #[inline]
    pub fn lists_options(&self, rule: RuleId) -> bool {
        self.program(rule).options.is_some()
    }

    /// The strings that `rule` lists for its value, unless `text` is one of them.
    pub fn options_besides(&self, rule: RuleId, text: &str, bindings: &[Binding]) -> Option<Data> {
        let program = self.program(rule);
        let list = constant(program, program.options?, bindings).ok().filter(|list| !matches!(list, Data::Text(_)))?;
        let is_listed = contains(&Value::from(&list), &Value::Str(text), Limits::DEFAULT.layers()).ok()?;
        (!is_listed).then_some(list)
    }

    #[inline]
    pub fn wire(&self, node: NodeId) -> WireFacts {
        self.wires[node.index()]
    }
}

/// What `this` and `super` are for each rule.
fn subjects(graph: &Graph) -> Vec<Subjects> {
    let mut all = vec![Subjects::default(); graph.rules.len()];
    for id in graph.ids() {
        let (node, holder) = (&graph[id], Some(id));
        let computed = node.kind.computed().iter();
        let fields =
            || node.kind.fields().iter().chain(computed.clone().map(|own| &own.field)).filter(|field| field.is_named());
        let binds = fields().flat_map(|field| &field.binds).map(|(_, rule)| rule);
        for rule in node.rules.iter().chain(binds).chain(computed.clone().map(|own| &own.rule)) {
            all[rule.0] = Subjects { this: holder, holder };
        }
        let mut edges: Vec<&Edge> = fields().map(|field| &field.edge).collect();
        while let Some(edge) = edges.pop() {
            edge.rules.iter().for_each(|rule| all[rule.0] = Subjects { this: Some(edge.to), holder });
            // A field's constraints reach its items and the value in its optional, and go into no declaration.
            if graph[edge.to].name.is_none() {
                edges.extend(graph[edge.to].kind.edges());
            }
        }
    }
    all
}

fn options(rule: &Rule, graph: &Graph) -> Option<OpId> {
    list_of_options(rule).filter(|_| !rule.is_warning && !rule.refs().any(|name| graph.is_bound_by_holder(name)))
}

fn bounds(rule: &Rule, graph: &Graph) -> Bounds {
    // Under `each`, a message's functions get their arguments in turn, so no value may be passed over.
    if rule.callers.is_some() && rule.is_per_item {
        return Bounds::NONE;
    }
    let of_part = |part| match part {
        Some((Subject::This, Keyword::Compare(comparison, bound))) => Bounds::of_number(comparison, &bound),
        Some((Subject::This, Keyword::Length(comparison, bound))) => Bounds::of_length(comparison, &bound),
        _ => Bounds::NONE,
    };
    keywords(rule, graph, &[]).into_iter().map(of_part).fold(Bounds::ALL, Bounds::and)
}

fn field_checks(graph: &Graph, programs: &[Program], id: NodeId) -> Vec<FieldCheck> {
    let check = |(position, field): (usize, &Field)| {
        let is_constrained = graph.is_constrained(&field.edge);
        let settled = match field.source {
            Source::Part(index) => scalar_bounds(graph, programs, &field.edge).map(|bounds| (index, bounds)),
            Source::Whole | Source::Inner => None,
        };
        (is_constrained || graph[field.edge.to].kind.can_nest()).then_some(FieldCheck {
            position,
            is_constrained,
            settled,
        })
    };
    graph[id].kind.fields().iter().enumerate().filter_map(check).collect()
}

/// The bounds of a scalar or an optional one, if they settle anything.
fn scalar_bounds(graph: &Graph, programs: &[Program], edge: &Edge) -> Option<Bounds> {
    match &graph[edge.to].kind {
        Kind::Optional(inner) if edge.rules.is_empty() => {
            let mut bounds = scalar_bounds(graph, programs, inner)?;
            bounds.admits_null = true;
            Some(bounds)
        }
        kind if kind.can_nest() => None,
        _ => Some(edge.rules.iter().map(|rule| programs[rule.0].bounds).fold(Bounds::ALL, Bounds::and))
            .filter(Bounds::admit_any),
    }
}
