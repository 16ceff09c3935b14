//! The derive macro of [baml-schema](https://docs.rs/baml-schema). Depend on that crate instead.
//!
//! Attributes are read (`attr`) into a model (`model`, built by `analyse`), which is checked
//! (`validate`) and then written out as constant data and a little code (`emit`).

mod analyse;
mod attr;
mod case;
mod emit;
mod errors;
mod expr;
mod generics;
mod model;
mod rule;
mod validate;

use proc_macro::TokenStream;

/// Implements `BamlSchema` for a struct or an enum.
#[proc_macro_derive(BamlSchema, attributes(baml, serde))]
pub fn derive(input: TokenStream) -> TokenStream {
    let input = syn::parse_macro_input!(input as syn::DeriveInput);
    let mut errors = errors::Errors::default();
    let declaration = analyse::declaration(&input, &mut errors);
    validate::declaration(&declaration, &mut errors);
    // An impl follows even a mistake, so that every use of the type does not fail as well.
    let mut output = errors.into_compile_errors();
    output.extend(emit::declaration(&declaration));
    output.into()
}
