//! From an expression's tree to its operations.

use super::{Argument, Call, Op, Root, Rules, This};
use crate::errors::suggestion;
use crate::expr::{Expr, Kind, Operator, Parsed, Relation, mistake};
use proc_macro2::{Span, TokenStream};
use quote::{format_ident, quote};
use syn::{Ident, Index, Member};

/// Keeps the compile-time check of one constraint well inside the compiler's step limit.
const MAX_OPS: usize = 4096;

pub(super) struct Lowering<'a> {
    rules: &'a Rules,
    this: &'a This,
    has_super: bool,
    span: Span,
    /// The names that enclosing filters give their items, with those filters' inputs.
    pub items: Vec<(String, u16)>,
    pub ops: Vec<(Op, u16)>,
    pub calls: Vec<Call>,
}

/// The runtime's enums have the same variant names as the parser's.
pub(super) fn variant(value: impl std::fmt::Debug) -> Ident {
    format_ident!("{}", format!("{value:?}"))
}

pub(super) fn optional(id: Option<u16>) -> TokenStream {
    id.map_or(quote!(__baml::None), |id| quote!(__baml::Some(#id)))
}

impl<'a> Lowering<'a> {
    pub fn new(rules: &'a Rules, this: &'a This, has_super: bool, span: Span) -> Self {
        Lowering { rules, this, has_super, span, items: Vec::new(), ops: Vec::new(), calls: Vec::new() }
    }

    /// Adds the variant of the runtime's `Op` that `op` spells.
    pub fn push(&mut self, op: TokenStream, offset: usize) -> Parsed<u16> {
        self.push_op(Op::Written(quote!(__baml::Op::#op)), offset)
    }

    fn push_op(&mut self, op: Op, offset: usize) -> Parsed<u16> {
        if self.ops.len() == MAX_OPS {
            return mistake(offset, format!("the expression has more than {MAX_OPS} parts. Bind a long list as a ref"));
        }
        self.ops.push((op, offset as u16));
        Ok(self.ops.len() as u16 - 1)
    }

    fn lower_all(&mut self, exprs: &[Expr]) -> Parsed<Vec<u16>> {
        exprs.iter().map(|expr| self.lower(expr)).collect()
    }

    pub fn lower(&mut self, expr: &Expr) -> Parsed<u16> {
        let op = match &expr.kind {
            Kind::Name(name) => self.name(name, expr.offset)?,
            Kind::None => quote!(None),
            Kind::Bool(value) => quote!(Bool(#value)),
            Kind::Int(digits) => {
                digits.parse::<i128>().map_or_else(|_| quote!(BigInt(#digits)), |value| quote!(Int(#value)))
            }
            Kind::Float(value) => quote!(Float(#value)),
            Kind::Str(text) => quote!(Str(#text)),
            Kind::List(items) => self.lower_all(items).map(|ids| quote!(List(&[#(#ids),*])))?,
            Kind::Template(pieces) => self.lower_all(pieces).map(|ids| quote!(Template(&[#(#ids),*])))?,
            Kind::Field(_, name) if self.is_ref(expr) => quote!(Ref(#name)),
            // Operators see a newtype as its value already.
            Kind::Field(of, _) | Kind::Position(of, _) if self.is_newtype_value(expr) => return self.lower(of),
            Kind::Field(of, name) => self.lower(of).map(|of| quote!(Field(#of, #name)))?,
            Kind::Position(of, position) => {
                let name = position.to_string();
                self.lower(of).map(|of| quote!(Field(#of, #name)))?
            }
            Kind::Index(of, index) => {
                let (of, index) = (self.lower(of)?, self.lower(index)?);
                quote!(Index(#of, #index))
            }
            Kind::Slice(of, bounds) => {
                let of = self.lower(of)?;
                let [start, end, step] = bounds
                    .each_ref()
                    .map(|bound| bound.as_ref().map(|bound| self.lower(bound)).transpose().map(optional));
                let (start, end, step) = (start?, end?, step?);
                quote!(Slice { of: #of, start: #start, end: #end, step: #step })
            }
            Kind::Not(operand) => self.lower(operand).map(|operand| quote!(Not(#operand)))?,
            Kind::Negate(operand) => self.lower(operand).map(|operand| quote!(Negate(#operand)))?,
            Kind::IsNone(operand) => self.lower(operand).map(|operand| quote!(IsNone(#operand)))?,
            Kind::Binary(operator, a, b) => {
                let (name, a, b) = (variant(operator), self.lower(a)?, self.lower(b)?);
                match operator {
                    Operator::Or | Operator::Xor | Operator::And => quote!(Logic(__baml::Logic::#name, #a, #b)),
                    Operator::Concat => quote!(Concat(#a, #b)),
                    _ => quote!(Arithmetic(__baml::Arithmetic::#name, #a, #b)),
                }
            }
            Kind::Chain(first, rest) => return self.chain(first, rest),
            Kind::If { then, condition, otherwise } => {
                let (then, condition, otherwise) = (self.lower(then)?, self.lower(condition)?, self.lower(otherwise)?);
                quote!(If { condition: #condition, then: #then, otherwise: #otherwise })
            }
            Kind::Filter(input, name, arguments) => self.filter(input, name, arguments, expr.offset)?,
            Kind::Call(path, arguments) => return self.call(path, arguments, expr.offset),
        };
        self.push(op, expr.offset)
    }

    fn name(&self, name: &str, offset: usize) -> Parsed<TokenStream> {
        if let Some((_, input)) = self.items.iter().rev().find(|(item, _)| item == name) {
            return Ok(quote!(Item(#input)));
        }
        let holder = if self.has_super { "super" } else { "this" };
        match name {
            "this" => Ok(quote!(This)),
            "super" if self.has_super => Ok(quote!(Super)),
            "super" => mistake(
                offset,
                "`super` is a field's holder, and this constraint is on the holder itself. Write `this`",
            ),
            _ if self.rules.refs.iter().any(|known| known == name) => Ok(quote!(Ref(#name))),
            _ if self.rules.fields.iter().any(|known| known == name) => {
                mistake(offset, format!("unknown name `{name}`. Did you mean `{holder}.{name}`?"))
            }
            "self" | "value" => mistake(offset, format!("unknown name `{name}`. Did you mean `this`?")),
            "null" => mistake(offset, "unknown name `null`. Did you mean `none`?"),
            _ => {
                let known = self.rules.refs.iter().chain(self.items.iter().map(|(item, _)| item)).map(String::as_str);
                let advice = match suggestion(name, known.chain(["this", "super", "true", "false", "none"])) {
                    none if none.is_empty() => {
                        format!(". Quote a string, or declare an outside value with `#[baml(refs({name} = \"Type\"))]`")
                    }
                    suggestion => suggestion,
                };
                mistake(offset, format!("unknown name `{name}`{advice}"))
            }
        }
    }

    fn root(&self, expr: &Expr) -> Option<Root> {
        match (&expr.kind, self.this) {
            (Kind::Name(name), This::Whole) if name == "this" => Some(Root::Holder),
            (Kind::Name(name), _) if name == "this" => Some(Root::This),
            (Kind::Name(name), _) if name == "super" && self.has_super => Some(Root::Holder),
            _ => None,
        }
    }

    /// Whether `expr` is the holder itself, or a newtype's `this`.
    fn is_holder(&self, expr: &Expr) -> bool {
        self.root(expr).is_some_and(|root| root == Root::Holder || matches!(self.this, This::Inner(_)))
    }

    fn is_ref(&self, expr: &Expr) -> bool {
        matches!(&expr.kind, Kind::Field(of, name) if self.is_holder(of) && self.rules.refs.contains(name))
    }

    fn is_newtype_value(&self, expr: &Expr) -> bool {
        match (&expr.kind, self.this) {
            // An enum's own constraint is on none of its variants.
            (_, This::Whole) if !self.has_super => false,
            (Kind::Position(of, 0), _) => self.rules.is_newtype && self.is_holder(of),
            (Kind::Field(of, name), This::Inner(Member::Named(inner))) => self.is_holder(of) && inner == name,
            _ => false,
        }
    }

    /// `a < b < c` is `a < b and b < c`, with one `b`.
    fn chain(&mut self, first: &Expr, rest: &[(Relation, usize, Expr)]) -> Parsed<u16> {
        let (mut left, mut whole) = (self.lower(first)?, None);
        for (relation, offset, operand) in rest {
            let (name, right) = (variant(relation), self.lower(operand)?);
            let mut link = match relation {
                Relation::In | Relation::NotIn => self.push(quote!(In { item: #left, within: #right }), *offset)?,
                _ => self.push(quote!(Compare(__baml::Comparison::#name, #left, #right)), *offset)?,
            };
            if *relation == Relation::NotIn {
                link = self.push(quote!(Not(#link)), *offset)?;
            }
            if let Some(earlier) = whole {
                link = self.push(quote!(Logic(__baml::Logic::And, #earlier, #link)), *offset)?;
            }
            (left, whole) = (right, Some(link));
        }
        Ok(whole.unwrap_or(left))
    }

    fn call(&mut self, path: &[String], exprs: &[Expr], offset: usize) -> Parsed<u16> {
        let leading_colon = path[0].is_empty().then(|| syn::Token![::](self.span));
        let segments = path
            .iter()
            .filter(|name| !name.is_empty())
            .map(|name| self.ident(name, offset).map(syn::PathSegment::from));
        let path = syn::Path { leading_colon, segments: segments.collect::<Parsed<_>>()? };
        let (mut arguments, mut computed) = (Vec::new(), Vec::new());
        for expr in exprs {
            let place = self.place(expr)?;
            if place.is_none() {
                computed.push(self.lower(expr)?);
            }
            arguments.push(place.map_or(Argument::Computed, |(root, members)| Argument::Place(root, members)));
        }
        self.calls.push(Call { path, arguments });
        self.push_op(Op::Call { number: self.calls.len() - 1, arguments: computed }, offset)
    }

    fn place(&self, expr: &Expr) -> Parsed<Option<(Root, Vec<Member>)>> {
        let (of, member) = match &expr.kind {
            Kind::Field(of, name) if !self.is_ref(expr) => (of, Member::Named(self.ident(name, expr.offset)?)),
            Kind::Position(of, index) => (of, Member::Unnamed(Index { index: *index, span: self.span })),
            _ => return Ok(self.root(expr).map(|root| (root, Vec::new()))),
        };
        if self.is_newtype_value(expr) {
            return Ok(Some((Root::Holder, vec![member])));
        }
        Ok(self.place(of)?.map(|(root, members)| (root, [members, vec![member]].concat())))
    }

    /// It carries the attribute's span, so that rustc's errors about it land there.
    fn ident(&self, name: &str, offset: usize) -> Parsed<Ident> {
        if matches!(name, "self" | "Self" | "super" | "crate") {
            return Ok(Ident::new(name, self.span));
        }
        match syn::parse_str::<Ident>(name).or_else(|_| syn::parse_str(&format!("r#{name}"))) {
            Ok(mut ident) => {
                ident.set_span(self.span);
                Ok(ident)
            }
            Err(_) => mistake(offset, format!("`{name}` is not a Rust name")),
        }
    }
}
