//! The crate's only `unsafe`.
//!
//! The compiler validates every reference in a constant, so a constant that refers to a `static`
//! that in turn holds the constant is a cycle error (E0391). It does not follow raw pointers.

#![allow(unsafe_code)]

use super::definition::Definition;

/// A `&'static Definition` that constant validation does not follow.
#[derive(Clone, Copy)]
pub(super) struct StaticLink(*const Definition);

impl StaticLink {
    pub const fn new(definition: &'static Definition) -> Self {
        Self(definition)
    }

    pub const fn get(self) -> &'static Definition {
        // SAFETY: the field is private and `new` is its only writer, so the pointer came from a
        // `&'static Definition`: it is aligned, and valid for shared reads for the whole program.
        unsafe { &*self.0 }
    }
}

// SAFETY: a link allows exactly what a `&'static Definition` does, which is `Send` and `Sync`
// because `Definition` is `Sync`, as asserted below.
unsafe impl Send for StaticLink {}
// SAFETY: as for `Send`.
unsafe impl Sync for StaticLink {}

const _: () = {
    const fn assert_sync<T: Sync>() {}
    assert_sync::<Definition>();
};
