//! The arithmetic operators, which pick the narrowest way that is exact.

use super::repr::{Number, overflow, with_point};
use super::wide;
use crate::constraint::failure::{Outcome, invalid};
use crate::json::Decimal;
use baml_schema_syntax::Arithmetic;
use std::cmp::Ordering;

/// The result, where the processor gives it as it is. [`Number::apply`] gives all others.
#[inline]
pub(crate) fn on_integers(operator: Arithmetic, a: i64, b: i64) -> Option<i64> {
    match operator {
        Arithmetic::Add => a.checked_add(b),
        Arithmetic::Subtract => a.checked_sub(b),
        Arithmetic::Multiply => a.checked_mul(b),
        Arithmetic::Remainder if b > 0 => Some(a.rem_euclid(b)),
        _ => None,
    }
}

/// The same for floats.
#[inline]
pub(crate) fn on_floats(operator: Arithmetic, a: f64, b: f64) -> Option<f64> {
    let result = match operator {
        Arithmetic::Add => a + b,
        Arithmetic::Subtract => a - b,
        Arithmetic::Multiply => a * b,
        Arithmetic::Divide => a / b,
        _ => return None,
    };
    result.is_finite().then_some(result)
}

impl Number {
    pub fn apply(&self, operator: Arithmetic, other: &Number) -> Outcome<Number> {
        use Arithmetic::{Divide, FloorDivide, Power, Remainder};
        if matches!(operator, Divide | FloorDivide | Remainder) && other.sign() == Some(Ordering::Equal) {
            return Err(invalid("division by zero"));
        }
        match (self, other) {
            #[cfg(any(feature = "num-bigint", feature = "rust_decimal"))]
            _ if (self.is_exact() || other.is_exact()) && (operator != Power || other.to_i128().is_some()) => {
                super::exact::apply(operator, self, other)
            }
            _ if operator == Divide || operator == Power && other.sign() == Some(Ordering::Less) => {
                float(operator, self.to_f64(), other.to_f64())
            }
            (Number::Int(a), Number::Int(b)) => integer(operator, *a, *b)
                .map_or_else(|| wide::apply(operator, self, other), |result| Ok(Number::Int(result))),
            (Number::Int(_) | Number::Wide(_), Number::Int(_) | Number::Wide(_)) => wide::apply(operator, self, other),
            _ => float(operator, self.to_f64(), other.to_f64()),
        }
    }

    pub fn negated(&self) -> Outcome<Number> {
        match self {
            Number::Int(_) => Number::Int(0).apply(Arithmetic::Subtract, self),
            Number::Wide(digits) => {
                Ok(Number::from_digits(&digits.strip_prefix('-').map_or_else(|| format!("-{digits}"), str::to_owned)))
            }
            _ => Number::Int(-1).apply(Arithmetic::Multiply, self),
        }
    }

    pub fn abs(&self) -> Outcome<Number> {
        if self.sign() == Some(Ordering::Less) { self.negated() } else { Ok(self.clone()) }
    }

    /// Rounds half away from zero, to `places` after the point.
    pub fn rounded(&self, places: i128) -> Outcome<Number> {
        // Below this, the error of scaling a float is far less than a half.
        const SCALES_WELL: f64 = (1u64 << 50) as f64;
        let places = places.clamp(i32::MIN.into(), i32::MAX.into()) as i32;
        let in_digits = || {
            let Decimal { negative, digits, exponent } = Decimal::parse(&self.to_string()).rounded(places.into());
            let zeros = "0".repeat(usize::try_from(exponent).unwrap_or(0).max(digits.is_empty().into()));
            with_point(
                &[if negative { "-" } else { "" }, &digits, &zeros].concat(),
                exponent.min(0).unsigned_abs() as u32,
            )
        };
        match *self {
            Number::Float(value) if !value.is_finite() => finite(value),
            // A float holds the powers of ten up to the 22nd exactly.
            Number::Float(value) => match (0..=22).contains(&places).then(|| 10f64.powi(places)) {
                Some(factor) if (value * factor).abs() < SCALES_WELL => finite((value * factor).round() / factor),
                _ => finite(in_digits().parse().unwrap_or(f64::NAN)),
            },
            Number::Int(_) | Number::Wide(_) if places >= 0 => Ok(self.clone()),
            Number::Int(_) | Number::Wide(_) => Ok(Number::from_digits(&in_digits())),
            Number::Fixed { .. } | Number::Long(_) => Number::from_decimal(&in_digits()),
        }
    }
}

/// `None` if the result is no `i128`.
fn integer(operator: Arithmetic, a: i128, b: i128) -> Option<i128> {
    // Division rounds down, so a remainder has the divisor's sign.
    let is_rounded_up = || a.wrapping_rem(b) != 0 && (a < 0) != (b < 0);
    match operator {
        Arithmetic::Add => a.checked_add(b),
        Arithmetic::Subtract => a.checked_sub(b),
        Arithmetic::Multiply => a.checked_mul(b),
        Arithmetic::Divide | Arithmetic::FloorDivide => {
            a.checked_div(b).map(|quotient| quotient - i128::from(is_rounded_up()))
        }
        Arithmetic::Remainder => Some(a.wrapping_rem(b) + if is_rounded_up() { b } else { 0 }),
        Arithmetic::Power => u32::try_from(b).ok().and_then(|exponent| a.checked_pow(exponent)),
    }
}

fn float(operator: Arithmetic, a: f64, b: f64) -> Outcome<Number> {
    let is_rounded_up = || a % b != 0.0 && (a < 0.0) != (b < 0.0);
    finite(match operator {
        Arithmetic::Add => a + b,
        Arithmetic::Subtract => a - b,
        Arithmetic::Multiply => a * b,
        Arithmetic::Divide => a / b,
        Arithmetic::FloorDivide => ((a - a % b) / b).round() - f64::from(is_rounded_up()),
        Arithmetic::Remainder if is_rounded_up() => a % b + b,
        Arithmetic::Remainder => a % b,
        Arithmetic::Power if a == 0.0 && b < 0.0 => return Err(invalid("division by zero")),
        Arithmetic::Power => a.powf(b),
    })
}

fn finite(value: f64) -> Outcome<Number> {
    match value {
        _ if value.is_nan() => Err(invalid("the result is not a number")),
        _ if value.is_infinite() => Err(overflow()),
        _ => Ok(Number::Float(value)),
    }
}
