//! Wrappers that carry a type into libraries that speak serde and schemars.
