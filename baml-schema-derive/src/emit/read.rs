//! The body of `__read`: it makes a slot for each field, and builds the value from them.

use super::{Emitter, at, local, schema_of, via};
use crate::attr::values::DefaultValue;
use crate::model::{Field, Fill, Skip, Variant};
use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};

impl Emitter<'_> {
    pub(super) fn read(&self) -> TokenStream {
        let (reader, node, index) = (local("reader"), local("node"), local("variant"));
        let variants = self.declaration.variants();
        if !self.declaration.is_enum() {
            return self.read_fields(&variants[0]);
        }
        if variants.iter().all(|variant| variant.fields.is_empty()) {
            let all = variants.iter().map(|variant| self.constructor(variant));
            return quote!(__baml::pick::<Self, _>(#reader, #node, const { [#(#all {}),*] }));
        }
        let live = variants.iter().enumerate().filter(|(_, variant)| variant.name.skip != Skip::Always);
        let arms = live.map(|(index, variant)| {
            let constructor = self.constructor(variant);
            let read =
                if variant.fields.is_empty() { quote!(__baml::Ok(#constructor {})) } else { self.read_fields(variant) };
            quote!(#index => { #read })
        });
        quote!(#reader.choose::<Self>(#node, |#reader, #index, #node| match #index { #(#arms)* _ => __baml::Err(__baml::Stop) }))
    }

    fn read_fields(&self, variant: &Variant) -> TokenStream {
        let (reader, node, slots, whole) = (local("reader"), local("node"), local("slots"), local("default"));
        let (mut empty, mut lent, mut patterns, mut values) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for field in &variant.fields {
            let (value, fallback) = (local(&format!("field{}", lent.len())), self.fallback(field));
            if field.name.skip == Skip::Always || field.is_broken {
                lent.push(quote!(&mut __baml::Unread));
                values.push(fallback.unwrap_or_default());
                continue;
            }
            let (schema, position) = (schema_of(variant, field), syn::Index::from(empty.len()));
            empty.push(quote!(__baml::None));
            lent.push(quote_spanned!(at(&field.ty)=> #schema::__slot(&mut #slots.#position)));
            let read = via(field, "from_read")
                .map_or_else(|| quote!(#value), |convert| quote_spanned!(at(&field.ty)=> #convert(#value)));
            patterns.push(if fallback.is_some() { quote!(#value) } else { quote!(__baml::Some(#value)) });
            values.push(match fallback {
                Some(fallback) => quote!(match #value { __baml::Some(#value) => #read, __baml::None => #fallback }),
                None => read,
            });
        }
        let built = match variant.fields.iter().map(|field| field.member.as_ref()).collect::<Option<Vec<_>>>() {
            Some(members) => {
                let constructor = self.constructor(variant);
                quote!(#constructor { #(#members: #values),* })
            }
            None => quote!(#(#values)*),
        };
        let defaults = self.declaration.default.as_ref().map(|fill| {
            let value = filled(fill, &syn::parse_quote_spanned!(self.declaration.ident.span()=> Self));
            quote!(let #whole: Self = #value;)
        });
        quote! {
            let mut #slots = (#(#empty,)*);
            if let __baml::Ok(()) = #reader.fill(#node, &mut [#(#lent),*]) {
                if let (#(#patterns,)*) = #slots {
                    #defaults
                    return __baml::Ok(#built);
                }
            }
            __baml::Err(__baml::Stop)
        }
    }

    /// The value of a field that was not read.
    fn fallback(&self, field: &Field) -> Option<TokenStream> {
        let (whole, member) = (local("default"), &field.member);
        match (&field.default, &self.declaration.default) {
            _ if field.is_broken => Some(quote!(__baml::unbuilt())),
            (Some(fill), _) => Some(filled(fill, &field.ty)),
            (None, Some(_)) => Some(quote!(#whole.#member)),
            (None, None) => {
                let ty = &field.ty;
                (field.name.skip != Skip::Never)
                    .then(|| quote_spanned!(at(ty)=> <#ty as __baml::SkippedDefault>::get()))
            }
        }
    }
}

fn filled(fill: &Fill, ty: &syn::Type) -> TokenStream {
    match fill {
        Fill::Trait => quote_spanned!(at(ty)=> <#ty as __baml::Default>::default()),
        Fill::Value(DefaultValue::Text(text)) => {
            quote_spanned!(at(text)=> <#ty as __baml::TextDefault<_>>::from_text(#text))
        }
        Fill::Value(DefaultValue::Expr(value)) => {
            let typed = local("typed");
            quote!({ let #typed: #ty = #value; #typed })
        }
        Fill::Function(path) => quote_spanned!(at(path)=> #path()),
    }
}
