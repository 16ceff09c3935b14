//! Evaluates constraints on values.

mod call;
mod checker;
mod compare;
mod eval;
mod filters;
mod finding;
mod glance;
mod keyword;
mod message;
mod number;
mod pattern;
mod program;
mod shortcut;
pub(crate) mod snapshot;
mod text;
mod value;

pub use crate::source::derived::rule::Call;
pub use call::{parameter, signature};
pub(crate) use checker::{Checker, Occasion};
pub(crate) use eval::{Binding, Context, Holder, Verdict};
pub(crate) use finding::{Finding, Findings, too_many_warnings};
pub(crate) use keyword::{Keyword, Operand, Subject};
pub(crate) use number::Number;
pub(crate) use program::Program;
pub(crate) use value::{Data, Value};

/// Why an expression has no value.
#[derive(Clone, Debug)]
pub(crate) enum Failure {
    /// An index, key or field is not there. `default` recovers from this.
    Missing(String),
    Invalid(String),
    /// A value is nested past the depth limit, or holds itself.
    TooDeep,
}

impl Failure {
    #[cold]
    fn invalid(reason: impl Into<String>) -> Failure {
        Failure::Invalid(reason.into())
    }
}

type Outcome<T> = Result<T, Failure>;
