//! Numbers are read from their digits.

use super::{failure, issues};
use baml_schema::{BamlSchema, ErrorKind};
use rand::rngs::SmallRng;
use rand::{Rng, SeedableRng};
use serde_json::{Value, json};
use std::num::NonZero;

#[test]
fn an_integer_may_be_spelt_any_way() {
    for text in ["30", "30.0", "3e1", "3E+1", "300e-1", "0.3e2", "30.000000000000000000000000000000000000000000"] {
        assert_eq!(u8::from_json(text), Ok(30), "{text}");
    }
    for text in ["0", "-0", "-0.0", "0e999999999999999999999", "0.0e-999999999999999999999"] {
        assert_eq!(u8::from_json(text), Ok(0), "{text}");
    }
    assert_eq!(i64::from_json("9007199254740993.0"), Ok(9_007_199_254_740_993));
    assert_eq!(i64::from_json("-9.223372036854775808e18"), Ok(i64::MIN));
    assert_eq!(u64::from_json("1844674407370955161.5e1"), Ok(u64::MAX));
}

#[test]
fn a_shifted_point_leaves_a_random_integer_exact() {
    let mut rng = SmallRng::seed_from_u64(1);
    for _ in 0..2000 {
        let value = (rng.random::<u64>() >> rng.random_range(0..64)).max(1);
        let digits = value.to_string() + "000";
        let (whole, fraction) = digits.split_at(rng.random_range(1..digits.len()));
        let exponent = fraction.len() as i32 - 3;
        assert_eq!(u64::from_json(&format!("{whole}.{fraction}e{exponent}")), Ok(value));
        assert!(u64::from_json(&format!("{whole}.{fraction}1e{exponent}")).is_err());
    }
}

#[test]
fn a_fraction_is_never_rounded_away() {
    for text in ["30.5", "1e-1", "1.0000000000000000000000000001", "1e-999999999999999999999"] {
        assert_eq!(issues::<i64>(text), [format!("expected an integer, found the number {text}")]);
    }
}

#[test]
fn each_integer_type_takes_its_range_and_no_more() {
    macro_rules! ranges {
        ($($ty:ty)*) => {$(
            let (min, max) = (<$ty>::MIN as i128, <$ty>::MAX as i128);
            assert_eq!(<(_, _)>::from_json(&format!("[{min}, {max}]")), Ok((<$ty>::MIN, <$ty>::MAX)));
            for outside in [min - 1, max + 1] {
                let expected = format!("expected an integer from {min} to {max}, found {outside}");
                assert_eq!(issues::<$ty>(&outside.to_string()), [expected]);
            }
        )*};
    }
    ranges!(i8 i16 i32 i64 isize u8 u16 u32 u64 usize);
    assert_eq!(issues::<NonZero<i8>>("0"), ["expected an integer from -128 to 127 other than 0, found 0"]);
}

