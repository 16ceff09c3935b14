//! `#[baml(..)]`

use super::options::{Namespace, Options};
use super::setting::{Flag, Settings, settings};
use super::values::{
    Assignments, ConstantText, Constraint, Keywords, Literal, Located, Nested, Normalize, OptionalValue, PathName,
    RustValue, TypeName,
};
use crate::case::Case;
use syn::LitStr;

settings! {
    pub struct OnType {
        pub description: Option<ConstantText>,
        pub constraint: Vec<Constraint>,
        pub name: Option<LitStr>,
        pub rename_all: Option<Located<Case>>,
        pub rename_all_fields: Option<Located<Case>>,
        pub deny_unknown_fields: Flag,
        pub default: Option<OptionalValue<RustValue>>,
        pub inline: Flag,
        pub tag: Option<LitStr>,
        pub content: Option<LitStr>,
        pub untagged: Flag,
        pub literal: Option<Located<Literal>>,
        pub refs: Vec<Assignments<TypeName>>,
        pub via: Option<TypeName>,
        pub via_str: Flag,
        pub format: Option<LitStr>,
        pub as_int: Flag,
        pub read_other_attributes: Flag,
        pub no_json_form: Flag,
        pub bound: Option<LitStr>,
        pub crate_: Option<PathName>,
        ..annotations: Annotations
    }
}

settings! {
    pub struct OnVariant {
        pub description: Option<ConstantText>,
        pub constraint: Vec<Constraint>,
        pub alias: Option<LitStr>,
        pub skip: Flag,
        pub rename_all: Option<Located<Case>>,
        pub untagged: Flag,
        pub other: Flag,
    }
}

settings! {
    pub struct OnField {
        pub description: Option<ConstantText>,
        pub constraint: Vec<Constraint>,
        pub alias: Option<LitStr>,
        pub skip: Flag,
        pub default: Option<OptionalValue<RustValue>>,
        pub flatten: Flag,
        pub via: Option<TypeName>,
        pub via_str: Flag,
        pub format: Option<LitStr>,
        pub via_serde: Option<OptionalValue<TypeName>>,
        pub dynamic: Option<LitStr>,
        pub required: Flag,
        pub normalize: Option<Located<Normalize>>,
        pub compute: Option<LitStr>,
        pub each: Vec<Nested>,
        pub keys: Vec<Nested>,
        pub bind: Vec<Assignments<LitStr>>,
        ..annotations: Annotations
    }
}

settings! {
    /// What a type and a field both take.
    pub struct Annotations {
        pub title: Option<LitStr>,
        pub example: Vec<RustValue>,
        pub keyword: Vec<Keywords>,
        pub show_default: Flag,
    }
}

const NAMESPACE: Namespace = Namespace { name: "baml", irrelevant: &[], advice };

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

fn advice(key: &str, place: &str) -> Option<String> {
    let renaming = if place == OnType::PLACE { "`name = \"..\"`" } else { "`alias = \"..\"`" };
    let instead = match key {
        "rename" | "name" | "alias" => renaming,
        "assert" | "validate" => "`constraint = \"..\"`",
        "check" | "warning" | "message" => "`constraint(\"..\", message = \"..\", warning)`",
        "code" => "`constraint(\"..\", code = \"..\")`",
        "with" => "`via = WireType`, `via_str` or `via_serde`",
        "examples" => "`example = value`, once for each",
        "deprecated" => "Rust's own `#[deprecated]`",
        "trim" | "lower" | "upper" => "`normalize(trim, lower)` on a field",
        "transparent" => "`inline`",
        _ => {
            let homes = [home::<OnType>(key), home::<OnVariant>(key), home::<OnField>(key)];
            let homes: Vec<_> = homes.into_iter().flatten().collect();
            return (!homes.is_empty()).then(|| format!("`{key}` goes on {}, not on {place}", homes.join(" or ")));
        }
    };
    Some(format!("there is no `{key}` on {place}. Write {instead}"))
}

/// The place of `T`, if it has this key.
fn home<T: Options>(key: &str) -> Option<&'static str> {
    <dyn Settings>::get(&mut T::default(), key).map(|_| T::PLACE)
}
