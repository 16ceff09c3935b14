//! The filters, and the arguments that each takes.

use super::lower::{Lowering, optional};
use crate::errors::suggestion;
use crate::expr::{Argument, Expr, Kind, Label, Parsed, is_reserved, mistake};
use proc_macro2::TokenStream;
use quote::{format_ident, quote};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Takes {
    No,
    Maybe,
    Must,
}

use Takes::{Maybe, Must, No};

/// The name, the runtime's name, whether it takes `attribute=` or `item =>`, and whether it takes a value.
const FILTERS: [(&str, &str, Takes, Takes); 27] = [
    ("length", "Length", No, No),
    ("matches", "", No, Must),
    ("regex_match", "", No, Must),
    ("contains", "", No, Must),
    ("startswith", "StartsWith", No, Must),
    ("endswith", "EndsWith", No, Must),
    ("lower", "Lower", No, No),
    ("upper", "Upper", No, No),
    ("trim", "Trim", No, No),
    ("abs", "Abs", No, No),
    ("round", "Round", No, Maybe),
    ("min", "Min", Maybe, No),
    ("max", "Max", Maybe, No),
    ("sum", "Sum", Maybe, No),
    ("unique", "Unique", Maybe, No),
    ("sort", "Sort", Maybe, No),
    ("first", "First", No, No),
    ("last", "Last", No, No),
    ("join", "Join", Maybe, Maybe),
    ("keys", "Keys", No, No),
    ("values", "Values", No, No),
    ("default", "Default", No, Must),
    ("map", "Map", Must, No),
    ("flatmap", "FlatMap", Maybe, No),
    ("select", "Select", Must, No),
    ("all", "All", Maybe, No),
    ("any", "Any", Maybe, No),
];

