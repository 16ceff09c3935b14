//! What generated code needs. None of it is public API.

// Unless it is hidden here, a user's own `Field` or `Default` gets a full path in the compiler's errors.
#![doc(hidden)]

mod by_serde;
mod calls;
mod computed;
mod dynamic;
mod keys;
mod places;
mod samples;
mod support;
mod via;

pub use crate::graph::NodeId;
pub use crate::json::Stop;
pub use crate::read::Reader;
pub use crate::scalar::{LetterCase, Literal, Normalization};
pub use crate::source::derived::compile_time::{Site, check_bind, check_compute, check_enum, check_field, check_rule};
pub use crate::source::derived::declare::{declared, deferred, fingerprint, fingerprint_of, instance};
pub use crate::source::derived::records::record;
pub use crate::source::derived::types::{
    Annotations, Argument, Arithmetic, Bind, Body, Choice, Comparison, Definition, Descent, Docs, Fallback, Field,
    Filter, Instance, Logic, Message, Omission, Pattern, Ref, Rule, RustConstant, Signature, Skip, Style, Tagging,
    Type, Variant, Wire,
};
pub use crate::typed::schema_trait::BamlSchema;
pub use crate::view::{Call, Caller, Declaration, Fields, Reflect, Sample, ShowView, View};
// The enum itself: through an alias, each use would be one more type for the compiler to check.
pub use baml_schema_syntax::Op;
pub use by_serde::{BySerde, MaybeSerialize, SerdeCode, Unserializable, deserialize, no_serializer};
pub use calls::{parameter, signature};
pub use computed::Unfinished;
pub use dynamic::Dynamic;
pub use keys::{TextKeys, TextKeysAnd};
pub use places::{Either, Peel, Unpeeled, each, first, keys, lend, only};
pub use samples::{Example, Itself, TextValue, Wrapped, marker, show, type_of};
pub use serde::de::DeserializeOwned;
pub use serde_json::value::Serializer as JsonSerializer;
pub use serde_json::{Error as JsonError, Value as Json};
pub use std::boxed::Box;
pub use std::default::Default;
pub use std::marker::PhantomData;
pub use std::module_path;
pub use std::option::Option::{self, None, Some};
pub use std::primitive::{bool, i128, u64, usize};
pub use std::result::Result::{self, Err, Ok};
pub use std::vec::Vec;
pub use support::{
    Declare, Generic, Parameter, Probe, Required, SkippedDefault, Unprobed, Unread, build, copied, unbuilt,
};
pub use typeid::of as type_id;
pub use via::{Cloned, Conversion, FromText, Present, Through, Via, Whole};
