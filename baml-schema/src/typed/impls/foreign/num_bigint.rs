//! Integers of any size. They are bigints, and not the lists of limbs that serde writes for them.

use crate::scalar::Meaning;
use crate::typed::impls::prelude::*;
use num_bigint::{BigInt, BigUint};

// Constraints see them as decimals, whose arithmetic does not stop at 128 bits.
big_integer!(BigInt, Meaning::Decimal);
big_integer!(BigUint, Meaning::Decimal);
