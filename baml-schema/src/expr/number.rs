//! Numbers of every width, compared exactly and combined without silent overflow.

use super::{Failure, Outcome};
use crate::json::Decimal;
use crate::reflect::rule::Arithmetic;
use std::cmp::Ordering;
use std::fmt;
use std::sync::Arc;

/// A quotient of decimals that does not end is rounded to this many places, as `rust_decimal` does.
const MAX_SCALE: u32 = 28;

#[derive(Clone, Debug)]
pub(crate) enum Number {
    Int(i128),
    Float(f64),
    /// `units` divided by ten to the `scale`.
    Fixed {
        units: i128,
        scale: u32,
    },
    /// The digits of an integer that `i128` cannot hold. It compares, and arithmetic on it overflows.
    Wide(Arc<str>),
}

fn overflow() -> Failure {
    Failure::invalid("the arithmetic overflows")
}

fn checked<T>(result: Option<T>) -> Outcome<T> {
    result.ok_or_else(overflow)
}

impl Number {
    pub fn from_digits(digits: &str) -> Number {
        digits.parse().map_or_else(|_| Number::Wide(digits.into()), Number::Int)
    }

    /// By way of its shortest decimal form, so that `0.1f32` equals `0.1`.
    pub fn from_f32(value: f32) -> Number {
        Number::Float(zmij::Buffer::new().format(value).parse().unwrap_or(f64::from(value)))
    }

    /// `text` has the form of a JSON number.
    pub fn from_decimal(text: &str) -> Outcome<Number> {
        let Decimal { negative, digits, exponent } = Decimal::parse(text);
        let units: i128 = if digits.is_empty() { 0 } else { checked(digits.parse().ok())? };
        let shift = checked(u32::try_from(exponent.unsigned_abs()).ok())?;
        let (units, scale) = if exponent < 0 { (units, shift) } else { (scaled(units, shift)?, 0) };
        Ok(Number::Fixed { units: if negative { -units } else { units }, scale })
    }

    /// `None` when either is NaN.
    #[inline]
    pub fn compare(&self, other: &Number) -> Option<Ordering> {
        match (self, other) {
            (Number::Int(a), Number::Int(b)) => Some(a.cmp(b)),
            (Number::Float(a), Number::Float(b)) => a.partial_cmp(b),
            (Number::Float(a), Number::Int(b)) => compare_float(*a, *b),
            (Number::Int(a), Number::Float(b)) => compare_float(*b, *a).map(Ordering::reverse),
            (Number::Float(a), _) if !a.is_finite() => a.partial_cmp(&0.0),
            (_, Number::Float(b)) if !b.is_finite() => 0f64.partial_cmp(b),
            _ => Some(self.exact().cmp(&other.exact())),
        }
    }

    /// Beside a decimal, a fractional float stands for its shortest decimal form, as a literal does.
    fn exact(&self) -> Decimal {
        match self {
            Number::Float(value) if value.fract() == 0.0 => Decimal::parse(&format!("{value:.0}")),
            _ => Decimal::parse(&self.to_string()),
        }
    }

    pub fn to_f64(&self) -> f64 {
        match self {
            Number::Int(value) => *value as f64,
            Number::Float(value) => *value,
            _ => self.to_string().parse().unwrap_or(f64::NAN),
        }
    }

    pub fn apply(&self, operator: Arithmetic, other: &Number) -> Outcome<Number> {
        use Arithmetic::{Divide, FloorDivide, Power, Remainder};
        if matches!(operator, Divide | FloorDivide | Remainder) && other.to_f64() == 0.0 {
            return Err(Failure::invalid("division by zero"));
        }
        match (self, other) {
            (Number::Wide(_), _) | (_, Number::Wide(_)) => Err(overflow()),
            (Number::Fixed { units, scale }, Number::Int(exponent)) if operator == Power => {
                fixed_power((*units, *scale), *exponent)
            }
            (Number::Fixed { .. }, _) | (_, Number::Fixed { .. }) if operator != Power => {
                fixed(operator, self.to_fixed()?, other.to_fixed()?)
            }
            (Number::Int(a), Number::Int(b)) if operator != Divide && (operator != Power || *b >= 0) => {
                integer(operator, *a, *b).map(Number::Int)
            }
            _ => float(operator, self.to_f64(), other.to_f64()),
        }
    }

