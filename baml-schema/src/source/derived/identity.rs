//! When two types are the same: by their declarations at run time, and by a fingerprint in `const` code.

use super::types::{Definition, Shape, Type};
use std::any::TypeId;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Identity {
    Static(usize),
    Instance(TypeId),
}

impl Definition {
    pub(crate) fn identity(&'static self) -> Identity {
        match &self.instance {
            Some(instance) => Identity::Instance((instance.type_id)()),
            None => Identity::Static(std::ptr::from_ref(self).addr()),
        }
    }
}

impl Type {
    pub(super) const fn fingerprint(&self) -> u64 {
        match self.shape {
            Shape::Null => 1,
            Shape::Bool => 2,
            Shape::Int(range) => mix(mix(3, range.min as u64), range.max as u64),
            Shape::BigInt(_) => 4,
            Shape::Float(_) => 5,
            Shape::Text(_) => 6,
            Shape::Json | Shape::Foreign(_) => 7,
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

    /// Whether a value of one can be decoded by the graph of the other. That is stricter than equality.
    pub(crate) fn reads_like(&self, other: &Type) -> bool {
        match (self.shape, other.shape) {
            (Shape::Float(a), Shape::Float(b)) => a == b,
            // Those of 128 bits hold no such number, and an unsigned one no negative.
            (Shape::BigInt(a), Shape::BigInt(b)) => ["-1", &"9".repeat(40)].iter().all(|number| a(number) == b(number)),
            (Shape::Optional(a), Shape::Optional(b))
            | (Shape::List(a), Shape::List(b))
            | (Shape::Set(a), Shape::Set(b))
            | (Shape::Validated(a), Shape::Validated(b))
            | (Shape::Converted(a), Shape::Converted(b)) => a.reads_like(b),
            (Shape::Array(a, m), Shape::Array(b, n)) => m == n && a.reads_like(b),
            (Shape::Tuple(a), Shape::Tuple(b)) => a.len() == b.len() && a.iter().zip(b).all(|(a, b)| a.reads_like(b)),
            (Shape::Map(a, x), Shape::Map(b, y)) => a.reads_like(b) && x.reads_like(y),
            (a, b) => std::mem::discriminant(&a) == std::mem::discriminant(&b) && self == other,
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
            (Shape::Foreign(a), Shape::Foreign(b)) => (a.type_id)() == (b.type_id)(),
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
