//! The impls that show a value's variant and fields.

use super::{Emitter, at, local, schema_of, via};
use crate::model::{Field, Omission, Skip, Variant};
use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};

impl Emitter<'_> {
    pub(super) fn view(&self, definition: &TokenStream) -> TokenStream {
        let arms = self.declaration.variants().iter().enumerate().map(|(index, variant)| {
            let constructor = self.constructor(variant);
            quote!(#constructor { .. } => #index)
        });
        let variant = if self.declaration.is_enum() { quote!(match *self { #(#arms,)* }) } else { quote!(0) };
        if self.declaration.variants().is_empty() {
            return variant;
        }
        quote!(__baml::record(self, #definition, #variant))
    }

    pub(super) fn fields_impl(&self, definition: &TokenStream) -> TokenStream {
        let index = local("index");
        let parts =
            self.match_fields(quote!(__baml::View::FORMLESS), |variant, field, value| self.part(variant, field, value));
        let omissions = self.match_fields(quote!(false), |_, field, value| match &field.omission {
            Omission::When(predicate) => Some(quote_spanned!(at(predicate)=> #predicate(#value))),
            _ => None,
        });
        let omits = omissions.map(|body| quote!(fn omits(&self, #index: __baml::usize) -> __baml::bool { #body }));
        let show_default = self.show_default();
        let (parts, others) = (parts.unwrap_or_else(|| quote!(__baml::View::FORMLESS)), self.function_callers());
        self.implement(
            quote!(Fields),
            quote! {
                fn declaration(&self) -> &dyn __baml::Declaration { const { &#definition } }
                #[inline] fn field(&self, #index: __baml::usize) -> __baml::View<'_> { #parts }
                #omits #show_default #others
            },
        )
    }

    /// A field as a `View`, given a reference to it.
    pub(super) fn part(&self, variant: &Variant, field: &Field, value: TokenStream) -> Option<TokenStream> {
        let (ty, schema) = (&field.ty, schema_of(variant, field));
        let is_copied = self.declaration.is_packed && field.member.is_some();
        Some(match via(field, if is_copied { "copied" } else { "part" }) {
            _ if field.is_broken => return None,
            Some(convert) => quote_spanned!(at(ty)=> #convert(#value)),
            None if !self.declaration.is_packed => quote_spanned!(at(ty)=> #schema::__part(#value)),
            None if field.name.skip == Skip::Never => quote_spanned!(at(ty)=> __baml::copied::<#ty>(*#value)),
            None => quote_spanned!(at(ty)=> <__baml::Probe<#ty>>::__copied(*#value)),
        })
    }

    /// `Fields::show_default`, if a field with `skip_serializing_if` has a default.
    fn show_default(&self) -> Option<TokenStream> {
        let [index, show] = ["index", "show"].map(local);
        let arms = self.match_fields(quote!(()), |variant, field, value| {
            let Omission::When(_) = field.omission else { return None };
            let (made, part) = self.default_part(variant, field)?;
            Some(quote!({ let _ = #value; #made #show(#part); }))
        })?;
        Some(quote!(fn show_default(&self, #index: __baml::usize, #show: __baml::ShowView<'_>) { #arms }))
    }

    /// A statement that makes the field's default, and then that default as a `View`.
    pub(super) fn default_part(&self, variant: &Variant, field: &Field) -> Option<(TokenStream, TokenStream)> {
        let (default, ty, member) = (local("default"), &field.ty, &field.member);
        let (made, reference) = match (self.field_default(field), self.whole_default()) {
            (Some(own), _) => (quote!(let #default: #ty = #own;), quote!(&#default)),
            (None, Some(whole)) if self.declaration.is_packed => {
                (quote!(let #default: Self = #whole;), quote!(&{ #default.#member }))
            }
            (None, whole) => (whole.map(|whole| quote!(let #default: Self = #whole;))?, quote!(&#default.#member)),
        };
        Some((made, self.part(variant, field, reference)?))
    }

    /// A `match` on the variant and field index, if `arm` gives any. It gets a reference to the field.
    fn match_fields(
        &self,
        otherwise: TokenStream,
        arm: impl Fn(&Variant, &Field, TokenStream) -> Option<TokenStream>,
    ) -> Option<TokenStream> {
        let (index, value, mut arms) = (local("index"), local("value"), Vec::new());
        for variant in self.declaration.variants() {
            let constructor = self.constructor(variant);
            for (position, field) in variant.fields.iter().enumerate() {
                let (pattern, reference) = match &field.member {
                    Some(member) if self.declaration.is_enum() => {
                        (quote!((#constructor { #member: #value, .. }, #position)), quote!(#value))
                    }
                    Some(member) if self.declaration.is_packed => (quote!(#position), quote!(&{ self.#member })),
                    Some(member) => (quote!(#position), quote!(&self.#member)),
                    None => (quote!(#position), quote!(self)),
                };
                arms.extend(arm(variant, field, reference).map(|body| quote!(#pattern => #body,)));
            }
        }
        let subject = if self.declaration.is_enum() { quote!((self, #index)) } else { quote!(#index) };
        (!arms.is_empty()).then(|| quote!(match #subject { #(#arms)* _ => #otherwise }))
    }
}
