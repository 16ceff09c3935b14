//! Why a value could not be encoded. Its path is gathered on the way out, so that success pays nothing for one.

use crate::error::{Error, ErrorKind, Issue};
use crate::json::{Step, pointer};

/// The error is boxed, so that a result fits in a register.
pub(super) type WriteResult<T = ()> = Result<T, Box<WriteError>>;

pub(super) struct WriteError {
    kind: ErrorKind,
    message: String,
    /// The path, from the value that failed up to the root.
    steps_up: Vec<Step>,
}

#[cold]
pub(super) fn fail(kind: ErrorKind, message: impl Into<String>) -> WriteResult {
    Err(Box::new(WriteError { kind, message: message.into(), steps_up: Vec::new() }))
}

impl WriteError {
    /// Adds the step by which its holder reaches the value that failed.
    #[cold]
    pub fn below(mut self: Box<Self>, step: Option<Step>) -> Box<Self> {
        self.steps_up.extend(step);
        self
    }

    pub fn into_error(self) -> Error {
        // The way into a cycle or a very deep value is as long as the limit, and says nothing.
        let path = if self.kind == ErrorKind::Limit { String::new() } else { pointer(self.steps_up.iter().rev()) };
        Error::new(self.kind, Issue::new(path, self.message))
    }
}
