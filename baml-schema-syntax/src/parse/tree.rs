//! An expression as it is written.

use super::call::RustPath;
use super::mistake::{Parsed, mistake};
use crate::op::{Arithmetic, Comparison, Logic};

/// How tall a tree may grow, since every walk of it takes stack.
const MAX_HEIGHT: usize = 128;

pub struct Expr {
    pub kind: ExprKind,
    /// Where the operator, or else the expression, starts.
    pub offset: usize,
    height: usize,
}

pub enum ExprKind {
    Name(String),
    None,
    Bool(bool),
    /// Decimal digits.
    Int(String),
    Float(f64),
    Str(String),
    List(Vec<Expr>),
    Field(Box<Expr>, String),
    /// `.0`, which is an index to an operator and a field to Rust.
    Position(Box<Expr>, u32),
    Index(Box<Expr>, Box<Expr>),
    Slice(Box<Expr>, [Option<Box<Expr>>; 3]),
    Not(Box<Expr>),
    Negate(Box<Expr>),
    IsNone(Box<Expr>),
    Binary(Operator, Box<Expr>, Box<Expr>),
    /// `a < b <= c`, with the offset of each relation.
    Chain(Box<Expr>, Vec<(Relation, usize, Expr)>),
    If {
        then: Box<Expr>,
        condition: Box<Expr>,
        otherwise: Box<Expr>,
    },
    Filter(Box<Expr>, String, Vec<FilterArgument>),
    /// A Rust constant that is named with `::`.
    Path(RustPath),
    Call(RustPath, Vec<Expr>),
    /// The pieces of a message.
    Template(Vec<Expr>),
}

pub struct FilterArgument {
    pub label: Label,
    pub value: Expr,
}

#[derive(PartialEq, Eq)]
pub enum Label {
    None,
    /// `name=value`
    Keyword(String),
    /// `name => value`
    Item(String),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Operator {
    Logic(Logic),
    Arithmetic(Arithmetic),
    Concat,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Relation {
    Compare(Comparison),
    In,
    NotIn,
}

impl Expr {
    pub fn new(kind: ExprKind, offset: usize) -> Parsed<Expr> {
        let links = if let ExprKind::Chain(_, rest) = &kind { rest.len() } else { 1 };
        let height = links + kind.operands().iter().map(|operand| operand.height).max().unwrap_or(0);
        if height > MAX_HEIGHT {
            return mistake(
                offset,
                format!("the expression is more than {MAX_HEIGHT} operations deep. Split it into several constraints"),
            );
        }
        Ok(Expr { kind, offset, height })
    }
}

impl ExprKind {
    fn operands(&self) -> Vec<&Expr> {
        match self {
            ExprKind::List(items) | ExprKind::Call(_, items) | ExprKind::Template(items) => items.iter().collect(),
            ExprKind::Field(a, _)
            | ExprKind::Position(a, _)
            | ExprKind::Not(a)
            | ExprKind::Negate(a)
            | ExprKind::IsNone(a) => vec![a],
            ExprKind::Index(a, b) | ExprKind::Binary(_, a, b) => vec![a, b],
            ExprKind::Slice(of, bounds) => bounds.iter().flatten().chain([of]).map(|operand| &**operand).collect(),
            ExprKind::Chain(first, rest) => rest.iter().map(|(.., operand)| operand).chain([&**first]).collect(),
            ExprKind::If { then, condition, otherwise } => vec![then, condition, otherwise],
            ExprKind::Filter(input, _, arguments) => {
                arguments.iter().map(|argument| &argument.value).chain([&**input]).collect()
            }
            _ => Vec::new(),
        }
    }
}
