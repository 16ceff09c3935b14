//! The state of one rule's check, and the refusals that all operations share.

use crate::source::derived::compile_time::message::{Message, Refused};
use crate::source::derived::compile_time::ty::{Base, Ty};
use crate::source::derived::types::{Definition, OpId, Rule};

/// Where a rule is written, by the indexes of its variant and field.
#[derive(Clone, Copy)]
pub enum Site {
    Enum,
    /// On a variant, or on a struct as variant 0.
    Variant(usize),
    Field(usize, usize),
    /// In a `bind` or a `compute` on some field of the variant.
    Bind(usize),
}

pub(crate) struct Typing<'a> {
    pub(super) definition: &'static Definition,
    pub(super) site: Site,
    pub(super) rule: &'static Rule,
    /// The type of each operation, filled in order.
    pub(super) types: &'a mut [Ty],
    pub(super) message: &'a mut Message,
}

pub(super) type Typed = Result<Ty, Refused>;

impl<'a> Typing<'a> {
    pub const fn new(
        definition: &'static Definition,
        site: Site,
        rule: &'static Rule,
        types: &'a mut [Ty],
        message: &'a mut Message,
    ) -> Self {
        Typing { definition, site, rule, types, message }
    }

    pub(super) const fn ty(&self, id: OpId) -> Ty {
        self.types[id as usize]
    }

    /// The type of `operand`, if it `is_right`.
    pub(super) const fn require(&mut self, operand: OpId, is_right: bool, need: &str) -> Typed {
        self.require_type(self.ty(operand), is_right, need)
    }

    pub(super) const fn require_type(&mut self, ty: Ty, is_right: bool, need: &str) -> Typed {
        if is_right {
            return Ok(ty);
        }
        self.message.push(&[need, ", not "]);
        ty.describe(self.message);
        Err(Refused)
    }

    pub(super) const fn mismatch(&mut self, [before, between]: [&str; 2], a: Ty, b: Ty) -> Typed {
        self.message.push(&[before]);
        a.describe(self.message);
        self.message.push(&[between]);
        b.describe(self.message);
        Err(Refused)
    }

    pub(super) const fn merge(&mut self, a: Ty, b: Ty) -> Typed {
        match a.merged(b) {
            Some(ty) => Ok(ty),
            None => self.mismatch(["cannot mix ", " with "], a, b),
        }
    }
}

pub(super) const fn is_scalar(ty: Ty) -> bool {
    ty.is_text() || ty.is_number() || matches!(ty.base(), Base::Bool | Base::Enum(_))
}
