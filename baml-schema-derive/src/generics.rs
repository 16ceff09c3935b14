//! The bounds that a generic declaration's impls need. Only what is used is bounded.

use crate::inspect::{is_same_type, mentions, outermost};
use crate::model::{Conversion, Declaration, Field, Fill, Skip};
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::{
    GenericArgument, GenericParam, Ident, PathArguments, PathSegment, Type, TypeParam, TypeParamBound, TypePath,
    WherePredicate, parse_quote,
};

/// The traits that the stand-in for a type parameter implements.
const STAND_IN_TRAITS: [&str; 15] = [
    "BamlSchema",
    "Clone",
    "Copy",
    "Debug",
    "Default",
    "PartialEq",
    "Eq",
    "PartialOrd",
    "Ord",
    "Hash",
    "Send",
    "Sync",
    "Sized",
    "Unpin",
    "Any",
];

#[derive(Default)]
pub struct Bounds {
    /// The parameters that appear on the wire, their associated types, and the type macros that hold one.
    pub on_wire: Vec<Type>,
    pub predicates: Vec<TokenStream>,
    /// Whether every bound holds for the stand-in, so that the compile-time checks can instantiate the type.
    pub admit_stand_in: bool,
}

impl Declaration {
    /// Whether it has type or const parameters. Lifetimes do not change a definition.
    pub fn is_generic(&self) -> bool {
        self.generics.params.iter().any(|parameter| !matches!(parameter, GenericParam::Lifetime(_)))
    }

    /// Whether `ty` can be named only inside the declaration's impls.
    pub fn is_dependent(&self, ty: &impl ToTokens) -> bool {
        let is_parameter = |ident: &Ident| {
            self.generics.params.iter().any(|parameter| match parameter {
                GenericParam::Type(parameter) => parameter.ident == *ident,
                GenericParam::Const(parameter) => parameter.ident == *ident,
                GenericParam::Lifetime(parameter) => parameter.lifetime.ident == *ident,
            })
        };
        mentions(ty.to_token_stream(), &|ident| ident == "Self" || is_parameter(ident))
    }

    fn is_type_parameter(&self, ty: &Type) -> bool {
        self.generics.type_params().any(|parameter| parameter.ident == ty.to_token_stream().to_string())
    }

