//! Numbers of every width, compared exactly and combined without silent overflow.

#[cfg(any(feature = "num-bigint", feature = "rust_decimal"))]
mod exact;
mod wide;

use super::{Failure, Outcome};
use crate::json::Decimal;
use crate::source::derived::rule::Arithmetic;
use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

#[derive(Clone, Debug)]
pub(crate) enum Number {
    Int(i128),
    Float(f64),
    /// A decimal or an unbounded integer, on which arithmetic is exact: `units` divided by ten to the `scale`.
    Fixed {
        units: i128,
        scale: u32,
    },
    /// The text of a `Fixed` whose units `i128` cannot hold.
    Long(Arc<str>),
    /// The digits of an integer that `i128` cannot hold. Arithmetic on it overflows past the size of a `u128`.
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
        let shift = checked(u32::try_from(exponent.unsigned_abs()).ok())?;
        let (zeros, scale) = if exponent < 0 { (0, shift) } else { (shift, 0) };
        let units = [if negative { "-0" } else { "0" }, &digits].concat().parse().ok();
        let units = units.and_then(|units| scaled(units, zeros).ok());
        Ok(units.map_or_else(|| Number::Long(text.into()), |units| Number::Fixed { units, scale }))
    }

    #[cfg(any(feature = "num-bigint", feature = "rust_decimal"))]
    fn is_exact(&self) -> bool {
        matches!(self, Number::Fixed { .. } | Number::Long(_))
    }

    /// Its value, if that is whole and fits.
    fn to_i128(&self) -> Option<i128> {
        match *self {
            Number::Int(whole) | Number::Fixed { units: whole, scale: 0 } => Some(whole),
            Number::Float(value) => {
                (value.fract() == 0.0 && (i128::MIN as f64..i128::MAX as f64).contains(&value)).then_some(value as i128)
            }
            _ => self.exact().integer(39).ok()?.parse().ok(),
        }
    }

    fn sign(&self) -> Option<Ordering> {
        self.compare(&Number::Int(0))
    }

    /// Equal numbers hash alike, whatever their types.
    pub fn hash(&self, state: &mut impl Hasher) {
        if let Some(whole) = self.to_i128() {
            return whole.hash(state);
        }
        match self.to_f64() {
            nearest if self.compare(&Number::Float(nearest)).is_none_or(Ordering::is_eq) => {
                nearest.to_bits().hash(state)
            }
            _ => self.exact().hash(state),
        }
    }

    /// `None` when either is NaN.
    #[inline]
    pub fn compare(&self, other: &Number) -> Option<Ordering> {
        match (self, other) {
            (Number::Int(a), Number::Int(b)) => Some(a.cmp(b)),
            (Number::Float(a), Number::Float(b)) => a.partial_cmp(b),
            (Number::Float(a), Number::Int(b)) => compare_float(*a, *b),
            (Number::Int(a), Number::Float(b)) => compare_float(*b, *a).map(Ordering::reverse),
            (Number::Fixed { units, .. }, Number::Int(0)) => Some(units.cmp(&0)),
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
        if matches!(operator, Divide | FloorDivide | Remainder) && other.sign() == Some(Ordering::Equal) {
            return Err(Failure::invalid("division by zero"));
        }
        match (self, other) {
            #[cfg(any(feature = "num-bigint", feature = "rust_decimal"))]
            _ if (self.is_exact() || other.is_exact()) && (operator != Power || other.to_i128().is_some()) => {
                exact::apply(operator, self, other)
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
            Number::Int(value) => checked(value.checked_neg()).map(Number::Int),
            Number::Wide(digits) => {
                Ok(Number::from_digits(&digits.strip_prefix('-').map_or_else(|| format!("-{digits}"), str::to_owned)))
            }
            _ => Number::Int(-1).apply(Arithmetic::Multiply, self),
        }
    }

    pub fn abs(&self) -> Outcome<Number> {
        match self {
            _ if self.sign() != Some(Ordering::Less) => Ok(self.clone()),
            Number::Int(_) => Number::Int(0).apply(Arithmetic::Subtract, self),
            _ => self.negated(),
        }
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

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Number::Int(units) | Number::Fixed { units, scale: 0 } => write!(f, "{units}"),
            Number::Float(value) => write!(f, "{value:?}"),
            Number::Wide(ref digits) | Number::Long(ref digits) => f.write_str(digits),
            Number::Fixed { units, scale } => f.write_str(&with_point(&units.to_string(), scale)),
        }
    }
}

/// Puts a point before the last `scale` digits of an integer.
fn with_point(units: &str, scale: u32) -> String {
    let (sign, digits) = units.split_at(usize::from(units.starts_with('-')));
    let padded = "0".repeat((scale as usize + 1).saturating_sub(digits.len())) + digits;
    let (whole, fraction) = padded.split_at(padded.len() - scale as usize);
    [sign, whole, if scale == 0 { "" } else { "." }, fraction].concat()
}
