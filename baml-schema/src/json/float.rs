//! Floats in one pass, with the value that `str::parse` gives.

use super::lexer::{leading_digits, number_length};
use super::plain::Plain;
use std::str::FromStr;

/// A type of float, with what it takes to read a decimal into it in one rounding.
pub(crate) trait Float: FromStr + Into<f64> + Copy {
    /// `digits` divided by ten to the `places`, if the type holds both exactly. The one division then rounds rightly.
    fn quotient(digits: u64, places: usize) -> Option<Self>;

    /// `integer`, rounded, times a power of two that keeps it in the normal range.
    fn scaled(integer: i64, power_of_two: f64) -> Self;

    /// With no branch, since signs often come at random.
    fn negated_if(self, is_negative: bool) -> Self;
}

/// Floats hold more of them. But with more places either way might do, and a branch that goes by the digits would be
/// mispredicted.
const POWERS_OF_TEN: [f64; 15] = [1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14];

/// For each power of five that fits in 64 bits: how far it can be shifted left, and 2^127 divided by it so shifted.
const RECIPROCALS: [(u32, u64); 28] = {
    let (mut table, mut index) = ([(0, 0); 28], 0);
    while index < table.len() {
        let power = 5u64.pow(index as u32);
        table[index] = (power.leading_zeros(), (i128::MAX / (power << power.leading_zeros()) as i128) as u64);
        index += 1;
    }
    table
};

impl Float for f64 {
    #[inline]
    fn quotient(digits: u64, places: usize) -> Option<f64> {
        let power = POWERS_OF_TEN.get(places)?;
        (digits <= 1 << f64::MANTISSA_DIGITS).then(|| digits as i64 as f64 / power)
    }

    #[inline]
    fn scaled(integer: i64, power_of_two: f64) -> f64 {
        integer as f64 * power_of_two
    }

    #[inline]
    fn negated_if(self, is_negative: bool) -> f64 {
        f64::from_bits(self.to_bits() ^ u64::from(is_negative) << 63)
    }
}

impl Float for f32 {
    #[inline]
    fn quotient(digits: u64, places: usize) -> Option<f32> {
        let power = *POWERS_OF_TEN[..=10].get(places)? as f32;
        (digits <= 1 << f32::MANTISSA_DIGITS).then(|| digits as i64 as f32 / power)
    }

    #[inline]
    fn scaled(integer: i64, power_of_two: f64) -> f32 {
        (f64::from(integer as f32) * power_of_two) as f32
    }

    #[inline]
    fn negated_if(self, is_negative: bool) -> f32 {
        f32::from_bits(self.to_bits() ^ u32::from(is_negative) << 31)
    }
}

/// A number in the float's range.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn float<T: Float>(text: &str, at: usize) -> Plain<T> {
    let rest = text.as_bytes().get(at..)?;
    let sign = usize::from(*rest.first()? == b'-');
    if let Some((digits, places, length)) = decimal(&rest[sign..])
        && let Some(value) = T::quotient(digits, places).or_else(|| long_quotient(digits, places))
    {
        return Some((value.negated_if(sign == 1), at + sign + length));
    }
    any_float(text, at)
}

/// `digits` divided by ten to the `places`, if a multiplication by the reciprocal leaves no doubt about its rounding.
#[inline]
fn long_quotient<T: Float>(digits: u64, places: usize) -> Option<T> {
    let (&(down, reciprocal), up) = (RECIPROCALS.get(places)?, digits.leading_zeros());
    // It has 62 bits or more, and is less than 2 below the true one.
    let quotient = ((u128::from(digits.checked_shl(up)?) * u128::from(reciprocal)) >> 65) as i64;
    // The values at which rounding changes are all multiples of 256.
    let is_clear = (1..=253).contains(&(quotient as u8));
    let biased_exponent = u64::from(1023 + down - up - 62) - places as u64;
    is_clear.then(|| T::scaled(quotient, f64::from_bits(biased_exponent << 52)))
}

#[inline(never)]
fn any_float<T: Float>(text: &str, at: usize) -> Plain<T> {
    let rest = text.get(at..)?;
    let length = number_length(rest.as_bytes()).ok()?;
    let value = rest.get(..length)?.parse::<T>().ok().filter(|&value| value.into().is_finite())?;
    Some((value, at + length))
}

/// A number with no sign or exponent: its digits as an integer, how many follow the point, and its length.
#[cfg_attr(not(debug_assertions), inline(always))]
fn decimal(bytes: &[u8]) -> Option<(u64, usize, usize)> {
    let (mut digits, whole) = push_digits(0, bytes, 0)?;
    let (mut end, mut places) = (whole, 0);
    if bytes.get(whole) == Some(&b'.') {
        end += 1;
        const SHIFTS: [u64; 9] = [1, 10, 100, 1_000, 10_000, 100_000, 1_000_000, 10_000_000, 100_000_000];
        let mut count = 8;
        while count == 8 {
            let Some(chunk) = bytes[end..].first_chunk() else {
                (digits, end) = push_digits(digits, bytes, end)?;
                break;
            };
            let value;
            (count, value) = leading_digits(chunk);
            (digits, end) = (digits.checked_mul(SHIFTS[count])?.checked_add(value)?, end + count);
        }
        places = Some(end - whole - 1).filter(|&places| places > 0)?;
    }
    let is_json = whole == 1 || whole > 1 && bytes[0] != b'0';
    (is_json && !matches!(bytes.get(end), Some(b'e' | b'E'))).then_some((digits, places, end))
}

/// Appends the run of digits at `at` to `digits`, and gives its end. `None` if they may not fit.
#[cfg_attr(not(debug_assertions), inline(always))]
fn push_digits(mut digits: u64, bytes: &[u8], mut at: usize) -> Option<(u64, usize)> {
    while let Some(digit @ b'0'..=b'9') = bytes.get(at) {
        if digits >= 10u64.pow(18) {
            return None;
        }
        (digits, at) = (digits * 10 + u64::from(digit - b'0'), at + 1);
    }
    Some((digits, at))
}
