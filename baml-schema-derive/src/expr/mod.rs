//! The syntax of constraint expressions, which is Jinja's. This module needs nothing from the compiler.

mod lexer;
mod parser;

pub use parser::{is_reserved, parse, parse_message};

/// A mistake at a byte offset in the source.
#[derive(Debug)]
pub struct Mistake {
    pub offset: usize,
    pub problem: String,
}

pub type Parsed<T> = Result<T, Mistake>;

pub fn mistake<T>(offset: usize, problem: impl Into<String>) -> Parsed<T> {
    Err(Mistake { offset, problem: problem.into() })
}

impl Mistake {
    /// The problem and its column, then the line that holds it, with a mark below the place.
    pub fn render(&self, source: &str) -> String {
        const CONTEXT: usize = 100;
        let (before, after) = source.split_at_checked(self.offset).unwrap_or((source, ""));
        let before: Vec<char> = before.rsplit('\n').next().unwrap_or("").replace('\t', " ").chars().collect();
        let shown = &before[before.len().saturating_sub(CONTEXT)..];
        let line: String =
            shown.iter().copied().chain(after.chars().take_while(|&c| c != '\n').take(CONTEXT)).collect();
        format!("{} (column {})\n  | {line}\n  | {}^", self.problem, before.len() + 1, " ".repeat(shown.len()))
    }
}

#[derive(Debug)]
pub struct Expr {
    pub kind: Kind,
    /// Where the operator, or else the expression, starts.
    pub offset: usize,
    height: usize,
}

#[derive(Debug)]
pub enum Kind {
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
    Filter(Box<Expr>, String, Vec<Argument>),
    /// A Rust path and its arguments. After a leading `::`, the first name is empty.
    Call(Vec<String>, Vec<Expr>),
    /// The pieces of a message.
    Template(Vec<Expr>),
}

#[derive(Debug)]
pub struct Argument {
    pub label: Label,
    pub value: Expr,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Label {
    None,
    /// `name=value`
    Keyword(String),
    /// `name => value`
    Item(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Or,
    Xor,
    And,
    Add,
    Subtract,
    Concat,
    Multiply,
    Divide,
    FloorDivide,
    Remainder,
    Power,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    In,
    NotIn,
}

impl Kind {
    fn operands(&self) -> Vec<&Expr> {
        match self {
            Kind::List(items) | Kind::Call(_, items) | Kind::Template(items) => items.iter().collect(),
            Kind::Field(a, _) | Kind::Position(a, _) | Kind::Not(a) | Kind::Negate(a) | Kind::IsNone(a) => vec![a],
            Kind::Index(a, b) | Kind::Binary(_, a, b) => vec![a, b],
            Kind::Slice(of, bounds) => bounds.iter().flatten().chain([of]).map(|operand| &**operand).collect(),
            Kind::Chain(first, rest) => rest.iter().map(|(.., operand)| operand).chain([&**first]).collect(),
            Kind::If { then, condition, otherwise } => vec![then, condition, otherwise],
            Kind::Filter(input, _, arguments) => {
                arguments.iter().map(|argument| &argument.value).chain([&**input]).collect()
            }
            _ => Vec::new(),
        }
    }
}
