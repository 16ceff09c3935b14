//! Checks on the refs that reach a holder through one of its fields.

use super::assign::assignable;
use super::const_std::{each, same};
use super::lookup;
use super::message::{Message, Refused, Suggestion};
use super::ty::Ty;
use crate::graph::soundness::COMPUTE_REF_RULE;
use crate::source::derived::types::{Bind, Definition, Field, Naming, Op, Ref, Shape, Type, Variant};

/// How many declarations are searched below every field, and below one that may be at fault. The graph checks the rest.
const NEAR: usize = 6;
const FAR: usize = 64;

/// A breadth-first walk through the declarations below a field.
struct Below<const CAPACITY: usize> {
    definitions: [&'static Definition; CAPACITY],
    fingerprints: [u64; CAPACITY],
    count: usize,
    /// Whether it saw everything: nothing lay in a wide declaration or past the capacity.
    is_whole: bool,
}

/// Refuses a ref that comes up through a field, and has the name of one of the holder's fields.
pub(super) const fn check_namesakes(
    holder: &'static Definition,
    variant: &'static Variant,
    through: &'static Field,
    message: &mut Message,
) -> Result<(), Refused> {
    let near = Below::<NEAR>::of(through, None);
    each!(definition in near.found() => {
        each!(Ref { name, .. } in definition.refs => {
            if has_field(holder, variant, name) && !binds(through, name) && Below::<FAR>::of(through, Some(name)).declares(name) {
                return message.refuse(&[
                    "the ref `", name, "` of `", definition.name, "` reaches `", holder.name, "`, which has a field of that name. ",
                    "Say which is meant: write `#[baml(bind(", name, " = \"this.", name, "\"))]` on `", through.name, "`",
                ]);
            }
        });
    });
    Ok(())
}

/// Refuses a `bind` that no type in the field needs, or whose `value` does not fit.
pub(super) const fn check_bind(
    field: &'static Field,
    bind: &'static Bind,
    value: Ty,
    message: &mut Message,
) -> Result<(), Refused> {
    let below = Below::<FAR>::of(field, Some(bind.name));
    let mut suggestion = Suggestion::new(bind.name);
    each!(definition in below.found() => {
        if !definition.refs.is_empty() && !definition.is_wide() && computes_with(definition, bind.name) {
            return message.refuse(&["this binds the ref `", bind.name, "`, and ", COMPUTE_REF_RULE]);
        }
        each!(declared in definition.refs => {
            suggestion.consider(declared.name);
            if same(declared.name, bind.name) && !assignable(value, &declared.ty) {
                message.push(&["the ref `", bind.name, "` of `", definition.name, "` is "]);
                Ty::of(&declared.ty).describe(message);
                message.push(&[", but `", bind.value.source, "` is "]);
                value.describe(message);
                return Err(Refused);
            }
        });
    });
    if below.is_whole && !below.declares(bind.name) {
        message.push(&["no type in field `", field.name, "` needs a ref `", bind.name, "`"]);
        suggestion.write(message);
        return Err(Refused);
    }
    Ok(())
}

const fn computes_with(definition: &Definition, name: &str) -> bool {
    each!(variant in definition.variants() => {
        each!(field in variant.fields => {
            each!(op in if let [rule] = field.wire.compute { rule.ops } else { &[] } => {
                if matches!(op, Op::Ref(read) if same(read, name)) {
                    return true;
                }
            });
        });
    });
    false
}

const fn has_field(holder: &'static Definition, variant: &'static Variant, name: &str) -> bool {
    each!(field in lookup::fields(holder, variant, name) => {
        if same(field.name, name) {
            return true;
        }
    });
    false
}

const fn binds(field: &Field, name: &str) -> bool {
    each!(bind in field.wire.binds => {
        if same(bind.name, name) {
            return true;
        }
    });
    false
}

impl<const CAPACITY: usize> Below<CAPACITY> {
    /// Does not pass a field that binds `name`.
    const fn of(field: &'static Field, name: Option<&str>) -> Self {
        let mut below = Below {
            definitions: [&Definition::BLANK; CAPACITY],
            fingerprints: [0; CAPACITY],
            count: 0,
            is_whole: true,
        };
        below.add(&field.ty);
        let mut at = 0;
        while at < below.count && below.count < CAPACITY {
            let is_wide = below.definitions[at].is_wide();
            below.is_whole &= !is_wide;
            each!(variant in if is_wide { &[] } else { below.definitions[at].variants() } => {
                each!(field in variant.fields => {
                    if !field.ty.plain && !field.is_skipped(Naming::Aliased) && !matches!(name, Some(name) if binds(field, name)) {
                        below.add(&field.ty);
                    }
                });
            });
            at += 1;
        }
        below.is_whole &= at == below.count;
        below
    }

    const fn add(&mut self, ty: &'static Type) {
        match ty.bare().shape {
            Shape::Optional(inner) | Shape::List(inner) | Shape::Set(inner) | Shape::Array(inner, _) => self.add(inner),
            Shape::Map(key, value) => {
                self.add(key);
                self.add(value);
            }
            Shape::Tuple(items) => each!(item in items => { self.add(item) }),
            Shape::Parameter => self.is_whole = false,
            Shape::Named(named) => {
                each!(known in self.fingerprints.split_at(self.count).0 => {
                    if *known == named.fingerprint {
                        return;
                    }
                });
                match named.visible() {
                    Some(definition) if self.count < CAPACITY => {
                        (self.definitions[self.count], self.fingerprints[self.count]) = (definition, named.fingerprint);
                        self.count += 1;
                    }
                    _ => self.is_whole = false,
                }
            }
            _ => {}
        }
    }

    const fn found(&self) -> &[&'static Definition] {
        self.definitions.split_at(self.count).0
    }

    const fn declares(&self, name: &str) -> bool {
        each!(definition in self.found() => {
            each!(declared in definition.refs => {
                if same(declared.name, name) {
                    return true;
                }
            });
        });
        false
    }
}
