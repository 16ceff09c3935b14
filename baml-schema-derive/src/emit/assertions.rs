//! The calls to the runtime's compile-time checks. Each is a `const _` of its own, with the span of its field or
//! constraint, so that every mistake is reported, and in its extent.

use super::definition::Level;
use super::emitter::Emitter;
use super::field::is_evidently_fine;
use super::tokens::{Extent, at};
use crate::model::{Body, Skip, Style, Tagging, Variant};
use crate::rule::Rule;
use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};

impl Emitter<'_> {
    pub(super) fn assertions(&self) -> TokenStream {
        let declaration = self.declaration;
        let mut checks = Vec::new();
        let mut check = |extent: Extent, name: TokenStream, arguments: TokenStream| {
            // The compiler underlines a call from the earliest token of its path to its parenthesis.
            let path = quote!(__baml::#name).into_iter().map(|mut token| {
                token.set_span(at(&extent.first));
                token
            });
            checks.push(quote_spanned!(at(&extent.last)=> const _: () = #(#path)*(&__DEFINITION, #arguments);));
        };
        if let Body::Enum { variants, rules, .. } = &declaration.body {
            let has_evident_form = variants
                .iter()
                .any(|variant| variant.name.skip == Skip::Never && variant.fields.iter().all(is_evidently_fine));
            if !declaration.no_json_form && !has_evident_form {
                check(Extent::of(&declaration.ident), quote!(check_enum), quote!(__FINGERPRINT));
            }
            check_rules(rules, quote!(Enum), &mut check);
        }
        for (v, variant) in declaration.variants().iter().enumerate() {
            check_rules(&variant.rules, quote!(Variant(#v)), &mut check);
            for (f, field) in variant.fields.iter().enumerate() {
                if variant.needs_schema(field)
                    && field.is_on_wire()
                    && (!is_evidently_fine(field) || self.is_beside_tag(variant))
                {
                    check(Extent::of(&field.ty), quote!(check_field), quote!(__FINGERPRINT, #v, #f));
                }
                check_rules(&field.rules, quote!(Field(#v, #f)), &mut check);
                if let Some(rule) = field.compute.as_ref().filter(|_| !field.is_broken) {
                    let ops = rule.ops.len();
                    check(Extent::of(&rule.source), quote!(check_compute::<#ops>), quote!(#v, #f));
                }
                for (index, (_, rule)) in field.binds.iter().enumerate() {
                    let ops = rule.ops.len();
                    check(Extent::of(&rule.source), quote!(check_bind::<#ops>), quote!(#v, #f, #index));
                }
            }
        }
        let subject = (declaration.is_generic() && !checks.is_empty()).then(|| self.generic_subject());
        quote!(#subject #(#checks)*)
    }

    /// A generic declaration has no definition of its own, so the checks get that of a stand-in.
    fn generic_subject(&self) -> TokenStream {
        let (definition, fingerprint) = if self.bounds.admit_stand_in {
            let ty = self.stand_in();
            (
                quote!(<#ty as __baml::Declare>::DEFINITION),
                quote!(__baml::fingerprint_of(&<#ty as __baml::BamlSchema>::TYPE)),
            )
        } else {
            (self.definition(Level::Erased), quote!(0))
        };
        quote! {
            static __DEFINITION: __baml::Definition = #definition;
            const __FINGERPRINT: __baml::u64 = #fingerprint;
        }
    }

    fn is_beside_tag(&self, variant: &Variant) -> bool {
        matches!(
            (&self.declaration.body, &variant.style),
            (Body::Enum { tagging: Tagging::Internal { .. }, .. }, Style::Newtype(_))
        )
    }
}

fn check_rules(rules: &[Rule], site: TokenStream, check: &mut impl FnMut(Extent, TokenStream, TokenStream)) {
    for (index, rule) in rules.iter().enumerate() {
        let ops = rule.ops.len();
        check(Extent::of(&rule.source), quote!(check_rule::<#ops>), quote!(__baml::Site::#site, #index));
    }
}
