//! Rust types as the derive writes them down: a type, the definition that it names, and that one's constraints.
//!
//! Each of the three holds the others. What follows from them is in `queries` and `identity`.

use super::static_link::StaticLink;
use crate::error::Error;
use crate::graph::Imported;
use crate::scalar::{BigIntRange, IntRange, Literal, Normalization, Opaque, Precision, Text};
use crate::view::{Samples, ShowView};
use std::any::TypeId;

pub use crate::graph::{Choice, Omission};
pub(crate) use crate::naming::Naming;
pub use baml_schema_syntax::{Arithmetic, Comparison, Filter, Logic, OpId, Pattern};

pub type Op = baml_schema_syntax::Op<&'static str, &'static [OpId]>;

/// The reflection type of a Rust type.
///
/// `{}` prints it in BAML's syntax, and `{:#}` prints the declarations that it reaches.
///
/// ```
/// use baml_schema::{BamlSchema, Type, reflect::Kind};
///
/// #[derive(BamlSchema)]
/// struct Tree {
///     #[baml(alias = "children")]
///     kids: Vec<Tree>,
/// }
///
/// const FOREST: Type = Option::<Vec<Tree>>::TYPE;
/// assert_eq!(FOREST.to_string(), "Tree[]?");
///
/// let Kind::Class(tree) = Tree::TYPE.kind() else { panic!("a struct is a class") };
/// let kids = tree.fields().next().unwrap();
/// assert_eq!((kids.name(), kids.wire_name()), ("kids", "children"));
/// ```
#[derive(Clone, Copy)]
pub struct Type {
    pub(crate) shape: Shape,
    /// It has a JSON form and names no declaration, so the compile-time checks need not look inside.
    pub(crate) plain: bool,
    /// It lies behind a pointer, as some edge of every cycle must.
    pub(crate) indirect: bool,
    /// It lies in a lock or a `RefCell`, which is held for as long as the value is viewed.
    pub(crate) locked: bool,
    /// It is an optional whose absence and null differ.
    pub(crate) is_patch: bool,
}

#[derive(Clone, Copy)]
pub(crate) enum Shape {
    Null,
    Bool,
    Int(&'static IntRange),
    BigInt(BigIntRange),
    Float(Precision),
    Text(&'static Text<&'static str>),
    Json,
    /// JSON that another crate's schema describes.
    #[cfg_attr(not(all(feature = "import", feature = "schemars")), expect(dead_code))]
    Foreign(&'static Foreign),
    Optional(&'static Type),
    List(&'static Type),
    Set(&'static Type),
    Array(&'static Type, usize),
    Tuple(&'static [Type]),
    Map(&'static Type, &'static Type),
    Validated(&'static Type),
    /// A Rust value that travels as this type, by `via`.
    Converted(&'static Type),
    Named(Named),
    Never,
    Opaque(Opaque),
    /// A type parameter, while its generic declaration is checked without arguments.
    Parameter,
}

/// A type that has a JSON Schema and no declaration of ours.
pub(crate) struct Foreign {
    pub type_id: fn() -> TypeId,
    pub name: fn() -> String,
    pub import: fn() -> Result<Imported, Error>,
}

/// A reference to a declaration.
#[derive(Clone, Copy)]
pub(crate) struct Named {
    pub(super) link: Link,
    /// Stands in for identity in `const` code, which cannot compare addresses.
    pub fingerprint: u64,
}

#[derive(Clone, Copy)]
pub(super) enum Link {
    Static(StaticLink<Definition>),
    Instance(&'static Definition),
    /// A generic instance nested too deep to unroll, which is what lets one be recursive.
    Deferred(fn() -> &'static Definition),
}

/// A struct or an enum.
pub struct Definition {
    pub name: &'static str,
    pub docs: Docs,
    pub annotations: &'static Annotations,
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
    /// serde makes its value, from the JSON of its own type.
    pub is_rebuilt_by_serde: bool,
    pub format: Option<&'static str>,
    /// The name under which a codec gives its innermost value a type.
    pub dynamic: Option<&'static str>,
    pub binds: &'static [Bind],
    pub annotations: &'static Annotations,
    pub normalization: Option<Normalization>,
    /// The one expression that fills a computed field.
    pub compute: &'static [Rule],
}

/// What a schema says of a type or a field without validating.
pub struct Annotations {
    pub title: Option<&'static str>,
    pub is_deprecated: bool,
    pub keywords: &'static [(&'static str, Literal)],
    pub samples: Option<Samples>,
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
    /// A value that the field chose.
    Custom,
    /// What its holder's default has there.
    Inherited,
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

/// A constraint as the derive parsed it.
pub struct Rule {
    pub source: &'static str,
    pub ops: &'static [Op],
    /// The byte offset of each operation in `source`, or in the message's text, as a little-endian `u16`. One byte
    /// string is quicker to compile than a list of numbers.
    pub offsets: &'static [u8],
    /// Its operations follow the expression's.
    pub message: Option<Message>,
    /// The way from the field to the constrained value.
    pub path: &'static [Descent],
    pub warning: bool,
    pub code: Option<&'static str>,
    /// By the numbers of their operations.
    pub constants: &'static [RustConstant],
    /// Present when it calls Rust functions: its number in `Fields::callers`.
    pub callers: Option<usize>,
    /// The types of those functions, by the numbers of their calls.
    pub signatures: &'static [Signature],
}

pub struct RustConstant {
    pub ty: Type,
    pub show: fn(ShowView<'_>),
}

pub struct Message {
    pub source: &'static str,
    pub first_op: OpId,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Descent {
    Each,
    Keys,
}

/// The types of a Rust function: its result, then one entry for each computed argument.
pub struct Signature {
    pub ty: Type,
    pub next: Option<&'static Signature>,
}
