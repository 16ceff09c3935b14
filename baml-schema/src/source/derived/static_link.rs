//! The crate's only `unsafe`.
//!
//! The compiler validates every reference in a constant, so a constant that refers to a `static`
//! that in turn holds the constant is a cycle error (E0391). It does not follow raw pointers.

#![allow(unsafe_code)]

/// A `&'static T` that constant validation does not follow.
pub(super) struct StaticLink<T>(*const T);

impl<T> StaticLink<T> {
    pub const fn new(target: &'static T) -> Self {
        Self(target)
    }

    pub const fn get(self) -> &'static T {
        // SAFETY: the field is private and `new` is its only writer, so the pointer came from a
        // `&'static T`: it is aligned, and valid for shared reads for the whole program.
        unsafe { &*self.0 }
    }
}

impl<T> Clone for StaticLink<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for StaticLink<T> {}

// SAFETY: a link allows exactly what a `&'static T` does, which is `Send` and `Sync` when `T` is `Sync`.
unsafe impl<T: Sync> Send for StaticLink<T> {}
// SAFETY: as for `Send`.
unsafe impl<T: Sync> Sync for StaticLink<T> {}
