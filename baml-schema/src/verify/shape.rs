//! Checks on the shape of one field's type: its map keys, and whether it may go unwritten.

use super::message::{Message, Refused, each};
use super::{definition_of, resolve};
use crate::reflect::definition::{Fallback, Field, Naming, Omission, Style};
use crate::reflect::{Literal, Shape, Type};

pub(crate) const MAP_KEY_RULE: &str = "a map key must be a string, a newtype of one, a string literal or a unit-only \
    enum, because JSON keys are strings. Use a newtype with `#[baml(via_str)]` as the key, or a list of pairs";

pub(crate) const UNWRITTEN_FIELD_RULE: &str = "has `#[serde(skip_serializing)]` and is required, so what is encoded \
    would not decode. Add `#[serde(default)]`, or use `#[serde(skip)]`";

pub(super) const fn check(holder: &str, field: &'static Field, message: &mut Message) -> Result<(), Refused> {
    if !field.ty.plain && !has_string_keys(&field.ty) {
        return message.refuse(&["`", holder, "` has no JSON form: in field `", field.name, "`, ", MAP_KEY_RULE]);
    }
    let has_no_default = matches!((field.wire.omission, field.wire.fallback), (Omission::Always, Fallback::Null));
    if has_no_default
        && !matches!(resolve(&field.ty).shape, Shape::Optional(_) | Shape::Json | Shape::Null | Shape::Parameter)
    {
        return message.refuse(&["field `", field.name, "` ", UNWRITTEN_FIELD_RULE]);
    }
    Ok(())
}

pub(super) const fn check_root(ty: &'static Type, message: &mut Message) -> Result<(), Refused> {
    if has_string_keys(ty) { Ok(()) } else { message.refuse(&["this type has no JSON form: ", MAP_KEY_RULE]) }
}

/// Looks at every map in `ty` but those of non-generic declarations, which check their own.
const fn has_string_keys(ty: &'static Type) -> bool {
    match ty.bare().shape {
        _ if ty.plain => {}
        Shape::Optional(inner) | Shape::List(inner) | Shape::Set(inner) | Shape::Array(inner, _) => {
            return has_string_keys(inner);
        }
        Shape::Map(key, value) => return is_string(key) && has_string_keys(value),
        Shape::Tuple(items) => each!(item in items => {
            if !has_string_keys(item) {
                return false;
            }
        }),
        // The depth at which generic instances are deferred ends this recursion.
        _ => match definition_of(ty) {
            Some(definition) if definition.instance.is_some() => each!(variant in definition.variants() => {
                each!(field in variant.fields => {
                    if !field.is_skipped(Naming::Aliased) && !has_string_keys(&field.ty) {
                        return false;
                    }
                });
            }),
            _ => {}
        },
    }
    true
}

const fn is_string(key: &'static Type) -> bool {
    let key = resolve(key);
    match (key.shape, definition_of(key)) {
        (Shape::Named(_), Some(definition)) if definition.is_enum() => definition.is_unit_enum(Naming::Aliased),
        (Shape::Named(_), Some(definition)) => {
            matches!(definition.variants()[0].style, Style::Literal(Literal::String(_)))
        }
        (shape, _) => matches!(shape, Shape::Text(_) | Shape::Named(_) | Shape::Parameter),
    }
}
