//! The type itself: its own attributes, and its body.

use super::annotations::docs;
use super::cases::Cases;
use super::merger::{Merger, conversion, fill};
use super::rules::RuleParser;
use crate::attr::values::TypeName;
use crate::attr::{self, baml, serde};
use crate::errors::Errors;
use crate::inspect::{is_packed, is_same_type, mentions};
use crate::model::{
    Annotations, Body, Choice, Conversion, Declaration, Docs, Field, Name, Omission, Style, Tagging, Variant,
};
use crate::rule::This;
use baml_schema_syntax::parse::is_reserved;
use quote::ToTokens;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::mem::take;
use syn::ext::IdentExt;
use syn::punctuated::Punctuated;
use syn::spanned::Spanned;
use syn::{Data, DeriveInput, LitStr, Token, parse_quote_spanned};

pub fn declaration(input: &DeriveInput, errors: &mut Errors) -> Declaration {
    let (mut baml, serde): (baml::OnType, serde::OnType) =
        (attr::read(&input.attrs, errors), attr::read(&input.attrs, errors));
    // After most mistakes the fields can still be checked. With one of these keys, a mistake may hide the wire form.
    let is_fundamental = |key: &syn::Ident| {
        ["via", "via_str", "from", "try_from", "remote", "bound", "crate"].iter().any(|name| key == name)
    };
    let has_fundamentals = input.attrs.iter().any(|attribute| mentions(attribute.to_token_stream(), &is_fundamental));
    let harmless_mistakes = if has_fundamentals { 0 } else { errors.count() };
    let mut refs: Vec<(String, syn::Type)> = Vec::new();
    for (name, span, TypeName(ty)) in baml.refs.drain(..).flat_map(|assignments| assignments.0) {
        if refs.iter().any(|(known, _)| *known == name) || is_reserved(&name) {
            errors.add(span, format!("the name `{name}` is taken. Give this ref another"));
        }
        refs.push((name, ty));
    }
    let rules = RuleParser::new(refs.iter().map(|(name, _)| name.clone()).collect());
    let show_default = baml.annotations.show_default.span();
    let mut merger = Merger { input, baml, serde, show_default, rules, serde_fields: 0, errors };
    let other = merger.other(&input.attrs, None);
    merger.baml.constraint.extend(other.rules.constraint);
    let annotations = take(&mut merger.baml.annotations);
    let annotations = merger.annotations(annotations, other.title, &input.attrs);
    let conversion = merger.conversion();
    merger.report_misplaced_on_type(conversion.is_some());
    let tagging = merger.tagging();
    let bound = merger.baml.bound.as_ref().map(|bound| bound.parse_with(Punctuated::<_, Token![,]>::parse_terminated));
    let explain =
        |error: syn::Error| syn::Error::new(error.span(), "`bound` holds where-clauses, such as `\"T: BamlSchema\"`");
    let bound = bound.and_then(|parsed| merger.errors.keep(parsed.map_err(explain))).map(Vec::from_iter);
    let is_broken = merger.errors.count() > harmless_mistakes;
    let inline = merger.baml.inline.is_present() || merger.serde.transparent.is_present() || conversion.is_some();
    let has_own_fields = conversion.is_none();
    let body = merger.body(conversion, tagging);
    merger.report_unused_show_default(&body);
    let Merger { baml, serde, .. } = merger;
    let source = input.to_token_stream();
    Declaration {
        ident: input.ident.clone(),
        generics: input.generics.clone(),
        bound,
        crate_path: baml.crate_.map(|path| path.0),
        name: baml
            .name
            .map(|name| name.value())
            .or(serde.rename.map(|name| name.0))
            .unwrap_or_else(|| input.ident.unraw().to_string()),
        docs: docs(baml.description, other.description, &input.attrs),
        annotations,
        body,
        inline,
        no_json_form: baml.no_json_form.is_present(),
        format: baml.format.map(|format| format.value()),
        refs,
        default: fill(baml.default, serde.default).filter(|_| has_own_fields),
        is_packed: is_packed(&input.attrs),
        mentions_deprecated: mentions(source.clone(), &|ident| ident == "deprecated"),
        source_hash: BuildHasherDefault::<DefaultHasher>::default().hash_one(source.to_string()),
        is_broken,
    }
}

