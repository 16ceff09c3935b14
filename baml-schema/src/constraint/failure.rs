//! Why an expression has no value.

#[derive(Clone, Debug)]
pub(crate) enum Failure {
    /// An index, key or field is not there. `default` recovers from this.
    Missing(String),
    Invalid(String),
    /// A value is nested past the depth limit, or holds itself.
    TooDeep,
}

/// The failure is boxed, so that success is passed in registers.
pub(crate) type Outcome<T> = Result<T, Box<Failure>>;

#[cold]
pub(super) fn invalid(reason: impl Into<String>) -> Box<Failure> {
    Box::new(Failure::Invalid(reason.into()))
}

#[cold]
pub(super) fn missing(reason: impl Into<String>) -> Box<Failure> {
    Box::new(Failure::Missing(reason.into()))
}

/// The depth that is left one level down.
pub(super) fn deeper(depth: usize) -> Outcome<usize> {
    depth.checked_sub(1).ok_or_else(|| Box::new(Failure::TooDeep))
}
