//! Fields.

use super::cases::Cases;
use super::merger::{Merger, conversion, fill, skip, span_of};
use crate::attr::values::{DefaultValue, Nested};
use crate::attr::{self, baml, serde};
use crate::case::Case;
use crate::inspect::doc_comment;
use crate::model::{Docs, Field, Fill, Name, Omission, Skip};
use crate::rule::{Descent, Rule, This};
use syn::Member;
use syn::ext::IdentExt;
use syn::spanned::Spanned;

/// Modules for `#[serde(with)]` that write just what the type's `BamlSchema` impl writes.
const OWN_FORMS: &[&str] = &[
    "rust_decimal::serde::str",
    "rust_decimal::serde::str_option",
    "time::serde::rfc3339",
    "time::serde::rfc3339::option",
    "uuid::serde::hyphenated",
];

impl Merger<'_> {
    pub fn field(&mut self, input: &syn::Field, member: Member, cases: Cases) -> Field {
        let mistakes = self.errors.count();
        let (mut baml, mut serde): (baml::OnField, serde::OnField) =
            (attr::read(&input.attrs, self.errors), attr::read(&input.attrs, self.errors));
        // `via` with the field's own type states that serde's custom code keeps that type's form.
        if baml.via.take_if(|wire| wire.0 == input.ty).is_some() {
            (serde.with, serde.serialize_with, serde.deserialize_with) = (None, None, None);
        }
        let is_own_form = |path: &str| OWN_FORMS.contains(&path.trim_start_matches("::"));
        serde.with.take_if(|code| code.path.as_deref().is_some_and(is_own_form));
        let flatten = span_of(baml.flatten).or(span_of(serde.flatten));
        let is_skipped_both_ways = serde.skip_serializing.is_present() && serde.skip_deserializing.is_present();
        let skip = skip(baml.skip.is_present(), serde.skip.is_present() || is_skipped_both_ways);
        self.report_misplaced_on_field(input, &baml, &serde, skip);
        let via = conversion(baml.via, baml.via_str, self.errors);
        let is_broken = self.errors.count() > mistakes;

        let mut name = match &member {
            Member::Named(ident) => Name::plain(ident),
            Member::Unnamed(index) => {
                Name { rust: index.index.to_string(), ..Name::plain(&syn::Ident::new("_", input.ty.span())) }
            }
        };
        cases.rename(&mut name, Case::of_field, baml.alias.as_ref(), serde.rename);
        (name.also, name.skip) = (serde.alias, skip);
        let mut rules = Vec::new();
        self.nested_rules(
            Nested { constraint: baml.constraint, each: baml.each, keys: baml.keys },
            &member,
            &[],
            &mut rules,
        );
        let mut binds: Vec<(String, Rule)> = Vec::new();
        for (ident, source) in baml.bind.into_iter().flat_map(|assignments| assignments.0) {
            let ref_name = ident.unraw().to_string();
            if binds.iter().any(|(known, _)| *known == ref_name) {
                self.errors.add(ident.span(), format!("`{ref_name}` is bound twice. Remove one"));
            }
            binds.extend(self.rules.bind(source, self.errors).map(|rule| (ref_name, rule)));
        }
        let declared_default = input.default.as_ref().map(|(_, value)| Fill::Value(DefaultValue::Expr(value.clone())));
        let omission = match serde.skip_serializing_if {
            _ if serde.skip_serializing.is_present() => Omission::Always,
            Some(predicate) => Omission::When(predicate.0),
            None => Omission::Never,
        };
        // serde's `with` code is not run, so without a `via` the field has no known form under its naming.
        let has_custom_serde = serde.with.or(serde.serialize_with).or(serde.deserialize_with).is_some();
        if has_custom_serde && via.is_none() && skip == Skip::WhenAliased {
            name.skip = Skip::Always;
        }
        Field {
            member: Some(member),
            ty: input.ty.clone(),
            name,
            docs: Docs { description: baml.description, comment: doc_comment(&input.attrs) },
            rules,
            binds,
            default: fill(baml.default, serde.default).or(declared_default),
            omission,
            flatten: flatten.is_some() && !is_broken,
            format: baml.format.map(|format| format.value()),
            via,
            dynamic: baml.dynamic.map(|name| name.value()),
            is_broken,
        }
    }

    fn nested_rules(&mut self, nested: Nested, member: &Member, path: &[Descent], rules: &mut Vec<Rule>) {
        rules.extend(self.rules.constraints(nested.constraint, This::Field(member.clone()), path, self.errors));
        for (descent, inner) in [(Descent::Each, nested.each), (Descent::Keys, nested.keys)] {
            inner.into_iter().for_each(|inner| self.nested_rules(inner, member, &[path, &[descent]].concat(), rules));
        }
    }
}
