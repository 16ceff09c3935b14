//! The reflection type of a Rust type.

use super::definition::Definition;
use super::link::StaticLink;
use crate::scalar::{BigIntRange, IntRange, Opaque, Precision, Text};

/// The reflection type of a Rust type.
///
/// `{}` prints it in BAML's syntax, and `{:#}` prints the declarations that it reaches.
///
/// ```
/// use baml_schema::{BamlSchema, Type, reflect::Kind};
///
/// #[derive(BamlSchema)]
/// struct Tree {
///     #[baml(alias = "children")]
///     kids: Vec<Tree>,
/// }
///
/// const FOREST: Type = Option::<Vec<Tree>>::TYPE;
/// assert_eq!(FOREST.to_string(), "Tree[]?");
///
/// let Kind::Class(tree) = Tree::TYPE.kind() else { panic!("a struct is a class") };
/// let kids = tree.fields().next().unwrap();
/// assert_eq!((kids.name(), kids.wire_name()), ("kids", "children"));
/// ```
#[derive(Clone, Copy)]
pub struct Type {
    pub(crate) shape: Shape,
    /// It has a JSON form and names no declaration, so the compile-time checks need not look inside.
    pub(crate) plain: bool,
    /// It lies behind a pointer, as some edge of every cycle must.
    pub(crate) indirect: bool,
    /// It lies in a lock or a `RefCell`, which is held for as long as the value is viewed.
    pub(crate) locked: bool,
}

#[derive(Clone, Copy)]
pub(crate) enum Shape {
    Null,
    Bool,
    Int(&'static IntRange),
    BigInt(BigIntRange),
    Float(Precision),
    Text(&'static Text<&'static str>),
    Json,
    Optional(&'static Type),
    List(&'static Type),
    Set(&'static Type),
    Array(&'static Type, usize),
    Tuple(&'static [Type]),
    Map(&'static Type, &'static Type),
    Validated(&'static Type),
    /// A Rust value that travels as this type, by `via`.
    Converted(&'static Type),
    Named(Named),
    Never,
    Opaque(Opaque),
    /// A type parameter, while its generic declaration is checked without arguments.
    Parameter,
}

/// A reference to a declaration.
#[derive(Clone, Copy)]
pub(crate) struct Named {
    link: Link,
    /// Stands in for identity in `const` code, which cannot compare addresses.
    pub fingerprint: u64,
}

#[derive(Clone, Copy)]
pub(super) enum Link {
    Static(StaticLink),
    Instance(&'static Definition),
    /// A generic instance nested too deep to unroll, which is what lets one be recursive.
    Deferred(fn() -> &'static Definition),
}

impl Named {
    /// The definition, where `const` code can reach it.
    pub const fn visible(&self) -> Option<&'static Definition> {
        match self.link {
            Link::Static(link) => Some(link.get()),
            Link::Instance(definition) => Some(definition),
            Link::Deferred(_) => None,
        }
    }

    pub fn definition(&self) -> &'static Definition {
        match self.link {
            Link::Static(link) => link.get(),
            Link::Instance(definition) => definition,
            Link::Deferred(definition) => definition(),
        }
    }
}

impl Type {
    pub(crate) const fn of(shape: Shape) -> Type {
        let plain = match shape {
            Shape::Named(_) | Shape::Never | Shape::Opaque(_) => false,
            Shape::Optional(inner)
            | Shape::List(inner)
            | Shape::Set(inner)
            | Shape::Array(inner, _)
            | Shape::Validated(inner)
            | Shape::Converted(inner) => inner.plain,
            Shape::Map(key, value) => matches!(key.shape, Shape::Text(_)) && value.plain,
            Shape::Tuple(mut items) => loop {
                match items {
                    [first, rest @ ..] if first.plain => items = rest,
                    _ => break items.is_empty(),
                }
            },
            _ => true,
        };
        Type { shape, plain, indirect: false, locked: false }
    }

    pub(crate) const fn behind_pointer(self) -> Type {
        Type { indirect: true, ..self }
    }

    pub(crate) const fn behind_lock(self) -> Type {
        Type { locked: true, ..self }
    }

    /// Whether viewing it, or its items, takes a lock.
    pub(crate) fn takes_lock(&self) -> bool {
        match self.shape {
            _ if self.locked => true,
            Shape::Optional(inner)
            | Shape::List(inner)
            | Shape::Set(inner)
            | Shape::Array(inner, _)
            | Shape::Validated(inner)
            | Shape::Map(_, inner) => inner.takes_lock(),
            _ => false,
        }
    }

    /// This type without the wrappers that leave its wire form as it is.
    pub(crate) const fn bare(&self) -> &Type {
        match self.shape {
            Shape::Validated(inner) | Shape::Converted(inner) => inner.bare(),
            _ => self,
        }
    }

    pub(super) const fn named(link: Link, fingerprint: u64) -> Type {
        Type { shape: Shape::Named(Named { link, fingerprint }), plain: false, indirect: false, locked: false }
    }

    pub(super) const fn fingerprint(&self) -> u64 {
        match self.shape {
            Shape::Null => 1,
            Shape::Bool => 2,
            Shape::Int(range) => mix(mix(3, range.min as u64), range.max as u64),
            Shape::BigInt(_) => 4,
            Shape::Float(_) => 5,
            Shape::Text(_) => 6,
            Shape::Json => 7,
            Shape::Never => 8,
            Shape::Opaque(_) => 9,
            Shape::Parameter => 10,
            Shape::Optional(inner) => mix(11, inner.fingerprint()),
            Shape::List(inner) | Shape::Set(inner) => mix(12, inner.fingerprint()),
            Shape::Array(inner, length) => mix(mix(13, length as u64), inner.fingerprint()),
            Shape::Map(key, value) => mix(mix(14, key.fingerprint()), value.fingerprint()),
            Shape::Validated(inner) | Shape::Converted(inner) => inner.fingerprint(),
            Shape::Named(named) => named.fingerprint,
            Shape::Tuple(mut items) => {
                let mut print = 15;
                while let [item, rest @ ..] = items {
                    print = mix(print, item.fingerprint());
                    items = rest;
                }
                print
            }
        }
    }
}

pub(super) const fn mix(state: u64, next: u64) -> u64 {
    (state.rotate_left(23) ^ next).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}

/// Whether both describe the same values: `Box<T>` equals `T`, and declarations go by identity.
impl PartialEq for Type {
    fn eq(&self, other: &Type) -> bool {
        match (self.bare().shape, other.bare().shape) {
            (Shape::Int(a), Shape::Int(b)) => a == b,
            (Shape::Text(a), Shape::Text(b)) => a == b,
            (Shape::Optional(a), Shape::Optional(b))
            | (Shape::List(a), Shape::List(b))
            | (Shape::Set(a), Shape::Set(b)) => a == b,
            (Shape::Array(a, m), Shape::Array(b, n)) => (a, m) == (b, n),
            (Shape::Tuple(a), Shape::Tuple(b)) => a == b,
            (Shape::Map(a, x), Shape::Map(b, y)) => (a, x) == (b, y),
            (Shape::Named(a), Shape::Named(b)) => a.definition().identity() == b.definition().identity(),
            (Shape::Opaque(a), Shape::Opaque(b)) => a == b,
            (a, b) => std::mem::discriminant(&a) == std::mem::discriminant(&b),
        }
    }
}

impl Eq for Type {}

impl std::hash::Hash for Type {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        state.write_u64(self.fingerprint());
    }
}
