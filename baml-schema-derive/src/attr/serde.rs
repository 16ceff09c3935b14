//! `#[serde(..)]`. An attribute that is not listed here is refused, so that none is ignored in silence.

use super::options::Options;
use super::values::{BothWays, CustomCode, OptionalValue, PathName, TypeName};
use crate::case::Case;
use darling::FromMeta;
use darling::util::Flag;
use syn::LitStr;

#[derive(FromMeta, Default)]
pub struct OnType {
    pub rename: Option<BothWays<String>>,
    pub rename_all: Option<BothWays<Case>>,
    pub rename_all_fields: Option<BothWays<Case>>,
    pub deny_unknown_fields: Flag,
    pub default: Option<OptionalValue<PathName>>,
    pub tag: Option<LitStr>,
    pub content: Option<LitStr>,
    pub untagged: Flag,
    pub transparent: Flag,
    pub from: Option<TypeName>,
    pub try_from: Option<TypeName>,
    pub into: Option<TypeName>,
}

#[derive(FromMeta, Default)]
pub struct OnVariant {
    pub rename: Option<BothWays<String>>,
    #[darling(multiple)]
    pub alias: Vec<String>,
    pub rename_all: Option<BothWays<Case>>,
    pub skip: Flag,
    pub skip_serializing: Flag,
    pub skip_deserializing: Flag,
    pub other: Flag,
    pub untagged: Flag,
}

#[derive(FromMeta, Default)]
pub struct OnField {
    pub rename: Option<BothWays<String>>,
    #[darling(multiple)]
    pub alias: Vec<String>,
    pub default: Option<OptionalValue<PathName>>,
    pub flatten: Flag,
    pub skip: Flag,
    pub skip_serializing: Flag,
    pub skip_deserializing: Flag,
    pub skip_serializing_if: Option<PathName>,
    pub with: Option<CustomCode>,
    pub serialize_with: Option<CustomCode>,
    pub deserialize_with: Option<CustomCode>,
}

macro_rules! options {
    ($($options:ty, $place:literal: $($key:ident)*;)*) => {$(
        impl Options for $options {
            const NAMESPACE: &str = "serde";
            const PLACE: &str = $place;
            const KEYS: &[&str] = &[$(stringify!($key)),*];
            const IRRELEVANT: &[&str] = &["bound", "borrow", "crate", "expecting"];

            fn advice(key: &str) -> Option<String> {
                advice(key)
            }
        }
    )*};
}

options! {
    OnType, "a type": rename rename_all rename_all_fields deny_unknown_fields default tag content untagged transparent
        from try_from into;
    OnVariant, "a variant": rename alias rename_all skip skip_serializing skip_deserializing other untagged;
    OnField, "a field": rename alias default flatten skip skip_serializing skip_deserializing skip_serializing_if
        with serialize_with deserialize_with;
}

fn advice(key: &str) -> Option<String> {
    let fix = match key {
        "with" | "serialize_with" | "deserialize_with" => {
            "Move it to the variant's field, and state that field's wire type with `#[baml(via = ..)]`"
        }
        "remote" | "getter" => "Put `#[baml(via = ..)]` on the fields that hold the remote type",
        "field_identifier" | "variant_identifier" => "Use a plain enum",
        _ => return None,
    };
    Some(format!("`#[serde({key})]` changes the wire form in a way that no schema can be derived from. {fix}"))
}
