//! Attributes that are well formed, and have no use where they stand.

use super::merger::{Merger, span_of};
use crate::attr::{baml, serde};
use crate::model::Skip;
use syn::spanned::Spanned;
use syn::{Data, LitStr};

impl Merger<'_> {
    /// Reports each attribute that this kind of type has no use for.
    pub fn report_misplaced_on_type(&mut self, has_via: bool) {
        let baml = &self.baml;
        let fields = if let Data::Struct(data) = &self.input.data { Some(&data.fields) } else { None };
        let is_enum = fields.is_none() && !has_via;
        let is_named = matches!(fields, Some(syn::Fields::Named(_))) && !has_via;
        let is_unit = matches!(fields, Some(syn::Fields::Unit)) && !has_via;
        let is_newtype =
            fields.is_some_and(|fields| fields.len() == 1 && !is_named) || self.serde.transparent.is_present();
        let either = "a struct with named fields, or an enum";
        let places = [
            ("rename_all", baml.rename_all.as_ref().map(|case| case.span()), is_named || is_enum, either),
            ("deny_unknown_fields", span_of(baml.deny_unknown_fields), is_named || is_enum, either),
            ("tag", baml.tag.as_ref().map(LitStr::span), is_named || is_enum, either),
            ("rename_all_fields", baml.rename_all_fields.as_ref().map(|case| case.span()), is_enum, "an enum"),
            ("content", baml.content.as_ref().map(LitStr::span), is_enum, "an enum"),
            ("untagged", span_of(baml.untagged), is_enum, "an enum"),
            (
                "default",
                baml.default.as_ref().map(|default| default.span),
                !is_enum && !is_unit && !has_via,
                "a struct with fields",
            ),
            (
                "literal",
                baml.literal.as_ref().map(|literal| literal.span()),
                is_unit,
                "a unit struct, such as `struct Cat;`",
            ),
            (
                "format",
                baml.format.as_ref().map(LitStr::span),
                is_newtype || has_via,
                "a newtype, a type with `via`, or a field",
            ),
        ];
        // serde refuses these too, but its derives may be absent.
        let (serde, is_struct) = (&self.serde, fields.is_some());
        let serde_places = [
            ("tag", serde.tag.as_ref().map(LitStr::span), is_named || is_enum, either),
            ("content", serde.content.as_ref().map(LitStr::span), is_enum, "an enum"),
            ("untagged", span_of(serde.untagged), is_enum, "an enum"),
            ("default", serde.default.as_ref().map(|default| default.span), is_struct, "a struct with fields"),
            ("transparent", span_of(serde.transparent), is_struct, "a struct"),
        ];
        for (key, span, is_in_place, place) in places.into_iter().chain(serde_places.into_iter().filter(|_| !has_via)) {
            match span.filter(|_| !is_in_place) {
                Some(span) if has_via => self.errors.add(
                    span,
                    format!("`{key}` has no effect beside `via`, which gives the wire form. Put it on the wire type"),
                ),
                Some(span) => self.errors.add(span, format!("`{key}` goes on {place}")),
                None => {}
            }
        }
        if let Some(name) = baml.name.as_ref().filter(|name| name.value().is_empty()) {
            self.errors.add(name.span(), "`name` cannot be empty");
        }
        if let (Data::Union(data), false) = (&self.input.data, has_via) {
            let problem = "a `union` has no JSON form, since it does not know which field it holds. Use an enum";
            self.errors.add(data.union_token.span, problem);
        }
    }

    /// Reports each `#[baml]` on the fields and variants of a type with `via`.
    pub fn report_misplaced_under_via(&mut self) {
        let attributes: Vec<_> = match &self.input.data {
            Data::Struct(data) => data.fields.iter().flat_map(|field| &field.attrs).collect(),
            Data::Enum(data) => {
                let variants = data.variants.iter();
                variants
                    .flat_map(|variant| {
                        variant.attrs.iter().chain(variant.fields.iter().flat_map(|field| &field.attrs))
                    })
                    .collect()
            }
            Data::Union(_) => Vec::new(),
        };
        for attribute in attributes.into_iter().filter(|attribute| attribute.path().is_ident("baml")) {
            self.errors.add(attribute.path().span(), "this has no effect, since the type's `via` gives its wire form. Put it on the type, or on the wire type");
        }
    }

    pub fn report_misplaced_on_field(
        &mut self,
        input: &syn::Field,
        baml: &baml::OnField,
        serde: &serde::OnField,
        skip: Skip,
    ) {
        let mut refuse = |span: Option<proc_macro2::Span>, problem: &str| {
            span.into_iter().for_each(|span| self.errors.add(span, problem))
        };
        let (alias, flatten) =
            (baml.alias.as_ref().map(LitStr::span), span_of(baml.flatten).or(span_of(serde.flatten)));
        if input.ident.is_none() {
            refuse(alias, "`alias` renames a named field, and this one goes by its position");
            refuse(flatten, "`flatten` goes on a named field");
            refuse(
                span_of(serde.skip_serializing).filter(|_| skip == Skip::Never),
                "a position cannot be left unwritten. Write `#[serde(skip)]`",
            );
        } else if flatten.is_some() {
            refuse(alias, "a flattened field has no key of its own to rename. Remove `alias`");
            let default = baml.default.as_ref().map(|default| default.span);
            refuse(
                default.filter(|_| skip == Skip::Never),
                "a flattened field is never missing. Give its own fields defaults",
            );
            refuse(
                span_of(serde.skip_serializing).filter(|_| skip == Skip::Never),
                "a flattened field cannot be left unwritten. Write `#[serde(skip)]`",
            );
        }
        if baml.via.is_some() || baml.via_str.is_present() {
            refuse(
                baml.dynamic.as_ref().map(LitStr::span),
                "`dynamic` and `via` both give the field its wire form. Remove one",
            );
        }
        if skip != Skip::Always {
            let problem = "serde writes this field and never reads it, and one schema describes both directions. \
                Write `#[serde(skip)]`, or `#[serde(default)]` to have it read";
            refuse(span_of(serde.skip_deserializing), problem);
        }
        if skip == Skip::Never && baml.via.is_none() && !baml.via_str.is_present() {
            let problem = "serde runs custom code for this field, so its wire form is unknown. \
                State it with `#[baml(via = WireType)]` or `#[baml(via_str)]`";
            let custom = [&serde.with, &serde.serialize_with, &serde.deserialize_with].into_iter().flatten().next();
            refuse(custom.map(|code| code.span), problem);
        }
        if skip == Skip::Always {
            let constraint = baml.constraint.first().map(|constraint| constraint.source.span());
            refuse(
                constraint,
                "this would never run, since the field is always skipped. Put it on the type, where `this` can read the field",
            );
        }
    }
}
