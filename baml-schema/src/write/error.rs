//! Why a value could not be encoded. Its path is gathered on the way out, so that success pays nothing for one.

use crate::error::{Error, ErrorKind, Issue};
use crate::json::{Step, pointer};

/// The error is boxed, so that a result fits in a register.
pub(super) type WriteResult<T = ()> = Result<T, Box<WriteError>>;

pub(super) struct WriteError {
    /// Its paths start at the value that failed.
    cause: Error,
    /// The path, from the value that failed up to the root.
    steps_up: Vec<Step>,
}

#[cold]
pub(super) fn fail(kind: ErrorKind, message: impl Into<String>) -> WriteResult {
    Err(WriteError::of(Error::new(kind, Issue::new("", message))))
}

impl WriteError {
    pub fn of(cause: Error) -> Box<WriteError> {
        Box::new(WriteError { cause, steps_up: Vec::new() })
    }

    /// Adds the step by which its holder reaches the value that failed.
    #[cold]
    pub fn below(mut self: Box<Self>, step: Option<Step>) -> Box<Self> {
        self.steps_up.extend(step);
        self
    }

    pub fn into_error(self) -> Error {
        // The way into a cycle or a very deep value is as long as the limit, and says nothing.
        if self.cause.kind() == ErrorKind::Limit {
            self.cause
        } else {
            self.cause.below(&pointer(self.steps_up.iter().rev()))
        }
    }
}
