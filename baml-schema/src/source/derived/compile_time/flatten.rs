//! Checks on types that share an object: flattened fields, and a newtype variant beside its tag.

use super::const_std::{attempt, each, same};
use super::message::{Message, Refused};
use super::resolve::{definition_of, resolve};
use crate::source::derived::definition::{Body, Definition, Naming, Style, Tagging, Variant};
use crate::source::derived::types::{Shape, Type};

pub(crate) const FLATTEN_RULE: &str = "only a struct, a map or a tagged enum can share its holder's object";

pub(crate) const ONE_MAP_RULE: &str =
    "an object can hold only one flattened map, since that takes every remaining key. Merge the maps";

/// Enough for any object that a person would write. The graph checks the rest.
const MAX_KEYS: usize = 256;
const MAX_DEPTH: usize = 8;

struct Keys {
    names: [&'static str; MAX_KEYS],
    count: usize,
    takes_rest: bool,
}

pub(super) const fn check(
    definition: &'static Definition,
    variant: &'static Variant,
    index: usize,
    message: &mut Message,
) -> Result<(), Refused> {
    let field = &variant.fields[index];
    let tag = match definition.body {
        Body::Struct { tag, .. } => tag,
        Body::Enum { tagging: Tagging::Internal { tag }, .. } if !variant.untagged => Some(tag),
        Body::Enum { .. } => None,
    };
    let is_beside_tag = tag.is_some() && matches!(variant.style, Style::Newtype(_));
    if !field.wire.flatten && !is_beside_tag {
        return Ok(());
    }
    let (what, name) = if is_beside_tag { ("variant `", variant.name) } else { ("field `", field.name) };
    if !can_share(&field.ty, is_beside_tag) {
        let fix = match resolve(&field.ty).shape {
            _ if is_beside_tag => "Give the variant a named field, or add `content = \"..\"`",
            Shape::Optional(_) => "Remove `flatten`, or the `Option` and make the fields inside optional",
            Shape::Json => "Use `serde_json::Map<String, Value>` for the remaining keys",
            _ => "Remove `flatten`",
        };
        let problem = if is_beside_tag { "` cannot stand beside its tag: " } else { "` cannot be flattened: " };
        return message.refuse(&[what, name, problem, FLATTEN_RULE, ". ", fix]);
    }
    let (mut own, mut others) = (Keys::new(), Keys::new());
    own.add_type(&field.ty, 0);
    if let Some(tag) = tag {
        others.add(tag);
    }
    // A clash between two flattened fields is reported on the later one.
    let mut position = 0;
    each!(other in variant.fields => {
        if position < index || position > index && !other.wire.flatten {
            others.add_field(other, 0);
        }
        position += 1;
    });
    attempt!(own.require_disjoint(&others, [what, name], message));
    Ok(())
}

const fn can_share(ty: &'static Type, is_beside_tag: bool) -> bool {
    let ty = resolve(ty);
    let Some(definition) = definition_of(ty) else {
        return matches!(ty.shape, Shape::Map(..) | Shape::Named(_) | Shape::Parameter)
            || is_beside_tag && matches!(ty.shape, Shape::Null | Shape::Never | Shape::Opaque(_));
    };
    match &definition.body {
        Body::Struct { variant, .. } => {
            matches!(variant.style, Style::Named) || is_beside_tag && matches!(variant.style, Style::Unit)
        }
        Body::Enum { tagging: Tagging::Untagged, .. } => false,
        Body::Enum { variants, .. } => {
            each!(variant in variants => {
                if variant.untagged && !matches!(variant.style, Style::Named | Style::Newtype(_)) {
                    return false;
                }
            });
            !definition.is_unit_enum(Naming::Aliased)
        }
    }
}

impl Keys {
    const fn new() -> Keys {
        Keys { names: [""; MAX_KEYS], count: 0, takes_rest: false }
    }

    const fn add(&mut self, name: &'static str) {
        if self.count < MAX_KEYS {
            self.names[self.count] = name;
            self.count += 1;
        }
    }

    const fn add_field(&mut self, field: &'static crate::source::derived::definition::Field, depth: usize) {
        if field.is_skipped(Naming::Aliased) {
        } else if field.wire.flatten {
            self.add_type(&field.ty, depth + 1);
        } else {
            self.add(field.wire_name(Naming::Aliased));
            each!(name in field.wire.also => { self.add(name) });
        }
    }

    const fn add_type(&mut self, ty: &'static Type, depth: usize) {
        let ty = resolve(ty);
        self.takes_rest |= matches!(ty.shape, Shape::Map(..));
        let (Some(definition), 0..MAX_DEPTH, 0..MAX_KEYS) = (definition_of(ty), depth, self.count) else { return };
        let tagging = match definition.body {
            Body::Enum { tagging, .. } => tagging,
            Body::Struct { tag: Some(tag), .. } => Tagging::Internal { tag },
            Body::Struct { tag: None, .. } => Tagging::Untagged,
        };
        if let Tagging::Internal { tag } | Tagging::Adjacent { tag, .. } = tagging {
            self.add(tag);
        }
        each!(variant in definition.variants() => {
            match (tagging, variant.style) {
                _ if variant.wire.skips(Naming::Aliased) => {}
                (Tagging::External, _) if !variant.untagged => self.add(variant.wire_name(Naming::Aliased)),
                (Tagging::Adjacent { content, .. }, _) if !variant.untagged => self.add(content),
                (_, Style::Newtype(index)) => self.add_type(&variant.fields[index].ty, depth + 1),
                _ => each!(field in variant.fields => { self.add_field(field, depth) }),
            }
        });
    }

    const fn require_disjoint(
        &self,
        others: &Keys,
        [what, name]: [&str; 2],
        message: &mut Message,
    ) -> Result<(), Refused> {
        if self.takes_rest && others.takes_rest {
            return message.refuse(&[what, name, "`: ", ONE_MAP_RULE]);
        }
        each!(key in self.names.split_at(self.count).0 => {
            each!(other in others.names.split_at(others.count).0 => {
                if same(key, other) {
                    let fix = "`, which its holder's object has already. Rename one with `#[baml(alias = \"..\")]`";
                    return message.refuse(&[what, name, "` brings the wire name `", key, fix]);
                }
            });
        });
        Ok(())
    }
}
