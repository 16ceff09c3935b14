//! Arithmetic on decimals and unbounded integers, which rounds nothing but a quotient that never ends.

use super::repr::{Number, checked, overflow, with_point};
use crate::constraint::failure::{Outcome, invalid};
use crate::json::Decimal;
use baml_schema_syntax::Arithmetic;
use num_bigint::{BigInt, Sign};

/// A result overflows past this many digits on either side of the point. Two of the longest bigints still multiply.
const MAX_DIGITS: u32 = 10_000;
const MAX_BITS: u64 = MAX_DIGITS as u64 * 10 / 3;

/// A quotient that never ends is rounded to what a `rust_decimal::Decimal` holds.
const QUOTIENT_PLACES: u32 = 28;
const QUOTIENT_BITS: u64 = 96;

/// `units` divided by ten to the `scale`.
struct Exact {
    units: BigInt,
    scale: u32,
}

/// The divisor is not zero, and an exponent is whole.
pub(super) fn apply(operator: Arithmetic, left: &Number, right: &Number) -> Outcome<Number> {
    let (left, exponent, right) = (Exact::of(left)?, right.to_i128(), Exact::of(right)?);
    let scale = left.scale.max(right.scale);
    let result = match (operator, (left.units_at(scale), right.units_at(scale))) {
        (Arithmetic::Add, (a, b)) => Exact { units: a + b, scale },
        (Arithmetic::Subtract, (a, b)) => Exact { units: a - b, scale },
        (Arithmetic::Multiply, _) => Exact { units: &left.units * &right.units, scale: left.scale + right.scale },
        (Arithmetic::Divide, (a, b)) => quotient(&a, &b),
        (Arithmetic::FloorDivide, (a, b)) => Exact { units: (&a - remainder(&a, &b)) / b, scale: 0 },
        (Arithmetic::Remainder, (a, b)) => Exact { units: remainder(&a, &b), scale },
        (Arithmetic::Power, _) => return power(&left, checked(exponent)?),
    };
    result.into_number()
}

impl Exact {
    /// `units` times ten to the `exponent`.
    fn new(units: BigInt, exponent: i64) -> Outcome<Exact> {
        let shift = within_limit(exponent.unsigned_abs())?;
        Ok(if exponent < 0 { Exact { units, scale: shift } } else { Exact { units: units * ten_to(shift), scale: 0 } })
    }

    /// A float stands for its shortest decimal form, as a literal does.
    fn of(number: &Number) -> Outcome<Exact> {
        match *number {
            Number::Int(units) => Ok(Exact { units: units.into(), scale: 0 }),
            Number::Fixed { units, scale } => Ok(Exact { units: units.into(), scale }),
            Number::Float(value) if !value.is_finite() => Err(overflow()),
            _ => {
                let Decimal { negative, digits, exponent } = Decimal::parse(&number.to_string());
                within_limit((digits.len() as u64).div_ceil(2))?;
                let units: BigInt = digits.parse().unwrap_or_default();
                Exact::new(if negative { -units } else { units }, exponent)
            }
        }
    }

    fn units_at(&self, scale: u32) -> BigInt {
        &self.units * ten_to(scale - self.scale)
    }

    fn into_number(self) -> Outcome<Number> {
        let digits = self.units.to_string();
        let text = with_point(&digits, self.scale);
        let text = if self.scale > 0 { text.trim_end_matches('0').trim_end_matches('.') } else { &text };
        for side in text.trim_start_matches('-').split('.') {
            within_limit(side.len() as u64)?;
        }
        Number::from_decimal(text)
    }
}

fn within_limit(digits: u64) -> Outcome<u32> {
    checked(u32::try_from(digits).ok().filter(|&digits| digits <= MAX_DIGITS))
}

fn ten_to(exponent: u32) -> BigInt {
    BigInt::from(10).pow(exponent)
}

/// Division rounds down, so a remainder has the divisor's sign.
fn remainder(a: &BigInt, b: &BigInt) -> BigInt {
    (a % b + b) % b
}

fn divide_rounding(a: &BigInt, b: &BigInt) -> BigInt {
    BigInt::from_biguint(a.sign() * b.sign(), (a.magnitude() * 2u8 + b.magnitude()) / (b.magnitude() * 2u8))
}

fn quotient(a: &BigInt, b: &BigInt) -> Exact {
    // One that ends has a place for each factor two or five of the divisor, at most.
    let scale = b.bits() as u32;
    let shifted = a * ten_to(scale);
    if (&shifted % b).sign() == Sign::NoSign {
        return Exact { units: shifted / b, scale };
    }
    let at = |scale| Exact { units: divide_rounding(&(a * ten_to(scale)), b), scale };
    (1..=QUOTIENT_PLACES).rev().map(at).find(|quotient| quotient.units.bits() <= QUOTIENT_BITS).unwrap_or_else(|| at(0))
}

fn power(base: &Exact, exponent: i128) -> Outcome<Number> {
    // The powers of 0, 1 and -1 repeat.
    let repeats = base.scale == 0 && base.units.bits() <= 1 && exponent != 0;
    let times = if repeats { 2 - exponent.unsigned_abs() % 2 } else { exponent.unsigned_abs() };
    let times = checked(u32::try_from(times).ok())?;
    let scale = within_limit(u64::from(base.scale) * u64::from(times))?;
    if base.units.bits().saturating_sub(1) * u64::from(times) > 2 * MAX_BITS {
        return Err(overflow());
    }
    let power = Exact { units: base.units.pow(times), scale }.into_number()?;
    match exponent {
        0.. => Ok(power),
        _ if base.units.sign() == Sign::NoSign => Err(invalid("division by zero")),
        _ => apply(Arithmetic::Divide, &Number::Int(1), &power),
    }
}
