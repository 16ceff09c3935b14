//! Writes out the impls: a constant definition, one function that reads a value, and one that shows its fields.
//!
//! All of it sits in a `const _` block, where `__baml` is the runtime's private module.

mod calls;
mod checks;
mod definition;
mod op;
mod read;
mod view;

use crate::generics::Bounds;
use crate::model::{Conversion, Declaration, Field, Variant};
use definition::Level;
use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::Ident;
use syn::spanned::Spanned;

struct Emitter<'a> {
    declaration: &'a Declaration,
    bounds: Bounds,
}

/// A variable that the user's expressions cannot see.
fn local(name: &str) -> Ident {
    Ident::new(&format!("__{name}"), Span::mixed_site())
}

/// The place of `tokens` in the user's source, for errors, without taking on the user's lints or names.
fn at(tokens: &impl Spanned) -> Span {
    Span::call_site().located_at(tokens.span())
}

/// The two ends of what an error should underline.
struct Place {
    first: Span,
    last: Span,
}

impl Place {
    fn of(source: &impl ToTokens) -> Place {
        let spans: Vec<_> = source.to_token_stream().into_iter().map(|token| token.span()).collect();
        let or_derive = |span: Option<&Span>| span.copied().unwrap_or_else(Span::call_site);
        Place { first: or_derive(spans.first()), last: or_derive(spans.last()) }
    }
}

