//! A field of an update.

use super::prelude::*;
use crate::read::Slot;

/// A field of an update, which tells "leave it" from "clear it".
///
/// On the wire it is left out, null, or a value. Where a dialect needs null to leave a field out, as OpenAI's and
/// Anthropic's do, it is `null`, `{"set": null}` or `{"set": value}`. It can only be the type of a named field.
///
/// ```
/// use baml_schema::{BamlSchema, tools::Patch};
///
/// #[derive(BamlSchema)]
/// struct UpdateTask {
///     title: Patch<String>,
///     due: Patch<String>,
///     priority: Patch<u8>,
/// }
///
/// let update = UpdateTask::from_json(r#"{"due": null, "priority": 2}"#)?;
/// assert_eq!((update.title, update.due, update.priority), (Patch::Keep, Patch::Clear, Patch::Set(2)));
/// # Ok::<(), baml_schema::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Patch<T> {
    /// Leave the value as it is.
    #[default]
    Keep,
    /// Take the value away.
    Clear,
    /// Replace the value.
    Set(T),
}

impl<T> Patch<T> {
    pub(crate) fn as_ref(&self) -> Patch<&T> {
        match self {
            Patch::Keep => Patch::Keep,
            Patch::Clear => Patch::Clear,
            Patch::Set(value) => Patch::Set(value),
        }
    }

    pub(crate) fn map<U>(self, convert: impl FnOnce(T) -> U) -> Patch<U> {
        match self {
            Patch::Keep => Patch::Keep,
            Patch::Clear => Patch::Clear,
            Patch::Set(value) => Patch::Set(convert(value)),
        }
    }

    pub(crate) fn value(&self) -> Option<&T> {
        if let Patch::Set(value) = self { Some(value) } else { None }
    }
}

impl<T: BamlSchema> BamlSchema for Patch<T> {
    types!(of => Type::patch(&of!(T)));
    type __Owned = Self;

    fn __read(reader: &mut Reader<'_>, node: NodeId) -> Result<Self, Stop> {
        if reader.is_left_out() {
            return Ok(Patch::Keep);
        }
        let mut value: Option<Option<T>> = None;
        if reader.is_wrapped(node) { reader.fill(node, &mut [&mut value]) } else { value.read(reader, node) }?;
        Ok(value.flatten().map_or(Patch::Clear, Patch::Set))
    }
}

impl<T: Reflect> Reflect for Patch<T> {
    fn __view(&self) -> View<'_> {
        match self {
            Patch::Keep => View::Absent,
            Patch::Clear => View::Null,
            Patch::Set(value) => value.__view(),
        }
    }
}
