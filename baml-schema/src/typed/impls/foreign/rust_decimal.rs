//! Decimals, as strings, so that no JSON parser on the way rounds them.

use crate::scalar::{Meaning, Text};
use rust_decimal::Decimal;

const DECIMAL: Text<&'static str> = Text {
    expected: "a decimal number in a string, such as \"12.50\"",
    format: Some("decimal"),
    meaning: Meaning::Decimal,
    ..Text::STRING
}
.matching(r"^-?[0-9]+(\.[0-9]+)?$");

text_type!(Decimal, DECIMAL, parse, Decimal::to_string);

/// `FromStr` rounds what does not fit, and takes spellings that the pattern does not.
fn parse(text: &str) -> Result<Decimal, &'static str> {
    let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    let (sign, magnitude) = text.split_at(usize::from(text.starts_with('-')));
    let (whole, fraction) = magnitude.split_once('.').unwrap_or((magnitude, "0"));
    if !is_digits(whole) || !is_digits(fraction) {
        return Err("it has another form");
    }
    // Trailing zeros are kept where they fit, since they show the precision.
    let fraction = if whole.len() < magnitude.len() { fraction } else { "" };
    let with = |fraction: &str| {
        let units = [sign, whole, fraction].concat().parse().ok()?;
        Decimal::try_from_i128_with_scale(units, fraction.len().try_into().ok()?).ok()
    };
    with(fraction).or_else(|| with(fraction.trim_end_matches('0'))).ok_or("it has too many digits to hold exactly")
}
