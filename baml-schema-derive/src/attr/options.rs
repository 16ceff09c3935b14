//! Reads the items of one namespace, and says what is wrong with each that it cannot.

use super::item::{Content, Item};
use super::setting::{Mistake, Settings};
use crate::errors::Errors;
use syn::Attribute;

/// The attributes that one namespace allows on one kind of item.
pub trait Options: Settings + Default {
    const NAMESPACE: &Namespace;
    /// Such as "a field".
    const PLACE: &str;
}

pub struct Namespace {
    pub name: &'static str,
    /// Keys that have no bearing on the wire form.
    pub irrelevant: &'static [&'static str],
    /// What to say of a key that a place does not have, beyond its spelling.
    pub advice: fn(key: &str, place: &str) -> Option<String>,
}

const QUOTE_HINT: &str = "Attributes are written as `#[baml(key = value)]`, and a type with `<` in it is quoted";

/// Reads what it can: a bad item is reported and left out, so that the rest are still checked.
pub fn read<T: Options>(attributes: &[Attribute], errors: &mut Errors) -> T {
    let mut options = T::default();
    T::NAMESPACE.read(&mut options, T::PLACE, attributes, errors);
    options
}

impl Namespace {
    fn read(&self, settings: &mut dyn Settings, place: &str, attributes: &[Attribute], errors: &mut Errors) {
        for attribute in attributes.iter().filter(|attribute| attribute.path().is_ident(self.name)) {
            match Item::all_in(attribute) {
                Ok(items) => items.iter().for_each(|item| self.set(settings, place, item, errors)),
                Err(error) => errors.add(error.span(), format!("{error}. {QUOTE_HINT}")),
            }
        }
    }

    fn set(&self, settings: &mut dyn Settings, place: &str, item: &Item, errors: &mut Errors) {
        let key = item.key.as_str();
        match (&item.content, settings.get(key)) {
            (Content::Literal(_), _) => errors.add(item.span, "expected an attribute, such as `description = \"..\"`"),
            (Content::Unreadable, _) => errors.add(item.span, format!("cannot read this value. {QUOTE_HINT}")),
            (_, Some(setting)) => match setting.set(item) {
                Ok(()) => {}
                Err(Mistake::Form(span)) if setting.is_flag() => {
                    errors.add(span, format!("`{key}` takes no value. Write it alone"));
                }
                Err(Mistake::Form(span)) => errors.add(span, format!("`{key}` is written `{key}{}`", form(key))),
                Err(Mistake::Repeated) => errors.add(item.span, format!("`{key}`: given twice. Remove one")),
                Err(Mistake::Value(problems)) => {
                    problems.into_iter().for_each(|problem| errors.add(problem.span(), format!("`{key}`: {problem}")));
                }
            },
            _ if self.irrelevant.contains(&key) => {}
            _ => {
                let unknown =
                    || format!("unknown `{}` attribute `{key}` on {place}{}", self.name, settings.suggestion(key));
                errors.add(item.span, (self.advice)(key, place).unwrap_or_else(unknown));
            }
        }
    }
}

/// What follows a key that takes a value.
fn form(key: &str) -> &'static str {
    match key {
        "constraint" => "(\"..\", message = \"..\", warning)",
        "each" | "keys" => "(constraint = \"..\")",
        "refs" => "(name = \"Type\")",
        "bind" => "(name = \"expression\")",
        "via" => " = WireType",
        "via_serde" => "` or `via_serde = WireType",
        "default" | "example" => " = value",
        "normalize" => "(trim, lower)",
        _ => " = \"..\"",
    }
}
