//! Attributes as they are written.

pub mod baml;
pub mod serde;
pub mod values;

use crate::errors::Errors;
use baml_schema_syntax::parse::suggestion;
use darling::FromMeta;
use darling::ast::NestedMeta;
use syn::spanned::Spanned;
use syn::{Attribute, Expr, Meta};

/// The attributes that one namespace allows on one kind of item.
pub trait Options: FromMeta + Default {
    const NAMESPACE: &str;
    /// Such as "a field".
    const PLACE: &str;
    const KEYS: &[&str];
    /// Keys that have no bearing on the wire form.
    const IRRELEVANT: &[&str] = &[];

    /// What to say of a key that is not among `KEYS`, beyond its spelling.
    fn advice(key: &str) -> Option<String>;
}

/// Reads what it can: a bad item is reported and left out, so that the rest are still checked.
pub fn read<T: Options>(attributes: &[Attribute], errors: &mut Errors) -> T {
    let mut good: Vec<NestedMeta> = Vec::new();
    for attribute in attributes.iter().filter(|attribute| attribute.path().is_ident(T::NAMESPACE)) {
        let items = attribute.meta.require_list().and_then(|list| NestedMeta::parse_meta_list(list.tokens.clone()));
        let items = items.map_err(|error| syn::Error::new(error.span(), format!("{error}. {QUOTE_HINT}")));
        let is_irrelevant = |item: &NestedMeta| matches!(item, NestedMeta::Meta(meta) if T::IRRELEVANT.iter().any(|key| meta.path().is_ident(key)));
        for item in errors.keep(items).into_iter().flatten().filter(|item| !is_irrelevant(item)) {
            good.push(item);
            if errors.keep(check_last::<T>(&good)).is_none() {
                good.pop();
            }
        }
    }
    T::from_list(&good).unwrap_or_default()
}

const QUOTE_HINT: &str = "Attributes are written as `#[baml(key = value)]`, and a type with `<` in it is quoted";

fn check_last<T: Options>(items: &[NestedMeta]) -> syn::Result<()> {
    let path = match items.last() {
        Some(NestedMeta::Meta(meta)) => meta.path(),
        Some(NestedMeta::NameValueInvalidExpr(meta)) => {
            return Err(syn::Error::new(meta.path.span(), format!("cannot read this value. {QUOTE_HINT}")));
        }
        other => return Err(syn::Error::new(other.span(), "expected an attribute, such as `description = \"..\"`")),
    };
    let key = darling::util::path_to_string(path);
    if !T::KEYS.contains(&&*key) {
        let problem = T::advice(&key).unwrap_or_else(|| {
            format!(
                "unknown `{}` attribute `{key}` on {}{}",
                T::NAMESPACE,
                T::PLACE,
                suggestion(&key, T::KEYS.iter().copied()).unwrap_or_default()
            )
        });
        return Err(syn::Error::new(path.span(), problem));
    }
    let whole = T::from_list(&items[items.len() - 1..]).map(drop).and_then(|()| {
        T::from_list(items).map(drop).map_err(|_| darling::Error::custom("given twice. Remove one").with_span(path))
    });
    whole.map_err(|error| {
        let problems = syn::Error::from(error).into_iter();
        let reworded = problems.map(|problem| syn::Error::new(problem.span(), reword(&key, &problem.to_string())));
        reworded
            .reduce(|mut all, next| {
                all.combine(next);
                all
            })
            .unwrap_or_else(|| syn::Error::new(path.span(), key))
    })
}

/// darling says what it did not expect, and a user needs to know what to write.
fn reword(key: &str, problem: &str) -> String {
    let form = match key {
        _ if !problem.starts_with("Unexpected") => return format!("`{key}`: {problem}"),
        "skip"
        | "skip_serializing"
        | "skip_deserializing"
        | "flatten"
        | "inline"
        | "transparent"
        | "untagged"
        | "other"
        | "deny_unknown_fields"
        | "via_str"
        | "no_json_form" => {
            return format!("`{key}` takes no value. Write it alone");
        }
        "constraint" => "(\"..\", message = \"..\", warning)",
        "each" | "keys" => "(constraint = \"..\")",
        "refs" => "(name = \"Type\")",
        "bind" => "(name = \"expression\")",
        "via" => " = WireType",
        "default" => " = value",
        _ => " = \"..\"",
    };
    format!("`{key}` is written `{key}{form}`")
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
