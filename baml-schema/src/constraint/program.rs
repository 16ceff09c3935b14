//! A rule, prepared for evaluation.

use super::keyword::{self, Keyword, Subject};
use super::pattern::Matcher;
use super::shortcut::Shortcut;
use super::{Context, Data, message};
use crate::source::derived::compile_time::{Base, Ty};
use crate::source::derived::definition::{Definition, Naming, Style};
use crate::source::derived::rule::{Filter, Op, OpId, Rule};

pub(crate) struct Program {
    pub rule: &'static Rule,
    /// The expression's type.
    pub ty: Ty,
    /// The parts of the expression that a JSON Schema keyword could say.
    pub keywords: Vec<(Subject, Keyword)>,
    pub shortcut: Shortcut,
    /// It may read fields that it does not name, as comparing two structs does.
    pub reads_unnamed_fields: bool,
    /// The expression in wire names, where those differ.
    pub(super) source_for_model: Option<String>,
    pub(super) naming: Naming,
    pub(super) steps: Vec<Step>,
    /// For an operation that would be evaluated many times with one result: how long that is kept.
    pub(super) lifetimes: Vec<Option<Lifetime>>,
    inputs: Inputs,
}

/// How to get an operation's value.
pub(super) enum Step {
    Evaluate,
    Constant(Data),
    Match(&'static Matcher),
    /// It reads the field at this index, in a value of this struct, or of the variant that holds the constraint.
    Field(&'static Definition, usize),
    /// It reads a newtype's field, and operators see a newtype as that value already.
    Unwrap,
}

/// How long a value stays the same, from the longest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Lifetime {
    Program,
    Bindings,
    Holder,
    Evaluation,
    /// While the filter with this input stays at one item. An inner filter's input has the greater index.
    Item(OpId),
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
            shortcut: Shortcut::NEVER,
            reads_unnamed_fields: rule.ops.iter().any(|op| reads_unnamed_fields(op, types)),
            source_for_model: message::in_wire_names(rule, types, naming),
            naming,
            steps: rule.ops.iter().map(|op| step(op, types)).collect(),
            lifetimes: vec![None; rule.ops.len()],
            inputs: all,
        };
        for (id, lifetime) in lifetimes(rule, &inputs).into_iter().enumerate() {
            if lifetime != Some(Lifetime::Program) {
                program.lifetimes[id] = lifetime;
            } else if let Ok(data) = program.value_of(id as OpId, &Context::without_holder(&[])) {
                program.steps[id] = Step::Constant(data);
            }
        }
        let is_all_keywords;
        (program.keywords, is_all_keywords) = keyword::find(&program, types);
        // Under `each`, a message's functions get their arguments in turn, so no value may be passed over.
        let needs_every_value = rule.callers.is_some() && !rule.path.is_empty();
        if is_all_keywords && !needs_every_value {
            program.shortcut = Shortcut::new(&program).unwrap_or(Shortcut::NEVER);
        }
        program
    }

    /// It reads `super` or calls a Rust function, and so waits until its holder is whole.
    pub fn needs_holder(&self) -> bool {
        self.inputs.holder
    }

    pub fn refs(&self) -> &[&'static str] {
        &self.inputs.refs
    }

    /// The names by which it may read a field.
    pub fn field_names(&self) -> impl Iterator<Item = &'static str> {
        self.rule
            .ops
            .iter()
            .filter_map(|op| if let Op::Field(_, name) | Op::Str(name) = *op { Some(name) } else { None })
    }

    /// Whether the value at `id` follows from refs alone, so that a codec's bindings make it a literal.
    pub(super) fn is_literal(&self, id: OpId) -> bool {
        match self.rule.op(id) {
            Op::This | Op::Super | Op::Call { .. } => false,
            op => op.operands().into_iter().all(|operand| self.is_literal(operand)),
        }
    }
}

fn step(op: &Op, types: &[Ty]) -> Step {
    match *op {
        Op::Matches(_, pattern) => Step::Match(Matcher::shared(pattern.rust)),
        Op::Field(of, name) if types[of as usize].unwrapped(name).is_some() => Step::Unwrap,
        Op::Field(of, name) => match types[of as usize].base() {
            Base::Record(definition, variant) if variant.style == Style::Named => {
                let index = variant.fields.iter().position(|field| field.name == name);
                index.map_or(Step::Evaluate, |index| Step::Field(definition, index))
            }
            _ => Step::Evaluate,
        },
        _ => Step::Evaluate,
    }
}

fn reads_unnamed_fields(op: &Op, types: &[Ty]) -> bool {
    let has_fields = |id: OpId| may_hold_fields(types[id as usize]);
    match *op {
        Op::Compare(_, a, b) | Op::In { item: a, within: b } => has_fields(a) && has_fields(b),
        Op::Filter { filter: Filter::Unique, input, key, .. } => has_fields(key.unwrap_or(input)),
        Op::Index(of, index) => {
            matches!(types[of as usize].base(), Base::Any | Base::Record(..) | Base::Enum(_))
                && !types[index as usize].is_int()
        }
        _ => false,
    }
}

fn may_hold_fields(ty: Ty) -> bool {
    match ty.base() {
        Base::Any | Base::Record(..) | Base::Tuple(_) | Base::Map(..) => true,
        Base::Enum(definition) => definition.variants().iter().any(|variant| !variant.fields.is_empty()),
        // A list may hold itself, so the search ends at the second.
        Base::List(_) => ty.item().is_none_or(|item| matches!(item.base(), Base::List(_)) || may_hold_fields(item)),
        _ => false,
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

    fn lifetime(&self, rule: &Rule) -> Lifetime {
        match self.items.last() {
            Some(&input) => Lifetime::Item(input),
            // Only under `each` or `keys` does a constraint run more than once for a holder.
            None if self.this || self.holder && rule.path.is_empty() => Lifetime::Evaluation,
            None if self.holder => Lifetime::Holder,
            None if self.refs.is_empty() => Lifetime::Program,
            None => Lifetime::Bindings,
        }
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

/// The lifetime of each operation that outlives the one that uses it.
fn lifetimes(rule: &Rule, inputs: &[Inputs]) -> Vec<Option<Lifetime>> {
    let mut user = vec![Lifetime::Program; rule.ops.len()];
    user[rule.root() as usize] = Lifetime::Evaluation;
    user[rule.last() as usize] = Lifetime::Evaluation;
    for (op, inputs) in rule.ops.iter().zip(inputs) {
        for operand in op.operands() {
            let lifetime = match *op {
                Op::Filter { input, key, .. } if key == Some(operand) => Lifetime::Item(input),
                _ => inputs.lifetime(rule),
            };
            user[operand as usize] = lifetime.max(user[operand as usize]);
        }
    }
    let kept = |((op, inputs), user): ((&Op, &Inputs), Lifetime)| {
        let is_at_hand = matches!(op, Op::Str(_) | Op::Ref(_));
        Some(inputs.lifetime(rule)).filter(|lifetime| *lifetime < user && !is_at_hand)
    };
    rule.ops.iter().zip(inputs).zip(user).map(kept).collect()
}
