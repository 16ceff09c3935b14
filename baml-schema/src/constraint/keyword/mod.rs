//! What JSON Schema's keywords can say of a constraint. The schema, the feedback and the bounds all ask here.

mod exact;
mod find;
mod keywords;
mod words;

pub(crate) use exact::Stated;
pub(crate) use find::Subject;
pub(super) use find::{Keyword, keywords, list_of_options};
pub(crate) use keywords::{Keywords, LengthRange, NumberBound};
