//! From a rule to its program: fields get their positions, constants their values, and invariant parts a lifetime.

use super::bounds::Bounds;
use super::eval::constant;
use super::pattern::Matcher;
use super::program::{EvalStep, FieldOwner, Lifetime, Program};
use super::scope::Shared;
use super::typing::Typing;
use super::value::copy;
use crate::graph::{Graph, Kind, NodeId, Rule, Source};
use crate::json::Limits;
use crate::view::Reflect;
use baml_schema_syntax::{Filter, Op, OpId};

/// The nodes of `this` and of `super`, where they are known.
#[derive(Clone, Copy, Default)]
pub(super) struct Subjects {
    pub this: Option<NodeId>,
    pub holder: Option<NodeId>,
}

pub(super) fn compile(rule: &Rule, graph: &Graph, subjects: Subjects) -> Program {
    let mut refs: Vec<Box<str>> = rule.refs().map(Box::from).collect();
    refs.sort_unstable();
    refs.dedup();
    let (steps, nodes) = resolved_steps(rule, graph, subjects);
    let mut program =
        Program { steps, typed: None, bounds: Bounds::NONE, options: None, needs_holder: rule.needs_holder(), refs };
    for (id, lifetime) in lifetimes(rule).into_iter().enumerate() {
        let step = match lifetime {
            None => continue,
            // One that fails is left to fail when it is reached.
            Some(Lifetime::Program) => match constant(&program, id as OpId, &[]) {
                Ok(data) => EvalStep::Constant(Shared::new(data)),
                Err(_) => continue,
            },
            Some(lifetime) => {
                EvalStep::Kept(lifetime, Box::new(std::mem::replace(&mut program.steps[id], EvalStep::This)))
            }
        };
        program.steps[id] = step;
    }
    // Its message may call functions, which get their arguments in turn, so no value may be passed over.
    if rule.callers.is_none() {
        program.typed = Typing { steps: &program.steps, graph, nodes: &nodes, list: None }.test(rule.root);
    }
    program
}

/// Follows each operation through the graph as far as it can, to know whose fields it reads.
fn resolved_steps(rule: &Rule, graph: &Graph, subjects: Subjects) -> (Vec<EvalStep>, Vec<Option<NodeId>>) {
    let mut nodes: Vec<Option<NodeId>> = Vec::new();
    let mut steps = Vec::new();
    for (id, op) in (0..).zip(&rule.ops) {
        let node_of = |id: OpId| nodes[usize::from(id)];
        let kind_of = |id: OpId| Some(&graph[graph.seen_as(node_of(id)?)].kind);
        let item_of = |id: OpId| if let Kind::List(list) = kind_of(id)? { Some(list.item.to) } else { None };
        let plain = |node| (EvalStep::Plain(op.clone()), node);
        let (step, node) = match *op {
            Op::This => (EvalStep::This, subjects.this),
            Op::Super => plain(subjects.holder),
            Op::Const { number, .. } => match copy(&rule.constants[number].__view(), Limits::DEFAULT.layers()) {
                Ok(data) => (EvalStep::Constant(Shared::new(data)), None),
                Err(_) => plain(None),
            },
            Op::Field(of, _) if rule.unwraps.contains(&id) => (EvalStep::Same(of), node_of(of)),
            Op::Field(of, ref name) => match kind_of(of).and_then(|kind| named_field(kind, name)) {
                Some((index, node)) => {
                    let of = match rule.op(of) {
                        Op::This => FieldOwner::This,
                        Op::Super => FieldOwner::Holder,
                        Op::Item(input) => FieldOwner::Item(*input),
                        _ => FieldOwner::Result(of),
                    };
                    (EvalStep::Field { of, index, name: name.clone() }, Some(node))
                }
                None => plain(None),
            },
            Op::Matches(input, ref pattern) => (EvalStep::Matches(input, Matcher::new(&pattern.rust).into()), None),
            Op::Item(list) | Op::Index(list, _) => plain(item_of(list)),
            Op::Filter { filter: Filter::First | Filter::Last | Filter::Min | Filter::Max, input, .. } => {
                plain(item_of(input))
            }
            Op::Filter { filter: Filter::Select | Filter::Sort { .. } | Filter::Unique, input, .. } => {
                plain(node_of(input))
            }
            Op::Slice { of, .. } => plain(node_of(of)),
            _ => plain(None),
        };
        steps.push(step);
        nodes.push(node);
    }
    (steps, nodes)
}

/// The index of a class's Rust field, and its node.
fn named_field(kind: &Kind, name: &str) -> Option<(usize, NodeId)> {
    let Kind::Class(class) = kind else { return None };
    let field = class.fields.iter().find(|field| field.is_named() && *field.rust_name == *name)?;
    if let Source::Part(index) = field.source { Some((index, field.edge.to)) } else { None }
}

/// What an operation's value depends on.
#[derive(Default)]
struct Inputs {
    this: bool,
    holder: bool,
    refs: bool,
    /// The filters whose current item it reads, by their inputs.
    items: Vec<OpId>,
}

/// How long each operation's value stays the same.
pub(super) fn invariance(rule: &Rule) -> Vec<Lifetime> {
    let mut all: Vec<Inputs> = Vec::new();
    for op in &rule.ops {
        let mut inputs = Inputs::default();
        for operand in op.operands().into_iter().map(|operand| &all[usize::from(operand)]) {
            inputs.this |= operand.this;
            inputs.holder |= operand.holder;
            inputs.refs |= operand.refs;
            inputs.items.extend(&operand.items);
        }
        match *op {
            // A message is put together anew each time, from pieces that may be kept.
            Op::This | Op::Template(_) => inputs.this = true,
            Op::Super => inputs.holder = true,
            // A function's arguments may be places in either.
            Op::Call { .. } => (inputs.this, inputs.holder) = (true, true),
            Op::Ref(_) => inputs.refs = true,
            Op::Item(input) => inputs.items.push(input),
            Op::Filter { input, .. } => inputs.items.retain(|&item| item != input),
            _ => {}
        }
        inputs.items.sort_unstable();
        inputs.items.dedup();
        all.push(inputs);
    }
    let lifetime = |inputs: Inputs| match inputs.items.last() {
        Some(&input) => Lifetime::Item(input),
        // Only under `each` or `keys` does a constraint run more than once for a holder.
        None if inputs.this || inputs.holder && !rule.is_per_item => Lifetime::Evaluation,
        None if inputs.holder => Lifetime::Holder,
        None if inputs.refs => Lifetime::Bindings,
        None => Lifetime::Program,
    };
    all.into_iter().map(lifetime).collect()
}

/// The lifetime of each operation that outlives the one that uses it, and is not at hand anyway.
fn lifetimes(rule: &Rule) -> Vec<Option<Lifetime>> {
    let own = invariance(rule);
    let mut user = vec![Lifetime::Program; rule.ops.len()];
    user[usize::from(rule.root)] = Lifetime::Evaluation;
    user[usize::from(rule.last())] = Lifetime::Evaluation;
    for (op, &own) in rule.ops.iter().zip(&own) {
        for operand in op.operands() {
            let lifetime = match *op {
                Op::Filter { input, key, .. } if key == Some(operand) => Lifetime::Item(input),
                _ => own,
            };
            user[usize::from(operand)] = lifetime.max(user[usize::from(operand)]);
        }
    }
    let kept = |((op, own), user): ((&Op, Lifetime), Lifetime)| {
        (own < user && !matches!(op, Op::Str(_) | Op::Ref(_) | Op::This | Op::Super | Op::Item(_))).then_some(own)
    };
    rule.ops.iter().zip(own).zip(user).map(kept).collect()
}
