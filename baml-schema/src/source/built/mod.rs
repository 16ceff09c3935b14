//! Types that are put together at run time.

mod blueprint;
mod display;
mod rules;

pub(crate) use blueprint::{Blueprint, BuiltClass, BuiltEnum, BuiltField, Layer, RustLeaf};
pub(crate) use rules::{check_fields, parse_rule};
