//! A `const _` for each field and constraint. It fails where that is written, and so does each other that must.

use super::definition::Level;
use super::{Emitter, Place, at};
use crate::generics::outermost;
use crate::model::{Body, Field, Omission, Style, Variant};
use crate::rule::Rule;
use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::{GenericArgument, PathArguments, Type};

const SCALARS: [&str; 17] = [
    "String", "bool", "char", "f32", "f64", "i8", "i16", "i32", "i64", "i128", "isize", "u8", "u16", "u32", "u64",
    "u128", "usize",
];

impl Emitter<'_> {
    pub(super) fn checks(&self) -> TokenStream {
        let declaration = self.declaration;
        let mut checks = Vec::new();
        let mut check = |place: Place, name: TokenStream, arguments: TokenStream| {
            // The compiler underlines a call from the earliest token of its path to its parenthesis.
            let path = quote!(__baml::#name).into_iter().map(|mut token| {
                token.set_span(at(&place.first));
                token
            });
            checks.push(quote_spanned!(at(&place.last)=> const _: () = #(#path)*(&__DEFINITION, #arguments);));
        };
        if let Body::Enum { variants, rules, .. } = &declaration.body {
            let has_evident_form = variants.iter().any(|variant| {
                variant.name.skip == crate::model::Skip::Never && variant.fields.iter().all(is_evidently_fine)
            });
            if !declaration.no_json_form && !has_evident_form {
                check(Place::of(&declaration.ident), quote!(check_enum), quote!(__FINGERPRINT));
            }
            check_rules(rules, quote!(Enum), &mut check);
        }
        for (v, variant) in declaration.variants().iter().enumerate() {
            check_rules(&variant.rules, quote!(Variant(#v)), &mut check);
            for (f, field) in variant.fields.iter().enumerate() {
                if variant.needs_schema(field) && (!is_evidently_fine(field) || self.is_beside_tag(variant)) {
                    check(Place::of(&field.ty), quote!(check_field), quote!(__FINGERPRINT, #v, #f));
                }
                check_rules(&field.rules, quote!(Field(#v, #f)), &mut check);
                for (index, (_, rule)) in field.binds.iter().enumerate() {
                    let ops = rule.ops.len();
                    check(Place::of(&rule.source), quote!(check_bind::<#ops>), quote!(#v, #f, #index));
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
            (Body::Enum { tagging: crate::model::Tagging::Internal { .. }, .. }, Style::Newtype(_))
        )
    }
}

fn check_rules(rules: &[Rule], site: TokenStream, check: &mut impl FnMut(Place, TokenStream, TokenStream)) {
    for (index, rule) in rules.iter().enumerate() {
        let ops = rule.ops.len();
        check(Place::of(&rule.source), quote!(check_rule::<#ops>), quote!(__baml::Site::#site, #index));
    }
}

/// Each check costs build time, and most fields cannot fail one. If such a name is shadowed, the codec still notices.
pub(super) fn is_evidently_fine(field: &Field) -> bool {
    field.is_broken
        || !field.flatten
            && field.via.is_none()
            && !matches!(field.omission, Omission::Always)
            && is_scalar_or_holds_one(&field.ty)
}

fn is_scalar_or_holds_one(ty: &Type) -> bool {
    let Some(segment) = outermost(ty) else { return false };
    let is_unqualified = !matches!(ty, Type::Path(path) if path.path.segments.len() > 1);
    is_unqualified
        && match &segment.arguments {
            PathArguments::None => SCALARS.iter().any(|name| segment.ident == name),
            PathArguments::AngleBracketed(arguments) => match arguments.args.first() {
                Some(GenericArgument::Type(inner)) if segment.ident == "Option" => is_scalar_or_holds_one(inner),
                Some(GenericArgument::Type(item)) if segment.ident == "Vec" => {
                    is_scalar_or_holds_one(item) && outermost(item).is_some_and(|item| item.ident != "u8")
                }
                _ => false,
            },
            PathArguments::Parenthesized(_) => false,
        }
}
