//! Rust constants, formats and the closest substring.

use super::{paths, refusal};
use baml_schema::{BamlSchema, Codec, ErrorKind};
use rand::rngs::SmallRng;
use rand::{Rng, SeedableRng};
use serde_json::json;

const MAX: usize = 3;
const UNITS: [&str; 2] = ["kg", "lb"];
const CODE: &str = r"^[A-Z]\d$";

mod limits {
    pub static RATE: f32 = 0.1;
}

#[derive(BamlSchema, Debug)]
pub struct Limited<const N: usize> {
    #[baml(constraint("this|length <= MAX", message = "at most {MAX}"))]
    name: String,
    #[baml(constraint = "this in UNITS")]
    unit: String,
    #[baml(constraint = "this <= limits::RATE")]
    rate: f32,
    #[baml(constraint = "Self::LEAST <= this < N + u8::MAX")]
    count: u32,
    #[baml(constraint = "this|matches(CODE)")]
    code: String,
}

impl<const N: usize> Limited<N> {
    const LEAST: u32 = 2;
}

#[test]
fn a_constant_counts_as_a_literal() {
    let field = &Limited::<5>::json_schema()["properties"];
    assert_eq!(field["name"]["maxLength"], 3);
    assert_eq!(field["unit"]["enum"], json!(UNITS));
    assert_eq!(field["rate"]["maximum"], 0.1);
    assert_eq!((&field["count"]["minimum"], &field["count"]["maximum"]), (&json!(2), &json!(259)));
    assert_eq!(field["code"]["pattern"], CODE);
    assert!(
        Limited::<5>::from_json(r#"{"name": "abc", "unit": "kg", "rate": 0.1, "count": 259, "code": "A1"}"#).is_ok()
    );
    let error = refusal::<Limited<5>>(r#"{"name": "abcd", "unit": "g", "rate": 0.2, "count": 260, "code": "a"}"#);
    assert_eq!(paths(&error), ["/name", "/unit", "/rate", "/count", "/code"]);
    assert_eq!(error.issues()[0].message(), "at most 3");
    assert!(error.feedback().contains("`2 <= this < 5 + 255`"), "{}", error.feedback());
}

#[test]
fn a_constant_that_is_no_regex_is_unsupported() {
    const BROKEN: &str = "(";
    #[derive(BamlSchema)]
    struct Code(#[baml(constraint = "this|matches(BROKEN)")] String);
    assert_eq!(Codec::<Code>::new().prepare().unwrap_err().kind(), ErrorKind::Unsupported);
}

#[test]
fn formats_are_checked_and_stated() {
    use baml_schema::dynamic::{DynType, Field};
    for (format, good, bad) in [
        ("email", r#""joe bloggs"@example.com"#, "te..st@example.com"),
        ("uri", "urn:isbn:0451450523", "//example.com/a"),
        ("hostname", "xn--4gbwdl.xn--wgbh1c", "-a.example"),
        ("uuid", "2EB8AA08-AA98-11EA-B4AA-73B441D16380", "2eb8aa08aa9811eab4aa73b441d16380"),
        ("date", "2020-02-29", "2021-02-29"),
        ("time", "23:59:60Z", "08:30:06"),
        ("date-time", "1963-06-19t08:30:06.283185z", "1990-02-31T15:59:59.123-08:00"),
        ("duration", "P2W", "P1Y2W"),
        ("ipv4", "192.168.0.1", "087.10.0.1"),
        ("ipv6", "::ffff:192.168.0.1", "fe80::a%eth1"),
    ] {
        let field = Field::new("a", DynType::of::<String>()).constraint(format!("this|has_format('{format}')"));
        let codec = Codec::for_type(&DynType::class("A").field(field).build().unwrap());
        assert_eq!(codec.json_schema().unwrap()["properties"]["a"]["format"], format);
        assert!(codec.decode_value(&json!({"a": good})).is_ok(), "{good}");
        assert_eq!(codec.decode_value(&json!({"a": bad})).unwrap_err().kind(), ErrorKind::Constraint, "{bad}");
    }
}

#[derive(BamlSchema)]
struct Search {
    quote: String,
    text: String,
    #[baml(compute = "this.quote|closest_substring_match(this.text)")]
    found: (String, usize),
}

fn closest(quote: &str, text: &str) -> (String, usize) {
    Search::from_json(&json!({"quote": quote, "text": text}).to_string()).unwrap().found
}

/// Tries every span, with the textbook's table for each start.
fn by_brute_force(quote: &[char], text: &[char]) -> (String, usize) {
    let mut best = (quote.len(), quote.len(), 0, 0);
    for start in 0..text.len() {
        let mut column = Vec::from_iter(0..=quote.len());
        for (length, c) in (1usize..).zip(&text[start..]) {
            let mut next = vec![length];
            for (row, own) in quote.iter().enumerate() {
                next.push((column[row] + usize::from(own != c)).min(column[row + 1] + 1).min(next[row] + 1));
            }
            column = next;
            best = best.min((column[quote.len()], length.abs_diff(quote.len()), start, start + length));
        }
    }
    (text[best.2..best.3].iter().collect(), best.0)
}

#[test]
fn the_closest_substring_is_that_of_a_brute_force_search() {
    let mut rng = SmallRng::seed_from_u64(15);
    for round in 0..1500 {
        let (letters, most) =
            (&['a', 'b', 'é', '語', ' '][..rng.random_range(1..=5)], if round % 50 == 0 { 150 } else { 12 });
        let mut random = |length| {
            Vec::from_iter((0..rng.random_range(0..length)).map(|_| letters[rng.random_range(0..letters.len())]))
        };
        let (mut quote, text) = (random(most), random(most + 10));
        quote.extend((round % 3 == 0).then_some('z'));
        let (quoted, source) = (String::from_iter(&quote), String::from_iter(&text));
        assert_eq!(closest(&quoted, &source), by_brute_force(&quote, &text), "{quoted:?} in {source:?}");
    }
}

#[test]
fn a_very_long_quote_must_be_exact() {
    let text = "ab".repeat(3000);
    assert_eq!(closest(&text[1..], &text).1, 0);
    let error = refusal::<Search>(&json!({"quote": format!("c{text}"), "text": text}).to_string());
    assert!(error.to_string().contains("more than 4096 characters"), "{error}");
}
