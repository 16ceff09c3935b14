//! Why loose parsing stops short.

use crate::error::{Error, ErrorKind};
use crate::json::Limits;

/// Why reading stopped short of a whole value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::reply) enum Halt {
    /// The text ran out.
    End,
    /// A code fence came before the closing bracket.
    Fence,
    TooDeep,
    Expected(&'static str),
    Ambiguous(&'static str),
    /// An ellipsis or a comment stands for part of the value.
    LeftOut,
}

impl Halt {
    #[cold]
    pub fn error(self, text: &str, at: usize, limits: Limits) -> Error {
        let (kind, problem) = match self {
            Halt::End | Halt::Fence => (ErrorKind::Incomplete, "the answer is cut off".to_owned()),
            Halt::LeftOut => (ErrorKind::Incomplete, "the answer says that part of it is left out".to_owned()),
            Halt::TooDeep => (ErrorKind::Limit, limits.too_deep()),
            Halt::Expected(expected) => (ErrorKind::Syntax, format!("expected {expected}")),
            Halt::Ambiguous(problem) => (ErrorKind::Ambiguous, problem.to_owned()),
        };
        Error::at_offset(kind, &problem, text, at)
    }
}

/// Whether `rest` starts with `prefix`, which cannot be told while it ends partway through it.
#[inline]
pub(super) fn starts_with(rest: &str, prefix: &str) -> Result<bool, Halt> {
    if rest.len() < prefix.len() && prefix.starts_with(rest) { Err(Halt::End) } else { Ok(rest.starts_with(prefix)) }
}
