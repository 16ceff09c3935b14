//! A value with its warnings.

use super::prelude::*;
use crate::Issue;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::cmp::Ordering;
use std::hash::{Hash, Hasher};
use std::ops::{Deref, DerefMut};

/// A value, and the `warning` constraints that it or anything inside it failed.
///
/// On the wire, and to serde, it is a bare `T`. It compares and hashes as its value does.
///
/// ```
/// use baml_schema::{BamlSchema, Validated};
///
/// #[derive(BamlSchema)]
/// struct Summary {
///     #[baml(constraint("this|length <= 10", message = "too long", warning))]
///     title: Validated<String>,
/// }
///
/// let summary = Summary::from_json(r#"{"title": "A very long title"}"#)?;
/// assert_eq!(*summary.title, "A very long title");
/// assert_eq!(summary.title.failed_constraints[0].message(), "too long");
/// # Ok::<(), baml_schema::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Validated<T> {
    /// The value, whether or not it raised warnings.
    pub value: T,
    /// The warnings that no `Validated` further in took.
    pub failed_constraints: Vec<Issue>,
}

impl<T> Validated<T> {
    /// The value, without its warnings.
    pub fn into_inner(self) -> T {
        self.value
    }
}

impl<T: BamlSchema> BamlSchema for Validated<T> {
    types!(of => Type::of(Shape::Validated(&of!(T))));
    type __Owned = Self;

    fn __read(reader: &mut Reader<'_>, node: NodeId) -> Result<Self, Stop> {
        let (inner, failed_constraints) = reader.validated(node)?;
        T::__read(reader, inner).map(|value| Validated { value, failed_constraints })
    }
}

impl<T: Reflect> Reflect for Validated<T> {
    fn __view(&self) -> View<'_> {
        self.value.__view()
    }
}

impl<T> From<T> for Validated<T> {
    fn from(value: T) -> Self {
        Validated { value, failed_constraints: Vec::new() }
    }
}

impl From<&str> for Validated<String> {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl<T> Deref for Validated<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T> DerefMut for Validated<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.value
    }
}

impl<T: std::fmt::Display> std::fmt::Display for Validated<T> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.value.fmt(f)
    }
}

impl<T: PartialEq> PartialEq for Validated<T> {
    fn eq(&self, other: &Self) -> bool {
        self.value == other.value
    }
}

impl<T: Eq> Eq for Validated<T> {}

impl<T: PartialOrd> PartialOrd for Validated<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        self.value.partial_cmp(&other.value)
    }
}

impl<T: Ord> Ord for Validated<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.value.cmp(&other.value)
    }
}

impl<T: Hash> Hash for Validated<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.value.hash(state);
    }
}

impl<T: Serialize> Serialize for Validated<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.value.serialize(serializer)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Validated<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        T::deserialize(deserializer).map(Validated::from)
    }
}
