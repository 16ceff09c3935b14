//! The filters, and the arguments that each takes.

use super::mistake::{Parsed, mistake, suggestion};
use super::tree::{Expr, ExprKind, FilterArgument, Label};
use crate::op::{FORMATS, Filter};
use Takes::{Maybe, Must, No};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Takes {
    No,
    Maybe,
    Must,
}

/// The operation that a filter's name stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Meaning {
    Filter(Filter),
    Matches,
    Contains,
}

#[derive(Clone, Copy)]
pub struct Signature {
    name: &'static str,
    meaning: Meaning,
    /// `attribute=` or `item =>`
    key: Takes,
    value: Takes,
}

const fn filter(filter: Filter, key: Takes, value: Takes) -> Signature {
    Signature { name: filter.name(), meaning: Meaning::Filter(filter), key, value }
}

const SIGNATURES: [Signature; 30] = [
    filter(Filter::Length, No, No),
    filter(Filter::ByteLength, No, No),
    Signature { name: "matches", meaning: Meaning::Matches, key: No, value: Must },
    Signature { name: "regex_match", meaning: Meaning::Matches, key: No, value: Must },
    Signature { name: "contains", meaning: Meaning::Contains, key: No, value: Must },
    filter(Filter::HasFormat, No, Must),
    filter(Filter::ClosestSubstringMatch, No, Must),
    filter(Filter::StartsWith, No, Must),
    filter(Filter::EndsWith, No, Must),
    filter(Filter::Lower, No, No),
    filter(Filter::Upper, No, No),
    filter(Filter::Trim, No, No),
    filter(Filter::Abs, No, No),
    filter(Filter::Round, No, Maybe),
    filter(Filter::Min, Maybe, No),
    filter(Filter::Max, Maybe, No),
    filter(Filter::Sum, Maybe, No),
    filter(Filter::Unique, Maybe, No),
    filter(Filter::Sort { reverse: false, case_sensitive: false }, Maybe, No),
    filter(Filter::First, No, No),
    filter(Filter::Last, No, No),
    filter(Filter::Join, Maybe, Maybe),
    filter(Filter::Keys, No, No),
    filter(Filter::Values, No, No),
    filter(Filter::Default, No, Must),
    filter(Filter::Map, Must, No),
    filter(Filter::FlatMap, Maybe, No),
    filter(Filter::Select, Must, No),
    filter(Filter::All, Maybe, No),
    filter(Filter::Any, Maybe, No),
];