    fn to_fixed(&self) -> Outcome<(i128, u32)> {
        match self {
            Number::Int(units) => Ok((*units, 0)),
            Number::Fixed { units, scale } => Ok((*units, *scale)),
            Number::Float(value) if value.is_finite() => Number::from_decimal(&self.to_string())?.to_fixed(),
            _ => Err(overflow()),
        }
    }

    pub fn negated(&self) -> Outcome<Number> {
        match self {
            Number::Wide(digits) => {
                Ok(Number::from_digits(&digits.strip_prefix('-').map_or_else(|| format!("-{digits}"), str::to_owned)))
            }
            _ => Number::Int(-1).apply(Arithmetic::Multiply, self),
        }
    }

    pub fn abs(&self) -> Outcome<Number> {
        if self.to_f64() < 0.0 { self.negated() } else { Ok(self.clone()) }
    }

    /// Rounds half away from zero, to `places` after the point.
    pub fn rounded(&self, places: i128) -> Outcome<Number> {
        let places = checked(i32::try_from(places).ok())?;
        match *self {
            Number::Float(value) => {
                let factor = 10f64.powi(places);
                finite((value * factor).round() / factor)
            }
            Number::Int(_) | Number::Wide(_) if places >= 0 => Ok(self.clone()),
            _ => {
                let (units, scale) = self.to_fixed()?;
                let Ok(dropped) = u32::try_from(i64::from(scale) - i64::from(places)) else { return Ok(self.clone()) };
                let kept = divide_rounding(units, scaled(1, dropped)?)?;
                let (units, scale) =
                    if places < 0 { (scaled(kept, places.unsigned_abs())?, 0) } else { (kept, places.unsigned_abs()) };
                Ok(if matches!(self, Number::Int(_)) { Number::Int(units) } else { Number::Fixed { units, scale } })
            }
        }
    }
}

#[inline]
fn compare_float(float: f64, int: i128) -> Option<Ordering> {
    const EXACT: i128 = 1 << f64::MANTISSA_DIGITS;
    if (-EXACT..=EXACT).contains(&int) {
        return float.partial_cmp(&(int as i64 as f64));
    }
    // Rounding keeps order, so only a tie is in doubt. It is a whole number then, and at most 2^127.
    match float.partial_cmp(&(int as f64))? {
        Ordering::Equal if float < i128::MAX as f64 => Some((float as i128).cmp(&int)),
        Ordering::Equal => Some(Ordering::Greater),
        order => Some(order),
    }
}

fn integer(operator: Arithmetic, a: i128, b: i128) -> Outcome<i128> {
    // Division rounds down, so a remainder has the divisor's sign.
    let is_rounded_up = || a.wrapping_rem(b) != 0 && (a < 0) != (b < 0);
    checked(match operator {
        Arithmetic::Add => a.checked_add(b),
        Arithmetic::Subtract => a.checked_sub(b),
        Arithmetic::Multiply => a.checked_mul(b),
        Arithmetic::Divide | Arithmetic::FloorDivide => {
            a.checked_div(b).map(|quotient| quotient - i128::from(is_rounded_up()))
        }
        Arithmetic::Remainder => Some(a.wrapping_rem(b) + if is_rounded_up() { b } else { 0 }),
        Arithmetic::Power => u32::try_from(b).ok().and_then(|exponent| a.checked_pow(exponent)),
    })
}

