//! The trait that the derive implements.

use super::plans::RustType;
use super::settings::Settings;
use crate::error::{Error, ErrorKind, Issue};
use crate::graph::NodeId;
use crate::json::Stop;
use crate::json::plain::Plain;
use crate::read::{Reader, Slot};
use crate::source::derived::compile_time;
use crate::source::derived::types::Type;
use crate::view::{Reflect, View};
use serde_json::Value;

/// A type with a JSON Schema, a decoder, an encoder and constraints that agree with each other.
///
/// Implement it with [`#[derive(BamlSchema)]`](macro@crate::BamlSchema), never by hand. `#[baml(via = ..)]`
/// covers a type from another crate. These methods use the neutral dialect and aliased naming, and
/// bind no refs. For anything else, use a [`Codec`](crate::Codec).
///
/// ```
/// use baml_schema::BamlSchema;
///
/// #[derive(BamlSchema, Debug, PartialEq)]
/// struct Point {
///     #[baml(constraint = "this >= 0")]
///     x: f64,
/// }
///
/// assert_eq!(Point::json_schema()["properties"]["x"]["minimum"], 0);
/// assert_eq!(Point::from_json(r#"{"x": 1.5}"#)?, Point { x: 1.5 });
/// assert!(Point::from_json(r#"{"x": -1}"#).is_err());
/// assert_eq!(Point { x: 2.0 }.to_json()?, r#"{"x":2.0}"#);
/// # Ok::<(), baml_schema::Error>(())
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no JSON form: it does not implement `BamlSchema`",
    label = "no JSON form",
    note = "for a type of your own, add `#[derive(BamlSchema)]`",
    note = "for a type from another crate, use `#[baml(via = WireType)]` or `#[baml(via_str)]`, or turn on its feature of baml-schema",
    note = "no schema describes `dyn Any` or another trait object: use an enum or `serde_json::Value`, or `#[baml(skip)]`"
)]
pub trait BamlSchema: Reflect {
    /// The reflection type.
    const TYPE: Type;

    /// The type as a generic declaration's field has it. There and one level further in, generic
    /// instances are unrolled less, which is what keeps a recursive one finite.
    #[doc(hidden)]
    const __INNER: Type = Self::TYPE;

    #[doc(hidden)]
    const __INNERMOST: Type = Self::TYPE;

    /// Lets `Vec<u8>` differ from other vectors.
    #[doc(hidden)]
    const __IS_BYTE: bool = false;

    /// It has a `__read_plain` of its own. Other types are spared the code that would call it.
    #[doc(hidden)]
    const __IS_PLAIN: bool = false;

    /// What is decoded to make a `Box<Self>`: `Self`, unless that is unsized.
    #[doc(hidden)]
    type __Owned: BamlSchema + Into<Box<Self>>;

    #[doc(hidden)]
    fn __read(reader: &mut Reader<'_>, node: NodeId) -> Result<Self, Stop>
    where
        Self: Sized;

    /// For a scalar: reads its usual spelling, which needs neither a reader nor a node.
    #[doc(hidden)]
    #[inline]
    fn __read_plain(_text: &str, _at: usize) -> Plain<Self>
    where
        Self: Sized,
    {
        None
    }

    // Generated code asks for nothing but this trait, so a field without it is reported once.
    #[doc(hidden)]
    #[inline]
    fn __slot(slot: &mut Option<Self>) -> &mut dyn Slot
    where
        Self: Sized,
    {
        slot
    }

    #[doc(hidden)]
    #[inline]
    fn __part(&self) -> View<'_>
    where
        Self: Sized,
    {
        self.__view()
    }

    /// The JSON Schema. Calling this on a type with no JSON form fails the build.
    ///
    /// # Panics
    ///
    /// If the fault is out of the compiler's sight, as in a generic instance nested three deep. The
    /// message is that of the error which [`Codec::json_schema`](crate::Codec::json_schema) returns.
    #[track_caller]
    fn json_schema() -> Value {
        const { compile_time::check_root(&Self::TYPE) };
        or_panic(defaults::<Self>().json_schema())
    }

    /// The JSON Schema as compact text, built once.
    ///
    /// # Panics
    ///
    /// As [`json_schema`](Self::json_schema) does.
    #[track_caller]
    fn json_schema_text() -> &'static str {
        const { compile_time::check_root(&Self::TYPE) };
        or_panic(defaults::<Self>().schema_text())
    }

