//! The code that calls a constraint's Rust functions, and that tells the type checker about them.

use super::emitter::Emitter;
use super::tokens::{at, local};
use crate::model::{Body, Variant};
use crate::rule::{Argument, Call, Descent, Root, Rule, This};
use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::Member;

/// Gives a reference to a field of the holder.
type FieldOfHolder<'a> = &'a dyn Fn(&Member) -> TokenStream;

impl Emitter<'_> {
    /// `Fields::callers`, if any constraint calls a function.
    pub(super) fn function_callers(&self) -> Option<TokenStream> {
        let [holder, this, number, callers] = ["holder", "this", "rule", "callers"].map(local);
        let on_enum = if let Body::Enum { rules, .. } = &self.declaration.body { &rules[..] } else { &[] };
        let on_variants = self.declaration.variants().iter().flat_map(|variant| {
            let on_fields = variant
                .fields
                .iter()
                .flat_map(|field| field.rules.iter().chain(field.binds.iter().map(|(_, rule)| rule)));
            variant.rules.iter().chain(on_fields).map(move |rule| (rule, Some(variant)))
        });
        let rules =
            on_enum.iter().map(|rule| (rule, None)).chain(on_variants).filter(|(rule, _)| !rule.calls.is_empty());
        let arm = |(rule, variant): (&Rule, Option<&Variant>)| {
            let caller = self.caller(rule, &|member| self.field_of_holder(variant, member));
            let (rule_number, values) = (rule.number, self.values_of_this(rule, variant));
            quote!(#rule_number => for #this in #values { #callers.push(__baml::Box::new(move #caller)); },)
        };
        let arms: Vec<_> = rules.map(arm).collect();
        (!arms.is_empty()).then(|| {
            quote! {
                fn callers<'__value>(&'__value self, #number: __baml::usize, #callers: &mut __baml::Vec<__baml::Caller<'__value>>) {
                    let #holder = self;
                    match #number { #(#arms)* _ => {} }
                }
            }
        })
    }

    /// A closure that calls the rule's functions.
    pub(super) fn caller(&self, rule: &Rule, field_of_holder: FieldOfHolder<'_>) -> TokenStream {
        let (call, span) = (local("call"), at(&rule.source));
        let calls = rule.calls.iter().enumerate().map(|(index, function)| {
            let stores: Vec<_> = (0..computed_count(function)).map(|position| local(&format!("store{position}"))).collect();
            let computed = stores.iter().enumerate().map(|(position, store)| quote_spanned!(span=> #call.argument(#position, &mut #store)?));
            let (invocation, mut result) = (invocation(rule, function, field_of_holder, computed), local("result"));
            result.set_span(result.span().located_at(rule.span()));
            quote_spanned!(span=> #index => { #(let mut #stores = __baml::None;)* let #result = #invocation; #call.returned(#result) })
        });
        quote!(|#call: &mut __baml::Call<'_>| match #call.number { #(#calls)* _ => __baml::None })
    }

    /// A constant expression for the function's types, inferred from a closure that is never run.
    pub(super) fn signature(&self, rule: &Rule, variant: Option<&Variant>, function: &Call) -> TokenStream {
        let (holder, this, span) = (local("holder"), local("this"), at(&rule.source));
        let markers: Vec<_> =
            (0..computed_count(function)).map(|position| local(&format!("parameter{position}"))).collect();
        let invocation = invocation(
            rule,
            function,
            &|member| self.field_of_holder(variant, member),
            markers.iter().map(|marker| quote_spanned!(span=> __baml::parameter(#marker))),
        );
        let parameters = markers.iter().rfold(quote!(()), |rest, marker| quote!((#marker, #rest)));
        let values = self.values_of_this(rule, variant);
        quote_spanned! {span=>
            __baml::signature(|| {
                let #holder: &Self = __baml::parameter(__baml::PhantomData);
                let #this = __baml::first(#values);
                #(let #markers = __baml::PhantomData;)*
                (#invocation, #parameters)
            })
        }
    }

    /// An iterator over a reference to each value that `this` takes.
    fn values_of_this(&self, rule: &Rule, variant: Option<&Variant>) -> TokenStream {
        let (holder, span) = (local("holder"), at(&rule.source));
        match &rule.this {
            This::Whole => quote!(__baml::only(#holder)),
            This::Inner(member) => {
                let inner = self.field_of_holder(variant, member);
                quote!(__baml::only(#inner))
            }
            This::Field(member) => {
                let field = self.field_of_holder(variant, member);
                let present = quote!({ use __baml::Unpeeled as _; __baml::Peel(#field).present() });
                rule.path.iter().fold(present, |values, descent| match descent {
                    Descent::Each => quote_spanned!(span=> __baml::each(#values)),
                    Descent::Keys => quote_spanned!(span=> __baml::keys(#values)),
                })
            }
        }
    }

    fn field_of_holder(&self, variant: Option<&Variant>, member: &Member) -> TokenStream {
        let (holder, value) = (local("holder"), local("value"));
        match variant.filter(|_| self.declaration.is_enum()) {
            Some(variant) => {
                let constructor = self.constructor(variant);
                quote!(match #holder { #constructor { #member: #value, .. } => #value, _ => __baml::unbuilt() })
            }
            None => quote!(&#holder.#member),
        }
    }
}

fn invocation(
    rule: &Rule,
    function: &Call,
    field_of_holder: FieldOfHolder<'_>,
    mut computed: impl Iterator<Item = TokenStream>,
) -> TokenStream {
    let span = at(&rule.source);
    let (holder, this) = (local("holder"), local("this"));
    // A mismatch is reported at the argument's tokens, so these too must lie at the attribute.
    let arguments = function.arguments.iter().map(|argument| match argument {
        Argument::Computed => computed.next().unwrap_or_default(),
        Argument::Place(Root::This, members) if members.is_empty() && matches!(rule.this, This::Inner(_)) => {
            quote_spanned!(span=> __baml::lend(__baml::Either(#holder, #this), 0))
        }
        Argument::Place(Root::This, members) => quote_spanned!(span=> &(*#this) #(.#members)*),
        Argument::Place(Root::Holder, members) => match &members[..] {
            [] => quote_spanned!(span=> &(*#holder)),
            [first, rest @ ..] => {
                let field = field_of_holder(first);
                quote_spanned!(span=> &(*#field) #(.#rest)*)
            }
        },
    });
    let path = &function.path;
    quote_spanned!(span=> #path(#(#arguments),*))
}

fn computed_count(function: &Call) -> usize {
    function.arguments.iter().filter(|argument| matches!(argument, Argument::Computed)).count()
}
