//! Decimals and unbounded integers.

use crate::checks::{self, agrees_with_serde, assert_divides, failure_of, orders_as_rust, read, refusal};
use baml_schema::{BamlSchema, Codec, Dialect};
use num_bigint::{BigInt, BigUint};
use rand::{Rng, SeedableRng, rngs::SmallRng};
use rust_decimal::{Decimal, RoundingStrategy};

fn decimals(seed: u64, bits: u32, max_scale: u32) -> Vec<Decimal> {
    let mut rng = SmallRng::seed_from_u64(seed);
    let mut random = || {
        let units = (rng.random::<i128>() >> (128 - rng.random_range(4..=bits))) | 1;
        Decimal::from_i128_with_scale(units, rng.random_range(0..=max_scale))
    };
    (0..30).map(|_| random()).collect()
}

fn pairs<T>(values: &[T]) -> impl Iterator<Item = (&T, &T)> {
    values.iter().flat_map(move |a| values.iter().map(move |b| (a, b)))
}

#[test]
fn decimals_agree_with_serde_and_with_their_order() {
    let mut all = decimals(1, 96, 28);
    all.extend([
        Decimal::MIN,
        Decimal::MAX,
        Decimal::ZERO,
        Decimal::new(0, 3),
        Decimal::new(150, 2),
        Decimal::new(15, 1),
    ]);
    all.extend(["0.1", "0.1000000000000000000000000001", "9", "10"].map(read::<Decimal>));
    agrees_with_serde(&all);
    orders_as_rust(&all);
    assert_eq!(read::<Decimal>("12.50").to_json().unwrap(), r#""12.50""#);
}

#[test]
fn a_decimal_is_never_rounded_and_has_only_the_patterns_spellings() {
    for text in ["0.12345678901234567890123456789", "79228162514264337593543950336", &"9".repeat(100)] {
        assert!(refusal::<Decimal>(text).ends_with("it has too many digits to hold exactly"));
    }
    assert_eq!(read::<Decimal>(&format!("001.5{}", "0".repeat(50))), Decimal::new(15, 1));
    let schema = jsonschema::validator_for(&Decimal::json_schema()).unwrap();
    for text in ["", "-", "1.", ".5", "+1", "1e3", "1_000", "1,5", " 1", "--1", "1.2.3"] {
        assert!(refusal::<Decimal>(text).ends_with("it has another form"));
        assert!(!schema.is_valid(&text.into()), "{text}");
    }
}

#[test]
fn decimal_arithmetic_agrees_with_the_crates() {
    #[derive(BamlSchema)]
    #[baml(constraint = "this.a + this.b == this.results[0]", constraint = "this.a - this.b == this.results[1]")]
    #[baml(constraint = "this.a * this.b == this.results[2]", constraint = "this.a / this.b == this.results[3]")]
    #[baml(constraint = "this.a|round(2) == this.results[4]", constraint = "(-this.a)|abs == this.results[5]")]
    #[baml(constraint = "this.a|abs % this.b|abs == this.results[6]")]
    struct Sums {
        a: Decimal,
        b: Decimal,
        results: [Decimal; 7],
    }
    for (&a, &b) in pairs(&decimals(2, 40, 8)) {
        let rounded = a.round_dp_with_strategy(2, RoundingStrategy::MidpointAwayFromZero);
        let results = [a + b, a - b, a * b, a / b, rounded, a.abs(), a.abs() % b.abs()];
        assert_eq!(Sums { a, b, results }.check_constraints(), Ok(()), "{a} and {b}");
    }
}

#[test]
fn decimal_arithmetic_stays_exact_past_what_a_decimal_holds() {
    #[derive(BamlSchema)]
    #[baml(
        constraint = "this[0] + this[1] - this[0] == this[1]",
        constraint = "this[0] * this[1] / this[1] == this[0]"
    )]
    #[baml(constraint = "(this[0] + this[1]) * (this[0] - this[1]) == this[0] ** 2 - this[1] ** 2")]
    #[baml(constraint = "this[0] // this[1] * this[1] + this[0] % this[1] == this[0]")]
    #[baml(constraint = "0 <= this[0] % this[1] * this[1] < this[1] ** 2")]
    struct Identities([Decimal; 2]);
    for (&a, &b) in pairs(&decimals(3, 96, 28)) {
        assert_eq!(Identities([a, b]).check_constraints(), Ok(()), "{a} and {b}");
    }
}

