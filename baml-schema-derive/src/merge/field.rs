//! Fields.

use super::annotations::docs;
use super::cases::Cases;
use super::merger::{Merger, fill, skip};
use crate::attr::other::Crate;
use crate::attr::values::{Assignments, Nested, RustValue};
use crate::attr::{self, baml, serde};
use crate::case::Case;
use crate::inspect::argument_of;
use crate::model::{Conversion, Field, Fill, Name, Omission, Skip};
use crate::rule::{Descent, Rule, This};
use proc_macro2::Span;
use syn::spanned::Spanned;
use syn::{LitStr, Member};

impl Merger<'_> {
    pub fn field(&mut self, input: &syn::Field, member: Member, cases: Cases) -> Field {
        let mistakes = self.errors.count();
        let (mut baml, mut serde): (baml::OnField, serde::OnField) =
            (attr::read(&input.attrs, self.errors), attr::read(&input.attrs, self.errors));
        let other = self.other(&input.attrs, Some(&input.ty));
        if baml.compute.is_some() {
            // serde's attributes say what serde does with the field. Here it is not on the wire at all.
            serde = serde::OnField::default();
        }
        let flatten = baml.flatten.span().or(serde.flatten.span());
        let is_skipped_both_ways = serde.skip_serializing.is_present() && serde.skip_deserializing.is_present();
        let is_skipped_by_us = baml.skip.is_present() || other.skip.is_some() && baml.compute.is_none();
        let skip = skip(is_skipped_by_us, serde.skip.is_present() || is_skipped_both_ways);
        self.report_conflicts_on_field(input, &baml, &serde, skip);
        let via = self.field_conversion(&input.ty, &mut baml, &mut serde);
        self.report_misplaced_on_field(input, &baml, &serde, skip);
        let is_broken = self.errors.count() > mistakes;

        let mut name = match &member {
            Member::Named(ident) => Name::plain(ident),
            Member::Unnamed(index) => {
                Name { rust: index.index.to_string(), ..Name::plain(&syn::Ident::new("_", input.ty.span())) }
            }
        };
        cases.rename(&mut name, Case::of_field, baml.alias.as_ref(), serde.rename);
        (name.also, name.skip) = (serde.alias, skip);
        // Without a conversion, a field with serde's custom code has no known form under serde's naming.
        if serde.with.or(serde.serialize_with).or(serde.deserialize_with).is_some() && skip == Skip::WhenAliased {
            name.skip = Skip::Always;
        }
        let (own, mut rules) =
            (Nested { constraint: baml.constraint, each: baml.each, keys: baml.keys, ..Nested::default() }, Vec::new());
        self.nested_rules(own, &member, &[], &mut rules);
        self.nested_rules(other.rules, &member, &[], &mut rules);
        let declared_default = input.default.as_ref().map(|(_, value)| Fill::Value(RustValue::Expr(value.clone())));
        let omission = match serde.skip_serializing_if {
            _ if serde.skip_serializing.is_present() => Omission::Always,
            Some(predicate) => Omission::When(predicate.0),
            None => Omission::Never,
        };
        let show_default = baml.annotations.show_default.span();
        let mut field = Field {
            member: Some(member),
            ty: input.ty.clone(),
            name,
            docs: docs(baml.description, other.description, &input.attrs),
            annotations: self.annotations(baml.annotations, other.title, &input.attrs),
            rules,
            binds: self.binds(baml.bind),
            compute: baml.compute.and_then(|source| self.rules.on_holder(source, self.errors)),
            normalize: baml.normalize.map(|normalize| normalize.value),
            required: baml.required.is_present(),
            default: fill(baml.default, serde.default).or(declared_default),
            omission,
            flatten: flatten.is_some() && !is_broken,
            format: baml.format.map(|format| format.value()),
            via,
            dynamic: baml.dynamic.map(|name| name.value()),
            is_broken,
        };
        if let Some(span) = show_default.filter(|_| field.default.is_none() && !self.has_default()) {
            self.errors.add(span, "there is no default to show. Add `default` or `default = value`");
        }
        if let Some((source, span)) = other.required {
            self.require_value(&mut field, source, span);
        }
        field
    }

    /// The `required` of the other crates, which also refuses null for an `Option`.
    fn require_value(&mut self, field: &mut Field, source: Crate, span: Span) {
        let has_default = match field.default {
            // A validator would refuse the `None` that it gives.
            Some(Fill::Trait) => source == Crate::Schemars,
            Some(_) => true,
            None => self.has_default() && source == Crate::Schemars,
        };
        field.required |= !has_default;
        field.default.take_if(|_| !has_default);
        if argument_of(&field.ty, "Option").is_none() {
            return;
        }
        if field.via.is_some() || field.dynamic.is_some() || field.compute.is_some() || field.flatten {
            let fix = format!("`#[baml(constraint = \"this.{} is not none\")]` on the type", field.name.rust);
            self.errors.add(span, format!("`read_other_attributes` cannot take `required` on this field. Write {fix}"));
        } else {
            field.via = Some(Conversion::Present);
        }
    }

    fn binds(&mut self, all: Vec<Assignments<LitStr>>) -> Vec<(String, Rule)> {
        let mut binds: Vec<(String, Rule)> = Vec::new();
        for (ref_name, span, source) in all.into_iter().flat_map(|assignments| assignments.0) {
            if binds.iter().any(|(known, _)| *known == ref_name) {
                self.errors.add(span, format!("`{ref_name}` is bound twice. Remove one"));
            }
            binds.extend(self.rules.on_holder(source, self.errors).map(|rule| (ref_name, rule)));
        }
        binds
    }

    fn nested_rules(&mut self, nested: Nested, member: &Member, path: &[Descent], rules: &mut Vec<Rule>) {
        if let (Some(span), false) = (nested.via_str.span(), matches!(path, [Descent::Keys])) {
            let problem = "`via_str` goes on the field, for its values, or in the field's own `keys(..)`, for the keys \
                of its outermost map. Put an inner map in a newtype";
            self.errors.add(span, problem);
        }
        rules.extend(self.rules.constraints(nested.constraint, This::Field(member.clone()), path, self.errors));
        for (descent, inner) in [(Descent::Each, nested.each), (Descent::Keys, nested.keys)] {
            inner.into_iter().for_each(|inner| self.nested_rules(inner, member, &[path, &[descent]].concat(), rules));
        }
    }
}
