//! A rule, prepared for evaluation.

use super::keyword::{self, Keyword, Subject};
use super::pattern::Matcher;
use super::{Context, Data};
use crate::reflect::definition::Naming;
use crate::reflect::rule::{Op, OpId, Rule};
use crate::verify::{Base, Ty};

pub(crate) struct Program {
    pub rule: &'static Rule,
    /// The expression's type.
    pub ty: Ty,
    /// The parts of the expression that a JSON Schema keyword could say.
    pub keywords: Vec<(Subject, Keyword)>,
    /// The expression says no more than `keywords` do of `this`, so they can stand in for it.
    pub(super) is_all_keywords: bool,
    /// The expression in wire names, where those differ.
    pub(super) source_for_model: Option<String>,
    pub(super) naming: Naming,
    pub(super) steps: Vec<Step>,
    inputs: Inputs,
}

/// How to get an operation's value.
pub(super) enum Step {
    Evaluate,
    Constant(Data),
    Match(&'static Matcher),
    /// It is evaluated many times with one result, which is kept for as long as it holds.
    Keep(Lifetime),
}

#[derive(Clone, Copy)]
pub(super) enum Lifetime {
    Bindings,
    Holder,
    Evaluation,
}

/// What an operation's value depends on.
#[derive(Clone, Default)]
struct Inputs {
    this: bool,
    holder: bool,
    refs: Vec<&'static str>,
    /// The filters whose current item it reads, by their inputs.
    items: Vec<OpId>,
}

impl Program {
    /// `types` has the type of each operation.
    pub fn new(rule: &'static Rule, types: &[Ty], naming: Naming) -> Program {
        let inputs = inputs(rule);
        let mut all = inputs[rule.root() as usize].clone();
        all.add(&inputs[rule.last() as usize]);
        let mut program = Program {
            rule,
            ty: types[rule.root() as usize],
            keywords: Vec::new(),
            is_all_keywords: false,
            source_for_model: in_wire_names(rule, types, naming),
            naming,
            steps: Vec::new(),
            inputs: all,
        };
        let (is_repeated, is_costly) = (under_filters(rule), costly(rule));
        for (id, (op, inputs)) in rule.ops.iter().zip(&inputs).enumerate() {
            program.steps.push(if let Op::Matches(_, pattern) = op {
                Step::Match(Matcher::shared(pattern.rust))
            } else {
                Step::Evaluate
            });
            let is_constant = !inputs.this && !inputs.holder && inputs.refs.is_empty();
            program.steps[id] = match op {
                Op::Str(_) | Op::Matches(..) | Op::Ref(_) => continue,
                _ if !inputs.items.is_empty() => continue,
                _ if is_constant => match program.value_of(id as OpId, &Context::without_holder(&[])) {
                    Ok(data) => Step::Constant(data),
                    Err(_) => continue,
                },
                _ if !is_costly[id] => continue,
                _ if !inputs.this && !inputs.holder => Step::Keep(Lifetime::Bindings),
                _ if !inputs.this && !rule.path.is_empty() => Step::Keep(Lifetime::Holder),
                _ if is_repeated[id] => Step::Keep(Lifetime::Evaluation),
                _ => continue,
            };
        }
        (program.keywords, program.is_all_keywords) = keyword::find(&program, types);
        program
    }

    /// It reads `super` or calls a Rust function, and so waits until its holder is whole.
    pub fn needs_holder(&self) -> bool {
        self.inputs.holder
    }

    pub fn refs(&self) -> &[&'static str] {
        &self.inputs.refs
    }