#[test]
fn a_literal_beside_a_decimal_means_what_it_says() {
    assert_divides!(Decimal, "this + 0.2 == 0.3", ["0.1", "0.100"], ["0.1000000000000000000000000001"]);
    assert_divides!(Decimal, "this % 0.05 == 0", ["19.95", "-0.15", "0"], ["19.99"]);
    assert_divides!(Decimal, "0 < this <= 0.3", ["0.30"], ["0.3000000000000000000000000001", "-0.0"]);
    assert_divides!(
        Decimal,
        "this in [1, 2, 3, 4, 5, 6, 7, 8, 0.1]",
        ["2.00", "0.10"],
        ["0.1000000000000000000000001"]
    );
    assert_divides!(Decimal, "this ** -2 == 4 and this|round == 1", ["0.5"], ["-0.5", "0"]);
    assert_divides!(Decimal, "this|round(-2) == 1300", ["1250", "1349.99"], ["1249.9"]);
    assert_divides!(Decimal, "this ** 0.5 == 1.5", ["2.25"], ["-2.25"]);
}

#[test]
fn big_integers_are_bigints() {
    let huge = BigInt::from(7).pow(500);
    assert_eq!(BigInt::json_schema(), i128::json_schema());
    assert_eq!(read::<BigInt>(&format!("-{huge}")), -&huge);
    assert_eq!(huge.to_json().unwrap(), format!("\"{huge}\""));
    assert!(refusal::<BigUint>("-1").contains("out of range"));
    assert!(refusal::<BigInt>(&"1".repeat(4301)).contains("out of range"));
    refusal::<BigInt>("1_000");
    let edges = [i128::MIN, -1, 0, 9, 10, i128::MAX].map(BigInt::from);
    orders_as_rust(&[&edges[..], &[&edges[0] - 1, &edges[5] + 1, &huge + 1, -&huge, huge]].concat());
}

#[test]
fn the_canonical_dialect_writes_them_bare() {
    let (codec, huge) = (Codec::<BigInt>::new().dialect(Dialect::Canonical), BigInt::from(-7).pow(501));
    assert_eq!(codec.encode(&huge).unwrap(), huge.to_string());
    assert_eq!(codec.decode(&huge.to_string()), Ok(huge));
}

#[test]
fn their_arithmetic_passes_128_bits_and_stops_at_a_limit() {
    let ten_to = |exponent| BigInt::from(10).pow(exponent);
    assert_eq!(failure_of!(BigInt = ten_to(30), "this * this + 1 > this ** 2 and this ** 9 % 7 == 1"), None);
    assert_eq!(failure_of!(BigInt = ten_to(4299), "(this * this - 1) // (this + 1) == this - 1"), None);
    assert_eq!(failure_of!(BigInt = ten_to(40), "this == 10000000000000000000000000000000000000000"), None);
    for failure in [
        failure_of!(BigInt = ten_to(4299), "this * this * this > 0"),
        failure_of!(BigInt = ten_to(9), "this ** this > 0"),
        failure_of!(BigInt = ten_to(99), "2 ** this > 0"),
        failure_of!(Decimal = read("0.1"), "this ** 1000000000 > 0"),
    ] {
        assert!(failure.as_ref().is_some_and(|failure| failure.contains("overflows")), "{failure:?}");
    }
    assert!(failure_of!(BigInt = ten_to(50), "1 / (this - this) > 0").unwrap().contains("division by zero"));
}

#[test]
fn a_reply_may_give_a_decimal_as_a_number_and_loses_no_digit() {
    let reply = Vec::<Decimal>::from_reply("[12.50, 0.1000000000000000000000000001]").unwrap();
    assert_eq!(reply.to_json().unwrap(), r#"["12.50","0.1000000000000000000000000001"]"#);
    assert!(Vec::<Decimal>::from_json("[12.50]").is_err());
}

#[test]
fn a_bound_decimal_bounds_an_integer_in_the_schema() {
    #[derive(BamlSchema)]
    #[baml(refs(floor = "Decimal"))]
    struct Bid {
        #[baml(constraint = "this >= floor")]
        amount: i32,
    }

    for (floor, least) in [("2.5", 3), ("-2.5", -2), ("4.00", 4)] {
        let codec = baml_schema::Codec::<Bid>::new().bind("floor", floor.parse::<Decimal>().unwrap());
        assert_eq!(codec.json_schema().unwrap()["properties"]["amount"]["minimum"], least, "{floor}");
    }
}
