//! Tool calls, from their definitions in a request to typed values.

pub use crate::typed::api::Api;
pub use crate::typed::impls::patch::Patch;
pub use crate::typed::toolset::{Call, Tools};
