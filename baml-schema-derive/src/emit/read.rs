//! The body of `__read`: it makes a slot for each field, and builds the value from them.

use super::emitter::Emitter;
use super::field::{indirect, slot_of};
use super::tokens::{at, local};
use crate::attr::values::RustValue;
use crate::model::{Field, Fill, Skip, Variant};
use proc_macro2::TokenStream;
use quote::{ToTokens, quote, quote_spanned};
use syn::Member;
use syn::ext::IdentExt;

impl Emitter<'_> {
    pub(super) fn read(&self, definition: &TokenStream) -> TokenStream {
        let (reader, node, index) = (local("reader"), local("node"), local("variant"));
        let variants = self.declaration.variants();
        if !self.declaration.is_enum() {
            return self.read_fields(0, definition);
        }
        if variants.iter().all(|variant| variant.fields.is_empty()) {
            let all = variants.iter().map(|variant| self.constructor(variant));
            return quote!(#reader.pick::<Self, _>(#node, const { [#(#all {}),*] }));
        }
        let live = variants.iter().enumerate().filter(|(_, variant)| variant.name.skip != Skip::Always);
        // A function for each variant, since an unoptimized one would keep the locals of them all on the stack.
        let arms = live.map(|(index, variant)| {
            let constructor = self.constructor(variant);
            if variant.fields.is_empty() {
                return quote!(#index => |_, _| __baml::Ok(#constructor {}),);
            }
            let read = self.read_fields(index, definition);
            quote!(#index => |#reader, #node| { #read },)
        });
        quote!(#reader.choose::<Self>(#node, |#index| match #index { #(#arms)* _ => |_, _| __baml::Err(__baml::Stop) }))
    }

    fn read_fields(&self, index: usize, definition: &TokenStream) -> TokenStream {
        let variant = &self.declaration.variants()[index];
        let (reader, node, slots) = (local("reader"), local("node"), local("slots"));
        let (mut empty, mut lent, mut patterns, mut values) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for field in &variant.fields {
            if field.name.skip == Skip::Always || field.is_broken || field.compute.is_some() {
                lent.push(quote!(&mut __baml::Unread));
                values.push(Filling { field, slot: None });
                continue;
            }
            let (schema, position) = (slot_of(variant, field), syn::Index::from(empty.len()));
            let value = local(&format!("field{}", lent.len()));
            empty.push(quote!(__baml::None));
            lent.push(quote_spanned!(at(&field.ty)=> #schema::__slot(&mut #slots.#position)));
            let may_be_empty = self.field_default(field).is_some() || self.declaration.default.is_some();
            patterns.push(if may_be_empty { quote!(#value) } else { quote!(__baml::Some(#value)) });
            values.push(Filling { field, slot: Some(value) });
        }
        let unfinished = variant.fields.iter().any(|field| field.compute.is_some()).then(|| {
            let unfinished = local("unfinished");
            quote!(let #unfinished = __baml::Unfinished::new(#reader, #node, #definition, #index);)
        });
        let built = self.built(variant, &values);
        quote! {
            #unfinished
            let mut #slots = (#(#empty,)*);
            if let __baml::Ok(()) = #reader.fill(#node, &mut [#(#lent),*]) {
                return __baml::build(|| {
                    if let (#(#patterns,)*) = #slots {
                        return __baml::Ok(#built);
                    }
                    __baml::Err(__baml::Stop)
                });
            }
            __baml::Err(__baml::Stop)
        }
    }

    /// The value, made from the variables that hold what its slots read.
    fn built(&self, variant: &Variant, fillings: &[Filling<'_>]) -> TokenStream {
        if let Some(default) = self.whole_default() {
            // The default is overwritten and not taken apart, which a type with `Drop` would forbid.
            let whole = local("default");
            let assignments = fillings.iter().map(|filling| {
                let (member, read) = (&filling.field.member, filling.read());
                match (self.field_default(filling.field), &filling.slot) {
                    _ if filling.field.is_computed() => quote!(),
                    (Some(own), _) => {
                        let value = filling.or_else(own);
                        quote!(#whole.#member = #value;)
                    }
                    (None, Some(slot)) => quote!(if let __baml::Some(#slot) = #slot { #whole.#member = #read; }),
                    (None, None) => quote!(),
                }
            });
            let place = |position: usize| {
                let member = &variant.fields[position].member;
                quote!(#whole.#member)
            };
            let computed = self.computed(variant, &place).map(|(position, value)| {
                let place = place(position);
                quote!(#place = #value;)
            });
            return quote!({ let mut #whole: Self = #default; let _ = &mut #whole; #(#assignments)* #(#computed)* #whole });
        }
        let values = fillings.iter().map(|filling| match self.field_default(filling.field) {
            Some(default) => filling.or_else(default),
            None => filling.read(),
        });
        match variant.fields.iter().map(|field| field.member.as_ref()).collect::<Option<Vec<_>>>() {
            Some(members) if variant.fields.iter().any(Field::is_computed) => {
                let (constructor, place) =
                    (self.constructor(variant), |position| local(&format!("made{position}")).into_token_stream());
                let read = values.enumerate().filter(|(position, _)| !variant.fields[*position].is_computed());
                let made = read.chain(self.computed(variant, &place)).map(|(position, value)| {
                    let (place, ty) = (place(position), &variant.fields[position].ty);
                    quote!(let #place: #ty = #value;)
                });
                let places = (0..members.len()).map(place);
                quote!({ #(#made)* #constructor { #(#members: #places),* } })
            }
            Some(members) => {
                let constructor = self.constructor(variant);
                quote!(#constructor { #(#members: #values),* })
            }
            None => quote!(#(#values)*),
        }
    }

    /// The position and the value of each computed field. `place` says where a field is until the holder is made.
    fn computed(
        &self,
        variant: &Variant,
        place: &dyn Fn(usize) -> TokenStream,
    ) -> impl Iterator<Item = (usize, TokenStream)> {
        let reference = move |position| {
            let place = place(position);
            quote!(&#place)
        };
        let fields = move || variant.fields.iter().enumerate();
        fields().filter(|(_, field)| field.is_computed()).filter_map(move |(position, field)| {
            let rule = field.compute.as_ref()?;
            let is_made = |at: usize, field: &Field| at < position || !field.is_computed();
            let parts = fields().map(|(at, field)| {
                let part = self.part(variant, field, reference(at)).filter(|_| is_made(at, field));
                part.unwrap_or_else(|| quote!(__baml::View::Absent))
            });
            let caller = self.caller(rule, &|member| {
                let found = fields().find(|(at, field)| is_made(*at, field) && is_same(field.member.as_ref(), member));
                // The compiler reports any other field where it checks the function's signature.
                found.map_or_else(|| quote!(__baml::unbuilt::<&_>()), |(at, _)| reference(at))
            });
            let ([reader, unfinished], ty) = (["reader", "unfinished"].map(local), &field.ty);
            let compute = quote_spanned!(at(ty)=> compute::<#ty>);
            Some((position, quote!(#unfinished.#compute(#reader, #position, &[#(#parts),*], &#caller)?)))
        })
    }

    /// The container's `default`.
    pub(super) fn whole_default(&self) -> Option<TokenStream> {
        let fill = self.declaration.default.as_ref()?;
        Some(filled(fill, &syn::parse_quote_spanned!(self.declaration.ident.span()=> Self)))
    }

    /// The value of a field that was not read, unless the container's default gives it.
    pub(super) fn field_default(&self, field: &Field) -> Option<TokenStream> {
        let ty = &field.ty;
        match (&field.default, &self.declaration.default) {
            _ if field.is_broken => Some(quote!(__baml::unbuilt())),
            (Some(fill), _) => Some(filled(fill, ty)),
            (None, None) if field.name.skip != Skip::Never => {
                Some(quote_spanned!(at(ty)=> <#ty as __baml::SkippedDefault>::get()))
            }
            (None, _) => None,
        }
    }
}

/// A field, and the variable that holds its slot's content unless it is never read.
struct Filling<'a> {
    field: &'a Field,
    slot: Option<syn::Ident>,
}

impl Filling<'_> {
    /// The field's value, when the variable is what was read.
    fn read(&self) -> TokenStream {
        let slot = &self.slot;
        indirect(self.field, "from_read")
            .map_or_else(|| quote!(#slot), |convert| quote_spanned!(at(&self.field.ty)=> #convert(#slot)))
    }

    /// The field's value, when the variable is an option.
    fn or_else(&self, default: TokenStream) -> TokenStream {
        let (Some(slot), read) = (&self.slot, self.read()) else { return default };
        quote!(match #slot { __baml::Some(#slot) => #read, __baml::None => #default })
    }
}

fn is_same(member: Option<&Member>, other: &Member) -> bool {
    matches!((member, other), (Some(Member::Named(a)), Member::Named(b)) if a.unraw() == b.unraw())
}

fn filled(fill: &Fill, ty: &syn::Type) -> TokenStream {
    match fill {
        Fill::Trait => quote_spanned!(at(ty)=> <#ty as __baml::Default>::default()),
        Fill::Value(RustValue::Text(text)) => {
            quote_spanned!(at(text)=> <#ty as __baml::TextValue<'_, _>>::from_text(#text))
        }
        Fill::Value(RustValue::Expr(value)) => {
            let typed = local("typed");
            quote!({ let #typed: #ty = #value; #typed })
        }
        Fill::Function(path) => quote_spanned!(at(path)=> #path()),
    }
}
