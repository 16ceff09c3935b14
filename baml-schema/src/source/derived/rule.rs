//! A constraint as the derive parsed it.

mod bounds;

use super::types::Type;
use crate::view::View;

pub(crate) use bounds::Span;
pub use bounds::{Bounds, Passes};

/// An index into [`Rule::ops`]. An operand always comes before the operation that uses it.
pub type OpId = u16;

pub struct Rule {
    pub source: &'static str,
    pub ops: &'static [Op],
    /// The byte offset of each operation in `source`, or in the message's text.
    pub offsets: &'static [u16],
    /// Its operations follow the expression's.
    pub message: Option<Message>,
    /// The way from the field to the constrained value.
    pub path: &'static [Descent],
    pub warning: bool,
    /// Present when it calls Rust functions: its number in `Fields::callers`.
    pub callers: Option<usize>,
}

pub struct Message {
    pub source: &'static str,
    pub first_op: OpId,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Descent {
    Each,
    Keys,
}

#[derive(Clone, Copy)]
pub enum Op {
    This,
    Super,
    Ref(&'static str),
    /// The item that a filter is looking at, in the given input.
    Item(OpId),
    None,
    Bool(bool),
    Int(i128),
    /// The digits of an integer that `i128` cannot hold.
    BigInt(&'static str),
    Float(f64),
    Str(&'static str),
    List(&'static [OpId]),
    Field(OpId, &'static str),
    Index(OpId, OpId),
    Slice {
        of: OpId,
        start: Option<OpId>,
        end: Option<OpId>,
        step: Option<OpId>,
    },
    Not(OpId),
    Negate(OpId),
    IsNone(OpId),
    Logic(Logic, OpId, OpId),
    Compare(Comparison, OpId, OpId),
    In {
        item: OpId,
        within: OpId,
    },
    Arithmetic(Arithmetic, OpId, OpId),
    Concat(OpId, OpId),
    If {
        condition: OpId,
        then: OpId,
        otherwise: OpId,
    },
    /// `key` is the body of `item => ..`, which `attribute=` is short for.
    Filter {
        filter: Filter,
        input: OpId,
        key: Option<OpId>,
        argument: Option<OpId>,
    },
    Matches(OpId, &'static Pattern),
    /// `arguments` are the computed ones. Those that are Rust places are compiled into the call.
    Call {
        number: usize,
        arguments: &'static [OpId],
        signature: &'static Signature,
    },
    /// The pieces of a message.
    Template(&'static [OpId]),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Logic {
    And,
    Or,
    Xor,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Comparison {
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide,
    FloorDivide,
    Remainder,
    Power,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Filter {
    Length,
    StartsWith,
    EndsWith,
    Lower,
    Upper,
    Trim,
    Abs,
    Round,
    Min,
    Max,
    Sum,
    Unique,
    Sort { reverse: bool, case_sensitive: bool },
    First,
    Last,
    Join,
    Keys,
    Values,
    Default,
    Map,
    FlatMap,
    Select,
    All,
    Any,
}

pub struct Pattern {
    /// For the `regex` crate, with classes such as `\d` spelt out as JSON Schema means them.
    pub rust: &'static str,
    /// The same in ECMA-262, where that can say it.
    pub ecma: Option<&'static str>,
}

/// The types of a Rust function: its result, then one entry for each computed argument.
pub struct Signature {
    pub ty: Type,
    pub next: Option<&'static Signature>,
}

/// One call to a Rust function: generated code takes its arguments from here, and hands the result back.
pub struct Call<'a> {
    /// Which of the constraint's calls this is.
    pub number: usize,
    /// The computed ones.
    pub(crate) arguments: &'a [Scalar<'a>],
    pub(crate) answer: &'a mut dyn FnMut(Answer<'_>),
}

pub enum Scalar<'a> {
    Text(&'a str),
    /// A number or a boolean, as Rust parses it.
    Other(String),
}

pub(crate) enum Answer<'a> {
    Value(View<'a>),
    /// What the function's `Err` said.
    Objection(String),
    /// An argument, and the name of the type that cannot hold it.
    Misfit(&'a Scalar<'a>, &'static str),
}

impl Rule {
    pub const BLANK: Rule =
        Rule { source: "", ops: &[], offsets: &[], message: None, path: &[], warning: false, callers: None };

    /// The expression's outermost operation.
    pub(crate) const fn root(&self) -> OpId {
        match &self.message {
            Some(message) => message.first_op - 1,
            None => self.last(),
        }
    }

    pub(crate) const fn last(&self) -> OpId {
        (self.ops.len() - 1) as OpId
    }

    pub(crate) const fn op(&self, id: OpId) -> &'static Op {
        &self.ops[id as usize]
    }
}

impl Op {
    pub(crate) fn operands(&self) -> Vec<OpId> {
        match *self {
            Op::List(ids) | Op::Template(ids) | Op::Call { arguments: ids, .. } => ids.to_vec(),
            Op::Field(a, _) | Op::Not(a) | Op::Negate(a) | Op::IsNone(a) | Op::Matches(a, _) => vec![a],
            Op::Index(a, b)
            | Op::Logic(_, a, b)
            | Op::Compare(_, a, b)
            | Op::In { item: a, within: b }
            | Op::Arithmetic(_, a, b)
            | Op::Concat(a, b) => vec![a, b],
            Op::If { condition, then, otherwise } => vec![condition, then, otherwise],
            Op::Slice { of, start, end, step } => [Some(of), start, end, step].into_iter().flatten().collect(),
            Op::Filter { input, key, argument, .. } => [Some(input), key, argument].into_iter().flatten().collect(),
            _ => Vec::new(),
        }
    }
}

impl Filter {
    pub(crate) const fn name(self) -> &'static str {
        match self {
            Filter::Length => "length",
            Filter::StartsWith => "startswith",
            Filter::EndsWith => "endswith",
            Filter::Lower => "lower",
            Filter::Upper => "upper",
            Filter::Trim => "trim",
            Filter::Abs => "abs",
            Filter::Round => "round",
            Filter::Min => "min",
            Filter::Max => "max",
            Filter::Sum => "sum",
            Filter::Unique => "unique",
            Filter::Sort { .. } => "sort",
            Filter::First => "first",
            Filter::Last => "last",
            Filter::Join => "join",
            Filter::Keys => "keys",
            Filter::Values => "values",
            Filter::Default => "default",
            Filter::Map => "map",
            Filter::FlatMap => "flatmap",
            Filter::Select => "select",
            Filter::All => "all",
            Filter::Any => "any",
        }
    }
}

impl Comparison {
    pub(crate) const fn is_ordering(self) -> bool {
        !matches!(self, Comparison::Equal | Comparison::NotEqual)
    }

    /// The comparison that says the same with its sides swapped.
    pub(crate) fn mirrored(self) -> Comparison {
        match self {
            Comparison::Less => Comparison::Greater,
            Comparison::LessOrEqual => Comparison::GreaterOrEqual,
            Comparison::Greater => Comparison::Less,
            Comparison::GreaterOrEqual => Comparison::LessOrEqual,
            same => same,
        }
    }

    #[inline]
    pub(crate) fn holds(self, order: std::cmp::Ordering) -> bool {
        match self {
            Comparison::Equal => order.is_eq(),
            Comparison::NotEqual => order.is_ne(),
            Comparison::Less => order.is_lt(),
            Comparison::LessOrEqual => order.is_le(),
            Comparison::Greater => order.is_gt(),
            Comparison::GreaterOrEqual => order.is_ge(),
        }
    }
}
