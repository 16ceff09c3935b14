//! The types of comparisons and of `in`, and the strings in them that must name a variant or a time.

use super::checker::{Typed, Typing};
use crate::source::derived::compile_time::const_std::{attempt, each, same};
use crate::source::derived::compile_time::lookup;
use crate::source::derived::compile_time::message::{Refused, Suggestion};
use crate::source::derived::compile_time::ty::{Base, Ty};
use crate::source::derived::types::{Definition, Naming, Op, OpId};

impl Typing<'_> {
    pub(super) const fn compare(&mut self, a: OpId, b: OpId, is_ordering: bool) -> Typed {
        let (left, right) = (self.ty(a), self.ty(b));
        // Numbers need none of the checks below, which the compiler would interpret for each bound.
        if let (Base::Int | Base::Number, Base::Int | Base::Number) = (left.base(), right.base()) {
            return Ok(Ty::BOOL);
        }
        if !left.equates_with(right) {
            let _ = self.mismatch(["cannot compare ", " with "], left, right);
            let has_length = matches!(left.base(), Base::Text | Base::List(_) | Base::Map(..));
            return self.message.refuse(&[if has_length && right.is_int() {
                ". Did you mean its `|length`?"
            } else {
                ""
            }]);
        }
        if is_ordering && !left.orders_with(right) {
            return self.mismatch(["cannot order ", " against "], left, right);
        }
        attempt!(self.equate(left, b));
        attempt!(self.equate(right, a));
        Ok(Ty::BOOL)
    }

    /// Checks that `other` can equal a value of type `ty`, down to the variant names that it spells.
    pub(super) const fn equate(&mut self, ty: Ty, other: OpId) -> Typed {
        if !ty.equates_with(self.ty(other)) {
            return self.mismatch(["cannot compare ", " with "], ty, self.ty(other));
        }
        match (*self.rule.op(other), ty.base(), ty.item()) {
            (Op::Str(name), Base::Enum(definition), _) => attempt!(self.variant(definition, name)),
            (Op::Str(text), ..) => attempt!(self.place_on_scale(ty, text)),
            (Op::List(items), _, Some(item)) => each!(id in items => { attempt!(self.equate(item, *id)); }),
            (Op::If { then, otherwise, .. }, ..) => {
                each!(arm in &[then, otherwise] => { attempt!(self.equate(ty, *arm)); })
            }
            _ => {}
        }
        Ok(Ty::BOOL)
    }

    const fn place_on_scale(&mut self, ty: Ty, text: &str) -> Result<(), Refused> {
        match ty.scale() {
            Some(scale) if !scale.admits(text) => self.message.refuse(&[
                "`",
                text,
                "` is not a valid ",
                scale.name,
                ". Write one such as '",
                scale.example,
                "'",
            ]),
            _ => Ok(()),
        }
    }

    pub(super) const fn membership(&mut self, item: OpId, within: OpId) -> Typed {
        let (sought, container) = (self.ty(item), self.ty(within));
        let held = match (container.base(), container.item()) {
            (Base::Map(key, _), _) => Ty::of(key),
            (_, Some(held)) => held,
            _ if container.is_text() && sought.is_text() => return Ok(Ty::BOOL),
            _ => return self.mismatch(["cannot look for ", " in "], sought, container),
        };
        if !sought.equates_with(held) {
            return self.mismatch(["cannot look for ", " in "], sought, container);
        }
        if let Op::List(items) = *self.rule.op(within) {
            each!(id in items => { attempt!(self.equate(sought, *id)); });
        }
        self.equate(held, item)
    }

    pub(super) const fn variant(&mut self, definition: &'static Definition, name: &'static str) -> Result<(), Refused> {
        each!(variant in lookup::variants(definition, name) => {
            if same(variant.name, name) {
                return Ok(());
            }
        });
        let mut suggestion = Suggestion::new(name);
        each!(variant in definition.variants() => {
            suggestion.consider(variant.name);
            if same(variant.wire_name(Naming::Aliased), name) {
                suggestion.insist(variant.name);
            }
        });
        self.message.push(&["`", definition.name, "` has no variant `", name, "`"]);
        suggestion.write(self.message);
        Err(Refused)
    }
}
