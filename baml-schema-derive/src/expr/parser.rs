//! A recursive-descent parser with Jinja's precedence, and `xor` between `or` and `and`.

use super::lexer::{Token, token};
use super::{Argument, Expr, Kind, Label, Operator, Parsed, Relation, mistake};

/// Offsets are stored in 16 bits.
const MAX_BYTES: usize = u16::MAX as usize;
/// How deep brackets and prefixes may nest, and how tall a chain of operators may grow.
const MAX_NESTING: usize = 32;
const MAX_HEIGHT: usize = 128;

/// Binary operators from the loosest. `not` and the comparisons lie between `and` and `+`.
const LEVELS: [&[(&str, Operator)]; 7] = [
    &[("or", Operator::Or)],
    &[("xor", Operator::Xor)],
    &[("and", Operator::And)],
    &[("+", Operator::Add), ("-", Operator::Subtract)],
    &[("~", Operator::Concat)],
    &[("*", Operator::Multiply), ("/", Operator::Divide), ("//", Operator::FloorDivide), ("%", Operator::Remainder)],
    &[("**", Operator::Power)],
];
const SUMS: usize = 3;

const RELATIONS: [(&str, Relation); 8] = [
    ("==", Relation::Equal),
    ("!=", Relation::NotEqual),
    ("<", Relation::Less),
    ("<=", Relation::LessOrEqual),
    (">", Relation::Greater),
    (">=", Relation::GreaterOrEqual),
    ("in", Relation::In),
    ("not", Relation::NotIn),
];

const OPERATOR_WORDS: [&str; 8] = ["and", "or", "xor", "not", "in", "is", "if", "else"];

pub fn is_reserved(name: &str) -> bool {
    OPERATOR_WORDS.contains(&name) || constant(name).is_some() || matches!(name, "this" | "super")
}

fn constant(word: &str) -> Option<Kind> {
    match word {
        "true" | "True" => Some(Kind::Bool(true)),
        "false" | "False" => Some(Kind::Bool(false)),
        "none" | "None" => Some(Kind::None),
        _ => None,
    }
}

pub fn parse(source: &str) -> Parsed<Expr> {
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
            pieces.push(node(Kind::Str(std::mem::take(&mut text)), at)?);
            let mut parser = Parser::new(source, at + 1)?;
            pieces.push(parser.expression()?);
            if !parser.is("}") {
                return parser.expected("`}`. Write `{{` for a plain brace");
            }
            at = parser.end;
        } else {
            text.push(c);
            at += c.len_utf8() + usize::from(is_doubled);
        }
    }
    pieces.push(node(Kind::Str(text), at)?);
    node(Kind::Template(pieces), 0)
}

fn require_size(source: &str) -> Parsed<()> {
    if source.len() > MAX_BYTES { mistake(0, format!("this is longer than {MAX_BYTES} bytes")) } else { Ok(()) }
}

fn node(kind: Kind, offset: usize) -> Parsed<Expr> {
    let links = if let Kind::Chain(_, rest) = &kind { rest.len() } else { 1 };
    let height = links + kind.operands().iter().map(|operand| operand.height).max().unwrap_or(0);
    if height > MAX_HEIGHT {
        return mistake(
            offset,
            format!("the expression is more than {MAX_HEIGHT} operations deep. Split it into several constraints"),
        );
    }
    Ok(Expr { kind, offset, height })
}

