//! Puts the impls together.

use super::definition::Level;
use super::emitter::Emitter;
use super::field::conversion;
use super::tokens::local;
use crate::model::Declaration;
use proc_macro2::TokenStream;
use quote::{format_ident, quote};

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

impl Emitter<'_> {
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

    /// Impls that compile and never run, for a declaration with a mistake.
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
        let schema = self.schema_impl(types, self.read(&own_definition));
        let (reflect, fields, assertions) =
            (self.reflect_impl(self.view(&own_definition)), self.fields_impl(&own_definition), self.assertions());
        let serde = self.serde_impls();
        quote!(use __baml::Unprobed as _; #declare #holder #schema #reflect #fields #serde #assertions)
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
}
