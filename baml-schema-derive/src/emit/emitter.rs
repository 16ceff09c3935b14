//! The declaration that is being written out, and the ways in which generated code names it.

use crate::generics::Bounds;
use crate::model::{Declaration, Variant};
use proc_macro2::TokenStream;
use quote::quote;

pub struct Emitter<'a> {
    pub declaration: &'a Declaration,
    pub bounds: Bounds,
}

impl Emitter<'_> {
    /// An impl of the runtime's trait `name`.
    pub fn implement(&self, name: TokenStream, items: TokenStream) -> TokenStream {
        let (ident, generics) = (&self.declaration.ident, &self.declaration.generics);
        let (parameters, arguments, _) = generics.split_for_impl();
        let (stated, inferred) =
            (generics.where_clause.iter().flat_map(|clause| &clause.predicates), &self.bounds.predicates);
        quote! {
            #[automatically_derived]
            impl #parameters __baml::#name for #ident #arguments where #(#stated,)* #(#inferred,)* { #items }
        }
    }

    /// The type, with a stand-in for each parameter.
    pub fn stand_in(&self) -> TokenStream {
        let arguments = self.declaration.generics.params.iter().map(|parameter| match parameter {
            syn::GenericParam::Lifetime(_) => quote!('static),
            syn::GenericParam::Type(_) => quote!(__baml::Parameter),
            syn::GenericParam::Const(syn::ConstParam { ty, .. }) => match &*quote!(#ty).to_string() {
                "bool" => quote!(true),
                "char" => quote!('a'),
                _ => quote!(1),
            },
        });
        let ident = &self.declaration.ident;
        quote!(#ident<#(#arguments),*>)
    }

    /// `Self` or `Self::Variant`
    pub fn constructor(&self, variant: &Variant) -> TokenStream {
        let ident = &variant.ident;
        if self.declaration.is_enum() { quote!(Self::#ident) } else { quote!(Self) }
    }
}