    /// The type as BAML shows it in a prompt.
    ///
    /// # Panics
    ///
    /// As [`json_schema`](Self::json_schema) does.
    #[track_caller]
    fn output_format() -> String {
        const { compile_time::check_root(&Self::TYPE) };
        or_panic(defaults::<Self>().output_format())
    }

    /// Decodes JSON exactly as the schema says, and runs the constraints.
    fn from_json(json: &str) -> Result<Self, Error>
    where
        Self: Sized,
    {
        filled(|slot| defaults::<Self>().decode(json, slot)).map(|(value, ())| value)
    }

    /// Reads a model's reply leniently, as [`Codec::decode_reply`](crate::Codec::decode_reply) does, and runs the constraints.
    ///
    /// ```
    /// use baml_schema::{BamlSchema, ErrorKind};
    ///
    /// assert_eq!(Vec::<u32>::from_reply("The primes are [2, 3, '5',].")?, [2, 3, 5]);
    /// assert_eq!(Vec::<u32>::from_reply("[2, 3, 5").unwrap_err().kind(), ErrorKind::Incomplete);
    /// # Ok::<(), baml_schema::Error>(())
    /// ```
    fn from_reply(reply: &str) -> Result<Self, Error>
    where
        Self: Sized,
    {
        filled(|slot| defaults::<Self>().decode_reply_unlisted(reply, slot)).map(|(value, ())| value)
    }

    /// Encodes the value as compact JSON, without running its constraints.
    fn to_json(&self) -> Result<String, Error> {
        defaults::<Self>().encode(&self)
    }

    /// Runs the constraints, except warnings, on a value that was built in Rust.
    fn check_constraints(&self) -> Result<(), Error> {
        defaults::<Self>().check_constraints(&self)
    }
}

impl<T: BamlSchema> Slot for Option<T> {
    fn read(&mut self, reader: &mut Reader<'_>, node: NodeId) -> Result<(), Stop> {
        // Here and in the other typed readers, `?` would put several more copies of `T` in an unoptimized frame.
        T::__read(reader, node).map(|value| *self = Some(value))
    }

    fn read_plain(&mut self, text: &str, at: usize) -> Option<usize> {
        if T::__IS_PLAIN && self.is_none() {
            let (value, end) = T::__read_plain(text, at)?;
            *self = Some(value);
            return Some(end);
        }
        None
    }

    fn value(&self) -> Option<&dyn Reflect> {
        match self {
            Some(value) => Some(value),
            None => None,
        }
    }
}

/// The value that `fill` puts into a slot, and what else it gives.
#[inline]
pub(super) fn filled<T: BamlSchema, R>(fill: impl FnOnce(&mut dyn Slot) -> Result<R, Error>) -> Result<(T, R), Error> {
    let mut slot = None;
    let other = fill(&mut slot)?;
    slot.map(|value| (value, other)).ok_or_else(unfilled)
}

#[cold]
fn unfilled() -> Error {
    Error::new(ErrorKind::Shape, Issue::new("", "the value does not fit its type"))
}

/// The settings of a new codec.
#[inline]
pub(super) fn defaults<T: BamlSchema + ?Sized>() -> Settings {
    const { compile_time::check_unwritten(&T::TYPE) };
    Settings::new(rust_type::<T>())
}

#[inline]
pub(super) fn rust_type<T: BamlSchema + ?Sized>() -> RustType {
    RustType { reflection: &T::TYPE, id: typeid::of::<T>() }
}

#[track_caller]
fn or_panic<T>(result: Result<T, Error>) -> T {
    match result {
        Ok(value) => value,
        Err(error) => panic!("{error}"),
    }
}
