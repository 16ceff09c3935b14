//! The forms that a number takes, and how they compare.

use crate::constraint::failure::{Failure, Outcome, invalid};
use crate::json::Decimal;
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

pub(super) fn overflow() -> Box<Failure> {
    invalid("the arithmetic overflows")
}

pub(super) fn checked<T>(result: Option<T>) -> Outcome<T> {
    result.ok_or_else(overflow)
}

impl Number {
    pub fn from_digits(digits: &str) -> Number {
        digits.parse().map_or_else(|_| Number::Wide(digits.into()), Number::Int)
    }

    /// By way of its shortest decimal form, so that `0.1f32` equals `0.1`.
    pub fn widened(value: f32) -> f64 {
        if f32::from(value as i16) == value {
            return value.into();
        }
        zmij::Buffer::new().format(value).parse().unwrap_or(f64::from(value))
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
    pub(super) fn is_exact(&self) -> bool {
        matches!(self, Number::Fixed { .. } | Number::Long(_))
    }

    /// Its value, if that is whole and fits.
    pub(super) fn to_i128(&self) -> Option<i128> {
        match *self {
            Number::Int(whole) | Number::Fixed { units: whole, scale: 0 } => Some(whole),
            Number::Float(value) => {
                (value.fract() == 0.0 && (i128::MIN as f64..i128::MAX as f64).contains(&value)).then_some(value as i128)
            }
            _ => self.exact().integer(39).ok()?.parse().ok(),
        }
    }

    pub(super) fn sign(&self) -> Option<Ordering> {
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
pub(super) fn with_point(units: &str, scale: u32) -> String {
    let (sign, digits) = units.split_at(usize::from(units.starts_with('-')));
    let padded = "0".repeat((scale as usize + 1).saturating_sub(digits.len())) + digits;
    let (whole, fraction) = padded.split_at(padded.len() - scale as usize);
    [sign, whole, if scale == 0 { "" } else { "." }, fraction].concat()
}
