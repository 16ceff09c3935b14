//! A parsed constraint or `bind`, with its Rust calls as syntax that can be emitted.
//!
//! Types are checked later, by `const` code that can see into other declarations.

use crate::errors::Errors;
use baml_schema_syntax::parse::{self, Expression, Scope};
use baml_schema_syntax::{Op, OpId};
use proc_macro2::Span;
use syn::{Ident, LitStr, Member};

pub use parse::Root;

pub type Argument = parse::Argument<Member>;

pub struct Rule {
    pub source: LitStr,
    /// With the index of its first operation.
    pub message: Option<(LitStr, OpId)>,
    pub ops: Vec<Op>,
    pub offsets: Vec<u16>,
    pub this: This,
    pub path: Vec<Descent>,
    pub warning: bool,
    pub calls: Vec<Call>,
    /// Its number among the declaration's rules, which picks its callers.
    pub number: usize,
}

/// One step from a field to the values that a constraint is on.
#[derive(Clone, Copy)]
pub enum Descent {
    Each,
    Keys,
}

/// Where generated code finds `this`.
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

impl Rule {
    /// A rule on the whole value, or `None` after its mistakes are reported.
    pub fn parse(
        source: LitStr,
        message: Option<LitStr>,
        scope: &Scope,
        number: usize,
        errors: &mut Errors,
    ) -> Option<Rule> {
        match Expression::parse(&source.value(), message.as_ref().map(LitStr::value).as_deref(), scope) {
            Ok(Expression { ops, offsets, message_start, calls }) => Some(Rule {
                calls: calls.into_iter().map(|call| Call::new(call, source.span())).collect(),
                source,
                message: message.zip(message_start),
                ops,
                offsets,
                this: This::Whole,
                path: Vec::new(),
                warning: false,
                number,
            }),
            Err(mistakes) => {
                for (text, mistake) in
                    Some(source).zip(mistakes.in_source).into_iter().chain(message.zip(mistakes.in_message))
                {
                    errors.add(text.span(), mistake.render(&text.value()));
                }
                None
            }
        }
    }

    pub fn span(&self) -> Span {
        self.source.span()
    }
}

impl Call {
    /// Its names carry the attribute's span, so that rustc's errors about them land there.
    fn new(call: parse::Call, span: Span) -> Call {
        let ident = |name: &str| match name {
            "self" | "Self" | "super" | "crate" => Ident::new(name, span),
            _ => Ident::new_raw(name, span),
        };
        let member = |member: &parse::Member| match member {
            parse::Member::Named(name) => Member::Named(ident(name)),
            parse::Member::Position(index) => Member::Unnamed(syn::Index { index: *index, span }),
        };
        let argument = |argument: &parse::Argument| match argument {
            parse::Argument::Place(root, members) => Argument::Place(*root, members.iter().map(member).collect()),
            parse::Argument::Computed => Argument::Computed,
        };
        let leading_colon = call.is_absolute.then(|| syn::Token![::](span));
        let segments = call.path.iter().map(|name| syn::PathSegment::from(ident(name))).collect();
        Call { path: syn::Path { leading_colon, segments }, arguments: call.arguments.iter().map(argument).collect() }
    }
}
