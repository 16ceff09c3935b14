//! What follows from the constant data of a type, and the blanks that the derive fills in.

use super::types::{
    Annotations, Body, Definition, Docs, Fallback, Field, Link, Named, Naming, Omission, Op, OpId, Rule, Shape, Skip,
    Style, Tagging, Type, Variant, Wire,
};

impl Named {
    /// The definition, where `const` code can reach it.
    pub const fn visible(&self) -> Option<&'static Definition> {
        match self.link {
            Link::Static(link) => Some(link.get()),
            Link::Instance(definition) => Some(definition),
            Link::Deferred(_) => None,
        }
    }

    pub fn definition(&self) -> &'static Definition {
        match self.link {
            Link::Static(link) => link.get(),
            Link::Instance(definition) => definition,
            Link::Deferred(definition) => definition(),
        }
    }
}

impl Type {
    pub(crate) const fn of(shape: Shape) -> Type {
        let plain = match shape {
            Shape::Named(_) | Shape::Never | Shape::Opaque(_) => false,
            Shape::Optional(inner)
            | Shape::List(inner)
            | Shape::Set(inner)
            | Shape::Array(inner, _)
            | Shape::Validated(inner)
            | Shape::Converted(inner) => inner.plain,
            Shape::Map(key, value) => matches!(key.shape, Shape::Text(_)) && value.plain,
            Shape::Tuple(mut items) => loop {
                match items {
                    [first, rest @ ..] if first.plain => items = rest,
                    _ => break items.is_empty(),
                }
            },
            _ => true,
        };
        Type { shape, plain, indirect: false, locked: false, is_patch: false }
    }

    pub(crate) const fn patch(inner: &'static Type) -> Type {
        Type { is_patch: true, plain: false, ..Type::of(Shape::Optional(inner)) }
    }

    pub(crate) const fn behind_pointer(self) -> Type {
        Type { indirect: true, ..self }
    }

    pub(crate) const fn behind_lock(self) -> Type {
        Type { locked: true, ..self }
    }

    /// Whether viewing it, or its items, takes a lock.
    pub(crate) fn takes_lock(&self) -> bool {
        match self.shape {
            _ if self.locked => true,
            Shape::Optional(inner)
            | Shape::List(inner)
            | Shape::Set(inner)
            | Shape::Array(inner, _)
            | Shape::Validated(inner)
            | Shape::Map(_, inner) => inner.takes_lock(),
            _ => false,
        }
    }

    /// Whether it travels as a string, or optionals and lists of one. A type parameter may be.
    pub(crate) const fn holds_text(&self) -> bool {
        match self.bare().shape {
            Shape::Optional(inner) | Shape::List(inner) | Shape::Set(inner) | Shape::Array(inner, _) => {
                inner.holds_text()
            }
            Shape::Text(_) | Shape::Parameter => true,
            _ => false,
        }
    }

    /// This type without the wrappers that leave its wire form as it is.
    pub(crate) const fn bare(&self) -> &Type {
        match self.shape {
            Shape::Validated(inner) | Shape::Converted(inner) => inner.bare(),
            _ => self,
        }
    }

    pub(super) const fn named(link: Link, fingerprint: u64) -> Type {
        Type {
            shape: Shape::Named(Named { link, fingerprint }),
            plain: false,
            indirect: false,
            locked: false,
            is_patch: false,
        }
    }
}

impl Docs {
    pub const NONE: Docs = Docs { description: "", comment: &[] };
}

impl Annotations {
    pub const NONE: Annotations = Annotations { title: None, is_deprecated: false, keywords: &[], samples: None };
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
        is_rebuilt_by_serde: false,
        format: None,
        dynamic: None,
        binds: &[],
        annotations: &Annotations::NONE,
        normalization: None,
        compute: &[],
    };

    pub(crate) const fn name(&self, rust_name: &'static str, naming: Naming) -> &'static str {
        match (naming, self.aliased, self.declared) {
            (Naming::Aliased, Some(name), _) | (Naming::Declared, _, Some(name)) => name,
            _ => rust_name,
        }
    }

    pub(crate) const fn skips(&self, naming: Naming) -> bool {
        matches!((self.skip, naming), (Skip::Always, _) | (Skip::WhenAliased, Naming::Aliased))
            || !self.compute.is_empty()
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

    /// Whether `field` is one that can be a `Patch`: it has a key, and its absence means nothing else.
    pub(crate) const fn holds_patch(&self, field: &Field) -> bool {
        matches!(self.style, Style::Named)
            && !field.wire.flatten
            && field.wire.compute.is_empty()
            && !matches!(field.wire.fallback, Fallback::Custom | Fallback::Refused)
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
        annotations: &Annotations::NONE,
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
}

impl Rule {
    pub const BLANK: Rule = Rule {
        source: "",
        ops: &[],
        offsets: &[],
        message: None,
        path: &[],
        warning: false,
        code: None,
        constants: &[],
        callers: None,
        signatures: &[],
    };

    /// The expression's outermost operation.
    pub(crate) const fn root(&self) -> OpId {
        match &self.message {
            Some(message) => message.first_op - 1,
            None => self.last(),
        }
    }

    pub(crate) const fn last(&self) -> OpId {
        (self.ops.len() - 1) as OpId
    }

    pub(crate) const fn offset(&self, id: OpId) -> usize {
        u16::from_le_bytes([self.offsets[2 * id as usize], self.offsets[2 * id as usize + 1]]) as usize
    }

    pub(crate) const fn op(&self, id: OpId) -> &'static Op {
        &self.ops[id as usize]
    }
}
