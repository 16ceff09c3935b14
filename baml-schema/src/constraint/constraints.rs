//! All of a graph's constraints, compiled.

use super::bounds::Bounds;
use super::compare::contains;
use super::compile::{Subjects, compile};
use super::data::Data;
use super::eval::constant;
use super::gates::{Gate, Passage, passages};
use super::keyword::{Keyword, Subject, keywords, list_of_options};
use super::program::Program;
use super::scope::Binding;
use super::value::Value;
use super::wires::{WireFacts, wire_facts};
use crate::graph::{Edge, Field, Graph, NodeId, Rule, RuleId, Source};
use crate::json::Limits;
use baml_schema_syntax::OpId;

pub(crate) struct Constraints {
    /// By rule.
    programs: Vec<Program>,
    /// By node.
    fields: Vec<Vec<FieldCheck>>,
    passages: Vec<Passage>,
    wires: Vec<WireFacts>,
    has_options: bool,
}

/// A field that the walk has to look at.
pub(super) struct FieldCheck {
    /// Among its node's fields.
    pub position: usize,
    /// If not, it is listed because a value that was built in Rust may be too deep there.
    pub is_constrained: bool,
    /// For a scalar: the index of its Rust field, and all there is to check in it.
    pub gate: Option<(usize, Gate)>,
}

impl Constraints {
    pub fn compile(graph: &Graph) -> Constraints {
        let wires = wire_facts(graph);
        let program = |(rule, subjects): (_, Subjects)| {
            let program = compile(rule, graph, subjects);
            // Typed steps would give up at a conversion, having paid for it.
            let typed = program.typed.filter(|_| subjects.holder.is_none_or(|holder| !wires[holder.index()].traced));
            Program { typed, bounds: bounds(rule, graph), options: options(rule, graph), ..program }
        };
        let programs: Vec<_> = graph.rules.iter().zip(subjects(graph)).map(program).collect();
        let fields: Vec<_> = graph.ids().map(|id| field_checks(graph, &programs, id)).collect();
        let has_options = programs.iter().any(|program| program.options.is_some());
        Constraints { passages: passages(graph, &programs, &wires), programs, fields, wires, has_options }
    }

    #[inline]
    pub(super) fn program(&self, rule: RuleId) -> &Program {
        &self.programs[rule.0]
    }

    #[inline]
    pub(super) fn fields(&self, node: NodeId) -> &[FieldCheck] {
        &self.fields[node.index()]
    }

    #[inline]
    pub(super) fn passage(&self, node: NodeId) -> &Passage {
        self.passages.get(node.index()).unwrap_or(&Passage::Blocked)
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
        let gate = match field.source {
            Source::Part(index) if is_constrained && field.binds.is_empty() && !field.may_relock => {
                Gate::of_scalar(graph, programs, &field.edge).map(|gate| (index, gate))
            }
            _ => None,
        };
        (is_constrained || graph[field.edge.to].kind.can_nest()).then_some(FieldCheck {
            position,
            is_constrained,
            gate,
        })
    };
    graph[id].kind.fields().iter().enumerate().filter_map(check).collect()
}
