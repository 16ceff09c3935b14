//! Constraints, warnings and refs.
