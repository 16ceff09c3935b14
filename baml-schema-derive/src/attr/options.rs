//! Reads the items of one namespace, and says what is wrong with each that it cannot.

use super::values::string;
use crate::errors::Errors;
use baml_schema_syntax::parse::suggestion;
use darling::FromMeta;
use darling::ast::NestedMeta;
use darling::util::path_to_string;
use syn::spanned::Spanned;
use syn::{Attribute, Meta};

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

/// Whether the last of `items` can be read, alone and beside the others.
fn check_last<T: Options>(items: &[NestedMeta]) -> syn::Result<()> {
    let meta = match items.last() {
        Some(NestedMeta::Meta(meta)) => meta,
        Some(NestedMeta::NameValueInvalidExpr(meta)) => {
            return Err(syn::Error::new(meta.path.span(), format!("cannot read this value. {QUOTE_HINT}")));
        }
        other => return Err(syn::Error::new(other.span(), "expected an attribute, such as `description = \"..\"`")),
    };
    let (path, key) = (meta.path(), path_to_string(meta.path()));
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
    if let Err(error) = T::from_list(&items[items.len() - 1..]) {
        // darling says what it did not expect, and a user needs to know what to write.
        let reword = |problem: syn::Error| {
            syn::Error::new(problem.span(), if has_form(meta) { format!("`{key}`: {problem}") } else { form(&key) })
        };
        let all = syn::Error::from(error).into_iter().map(reword).reduce(|mut all, next| {
            all.combine(next);
            all
        });
        return Err(all.unwrap_or_else(|| syn::Error::new(path.span(), form(&key))));
    }
    T::from_list(items).map(drop).map_err(|_| syn::Error::new(path.span(), format!("`{key}`: given twice. Remove one")))
}

const FLAGS: [&str; 15] = [
    "skip",
    "skip_serializing",
    "skip_deserializing",
    "flatten",
    "inline",
    "transparent",
    "untagged",
    "other",
    "deny_unknown_fields",
    "via_str",
    "no_json_form",
    "show_default",
    "required",
    "as_int",
    "read_other_attributes",
];

/// What to say of an item that lacks its key's form.
fn form(key: &str) -> String {
    let form = match key {
        _ if FLAGS.contains(&key) => return format!("`{key}` takes no value. Write it alone"),
        "constraint" => "(\"..\", message = \"..\", warning)",
        "each" | "keys" => "(constraint = \"..\")",
        "refs" => "(name = \"Type\")",
        "bind" => "(name = \"expression\")",
        "via" => " = WireType",
        "via_serde" => "` or `via_serde = WireType",
        "default" | "example" => " = value",
        "normalize" => "(trim, lower)",
        _ => " = \"..\"",
    };
    format!("`{key}` is written `{key}{form}`")
}

/// Whether `meta` is written in a form that its key takes, so that any mistake lies in its values.
fn has_form(meta: &Meta) -> bool {
    let key = path_to_string(meta.path());
    let is_text = |meta: &Meta| matches!(meta, Meta::NameValue(pair) if string(&pair.value).is_some());
    let list = match (key.as_str(), meta) {
        (
            "constraint" | "each" | "keys" | "refs" | "bind" | "normalize" | "rename" | "rename_all"
            | "rename_all_fields",
            Meta::List(list),
        ) => list,
        ("constraint" | "keyword", _) | ("default" | "via_serde", Meta::Path(_)) => return true,
        ("each" | "keys" | "refs" | "bind" | "normalize", _) => return false,
        (
            "via"
            | "via_serde"
            | "from"
            | "try_from"
            | "into"
            | "default"
            | "example"
            | "literal"
            | "crate"
            | "skip_serializing_if",
            _,
        ) => {
            return matches!(meta, Meta::NameValue(_));
        }
        (key, _) if key == "warning" || FLAGS.contains(&key) => return matches!(meta, Meta::Path(_)),
        _ => return is_text(meta),
    };
    let is_nested_key = |meta: &Meta| {
        ["constraint", "each", "keys", "message", "code", "warning"].iter().any(|key| meta.path().is_ident(key))
    };
    NestedMeta::parse_meta_list(list.tokens.clone()).into_iter().flatten().all(|item| match (key.as_str(), &item) {
        ("each" | "keys", NestedMeta::Lit(_)) => false,
        ("constraint" | "each" | "keys", NestedMeta::Meta(inner)) => !is_nested_key(inner) || has_form(inner),
        ("bind", NestedMeta::Meta(inner @ Meta::NameValue(_))) => is_text(inner),
        _ => true,
    })
}
