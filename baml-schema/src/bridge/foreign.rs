//! A type that derives only serde and schemars, as one of ours.

use crate::error::{Error, IssueKind};
use crate::graph::{Imported, NodeId, Violation};
use crate::json::{Step, Stop};
use crate::read::Reader;
use crate::source::derived::types::{Foreign, Shape, Type};
use crate::source::imported::{Nulls, import};
use crate::typed::schema_trait::BamlSchema;
use crate::view::{Reflect, Unavailable, View};
use crate::wording;
use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde::de::DeserializeOwned;
use serde_json::Value;
use serde_path_to_error::Segment;
use std::any::TypeId;
use std::ops::{Deref, DerefMut};

/// Gives a type that derives serde's `Deserialize` and schemars' `JsonSchema` all that a derive of ours would, but
/// for encoding.
///
/// Its type is the import of schemars' schema, so every attribute that reaches that schema counts. Decoding checks
/// against it, undoes the dialect's reshaping, and then runs `T`'s own `Deserialize`. An optional's null and its absence
/// mean the same.
///
/// ```
/// use baml_schema::bridge::Schemars;
/// use baml_schema::{Codec, Dialect};
///
/// #[derive(serde::Deserialize, schemars::JsonSchema, Debug)]
/// struct Search {
///     #[schemars(range(max = 50))]
///     limit: u32,
/// }
///
/// let codec = Codec::<Schemars<Search>>::new().dialect(Dialect::OpenAi);
/// assert_eq!(codec.decode(r#"{"limit": 10}"#)?.limit, 10);
/// assert_eq!(codec.decode(r#"{"limit": 99}"#).unwrap_err().to_string(), "/limit: must be at most 50, found 99");
/// # Ok::<(), baml_schema::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Schemars<T>(pub T);

impl<T: JsonSchema + DeserializeOwned + 'static> BamlSchema for Schemars<T> {
    const TYPE: Type =
        Type::of(Shape::Foreign(&Foreign { type_id: TypeId::of::<T>, name: name_of::<T>, import: import_of::<T> }));
    type __Owned = Self;

    fn __read(reader: &mut Reader<'_>, node: NodeId) -> Result<Self, Stop> {
        reader.dynamic(node, |value| deserialize(value).map(Schemars))
    }
}

/// To a schema `1.0` is an integer, and to serde it is none.
fn deserialize<T: DeserializeOwned>(mut value: Value) -> Result<T, Violation> {
    let mut outcome = serde_path_to_error::deserialize(&value);
    if outcome.is_err() && make_integers(&mut value) {
        outcome = serde_path_to_error::deserialize(&value);
    }
    outcome.map_err(violation)
}

/// Turns the floats that are exactly integers into those, and says whether there was any.
fn make_integers(value: &mut Value) -> bool {
    const MAX_EXACT: f64 = (1u64 << 53) as f64;
    let in_either = |found, inner| make_integers(inner) | found;
    match value {
        Value::Array(items) => items.iter_mut().fold(false, in_either),
        Value::Object(members) => members.values_mut().fold(false, in_either),
        _ => {
            let whole =
                value.as_f64().filter(|float| value.is_f64() && float.fract() == 0.0 && float.abs() < MAX_EXACT);
            whole.map(|whole| *value = (whole as i64).into()).is_some()
        }
    }
}

fn name_of<T: JsonSchema>() -> String {
    T::schema_name().into_owned()
}

fn import_of<T: JsonSchema>() -> Result<Imported, Error> {
    let schema: Value =
        SchemaSettings::draft2020_12().for_deserialize().into_generator().into_root_schema_for::<T>().into();
    import(&schema, Nulls::MeanAbsence)
}

fn violation(error: serde_path_to_error::Error<serde_json::Error>) -> Violation {
    let step = |segment: &Segment| match segment {
        Segment::Seq { index } => Some(Step::Index(*index)),
        Segment::Map { key } | Segment::Enum { variant: key } => Some(Step::Key(key.as_str().into())),
        Segment::Unknown => None,
    };
    let steps = error.path().iter().map_while(step).collect();
    Violation { steps, kind: IssueKind::Other, message: wording::reason(&error.inner().to_string()) }
}

impl<T> Reflect for Schemars<T> {
    fn __view(&self) -> View<'_> {
        View::Unavailable(Unavailable::Because(
            "a `Schemars` can only be decoded. Write the value inside it with serde",
        ))
    }
}

impl<T> From<T> for Schemars<T> {
    fn from(value: T) -> Self {
        Schemars(value)
    }
}

impl<T> Deref for Schemars<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T> DerefMut for Schemars<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0
    }
}