fn float(operator: Arithmetic, a: f64, b: f64) -> Outcome<Number> {
    let remainder = || if a % b != 0.0 && (a < 0.0) != (b < 0.0) { a % b + b } else { a % b };
    finite(match operator {
        Arithmetic::Add => a + b,
        Arithmetic::Subtract => a - b,
        Arithmetic::Multiply => a * b,
        Arithmetic::Divide => a / b,
        Arithmetic::FloorDivide => ((a - remainder()) / b).round(),
        Arithmetic::Remainder => remainder(),
        Arithmetic::Power if a == 0.0 && b < 0.0 => return Err(Failure::invalid("division by zero")),
        Arithmetic::Power => a.powf(b),
    })
}

fn finite(value: f64) -> Outcome<Number> {
    match value {
        _ if value.is_nan() => Err(Failure::invalid("the result is not a number")),
        _ if value.is_infinite() => Err(overflow()),
        _ => Ok(Number::Float(value)),
    }
}

fn scaled(units: i128, places: u32) -> Outcome<i128> {
    checked(10i128.checked_pow(places).and_then(|factor| units.checked_mul(factor)))
}

fn divide_rounding(a: i128, b: i128) -> Outcome<i128> {
    let quotient = checked(a.checked_div(b))?;
    let remainder = (a % b).unsigned_abs();
    let is_half_or_more = remainder >= b.unsigned_abs() - remainder;
    Ok(quotient + if is_half_or_more { a.signum() * b.signum() } else { 0 })
}

fn fixed(operator: Arithmetic, (a, a_scale): (i128, u32), (b, b_scale): (i128, u32)) -> Outcome<Number> {
    let common = a_scale.max(b_scale);
    let aligned = || Ok((scaled(a, common - a_scale)?, scaled(b, common - b_scale)?));
    let (mut units, mut scale) = match operator {
        Arithmetic::Multiply => (integer(operator, a, b)?, checked(a_scale.checked_add(b_scale))?),
        Arithmetic::Divide => aligned().and_then(|(a, b)| long_division(a, b))?,
        Arithmetic::FloorDivide => (aligned().and_then(|(a, b)| integer(operator, a, b))?, 0),
        _ => (aligned().and_then(|(a, b)| integer(operator, a, b))?, common),
    };
    while scale > 0 && units % 10 == 0 {
        (units, scale) = (units / 10, scale - 1);
    }
    Ok(Number::Fixed { units, scale })
}

fn long_division(a: i128, b: i128) -> Outcome<(i128, u32)> {
    let (mut units, mut remainder, mut scale) = (checked(a.checked_div(b))?, a % b, 0);
    while remainder != 0 && scale < MAX_SCALE && units.unsigned_abs() < 10u128.pow(MAX_SCALE) {
        let shifted = scaled(remainder, 1)?;
        (units, remainder, scale) = (units * 10 + shifted / b, shifted % b, scale + 1);
    }
    Ok((checked(units.checked_add(divide_rounding(remainder, b)?))?, scale))
}

fn fixed_power((units, scale): (i128, u32), exponent: i128) -> Outcome<Number> {
    let times = checked(u32::try_from(exponent.unsigned_abs()).ok())?;
    let power = Number::Fixed { units: checked(units.checked_pow(times))?, scale: checked(scale.checked_mul(times))? };
    if exponent < 0 { Number::Int(1).apply(Arithmetic::Divide, &power) } else { Ok(power) }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Number::Int(units) | Number::Fixed { units, scale: 0 } => write!(f, "{units}"),
            Number::Float(value) => write!(f, "{value:?}"),
            Number::Wide(ref digits) => f.write_str(digits),
            Number::Fixed { units, scale: scale @ 64.. } => write!(f, "{units}e-{scale}"),
            Number::Fixed { units, scale } => {
                let digits = format!("{:0>width$}", units.unsigned_abs(), width = scale as usize + 1);
                let (whole, fraction) = digits.split_at(digits.len() - scale as usize);
                write!(f, "{}{whole}.{fraction}", if units < 0 { "-" } else { "" })
            }
        }
    }
}
