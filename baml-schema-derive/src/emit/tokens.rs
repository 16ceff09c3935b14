//! The spans of generated code, which decide what names it sees and where its errors are shown.

use proc_macro2::Span;
use quote::ToTokens;
use syn::Ident;
use syn::spanned::Spanned;

/// A variable that the user's expressions cannot see.
pub fn local(name: &str) -> Ident {
    Ident::new(&format!("__{name}"), Span::mixed_site())
}

/// The place of `tokens` in the user's source, for errors, without taking on the user's lints or names.
pub fn at(tokens: &impl Spanned) -> Span {
    Span::call_site().located_at(tokens.span())
}

/// The two ends of what an error should underline.
pub struct Extent {
    pub first: Span,
    pub last: Span,
}

impl Extent {
    pub fn of(source: &impl ToTokens) -> Extent {
        let spans: Vec<_> = source.to_token_stream().into_iter().map(|token| token.span()).collect();
        let or_derive = |span: Option<&Span>| span.copied().unwrap_or_else(Span::call_site);
        Extent { first: or_derive(spans.first()), last: or_derive(spans.last()) }
    }
}
