//! The checks that the compiler runs, as `const fn`s.
//!
//! The derive calls one from a `const _` that carries the span of a field or attribute, so a panic
//! here is a compile error there. Each looks only at its neighbourhood, which keeps builds linear.
//! For the same reason a field's check does not enter a wide declaration, as a thousand fields may name one.
//! The graph repeats them at run time, on everything.

mod flatten;
mod form;
mod lookup;
mod message;
mod refs;
mod shape;
pub(crate) mod structure;
mod ty;
mod typing;

use crate::source::derived::definition::{Body, Definition, Field, Naming, Variant};
use crate::source::derived::types::{Shape, Type};

pub(crate) use flatten::{FLATTEN_RULE, ONE_MAP_RULE};
pub(crate) use message::{Message, Refused};
pub(crate) use shape::{MAP_KEY_RULE, UNWRITTEN_FIELD_RULE};
pub(crate) use ty::{Base, Core, Ty, assignable};
pub use typing::Site;
pub(crate) use typing::Typing;

use message::attempt;

/// Checks one field. `fingerprint` is its declaration's.
#[track_caller]
pub const fn check_field(definition: &'static Definition, fingerprint: u64, variant: usize, field: usize) {
    let mut message = Message::new();
    if field_checks(definition, fingerprint, variant, field, &mut message).is_err() {
        message.abort();
    }
}

const fn field_checks(
    definition: &'static Definition,
    fingerprint: u64,
    variant: usize,
    index: usize,
    message: &mut Message,
) -> Result<(), Refused> {
    let variant = &definition.variants()[variant];
    let field = &variant.fields[index];
    if !is_live(variant, field) {
        return Ok(());
    }
    attempt!(shape::check(definition.name, field, message));
    attempt!(flatten::check(definition, variant, index, message));
    if field.ty.plain {
        return Ok(());
    }
    if !definition.is_enum() && !definition.no_json_form {
        attempt!(form::check_declaration(definition, fingerprint, Some(field), message));
    }
    refs::check_bubbling(definition, variant, field, message)
}

/// Checks that some variant of an enum has a JSON form.
#[track_caller]
pub const fn check_enum(definition: &'static Definition, fingerprint: u64) {
    let mut message = Message::new();
    if form::check_declaration(definition, fingerprint, None, &mut message).is_err() {
        message.abort();
    }
}

/// Checks the types in one constraint, which has `OPS` operations.
#[track_caller]
pub const fn check_rule<const OPS: usize>(definition: &'static Definition, site: Site, index: usize) {
    let rules = match (site, &definition.body) {
        (Site::Field(variant, field), _) => definition.variants()[variant].fields[field].rules,
        (Site::Enum, Body::Enum { rules, .. }) => rules,
        (Site::Variant(variant) | Site::Bind(variant), _) => definition.variants()[variant].rules,
        (Site::Enum, Body::Struct { .. }) => &[],
    };
    let mut message = Message::new();
    if Typing::new(definition, site, &rules[index], &mut [Ty::ANY; OPS], &mut message).check().is_err() {
        message.abort();
    }
}

/// Checks one `bind`, whose expression has `OPS` operations, against the refs below its field.
#[track_caller]
pub const fn check_bind<const OPS: usize>(definition: &'static Definition, variant: usize, field: usize, index: usize) {
    let field = &definition.variants()[variant].fields[field];
    let bind = &field.wire.binds[index];
    let (mut message, mut types) = (Message::new(), [Ty::ANY; OPS]);
    if Typing::new(definition, Site::Bind(variant), &bind.value, &mut types, &mut message).check().is_err()
        || refs::check_bind(field, bind, types[OPS - 1], &mut message).is_err()
    {
        message.abort();
    }
}

/// Fails the build unless `ty` has a JSON form.
#[track_caller]
pub(crate) const fn check_root(ty: &'static Type) {
    let mut message = Message::new();
    if !ty.plain && (shape::check_root_keys(ty, &mut message).is_err() || form::check_root(ty, &mut message).is_err()) {
        message.abort();
    }
}

/// Fails the build if the arguments of a generic instance in `ty` make a field with `skip_serializing` required.
#[track_caller]
pub(crate) const fn check_unwritten(ty: &'static Type) {
    let mut message = Message::new();
    if shape::check_root_unwritten(ty, &mut message).is_err() {
        message.abort();
    }
}

const fn is_live(variant: &Variant, field: &Field) -> bool {
    !variant.wire.skips(Naming::Aliased) && !field.is_skipped(Naming::Aliased)
}

/// The definition that `ty` names, where `const` code can reach it.
const fn definition_of(ty: &Type) -> Option<&'static Definition> {
    match ty.bare().shape {
        Shape::Named(named) => named.visible(),
        _ => None,
    }
}

/// How far the checks follow a chain of newtypes, which may be a cycle.
const MAX_NEWTYPES: usize = 16;

/// The type that `ty` travels as, past newtypes.
const fn resolve(mut ty: &'static Type) -> &'static Type {
    let mut hops = 0;
    while hops < MAX_NEWTYPES {
        let Some(definition) = definition_of(ty) else { break };
        let Some(field) = definition.newtype() else { break };
        (ty, hops) = (&field.ty, hops + 1);
    }
    ty.bare()
}

const fn same(a: &str, b: &str) -> bool {
    let (mut a, mut b) = (a.as_bytes(), b.as_bytes());
    if a.len() != b.len() {
        return false;
    }
    while let ([x, rest_a @ ..], [y, rest_b @ ..]) = (a, b) {
        if *x != *y {
            return false;
        }
        (a, b) = (rest_a, rest_b);
    }
    true
}
