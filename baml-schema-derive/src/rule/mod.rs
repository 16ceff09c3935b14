//! Resolves the names in an expression, and flattens it into the operations that the runtime evaluates.
//!
//! Types are checked later, by `const` code that can see into other declarations.

mod filters;
mod lower;
#[cfg(feature = "regex")]
mod pattern;

use crate::attr::values::Constraint;
use crate::errors::Errors;
use crate::expr::{self, Expr, Parsed};
use lower::Lowering;
use proc_macro2::{Span, TokenStream};
use syn::ext::IdentExt;
use syn::{LitStr, Member};

pub struct Rule {
    pub source: LitStr,
    /// With the index of its first operation.
    pub message: Option<(LitStr, u16)>,
    /// Each with its offset in the source.
    pub ops: Vec<(Op, u16)>,
    pub this: This,
    pub path: Vec<Descent>,
    pub warning: bool,
    pub calls: Vec<Call>,
    /// Its number among the declaration's rules, which picks its callers.
    pub number: usize,
}

pub enum Op {
    Written(TokenStream),
    /// Needs its function's signature, which depends on where the definition is emitted.
    Call {
        number: usize,
        arguments: Vec<u16>,
    },
}

#[derive(Clone, Copy, Debug)]
pub enum Descent {
    Each,
    Keys,
}

/// What `this` is.
#[derive(Clone)]
pub enum This {
    /// The struct, enum or variant.
    Whole,
    /// The value inside a newtype.
    Inner(Member),
    /// A field, or its items or keys.
    Field(Member),
}

pub struct Call {
    pub path: syn::Path,
    pub arguments: Vec<Argument>,
}

pub enum Argument {
    /// Fields of `this` or of the holder, as Rust sees them.
    Place(Root, Vec<Member>),
    Computed,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Root {
    This,
    Holder,
}

/// Compiles the rules of one declaration.
pub struct Rules {
    refs: Vec<String>,
    /// Those of the current struct or variant, for suggestions.
    fields: Vec<String>,
    is_newtype: bool,
    count: usize,
}

impl Rule {
    pub fn span(&self) -> Span {
        self.source.span()
    }
}

impl Rules {
    pub fn new(refs: Vec<String>) -> Rules {
        Rules { refs, fields: Vec::new(), is_newtype: false, count: 0 }
    }

    pub fn enter(&mut self, fields: &syn::Fields, is_newtype: bool) {
        self.fields = fields.iter().filter_map(|field| Some(field.ident.as_ref()?.unraw().to_string())).collect();
        self.is_newtype = is_newtype;
    }

    /// `path` is given for a field's constraints, which alone have a `super`.
    pub fn constraints(
        &mut self,
        constraints: Vec<Constraint>,
        this: This,
        path: Option<&[Descent]>,
        errors: &mut Errors,
    ) -> Vec<Rule> {
        let compile = |constraint: Constraint| {
            let mut rule =
                self.compile(&constraint.source, constraint.message.as_ref(), &this, path.is_some(), errors)?;
            (rule.path, rule.warning) = (path.unwrap_or_default().to_vec(), constraint.warning);
            Some(rule)
        };
        constraints.into_iter().filter_map(compile).collect()
    }

    pub fn bind(&mut self, source: &LitStr, errors: &mut Errors) -> Option<Rule> {
        self.compile(source, None, &This::Whole, true, errors)
    }

    fn compile(
        &mut self,
        source: &LitStr,
        message: Option<&LitStr>,
        this: &This,
        has_super: bool,
        errors: &mut Errors,
    ) -> Option<Rule> {
        self.count += 1;
        let mut lowering = Lowering::new(self, this, has_super, source.span());
        let mut add = |text: &LitStr, parse: fn(&str) -> Parsed<Expr>| {
            let (first_op, value) = (lowering.ops.len() as u16, text.value());
            let lowered = parse(&value).and_then(|expr| lowering.lower(&expr));
            lowered
                .map(|_| (text.clone(), first_op))
                .map_err(|mistake| errors.add(text.span(), mistake.render(&value)))
                .ok()
        };
        let (test, message) = (add(source, expr::parse), message.map(|message| add(message, expr::parse_message)));
        Some(Rule {
            source: test?.0,
            message: message.map_or(Some(None), |message| message.map(Some))?,
            ops: lowering.ops,
            calls: lowering.calls,
            this: this.clone(),
            path: Vec::new(),
            warning: false,
            number: self.count,
        })
    }
}
