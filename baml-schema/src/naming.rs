//! The choice between a member's names.

/// Which names fields and variants go by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Naming {
    /// Applies `#[baml(alias, skip)]` and `#[baml(rename_all)]`.
    #[default]
    Aliased,
    /// Ignores them, and uses the names that serde would.
    Declared,
}
