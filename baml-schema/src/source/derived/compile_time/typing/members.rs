//! The types of fields, indexes and slices.

use super::checker::{Site, Typed, Typing};
use crate::source::derived::compile_time::const_std::{attempt, each, same};
use crate::source::derived::compile_time::lookup;
use crate::source::derived::compile_time::message::{Refused, Suggestion};
use crate::source::derived::compile_time::ty::{Base, Ty};
use crate::source::derived::types::{Definition, Naming, Op, OpId, Style, Variant};

impl Typing<'_> {
    pub(super) const fn field(&mut self, of: OpId, name: &'static str) -> Typed {
        let ty = self.ty(of);
        if let Some(inner) = ty.unwrapped(name) {
            return Ok(inner);
        }
        let (definition, variants) = match ty.base() {
            Base::Any => return Ok(Ty::ANY),
            Base::Map(key, value) => {
                if let Base::Enum(definition) = Ty::of(key).base() {
                    attempt!(self.variant(definition, name));
                }
                return Ok(Ty::of(value));
            }
            Base::Record(definition, variant) => (definition, std::slice::from_ref(variant)),
            Base::Enum(definition) => (definition, definition.variants()),
            base => {
                return match (u32::from_str_radix(name, 10), base, ty.item()) {
                    (Ok(at), Base::Tuple(items), _) => {
                        Ok(Ty::of(&items[attempt!(self.position(at as i128, items.len()))]))
                    }
                    (Ok(_), _, Some(item)) => Ok(item),
                    _ => self.lacks_field(of, name),
                };
            }
        };
        // Any variant that has the field will do. At run time the others lack it, as `none` does.
        let mut found: Option<Ty> = None;
        each!(variant in variants => {
            let is_own = matches!(variant.style, Style::Newtype(index) if same(variant.fields[index].name, name));
            let is_wrapper = matches!(variant.style, Style::Newtype(_)) && !is_own;
            each!(field in if is_wrapper { Ty::named_fields(variant) } else { lookup::fields(definition, variant, name) } => {
                if same(field.name, name) {
                    if !field.is_readable() {
                        return self.message.refuse(&["the skipped field `", name, "` cannot be read, since its type does not implement `BamlSchema`"]);
                    }
                    found = match found {
                        Some(earlier) if !earlier.equates_with(Ty::of(&field.ty)) => Some(Ty::ANY),
                        Some(earlier) => earlier.merged(Ty::of(&field.ty)),
                        None => Some(Ty::of(&field.ty)),
                    };
                }
            });
        });
        if let Some(ty) = found {
            return Ok(ty);
        }
        let mut suggestion = Suggestion::new(name);
        each!(variant in variants => {
            if matches!(variant.style, Style::Newtype(index) if Ty::of(&variant.fields[index].ty).is_deferred()) {
                return Ok(Ty::ANY);
            }
            each!(field in Ty::named_fields(variant) => {
                suggestion.consider(field.name);
                if same(field.wire_name(Naming::Aliased), name) {
                    suggestion.insist(field.name);
                }
            });
        });
        self.message.push(&["`", definition.name, "` has no field `", name, "`"]);
        suggestion.write(self.message);
        let is_holder = matches!(
            (self.rule.op(of), self.site),
            (Op::Super, _) | (Op::This, Site::Enum | Site::Variant(_) | Site::Bind(_))
        );
        if is_holder && !suggestion.is_found() {
            self.message.push(&[". If it is a ref, declare it here with `#[baml(refs(", name, " = \"Type\"))]`"]);
        }
        Err(Refused)
    }

    const fn lacks_field(&mut self, of: OpId, name: &str) -> Typed {
        let ty = self.ty(of);
        ty.describe(self.message);
        self.message.push(&[" has no field `", name, "`"]);
        if self.is_sibling(of, name) {
            self.message.push(&[". `this` is the field's value: did you mean `super.", name, "`?"]);
        } else if same(name, "length") || same(name, "len") {
            self.message.push(&[". Write `|length`"]);
        } else if matches!(ty.item(), Some(item) if matches!(item.base(), Base::Record(..))) {
            self.message.push(&[". For that of each item, write `|map(attribute='", name, "')`"]);
        }
        Err(Refused)
    }

    /// Whether `of` is a field's `this`, and that field's holder has one called `name`.
    const fn is_sibling(&self, of: OpId, name: &str) -> bool {
        let (Op::This, Site::Field(variant, _)) = (self.rule.op(of), self.site) else { return false };
        each!(field in self.definition.variants()[variant].fields => {
            if same(field.name, name) {
                return true;
            }
        });
        false
    }

    pub(super) const fn index(&mut self, of: OpId, index: OpId) -> Typed {
        let ty = self.ty(of);
        match (ty.base(), *self.rule.op(index)) {
            (Base::Any, _) => Ok(Ty::ANY),
            (Base::Map(key, value), _) => {
                attempt!(self.equate(Ty::of(key), index));
                Ok(Ty::of(value))
            }
            (Base::Record(..) | Base::Enum(_), Op::Str(name)) if ty.unwrapped(name).is_none() => self.field(of, name),
            (Base::Tuple(items), Op::Int(at)) => Ok(Ty::of(&items[attempt!(self.position(at, items.len()))])),
            (
                Base::Record(Definition { builtin: None, .. }, Variant { style: Style::Tuple, fields, .. }),
                Op::Int(at),
            ) => Ok(Ty::of(&fields[attempt!(self.position(at, fields.len()))].ty)),
            _ => {
                attempt!(self.require(
                    of,
                    ty.is_text() || ty.item().is_some(),
                    "an index needs a list, a string or a map"
                ));
                attempt!(self.require(index, self.ty(index).is_int(), "this index must be an integer"));
                Ok(if let Some(item) = ty.item() { item } else { Ty::TEXT })
            }
        }
    }

    const fn position(&mut self, at: i128, length: usize) -> Result<usize, Refused> {
        let at = if at < 0 { at + length as i128 } else { at };
        if 0 <= at && at < length as i128 {
            Ok(at as usize)
        } else {
            self.message.refuse(&["the tuple has no item at this index"])
        }
    }

    pub(super) const fn slice(&mut self, of: OpId, bounds: [Option<OpId>; 3]) -> Typed {
        each!(bound in &bounds => {
            if let Some(bound) = *bound {
                attempt!(self.require(bound, self.ty(bound).is_int(), "a slice's bounds must be integers"));
            }
        });
        let ty = self.ty(of);
        match ty.item() {
            _ if ty.is_any() => Ok(ty),
            Some(item) => Ok(item.listed()),
            None if ty.is_text() => Ok(Ty::TEXT),
            None => self.require(of, false, "a slice needs a list or a string"),
        }
    }
}