impl Merger<'_> {
    fn conversion(&mut self) -> Option<Conversion> {
        conversion(self.baml.via.take(), self.baml.via_str, self.errors).or_else(|| {
            match (self.serde.from.take().or(self.serde.try_from.take()), self.serde.into.take()) {
                (Some(from), Some(into)) if is_same_type(&from.0, &into.0) => Some(Conversion::Cloned(from.0)),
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

    fn tagging(&mut self) -> Tagging {
        let (baml, serde) = (&self.baml, &self.serde);
        let (tag, content, untagged) = if baml.untagged.is_present() {
            (baml.tag.as_ref(), baml.content.as_ref(), baml.untagged.span())
        } else {
            let untagged = serde.untagged.span().filter(|_| baml.tag.is_none());
            (baml.tag.as_ref().or(serde.tag.as_ref()), baml.content.as_ref().or(serde.content.as_ref()), untagged)
        };
        if let Some(span) = baml.as_int.span() {
            if tag.is_some() || content.is_some() || untagged.is_some() {
                self.errors
                    .add(span, "`as_int` makes each variant a bare number. Remove `tag`, `content` or `untagged`");
            }
            return Tagging::Untagged;
        }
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
        let (input, constraints) = (self.input, take(&mut self.baml.constraint));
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
                self.report_misplaced_under_via();
                (variant.style, variant.fields) = (Style::Newtype(0), vec![self.whole_value(conversion)]);
                variant.rules = self.rules.constraints(constraints, This::Whole, &[], self.errors);
                return Body::Struct { variant: Box::new(variant), tag: None };
            }
            (None, Data::Enum(data)) => {
                let mut variants: Vec<_> = data.variants.iter().map(|variant| self.variant(variant)).collect();
                // An enum with fields cannot be cast, and that mistake has been reported.
                if variants.iter().any(|variant| !matches!(variant.style, Style::Discriminant)) {
                    let numbered = variants.iter_mut().filter(|variant| matches!(variant.style, Style::Discriminant));
                    numbered.for_each(|variant| variant.style = Style::Unit);
                }
                let rules = self.rules.constraints(constraints, This::Whole, &[], self.errors);
                return Body::Enum { variants, tagging, choice: self.choice(data), rules };
            }
            (None, Data::Struct(data)) => {
                let cases = Cases::new(self.baml.rename_all.as_ref(), self.serde.rename_all.as_ref());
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

    fn report_unused_show_default(&mut self, body: &Body) {
        let has_own = body.variants().iter().flat_map(|variant| &variant.fields).any(|field| field.default.is_some());
        if let Some(span) = self.show_default.filter(|_| !has_own && !self.has_default()) {
            self.errors.add(span, "there is no default to show. Add `default` to the type or to a field");
        }
    }

    /// The first member that fits wins, as in serde, unless `#[baml]` asked for untagged members.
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

    /// The one field of a type with `via`, which is the value itself.
    fn whole_value(&self, conversion: Conversion) -> Field {
        let ident = &self.input.ident;
        Field {
            member: None,
            ty: parse_quote_spanned!(conversion.wire_type().map_or(ident.span(), Spanned::span)=> Self),
            name: Name::plain(&syn::Ident::new("via", ident.span())),
            docs: Docs::default(),
            rules: Vec::new(),
            annotations: Annotations::default(),
            binds: Vec::new(),
            compute: None,
            normalize: None,
            required: false,
            default: None,
            omission: Omission::Never,
            flatten: false,
            format: None,
            via: Some(conversion),
            dynamic: None,
            is_broken: false,
        }
    }
}
