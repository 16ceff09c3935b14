//! What generated code needs. None of it is public API.

#[macro_use]
pub(crate) mod places;
pub(crate) mod support;

pub use crate::constraint::{Call, parameter, signature};
pub use crate::graph::NodeId;
pub use crate::json::Stop;
pub use crate::read::Reader;
pub use crate::scalar::Literal;
pub use crate::source::derived::compile_time::{Site, check_bind, check_enum, check_field, check_rule};
pub use crate::source::derived::declare::*;
pub use crate::source::derived::definition::*;
pub use crate::source::derived::rule::*;
pub use crate::source::derived::types::Type;
pub use crate::typed::generated::places::{Either, Peel, Unpeeled, each, first, keys, lend, only};
pub use crate::typed::generated::support::*;
pub use crate::typed::impls::via::{Cloned, Conversion, FromText, Through, Via, Whole};
pub use crate::typed::schema_trait::BamlSchema;
pub use crate::view::{Caller, Fields, Part, Record, Reflect, ShowPart, View};
pub use std::boxed::Box;
pub use std::default::Default;
pub use std::marker::PhantomData;
pub use std::module_path;
pub use std::option::Option::{None, Some};
pub use std::primitive::{bool, i128, u64, usize};
pub use std::result::Result::{self, Err, Ok};
pub use std::vec::Vec;
pub use typeid::of as type_id;
