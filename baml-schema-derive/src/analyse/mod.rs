//! Builds the model. `#[baml]` wins over `#[serde]`, and an attribute in the wrong place is reported here.

mod field;
mod rules;
mod variant;

use crate::attr::values::{Fallback, TypeName};
use crate::attr::{self, baml, serde};
use crate::errors::Errors;
use crate::generics::mentions;
use crate::model::{Body, Choice, Conversion, Declaration, Docs, Field, Fill, Name, Omission, Style, Tagging, Variant};
use crate::rule::This;
use baml_schema_syntax::parse::is_reserved;
use darling::util::Flag;
use proc_macro2::Span;
use quote::ToTokens;
use rules::RuleParser;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use syn::ext::IdentExt;
use syn::punctuated::Punctuated;
use syn::spanned::Spanned;
use syn::{Data, DeriveInput, LitStr, Token, parse_quote_spanned};

/// What the parts of a declaration need to know of the whole.
struct Analysis<'a> {
    input: &'a DeriveInput,
    baml: baml::OnType,
    serde: serde::OnType,
    rules: RuleParser,
    errors: &'a mut Errors,
}

pub fn declaration(input: &DeriveInput, errors: &mut Errors) -> Declaration {
    let (mut baml, serde): (baml::OnType, serde::OnType) =
        (attr::read(&input.attrs, errors), attr::read(&input.attrs, errors));
    // After most mistakes the fields can still be checked, but not after one in these.
    let is_fundamental = |key: &syn::Ident| {
        ["via", "via_str", "from", "try_from", "remote", "bound", "crate"].iter().any(|name| key == name)
    };
    let has_fundamentals = input.attrs.iter().any(|attribute| mentions(attribute.to_token_stream(), &is_fundamental));
    let harmless = if has_fundamentals { 0 } else { errors.count() };
    let mut refs: Vec<(String, syn::Type)> = Vec::new();
    for (ident, TypeName(ty)) in baml.refs.drain(..).flat_map(|assignments| assignments.0) {
        let name = ident.unraw().to_string();
        if refs.iter().any(|(known, _)| *known == name) || is_reserved(&name) {
            errors.add(ident.span(), format!("the name `{name}` is taken. Give this ref another"));
        }
        refs.push((name, ty));
    }
    let rules = RuleParser::new(refs.iter().map(|(name, _)| name.clone()).collect());
    let mut analysis = Analysis { input, baml, serde, rules, errors };
    let conversion = analysis.conversion();
    analysis.check_places(conversion.is_some());
    let tagging = analysis.tagging();
    let bound =
        analysis.baml.bound.as_ref().map(|bound| bound.parse_with(Punctuated::<_, Token![,]>::parse_terminated));
    let explain =
        |error: syn::Error| syn::Error::new(error.span(), "`bound` holds where-clauses, such as `\"T: BamlSchema\"`");
    let bound = bound.and_then(|parsed| analysis.errors.keep(parsed.map_err(explain))).map(Vec::from_iter);
    let is_broken = analysis.errors.count() > harmless;
    let inline = analysis.baml.inline.is_present() || analysis.serde.transparent.is_present() || conversion.is_some();
    let has_own_fields = conversion.is_none();
    let body = analysis.body(conversion, tagging);
    let Analysis { baml, serde, .. } = analysis;
    let source = input.to_token_stream();
    Declaration {
        ident: input.ident.clone(),
        generics: input.generics.clone(),
        bound,
        crate_path: baml.crate_path.map(|path| path.0),
        name: baml
            .name
            .map(|name| name.value())
            .or(serde.rename.map(|name| name.0))
            .unwrap_or_else(|| input.ident.unraw().to_string()),
        docs: Docs { description: baml.description, comment: attr::doc_comment(&input.attrs) },
        body,
        inline,
        no_json_form: baml.no_json_form.is_present(),
        format: baml.format.map(|format| format.value()),
        refs,
        default: fill(baml.default, serde.default).filter(|_| has_own_fields),
        is_packed: attr::is_packed(&input.attrs),
        mentions_deprecated: mentions(source.clone(), &|ident| ident == "deprecated"),
        source_hash: BuildHasherDefault::<DefaultHasher>::default().hash_one(source.to_string()),
        is_broken,
    }
}

fn span_of(flag: Flag) -> Option<Span> {
    flag.is_present().then(|| flag.span())
}

fn fill(
    baml: Option<Fallback<attr::values::DefaultValue>>,
    serde: Option<Fallback<attr::values::PathName>>,
) -> Option<Fill> {
    let baml = baml.map(|default| default.value.map_or(Fill::Trait, Fill::Value));
    baml.or_else(|| serde.map(|default| default.value.map_or(Fill::Trait, |path| Fill::Function(path.0))))
}

fn conversion(via: Option<TypeName>, via_str: Flag, errors: &mut Errors) -> Option<Conversion> {
    if let (Some(_), Some(span)) = (&via, span_of(via_str)) {
        errors.add(span, "`via` and `via_str` each give the wire form. Keep one");
    }
    via.map(|wire| Conversion::Through(wire.0)).or(via_str.is_present().then_some(Conversion::Text))
}

