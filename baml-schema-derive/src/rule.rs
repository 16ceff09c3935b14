//! A parsed constraint, `bind` or `compute`, with its Rust calls as syntax that can be emitted.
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
    pub code: Option<LitStr>,
    pub calls: Vec<Call>,
    pub constants: Vec<syn::Path>,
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
            Ok(Expression { ops, offsets, message_start, calls, constants }) => Some(Rule {
                calls: calls.into_iter().map(|call| Call::new(call, source.span())).collect(),
                constants: constants.iter().map(|path| rust_path(path, source.span())).collect(),
                source,
                message: message.zip(message_start),
                ops,
                offsets,
                this: This::Whole,
                path: Vec::new(),
                warning: false,
                code: None,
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

    /// For a rule whose `this` is the holder: the holder's fields that it names.
    pub fn fields_read(&self) -> impl Iterator<Item = String> {
        let in_ops = self.ops.iter().filter_map(|op| match op {
            Op::Field(of, name) if matches!(self.ops[usize::from(*of)], Op::This | Op::Super) => Some(name.to_string()),
            _ => None,
        });
        in_ops.chain(self.places().filter_map(|members| match members.first()? {
            Member::Named(name) => Some(syn::ext::IdentExt::unraw(name).to_string()),
            Member::Unnamed(_) => None,
        }))
    }

    /// The field paths that it lends to Rust functions.
    pub fn places(&self) -> impl Iterator<Item = &[Member]> {
        let arguments = self.calls.iter().flat_map(|call| &call.arguments);
        arguments
            .filter_map(|argument| if let Argument::Place(_, members) = argument { Some(&members[..]) } else { None })
    }
}

impl Call {
    fn new(call: parse::Call, span: Span) -> Call {
        let member = |member: &parse::Member| match member {
            parse::Member::Named(name) => Member::Named(ident(name, span)),
            parse::Member::Position(index) => Member::Unnamed(syn::Index { index: *index, span }),
        };
        let argument = |argument: &parse::Argument| match argument {
            parse::Argument::Place(root, members) => Argument::Place(*root, members.iter().map(member).collect()),
            parse::Argument::Computed => Argument::Computed,
        };
        Call { path: rust_path(&call.path, span), arguments: call.arguments.iter().map(argument).collect() }
    }
}

fn rust_path(path: &parse::RustPath, span: Span) -> syn::Path {
    let segments = path.names.iter().map(|name| syn::PathSegment::from(ident(name, span))).collect();
    syn::Path { leading_colon: path.is_absolute.then(|| syn::Token![::](span)), segments }
}

/// It carries the attribute's span, so that rustc's errors about it land there.
fn ident(name: &str, span: Span) -> Ident {
    match name {
        "self" | "Self" | "super" | "crate" => Ident::new(name, span),
        _ => Ident::new_raw(name, span),
    }
}