pub fn declaration(declaration: &Declaration) -> TokenStream {
    let emitter = Emitter { declaration, bounds: declaration.bounds(conversion) };
    let items = if declaration.is_broken { emitter.stub() } else { emitter.items() };
    let crate_path = declaration.crate_path.as_ref().map_or_else(|| quote!(::baml_schema), |path| quote!(#path));
    let private = format_ident!(
        "__private_{}_{}_{}",
        env!("CARGO_PKG_VERSION_MAJOR"),
        env!("CARGO_PKG_VERSION_MINOR"),
        env!("CARGO_PKG_VERSION_PATCH")
    );
    let allow = declaration.mentions_deprecated.then(|| quote!(#[allow(deprecated)]));
    quote! {
        #allow
        const _: () = {
            use #crate_path::#private as __baml;
            #items
        };
    }
}

fn conversion(field: &Field) -> Option<TokenStream> {
    Some(match field.via.as_ref()? {
        Conversion::Through(wire) => quote!(__baml::Through<#wire>),
        Conversion::Cloned(wire) => quote!(__baml::Cloned<#wire>),
        Conversion::Text => quote!(__baml::FromText),
    })
}

/// `<T as Via<..>>::item`, for a field with `via`. It has the span of `T`, so that a missing conversion is reported once.
fn via(field: &Field, item: &str) -> Option<TokenStream> {
    let (ty, conversion, place) = (&field.ty, conversion(field)?, Place::of(&field.ty));
    let depth = if field.member.is_some() { quote!(_) } else { quote!(__baml::Whole) };
    let item = Ident::new(item, place.last);
    Some(quote_spanned!(place.first=> <#ty as __baml::Via<#conversion, #depth>>::#item))
}

/// The path that a field's type constants and its `__slot` hang from.
fn schema_of(variant: &Variant, field: &Field) -> TokenStream {
    let ty = &field.ty;
    match via(field, "Read") {
        _ if field.is_broken => quote!(<__baml::Probe<#ty>>),
        Some(read) => quote_spanned!(at(ty)=> <#read as __baml::BamlSchema>),
        None if variant.needs_schema(field) => quote_spanned!(at(ty)=> <#ty as __baml::BamlSchema>),
        None => quote!(<__baml::Probe<#ty>>),
    }
}

impl Emitter<'_> {
    fn implement(&self, name: TokenStream, items: TokenStream) -> TokenStream {
        let (ident, generics) = (&self.declaration.ident, &self.declaration.generics);
        let (parameters, arguments, _) = generics.split_for_impl();
        let (stated, inferred) =
            (generics.where_clause.iter().flat_map(|clause| &clause.predicates), &self.bounds.predicates);
        quote! {
            #[automatically_derived]
            impl #parameters __baml::#name for #ident #arguments where #(#stated,)* #(#inferred,)* { #items }
        }
    }

    fn schema_impl(&self, types: TokenStream, read: TokenStream) -> TokenStream {
        let (reader, node) = (local("reader"), local("node"));
        self.implement(
            quote!(BamlSchema),
            quote! {
                #types
                type __Owned = Self;

                // Inline, so that no code is generated for a type that is never decoded.
                #[inline]
                fn __read(#reader: &mut __baml::Reader<'_>, #node: __baml::NodeId) -> __baml::Result<Self, __baml::Stop> { #read }
            },
        )
    }

    fn reflect_impl(&self, view: TokenStream) -> TokenStream {
        self.implement(quote!(Reflect), quote!(#[inline] fn __view(&self) -> __baml::View<'_> { #view }))
    }

    fn stub(&self) -> TokenStream {
        let types = quote!(
            const TYPE: __baml::Type = <__baml::Parameter as __baml::BamlSchema>::TYPE;
        );
        [self.schema_impl(types, quote!(__baml::unbuilt())), self.reflect_impl(quote!(__baml::unbuilt()))]
            .into_iter()
            .collect()
    }

    fn items(&self) -> TokenStream {
        let definition = self.definition(Level::Outer);
        let declare = self.implement(quote!(Declare), quote!(const DEFINITION: __baml::Definition = #definition;));
        let (holder, types, own_definition) =
            if self.declaration.is_generic() { self.generic_types() } else { self.static_types() };
        let schema = self.schema_impl(types, self.read());
        let (reflect, fields, checks) =
            (self.reflect_impl(self.view(own_definition)), self.fields_impl(), self.checks());
        quote!(use __baml::Unprobed as _; #declare #holder #schema #reflect #fields #checks)
    }

    /// The item that holds the definition, the type constants, and a reference to the definition.
    fn static_types(&self) -> (TokenStream, TokenStream, TokenStream) {
        let (ty, hash) = (self.stand_in(), self.declaration.source_hash);
        let holder = quote! {
            static __DEFINITION: __baml::Definition = <#ty as __baml::Declare>::DEFINITION;
            const __FINGERPRINT: __baml::u64 = __baml::fingerprint(#hash, __baml::module_path!(), &[]);
        };
        (
            holder,
            quote!(
                const TYPE: __baml::Type = __baml::declared(&__DEFINITION, __FINGERPRINT);
            ),
            quote!(&__DEFINITION),
        )
    }

    /// A `static` would be shared by all instances, so these are constants, unrolled two levels deep.
    fn generic_types(&self) -> (TokenStream, TokenStream, TokenStream) {
        let (hash, arguments) = (self.declaration.source_hash, self.arguments(Level::Inner));
        let fingerprint = quote!(__baml::fingerprint(#hash, __baml::module_path!(), &[#(#arguments),*]));
        let own_definition = quote!(&<Self as __baml::Declare>::DEFINITION);
        // The compiler generates a constant anew for each reference to it, so a wide one is not unrolled.
        let (inner, inner_type) = if self.is_wide() {
            (quote!(__baml::Definition::BLANK), quote!(<Self as __baml::BamlSchema>::__INNERMOST))
        } else {
            (self.definition(Level::Inner), quote!(__baml::instance(&<Self as __baml::Generic>::INNER, #fingerprint)))
        };
        let holder = self.implement(quote!(Generic), quote!(const INNER: __baml::Definition = #inner;));
        let types = quote! {
            const TYPE: __baml::Type = __baml::instance(#own_definition, #fingerprint);
            const __INNER: __baml::Type = #inner_type;
            const __INNERMOST: __baml::Type = __baml::deferred(<Self as __baml::Generic>::definition, #fingerprint);
        };
        (holder, types, own_definition)
    }

    /// The type, with a stand-in for each parameter.
    fn stand_in(&self) -> TokenStream {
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
    fn constructor(&self, variant: &Variant) -> TokenStream {
        let ident = &variant.ident;
        if self.declaration.is_enum() { quote!(Self::#ident) } else { quote!(Self) }
    }
}
