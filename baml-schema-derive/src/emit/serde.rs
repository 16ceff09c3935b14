//! The code that a field with `via_serde` runs.

use super::emitter::Emitter;
use super::tokens::{at, local};
use crate::model::{Conversion, Field, SerdeCode};
use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};

impl Emitter<'_> {
    pub(super) fn serde_impls(&self) -> TokenStream {
        let fields = self.declaration.variants().iter().flat_map(|variant| &variant.fields);
        let impls = fields.filter_map(|field| match &field.via {
            Some(Conversion::Serde(code)) if !field.is_broken => Some(self.serde_impl(field, code)),
            _ => None,
        });
        impls.collect()
    }

    fn serde_impl(&self, field: &Field, code: &SerdeCode) -> TokenStream {
        let ([json, value], ty, number) = (["json", "value"].map(local), &field.ty, code.number);
        let read = match (&code.deserialize_with, &code.with) {
            (Some(function), _) => quote_spanned!(at(function)=> #function(#json)),
            (_, Some(module)) => quote_spanned!(at(module)=> #module::deserialize(#json)),
            _ => quote_spanned!(at(ty)=> __baml::deserialize::<#ty>(#json)),
        };
        // Some dialects have only null to leave a field out with, which serde's code need not take.
        let on_null = field.default.as_ref().and_then(|_| self.field_default(field));
        let on_null = on_null.map(|default| quote!(__baml::Err(_) if #json.is_null() => __baml::Ok(#default),));
        let write = match (&code.serialize_with, &code.with) {
            (Some(function), _) => quote_spanned!(at(function)=> #function(#value, __baml::JsonSerializer)),
            // A module need not have `serialize`. If it has, that one hides ours.
            (_, Some(module)) if is_module(module) => {
                let serialize = quote!(serialize);
                quote! {{
                    #[allow(unused_imports)]
                    use __baml::no_serializer as #serialize;
                    {
                        #[allow(unused_imports)]
                        use #module::*;
                        #serialize(#value, __baml::JsonSerializer)
                    }
                }}
            }
            (_, Some(ty)) => quote_spanned!(at(ty)=> #ty::serialize(#value, __baml::JsonSerializer)),
            _ => {
                quote!({ #[allow(unused_imports)] use __baml::Unserializable as _; __baml::MaybeSerialize(#value).__json() })
            }
        };
        let own_form = (code.is_own_form && code.serialize_with.is_none() && code.with.is_none()).then(
            || quote!(fn own_form(#value: &#ty) -> __baml::Option<&dyn __baml::Reflect> { __baml::Some(#value) }),
        );
        self.implement(
            quote!(SerdeCode<#ty, #number>),
            quote! {
                fn read(#json: &__baml::Json) -> __baml::Result<#ty, __baml::JsonError> { match #read { #on_null #value => #value } }
                fn write(#value: &#ty) -> __baml::Result<__baml::Json, __baml::JsonError> { #write }
                #own_form
            },
        )
    }
}

fn is_module(path: &syn::ExprPath) -> bool {
    path.qself.is_none()
        && path.path.segments.last().is_some_and(|last| last.ident.to_string().starts_with(char::is_lowercase))
}
