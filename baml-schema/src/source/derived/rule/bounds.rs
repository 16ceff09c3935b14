//! Bounds on a scalar, which generated code tests where the compiler knows the field's type.

use crate::view::{Part, View};

/// Some of the numbers and strings that pass a constraint.
#[derive(Clone, Copy)]
pub struct Bounds {
    pub(crate) ints: Span<i64>,
    pub(crate) floats: Span<f64>,
    /// A string's length in bytes.
    pub(crate) bytes: Span<usize>,
}

/// Says whether the field at an index passes its constraints, though it is not within its bounds.
pub type Passes<'a> = &'a dyn Fn(usize) -> bool;

/// The least and the greatest.
#[derive(Clone, Copy)]
pub(crate) struct Span<T>(pub T, pub T);

impl Bounds {
    pub(crate) const EMPTY: Bounds = Bounds { ints: Span(1, 0), floats: Span(1.0, 0.0), bytes: Span(1, 0) };

    /// Tests the field at `index`. Once this is inlined, only the test for the field's own type is left.
    // Without the optimiser, each copy would only add to the user's build.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn admit(all: &[Bounds], index: usize, field: Part<'_>, passes: Passes<'_>) -> bool {
        let (Some(bounds), Part::Place(place)) = (all.get(index), field) else { return passes(index) };
        let view = place.view();
        if !bounds.hold(&view) {
            return passes(index);
        }
        // It owns nothing, and the compiler would leave in a call to drop it.
        std::mem::forget(view);
        true
    }

    #[inline]
    pub(crate) fn hold(&self, view: &View<'_>) -> bool {
        match *view {
            View::Int(value) => self.ints.holds(value),
            View::UInt(value) => i64::try_from(value).is_ok_and(|value| self.ints.holds(value)),
            View::Float(value) => self.floats.holds(value),
            View::Str(text) => self.bytes.holds(text.len()),
            _ => false,
        }
    }
}

impl<T: PartialOrd + Copy> Span<T> {
    #[inline(always)]
    pub fn holds(self, value: T) -> bool {
        self.0 <= value && value <= self.1
    }
}
