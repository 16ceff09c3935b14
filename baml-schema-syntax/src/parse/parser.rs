//! A recursive-descent parser with Jinja's precedence, and `xor` between `or` and `and`.

use super::call::RustPath;
use super::lexer::{Token, token};
use super::mistake::{Parsed, mistake};
use super::tree::{Expr, ExprKind, FilterArgument, Label, Operator, Relation};
use crate::op::{Arithmetic, Comparison, Logic};

/// Offsets are stored in 16 bits.
const MAX_BYTES: usize = u16::MAX as usize;
/// How deep brackets and prefixes may nest.
const MAX_NESTING: usize = 32;

/// Binary operators from the loosest. `not` and the comparisons lie between `and` and `+`.
const LEVELS: [&[(&str, Operator)]; 7] = [
    &[("or", Operator::Logic(Logic::Or))],
    &[("xor", Operator::Logic(Logic::Xor))],
    &[("and", Operator::Logic(Logic::And))],
    &[("+", Operator::Arithmetic(Arithmetic::Add)), ("-", Operator::Arithmetic(Arithmetic::Subtract))],
    &[("~", Operator::Concat)],
    &[
        ("*", Operator::Arithmetic(Arithmetic::Multiply)),
        ("/", Operator::Arithmetic(Arithmetic::Divide)),
        ("//", Operator::Arithmetic(Arithmetic::FloorDivide)),
        ("%", Operator::Arithmetic(Arithmetic::Remainder)),
    ],
    &[("**", Operator::Arithmetic(Arithmetic::Power))],
];
/// The level of `+` and `-`.
const SUMS: usize = 3;

const RELATIONS: [(&str, Relation); 8] = [
    ("==", Relation::Compare(Comparison::Equal)),
    ("!=", Relation::Compare(Comparison::NotEqual)),
    ("<", Relation::Compare(Comparison::Less)),
    ("<=", Relation::Compare(Comparison::LessOrEqual)),
    (">", Relation::Compare(Comparison::Greater)),
    (">=", Relation::Compare(Comparison::GreaterOrEqual)),
    ("in", Relation::In),
    ("not", Relation::NotIn),
];

const OPERATOR_WORDS: [&str; 8] = ["and", "or", "xor", "not", "in", "is", "if", "else"];

pub fn is_reserved(name: &str) -> bool {
    OPERATOR_WORDS.contains(&name) || constant(name).is_some() || matches!(name, "this" | "super")
}

fn constant(word: &str) -> Option<ExprKind> {
    match word {
        "true" | "True" => Some(ExprKind::Bool(true)),
        "false" | "False" => Some(ExprKind::Bool(false)),
        "none" | "None" => Some(ExprKind::None),
        _ => None,
    }
}

pub fn parse_expression(source: &str) -> Parsed<Expr> {
    let mut parser = Parser::new(source, 0)?;
    let expr = parser.expression()?;
    if parser.token == Token::End { Ok(expr) } else { parser.expected("an operator or the end") }
}

/// Text in which `{expression}` stands for a value, and a doubled brace for itself.
pub fn parse_message(source: &str) -> Parsed<Expr> {
    let (mut pieces, mut text, mut at) = (Vec::new(), String::new(), 0);
    require_size(source)?;
    while let Some(c) = source[at..].chars().next() {
        let is_doubled = source[at..].starts_with("{{") || source[at..].starts_with("}}");
        if c == '{' && !is_doubled {
            pieces.push(Expr::new(ExprKind::Str(std::mem::take(&mut text)), at)?);
            let mut parser = Parser::new(source, at + 1)?;
            pieces.push(parser.expression()?);
            if !parser.is("}") {
                return parser.expected_with("`}`", ". Write `{{` for a plain brace");
            }
            at = parser.end;
        } else {
            text.push(c);
            at += c.len_utf8() + usize::from(is_doubled);
        }
    }
    pieces.push(Expr::new(ExprKind::Str(text), at)?);
    Expr::new(ExprKind::Template(pieces), 0)
}

fn require_size(source: &str) -> Parsed<()> {
    if source.len() > MAX_BYTES { mistake(0, format!("this is longer than {MAX_BYTES} bytes")) } else { Ok(()) }
}

#[derive(Clone)]
struct Parser<'a> {
    source: &'a str,
    token: Token,
    /// The offsets of `token`.
    at: usize,
    end: usize,
    nesting: usize,
}

impl<'a> Parser<'a> {
    fn new(source: &'a str, from: usize) -> Parsed<Self> {
        require_size(source)?;
        let (at, token, end) = token(source, from, false)?;
        Ok(Parser { source, token, at, end, nesting: 0 })
    }

