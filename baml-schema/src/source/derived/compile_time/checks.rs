//! The checks as generated code and the trait call them. Each fails the build with its message.

use super::const_std::attempt;
use super::message::{Message, Refused};
use super::resolve::is_live;
use super::ty::Ty;
use super::typing::{Site, Typing};
use super::{flatten, form, refs, shape};
use crate::source::derived::types::{Body, Definition, Type};

/// Checks one field. `fingerprint` is its declaration's.
#[track_caller]
pub const fn check_field(definition: &'static Definition, fingerprint: u64, variant: usize, field: usize) {
    let mut message = Message::new();
    if field_checks(definition, fingerprint, variant, field, &mut message).is_err() {
        message.abort();
    }
}

pub(crate) const fn field_checks(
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
    attempt!(shape::check(definition.name, variant, field, message));
    attempt!(flatten::check(definition, variant, index, message));
    if field.ty.plain {
        return Ok(());
    }
    if !definition.is_enum() && !definition.no_json_form {
        attempt!(form::check_declaration(definition, fingerprint, Some(field), message));
    }
    refs::check_namesakes(definition, variant, field, message)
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

/// Checks one `compute`, whose expression has `OPS` operations, against its field's type.
#[track_caller]
pub const fn check_compute<const OPS: usize>(definition: &'static Definition, variant: usize, field: usize) {
    let field = &definition.variants()[variant].fields[field];
    let (mut message, mut types) = (Message::new(), [Ty::ANY; OPS]);
    let mut typing = Typing::new(definition, Site::Bind(variant), &field.wire.compute[0], &mut types, &mut message);
    if typing.check().is_err() || typing.check_fills(field).is_err() {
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
