//! From an expression's tree to its operations.

use super::call::{Argument, Call, Member, Root, RustPath};
use super::filters::{Applied, ItemKey, Signature};
use super::mistake::{Mistake, Parsed, mistake};
use super::parser::{is_reserved, parse_expression, parse_message};
use super::scope::Scope;
use super::tree::{Expr, ExprKind, FilterArgument, Operator, Relation};
use crate::op::{Filter, Logic, Op, OpId, Pattern};

/// Keeps the compile-time check of one constraint well inside the compiler's step limit.
const MAX_OPS: usize = 4096;

/// An expression and its message, as one list of operations.
#[derive(Default)]
pub struct Expression {
    pub ops: Vec<Op>,
    /// The byte offset of each operation in the source, or in the message.
    pub offsets: Vec<u16>,
    /// The first operation of the message. The one before it is the expression's outermost.
    pub message_start: Option<OpId>,
    /// The Rust functions that it calls, by the `number` of their [`Op::Call`].
    pub calls: Vec<Call>,
    /// The Rust constants that it reads, by the `number` of their [`Op::Const`].
    pub constants: Vec<RustPath>,
}

/// The first mistake in each text. There is at least one.
#[derive(Debug)]
pub struct Mistakes {
    pub in_source: Option<Mistake>,
    pub in_message: Option<Mistake>,
}

impl Expression {
    pub fn parse(source: &str, message: Option<&str>, scope: &Scope) -> Result<Expression, Mistakes> {
        let mut lowering = Lowering { scope, items: Vec::new(), output: Expression::default() };
        let in_source = parse_expression(source).and_then(|tree| lowering.lower(&tree)).err();
        let message_start = message.map(|_| lowering.output.ops.len() as OpId);
        let in_message = message.and_then(|text| parse_message(text).and_then(|tree| lowering.lower(&tree)).err());
        match (&in_source, &in_message) {
            (None, None) => Ok(Expression { message_start, ..lowering.output }),
            _ => Err(Mistakes { in_source, in_message }),
        }
    }
}

struct Lowering<'a> {
    scope: &'a Scope,
    /// The names that enclosing filters give their items, with those filters' inputs.
    items: Vec<(String, OpId)>,
    output: Expression,
}