    fn advance(&mut self) -> Parsed<Token> {
        let (at, next, end) = token(self.source, self.end, self.is("."))?;
        (self.at, self.end) = (at, end);
        Ok(std::mem::replace(&mut self.token, next))
    }

    fn is(&self, text: &str) -> bool {
        match &self.token {
            Token::Symbol(symbol) => *symbol == text,
            Token::Word(word) => word == text,
            _ => false,
        }
    }

    fn eat(&mut self, text: &str) -> Parsed<bool> {
        if self.is(text) { self.advance().map(|_| true) } else { Ok(false) }
    }

    fn require(&mut self, text: &str) -> Parsed<()> {
        if self.eat(text)? { Ok(()) } else { self.expected(&format!("`{text}`")) }
    }

    fn expected<T>(&self, what: &str) -> Parsed<T> {
        self.expected_with(what, "")
    }

    fn expected_with<T>(&self, what: &str, advice: &str) -> Parsed<T> {
        match self.token {
            Token::Symbol("=") => mistake(self.at, "write `==` to compare"),
            Token::End => mistake(self.at, format!("expected {what}, found the end{advice}")),
            _ => mistake(self.at, format!("expected {what}, found `{}`{advice}", &self.source[self.at..self.end])),
        }
    }

    fn word(&mut self, what: &str) -> Parsed<String> {
        let Token::Word(word) = self.token.clone() else { return self.expected(what) };
        self.advance().map(|_| word)
    }

    fn nested(&mut self, parse: fn(&mut Self) -> Parsed<Expr>) -> Parsed<Expr> {
        if self.nesting == MAX_NESTING {
            return mistake(self.at, format!("the expression is nested more than {MAX_NESTING} levels deep"));
        }
        self.nesting += 1;
        let expr = parse(self);
        self.nesting -= 1;
        expr
    }

    fn expression(&mut self) -> Parsed<Expr> {
        self.nested(|parser| {
            let (then, at) = (parser.binary(0)?, parser.at);
            if !parser.eat("if")? {
                return Ok(then);
            }
            let condition = parser.binary(0)?.into();
            parser.require("else")?;
            Expr::new(ExprKind::If { then: then.into(), condition, otherwise: parser.expression()?.into() }, at)
        })
    }

    fn binary(&mut self, level: usize) -> Parsed<Expr> {
        let operand = |parser: &mut Self| match level + 1 {
            SUMS => parser.negation(),
            next if next == LEVELS.len() => parser.filtered(),
            next => parser.binary(next),
        };
        let mut left = operand(self)?;
        while let Some((_, operator)) = LEVELS[level].iter().find(|(text, _)| self.is(text)) {
            let at = self.at;
            self.advance()?;
            left = Expr::new(ExprKind::Binary(*operator, left.into(), operand(self)?.into()), at)?;
        }
        Ok(left)
    }

    fn negation(&mut self) -> Parsed<Expr> {
        let at = self.at;
        if self.eat("not")? {
            return Expr::new(ExprKind::Not(self.nested(Self::negation)?.into()), at);
        }
        let (first, mut rest) = (self.binary(SUMS)?, Vec::new());
        while let Some((_, relation)) = RELATIONS.iter().find(|(text, _)| self.is(text)) {
            let at = self.at;
            self.advance()?;
            if *relation == Relation::NotIn {
                self.require("in")?;
            }
            rest.push((*relation, at, self.binary(SUMS)?));
        }
        if rest.is_empty() { Ok(first) } else { Expr::new(ExprKind::Chain(first.into(), rest), at) }
    }

    fn filtered(&mut self) -> Parsed<Expr> {
        let mut expr = self.signed()?;
        loop {
            let at = self.at;
            expr = if self.eat("|")? {
                let (at, name) = (self.at, self.word("a filter's name")?);
                let arguments = if self.eat("(")? { self.separated(")", Self::argument)? } else { Vec::new() };
                self.postfix(Expr::new(ExprKind::Filter(expr.into(), name, arguments), at)?)?
            } else if self.eat("is")? {
                let is_negated = self.eat("not")?;
                if !self.eat("none")? && !self.eat("None")? {
                    return self.expected_with("`none`", ". No other test follows `is`");
                }
                let test = Expr::new(ExprKind::IsNone(expr.into()), at)?;
                if is_negated { Expr::new(ExprKind::Not(test.into()), at)? } else { test }
            } else {
                return Ok(expr);
            };
        }
    }

    fn signed(&mut self) -> Parsed<Expr> {
        let at = self.at;
        if self.eat("-")? {
            return Expr::new(ExprKind::Negate(self.nested(Self::signed)?.into()), at);
        }
        let primary = self.primary()?;
        self.postfix(primary)
    }

