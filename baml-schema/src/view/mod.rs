//! Rust values as the encoder and the constraints see them, one layer at a time and without their types.

mod untyped;
mod value;

pub(crate) use untyped::{Untyped, UntypedEntries, UntypedItems, UntypedRecord, UntypedText};
pub use value::CallFunctions;
pub use value::{
    Call, CallArgument, Caller, Category, Declaration, Entries, Fields, Items, Record, Reflect, Sample, Samples,
    ShowView, Spelling, Unavailable, View,
};
pub(crate) use value::{CallResult, Content, Enveloped, go_on_if};
