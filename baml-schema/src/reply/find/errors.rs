//! The errors that concern a reply as a whole.

use crate::error::{Error, ErrorKind, Issue};
use crate::read;
use crate::reply::target::Target;

pub(super) fn error(kind: ErrorKind, message: impl Into<String>) -> Error {
    Error::new(kind, Issue::new("", message))
}

pub(super) fn no_answer(target: Target<'_>) -> Error {
    let expected = read::expectation(target.graph, target.node);
    error(ErrorKind::NoAnswer, format!("the reply holds no answer: expected {expected}"))
}

pub(super) fn two_answers() -> Error {
    error(ErrorKind::Ambiguous, "the reply holds different answers, with nothing to choose between them")
}
