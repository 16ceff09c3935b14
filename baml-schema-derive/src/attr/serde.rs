//! `#[serde(..)]`. An attribute that is not listed here is refused, so that none is ignored in silence.

use super::options::{Namespace, Options};
use super::setting::{Flag, settings};
use super::values::{BothWays, CustomCode, OptionalValue, PathName, TypeName};
use crate::case::Case;
use syn::LitStr;

settings! {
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
}

settings! {
    pub struct OnVariant {
        pub rename: Option<BothWays<String>>,
        pub alias: Vec<String>,
        pub rename_all: Option<BothWays<Case>>,
        pub skip: Flag,
        pub skip_serializing: Flag,
        pub skip_deserializing: Flag,
        pub other: Flag,
        pub untagged: Flag,
    }
}

settings! {
    pub struct OnField {
        pub rename: Option<BothWays<String>>,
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
}

const NAMESPACE: Namespace =
    Namespace { name: "serde", irrelevant: &["bound", "borrow", "crate", "expecting"], advice };

impl Options for OnType {
    const NAMESPACE: &Namespace = &NAMESPACE;
    const PLACE: &str = "a type";
}

impl Options for OnVariant {
    const NAMESPACE: &Namespace = &NAMESPACE;
    const PLACE: &str = "a variant";
}

impl Options for OnField {
    const NAMESPACE: &Namespace = &NAMESPACE;
    const PLACE: &str = "a field";
}

fn advice(key: &str, _place: &str) -> Option<String> {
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