    /// Whether the value at `id` follows from refs alone, so that a codec's bindings make it a literal.
    pub(super) fn is_literal(&self, id: OpId) -> bool {
        match self.rule.op(id) {
            Op::This | Op::Super | Op::Call { .. } => false,
            op => op.operands().into_iter().all(|operand| self.is_literal(operand)),
        }
    }
}

impl Inputs {
    fn add(&mut self, other: &Inputs) {
        self.this |= other.this;
        self.holder |= other.holder;
        self.refs.extend(&other.refs);
        self.refs.sort_unstable();
        self.refs.dedup();
        self.items.extend(&other.items);
        self.items.sort_unstable();
        self.items.dedup();
    }
}

fn inputs(rule: &Rule) -> Vec<Inputs> {
    let mut all: Vec<Inputs> = Vec::new();
    for op in rule.ops {
        let mut inputs = Inputs::default();
        op.operands().into_iter().for_each(|operand| inputs.add(&all[operand as usize]));
        match *op {
            Op::This => inputs.this = true,
            Op::Super => inputs.holder = true,
            // A function's arguments may be places in either.
            Op::Call { .. } => (inputs.this, inputs.holder) = (true, true),
            Op::Ref(name) => inputs.refs.push(name),
            Op::Item(input) => inputs.items.push(input),
            Op::Filter { input, .. } => inputs.items.retain(|&item| item != input),
            _ => {}
        }
        all.push(inputs);
    }
    all
}

/// The operations that run once for each item of some filter.
fn under_filters(rule: &Rule) -> Vec<bool> {
    let mut is_under = vec![false; rule.ops.len()];
    for (id, op) in rule.ops.iter().enumerate().rev() {
        let key = if let Op::Filter { key, .. } = op { *key } else { None };
        for operand in op.operands() {
            is_under[operand as usize] |= is_under[id] || key == Some(operand);
        }
    }
    is_under
}

/// The operations that take a pass over a collection, or whose value is searched.
fn costly(rule: &Rule) -> Vec<bool> {
    let mut is_costly: Vec<bool> =
        rule.ops.iter().map(|op| matches!(op, Op::Filter { .. } | Op::Slice { .. })).collect();
    for op in rule.ops {
        if let Op::In { within: searched, .. } | Op::Index(searched, _) = *op {
            is_costly[searched as usize] = true;
        }
    }
    is_costly
}

/// The expression with its fields and variants renamed as the model saw them.
fn in_wire_names(rule: &Rule, types: &[Ty], naming: Naming) -> Option<String> {
    let mut renames: Vec<(OpId, &str, &str)> = Vec::new();
    for (id, op) in rule.ops.iter().enumerate().take(rule.root() as usize + 1) {
        match *op {
            Op::Field(of, name) => {
                let wire_name = match types[of as usize].base() {
                    Base::Record(_, variant) => std::slice::from_ref(variant),
                    Base::Enum(definition) => definition.variants(),
                    _ => &[],
                };
                let field = wire_name.iter().flat_map(|variant| variant.fields).find(|field| field.name == name);
                renames.extend(field.map(|field| (id as OpId, name, field.wire_name(naming))));
            }
            Op::Compare(_, a, b) | Op::In { item: a, within: b } => {
                for (value, names) in [(a, b), (b, a)] {
                    let ty = types[value as usize];
                    let Base::Enum(definition) = ty.item().unwrap_or(ty).base() else { continue };
                    for id in rule.op(names).operands().into_iter().chain([names]) {
                        let Op::Str(name) = *rule.op(id) else { continue };
                        let variant = definition.variants().iter().find(|variant| variant.name == name);
                        renames.extend(variant.map(|variant| (id, name, variant.wire_name(naming))));
                    }
                }
            }
            _ => {}
        }
    }
    let place = |(id, name, wire_name): (OpId, &'static str, &'static str)| {
        let offset = rule.offsets[id as usize] as usize;
        Some((offset + rule.source.get(offset..)?.find(name)?, name, wire_name))
    };
    let mut places: Vec<_> =
        renames.into_iter().filter(|(_, name, wire_name)| name != wire_name).filter_map(place).collect();
    places.sort_unstable();
    places.dedup_by_key(|(at, ..)| *at);
    let mut source = rule.source.to_owned();
    for (at, name, wire_name) in places.iter().rev() {
        if source.get(*at..at + name.len()) == Some(name) {
            source.replace_range(*at..at + name.len(), wire_name);
        }
    }
    (!places.is_empty()).then_some(source)
}
