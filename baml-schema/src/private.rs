//! What generated code needs. None of it is public API.

pub use crate::expr::{Call, parameter, signature};
pub use crate::graph::NodeId;
pub use crate::impls::places::{Either, Peel, Unpeeled, each, first, keys, lend, only};
pub use crate::impls::support::*;
pub use crate::impls::via::{Cloned, Conversion, FromText, Through, Via, Whole};
pub use crate::json::Stop;
pub use crate::read::Reader;
pub use crate::reflect::declare::*;
pub use crate::reflect::definition::*;
pub use crate::reflect::rule::*;
pub use crate::reflect::view::{Caller, Fields, Part, Record, Reflect, ShowPart, View};
pub use crate::reflect::{Literal, Type};
pub use crate::schema_trait::BamlSchema;
pub use crate::verify::{Site, check_bind, check_enum, check_field, check_rule};
pub use std::boxed::Box;
pub use std::default::Default;
pub use std::marker::PhantomData;
pub use std::module_path;
pub use std::option::Option::{None, Some};
pub use std::primitive::{bool, i128, u64, usize};
pub use std::result::Result::{self, Err, Ok};
pub use std::vec::Vec;
pub use typeid::of as type_id;
