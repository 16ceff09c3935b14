//! The types that expressions have.
//!
//! They are coarser than reflection types: widths, newtypes and optionals are not told apart.

use super::const_std::same;
use super::message::Message;
use super::resolve::resolve;
use crate::scalar::{IntRange, Literal, Meaning, Opaque, Scale};
use crate::source::derived::types::{Builtin, Definition, Field, Shape, Style, Type, Variant};

/// How far a chain of newtypes is followed, since it may be a cycle.
const MAX_NEWTYPES: usize = 16;

/// How far into nested lists and maps two types are compared, since they may be recursive.
pub(super) const MAX_NESTING: usize = 8;

#[derive(Clone, Copy)]
pub(crate) struct Ty {
    base: Base,
    /// How many lists lie around `base`, for a list that an expression makes.
    lists: u8,
    /// The field of the outermost newtype around `base`.
    wrapper: Option<&'static Field>,
    /// The type that `base` was taken from.
    declared: Option<&'static Type>,
}

#[derive(Clone, Copy)]
pub(crate) enum Base {
    /// Known only at run time.
    Any,
    None,
    Bool,
    Int,
    /// A float or a decimal.
    Number,
    Text,
    Ranked(&'static Scale),
    List(Item),
    Map(&'static Type, &'static Type),
    Tuple(&'static [Type]),
    /// A struct with named or numbered fields, or one variant of an enum.
    Record(&'static Definition, &'static Variant),
    Enum(&'static Definition),
    Opaque(Opaque),
}

#[derive(Clone, Copy)]
pub(crate) enum Item {
    Declared(&'static Type),
    /// Ask [`Ty::item`].
    Computed,
}

impl Ty {
    pub const ANY: Ty = Ty::new(Base::Any);
    pub const BOOL: Ty = Ty::new(Base::Bool);
    pub const INT: Ty = Ty::new(Base::Int);
    pub const NUMBER: Ty = Ty::new(Base::Number);
    pub const TEXT: Ty = Ty::new(Base::Text);

    pub const fn new(base: Base) -> Ty {
        Ty { base, lists: 0, wrapper: None, declared: None }
    }

    pub const fn of(declared: &'static Type) -> Ty {
        const BYTE: Type = Type::of(Shape::Int(&IntRange { min: 0, max: 255, excludes_zero: false }));
        let (mut ty, mut newtypes, mut wrapper) = (declared, 0, None);
        let base = loop {
            break match ty.shape {
                Shape::Optional(inner) | Shape::Validated(inner) | Shape::Converted(inner) => {
                    ty = inner;
                    continue;
                }
                Shape::Null => Base::None,
                Shape::Bool => Base::Bool,
                Shape::Int(_) | Shape::BigInt(_) => Base::Int,
                Shape::Float(_) => Base::Number,
                Shape::Text(text) => match text.meaning {
                    Meaning::Verbatim | Meaning::OwnSpelling => Base::Text,
                    Meaning::Integer => Base::Int,
                    Meaning::Decimal => Base::Number,
                    Meaning::Ranked(scale) => Base::Ranked(scale),
                },
                Shape::Json | Shape::Parameter | Shape::Never => Base::Any,
                Shape::Foreign(_) => Base::Opaque(Opaque::Foreign),
                Shape::List(item) | Shape::Set(item) | Shape::Array(item, _) => Base::List(Item::Declared(item)),
                Shape::Opaque(Opaque::Bytes) => Base::List(Item::Declared(&BYTE)),
                Shape::Opaque(opaque) => Base::Opaque(opaque),
                Shape::Map(key, value) => Base::Map(key, value),
                Shape::Tuple(items) => Base::Tuple(items),
                Shape::Named(named) => match named.visible() {
                    Some(definition) if definition.is_enum() => Base::Enum(definition),
                    Some(definition) if newtypes < MAX_NEWTYPES => match definition.newtype() {
                        Some(field) => {
                            wrapper = if newtypes == 0 { Some(field) } else { wrapper };
                            (ty, newtypes) = (&field.ty, newtypes + 1);
                            continue;
                        }
                        None => Ty::of_variant(definition, 0).base,
                    },
                    _ => Base::Any,
                },
            };
        };
        Ty { base, lists: 0, wrapper, declared: Some(declared) }
    }

    /// Its reflection type, unless an expression made it.
    pub const fn declared(self) -> Option<&'static Type> {
        if self.lists == 0 { self.declared } else { None }
    }

    /// The type inside a newtype, if `name` is its field's.
    pub const fn unwrapped(self, name: &str) -> Option<Ty> {
        match self.wrapper {
            Some(field) if self.lists == 0 && same(field.name, name) => Some(Ty::of(&field.ty)),
            _ => None,
        }
    }

    /// A variant's fields, or those of the struct that it wraps.
    pub const fn named_fields(variant: &'static Variant) -> &'static [Field] {
        match variant.style {
            Style::Newtype(index) => match Ty::of(&variant.fields[index].ty).base() {
                Base::Record(_, inner @ Variant { style: Style::Named, .. }) => inner.fields,
                _ => &[],
            },
            _ => variant.fields,
        }
    }

    /// The type of `this` in a constraint on a struct or a variant.
    pub const fn of_variant(definition: &'static Definition, index: usize) -> Ty {
        let variant = &definition.variants()[index];
        Ty::new(match variant.style {
            Style::Newtype(field) => return Ty::of(&variant.fields[field].ty),
            Style::Unit => Base::None,
            Style::Literal(Literal::Bool(_)) => Base::Bool,
            Style::Literal(Literal::Int(_) | Literal::BigInt(_)) => Base::Int,
            Style::Literal(Literal::Float(_)) => Base::Number,
            Style::Literal(Literal::String(_)) => Base::Text,
            Style::Tuple | Style::Named => Base::Record(definition, variant),
        })
    }

    pub const fn base(self) -> Base {
        if self.lists > 0 { Base::List(Item::Computed) } else { self.base }
    }

    pub const fn listed(self) -> Ty {
        Ty { lists: self.lists.saturating_add(1), ..self }
    }

    /// The type of a list's items. A tuple is a list too.
    pub const fn item(self) -> Option<Ty> {
        match self.base {
            _ if self.lists > 0 => Some(Ty { lists: self.lists - 1, ..self }),
            Base::List(Item::Declared(item)) => Some(Ty::of(item)),
            Base::Any | Base::Tuple(_) => Some(Ty::ANY),
            Base::Record(Definition { builtin: None, .. }, Variant { style: Style::Tuple, .. }) => Some(Ty::ANY),
            _ => None,
        }
    }

    /// The scale that its values lie on, such as time.
    pub const fn scale(self) -> Option<&'static Scale> {
        match self.base() {
            Base::Ranked(scale) => Some(scale),
            Base::Record(Definition { builtin: Some(Builtin::Duration), .. }, _) => Some(&Scale::DURATION),
            _ => None,
        }
    }

    pub const fn is_any(self) -> bool {
        matches!(self.base(), Base::Any)
    }

    /// Whether it lies behind a generic instance that `const` code cannot enter.
    pub const fn is_deferred(self) -> bool {
        self.is_any() && matches!(self.declared, Some(ty) if matches!(resolve(ty).shape, Shape::Named(_)))
    }

    /// The same type as it is seen at run time, when every generic instance can be entered.
    pub fn revealed(self) -> Ty {
        match self.declared() {
            Some(declared) if self.is_any() => Core::of(declared).ty,
            _ => self,
        }
    }

    pub const fn is_bool(self) -> bool {
        matches!(self.base(), Base::Bool | Base::Any)
    }

    pub const fn is_int(self) -> bool {
        matches!(self.base(), Base::Int | Base::Any)
    }

    pub const fn is_number(self) -> bool {
        matches!(self.base(), Base::Int | Base::Number | Base::Any)
    }

    /// Whether string operations apply.
    pub const fn is_text(self) -> bool {
        matches!(self.base(), Base::Text | Base::Ranked(_) | Base::Any)
    }

    /// A type that covers both, for the items of a list literal or the arms of a conditional.
    pub const fn merged(self, other: Ty) -> Option<Ty> {
        match (self.base(), other.base()) {
            (Base::None, _) | (Base::Int, Base::Number) | (Base::Text, Base::Enum(_) | Base::Ranked(_)) => Some(other),
            (_, Base::Any) if self.equates_with(other) => Some(Ty { declared: None, ..other }),
            (Base::Any, _) if self.equates_with(other) => Some(Ty { declared: None, ..self }),
            _ if self.equates_with(other) => Some(self),
            _ => None,
        }
    }

    pub const fn equates_with(self, other: Ty) -> bool {
        self.compares(other, false, 0)
    }

    pub const fn orders_with(self, other: Ty) -> bool {
        self.compares(other, true, 0)
    }

    const fn compares(self, other: Ty, is_ordering: bool, depth: usize) -> bool {
        if let (Some(a), Some(b)) = (self.scale(), other.scale()) {
            return same(a.name, b.name);
        }
        match (self.base(), other.base()) {
            _ if depth > MAX_NESTING => true,
            (Base::Opaque(_), _) | (_, Base::Opaque(_)) => false,
            (Base::None, _) | (_, Base::None) => !is_ordering,
            (Base::Any, _) | (_, Base::Any) => true,
            (Base::Int | Base::Number, Base::Int | Base::Number) => true,
            (Base::Text, Base::Text) => true,
            (Base::Text, _) | (_, Base::Text) if self.scale().is_some() || other.scale().is_some() => true,
            (Base::Bool, Base::Bool) | (Base::Enum(_), Base::Text) | (Base::Text, Base::Enum(_)) => !is_ordering,
            (Base::Enum(a), Base::Enum(b)) => !is_ordering && same(a.name, b.name),
            (Base::Map(_, a), Base::Map(_, b)) => !is_ordering && Ty::of(a).compares(Ty::of(b), false, depth + 1),
            (a, b) => match (self.item(), other.item(), a, b) {
                (Some(a), Some(b), ..) => a.compares(b, is_ordering, depth + 1),
                (.., Base::Record(a, _), Base::Record(b, _)) => !is_ordering && same(a.name, b.name),
                _ => false,
            },
        }
    }

    /// Such as "a list of strings".
    pub const fn describe(self, message: &mut Message) {
        match (self.base(), self.item()) {
            (Base::List(_), Some(item)) if !item.is_any() => {
                message.push(&["a list of "]);
                message.push(&item.nouns()[1]);
            }
            _ => message.push(&self.nouns()[0]),
        }
    }

    /// The pieces of its name in the singular, and in the plural.
    const fn nouns(self) -> [[&'static str; 3]; 2] {
        let (one, many) = match self.base() {
            Base::Any => ("a value", "values"),
            Base::None => ("none", "nones"),
            Base::Bool => ("a boolean", "booleans"),
            Base::Int => ("an integer", "integers"),
            Base::Number => ("a number", "numbers"),
            Base::Text => ("a string", "strings"),
            Base::List(_) => ("a list", "lists"),
            Base::Map(..) => ("a map", "maps"),
            Base::Tuple(_) => ("a tuple", "tuples"),
            Base::Opaque(opaque) => (opaque.noun(), "opaque values"),
            Base::Ranked(scale) => return [["a value of kind `", scale.name, "`"], ["`", scale.name, "` values"]],
            Base::Record(definition, _) | Base::Enum(definition) => return [["`", definition.name, "`"]; 2],
        };
        [[one, "", ""], [many, "", ""]]
    }
}

/// A type past all of its optionals, wrappers and newtypes, as it is seen at run time.
pub(crate) struct Core {
    pub ty: Ty,
    pub is_optional: bool,
    pub is_json: bool,
}

impl Core {
    pub fn of(declared: &'static Type) -> Core {
        let (mut ty, mut is_optional, mut newtypes, mut wrapper) = (declared, false, 0, None);
        let base = loop {
            match ty.bare().shape {
                Shape::Optional(inner) => (ty, is_optional) = (inner, true),
                Shape::Named(named) => match named.definition().newtype() {
                    Some(_) if newtypes == MAX_NEWTYPES => break Base::Any,
                    Some(field) => (ty, newtypes, wrapper) = (&field.ty, newtypes + 1, wrapper.or(Some(field))),
                    None if named.definition().is_enum() => break Base::Enum(named.definition()),
                    None => break Ty::of_variant(named.definition(), 0).base,
                },
                _ => break Ty::of(ty).base,
            }
        };
        Core {
            ty: Ty { base, lists: 0, wrapper, declared: Some(declared) },
            is_optional: is_optional || matches!(base, Base::None),
            is_json: matches!(ty.bare().shape, Shape::Json),
        }
    }
}
