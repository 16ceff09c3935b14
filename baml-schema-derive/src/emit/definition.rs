//! The constant that describes a declaration. Only what differs from the blank value is written.

use super::annotations::annotations;
use super::emitter::Emitter;
use super::field::{is_evidently_fine, schema_of};
use super::op::{literal, op, optional};
use super::tokens::{at, local};
use crate::attr::values::Normalize;
use crate::inspect::mentions;
use crate::model::{Body, Choice, Conversion, Docs, Field, Fill, Name, Omission, Skip, Style, Tagging, Variant};
use crate::rule::{Descent, Rule};
use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};

/// A declaration with more variants and fields than this is wide.
const MAX_NARROW: usize = 128;

/// Which of a declaration's definitions is written. Only a generic one has more than the first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Level {
    Outer,
    /// As a field of another generic declaration sees it. The generic types in its own fields are looked up at run time.
    Inner,
    /// For the checks of a generic declaration that cannot be instantiated: what depends on a parameter is unknown.
    Erased,
}

/// `name: value,` if there is a value. Most members have none, and then no tokens are made.
fn member(name: &str, value: Option<impl ToTokens>) -> Option<TokenStream> {
    let (value, name) = (value?, Ident::new(name, Span::call_site()));
    Some(quote!(#name: #value,))
}

fn flag(name: &str, is_set: bool) -> Option<TokenStream> {
    member(name, is_set.then_some(true))
}

fn some(name: &str, value: Option<impl ToTokens>) -> Option<TokenStream> {
    member(name, value.map(|value| quote!(__baml::Some(#value))))
}

fn slice(name: &str, items: impl IntoIterator<Item = impl ToTokens>) -> Option<TokenStream> {
    let items: Vec<_> = items.into_iter().collect();
    member(name, (!items.is_empty()).then(|| quote!(&[#(#items),*])))
}

/// The members, then the blank value unless they leave nothing to it, which clippy would flag in the user's crate.
fn completed(members: &[Option<TokenStream>], blank: TokenStream) -> TokenStream {
    let rest = members.iter().any(Option::is_none).then(|| quote!(..#blank));
    quote!(#(#members)* #rest)
}

fn docs(Docs { description, comment }: &Docs) -> Option<TokenStream> {
    let docs = (description.is_some() || !comment.is_empty()).then(|| {
        let description = description.as_ref().map_or(quote!(""), ToTokens::to_token_stream);
        quote!(__baml::Docs { description: #description, comment: &[#(#comment),*] })
    });
    member("docs", docs)
}

fn normalization(Normalize { trim, lower, upper }: &Normalize) -> TokenStream {
    let case = [(lower, quote!(Lower)), (upper, quote!(Upper))].into_iter().find(|(flag, _)| flag.is_present());
    let (trims, case) = (trim.is_present(), optional(case.map(|(_, case)| quote!(__baml::LetterCase::#case))));
    quote!(__baml::Normalization { trims: #trims, case: #case })
}

/// `settings` are those that only a field has.
fn wire(name: &Name, is_named: bool, settings: impl IntoIterator<Item = Option<TokenStream>>) -> Option<TokenStream> {
    let skip = match name.skip {
        Skip::Never => None,
        Skip::WhenAliased => Some(quote!(__baml::Skip::WhenAliased)),
        Skip::Always => Some(quote!(__baml::Skip::Always)),
    };
    let renamed = |wire_name| Some(wire_name).filter(|wire_name: &&String| is_named && **wire_name != name.rust);
    let names = [
        some("aliased", renamed(&name.aliased)),
        some("declared", renamed(&name.declared)),
        slice("also", &name.also),
        member("skip", skip),
    ];
    let members: Vec<_> = names.into_iter().chain(settings).flatten().collect();
    member("wire", (!members.is_empty()).then(|| quote!(&__baml::Wire { #(#members)* ..__baml::Wire::PLAIN })))
}

impl Emitter<'_> {
    pub(super) fn definition(&self, level: Level) -> TokenStream {
        let declaration = self.declaration;
        let body = match &declaration.body {
            Body::Struct { variant, tag } => {
                let (variant, tag) = (self.variant(variant, level), optional(tag.as_ref()));
                quote!(Struct { variant: #variant, tag: #tag })
            }
            Body::Enum { variants, tagging, choice, rules } => {
                let variants = variants.iter().map(|variant| self.variant(variant, level));
                let rules = rules.iter().map(|rule| self.rule(rule, None, level));
                let tagging = match tagging {
                    Tagging::External => quote!(External),
                    Tagging::Internal { tag } => quote!(Internal { tag: #tag }),
                    Tagging::Adjacent { tag, content } => quote!(Adjacent { tag: #tag, content: #content }),
                    Tagging::Untagged => quote!(Untagged),
                };
                let choice = if let Choice::First = choice { quote!(First) } else { quote!(FewestUnreadKeys) };
                quote!(Enum { variants: &[#(#variants),*], tagging: __baml::Tagging::#tagging, choice: __baml::Choice::#choice, rules: &[#(#rules),*] })
            }
        };
        let instance = (declaration.is_generic() && level != Level::Erased).then(|| {
            let arguments = self.arguments(level);
            quote!(__baml::Instance { type_id: __baml::type_id::<Self>, arguments: &[#(#arguments),*] })
        });
        let refs = declaration.refs.iter().map(|(name, ty)| {
            let ty = self.type_constant(ty, quote_spanned!(at(ty)=> <#ty as __baml::BamlSchema>), level);
            quote!(__baml::Ref { name: #name, ty: #ty })
        });
        let annotations = annotations(
            &declaration.annotations,
            if level == Level::Erased { Vec::new() } else { self.type_samples() },
        );
        let members = [
            docs(&declaration.docs),
            member("annotations", annotations),
            some("instance", instance),
            flag("inline", declaration.inline),
            flag("no_json_form", declaration.no_json_form),
            some("format", declaration.format.as_ref()),
            slice("refs", refs),
            slice("by_name", self.positions_by_name()),
        ];
        let name = &declaration.name;
        quote!(__baml::Definition { name: #name, body: __baml::Body::#body, #(#members)* ..__baml::Definition::BLANK })
    }

    pub(super) fn is_wide(&self) -> bool {
        self.declaration.variants().iter().map(|variant| 1 + variant.fields.len()).sum::<usize>() > MAX_NARROW
    }

    /// The index of a wide declaration's members. A narrow one has none.
    fn positions_by_name(&self) -> Vec<usize> {
        if !self.is_wide() {
            return Vec::new();
        }
        let names: Vec<_> = match &self.declaration.body {
            Body::Struct { variant, .. } => variant.fields.iter().map(|field| &field.name.rust).collect(),
            Body::Enum { variants, .. } => variants.iter().map(|variant| &variant.name.rust).collect(),
        };
        let mut positions = Vec::from_iter(0..names.len());
        positions.sort_by_key(|&position| names[position]);
        positions
    }

    /// What tells a generic instance from its siblings, in the order of the parameters.
    pub(super) fn arguments(&self, level: Level) -> Vec<TokenStream> {
        let (mut arguments, mut unlisted) = (Vec::new(), Vec::from_iter(&self.bounds.on_wire));
        for parameter in &self.declaration.generics.params {
            match parameter {
                syn::GenericParam::Const(syn::ConstParam { ident, .. }) => {
                    arguments.push(quote!(__baml::Argument::Const(#ident as __baml::i128)))
                }
                syn::GenericParam::Type(parameter) if self.declaration.bound.is_none() => {
                    let is_its =
                        |ty: &mut &syn::Type| mentions(ty.to_token_stream(), &|ident| *ident == parameter.ident);
                    for ty in unlisted.extract_if(.., is_its) {
                        let ty = self.type_constant(ty, quote!(<#ty as __baml::BamlSchema>), level);
                        arguments.push(quote!(__baml::Argument::Type(#ty)));
                    }
                }
                // With stated bounds, only the compiler knows whether a parameter implements the trait.
                syn::GenericParam::Type(syn::TypeParam { ident, .. }) => {
                    let ty = self.type_constant(ident, quote!(<__baml::Probe<#ident>>), level);
                    arguments.push(quote!(__baml::Argument::Type(#ty)));
                }
                syn::GenericParam::Lifetime(_) => {}
            }
        }
        arguments
    }

    /// The constant for `ty`, which hangs from `path`.
    fn type_constant(&self, ty: &impl ToTokens, path: TokenStream, level: Level) -> TokenStream {
        let span = at(ty);
        match level {
            Level::Erased if self.declaration.is_dependent(&path) => {
                quote!(<__baml::Parameter as __baml::BamlSchema>::TYPE)
            }
            Level::Outer if self.declaration.is_generic() => quote_spanned!(span=> #path::__INNER),
            Level::Inner => quote_spanned!(span=> #path::__INNERMOST),
            Level::Outer | Level::Erased => quote_spanned!(span=> #path::TYPE),
        }
    }

    fn variant(&self, variant: &Variant, level: Level) -> TokenStream {
        let style = match &variant.style {
            Style::Unit => None,
            Style::Literal(value) => {
                let value = literal(value);
                Some(quote!(Literal(#value)))
            }
            Style::Discriminant => {
                let constructor = self.constructor(variant);
                Some(quote!(Literal(__baml::Literal::Int(#constructor as __baml::i128))))
            }
            Style::Newtype(index) => Some(quote!(Newtype(#index))),
            Style::Tuple => Some(quote!(Tuple)),
            Style::Named => Some(quote!(Named)),
        };
        let members = [
            wire(&variant.name, true, []),
            docs(&variant.docs),
            member("style", style.map(|style| quote!(__baml::Style::#style))),
            slice("fields", variant.fields.iter().map(|field| self.field(variant, field, level))),
            slice("rules", variant.rules.iter().map(|rule| self.rule(rule, Some(variant), level))),
            flag("closed", variant.closed),
            flag("untagged", variant.untagged),
            flag("other", variant.other),
        ];
        let name = &variant.name.rust;
        quote!(__baml::Variant { name: #name, #(#members)* ..__baml::Variant::BLANK })
    }

    fn field(&self, variant: &Variant, field: &Field, level: Level) -> TokenStream {
        let fallback = match (&field.default, &self.declaration.default) {
            _ if field.required => Some(quote!(Refused)),
            (Some(Fill::Trait), _) => Some(quote!(Empty)),
            (Some(_), _) => Some(quote!(Custom)),
            (None, Some(_)) => Some(quote!(Inherited)),
            (None, None) => None,
        };
        let omission = match field.omission {
            Omission::Never => None,
            Omission::When(_) => Some(quote!(OnRequest)),
            Omission::Always => Some(quote!(Always)),
        };
        let binds = field.binds.iter().map(|(name, rule)| {
            let rule = self.rule(rule, Some(variant), level);
            quote!(__baml::Bind { name: #name, value: #rule })
        });
        let samples = if level == Level::Erased { Vec::new() } else { self.field_samples(variant, field) };
        let annotations = annotations(&field.annotations, samples);
        let compute = field.compute.as_ref().map(|rule| self.rule(rule, Some(variant), level));
        let settings = [
            member("annotations", annotations),
            some("normalization", field.normalize.as_ref().map(normalization)),
            slice("compute", compute),
            member("fallback", fallback.map(|fallback| quote!(__baml::Fallback::#fallback))),
            member("omission", omission.map(|omission| quote!(__baml::Omission::#omission))),
            flag("flatten", field.flatten),
            flag("is_rebuilt_by_serde", matches!(&field.via, Some(Conversion::Serde(code)) if code.is_own_form)),
            some("format", field.format.as_ref()),
            some("dynamic", field.dynamic.as_ref()),
            slice("binds", binds),
        ];
        let members = [
            docs(&field.docs),
            slice("rules", field.rules.iter().map(|rule| self.rule(rule, Some(variant), level))),
            wire(&field.name, matches!(field.member, Some(syn::Member::Named(_))), settings),
        ];
        let ty = &field.ty;
        let path = match field.via {
            _ if field.is_broken => quote!(<__baml::Parameter as __baml::BamlSchema>),
            None if variant.needs_schema(field) && !is_evidently_fine(field) => quote!(<__baml::Required<#ty>>),
            _ => schema_of(variant, field),
        };
        let (name, ty) = (&field.name.rust, self.type_constant(&field.ty, path, level));
        let members = completed(&members, quote!(__baml::Field::BLANK));
        quote!(__baml::Field { name: #name, ty: #ty, #members })
    }

    fn rule(&self, rule: &Rule, variant: Option<&Variant>, level: Level) -> TokenStream {
        let ops = rule.ops.iter().map(op);
        let signature = |call| match level {
            Level::Erased => {
                quote!(__baml::Signature { ty: <__baml::Parameter as __baml::BamlSchema>::TYPE, next: __baml::None })
            }
            _ => self.signature(rule, variant, call),
        };
        let message = rule
            .message
            .as_ref()
            .map(|(source, first_op)| quote!(__baml::Message { source: #source, first_op: #first_op }));
        let path = rule.path.iter().map(|descent| match descent {
            Descent::Each => quote!(__baml::Descent::Each),
            Descent::Keys => quote!(__baml::Descent::Keys),
        });
        let constants = rule.constants.iter().map(|path| match (level, local("show")) {
            (Level::Erased, _) => quote!(__baml::RustConstant { ty: <__baml::Parameter as __baml::BamlSchema>::TYPE, show: |_| () }),
            (_, show) => quote_spanned! {at(&rule.source)=>
                __baml::RustConstant { ty: __baml::type_of(|| __baml::marker(&#path)), show: |#show| __baml::show(&#path, #show) }
            },
        });
        let members = [
            some("message", message),
            some("code", rule.code.as_ref()),
            slice("constants", constants),
            slice("path", path),
            flag("warning", rule.warning),
            some("callers", (!rule.calls.is_empty()).then_some(rule.number)),
            slice("signatures", rule.calls.iter().map(signature)),
        ];
        let offsets: Vec<u8> = rule.offsets.iter().flat_map(|offset| offset.to_le_bytes()).collect();
        let (source, offsets) = (&rule.source, Literal::byte_string(&offsets));
        let members = completed(&members, quote!(__baml::Rule::BLANK));
        quote!(__baml::Rule { source: #source, ops: &[#(#ops),*], offsets: #offsets, #members })
    }
}
