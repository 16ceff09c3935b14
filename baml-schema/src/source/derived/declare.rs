//! The constructors that generated code calls.

use super::identity::mix;
use super::static_link::StaticLink;
use super::types::{Argument, Definition, Link, Type};

/// Tells a declaration from others, given a hash of its source and the module that holds it.
pub const fn fingerprint(source: u64, module: &str, mut arguments: &[Argument]) -> u64 {
    let (mut print, mut bytes) = (source, module.as_bytes());
    while let [byte, rest @ ..] = bytes {
        print = (print ^ *byte as u64).wrapping_mul(0x0100_0000_01B3);
        bytes = rest;
    }
    while let [argument, rest @ ..] = arguments {
        print = match argument {
            Argument::Type(ty) => mix(print, ty.fingerprint()),
            Argument::Const(value) => mix(print, *value as u64),
        };
        arguments = rest;
    }
    print
}

pub const fn fingerprint_of(ty: &Type) -> u64 {
    ty.fingerprint()
}

/// The type of a declaration without type or const parameters.
pub const fn declared(definition: &'static Definition, fingerprint: u64) -> Type {
    Type::named(Link::Static(StaticLink::new(definition)), fingerprint)
}

/// The type of a generic instance.
pub const fn instance(definition: &'static Definition, fingerprint: u64) -> Type {
    Type::named(Link::Instance(definition), fingerprint)
}

/// The type of a generic instance, looked up at run time.
pub const fn deferred(definition: fn() -> &'static Definition, fingerprint: u64) -> Type {
    Type::named(Link::Deferred(definition), fingerprint)
}
