//! Gives each of a rule's operations its type, in order.

use super::checker::{Site, Typed, Typing, is_scalar};
use crate::graph::soundness::PATCH_RULE;
use crate::scalar::Opaque;
use crate::source::derived::compile_time::assign::assignable;
use crate::source::derived::compile_time::const_std::{attempt, each, same};
use crate::source::derived::compile_time::message::Refused;
use crate::source::derived::compile_time::ty::{Base, Ty};
use crate::source::derived::types::{Arithmetic, Descent, Field, Filter, Op, OpId, Shape, Signature, Type};

impl Typing<'_> {
    pub const fn check(&mut self) -> Result<(), Refused> {
        let this = attempt!(self.this());
        let mut id = 0;
        while (id as usize) < self.rule.ops.len() {
            self.types[id as usize] = attempt!(self.infer_or_point(id, this));
            id += 1;
        }
        self.check_result()
    }

    /// The same at run time, which also sees deferred generic instances.
    pub fn check_fully(&mut self) -> Result<(), Refused> {
        let this = self.this()?;
        for id in 0..self.rule.ops.len() {
            self.types[id] = self.infer_or_point(id as OpId, this)?.revealed();
        }
        self.check_result()
    }

    const fn infer_or_point(&mut self, id: OpId, this: Ty) -> Typed {
        let typed = match self.infer(id, this) {
            Ok(ty) if matches!(ty.base(), Base::Opaque(Opaque::Foreign)) => self.message.refuse(&[
                "an expression cannot read a `Schemars`. Put the rule on the type inside it, with `#[schemars(..)]`",
            ]),
            typed => typed,
        };
        if typed.is_err() {
            self.point_at(id);
        }
        typed
    }

    const fn check_result(&mut self) -> Result<(), Refused> {
        let root = self.rule.root();
        if matches!(self.site, Site::Bind(_)) || self.ty(root).is_bool() {
            return Ok(());
        }
        self.message.push(&["a constraint must be true or false, but this is "]);
        self.ty(root).describe(self.message);
        self.message.push(&[match self.rule.op(root) {
            Op::Filter { filter: Filter::Unique, .. } => ". Write `this|unique|length == this|length`",
            _ => ". Compare it with something",
        }]);
        self.point_at(root);
        Err(Refused)
    }

    /// Checks that the expression's value is one that the computed `field` can hold.
    pub const fn check_fills(&mut self, field: &'static Field) -> Result<(), Refused> {
        let (root, wanted) = (self.rule.root(), Ty::of(&field.ty));
        let is_fraction = matches!((self.ty(root).base(), wanted.base()), (Base::Number, Base::Int))
            && !matches!(
                self.rule.op(root),
                Op::Filter { filter: Filter::Round, argument: None, .. } | Op::Arithmetic(Arithmetic::FloorDivide, ..)
            );
        let is_convertible = !matches!(self.ty(root).base(), Base::None) && self.ty(root).equates_with(wanted);
        if field.ty.is_patch {
            return self.message.refuse(&[PATCH_RULE]);
        }
        if is_fraction || !assignable(self.ty(root), &field.ty) && !is_convertible {
            let _ = self.mismatch(["the field holds ", ", but this is "], wanted, self.ty(root));
            self.message.push(&[if is_fraction { ". Add `|round`, or divide with `//`" } else { "" }]);
            self.point_at(root);
            return Err(Refused);
        }
        self.check_arms(wanted, root)
    }

    /// Checks the names of variants, and the dates, that a computed field may be given.
    const fn check_arms(&mut self, wanted: Ty, id: OpId) -> Result<(), Refused> {
        match *self.rule.op(id) {
            Op::If { then, otherwise, .. } => {
                attempt!(self.check_arms(wanted, then));
                self.check_arms(wanted, otherwise)
            }
            Op::Str(_) if self.equate(wanted, id).is_err() => {
                self.point_at(id);
                Err(Refused)
            }
            _ => Ok(()),
        }
    }

    const fn point_at(&mut self, id: OpId) {
        let source = match &self.rule.message {
            Some(message) if id >= message.first_op => message.source,
            _ => self.rule.source,
        };
        self.message.point_at(source, self.rule.offset(id));
    }

    const fn holder(&self) -> Ty {
        match self.site {
            Site::Enum => Ty::new(Base::Enum(self.definition)),
            Site::Variant(index) | Site::Field(index, _) | Site::Bind(index) => Ty::of_variant(self.definition, index),
        }
    }

    const fn this(&mut self) -> Typed {
        let Site::Field(variant, field) = self.site else { return Ok(self.holder()) };
        let field: &Field = &self.definition.variants()[variant].fields[field];
        let (mut ty, mut is_validated) = (&field.ty, false);
        each!(descent in self.rule.path => {
            ty = match (unwrap(ty, true, &mut is_validated).shape, descent) {
                (Shape::List(item) | Shape::Set(item) | Shape::Array(item, _) | Shape::Map(_, item), Descent::Each) => item,
                (Shape::Map(key, _), Descent::Keys) => key,
                (Shape::Parameter, _) => return Ok(Ty::ANY),
                (Shape::Named(_), _) => {
                    let fix = "` holds a declared type. Put the attribute on that type's own field";
                    return self.message.refuse(&["`each` and `keys` need a list or a map, but field `", field.name, fix]);
                }
                (_, Descent::Each) => return self.message.refuse(&["`each` needs a list or a map, but finds neither in field `", field.name, "`"]),
                (_, Descent::Keys) => return self.message.refuse(&["`keys` needs a map, but finds none in field `", field.name, "`"]),
            };
        });
        let ty = unwrap(ty, self.rule.path.is_empty(), &mut is_validated);
        if self.rule.warning && !is_validated && !matches!(ty.shape, Shape::Parameter) {
            let fix = "` needs somewhere to go. Wrap the type in `Validated<..>`, or remove `warning`";
            return self.message.refuse(&["a warning on field `", field.name, fix]);
        }
        Ok(Ty::of(ty))
    }

    const fn infer(&mut self, id: OpId, this: Ty) -> Typed {
        match *self.rule.op(id) {
            Op::This => Ok(this),
            Op::Super => Ok(self.holder()),
            Op::Ref(name) => Ok(self.declared_ref(name)),
            Op::Const { number, .. } => Ok(Ty::of(&self.rule.constants[number].ty)),
            Op::Item(input) => self.items(input),
            Op::None => Ok(Ty::new(Base::None)),
            Op::Bool(_) | Op::IsNone(_) => Ok(Ty::BOOL),
            Op::Int(_) | Op::BigInt(_) => Ok(Ty::INT),
            Op::Float(_) => Ok(Ty::NUMBER),
            Op::Str(_) | Op::Template(_) => Ok(Ty::TEXT),
            Op::List(items) => self.list(items),
            Op::Field(of, name) => self.field(of, name),
            Op::Index(of, index) => self.index(of, index),
            Op::Slice { of, start, end, step } => self.slice(of, [start, end, step]),
            Op::Not(operand) => self.require(operand, self.ty(operand).is_bool(), "`not` needs a boolean"),
            Op::Negate(operand) => self.require(operand, self.ty(operand).is_number(), "`-` needs a number"),
            Op::Logic(_, a, b) => {
                attempt!(self.require(a, self.ty(a).is_bool(), "`and`, `or` and `xor` need booleans"));
                attempt!(self.require(b, self.ty(b).is_bool(), "`and`, `or` and `xor` need booleans"));
                Ok(Ty::BOOL)
            }
            Op::Compare(comparison, a, b) => self.compare(a, b, comparison.is_ordering()),
            Op::In { item, within } => self.membership(item, within),
            Op::Arithmetic(operator, a, b) => self.arithmetic(operator, a, b),
            Op::Concat(a, b) => {
                attempt!(self.require(a, is_scalar(self.ty(a)), "`~` needs strings or other scalars"));
                attempt!(self.require(b, is_scalar(self.ty(b)), "`~` needs strings or other scalars"));
                Ok(Ty::TEXT)
            }
            Op::If { condition, then, otherwise } => {
                attempt!(self.require(condition, self.ty(condition).is_bool(), "`if` needs a boolean"));
                self.merge(self.ty(then), self.ty(otherwise))
            }
            Op::Filter { filter, input, key, argument } => self.filter(filter, input, key, argument),
            Op::Matches(input, _) => {
                attempt!(self.require(input, self.ty(input).is_text(), "`matches` needs a string"));
                Ok(Ty::BOOL)
            }
            Op::Call { arguments, number } => self.call(arguments, &self.rule.signatures[number]),
        }
    }

    const fn declared_ref(&self, name: &str) -> Ty {
        each!(declared in self.definition.refs => {
            if same(declared.name, name) {
                return Ty::of(&declared.ty);
            }
        });
        Ty::ANY
    }

    const fn list(&mut self, items: &[OpId]) -> Typed {
        let mut ty = if items.is_empty() { Ty::ANY } else { Ty::new(Base::None) };
        each!(item in items => {
            ty = match ty.merged(self.ty(*item)) {
                Some(ty) => ty,
                // It can still be compared with a tuple or a JSON value.
                None => return Ok(Ty::ANY.listed()),
            };
        });
        Ok(ty.listed())
    }

    const fn arithmetic(&mut self, operator: Arithmetic, a: OpId, b: OpId) -> Typed {
        let (left, right) = (self.ty(a), self.ty(b));
        match (operator, left.base(), right.base()) {
            (Arithmetic::Add, Base::Text, Base::Text | Base::Any) | (Arithmetic::Add, Base::Any, Base::Text) => {
                Ok(Ty::TEXT)
            }
            (Arithmetic::Add, Base::List(_), Base::List(_) | Base::Any)
            | (Arithmetic::Add, Base::Any, Base::List(_)) => self.merge(left, right),
            _ if !left.is_number() || !right.is_number() => {
                self.mismatch(["arithmetic needs numbers, not ", " and "], left, right)
            }
            (Arithmetic::Divide, ..) => Ok(Ty::NUMBER),
            _ => self.merge(left, right),
        }
    }

    const fn call(&mut self, arguments: &[OpId], signature: &'static Signature) -> Typed {
        let mut parameter = signature.next;
        each!(argument in arguments => {
            let ty = self.ty(*argument);
            attempt!(self.require_type(ty, is_scalar(ty), "a ref or a computed argument must be a scalar or a string"));
            let Some(Signature { ty: wanted, next }) = parameter else { continue };
            let given = if matches!(ty.base(), Base::Enum(_)) { Ty::TEXT } else { ty };
            if !assignable(given, wanted) {
                return self.mismatch(["the function takes ", ", not "], Ty::of(wanted), ty);
            }
            parameter = *next;
        });
        Ok(Ty::of(&signature.ty))
    }
}

/// Goes inside the wrappers that a constraint passes through, and notes a `Validated` among them.
const fn unwrap(ty: &'static Type, enters_optional: bool, is_validated: &mut bool) -> &'static Type {
    *is_validated |= matches!(ty.shape, Shape::Validated(_));
    match ty.shape {
        Shape::Validated(inner) | Shape::Converted(inner) => unwrap(inner, enters_optional, is_validated),
        Shape::Optional(inner) if enters_optional => unwrap(inner, true, is_validated),
        _ => ty,
    }
}
