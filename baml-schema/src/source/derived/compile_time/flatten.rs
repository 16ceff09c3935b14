//! Checks on types that share an object: flattened fields, and a newtype variant beside its tag.

use super::const_std::{attempt, each, same};
use super::form::{Verdict, verdict_on};
use super::message::{Message, Refused};
use super::resolve::{Enclosing, resolve};
use crate::graph::soundness::{FLATTEN_RULE, ONE_MAP_RULE};
use crate::source::derived::types::{Body, Definition, Field, Naming, Shape, Style, Tagging, Type, Variant};

/// Enough for any object that a person would write. The graph checks the rest.
const MAX_KEYS: usize = 256;

/// The keys that some types bring to one object, over all of their variants.
struct ObjectKeys {
    names: [&'static str; MAX_KEYS],
    count: usize,
    takes_rest: bool,
}

/// Why a type cannot share an object.
#[derive(Clone, Copy)]
enum Obstacle {
    NoObject,
    /// This untagged variant of this enum is no object.
    Variant(&'static str, &'static str),
    Cycle,
}

pub(crate) const fn check(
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
    let (mut own, mut others) = (ObjectKeys::new(), ObjectKeys::new());
    if let Err(obstacle) = own.add_type(&field.ty, None)
        && is_in_the_way(obstacle, variant, field)
    {
        message.push(&[
            what,
            name,
            if is_beside_tag { "` cannot stand beside its tag: " } else { "` cannot be flattened: " },
        ]);
        return explain(obstacle, field, is_beside_tag, message);
    }
    if let Some(tag) = tag {
        others.add(tag);
    }
    // A clash between two flattened fields is reported on the later one.
    let mut position = 0;
    each!(other in variant.fields => {
        if position < index || position > index && !other.wire.flatten {
            // That field's own check reports its obstacle.
            let _ = others.add_field(other, None);
        }
        position += 1;
    });
    own.require_disjoint(&others, [what, name], message)
}

/// What has no JSON form is never written, so it may be anything.
const fn is_in_the_way(obstacle: Obstacle, holder: &'static Variant, field: &'static Field) -> bool {
    match obstacle {
        Obstacle::NoObject => !matches!(verdict_on(std::slice::from_ref(field)), Verdict::Formless),
        Obstacle::Variant(..) | Obstacle::Cycle => !matches!(verdict_on(holder.fields), Verdict::Formless),
    }
}

const fn explain(
    obstacle: Obstacle,
    field: &'static Field,
    is_beside_tag: bool,
    message: &mut Message,
) -> Result<(), Refused> {
    match obstacle {
        Obstacle::NoObject => message.push(&[FLATTEN_RULE]),
        Obstacle::Variant(holder, name) => {
            message.push(&["the untagged variant `", holder, "::", name, "` is not an object"])
        }
        Obstacle::Cycle => message.push(&["it holds a type that is flattened into itself"]),
    }
    let fix = match resolve(&field.ty).shape {
        _ if is_beside_tag => "Give the variant a named field, or add `content = \"..\"`",
        Shape::Optional(_) => "Remove `flatten`, or the `Option` and make the fields inside optional",
        Shape::Json => "Use `serde_json::Map<String, Value>` for the remaining keys",
        Shape::Foreign(_) => "The keys of a `Schemars` are not known at compile time. Remove `flatten`",
        _ => "Remove `flatten`",
    };
    message.refuse(&[". ", fix])
}

const fn writes_tag(definition: &Definition) -> bool {
    each!(variant in definition.variants() => {
        if !variant.untagged && !variant.wire.skips(Naming::Aliased) {
            return true;
        }
    });
    false
}

/// A declaration reports its own flattened parts, but a cycle may have no other check that sees it.
const fn cycle_only(result: Result<(), Obstacle>) -> Result<(), Obstacle> {
    if matches!(result, Err(Obstacle::Cycle)) { result } else { Ok(()) }
}

impl ObjectKeys {
    const fn new() -> ObjectKeys {
        ObjectKeys { names: [""; MAX_KEYS], count: 0, takes_rest: false }
    }

    const fn add(&mut self, name: &'static str) {
        if self.count < MAX_KEYS {
            self.names[self.count] = name;
            self.count += 1;
        }
    }

    const fn add_field(&mut self, field: &'static Field, outer: Option<&Enclosing<'_>>) -> Result<(), Obstacle> {
        if field.is_skipped(Naming::Aliased) {
            return Ok(());
        }
        if field.wire.flatten {
            return cycle_only(self.add_type(&field.ty, outer));
        }
        self.add(field.wire_name(Naming::Aliased));
        each!(name in field.wire.also => { self.add(name) });
        Ok(())
    }

    const fn add_type(&mut self, ty: &'static Type, outer: Option<&Enclosing<'_>>) -> Result<(), Obstacle> {
        let shape = ty.bare().shape;
        self.takes_rest |= matches!(shape, Shape::Map(..));
        let named = match shape {
            Shape::Named(named) => named,
            Shape::Map(..) | Shape::Null | Shape::Parameter => return Ok(()),
            _ => return Err(Obstacle::NoObject),
        };
        let Some(here) = Enclosing::enter(outer, named.fingerprint) else { return Err(Obstacle::Cycle) };
        let (Some(definition), false, 0..MAX_KEYS) = (named.visible(), here.is_too_deep(), self.count) else {
            return Ok(());
        };
        if definition.is_unit_enum(Naming::Aliased) {
            return Err(Obstacle::NoObject);
        }
        let tagging = match definition.body {
            Body::Enum { tagging, .. } => tagging,
            Body::Struct { tag: Some(tag), .. } => Tagging::Internal { tag },
            Body::Struct { tag: None, .. } => Tagging::Untagged,
        };
        if let Tagging::Internal { tag } | Tagging::Adjacent { tag, .. } = tagging
            && writes_tag(definition)
        {
            self.add(tag);
        }
        each!(variant in definition.variants() => {
            match self.add_variant(variant, if variant.untagged { Tagging::Untagged } else { tagging }, &here) {
                Ok(()) => {}
                Err(obstacle) if !definition.is_enum() || matches!(obstacle, Obstacle::Cycle) => return Err(obstacle),
                // A variant with no JSON form is dropped from its enum.
                Err(_) if !matches!(verdict_on(variant.fields), Verdict::HasForm) => {}
                Err(Obstacle::NoObject) => return Err(Obstacle::Variant(definition.name, variant.name)),
                Err(obstacle) => return Err(obstacle),
            }
        });
        Ok(())
    }

    const fn add_variant(
        &mut self,
        variant: &'static Variant,
        tagging: Tagging,
        outer: &Enclosing<'_>,
    ) -> Result<(), Obstacle> {
        if variant.wire.skips(Naming::Aliased) {
            return Ok(());
        }
        match (tagging, variant.style) {
            (Tagging::External, _) => {
                self.add(variant.wire_name(Naming::Aliased));
                each!(name in variant.wire.also => { self.add(name) });
            }
            (_, Style::Unit) => {}
            (Tagging::Adjacent { content, .. }, _) => self.add(content),
            (_, Style::Named) => each!(field in variant.fields => { attempt!(self.add_field(field, Some(outer))) }),
            (Tagging::Untagged, Style::Newtype(index)) => return self.add_type(&variant.fields[index].ty, Some(outer)),
            (_, Style::Newtype(index)) => return cycle_only(self.add_type(&variant.fields[index].ty, Some(outer))),
            (_, Style::Tuple | Style::Literal(_)) => return Err(Obstacle::NoObject),
        }
        Ok(())
    }

    const fn require_disjoint(
        &self,
        others: &ObjectKeys,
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
