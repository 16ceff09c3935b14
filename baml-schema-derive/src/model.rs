//! A declaration, with `#[baml]` and `#[serde]` merged.

use crate::attr::values::{Literal, Normalize, RustValue};
use crate::rule::Rule;
use syn::{Expr, ExprPath, Generics, Ident, LitStr, Member, Type, WherePredicate};

pub struct Declaration {
    pub ident: Ident,
    pub generics: Generics,
    /// Replaces the inferred bounds.
    pub bound: Option<Vec<WherePredicate>>,
    pub crate_path: Option<Expr>,
    pub name: String,
    pub docs: Docs,
    pub annotations: Annotations,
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
    /// A unit variant that travels as its discriminant.
    Discriminant,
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
    pub annotations: Annotations,
    pub binds: Vec<(String, Rule)>,
    /// The expression that fills it. It is then not on the wire.
    pub compute: Option<Rule>,
    pub normalize: Option<Normalize>,
    pub required: bool,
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
    Value(RustValue),
    Function(Expr),
}

/// How a value with `via` travels.
pub enum Conversion {
    Through(Type),
    /// serde's `try_from` and `into`.
    Cloned(Type),
    Text,
    /// A map's keys travel as text, and its values by this conversion.
    TextKeys(Option<Box<Conversion>>),
    /// An `Option` travels as the value that it must hold.
    Present,
    Serde(Box<SerdeCode>),
}

/// The code that `via_serde` runs.
pub struct SerdeCode {
    /// Tells the field from the declaration's others.
    pub number: usize,
    pub wire: Type,
    /// `wire` is the field's own type.
    pub is_own_form: bool,
    /// The module or type in `with`.
    pub with: Option<ExprPath>,
    pub deserialize_with: Option<ExprPath>,
    pub serialize_with: Option<ExprPath>,
}

#[derive(Default)]
pub struct Docs {
    pub description: Option<Expr>,
    pub comment: Vec<Expr>,
}

/// What the schema says of a type or a field without validating.
#[derive(Default)]
pub struct Annotations {
    pub title: Option<LitStr>,
    pub examples: Vec<RustValue>,
    pub keywords: Vec<(LitStr, Literal)>,
    pub is_deprecated: bool,
    /// Where `show_default` is written, which for a field may be on its type.
    pub show_default: Option<proc_macro2::Span>,
}

impl Body {
    pub fn variants(&self) -> &[Variant] {
        match self {
            Body::Struct { variant, .. } => std::slice::from_ref(variant),
            Body::Enum { variants, .. } => variants,
        }
    }
}

impl Declaration {
    pub fn variants(&self) -> &[Variant] {
        self.body.variants()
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

impl Field {
    /// Whether generated code computes it, which it does not after a mistake.
    pub fn is_computed(&self) -> bool {
        self.compute.is_some() && !self.is_broken
    }

    /// Whether it is on the wire under the default naming.
    pub fn is_on_wire(&self) -> bool {
        self.name.skip == Skip::Never && self.compute.is_none()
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
            Conversion::Serde(code) => Some(&code.wire),
            Conversion::TextKeys(values) => values.as_ref()?.wire_type(),
            Conversion::Text | Conversion::Present => None,
        }
    }
}
