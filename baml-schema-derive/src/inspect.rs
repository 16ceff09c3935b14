//! Small questions about Rust syntax.

use proc_macro2::{TokenStream, TokenTree};
use syn::{Attribute, Expr, GenericArgument, Ident, Meta, PathArguments, PathSegment, Type};

/// Whether any identifier in `tokens` is sought.
pub fn mentions(tokens: TokenStream, is_sought: &dyn Fn(&Ident) -> bool) -> bool {
    tokens.into_iter().any(|token| match token {
        TokenTree::Ident(ident) => is_sought(&ident),
        TokenTree::Group(group) => mentions(group.stream(), is_sought),
        _ => false,
    })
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