#[derive(Clone)]
struct Parser<'a> {
    source: &'a str,
    token: Token,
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
        let (what, advice) =
            what.split_once(". ").map_or((what, String::new()), |(what, advice)| (what, format!(". {advice}")));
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
            node(Kind::If { then: then.into(), condition, otherwise: parser.expression()?.into() }, at)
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
            left = node(Kind::Binary(*operator, left.into(), operand(self)?.into()), at)?;
        }
        Ok(left)
    }

    fn negation(&mut self) -> Parsed<Expr> {
        let at = self.at;
        if self.eat("not")? {
            return node(Kind::Not(self.nested(Self::negation)?.into()), at);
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
        if rest.is_empty() { Ok(first) } else { node(Kind::Chain(first.into(), rest), at) }
    }

    fn filtered(&mut self) -> Parsed<Expr> {
        let mut expr = self.signed()?;
        loop {
            let at = self.at;
            expr = if self.eat("|")? {
                let (at, name) = (self.at, self.word("a filter's name")?);
                let arguments = if self.eat("(")? { self.separated(")", Self::argument)? } else { Vec::new() };
                self.postfix(node(Kind::Filter(expr.into(), name, arguments), at)?)?
            } else if self.eat("is")? {
                let is_negated = self.eat("not")?;
                if !self.eat("none")? && !self.eat("None")? {
                    return self.expected("`none`. No other test follows `is`");
                }
                let test = node(Kind::IsNone(expr.into()), at)?;
                if is_negated { node(Kind::Not(test.into()), at)? } else { test }
            } else {
                return Ok(expr);
            };
        }
    }

    fn signed(&mut self) -> Parsed<Expr> {
        let at = self.at;
        if self.eat("-")? {
            return node(Kind::Negate(self.nested(Self::signed)?.into()), at);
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
                node(self.subscript(expr)?, at)?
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
            return node(Kind::Position(of.into(), position), at);
        }
        let name = self.word("a field's name")?;
        if self.is("(") {
            return mistake(
                at,
                "there are no methods. Use a filter, as in `this|length`, or call a Rust function, as in `path::to::check(this)`",
            );
        }
        node(Kind::Field(of.into(), name), at)
    }

    fn subscript(&mut self, of: Expr) -> Parsed<Kind> {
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
            [Some(index), ..] if colons == 0 => Kind::Index(of.into(), index),
            _ if colons == 0 => return self.expected("an index"),
            bounds => Kind::Slice(of.into(), bounds),
        };
        self.advance().map(|_| kind)
    }

    fn primary(&mut self) -> Parsed<Expr> {
        let at = self.at;
        let kind = match &self.token {
            Token::Int(digits) => Kind::Int(digits.clone()),
            Token::Float(value) => Kind::Float(*value),
            Token::Str(text) => Kind::Str(text.clone()),
            Token::Word(word) if !OPERATOR_WORDS.contains(&&**word) => return node(self.name_or_call()?, at),
            Token::Symbol("::") => return node(self.name_or_call()?, at),
            Token::Symbol("[") => {
                self.advance()?;
                return node(Kind::List(self.separated("]", Self::expression)?), at);
            }
            Token::Symbol("(") => {
                self.advance()?;
                let inner = self.expression()?;
                if self.eat(",")? {
                    // A tuple is a list.
                    let items = [inner].into_iter().chain(self.separated(")", Self::expression)?);
                    return node(Kind::List(items.collect()), at);
                }
                return self.require(")").map(|()| inner);
            }
            _ => return self.expected("a value"),
        };
        self.advance()?;
        node(kind, at)
    }

    fn name_or_call(&mut self) -> Parsed<Kind> {
        let at = self.at;
        let mut path = vec![if self.is("::") { String::new() } else { self.word("a name")? }];
        // In `this[from::2]` the colons belong to the slice.
        while self.is("::") && matches!(token(self.source, self.end, false), Ok((_, Token::Word(_), _))) {
            self.advance()?;
            path.push(self.word("a name")?);
        }
        match &path[..] {
            [root] if root.is_empty() => self.expected("a value"),
            _ if self.eat("(")? => Ok(Kind::Call(path, self.separated(")", Self::expression)?)),
            [name] => Ok(constant(name).unwrap_or_else(|| Kind::Name(name.clone()))),
            _ => mistake(
                at,
                "a Rust path can only be called, so put a constant in a function. A variant is a string, such as 'Red'",
            ),
        }
    }

    fn argument(&mut self) -> Parsed<Argument> {
        let mut ahead = self.clone();
        let label = match ahead.advance()? {
            Token::Word(name) if ahead.eat("=")? => Label::Keyword(name),
            Token::Word(name) if ahead.eat("=>")? => Label::Item(name),
            _ => Label::None,
        };
        if label != Label::None {
            *self = ahead;
        }
        Ok(Argument { label, value: self.expression()? })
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
