//! Where a type that is known only at run time begins, and what judges its values there.

use crate::error::IssueKind;
use crate::json::Step;
use serde_json::Value;
use std::sync::Arc;

#[derive(Clone)]
pub(crate) enum Boundary {
    /// Outside it the value is JSON in the neutral form: a `Value`, a `String` or a `Map`.
    Json,
    /// The same, and the JSON must also pass the schema that the type was imported from.
    Imported(Arc<dyn Judge>),
    /// A Rust type inside a built one. The plan's reader with this index runs its conversions and functions.
    Rust(usize),
}

/// An imported schema, which says more than its graph can.
pub(crate) trait Judge: Send + Sync {
    fn accepts(&self, value: &Value) -> Result<bool, TooCostly>;

    /// Why it does not accept `value`. There is at least one reason.
    fn violations(&self, value: &Value) -> Vec<Violation>;

    /// The schema in draft 2020-12, and its definitions, whose names end in `suffix`.
    fn schema(&self, suffix: &str) -> (Value, Vec<(String, Value)>);
}

/// Whether a scalar passes one keyword of an imported schema.
pub(crate) type KeywordTest = Arc<dyn Fn(&Value) -> bool + Send + Sync>;

/// Judging the value would take too long, or too much stack.
pub(crate) struct TooCostly;

/// One thing that is wrong with a value in the neutral form.
pub(crate) struct Violation {
    pub steps: Vec<Step>,
    pub kind: IssueKind,
    pub message: String,
}
