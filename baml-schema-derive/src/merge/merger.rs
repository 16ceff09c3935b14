//! The state of a merge, and the settings that types, variants and fields merge alike.

use super::rules::RuleParser;
use crate::attr::other::Other;
use crate::attr::values::{OptionalValue, PathName, RustValue, TypeName};
use crate::attr::{Flag, baml, serde};
use crate::errors::Errors;
use crate::model::{Conversion, Fill, Skip};
use proc_macro2::Span;
use syn::{Attribute, DeriveInput};

/// What the parts of a declaration need to know of the whole.
pub struct Merger<'a> {
    pub input: &'a DeriveInput,
    pub baml: baml::OnType,
    pub serde: serde::OnType,
    /// Where the type has `show_default`.
    pub show_default: Option<Span>,
    pub rules: RuleParser,
    /// How many fields with `via_serde` there have been.
    pub serde_fields: usize,
    pub errors: &'a mut Errors,
}

impl Merger<'_> {
    /// `ty` is the type of the field that has the attributes.
    pub fn other(&mut self, attributes: &[Attribute], ty: Option<&syn::Type>) -> Other {
        let other = Other::read(attributes, ty, self.baml.read_other_attributes.is_present(), self.errors);
        if let Some(span) = other.required.map(|(_, span)| span).filter(|_| ty.is_none()) {
            self.errors.add(span, "`required` goes on a field");
        }
        if let Some(rule) = other.rules.each.iter().flat_map(|inner| inner.constraint.first()).find(|_| ty.is_none()) {
            self.errors.add(rule.source.span(), "`inner` goes on a field");
        }
        other
    }

    /// Whether the type has a value that its missing fields are taken from.
    pub fn has_default(&self) -> bool {
        self.baml.default.is_some() || self.serde.default.is_some()
    }

    pub fn is_closed(&self) -> bool {
        self.baml.deny_unknown_fields.is_present() || self.serde.deny_unknown_fields.is_present()
    }
}

pub fn fill(baml: Option<OptionalValue<RustValue>>, serde: Option<OptionalValue<PathName>>) -> Option<Fill> {
    let baml = baml.map(|default| default.value.map_or(Fill::Trait, Fill::Value));
    baml.or_else(|| serde.map(|default| default.value.map_or(Fill::Trait, |path| Fill::Function(path.0))))
}

pub fn conversion(via: Option<TypeName>, via_str: Flag, errors: &mut Errors) -> Option<Conversion> {
    if let (Some(_), Some(span)) = (&via, via_str.span()) {
        errors.add(span, "`via` and `via_str` each give the wire form. Keep one");
    }
    via.map(|wire| Conversion::Through(wire.0)).or(via_str.is_present().then_some(Conversion::Text))
}

pub fn skip(when_aliased: bool, always: bool) -> Skip {
    match (always, when_aliased) {
        (true, _) => Skip::Always,
        (false, true) => Skip::WhenAliased,
        (false, false) => Skip::Never,
    }
}
