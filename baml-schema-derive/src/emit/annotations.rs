//! A type's or a field's annotations. Examples and defaults are Rust values, so a function shows those.

use super::emitter::Emitter;
use super::op::{literal, optional};
use super::tokens::{at, local};
use crate::attr::values::RustValue;
use crate::inspect::ungrouped;
use crate::model::{Annotations, Field, Fill, Skip, Variant};
use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::{Expr, ExprLit, Lit, UnOp};

/// `None` if there are none. `samples` are statements that show values.
pub(super) fn annotations(annotations: &Annotations, samples: Vec<TokenStream>) -> Option<TokenStream> {
    let Annotations { title, keywords, is_deprecated, .. } = annotations;
    if title.is_none() && keywords.is_empty() && !is_deprecated && samples.is_empty() {
        return None;
    }
    let (title, show) = (optional(title.as_ref()), local("show"));
    let keywords = keywords.iter().map(|(name, value)| {
        let value = literal(value);
        quote!((#name, #value))
    });
    let samples = optional((!samples.is_empty()).then(|| quote!(|#show| { #(#samples)* })));
    Some(
        quote!(&__baml::Annotations { title: #title, is_deprecated: #is_deprecated, keywords: &[#(#keywords),*], samples: #samples }),
    )
}

impl Emitter<'_> {
    pub(super) fn type_samples(&self) -> Vec<TokenStream> {
        let [show, value] = ["show", "value"].map(local);
        let sample = |given| {
            let example = example(given, &syn::parse_quote!(Self));
            quote!({ let #value = #example; #show(__baml::Sample::Example, __baml::Reflect::__view(&#value)); })
        };
        self.declaration.annotations.examples.iter().map(sample).collect()
    }

    pub(super) fn field_samples(&self, variant: &Variant, field: &Field) -> Vec<TokenStream> {
        let default = default_sample(field);
        if default.is_none() && field.annotations.examples.is_empty() {
            return Vec::new();
        }
        let [show, value] = ["show", "value"].map(local);
        let examples = field.annotations.examples.iter().filter_map(|given| {
            let (example, part) = (example(given, &field.ty), self.part(variant, field, quote!(&#value))?);
            Some(quote!({ let #value = #example; #show(__baml::Sample::Example, #part); }))
        });
        let default = default.and_then(|sample| {
            let (made, part) = self.default_part(variant, field)?;
            Some(quote!({ #made #show(__baml::Sample::#sample, #part); }))
        });
        default.into_iter().chain(examples).collect()
    }
}

fn example(given: &RustValue, ty: &syn::Type) -> TokenStream {
    match given {
        RustValue::Text(text) => quote_spanned!(at(text)=> <#ty as __baml::TextValue<'_, _>>::from_text(#text)),
        RustValue::Expr(value) => quote_spanned!(at(value)=> <#ty as __baml::Example<_, _>>::from_example(#value)),
    }
}

/// Why the field's default is shown, if it is. Any other may be a secret, or differ each time.
fn default_sample(field: &Field) -> Option<TokenStream> {
    let value = match &field.default {
        _ if field.name.skip == Skip::Always || field.compute.is_some() || field.flatten || field.required => {
            return None;
        }
        _ if field.annotations.show_default.is_some() => return Some(quote!(Default)),
        Some(Fill::Value(RustValue::Expr(value))) => ungrouped(value),
        _ => return None,
    };
    let value = match value {
        Expr::Call(call) if matches!(&*call.func, Expr::Path(some) if some.path.is_ident("Some")) => {
            ungrouped(call.args.first()?)
        }
        Expr::Unary(negation) if matches!(negation.op, UnOp::Neg(_)) => ungrouped(&negation.expr),
        _ => value,
    };
    match value {
        Expr::Lit(ExprLit { lit: Lit::Int(_) | Lit::Float(_) | Lit::Bool(_), .. }) => Some(quote!(LiteralDefault)),
        // Only its value can tell a variant from a constant.
        Expr::Path(path) if !path.path.is_ident("None") => {
            let name = syn::ext::IdentExt::unraw(&path.path.segments.last()?.ident).to_string();
            Some(quote!(DefaultNamed(#name)))
        }
        _ => None,
    }
}