/// A filter with its arguments, each put to its use.
pub enum Applied<'a> {
    Filter { filter: Filter, key: Option<ItemKey<'a>>, value: Option<&'a Expr> },
    Matches { pattern: &'a Expr },
    Contains { item: &'a Expr },
}

/// What a filter takes from each item.
pub enum ItemKey<'a> {
    /// `item => body`
    Lambda { item: &'a str, body: &'a Expr },
    /// `attribute='a.b'`
    Attribute(&'a Expr),
    /// `map('lower')`
    Filter { filter: Filter, offset: usize },
}

impl Signature {
    pub fn named(name: &str, offset: usize) -> Parsed<Signature> {
        match SIGNATURES.into_iter().find(|signature| signature.name == name) {
            Some(signature) => Ok(signature),
            None => mistake(offset, unknown(name)),
        }
    }

    pub fn apply(self, arguments: &[FilterArgument], offset: usize) -> Parsed<Applied<'_>> {
        let (mut meaning, mut key, mut value) = (self.meaning, None, None);
        for FilterArgument { label, value: expr } in arguments {
            let (wants_key, wants_value) = (self.key != No && key.is_none(), self.value != No && value.is_none());
            let keyword = if let Label::Keyword(keyword) = label { keyword.as_str() } else { "" };
            let filter = if let Meaning::Filter(filter) = &mut meaning { Some(filter) } else { None };
            match (filter, label, keyword, &expr.kind) {
                (_, Label::Item(item), ..) if wants_key => key = Some(ItemKey::Lambda { item, body: expr }),
                (.., "attribute", _) if wants_key => key = Some(ItemKey::Attribute(expr)),
                (Some(Filter::Map), Label::None, _, ExprKind::Str(name)) if wants_key => {
                    key = Some(filter_or_attribute(name, expr))
                }
                (Some(Filter::FlatMap | Filter::Sum), Label::None, _, ExprKind::Str(_)) if wants_key => {
                    key = Some(ItemKey::Attribute(expr))
                }
                (_, Label::None, ..) | (Some(Filter::Round), _, "precision", _) if wants_value => value = Some(expr),
                (Some(Filter::Sort { reverse: option, .. }), _, "reverse", ExprKind::Bool(flag))
                | (Some(Filter::Sort { case_sensitive: option, .. }), _, "case_sensitive", ExprKind::Bool(flag)) => {
                    *option = *flag
                }
                (Some(Filter::Unique), _, "case_sensitive", ExprKind::Bool(true)) => {}
                _ => return mistake(expr.offset, self.usage()),
            }
        }
        let is_complete = (self.key != Must || key.is_some()) && (self.value != Must || value.is_some());
        match (meaning, value) {
            (Meaning::Filter(filter @ Filter::HasFormat), Some(format)) => {
                require_format(format).map(|()| Applied::Filter { filter, key, value })
            }
            (Meaning::Filter(filter), _) if is_complete => Ok(Applied::Filter { filter, key, value }),
            (Meaning::Matches, Some(pattern)) => Ok(Applied::Matches { pattern }),
            (Meaning::Contains, Some(item)) => Ok(Applied::Contains { item }),
            _ => mistake(offset, self.usage()),
        }
    }

    fn usage(self) -> String {
        let takes = match (self.meaning, self.key, self.value) {
            (Meaning::Filter(Filter::Sort { .. }), ..) => {
                "`attribute='x'` or `item => ..`, `reverse=true` and `case_sensitive=true`"
            }
            (_, No, No) => "no arguments",
            (_, No, Must) => "one argument",
            (_, No, Maybe) => "at most one argument",
            (_, _, No) => "`attribute='x'` or `item => ..`",
            _ => "a separator, and `attribute='x'` or `item => ..`",
        };
        format!("`{}` takes {takes}", self.name)
    }
}

fn require_format(format: &Expr) -> Parsed<()> {
    let all = || format!(". The formats are {}", FORMATS.join(", "));
    let problem = match &format.kind {
        ExprKind::Str(name) if !FORMATS.contains(&&**name) => {
            let meant = if name == "url" { "uri" } else { name };
            format!("unknown format `{name}`{}", suggestion(meant, FORMATS).unwrap_or_else(all))
        }
        ExprKind::Str(_) if cfg!(feature = "formats") => return Ok(()),
        ExprKind::Str(_) => "`has_format` needs the `formats` feature of baml-schema".to_owned(),
        _ => format!("write the format's name in quotes, as in `has_format('email')`{}", all()),
    };
    mistake(format.offset, problem)
}

/// `map('lower')` applies that filter, as in Jinja. Any other name is a field's.
fn filter_or_attribute<'a>(name: &str, expr: &'a Expr) -> ItemKey<'a> {
    match Signature::named(name, expr.offset) {
        Ok(Signature { meaning: Meaning::Filter(filter), key: No | Maybe, value: No | Maybe, .. }) => {
            ItemKey::Filter { filter, offset: expr.offset }
        }
        _ => ItemKey::Attribute(expr),
    }
}

fn unknown(name: &str) -> String {
    let meant = if matches!(name, "len" | "count" | "size") { "length" } else { name };
    let names = SIGNATURES.map(|signature| signature.name);
    let advice = suggestion(meant, names)
        .unwrap_or_else(|| format!(". The filters are {}. For anything else, call a Rust function", names.join(", ")));
    format!("unknown filter `{name}`{advice}")
}
