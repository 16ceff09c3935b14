//! Small questions about Rust syntax.

use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use syn::{Attribute, Expr, ExprLit, GenericArgument, Ident, Lit, LitStr, Meta, PathArguments, PathSegment, Type};

/// Whether any identifier in `tokens` is sought.
pub fn mentions(tokens: TokenStream, is_sought: &dyn Fn(&Ident) -> bool) -> bool {
    tokens.into_iter().any(|token| match token {
        TokenTree::Ident(ident) => is_sought(&ident),
        TokenTree::Group(group) => mentions(group.stream(), is_sought),
        _ => false,
    })
}

/// An expression from a `macro_rules!` fragment comes in an invisible group.
pub fn ungrouped(expr: &Expr) -> &Expr {
    if let Expr::Group(group) = expr { ungrouped(&group.expr) } else { expr }
}

pub fn string(expr: &Expr) -> Option<&LitStr> {
    if let Expr::Lit(ExprLit { lit: Lit::Str(text), .. }) = ungrouped(expr) { Some(text) } else { None }
}

/// Whether two types are written alike.
pub fn is_same_type(a: &Type, b: &Type) -> bool {
    without_spaces(a) == without_spaces(b)
}

pub fn without_spaces(tokens: &dyn ToTokens) -> String {
    tokens.to_token_stream().to_string().split_whitespace().collect()
}

/// The last segment of a path type, such as `Vec<T>`.
pub fn outermost(ty: &Type) -> Option<&PathSegment> {
    match ty {
        Type::Group(group) => outermost(&group.elem),
        Type::Path(path) => path.path.segments.last(),
        _ => None,
    }
}

/// The doc comment's fragments. One may be a macro call, such as `include_str!`.
pub fn doc_comment(attributes: &[Attribute]) -> Vec<Expr> {
    let fragment = |attribute: &Attribute| match &attribute.meta {
        Meta::NameValue(doc) if doc.path.is_ident("doc") => Some(doc.value.clone()),
        _ => None,
    };
    attributes.iter().filter_map(fragment).collect()
}

pub fn is_packed(attributes: &[Attribute]) -> bool {
    let lists = attributes
        .iter()
        .filter(|attribute| attribute.path().is_ident("repr"))
        .filter_map(|repr| repr.meta.require_list().ok());
    lists.flat_map(|list| list.tokens.clone()).any(|token| token.to_string() == "packed")
}

/// The `T` of a type that is written as `name<T>`.
pub fn argument_of<'a>(ty: &'a Type, name: &str) -> Option<&'a Type> {
    let PathArguments::AngleBracketed(arguments) = &outermost(ty).filter(|last| last.ident == name)?.arguments else {
        return None;
    };
    if let Some(GenericArgument::Type(inner)) = arguments.args.first() { Some(inner) } else { None }
}
