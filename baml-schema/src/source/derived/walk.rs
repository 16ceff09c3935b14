//! The public, read-only view of a [`Type`].

use super::types::{self, Builtin, Definition, Naming, Shape, Style, Type};
use crate::scalar::Literal;
use std::fmt;

/// What a [`Type`] is.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Kind {
    /// `()` or a unit struct.
    Null,
    /// `bool`
    Bool,
    /// An integer of up to 64 bits.
    #[non_exhaustive]
    Int {
        /// The Rust type's least value.
        min: i128,
        /// The Rust type's greatest value.
        max: i128,
    },
    /// A wider integer.
    BigInt,
    /// `f32` or `f64`.
    Float,
    /// A type that travels as a string.
    #[non_exhaustive]
    String {
        /// Its JSON Schema `format`.
        format: Option<&'static str>,
    },
    /// A unit struct with `#[baml(literal)]`.
    Literal(Literal),
    /// Any JSON value.
    Json,
    /// `Option<T>`
    Optional(Type),
    /// A list of any length.
    List(Type),
    /// A list without repeats.
    Set(Type),
    /// A list of exactly this length.
    Array(Type, usize),
    /// A tuple.
    Tuple(&'static [Type]),
    /// A map, with its key and value types.
    Map(Type, Type),
    /// A struct with named fields.
    Class(Declaration),
    /// A newtype, a tuple struct, or a type with `via`. Its fields say what it stands for.
    Alias(Declaration),
    /// An enum whose variants are bare names.
    Enum(Declaration),
    /// Any other enum.
    Union(Declaration),
    /// `"image"`, `"audio"`, `"video"` or `"pdf"`.
    Media(&'static str),
    /// A type with no values.
    Never,
    /// A type with values but no JSON form, such as bytes or a function.
    Opaque,
}

impl Type {
    /// What this type is. Pointers, cells, `Validated` and a field's `via` are seen through.
    pub fn kind(&self) -> Kind {
        match self.shape {
            Shape::Null => Kind::Null,
            Shape::Bool => Kind::Bool,
            Shape::Int(range) => Kind::Int { min: range.min, max: range.max },
            Shape::BigInt(_) => Kind::BigInt,
            Shape::Float(_) => Kind::Float,
            Shape::Text(text) => Kind::String { format: text.format },
            Shape::Json | Shape::Foreign(_) => Kind::Json,
            Shape::Optional(inner) => Kind::Optional(*inner),
            Shape::List(item) => Kind::List(*item),
            Shape::Set(item) => Kind::Set(*item),
            Shape::Array(item, length) => Kind::Array(*item, length),
            Shape::Tuple(items) => Kind::Tuple(items),
            Shape::Map(key, value) => Kind::Map(*key, *value),
            Shape::Validated(inner) | Shape::Converted(inner) => inner.kind(),
            Shape::Named(named) => Declaration(named.definition()).kind(),
            Shape::Never => Kind::Never,
            Shape::Opaque(_) | Shape::Parameter => Kind::Opaque,
        }
    }

    /// The struct or enum that this type names, for `const` code.
    ///
    /// `None` for any other type, and for a generic instance that lies two or more generic
    /// declarations deep, which only [`kind`](Self::kind) can reach.
    pub const fn declaration(&self) -> Option<Declaration> {
        match self.bare().shape {
            Shape::Named(named) => match named.visible() {
                Some(definition) => Some(Declaration(definition)),
                None => None,
            },
            _ => None,
        }
    }
}

/// A struct or enum.
#[derive(Clone, Copy)]
pub struct Declaration(pub(super) &'static Definition);

/// A variant of an enum.
#[derive(Clone, Copy)]
pub struct Variant(pub(super) &'static types::Variant);

/// A field of a struct or variant.
#[derive(Clone, Copy)]
pub struct Field(pub(super) &'static types::Field);

impl Declaration {
    /// Its name, without generic arguments.
    pub const fn name(self) -> &'static str {
        self.0.name
    }

    /// Its `description` and doc comment, as a schema shows them.
    pub fn description(self) -> Option<String> {
        self.0.docs.text()
    }

    /// A struct's fields, skipped ones included. An enum has none.
    pub fn fields(self) -> impl ExactSizeIterator<Item = Field> {
        self.own_fields().iter().map(Field)
    }

    /// The field at `index`, for `const` code.
    pub const fn field(self, index: usize) -> Option<Field> {
        let fields = self.own_fields();
        if index < fields.len() { Some(Field(&fields[index])) } else { None }
    }

    /// An enum's variants, skipped ones included. A struct has none.
    pub fn variants(self) -> impl ExactSizeIterator<Item = Variant> {
        self.own_variants().iter().map(Variant)
    }

    /// The variant at `index`, for `const` code.
    pub const fn variant(self, index: usize) -> Option<Variant> {
        let variants = self.own_variants();
        if index < variants.len() { Some(Variant(&variants[index])) } else { None }
    }

    const fn own_fields(self) -> &'static [types::Field] {
        if self.0.is_enum() { &[] } else { self.0.variants()[0].fields }
    }

    const fn own_variants(self) -> &'static [types::Variant] {
        if self.0.is_enum() { self.0.variants() } else { &[] }
    }

    fn kind(self) -> Kind {
        match self.0.variants() {
            _ if self.0.builtin == Some(Builtin::Media) => Kind::Media(self.0.name),
            [] => Kind::Never,
            _ if self.0.is_unit_enum(Naming::Aliased) => Kind::Enum(self),
            _ if self.0.is_enum() => Kind::Union(self),
            [only, ..] => match only.style {
                Style::Unit => Kind::Null,
                Style::Literal(literal) => Kind::Literal(literal),
                Style::Newtype(_) | Style::Tuple => Kind::Alias(self),
                Style::Named => Kind::Class(self),
            },
        }
    }
}

macro_rules! member_accessors {
    () => {
        /// Its Rust name, without `r#`.
        pub const fn name(self) -> &'static str {
            self.0.name
        }

        /// Its name on the wire under [`Naming::Aliased`].
        pub const fn wire_name(self) -> &'static str {
            self.0.wire_name(Naming::Aliased)
        }

        /// Whether [`Naming::Aliased`] leaves it out.
        pub const fn is_skipped(self) -> bool {
            self.0.wire.skips(Naming::Aliased)
        }

        /// Its `description` and doc comment, as a schema shows them.
        pub fn description(self) -> Option<String> {
            self.0.docs.text()
        }
    };
}

impl Variant {
    member_accessors!();

    /// Its fields, skipped ones included.
    pub fn fields(self) -> impl ExactSizeIterator<Item = Field> {
        self.0.fields.iter().map(Field)
    }
}

impl Field {
    member_accessors!();

    /// Its type on the wire.
    pub const fn ty(self) -> Type {
        self.0.ty
    }

    /// Whether its members stand in its holder's object.
    pub const fn is_flattened(self) -> bool {
        self.0.wire.flatten
    }
}

impl fmt::Debug for Declaration {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Declaration").field(&self.name()).finish()
    }
}

impl fmt::Debug for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Variant").field(&self.name()).finish()
    }
}

impl fmt::Debug for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Field").field(&self.name()).field(&self.ty()).finish()
    }
}
