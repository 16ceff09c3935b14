//! A struct or enum as the derive writes it down.

use super::rule::Rule;
use super::types::{Shape, Type};
use crate::scalar::Literal;
use std::any::TypeId;

pub use crate::graph::{Choice, Omission};
pub(crate) use crate::naming::Naming;

pub struct Definition {
    pub name: &'static str,
    pub docs: Docs,
    pub body: Body,
    /// Present for a generic instance. Any other definition is a `static`, known by its address.
    pub instance: Option<Instance>,
    pub inline: bool,
    pub no_json_form: bool,
    pub format: Option<&'static str>,
    pub refs: &'static [Ref],
    pub builtin: Option<Builtin>,
    /// For a wide declaration: the positions of an enum's variants or a struct's fields, sorted by their Rust names.
    pub by_name: &'static [usize],
}

pub struct Instance {
    pub type_id: fn() -> TypeId,
    pub arguments: &'static [Argument],
}

pub enum Argument {
    Type(Type),
    Const(i128),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Builtin {
    Media,
    /// Constraints order its values by their fields.
    Duration,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Identity {
    Static(usize),
    Instance(TypeId),
}

pub enum Body {
    /// A struct is one variant, which holds the type's own constraints.
    Struct {
        variant: Variant,
        tag: Option<&'static str>,
    },
    Enum {
        variants: &'static [Variant],
        tagging: Tagging,
        choice: Choice,
        rules: &'static [Rule],
    },
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tagging {
    External,
    Internal { tag: &'static str },
    Adjacent { tag: &'static str, content: &'static str },
    Untagged,
}

pub struct Variant {
    pub name: &'static str,
    pub wire: &'static Wire,
    pub docs: Docs,
    pub style: Style,
    pub fields: &'static [Field],
    pub rules: &'static [Rule],
    pub closed: bool,
    pub untagged: bool,
    pub other: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    Unit,
    Literal(Literal),
    /// It travels as the field at this index.
    Newtype(usize),
    Tuple,
    Named,
}

pub struct Field {
    pub name: &'static str,
    pub ty: Type,
    pub docs: Docs,
    pub rules: &'static [Rule],
    pub wire: &'static Wire,
}

/// The rarer settings of a field or variant, apart so that most share [`Wire::PLAIN`].
pub struct Wire {
    pub aliased: Option<&'static str>,
    pub declared: Option<&'static str>,
    /// Further names that the decoder takes.
    pub also: &'static [&'static str],
    pub skip: Skip,
    pub fallback: Fallback,
    pub omission: Omission,
    pub flatten: bool,
    pub format: Option<&'static str>,
    pub binds: &'static [Bind],
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Skip {
    Never,
    WhenAliased,
    Always,
}

/// What a missing field holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fallback {
    /// Null, if its type admits that.
    Null,
    /// Its type's `Default`.
    Empty,
    /// A value that the declaration chose.
    Custom,
    /// Nothing: it is required even though it admits null.
    Refused,
}

pub struct Ref {
    pub name: &'static str,
    pub ty: Type,
}

pub struct Bind {
    pub name: &'static str,
    pub value: Rule,
}

/// Documentation as it stands in the source. The `docs` module tidies it.
#[derive(Clone, Copy)]
pub struct Docs {
    pub description: &'static str,
    pub comment: &'static [&'static str],
}

impl Docs {
    pub const NONE: Docs = Docs { description: "", comment: &[] };
}

impl Wire {
    pub const PLAIN: Wire = Wire {
        aliased: None,
        declared: None,
        also: &[],
        skip: Skip::Never,
        fallback: Fallback::Null,
        omission: Omission::Never,
        flatten: false,
        format: None,
        binds: &[],
    };

    pub(crate) const fn name(&self, rust_name: &'static str, naming: Naming) -> &'static str {
        match (naming, self.aliased, self.declared) {
            (Naming::Aliased, Some(name), _) | (Naming::Declared, _, Some(name)) => name,
            _ => rust_name,
        }
    }

    pub(crate) const fn skips(&self, naming: Naming) -> bool {
        matches!((self.skip, naming), (Skip::Always, _) | (Skip::WhenAliased, Naming::Aliased))
    }
}

impl Field {
    pub const BLANK: Field =
        Field { name: "", ty: Type::of(Shape::Null), docs: Docs::NONE, rules: &[], wire: &Wire::PLAIN };

    pub(crate) const fn wire_name(&self, naming: Naming) -> &'static str {
        self.wire.name(self.name, naming)
    }

    /// Whether its type implements the trait, which a skipped field's need not.
    pub(crate) const fn is_readable(&self) -> bool {
        !matches!(self.ty.shape, Shape::Opaque(crate::scalar::Opaque::Unknown))
    }

    pub(crate) const fn is_skipped(&self, naming: Naming) -> bool {
        self.wire.skips(naming) || !self.is_readable()
    }
}

impl Variant {
    pub const BLANK: Variant = Variant {
        name: "",
        wire: &Wire::PLAIN,
        docs: Docs::NONE,
        style: Style::Unit,
        fields: &[],
        rules: &[],
        closed: false,
        untagged: false,
        other: false,
    };

    pub(crate) const fn wire_name(&self, naming: Naming) -> &'static str {
        self.wire.name(self.name, naming)
    }

    /// A skipped variant stays so under any naming if it needs a field whose type lacks the trait.
    pub(crate) const fn is_skipped(&self, naming: Naming) -> bool {
        let mut fields = if matches!(self.wire.skip, Skip::WhenAliased) { self.fields } else { &[] };
        while let [field, rest @ ..] = fields {
            if !field.is_readable() && matches!(field.wire.skip, Skip::Never) {
                return true;
            }
            fields = rest;
        }
        self.wire.skips(naming)
    }
}

impl Definition {
    pub const BLANK: Definition = Definition {
        name: "",
        docs: Docs::NONE,
        body: Body::Struct { variant: Variant::BLANK, tag: None },
        instance: None,
        inline: false,
        no_json_form: false,
        format: None,
        refs: &[],
        builtin: None,
        by_name: &[],
    };

    pub(crate) const fn variants(&self) -> &[Variant] {
        match &self.body {
            Body::Struct { variant, .. } => std::slice::from_ref(variant),
            Body::Enum { variants, .. } => variants,
        }
    }

    pub(crate) const fn is_enum(&self) -> bool {
        matches!(self.body, Body::Enum { .. })
    }

    /// Whether it has too many members for the check of each field that names it to read them all.
    pub(crate) const fn is_wide(&self) -> bool {
        !self.by_name.is_empty()
    }

    /// The field that a newtype, a transparent struct or a `via` type travels as.
    pub(crate) const fn newtype(&self) -> Option<&'static Field> {
        match &self.body {
            Body::Struct { variant: Variant { style: Style::Newtype(index), fields, .. }, .. } => Some(&fields[*index]),
            _ => None,
        }
    }

    /// Whether each variant on the wire is a bare string.
    pub(crate) const fn is_unit_enum(&self, naming: Naming) -> bool {
        let Body::Enum { mut variants, tagging: Tagging::External, .. } = self.body else {
            return false;
        };
        while let [variant, rest @ ..] = variants {
            let is_name = matches!(variant.style, Style::Unit) && !variant.untagged;
            if !is_name && !variant.is_skipped(naming) {
                return false;
            }
            variants = rest;
        }
        true
    }

    pub(crate) fn identity(&'static self) -> Identity {
        match &self.instance {
            Some(instance) => Identity::Instance((instance.type_id)()),
            None => Identity::Static(std::ptr::from_ref(self).addr()),
        }
    }
}