    /// `conversion` names the type that converts a field with `via`.
    pub fn bounds(&self, conversion: impl Fn(&Field) -> Option<TokenStream>) -> Bounds {
        let mut finder = BoundFinder {
            declaration: self,
            macros: Vec::new(),
            bounds: Bounds { admit_stand_in: self.has_only_common_bounds(), ..Bounds::default() },
        };
        if !self.is_generic() {
            return finder.bounds;
        }
        self.refs.iter().for_each(|(_, ty)| finder.visit_type(ty));
        for (variant, field) in
            self.variants().iter().flat_map(|variant| variant.fields.iter().map(move |field| (variant, field)))
        {
            let (ty, is_dependent) = (&field.ty, self.is_dependent(&field.ty));
            match (&field.via, conversion(field)) {
                (Some(via), Some(conversion)) => {
                    via.wire_type().into_iter().for_each(|wire| finder.visit_type(wire));
                    finder.bounds.admit_stand_in &= !is_dependent;
                    if let Conversion::Serde(code) = via {
                        let is_deserialized = is_dependent && code.with.is_none() && code.deserialize_with.is_none();
                        finder.bounds.predicates.extend(is_deserialized.then(|| quote!(#ty: __baml::DeserializeOwned)));
                    } else if let Conversion::Present | Conversion::TextKeys(_) = via {
                        finder.visit_type(ty);
                    } else if field.member.is_none() || self.is_type_parameter(ty) {
                        finder.bounds.predicates.push(quote!(#conversion: __baml::Conversion<#ty>));
                    }
                }
                _ if variant.needs_schema(field) => finder.visit_type(ty),
                _ => {}
            }
            let is_filled = field.default.is_none() && field.name.skip != Skip::Never && self.default.is_none();
            let always_has_default = outermost(ty)
                .is_some_and(|segment| ["Option", "Vec", "PhantomData"].iter().any(|name| segment.ident == name));
            if is_dependent && !always_has_default && (is_filled || matches!(field.default, Some(Fill::Trait))) {
                finder.bounds.predicates.push(quote!(#ty: __baml::Default));
                finder.bounds.admit_stand_in &= self.is_type_parameter(ty);
            }
        }
        finder.bound_macros();
        let mut bounds = finder.bounds;
        if let Some(Fill::Trait) = self.default {
            bounds.predicates.push(quote!(Self: __baml::Default));
            bounds.admit_stand_in = false;
        }
        bounds.admit_stand_in &= bounds.on_wire.iter().all(|ty| self.is_type_parameter(ty));
        match &self.bound {
            Some(stated) => {
                bounds.predicates = stated.iter().map(ToTokens::to_token_stream).collect();
                bounds.admit_stand_in = false;
            }
            None => bounds.predicates.extend(bounds.on_wire.iter().map(|ty| quote!(#ty: __baml::BamlSchema))),
        }
        bounds
    }

    /// Whether the declaration itself asks `parameter` to implement the trait.
    fn requires_schema_of(&self, parameter: &TypeParam) -> bool {
        let clauses = self.generics.where_clause.iter().flat_map(|clause| &clause.predicates);
        let in_clauses = clauses.filter_map(|predicate| match predicate {
            WherePredicate::Type(predicate)
                if parameter.ident == predicate.bounded_ty.to_token_stream().to_string() =>
            {
                Some(&predicate.bounds)
            }
            _ => None,
        });
        in_clauses.flatten().chain(&parameter.bounds).any(|bound| {
            matches!(bound, TypeParamBound::Trait(bound) if bound.path.segments.last().is_some_and(|last| last.ident == "BamlSchema"))
        })
    }

    fn has_only_common_bounds(&self) -> bool {
        let is_common =
            |bound: &TypeParamBound| match bound {
                TypeParamBound::Trait(bound) => bound.path.segments.last().is_some_and(|last| {
                    last.arguments.is_none() && STAND_IN_TRAITS.iter().any(|name| last.ident == name)
                }),
                _ => true,
            };
        let mut predicates = self.generics.where_clause.iter().flat_map(|clause| &clause.predicates);
        self.generics.type_params().all(|parameter| parameter.bounds.iter().all(is_common))
            && predicates.all(|predicate| match predicate {
                WherePredicate::Type(predicate) => {
                    self.is_type_parameter(&predicate.bounded_ty) && predicate.bounds.iter().all(is_common)
                }
                _ => true,
            })
    }
}

struct BoundFinder<'a> {
    declaration: &'a Declaration,
    /// The type macros on the wire.
    macros: Vec<Type>,
    bounds: Bounds,
}

impl BoundFinder<'_> {
    fn visit_type(&mut self, ty: &Type) {
        match ty {
            Type::Path(path) => self.visit_path(path),
            Type::Array(array) => self.visit_type(&array.elem),
            Type::Group(group) => self.visit_type(&group.elem),
            Type::Paren(paren) => self.visit_type(&paren.elem),
            Type::Ptr(pointer) => self.visit_type(&pointer.elem),
            Type::Reference(reference) => self.visit_type(&reference.elem),
            Type::Slice(slice) => self.visit_type(&slice.elem),
            Type::Tuple(tuple) => tuple.elems.iter().for_each(|item| self.visit_type(item)),
            Type::Macro(_) => self.macros.push(ty.clone()),
            // A function or a trait object has no form, whatever its parameters are.
            _ => {}
        }
    }

    fn visit_path(&mut self, ty: &TypePath) {
        let TypePath { qself, path, .. } = ty;
        let is_rooted_in_parameter = match qself {
            Some(qself) => self.declaration.is_dependent(&qself.ty),
            None => self
                .declaration
                .generics
                .type_params()
                .any(|parameter| path.leading_colon.is_none() && path.segments[0].ident == parameter.ident),
        };
        let Some(last) = path.segments.last() else { return };
        if is_rooted_in_parameter {
            self.put_on_wire(Type::Path(ty.clone()));
        } else if last.ident != "PhantomData" {
            self.bound_key(last);
            for segment in &path.segments {
                let PathArguments::AngleBracketed(arguments) = &segment.arguments else { continue };
                for argument in &arguments.args {
                    if let GenericArgument::Type(argument) = argument {
                        self.visit_type(argument);
                    }
                }
            }
        }
    }

    fn is_on_wire(&self, ty: &Type) -> bool {
        self.bounds.on_wire.iter().any(|known| is_same_type(known, ty))
    }

    fn put_on_wire(&mut self, ty: Type) {
        if !self.is_on_wire(&ty) {
            self.bounds.on_wire.push(ty);
        }
    }

    /// What a macro expands to is unknown, and may not need the trait of its parameters, so the whole type is bounded.
    /// That bound would be circular if the type held the declaration, so it is the last resort.
    fn bound_macros(&mut self) {
        let (declaration, macros) = (self.declaration, std::mem::take(&mut self.macros));
        let holds = |ty: &Type, name: &Ident| mentions(ty.to_token_stream(), &|ident| ident == name);
        let as_type = |TypeParam { ident, .. }: &TypeParam| -> Type { parse_quote!(#ident) };
        for ty in &macros {
            for parameter in declaration.generics.type_params().filter(|parameter| holds(ty, &parameter.ident)) {
                if holds(ty, &declaration.ident) || declaration.requires_schema_of(parameter) {
                    self.put_on_wire(as_type(parameter));
                }
            }
        }
        for ty in macros {
            let mut parameters = declaration.generics.type_params().filter(|parameter| holds(&ty, &parameter.ident));
            if parameters.any(|parameter| !self.is_on_wire(&as_type(parameter))) {
                self.put_on_wire(ty);
            }
        }
    }

    /// A map's key or a set's item needs what the collection asks of it.
    fn bound_key(&mut self, collection: &PathSegment) {
        let needs = match &*collection.ident.to_string() {
            "HashMap" | "HashSet" | "IndexMap" | "IndexSet" => quote!(::core::cmp::Eq + ::core::hash::Hash),
            "BTreeMap" | "BTreeSet" => quote!(::core::cmp::Ord),
            _ => return,
        };
        if let PathArguments::AngleBracketed(arguments) = &collection.arguments
            && let Some(GenericArgument::Type(key)) = arguments.args.first()
            && self.declaration.is_dependent(key)
        {
            self.bounds.predicates.push(quote!(#key: #needs));
            self.bounds.admit_stand_in &= self.declaration.is_type_parameter(key);
        }
    }
}
