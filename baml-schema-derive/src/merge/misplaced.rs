//! Attributes that are well formed, and have no use where they stand.

use super::merger::Merger;
use crate::attr::{baml, serde};
use crate::inspect::is_packed;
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
            ("rename_all", baml.rename_all.as_ref().map(|case| case.span), is_named || is_enum, either),
            ("deny_unknown_fields", baml.deny_unknown_fields.span(), is_named || is_enum, either),
            ("tag", baml.tag.as_ref().map(LitStr::span), is_named || is_enum, either),
            ("rename_all_fields", baml.rename_all_fields.as_ref().map(|case| case.span), is_enum, "an enum"),
            ("content", baml.content.as_ref().map(LitStr::span), is_enum, "an enum"),
            ("untagged", baml.untagged.span(), is_enum, "an enum"),
            ("as_int", baml.as_int.span(), is_enum, "an enum of unit variants"),
            (
                "default",
                baml.default.as_ref().map(|default| default.span),
                !is_enum && !is_unit && !has_via,
                "a struct with fields",
            ),
            (
                "literal",
                baml.literal.as_ref().map(|literal| literal.span),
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
            ("untagged", serde.untagged.span(), is_enum, "an enum"),
            ("default", serde.default.as_ref().map(|default| default.span), is_struct, "a struct with fields"),
            ("transparent", serde.transparent.span(), is_struct, "a struct"),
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

    /// Reports the attributes of a field that rule each other out.
    pub fn report_conflicts_on_field(
        &mut self,
        input: &syn::Field,
        baml: &baml::OnField,
        serde: &serde::OnField,
        skip: Skip,
    ) {
        let text = |text: &Option<LitStr>| text.as_ref().map(LitStr::span);
        let has_via = baml.via.is_some()
            || baml.via_str.is_present()
            || baml.via_serde.is_some()
            || baml.keys.iter().any(|keys| keys.via_str.is_present());
        let is_flattened = baml.flatten.is_present() || serde.flatten.is_present();
        let has_default = baml.default.is_some() || serde.default.is_some() || input.default.is_some();
        let baml::Annotations { title, example, keyword, show_default } = &baml.annotations;
        let is_annotated = title.is_some() || !example.is_empty() || !keyword.is_empty() || show_default.is_present();
        let is_shaped =
            has_via || is_flattened || baml.alias.is_some() || baml.format.is_some() || baml.dynamic.is_some();
        let is_read = baml.default.is_some() || baml.required.is_present() || baml.normalize.is_some();
        let (compute, required) = (text(&baml.compute), baml.required.span());
        let normalize = baml.normalize.as_ref().map(|normalize| normalize.span);
        let conflicts = [
            (text(&baml.dynamic), has_via, "`dynamic` and `via` both give the field its wire form. Remove one"),
            (normalize, baml.dynamic.is_some(), "`normalize` cannot reach into a `dynamic` type. Remove one"),
            (required, input.ident.is_none(), "`required` asks for a key, so it goes on a named field"),
            (required, has_default, "a `required` field is never missing. Remove `required`, or its `default`"),
            (required, is_flattened, "a flattened field has no key to require. Put `required` on its own fields"),
            (
                required,
                skip != Skip::Never || serde.skip_serializing.is_present(),
                "a `required` field is always read and written. Remove `required`, or the attribute that skips it",
            ),
            (
                baml.flatten.span().or(serde.flatten.span()),
                is_annotated,
                "a flattened field has no schema of its own to annotate. Put the annotation on its own fields",
            ),
            (compute, input.ident.is_none(), "`compute` goes on a named field"),
            (
                compute,
                is_packed(&self.input.attrs),
                "`compute` cannot borrow the fields of a packed struct. Write a method",
            ),
            (
                compute,
                is_shaped || is_read || is_annotated || baml.skip.is_present() || !baml.bind.is_empty(),
                "a computed field is in no schema and is never read, so it takes only constraints. Remove its other \
                 `#[baml]` attributes",
            ),
        ];
        for (span, is_in_conflict, problem) in conflicts {
            if is_in_conflict && let Some(span) = span {
                self.errors.add(span, problem);
            }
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
            if let Some(span) = span {
                self.errors.add(span, problem);
            }
        };
        let (alias, flatten) = (baml.alias.as_ref().map(LitStr::span), baml.flatten.span().or(serde.flatten.span()));
        if input.ident.is_none() {
            refuse(alias, "`alias` renames a named field, and this one goes by its position");
            refuse(flatten, "`flatten` goes on a named field");
            refuse(
                serde.skip_serializing.span().filter(|_| skip == Skip::Never),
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
                serde.skip_serializing.span().filter(|_| skip == Skip::Never),
                "a flattened field cannot be left unwritten. Write `#[serde(skip)]`",
            );
        }
        if skip != Skip::Always {
            let problem = "serde writes this field and never reads it, and one schema describes both directions. \
                Write `#[serde(skip)]`, or `#[serde(default)]` to have it read";
            refuse(serde.skip_deserializing.span(), problem);
        }
        if skip == Skip::Never {
            let problem = "serde runs custom code for this field, so its wire form is unknown. \
                State it with `#[baml(via = WireType)]` or `#[baml(via_str)]`, or have that code run with `#[baml(via_serde)]`";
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