impl Lowering<'_> {
    pub(super) fn filter(
        &mut self,
        input: &Expr,
        name: &str,
        arguments: &[Argument],
        offset: usize,
    ) -> Parsed<TokenStream> {
        let Some(&(_, runtime_name, takes_key, takes_value)) = FILTERS.iter().find(|filter| filter.0 == name) else {
            return mistake(offset, unknown(name));
        };
        let input = self.lower(input)?;
        let (mut key, mut value, mut order) = (None, None, Order::default());
        for Argument { label, value: expr } in arguments {
            let (wants_key, wants_value) = (takes_key != No && key.is_none(), takes_value != No && value.is_none());
            let keyword = if let Label::Keyword(keyword) = label { keyword.as_str() } else { "" };
            match (label, keyword, &expr.kind) {
                (Label::Item(item), ..) if wants_key => key = Some(self.lambda(item, input, expr)?),
                (_, "attribute", _) if wants_key => key = Some(self.attribute(input, expr)?),
                (Label::None, _, Kind::Str(text)) if wants_key && name == "map" => {
                    key = Some(self.filter_or_attribute(input, text, expr)?)
                }
                (Label::None, _, Kind::Str(_)) if wants_key && matches!(name, "flatmap" | "sum") => {
                    key = Some(self.attribute(input, expr)?)
                }
                (Label::None, ..) if wants_value => value = Some(expr),
                (_, "precision", _) if wants_value && name == "round" => value = Some(expr),
                (_, "reverse", Kind::Bool(flag)) if name == "sort" => order.reverse = *flag,
                (_, "case_sensitive", Kind::Bool(flag)) if name == "sort" => order.case_sensitive = *flag,
                (_, "case_sensitive", Kind::Bool(true)) if name == "unique" => {}
                _ => return mistake(expr.offset, usage(name, takes_key, takes_value)),
            }
        }
        if takes_key == Must && key.is_none() || takes_value == Must && value.is_none() {
            return mistake(offset, usage(name, takes_key, takes_value));
        }
        if let ("matches" | "regex_match", Some(pattern)) = (name, value) {
            return regex(pattern).map(|pattern| quote!(Matches(#input, #pattern)));
        }
        let value = value.map(|value| self.lower(value)).transpose()?;
        if let ("contains", Some(item)) = (name, value) {
            return Ok(quote!(In { item: #item, within: #input }));
        }
        Ok(applied(runtime_name, input, key, value, order))
    }

    fn lambda(&mut self, item: &str, input: u16, body: &Expr) -> Parsed<u16> {
        if is_reserved(item) {
            return mistake(body.offset, format!("`{item}` cannot name an item. Write `item => ..`"));
        }
        self.items.push((item.to_owned(), input));
        let key = self.lower(body);
        self.items.pop();
        key
    }

    /// `attribute='a.b'` is `item => item.a.b`.
    fn attribute(&mut self, input: u16, path: &Expr) -> Parsed<u16> {
        let (Kind::Str(names) | Kind::Int(names)) = &path.kind else {
            return mistake(
                path.offset,
                "`attribute` takes a field's name in quotes. For anything else, write `item => ..`",
            );
        };
        let item = self.push(quote!(Item(#input)), path.offset)?;
        names.split('.').try_fold(item, |of, name| self.push(quote!(Field(#of, #name)), path.offset))
    }

    /// `map('lower')` applies that filter, as in Jinja. Any other name is a field's.
    fn filter_or_attribute(&mut self, input: u16, name: &str, path: &Expr) -> Parsed<u16> {
        let Some((_, filter, ..)) =
            FILTERS.iter().find(|filter| filter.0 == name && filter.2 != Must && filter.3 != Must)
        else {
            return self.attribute(input, path);
        };
        let item = self.push(quote!(Item(#input)), path.offset)?;
        self.push(applied(filter, item, None, None, Order::default()), path.offset)
    }
}

/// The options of `sort`.
#[derive(Default)]
struct Order {
    reverse: bool,
    case_sensitive: bool,
}

fn applied(runtime_name: &str, input: u16, key: Option<u16>, value: Option<u16>, order: Order) -> TokenStream {
    let (filter, key, value) = (format_ident!("{runtime_name}"), optional(key), optional(value));
    let Order { reverse, case_sensitive } = order;
    let options = (runtime_name == "Sort").then(|| quote!({ reverse: #reverse, case_sensitive: #case_sensitive }));
    quote!(Filter { filter: __baml::Filter::#filter #options, input: #input, key: #key, argument: #value })
}

fn unknown(name: &str) -> String {
    let (meant, names) =
        (if matches!(name, "len" | "count" | "size") { "length" } else { name }, FILTERS.map(|row| row.0));
    match suggestion(meant, names) {
        none if none.is_empty() => format!(
            "unknown filter `{name}`. The filters are {}. For anything else, call a Rust function",
            names.join(", ")
        ),
        suggestion => format!("unknown filter `{name}`{suggestion}"),
    }
}

fn usage(name: &str, takes_key: Takes, takes_value: Takes) -> String {
    let takes = match (takes_key, takes_value) {
        _ if name == "sort" => "`attribute='x'` or `item => ..`, `reverse=true` and `case_sensitive=true`",
        (No, No) => "no arguments",
        (No, Must) => "one argument",
        (No, Maybe) => "at most one argument",
        (_, No) => "`attribute='x'` or `item => ..`",
        _ => "a separator, and `attribute='x'` or `item => ..`",
    };
    format!("`{name}` takes {takes}")
}

#[cfg(feature = "regex")]
fn regex(pattern: &Expr) -> Parsed<TokenStream> {
    let Kind::Str(source) = &pattern.kind else {
        return mistake(
            pattern.offset,
            "a regex must be a string literal, so that it can be checked now and built once",
        );
    };
    let super::pattern::Pattern { rust, ecma } = super::pattern::translate(source)
        .or_else(|problem| mistake(pattern.offset, format!("bad regex: {problem}")))?;
    let ecma = ecma.map_or(quote!(__baml::None), |ecma| quote!(__baml::Some(#ecma)));
    Ok(quote!(__baml::Pattern { rust: #rust, ecma: #ecma }))
}

#[cfg(not(feature = "regex"))]
fn regex(pattern: &Expr) -> Parsed<TokenStream> {
    mistake(pattern.offset, "`matches` needs the `regex` feature of baml-schema")
}