impl Lowering<'_> {
    fn push(&mut self, op: Op, offset: usize) -> Parsed<OpId> {
        let id = self.output.ops.len();
        if id == MAX_OPS {
            return mistake(offset, format!("the expression has more than {MAX_OPS} parts. Bind a long list as a ref"));
        }
        self.output.ops.push(op);
        self.output.offsets.push(offset as u16);
        Ok(id as OpId)
    }

    fn lower(&mut self, expr: &Expr) -> Parsed<OpId> {
        let op = match &expr.kind {
            ExprKind::Name(name) => self.name(name, expr.offset)?,
            ExprKind::None => Op::None,
            ExprKind::Bool(value) => Op::Bool(*value),
            ExprKind::Int(digits) => digits.parse().map_or_else(|_| Op::BigInt(digits.as_str().into()), Op::Int),
            ExprKind::Float(value) => Op::Float(*value),
            ExprKind::Str(text) => Op::Str(text.as_str().into()),
            ExprKind::List(items) => Op::List(self.lower_all(items)?),
            ExprKind::Template(pieces) => Op::Template(self.lower_all(pieces)?),
            ExprKind::Field(_, name) if self.scope.is_ref(expr) => Op::Ref(name.as_str().into()),
            // Operators see a newtype as its value already.
            ExprKind::Field(of, _) | ExprKind::Position(of, _) if self.scope.is_newtype_value(expr) => {
                return self.lower(of);
            }
            ExprKind::Field(of, name) => Op::Field(self.lower(of)?, name.as_str().into()),
            ExprKind::Position(of, position) => Op::Field(self.lower(of)?, position.to_string().into()),
            ExprKind::Index(of, index) => Op::Index(self.lower(of)?, self.lower(index)?),
            ExprKind::Slice(of, [start, end, step]) => Op::Slice {
                of: self.lower(of)?,
                start: self.lower_optional(start.as_deref())?,
                end: self.lower_optional(end.as_deref())?,
                step: self.lower_optional(step.as_deref())?,
            },
            ExprKind::Not(operand) => Op::Not(self.lower(operand)?),
            ExprKind::Negate(operand) => Op::Negate(self.lower(operand)?),
            ExprKind::IsNone(operand) => Op::IsNone(self.lower(operand)?),
            ExprKind::Binary(operator, a, b) => {
                let (a, b) = (self.lower(a)?, self.lower(b)?);
                match *operator {
                    Operator::Logic(logic) => Op::Logic(logic, a, b),
                    Operator::Arithmetic(arithmetic) => Op::Arithmetic(arithmetic, a, b),
                    Operator::Concat => Op::Concat(a, b),
                }
            }
            ExprKind::Chain(first, rest) => return self.chain(first, rest),
            ExprKind::If { then, condition, otherwise } => {
                Op::If { then: self.lower(then)?, condition: self.lower(condition)?, otherwise: self.lower(otherwise)? }
            }
            ExprKind::Filter(input, name, arguments) => self.filter(input, name, arguments, expr.offset)?,
            ExprKind::Path(path) => self.constant(path.clone(), expr.offset)?,
            ExprKind::Call(path, arguments) => self.call(path, arguments, expr.offset)?,
        };
        self.push(op, expr.offset)
    }

    fn lower_all(&mut self, exprs: &[Expr]) -> Parsed<Box<[OpId]>> {
        exprs.iter().map(|expr| self.lower(expr)).collect()
    }

    fn lower_optional(&mut self, expr: Option<&Expr>) -> Parsed<Option<OpId>> {
        expr.map(|expr| self.lower(expr)).transpose()
    }

    fn name(&mut self, name: &str, offset: usize) -> Parsed<Op> {
        if let Some((_, input)) = self.items.iter().rev().find(|(item, _)| item == name) {
            return Ok(Op::Item(*input));
        }
        match name {
            "this" => Ok(Op::This),
            "super" if self.scope.has_super() => Ok(Op::Super),
            "super" => mistake(
                offset,
                "`super` is a field's holder, and this constraint is on the holder itself. Write `this`",
            ),
            _ if self.scope.refs.iter().any(|known| known == name) => Ok(Op::Ref(name.into())),
            _ if self.scope.is_constant(name) => {
                self.constant(RustPath { is_absolute: false, names: vec![name.to_owned()] }, offset)
            }
            _ => mistake(offset, self.scope.unknown(name, self.items.iter().map(|(item, _)| item.as_str()))),
        }
    }

    fn constant(&mut self, path: RustPath, offset: usize) -> Parsed<Op> {
        path.names.iter().try_for_each(|name| rust_name(name, offset).map(drop))?;
        let name = format!("{}{}", if path.is_absolute { "::" } else { "" }, path.names.join("::"));
        self.output.constants.push(path);
        Ok(Op::Const { number: self.output.constants.len() - 1, name: name.into() })
    }

    /// `a < b < c` is `a < b and b < c`, with one `b`.
    fn chain(&mut self, first: &Expr, rest: &[(Relation, usize, Expr)]) -> Parsed<OpId> {
        let (mut left, mut whole) = (self.lower(first)?, None);
        for &(relation, offset, ref operand) in rest {
            let right = self.lower(operand)?;
            let mut link = match relation {
                Relation::Compare(comparison) => self.push(Op::Compare(comparison, left, right), offset)?,
                Relation::In | Relation::NotIn => self.push(Op::In { item: left, within: right }, offset)?,
            };
            if relation == Relation::NotIn {
                link = self.push(Op::Not(link), offset)?;
            }
            if let Some(earlier) = whole {
                link = self.push(Op::Logic(Logic::And, earlier, link), offset)?;
            }
            (left, whole) = (right, Some(link));
        }
        Ok(whole.unwrap_or(left))
    }

    fn filter(&mut self, input: &Expr, name: &str, arguments: &[FilterArgument], offset: usize) -> Parsed<Op> {
        let signature = Signature::named(name, offset)?;
        let input = self.lower(input)?;
        Ok(match signature.apply(arguments, offset)? {
            Applied::Matches { pattern } => self.matches(input, pattern)?,
            Applied::Contains { item } => Op::In { item: self.lower(item)?, within: input },
            Applied::Filter { filter, key, value } => {
                let key = key.map(|key| self.key(key, input)).transpose()?;
                Op::Filter { filter, input, key, argument: self.lower_optional(value)? }
            }
        })
    }

    fn matches(&mut self, input: OpId, pattern: &Expr) -> Parsed<Op> {
        let translated = |source| regex(source).or_else(|problem| mistake(pattern.offset, problem));
        if let ExprKind::Str(source) = &pattern.kind {
            return Ok(Op::Matches(input, translated(source)?));
        }
        match self.lower(pattern) {
            Ok(id) if matches!(self.output.ops[usize::from(id)], Op::Const { .. }) => {
                translated("").map(|_| Op::Filter { filter: Filter::Matches, input, key: None, argument: Some(id) })
            }
            _ => mistake(pattern.offset, "a regex must be a string literal or a constant, so that it is built once"),
        }
    }

    /// The operation that gives `key` for the current item of `input`.
    fn key(&mut self, key: ItemKey<'_>, input: OpId) -> Parsed<OpId> {
        match key {
            ItemKey::Lambda { item, body } if is_reserved(item) => {
                mistake(body.offset, format!("`{item}` cannot name an item. Write `item => ..`"))
            }
            ItemKey::Lambda { item, body } => {
                self.items.push((item.to_owned(), input));
                let key = self.lower(body);
                self.items.pop();
                key
            }
            // `attribute='a.b'` is `item => item.a.b`.
            ItemKey::Attribute(Expr { kind: ExprKind::Str(names) | ExprKind::Int(names), offset, .. }) => {
                let item = self.push(Op::Item(input), *offset)?;
                names.split('.').try_fold(item, |of, name| self.push(Op::Field(of, name.into()), *offset))
            }
            ItemKey::Attribute(other) => mistake(
                other.offset,
                "`attribute` takes a field's name in quotes. For anything else, write `item => ..`",
            ),
            ItemKey::Filter { filter, offset } => {
                let item = self.push(Op::Item(input), offset)?;
                self.push(Op::Filter { filter, input: item, key: None, argument: None }, offset)
            }
        }
    }

    fn call(&mut self, path: &RustPath, exprs: &[Expr], offset: usize) -> Parsed<Op> {
        path.names.iter().try_for_each(|name| rust_name(name, offset).map(drop))?;
        let (mut arguments, mut computed) = (Vec::new(), Vec::new());
        for expr in exprs {
            match self.place(expr)? {
                Some((root, members)) => arguments.push(Argument::Place(root, members)),
                None => {
                    computed.push(self.lower(expr)?);
                    arguments.push(Argument::Computed);
                }
            }
        }
        self.output.calls.push(Call { path: path.clone(), arguments });
        Ok(Op::Call { number: self.output.calls.len() - 1, arguments: computed.into() })
    }

    /// The root and the fields of `expr`, if it only reads fields of `this` or of the holder.
    fn place(&self, expr: &Expr) -> Parsed<Option<(Root, Vec<Member>)>> {
        let (of, member) = match &expr.kind {
            ExprKind::Field(of, name) if !self.scope.is_ref(expr) => (of, Member::Named(rust_name(name, expr.offset)?)),
            ExprKind::Position(of, position) => (of, Member::Position(*position)),
            _ => return Ok(self.scope.root(expr).map(|root| (root, Vec::new()))),
        };
        if self.scope.is_newtype_value(expr) {
            return Ok(Some((Root::Holder, vec![member])));
        }
        Ok(self.place(of)?.map(|(root, members)| (root, [members, vec![member]].concat())))
    }
}

/// The lexer takes some words that Rust does not, such as `_` and `x²`.
fn rust_name(name: &str, offset: usize) -> Parsed<String> {
    let has_start = name.starts_with(unicode_ident::is_xid_start) || name.starts_with('_') && name != "_";
    if has_start && name.chars().all(unicode_ident::is_xid_continue) {
        Ok(name.to_owned())
    } else {
        mistake(offset, format!("`{name}` is not a Rust name"))
    }
}

/// The pattern of a `matches`. The error is what to tell the user.
#[cfg(feature = "regex")]
pub fn regex(source: &str) -> Result<Pattern, String> {
    super::pattern::translate(source).map_err(|problem| format!("bad regex: {problem}"))
}

#[cfg(not(feature = "regex"))]
pub fn regex(_source: &str) -> Result<Pattern, String> {
    Err("`matches` needs the `regex` feature of baml-schema".to_owned())
}
