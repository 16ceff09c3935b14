//! A type that is known only at run time.

use super::plans::PlanList;
use super::schema_trait::BamlSchema;
use crate::graph::Edge;
use crate::json::Stop;
use crate::naming::Naming;
use crate::read::Reader;
use crate::schema::dialect::Dialect;
use crate::source::built::{Blueprint, Layer, RustLeaf};
use std::fmt;
use std::sync::Arc;

/// A type that is known only at run time: built from parts, or imported from a JSON Schema.
///
/// Use it with [`Codec::for_type`](crate::Codec::for_type) or [`Codec::define`](crate::Codec::define). It is cheap to
/// clone, and is freed with its last clone. It displays as a [`Type`](crate::Type) does.
///
/// ```
/// use baml_schema::dynamic::{DynType, Field};
/// use baml_schema::{Codec, Dialect};
/// use serde_json::json;
///
/// let plan = DynType::class("Plan")
///     .field(Field::new("seats", DynType::of::<u32>()).constraint("this <= 500"))
///     .field(Field::new("quotas", DynType::of::<u32>().map()))
///     .build()?;
///
/// let codec = Codec::for_type(&plan).dialect(Dialect::OpenAi);
/// let value = codec.decode(r#"{"seats": 3, "quotas": [{"key": "disk", "value": 20}]}"#)?;
/// assert_eq!(value, json!({"seats": 3, "quotas": {"disk": 20}}));
/// # Ok::<(), baml_schema::Error>(())
/// ```
#[derive(Clone)]
pub struct DynType {
    pub(super) blueprint: Arc<Blueprint>,
    pub(super) plans: Arc<PlanList<(Naming, Dialect)>>,
}

impl DynType {
    pub(super) fn new(layer: Layer) -> DynType {
        DynType { blueprint: Blueprint::new(layer), plans: Arc::new(PlanList::new()) }
    }

    /// A Rust type, with its constraints and conversions.
    #[must_use]
    pub fn of<T: BamlSchema + ?Sized>() -> DynType {
        fn read<T: BamlSchema>(reader: &mut Reader<'_>, edge: &Edge) -> Result<(), Stop> {
            reader.read_checked(edge, &mut None::<T>)
        }
        DynType::new(Layer::Rust(RustLeaf { ty: &T::TYPE, id: typeid::of::<T>(), read: read::<T::__Owned> }))
    }

    /// This type or null. As a field, it may be left out.
    #[must_use]
    pub fn optional(self) -> DynType {
        DynType::new(Layer::Optional(self.blueprint))
    }

    /// A list of this type.
    #[must_use]
    pub fn list(self) -> DynType {
        DynType::new(Layer::List(self.blueprint))
    }

    /// A map from strings to this type.
    #[must_use]
    pub fn map(self) -> DynType {
        DynType::new(Layer::Map(self.blueprint))
    }

    /// Any of these types, with no tag. Of several that fit, the one that leaves the fewest keys unread wins.
    #[must_use]
    pub fn union(members: impl IntoIterator<Item = DynType>) -> DynType {
        DynType::new(Layer::Union(members.into_iter().map(|member| member.blueprint).collect()))
    }

    /// Imports a JSON Schema of draft 4, 6, 7, 2019-09 or 2020-12, which is the default.
    ///
    /// A schema that is malformed or refers to another document is [`Unsupported`](crate::ErrorKind::Unsupported),
    /// and one that is too large is [`Limit`](crate::ErrorKind::Limit). The issue's path is its place in the schema.
    /// Nothing is ever fetched or opened.
    ///
    /// ```
    /// use baml_schema::dynamic::DynType;
    /// use baml_schema::{Codec, Dialect};
    /// use serde_json::json;
    ///
    /// let schema = json!({
    ///     "type": "object",
    ///     "properties": {"query": {"type": "string"}, "limit": {"type": "integer", "maximum": 50}},
    ///     "required": ["query"],
    /// });
    /// let codec = Codec::for_type(&DynType::from_json_schema(&schema)?).dialect(Dialect::OpenAi);
    /// assert_eq!(codec.json_schema()?["required"], json!(["query", "limit"]));
    /// assert_eq!(codec.decode(r#"{"query": "tea", "limit": null}"#)?, json!({"query": "tea"}));
    /// # Ok::<(), baml_schema::Error>(())
    /// ```
    #[cfg(feature = "import")]
    pub fn from_json_schema(schema: &serde_json::Value) -> Result<DynType, crate::error::Error> {
        use crate::source::imported::{Nulls, import};
        import(schema, Nulls::DifferFromAbsence).map(|imported| DynType::new(Layer::Imported(imported)))
    }
}

impl fmt::Display for DynType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.blueprint.fmt(f)
    }
}

impl fmt::Debug for DynType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.blueprint)
    }
}
