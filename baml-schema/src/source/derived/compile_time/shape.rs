//! Checks on the shape of one field's type: its map keys, its `Patch`es and strings, and whether what goes unwritten may be missing.

use super::const_std::each;
use super::message::{Message, Refused};
use super::resolve::{Enclosing, definition_of, is_live, resolve};
use crate::graph::soundness::{MAP_KEY_RULE, NORMALIZE_RULE, PATCH_RULE, UNWRITTEN_FIELD_RULE};
use crate::scalar::Literal;
use crate::source::derived::types::{
    Body, Definition, Fallback, Field, Naming, Omission, Shape, Style, Tagging, Type, Variant,
};

enum ShapeFault {
    Key,
    Patch,
    /// The arguments of this generic instance make an unwritten field required.
    Unwritten(&'static Definition, &'static Field),
}

#[derive(Clone, Copy)]
struct Search {
    for_keys: bool,
    for_unwritten: bool,
    /// A root is checked once, so its search can afford the outermost declarations, however wide.
    enters_wide: bool,
}

pub(crate) const fn check(
    holder: &str,
    variant: &Variant,
    field: &'static Field,
    message: &mut Message,
) -> Result<(), Refused> {
    match (Search { for_keys: true, for_unwritten: true, enters_wide: false }).find_in_field(variant, field) {
        Some(ShapeFault::Patch) => message.refuse(&["in field `", field.name, "`, ", PATCH_RULE]),
        None if field.wire.normalization.is_some() && !field.ty.holds_text() => {
            message.refuse(&[NORMALIZE_RULE, ". For a newtype, put it on the field inside"])
        }
        Some(ShapeFault::Key) => {
            message.refuse(&["`", holder, "` has no JSON form: in field `", field.name, "`, ", MAP_KEY_RULE])
        }
        Some(ShapeFault::Unwritten(instance, field)) => refuse_instance(instance, field, message),
        None if is_unwritten_and_required(field) => {
            message.refuse(&["field `", field.name, "` ", UNWRITTEN_FIELD_RULE])
        }
        None => Ok(()),
    }
}

pub(crate) const fn check_root_keys(ty: &'static Type, message: &mut Message) -> Result<(), Refused> {
    match (Search { for_keys: true, for_unwritten: false, enters_wide: true }).find(ty) {
        Some(ShapeFault::Patch) => message.refuse(&[PATCH_RULE]),
        Some(_) => message.refuse(&["this type has no JSON form: ", MAP_KEY_RULE]),
        None => Ok(()),
    }
}

pub(crate) const fn check_root_unwritten(ty: &'static Type, message: &mut Message) -> Result<(), Refused> {
    match (Search { for_keys: false, for_unwritten: true, enters_wide: true }).find(ty) {
        Some(ShapeFault::Unwritten(instance, field)) => refuse_instance(instance, field, message),
        _ => Ok(()),
    }
}

const fn refuse_instance(instance: &Definition, field: &Field, message: &mut Message) -> Result<(), Refused> {
    message.refuse(&["with these arguments, `", instance.name, ".", field.name, "` ", UNWRITTEN_FIELD_RULE])
}

impl Search {
    const fn find_in_field(self, variant: &Variant, field: &'static Field) -> Option<ShapeFault> {
        match field.ty.shape {
            Shape::Optional(inner) if field.ty.is_patch && variant.holds_patch(field) => self.find(inner),
            _ => self.find(&field.ty),
        }
    }

    /// Looks at all of `ty` but its non-generic declarations, which check themselves.
    const fn find(self, ty: &'static Type) -> Option<ShapeFault> {
        match ty.bare().shape {
            _ if ty.plain => {}
            _ if self.for_keys && ty.bare().is_patch => return Some(ShapeFault::Patch),
            Shape::Map(key, _) if self.for_keys && !is_string(key) => return Some(ShapeFault::Key),
            Shape::Optional(inner)
            | Shape::List(inner)
            | Shape::Set(inner)
            | Shape::Array(inner, _)
            | Shape::Map(_, inner) => return self.find(inner),
            Shape::Tuple(items) => each!(item in items => {
                if let fault @ Some(_) = self.find(item) {
                    return fault;
                }
            }),
            // The depth at which generic instances are deferred ends this recursion.
            Shape::Named(named) => match named.visible() {
                Some(definition) if definition.instance.is_some() && (self.enters_wide || !definition.is_wide()) => {
                    return Search { enters_wide: false, ..self }.find_in(definition);
                }
                _ => {}
            },
            _ => {}
        }
        None
    }

    const fn find_in(self, instance: &'static Definition) -> Option<ShapeFault> {
        each!(variant in instance.variants() => {
            each!(field in variant.fields => {
                if is_live(variant, field) {
                    if self.for_unwritten && matches!(variant.style, Style::Named) && is_unwritten_and_required(field) {
                        return Some(ShapeFault::Unwritten(instance, field));
                    }
                    if let fault @ Some(_) = self.find_in_field(variant, field) {
                        return fault;
                    }
                }
            });
        });
        None
    }
}

const fn is_string(key: &'static Type) -> bool {
    let key = resolve(key);
    match (key.shape, definition_of(key)) {
        (Shape::Named(_), Some(definition)) if definition.is_enum() => {
            definition.is_wide() || definition.is_unit_enum(Naming::Aliased) && has_variants(definition)
        }
        (Shape::Named(_), Some(definition)) => {
            matches!(definition.variants()[0].style, Style::Literal(Literal::String(_)))
        }
        (shape, _) => matches!(shape, Shape::Text(_) | Shape::Named(_) | Shape::Parameter),
    }
}

const fn has_variants(definition: &Definition) -> bool {
    each!(variant in definition.variants() => {
        if !variant.wire.skips(Naming::Aliased) {
            return true;
        }
    });
    false
}

const fn is_unwritten_and_required(field: &'static Field) -> bool {
    matches!((field.wire.omission, field.wire.fallback), (Omission::Always, Fallback::Null))
        && !may_admit_null(&field.ty, None)
}

/// Whether null may be a value of `ty`. A type that `const` code cannot see gets the benefit of the doubt.
const fn may_admit_null(ty: &'static Type, outer: Option<&Enclosing<'_>>) -> bool {
    let named = match ty.bare().shape {
        Shape::Named(named) => named,
        shape => {
            return matches!(
                shape,
                Shape::Optional(_) | Shape::Json | Shape::Foreign(_) | Shape::Null | Shape::Parameter
            );
        }
    };
    let Some(here) = Enclosing::enter(outer, named.fingerprint) else { return false };
    let (Some(definition), false) = (named.visible(), here.is_too_deep()) else { return true };
    let is_tagged = !matches!(definition.body, Body::Struct { .. } | Body::Enum { tagging: Tagging::Untagged, .. });
    each!(variant in definition.variants() => {
        let admits_null = match variant.style {
            _ if is_tagged && !variant.untagged || variant.wire.skips(Naming::Aliased) => false,
            Style::Newtype(index) => may_admit_null(&variant.fields[index].ty, Some(&here)),
            style => matches!(style, Style::Unit),
        };
        if admits_null {
            return true;
        }
    });
    false
}
