//! Integer arithmetic past `i128`, as far as `u128` reaches on either side of zero.

use super::repr::{Number, checked};
use crate::constraint::failure::Outcome;
use baml_schema_syntax::Arithmetic;

#[derive(Clone, Copy)]
struct Signed {
    negative: bool,
    size: u128,
}

/// Both are integers. A divisor is not zero, and an exponent is not negative.
#[cold]
pub(super) fn apply(operator: Arithmetic, a: &Number, b: &Number) -> Outcome<Number> {
    let result = Signed::of(a).zip(Signed::of(b)).and_then(|(a, b)| a.apply(operator, b));
    let Signed { negative, size } = checked(result)?;
    Ok(Number::from_digits(&format!("{}{size}", if negative { "-" } else { "" })))
}

impl Signed {
    fn of(number: &Number) -> Option<Signed> {
        let digits = number.to_string();
        Some(Signed { negative: digits.starts_with('-'), size: digits.trim_start_matches('-').parse().ok()? })
    }

    fn apply(self, operator: Arithmetic, other: Signed) -> Option<Signed> {
        let (a, b, signs_differ) = (self.size, other.size, self.negative != other.negative);
        // Division rounds down, so a remainder has the divisor's sign.
        let is_rounded_up = || signs_differ && a % b != 0;
        let (negative, size) = match operator {
            Arithmetic::Add if signs_differ => (if a >= b { self.negative } else { other.negative }, a.abs_diff(b)),
            Arithmetic::Add => (self.negative, a.checked_add(b)?),
            Arithmetic::Subtract => return self.apply(Arithmetic::Add, Signed { negative: !other.negative, ..other }),
            Arithmetic::Multiply => (signs_differ, a.checked_mul(b)?),
            Arithmetic::Divide | Arithmetic::FloorDivide => (signs_differ, a / b + u128::from(is_rounded_up())),
            Arithmetic::Remainder => (other.negative, if is_rounded_up() { b - a % b } else { a % b }),
            // Only 0 and 1 have powers beyond the 128th that fit, and those stay the same.
            Arithmetic::Power => (self.negative && b % 2 == 1, a.checked_pow(b.min(128) as u32)?),
        };
        Some(Signed { negative, size })
    }
}
