//! Integers of any size. They are bigints, and not the lists of limbs that serde writes for them.

use crate::scalar::{Meaning, Text};
use crate::typed::impls::prelude::*;
use num_bigint::{BigInt, BigUint};

/// Constraints see them as decimals, whose arithmetic does not stop at 128 bits.
const UNBOUNDED: Text = Text { meaning: Meaning::Decimal, ..Text::STRING };

macro_rules! big_integers {
    ($($ty:ty)*) => {$(
        impl BamlSchema for $ty {
            const TYPE: Type = Type::of(Shape::BigInt);
            type __Owned = Self;

            fn __read(reader: &mut Reader<'_>, node: NodeId) -> Result<Self, Stop> {
                reader.big_integer(node)
            }
        }

        impl Reflect for $ty {
            fn __view(&self) -> View<'_> {
                View::Text(self.to_string(), &UNBOUNDED)
            }
        }
    )*};
}

big_integers!(BigInt BigUint);
