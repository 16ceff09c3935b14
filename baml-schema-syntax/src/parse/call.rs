//! The Rust functions and constants in an expression, described for the derive to write out.

#[derive(Clone)]
pub struct RustPath {
    /// Whether it starts with `::`.
    pub is_absolute: bool,
    pub names: Vec<String>,
}

pub struct Call {
    pub path: RustPath,
    pub arguments: Vec<Argument>,
}

/// The derive holds a place's fields as Rust tokens, hence the parameter.
pub enum Argument<Field = Member> {
    /// Fields of `this` or of the holder, which the function borrows as Rust sees them.
    Place(Root, Vec<Field>),
    /// The value of an operation.
    Computed,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Root {
    This,
    /// The struct or variant that the constraint is written in.
    Holder,
}

/// A field, by its name without `r#` or by its position.
#[derive(Clone, PartialEq, Eq)]
pub enum Member {
    Named(String),
    Position(u32),
}