#[test]
fn a_bigint_is_a_decimal_string() {
    for value in [0, -12, i128::MIN, i128::MAX] {
        assert_eq!(value.to_json().unwrap(), format!("\"{value}\""));
        assert_eq!(i128::from_json(&format!("\"{value}\"")), Ok(value));
    }
    assert_eq!(u128::from_json(r#""-0""#), Ok(0));
    for text in ["12", r#""""#, r#""012""#, r#""+1""#, r#"" 1""#, r#""1.0""#, r#""1e2""#, r#""-""#] {
        assert_eq!(failure::<i128>(text).kind(), ErrorKind::Shape, "{text}");
    }
    assert!(issues::<i128>(&format!("\"{}\"", u128::MAX))[0].ends_with("is out of range"));
    assert!(issues::<u128>(r#""-1""#)[0].ends_with("is out of range"));
}

#[test]
fn floats_round_as_the_standard_library_does() {
    let hard = ["2.2250738585072011e-308", "9007199254740993", "0.1e-320", "1e-400", "-0", "1.7976931348623157e308"];
    for text in hard {
        assert_eq!(f64::from_json(text).unwrap().to_bits(), text.parse::<f64>().unwrap().to_bits(), "{text}");
    }
    // By way of an `f64`, this would be rounded twice and come out as 1.
    assert_eq!(f32::from_json("1.00000005960464477539062500001"), Ok(1.0 + f32::EPSILON));
    let mut rng = SmallRng::seed_from_u64(2);
    for _ in 0..3000 {
        let (whole, fraction) =
            (rng.random::<u64>() >> rng.random_range(0..64), rng.random::<u32>() >> rng.random_range(0..32));
        let exponent = if rng.random() { format!("e{}", rng.random_range(-30..18)) } else { String::new() };
        let text = format!("{whole}.{fraction}{exponent}");
        assert_eq!(
            <(f64, f32)>::from_json(&format!("[{text},{text}]")),
            Ok((text.parse().unwrap(), text.parse().unwrap()))
        );
    }
}

#[test]
fn every_finite_float_round_trips() {
    let mut rng = SmallRng::seed_from_u64(3);
    for _ in 0..2000 {
        let pair = (f64::from_bits(rng.random()), f32::from_bits(rng.random()));
        if pair.0.is_finite() && pair.1.is_finite() {
            assert_eq!(<(f64, f32)>::from_json(&pair.to_json().unwrap()), Ok(pair));
        }
    }
    assert_eq!(0.1f32.to_json().unwrap(), "0.1");
}

#[test]
fn a_float_that_overflows_is_an_error() {
    assert_eq!(issues::<f64>("1e309"), ["the number 1e309 is out of range"]);
    assert_eq!(issues::<Vec<f32>>("[1, -1e39]"), ["/1: the number -1e39 is out of range"]);
    assert_eq!(failure::<Value>(r#"{"a": [1e309]}"#).issues()[0].path(), "/a/0");
}

#[test]
fn a_value_holds_an_integer_past_64_bits_as_a_float() {
    let numbers = Value::from_json("[18446744073709551615, 18446744073709551617, 30.0]").unwrap();
    assert_eq!(numbers, json!([u64::MAX, 18446744073709551616.0, 30.0]));
}

#[test]
fn a_numeric_literal_compares_by_value() {
    #[derive(BamlSchema)]
    #[baml(literal = 7)]
    struct Seven;
    #[derive(BamlSchema)]
    #[baml(literal = 0.5)]
    struct Half;
    assert!(<(Seven, Half)>::from_json("[0.7e1, 5e-1]").is_ok());
    assert_eq!(
        issues::<(Seven, Half)>("[7.5, 1]"),
        ["/0: expected 7, found the number 7.5", "/1: expected 0.5, found the number 1"]
    );
}

#[test]
fn a_float_is_always_the_one_that_std_parses() {
    let mut rng = SmallRng::seed_from_u64(16);
    for _ in 0..50_000 {
        let mut digits = |most: usize| -> String {
            (0..rng.random_range(1..=most)).map(|_| char::from(b'0' + rng.random_range(0..10))).collect()
        };
        let (whole, fraction, exponent) = (digits(12), digits(12), digits(1));
        let whole = Some(whole.trim_start_matches('0')).filter(|whole| !whole.is_empty()).unwrap_or("0");
        let sign = if rng.random() { "-" } else { "" };
        let text = match rng.random_range(0..8) {
            0 => format!("{sign}{whole}"),
            1 => format!("{sign}{whole}.{fraction}e-{exponent}"),
            2 => format!("{sign}0.{fraction}"),
            3 => format!("{sign}0.{}{whole}{fraction}", "0".repeat(rng.random_range(0..20))),
            4 => {
                // Halfway between two floats of either type, or the least step from there.
                let bits = if rng.random() { f64::MANTISSA_DIGITS } else { f32::MANTISSA_DIGITS };
                let (odd, places) = (rng.random_range(1u128 << bits..2 << bits) | 1, rng.random_range(1..5));
                let (digits, scale) = (odd * 5u128.pow(places) + rng.random_range(0..3) - 1, 10u128.pow(places));
                format!("{sign}{}.{:02$}", digits / scale, digits % scale, places as usize)
            }
            5 => {
                // As near to halfway between two doubles as a text of up to 20 digits gets.
                let odd = rng.random_range(1u128 << 53..1 << 54) | 1;
                let (places, shift) = (rng.random_range(15..20), rng.random_range(52..60));
                let (digits, scale) =
                    (((odd * 10u128.pow(places)) >> shift) + rng.random_range(0..2), 10u128.pow(places));
                format!("{sign}{}.{:02$}", digits / scale, digits % scale, places as usize)
            }
            _ => format!("{sign}{whole}.{fraction}"),
        };
        // Away from the end of a text, digits are read eight at a time.
        let padded = text.clone() + &" ".repeat(rng.random_range(0..10));
        assert_eq!(f64::from_json(&padded).map(f64::to_bits), Ok(text.parse::<f64>().unwrap().to_bits()), "{text}");
        assert_eq!(f32::from_json(&padded).map(f32::to_bits), Ok(text.parse::<f32>().unwrap().to_bits()), "{text}");
    }
}