impl Analysis<'_> {
    fn conversion(&mut self) -> Option<Conversion> {
        conversion(self.baml.via.take(), self.baml.via_str, self.errors).or_else(|| {
            match (self.serde.from.take().or(self.serde.try_from.take()), self.serde.into.take()) {
                (Some(from), Some(into)) if from.0 == into.0 => Some(Conversion::Cloned(from.0)),
                (Some(TypeName(wire)), _) | (None, Some(TypeName(wire))) => {
                    let problem = "serde would read and write this type in different forms, and one schema describes both. \
                        Give `from` or `try_from` and `into` the same type, or state it with `#[baml(via = ..)]`";
                    self.errors.add(wire.span(), problem);
                    None
                }
                (None, None) => None,
            }
        })
    }

    /// Reports each attribute that this kind of type has no use for.
    fn check_places(&mut self, has_via: bool) {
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

    fn tagging(&mut self) -> Tagging {
        let (baml, serde) = (&self.baml, &self.serde);
        let (tag, content, untagged) = if baml.untagged.is_present() {
            (baml.tag.as_ref(), baml.content.as_ref(), span_of(baml.untagged))
        } else {
            let untagged = span_of(serde.untagged).filter(|_| baml.tag.is_none());
            (baml.tag.as_ref().or(serde.tag.as_ref()), baml.content.as_ref().or(serde.content.as_ref()), untagged)
        };
        let (span, problem) = match (tag, content, untagged) {
            (None, None, None) => return Tagging::External,
            (None, None, Some(_)) => return Tagging::Untagged,
            (Some(tag), None, None) => return Tagging::Internal { tag: tag.value() },
            (Some(tag), Some(content), None) if tag.value() != content.value() => {
                return Tagging::Adjacent { tag: tag.value(), content: content.value() };
            }
            (Some(_), Some(content), None) => {
                (content.span(), "`tag` and `content` are two keys of one object, so they need different names")
            }
            (None, Some(content), None) => (content.span(), "`content` needs a `tag` beside it"),
            (_, _, Some(span)) => (span, "an `untagged` enum has no `tag` or `content`. Keep one or the other"),
        };
        self.errors.add(span, problem);
        Tagging::Untagged
    }

    fn body(&mut self, conversion: Option<Conversion>, tagging: Tagging) -> Body {
        let (input, constraints) = (self.input, std::mem::take(&mut self.baml.constraint));
        let mut variant = Variant {
            ident: input.ident.clone(),
            name: Name::plain(&input.ident),
            docs: Docs::default(),
            style: Style::Unit,
            fields: Vec::new(),
            rules: Vec::new(),
            closed: self.is_closed(),
            untagged: false,
            other: false,
        };
        match (conversion, &input.data) {
            (Some(conversion), _) => {
                self.reject_inner_attributes();
                (variant.style, variant.fields) = (Style::Newtype(0), vec![self.whole_value(conversion)]);
                variant.rules = self.rules.constraints(constraints, This::Whole, &[], self.errors);
                return Body::Struct { variant: Box::new(variant), tag: None };
            }
            (None, Data::Enum(data)) => {
                let variants = data.variants.iter().map(|variant| self.variant(variant)).collect();
                let rules = self.rules.constraints(constraints, This::Whole, &[], self.errors);
                return Body::Enum { variants, tagging, choice: self.choice(data), rules };
            }
            (None, Data::Struct(data)) => {
                let cases = field::Cases::new(self.baml.rename_all.as_deref(), self.serde.rename_all.as_ref());
                self.fill_variant(&mut variant, &data.fields, cases, constraints);
            }
            (None, Data::Union(_)) => {}
        }
        // A tagged struct's tag is its name.
        variant.name.declared = self.serde.rename.as_ref().map_or(variant.name.declared, |name| name.0.clone());
        variant.name.aliased = self.baml.name.as_ref().map_or_else(|| variant.name.declared.clone(), LitStr::value);
        let tag = if let Tagging::Internal { tag } = tagging { Some(tag) } else { None };
        Body::Struct { variant: Box::new(variant), tag }
    }

    fn is_closed(&self) -> bool {
        self.baml.deny_unknown_fields.is_present() || self.serde.deny_unknown_fields.is_present()
    }

    /// serde's order of choice holds only where nothing but serde asked for untagged members.
    fn choice(&self, data: &syn::DataEnum) -> Choice {
        let is_untagged = |variant: &syn::Variant| {
            attr::read::<baml::OnVariant>(&variant.attrs, &mut Errors::default()).untagged.is_present()
        };
        if self.baml.untagged.is_present() || data.variants.iter().any(is_untagged) {
            Choice::FewestUnreadKeys
        } else {
            Choice::First
        }
    }

    fn whole_value(&self, conversion: Conversion) -> Field {
        let ident = &self.input.ident;
        Field {
            member: None,
            ty: parse_quote_spanned!(conversion.wire_type().map_or(ident.span(), Spanned::span)=> Self),
            name: Name::plain(&syn::Ident::new("via", ident.span())),
            docs: Docs::default(),
            rules: Vec::new(),
            binds: Vec::new(),
            default: None,
            omission: Omission::Never,
            flatten: false,
            format: None,
            via: Some(conversion),
            is_broken: false,
        }
    }

    fn reject_inner_attributes(&mut self) {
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
}
