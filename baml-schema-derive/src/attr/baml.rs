//! `#[baml(..)]`

use super::options::Options;
use super::values::{
    Assignments, ConstantText, Constraint, Keywords, Literal, Nested, Normalize, OptionalValue, PathName, RustValue,
    TypeName,
};
use crate::case::Case;
use darling::FromMeta;
use darling::util::{Flag, SpannedValue};
use syn::LitStr;

#[derive(FromMeta, Default)]
pub struct OnType {
    pub description: Option<ConstantText>,
    #[darling(multiple)]
    pub constraint: Vec<Constraint>,
    pub name: Option<LitStr>,
    pub rename_all: Option<SpannedValue<Case>>,
    pub rename_all_fields: Option<SpannedValue<Case>>,
    pub deny_unknown_fields: Flag,
    pub default: Option<OptionalValue<RustValue>>,
    pub inline: Flag,
    pub tag: Option<LitStr>,
    pub content: Option<LitStr>,
    pub untagged: Flag,
    pub literal: Option<SpannedValue<Literal>>,
    #[darling(multiple)]
    pub refs: Vec<Assignments<TypeName>>,
    pub via: Option<TypeName>,
    pub via_str: Flag,
    pub format: Option<LitStr>,
    pub title: Option<LitStr>,
    #[darling(multiple)]
    pub example: Vec<RustValue>,
    #[darling(multiple)]
    pub keyword: Vec<Keywords>,
    pub show_default: Flag,
    pub as_int: Flag,
    pub read_other_attributes: Flag,
    pub no_json_form: Flag,
    pub bound: Option<LitStr>,
    #[darling(rename = "crate")]
    pub crate_path: Option<PathName>,
}

#[derive(FromMeta, Default)]
pub struct OnVariant {
    pub description: Option<ConstantText>,
    #[darling(multiple)]
    pub constraint: Vec<Constraint>,
    pub alias: Option<LitStr>,
    pub skip: Flag,
    pub rename_all: Option<SpannedValue<Case>>,
    pub untagged: Flag,
    pub other: Flag,
}

#[derive(FromMeta, Default)]
pub struct OnField {
    pub description: Option<ConstantText>,
    #[darling(multiple)]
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
    pub normalize: Option<SpannedValue<Normalize>>,
    pub compute: Option<LitStr>,
    pub title: Option<LitStr>,
    #[darling(multiple)]
    pub example: Vec<RustValue>,
    #[darling(multiple)]
    pub keyword: Vec<Keywords>,
    pub show_default: Flag,
    #[darling(multiple)]
    pub each: Vec<Nested>,
    #[darling(multiple)]
    pub keys: Vec<Nested>,
    #[darling(multiple)]
    pub bind: Vec<Assignments<LitStr>>,
}

macro_rules! options {
    ($($options:ty, $place:literal: $($key:ident)*;)*) => {$(
        impl Options for $options {
            const NAMESPACE: &str = "baml";
            const PLACE: &str = $place;
            const KEYS: &[&str] = &["description", "constraint", $(stringify!($key)),*];

            fn advice(key: &str) -> Option<String> {
                advice(key, $place)
            }
        }
    )*};
}

options! {
    OnType, "a type": name rename_all rename_all_fields deny_unknown_fields default inline tag content untagged
        literal refs via via_str format title example keyword show_default as_int read_other_attributes no_json_form
        bound crate;
    OnVariant, "a variant": alias skip rename_all untagged other;
    OnField, "a field": alias skip default flatten via via_str via_serde format dynamic required normalize compute title
        example keyword show_default each keys bind;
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
            let places =
                [(OnType::PLACE, OnType::KEYS), (OnVariant::PLACE, OnVariant::KEYS), (OnField::PLACE, OnField::KEYS)];
            let homes: Vec<_> =
                places.iter().filter(|(_, keys)| keys.contains(&key)).map(|(place, _)| *place).collect();
            return (!homes.is_empty()).then(|| format!("`{key}` goes on {}, not on {place}", homes.join(" or ")));
        }
    };
    Some(format!("there is no `{key}` on {place}. Write {instead}"))
}
