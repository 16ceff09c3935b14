//! How generated code reaches the impls of a field's type.

use super::tokens::{Extent, at};
use crate::inspect::outermost;
use crate::model::{Conversion, Field, Omission, SerdeCode, Variant};
use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::{GenericArgument, Ident, PathArguments, Type};

const SCALARS: [&str; 17] = [
    "String", "bool", "char", "f32", "f64", "i8", "i16", "i32", "i64", "i128", "isize", "u8", "u16", "u32", "u64",
    "u128", "usize",
];

/// The runtime's type that converts a field with `via`.
pub fn conversion(field: &Field) -> Option<TokenStream> {
    field.via.as_ref().map(converter)
}

fn converter(conversion: &Conversion) -> TokenStream {
    match conversion {
        Conversion::Through(wire) => quote!(__baml::Through<#wire>),
        Conversion::Cloned(wire) => quote!(__baml::Cloned<#wire>),
        Conversion::Text => quote!(__baml::FromText),
        Conversion::TextKeys(None) => quote!(__baml::TextKeys),
        Conversion::TextKeys(Some(values)) => {
            let values = converter(values);
            quote!(__baml::TextKeysAnd<#values>)
        }
        Conversion::Present => quote!(__baml::Present),
        Conversion::Serde(code) => {
            let SerdeCode { wire, number, .. } = &**code;
            quote!(__baml::BySerde<Self, #wire, #number>)
        }
    }
}

/// `<T as Via<..>>::item`, for a field with `via`. It has the span of `T`, so that a missing conversion is reported once.
pub fn via(field: &Field, item: &str) -> Option<TokenStream> {
    let (ty, conversion, extent) = (&field.ty, conversion(field)?, Extent::of(&field.ty));
    let is_whole = field.member.is_none() || matches!(field.via, Some(Conversion::Serde(_) | Conversion::Present));
    let depth = if is_whole { quote!(__baml::Whole) } else { quote!(_) };
    let item = Ident::new(item, extent.last);
    Some(quote_spanned!(extent.first=> <#ty as __baml::Via<#conversion, #depth>>::#item))
}

/// The path that a field's type constants and its view hang from.
pub fn schema_of(variant: &Variant, field: &Field) -> TokenStream {
    let ty = &field.ty;
    match via(field, "Read") {
        _ if field.is_broken => quote!(<__baml::Probe<#ty>>),
        Some(read) => quote_spanned!(at(ty)=> <#read as __baml::BamlSchema>),
        None if variant.needs_schema(field) => quote_spanned!(at(ty)=> <#ty as __baml::BamlSchema>),
        None => quote!(<__baml::Probe<#ty>>),
    }
}

/// Whether the field needs no compile-time check, going by the names in its type. Each check costs build time.
/// If a name such as `String` is shadowed, the codec still reports any fault.
pub fn is_evidently_fine(field: &Field) -> bool {
    field.is_broken
        || !field.flatten
            && field.via.is_none()
            && field.normalize.is_none()
            && !matches!(field.omission, Omission::Always)
            && is_scalar_or_holds_one(&field.ty)
}

fn is_scalar_or_holds_one(ty: &Type) -> bool {
    let Some(segment) = outermost(ty) else { return false };
    let is_unqualified = !matches!(ty, Type::Path(path) if path.path.segments.len() > 1);
    is_unqualified
        && match &segment.arguments {
            PathArguments::None => SCALARS.iter().any(|name| segment.ident == name),
            PathArguments::AngleBracketed(arguments) => match arguments.args.first() {
                Some(GenericArgument::Type(inner)) if segment.ident == "Option" => is_scalar_or_holds_one(inner),
                Some(GenericArgument::Type(item)) if segment.ident == "Vec" => {
                    is_scalar_or_holds_one(item) && outermost(item).is_some_and(|item| item.ident != "u8")
                }
                _ => false,
            },
            PathArguments::Parenthesized(_) => false,
        }
}

/// `Read` or `from_read`, for a field that is read as another type and then converted.
pub fn indirect(field: &Field, item: &str) -> Option<TokenStream> {
    via(field, item).or_else(|| {
        field.dynamic.as_ref()?;
        let (ty, extent) = (&field.ty, Extent::of(&field.ty));
        let name = Ident::new(item, extent.last);
        Some(quote_spanned!(extent.first=> <#ty as __baml::Dynamic>::#name))
    })
}

/// The path that a field's `__slot` hangs from.
pub fn slot_of(variant: &Variant, field: &Field) -> TokenStream {
    match indirect(field, "Read") {
        Some(read) => quote_spanned!(at(&field.ty)=> <#read as __baml::BamlSchema>),
        None => schema_of(variant, field),
    }
}
