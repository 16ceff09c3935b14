//! A declaration, with `#[baml]` and `#[serde]` merged.

use crate::attr::values::{DefaultValue, Literal};
use crate::rule::Rule;
use syn::{Expr, Generics, Ident, Member, Type, WherePredicate};

pub struct Declaration {
    pub ident: Ident,
    pub generics: Generics,
    /// Replaces the inferred bounds.
    pub bound: Option<Vec<WherePredicate>>,
    pub crate_path: Option<Expr>,
    pub name: String,
    pub docs: Docs,
    pub body: Body,
    pub inline: bool,
    pub no_json_form: bool,
    pub format: Option<String>,
    pub refs: Vec<(String, Type)>,
    /// The value that missing fields are taken from.
    pub default: Option<Fill>,
    pub is_packed: bool,
    pub mentions_deprecated: bool,
    pub source_hash: u64,
    /// Its own attributes have a mistake, so its wire form is unknown.
    pub is_broken: bool,
}

pub enum Body {
    /// A type with `via` is a newtype whose field is the whole value.
    Struct {
        variant: Box<Variant>,
        tag: Option<String>,
    },
    Enum {
        variants: Vec<Variant>,
        tagging: Tagging,
        choice: Choice,
        rules: Vec<Rule>,
    },
}

#[derive(Clone, PartialEq, Eq)]
pub enum Tagging {
    External,
    Internal { tag: String },
    Adjacent { tag: String, content: String },
    Untagged,
}

/// Which untagged member wins when several fit.
#[derive(Clone, Copy)]
pub enum Choice {
    FewestUnreadKeys,
    First,
}

pub struct Variant {
    pub ident: Ident,
    pub name: Name,
    pub docs: Docs,
    pub style: Style,
    pub fields: Vec<Field>,
    pub rules: Vec<Rule>,
    pub closed: bool,
    pub untagged: bool,
    pub other: bool,
}

#[derive(Clone)]
pub enum Style {
    Unit,
    Literal(Literal),
    Newtype(usize),
    Tuple,
    Named,
}

pub struct Field {
    /// `None` for the whole value of a type with `via`.
    pub member: Option<Member>,
    pub ty: Type,
    pub name: Name,
    pub docs: Docs,
    pub rules: Vec<Rule>,
    pub binds: Vec<(String, Rule)>,
    pub default: Option<Fill>,
    pub omission: Omission,
    pub flatten: bool,
    pub format: Option<String>,
    pub via: Option<Conversion>,
    /// The name under which a codec defines its type.
    pub dynamic: Option<String>,
    /// Its attributes have a mistake, so nothing is asked of its type.
    pub is_broken: bool,
}

/// What a field or variant goes by.
pub struct Name {
    /// Without `r#`.
    pub rust: String,
    pub aliased: String,
    pub declared: String,
    pub also: Vec<String>,
    pub skip: Skip,
    /// Where the aliased name is written.
    pub span: proc_macro2::Span,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Skip {
    Never,
    WhenAliased,
    Always,
}

/// When the encoder leaves a field out.
pub enum Omission {
    Never,
    When(Expr),
    Always,
}

/// Where a default comes from.
pub enum Fill {
    Trait,
    Value(DefaultValue),
    Function(Expr),
}

/// How a value with `via` travels.
pub enum Conversion {
    Through(Type),
    /// serde's `try_from` and `into`.
    Cloned(Type),
    Text,
}

#[derive(Default)]
pub struct Docs {
    pub description: Option<String>,
    pub comment: Vec<Expr>,
}

impl Declaration {
    pub fn variants(&self) -> &[Variant] {
        match &self.body {
            Body::Struct { variant, .. } => std::slice::from_ref(variant),
            Body::Enum { variants, .. } => variants,
        }
    }

    pub fn is_enum(&self) -> bool {
        matches!(self.body, Body::Enum { .. })
    }
}

impl Variant {
    /// Whether the field's type must implement the trait. Otherwise the compiler is asked whether it does.
    pub fn needs_schema(&self, field: &Field) -> bool {
        self.name.skip == Skip::Never && field.name.skip == Skip::Never
    }
}

impl Name {
    pub fn plain(ident: &Ident) -> Name {
        let rust = syn::ext::IdentExt::unraw(ident).to_string();
        Name {
            aliased: rust.clone(),
            declared: rust.clone(),
            rust,
            also: Vec::new(),
            skip: Skip::Never,
            span: ident.span(),
        }
    }
}

impl Conversion {
    pub fn wire_type(&self) -> Option<&Type> {
        match self {
            Conversion::Through(wire) | Conversion::Cloned(wire) => Some(wire),
            Conversion::Text => None,
        }
    }
}
