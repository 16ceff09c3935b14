//! What the names in an expression mean, which depends on where it is written.

use super::call::{Member, Root};
use super::mistake::suggestion;
use super::tree::{Expr, ExprKind};

#[derive(Clone, Default)]
pub struct Scope {
    pub subject: Subject,
    /// The outside values that the declaration names.
    pub refs: Vec<String>,
    /// The holder's named fields, for suggestions.
    pub fields: Vec<String>,
    /// Whether the holder has one unnamed field, so that its `.0` is its value.
    pub is_newtype: bool,
}

/// What an expression is written on. The holder is the struct, enum or variant around it.
#[derive(Clone, Default, PartialEq, Eq)]
pub enum Subject {
    /// `this` is the holder.
    #[default]
    Holder,
    /// `this` is the one field that the holder travels as.
    Inner(Member),
    /// `this` is a field, or one of its items or keys, and `super` is the holder.
    Field,
    /// The value of a field's `bind`, where `this` and `super` are both the holder.
    Bind,
}

impl Scope {
    pub(super) fn has_super(&self) -> bool {
        matches!(self.subject, Subject::Field | Subject::Bind)
    }

    /// The root that `expr` names, if it is `this` or `super`.
    pub(super) fn root(&self, expr: &Expr) -> Option<Root> {
        let ExprKind::Name(name) = &expr.kind else { return None };
        match (name.as_str(), &self.subject) {
            ("this", Subject::Holder | Subject::Bind) => Some(Root::Holder),
            ("this", _) => Some(Root::This),
            ("super", _) if self.has_super() => Some(Root::Holder),
            _ => None,
        }
    }

    /// Whether `expr` is the holder itself, or a newtype's `this`.
    fn is_holder(&self, expr: &Expr) -> bool {
        self.root(expr).is_some_and(|root| root == Root::Holder || matches!(self.subject, Subject::Inner(_)))
    }

    /// Whether `expr` reads a ref as if it were a field of the holder.
    pub(super) fn is_ref(&self, expr: &Expr) -> bool {
        matches!(&expr.kind, ExprKind::Field(of, name) if self.is_holder(of) && self.refs.contains(name))
    }

    /// Whether `expr` reads the one field that the holder travels as.
    pub(super) fn is_newtype_value(&self, expr: &Expr) -> bool {
        match (&expr.kind, &self.subject) {
            (_, Subject::Holder) => false,
            (ExprKind::Position(of, 0), _) => self.is_newtype && self.is_holder(of),
            (ExprKind::Field(of, name), Subject::Inner(Member::Named(inner))) => self.is_holder(of) && inner == name,
            _ => false,
        }
    }

    /// Whether a name that is no ref is a Rust constant's: it is in capitals, and is no field's.
    pub(super) fn is_constant(&self, name: &str) -> bool {
        name.contains(char::is_uppercase)
            && !name.contains(char::is_lowercase)
            && self.fields.iter().all(|field| field != name)
    }

    /// What to say of a name that means nothing here. `items` are those of the enclosing filters.
    pub(super) fn unknown<'a>(&'a self, name: &str, items: impl Iterator<Item = &'a str>) -> String {
        let holder = if self.has_super() { "super" } else { "this" };
        let advice = match name {
            _ if self.fields.iter().any(|field| field == name) => format!(". Did you mean `{holder}.{name}`?"),
            "self" | "value" => ". Did you mean `this`?".to_owned(),
            "null" => ". Did you mean `none`?".to_owned(),
            _ => {
                let known = self.refs.iter().map(String::as_str).chain(items);
                suggestion(name, known.chain(["this", "super", "true", "false", "none"])).unwrap_or_else(|| {
                    format!(". Quote a string, or declare an outside value with `#[baml(refs({name} = \"Type\"))]`")
                })
            }
        };
        format!("unknown name `{name}`{advice}")
    }
}
