//! Floats in one pass, with the value that `str::parse` gives.

use super::lexer::number_length;
use super::plain::Plain;
use std::ops::Neg;
use std::str::FromStr;

/// A type of float, with what it takes to read a decimal into it in one rounding.
pub(crate) trait Float: FromStr + Into<f64> + Neg<Output = Self> + Copy {
    /// `digits` divided by ten to the `places`, if the type holds both exactly. The one division then rounds rightly.
    fn quotient(digits: u64, places: usize) -> Option<Self>;

    /// `integer`, rounded, times a power of two that keeps it in the normal range.
    fn scaled(integer: i64, power_of_two: f64) -> Self;
}

const POWERS_OF_TEN: [f64; 19] =
    [1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18];

/// All that fit in 64 bits.
const POWERS_OF_FIVE: [u64; 28] = {
    let (mut powers, mut index) = ([1; 28], 1);
    while index < powers.len() {
        powers[index] = powers[index - 1] * 5;
        index += 1;
    }
    powers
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
}

/// A number in the float's range.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn float<T: Float>(text: &str, at: usize) -> Plain<T> {
    let rest = text.as_bytes().get(at..)?;
    let unsigned = rest.strip_prefix(b"-").unwrap_or(rest);
    if let Some((digits, places, length)) = decimal(unsigned)
        && let Some(value) = T::quotient(digits, places).or_else(|| long_quotient(digits, places))
    {
        return Some(if unsigned.len() == rest.len() { (value, at + length) } else { (-value, at + length + 1) });
    }
    any_float(text, at)
}

/// `digits` divided by ten to the `places`, by a division of integers that gives 62 bits or more.
#[inline]
fn long_quotient<T: Float>(digits: u64, places: usize) -> Option<T> {
    let power = *POWERS_OF_FIVE.get(places)?;
    let (up, down) = (digits.leading_zeros(), power.leading_zeros());
    let (dividend, divisor) = (u128::from(digits.checked_shl(up)?) << 62, u128::from(power << down));
    let quotient = (dividend / divisor) as u64;
    // A remainder shows in the lowest bit, so that what only looks like a tie is rounded up.
    let is_inexact = u128::from(quotient) * divisor != dividend;
    let biased_exponent = u64::from(1023 + down - up - 62) - places as u64;
    Some(T::scaled((quotient | u64::from(is_inexact)) as i64, f64::from_bits(biased_exponent << 52)))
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
        while digits < 10u64.pow(11)
            && let Some(eight) = bytes[end..].first_chunk().and_then(eight_digits)
        {
            (digits, end) = (digits * 10u64.pow(8) + eight, end + 8);
        }
        (digits, end) = push_digits(digits, bytes, end)?;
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

/// The number that `chunk` spells, if all of it is digits.
#[inline]
fn eight_digits(chunk: &[u8; 8]) -> Option<u64> {
    const ONES: u64 = u64::from_le_bytes([1; 8]);
    let digits = u64::from_le_bytes(*chunk) ^ (ONES * u64::from(b'0'));
    // Adding 6 carries a byte above 9 into its upper half.
    if (digits | digits.wrapping_add(ONES * 6)) & (ONES * 0xF0) != 0 {
        return None;
    }
    // Neighbours are joined three times over. The first digit is the lowest byte.
    let pairs = (digits * 10 + (digits >> 8)) & 0x00FF_00FF_00FF_00FF;
    let fours = (pairs * 100 + (pairs >> 16)) & 0x0000_FFFF_0000_FFFF;
    Some((fours & 0xFFFF) * 10_000 + (fours >> 32))
}