    fn postfix(&mut self, mut expr: Expr) -> Parsed<Expr> {
        loop {
            let at = self.at;
            expr = if self.eat(".")? {
                self.member(expr)?
            } else if self.eat("[")? {
                Expr::new(self.subscript(expr)?, at)?
            } else {
                return Ok(expr);
            };
        }
    }

    fn member(&mut self, of: Expr) -> Parsed<Expr> {
        let at = self.at;
        if let Token::Int(digits) = &self.token
            && let Ok(position) = digits.parse()
        {
            self.advance()?;
            return Expr::new(ExprKind::Position(of.into(), position), at);
        }
        let name = self.word("a field's name")?;
        if self.is("(") {
            return mistake(
                at,
                "there are no methods. Use a filter, as in `this|length`, or call a Rust function, as in `path::to::check(this)`",
            );
        }
        Expr::new(ExprKind::Field(of.into(), name), at)
    }

    fn subscript(&mut self, of: Expr) -> Parsed<ExprKind> {
        let (mut bounds, mut colons) = ([None, None, None], 0);
        while !self.is("]") {
            let step = usize::from(self.is(":")) + 2 * usize::from(self.is("::"));
            if step > 0 && colons + step <= 2 {
                self.advance()?;
                colons += step;
            } else if bounds[colons].is_none() {
                bounds[colons] = Some(Box::new(self.expression()?));
            } else {
                return self.expected("`]`");
            }
        }
        let kind = match bounds {
            [Some(index), ..] if colons == 0 => ExprKind::Index(of.into(), index),
            _ if colons == 0 => return self.expected("an index"),
            bounds => ExprKind::Slice(of.into(), bounds),
        };
        self.advance().map(|_| kind)
    }

    fn primary(&mut self) -> Parsed<Expr> {
        let at = self.at;
        let kind = match &self.token {
            Token::Int(digits) => ExprKind::Int(digits.clone()),
            Token::Float(value) => ExprKind::Float(*value),
            Token::Str(text) => ExprKind::Str(text.clone()),
            Token::Word(word) if !OPERATOR_WORDS.contains(&&**word) => return Expr::new(self.name_or_call()?, at),
            Token::Symbol("::") => return Expr::new(self.name_or_call()?, at),
            Token::Symbol("[") => {
                self.advance()?;
                return Expr::new(ExprKind::List(self.separated("]", Self::expression)?), at);
            }
            Token::Symbol("(") => {
                self.advance()?;
                let inner = self.expression()?;
                if self.eat(",")? {
                    // A tuple is a list.
                    let items = [inner].into_iter().chain(self.separated(")", Self::expression)?);
                    return Expr::new(ExprKind::List(items.collect()), at);
                }
                return self.require(")").map(|()| inner);
            }
            _ => return self.expected("a value"),
        };
        self.advance()?;
        Expr::new(kind, at)
    }

    fn name_or_call(&mut self) -> Parsed<ExprKind> {
        let is_absolute = self.is("::");
        let mut path = if is_absolute { Vec::new() } else { vec![self.word("a name")?] };
        // In `this[from::2]` the colons belong to the slice.
        while self.is("::") && matches!(token(self.source, self.end, false), Ok((_, Token::Word(_), _))) {
            self.advance()?;
            path.push(self.word("a name")?);
        }
        match &path[..] {
            [] => self.expected("a value"),
            _ if self.eat("(")? => {
                Ok(ExprKind::Call(RustPath { is_absolute, names: path }, self.separated(")", Self::expression)?))
            }
            [name] if !is_absolute => Ok(constant(name).unwrap_or_else(|| ExprKind::Name(name.clone()))),
            _ => Ok(ExprKind::Path(RustPath { is_absolute, names: path })),
        }
    }

    fn argument(&mut self) -> Parsed<FilterArgument> {
        let mut ahead = self.clone();
        let label = match ahead.advance()? {
            Token::Word(name) if ahead.eat("=")? => Label::Keyword(name),
            Token::Word(name) if ahead.eat("=>")? => Label::Item(name),
            _ => Label::None,
        };
        if label != Label::None {
            *self = ahead;
        }
        Ok(FilterArgument { label, value: self.expression()? })
    }

    /// Items with commas between them, up to `close`.
    fn separated<T>(&mut self, close: &str, item: fn(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut items = Vec::new();
        while !self.eat(close)? {
            items.push(item(self)?);
            if !self.eat(",")? && !self.is(close) {
                return self.expected(&format!("`,` or `{close}`"));
            }
        }
        Ok(items)
    }
}
