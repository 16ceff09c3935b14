//! Calls from a constraint to Rust.

use super::{NONE, failed, failing_paths, failures, failures_with, shown};
use baml_schema::{BamlSchema, Codec, Validated};
use serde_json::json;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::net::Ipv4Addr;

mod checks {
    pub fn is_lower(text: &str) -> bool {
        !text.contains(char::is_uppercase)
    }

    pub fn is_even(number: &u32) -> bool {
        number.is_multiple_of(2)
    }

    pub fn is_sorted<T: Ord>(items: &[T]) -> bool {
        items.is_sorted()
    }

    pub fn explains(text: &str) -> Result<(), String> {
        if text.is_empty() { Err("say something\nplease".to_owned()) } else { Ok(()) }
    }
}

use checks::{explains, is_even, is_lower};

#[test]
fn a_field_is_lent_as_its_rust_value() {
    #[derive(BamlSchema)]
    struct Form {
        #[baml(constraint = "checks::is_lower(this)")]
        plain: String,
        #[baml(constraint = "super::functions::is_lower(this)")]
        optional: Option<String>,
        #[baml(constraint = "self::is_lower(this)")]
        wrapped: Option<Validated<Box<str>>>,
        #[baml(constraint = "checks::is_sorted(this)")]
        list: Vec<u32>,
        #[baml(constraint = "str::is_ascii(this) and Option::is_some(super.optional)")]
        last: String,
    }

    assert_eq!(failures::<Form>(json!({"plain": "a", "optional": "b", "list": [1, 2], "last": "c"})), NONE);
    assert_eq!(failing_paths::<Form>(json!({"plain": "a", "list": [], "last": "c"})), ["/last"]);
    assert_eq!(
        failing_paths::<Form>(json!({"plain": "A", "optional": "B", "wrapped": "C", "list": [2, 1], "last": "é"})),
        ["/plain", "/optional", "/wrapped", "/list", "/last"]
    );
}

#[test]
fn a_function_sees_each_item_and_key() {
    fn is_absent_or_even(number: &Option<u32>) -> bool {
        number.as_ref().is_none_or(is_even)
    }

    fn divides(divisor: &u32, number: &u32) -> bool {
        number.is_multiple_of(*divisor)
    }

    #[derive(BamlSchema)]
    struct Lists {
        #[baml(keys(constraint = "is_lower(this)"), each(each(constraint = "divides(super.step, this)")))]
        map: HashMap<String, Option<Vec<u32>>>,
        #[baml(each(constraint = "this > 50 or is_even(this)"))]
        set: Option<HashSet<u32>>,
        #[baml(each(constraint = "is_absent_or_even(this)"))]
        holes: [Option<u32>; 3],
        step: u32,
    }

    let map = json!({"a": [3, 6], "b": null, "C": [9], "d": [3, 4, 6], "e": []});
    let mut paths =
        failing_paths::<Lists>(json!({"map": map, "set": [51, 2, 53, 7, 4], "holes": [null, 1, 2], "step": 3}));
    paths.sort();
    assert_eq!(paths, ["/holes/1", "/map/C", "/map/d/1", "/set/3"]);
}

#[test]
fn a_type_s_function_takes_the_type_or_its_fields() {
    #[derive(BamlSchema)]
    #[baml(constraint = "Self::is_ordered(this)", constraint = "is_even(this.range.end)")]
    struct Booking {
        range: Range,
    }

    #[derive(BamlSchema)]
    struct Range {
        start: u32,
        end: u32,
    }

    impl Booking {
        fn is_ordered(&self) -> bool {
            self.range.start <= self.range.end
        }
    }

    assert_eq!(failures::<Booking>(json!({"range": {"start": 1, "end": 2}})), NONE);
    assert_eq!(failures::<Booking>(json!({"range": {"start": 4, "end": 3}})).len(), 2);
}

#[test]
fn a_newtype_s_function_takes_it_or_its_value() {
    #[derive(BamlSchema)]
    #[baml(constraint = "is_lower(this)", constraint = "Self::is_short(this)", constraint = "is_lower(this.0)")]
    #[baml(constraint = "String::len(this) < 4")]
    struct Slug(String);

    impl Slug {
        fn is_short(&self) -> bool {
            self.0.len() < 4
        }
    }

    #[derive(BamlSchema)]
    struct Page {
        #[baml(constraint = "Slug::is_short(this) and is_lower(this.0)")]
        slug: Slug,
    }

    assert_eq!(failures::<Page>(json!({"slug": "abc"})), NONE);
    assert_eq!(failures::<Page>(json!({"slug": "Abcd"})).len(), 5);
}

#[test]
fn a_newtype_s_value_is_lent_as_the_function_needs_it() {
    fn is_blank(text: impl AsRef<str>) -> bool {
        text.as_ref().trim().is_empty()
    }

    #[derive(BamlSchema)]
    #[baml(constraint = "not is_blank(this)", constraint = "::std::primitive::str::is_ascii(this)")]
    struct Generic(String);

    #[derive(BamlSchema)]
    #[baml(constraint = "is_lower(this)")]
    struct Wrapped(Validated<String>);

    #[derive(BamlSchema)]
    #[baml(constraint = "checks::is_sorted(this)")]
    struct Array([i8; 2]);

    assert_eq!(failures::<(Generic, Wrapped, Array)>(json!(["a", "a", [1, 2]])), NONE);
    assert_eq!(failing_paths::<(Generic, Wrapped, Array)>(json!([" ", "A", [2, 1]])), ["/0", "/1", "/2"]);
}

#[test]
fn a_variant_s_function_takes_its_fields() {
    #[derive(BamlSchema)]
    #[baml(tag = "kind", content = "of", constraint = "Self::is_allowed(this)")]
    enum Event {
        #[baml(constraint = "is_even(this.count)")]
        Counted {
            count: u32,
            #[baml(constraint = "is_lower(this) or is_even(super.count)")]
            label: String,
        },
        #[baml(constraint = "is_lower(this)")]
        Named(String),
        #[baml(constraint = "is_even(this.1)")]
        Pair(u32, u32),
        Banned,
    }

    impl Event {
        fn is_allowed(&self) -> bool {
            !matches!(self, Event::Banned)
        }
    }

    let event = |kind, of| failing_paths::<Event>(json!({"kind": kind, "of": of}));
    assert_eq!(event("Counted", json!({"count": 2, "label": "A"})), NONE);
    assert_eq!(event("Counted", json!({"count": 1, "label": "A"})), ["/of/label", "/of"]);
    assert_eq!([event("Named", json!("a")), event("Pair", json!([1, 2]))].concat(), NONE);
    assert_eq!([event("Named", json!("A")), event("Pair", json!([2, 1]))].concat(), ["/of", "/of"]);
    assert_eq!(failing_paths::<Event>(json!({"kind": "Banned"})), [""]);
}

#[test]
fn refs_and_computed_arguments_are_scalars() {
    fn describe(text: &str, whole: &u8, real: &f32, flag: &bool, letter: &char) -> String {
        format!("{text} {whole} {real} {flag} {letter}")
    }

    #[derive(BamlSchema)]
    #[baml(refs(prefix = "String"))]
    struct Form {
        #[baml(constraint = "describe(prefix, this + 1, this / 2, this > 1, prefix[0]) == 'ab 4 1.5 true a'")]
        number: i32,
        #[baml(constraint = "this|all(word => is_lower(word|trim))")]
        words: Vec<String>,
    }

    let codec = Codec::<Form>::new().bind("prefix", "ab");
    assert_eq!(failures_with(&codec, json!({"number": 3, "words": ["a"]})), NONE);
    let [number, words] = &failures_with(&codec, json!({"number": 255, "words": ["a", "B"]}))[..] else { panic!() };
    assert!(number.ends_with(": 256 does not fit the function's `u8`"), "{number}");
    assert!(words.starts_with("/words: "));
}

#[test]
fn a_function_returns_any_value() {
    #[derive(BamlSchema)]
    struct Date {
        year: i32,
    }

    fn today() -> Date {
        Date { year: 2026 }
    }

    fn words(text: &str) -> Vec<&str> {
        text.split(' ').collect()
    }

    fn domain(text: &str) -> Option<&str> {
        Some(text.split_once('@')?.1)
    }

    fn prices() -> &'static BTreeMap<String, f64> {
        static PRICES: std::sync::LazyLock<BTreeMap<String, f64>> =
            std::sync::LazyLock::new(|| [("tea".to_owned(), 2.5)].into());
        &PRICES
    }

    #[derive(BamlSchema)]
    struct Form {
        #[baml(constraint = "this <= today().year")]
        year: i32,
        #[baml(constraint("words(this)|length <= 2", message = "drop {words(this)|last}"))]
        #[baml(constraint = "domain(this) is none", constraint = "prices()[words(this)[0]] < 3")]
        text: String,
    }

    assert_eq!(failures::<Form>(json!({"year": 2026, "text": "tea time"})), NONE);
    let all = failures::<Form>(json!({"year": 2027, "text": "jam at a@b"}));
    assert_eq!((all.len(), &*all[1]), (4, "/text: drop a@b"));
}

#[test]
fn a_result_gives_its_own_message() {
    #[derive(BamlSchema)]
    struct Form {
        #[baml(constraint = "explains(this)", constraint("explains(this)", message = "too short"))]
        #[baml(constraint = "explains(this) or this == ''")]
        text: String,
    }

    assert_eq!(failures::<Form>(json!({"text": "a"})), NONE);
    assert_eq!(
        failures::<Form>(json!({"text": ""})),
        [r"/text: say something\nplease", r"/text: too short: say something\nplease"]
    );
}

#[test]
fn operators_see_the_wire_value_and_functions_the_rust_value() {
    #[derive(BamlSchema)]
    struct Hosts {
        #[baml(via_str, constraint = "this|endswith('.1')", constraint = "Ipv4Addr::is_private(this)")]
        first: Ipv4Addr,
        #[baml(via_str, each(constraint = "this|length < 9 and Ipv4Addr::is_private(this)"))]
        others: Vec<Ipv4Addr>,
    }

    #[derive(BamlSchema)]
    #[baml(via_str, constraint = "this|length == 1", constraint = "is_even(this.0)")]
    struct Digit(u32);

    impl std::str::FromStr for Digit {
        type Err = std::num::ParseIntError;

        fn from_str(text: &str) -> Result<Self, Self::Err> {
            text.parse().map(Digit)
        }
    }

    impl std::fmt::Display for Digit {
        fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
            self.0.fmt(f)
        }
    }

    assert_eq!(failures::<Hosts>(json!({"first": "10.0.0.1", "others": ["10.0.0.2"]})), NONE);
    assert_eq!(failing_paths::<Hosts>(json!({"first": "10.0.0.2", "others": []})), ["/first"]);
    assert_eq!(
        failing_paths::<Hosts>(json!({"first": "192.0.2.1", "others": ["10.0.0.2", "10.0.0.22"]})),
        ["/first", "/others/1"]
    );
    assert_eq!(failures::<Digit>(json!("2")), NONE);
    assert_eq!(failures::<Digit>(json!("02")), [r#"must satisfy `this|length == 1`, found "02""#]);
    assert_eq!(failures::<Digit>(json!("3")), [r#"must satisfy `is_even(this.0)`, found "3""#]);
    assert_eq!(shown(&failed(Digit(11).check_constraints())).len(), 2);
}

#[test]
fn generic_and_borrowing_types_call_functions() {
    #[derive(BamlSchema)]
    struct Sorted<T: Ord> {
        #[baml(constraint = "checks::is_sorted(this)")]
        items: Vec<T>,
    }

    #[derive(BamlSchema)]
    struct Borrowed<'a, T> {
        #[baml(constraint = "is_lower(this)", constraint = "str::trim(this) == this")]
        text: &'a str,
        #[baml(constraint = "Vec::len(this) > 0")]
        items: Vec<T>,
    }

    assert_eq!(failures::<Sorted<String>>(json!({"items": ["a", "b"]})), NONE);
    assert_eq!(failing_paths::<Sorted<i8>>(json!({"items": [2, 1]})), ["/items"]);
    let text = String::from("A ");
    assert_eq!(failed(Borrowed::<i8> { text: &text, items: Vec::new() }.check_constraints()).len(), 3);
}

#[test]
fn a_function_reads_what_the_expression_cannot() {
    #[derive(Default)]
    struct Handle;

    fn is_open(_: &Handle) -> bool {
        false
    }

    #[derive(BamlSchema)]
    #[baml(constraint = "is_open(this.handle)")]
    struct Session {
        #[baml(skip)]
        handle: Handle,
    }

    assert_eq!(failures::<Session>(json!({})), ["must satisfy `is_open(this.handle)`"]);
}

#[test]
fn a_function_in_a_message_gets_the_item_that_failed() {
    fn show(value: &impl std::fmt::Display) -> String {
        format!("<{value}>")
    }

    #[derive(BamlSchema)]
    struct Readings {
        #[baml(each(constraint("this > 0", message = "bad {show(this)}")))]
        list: Vec<i32>,
        #[baml(keys(constraint("this|length < 3", message = "long {show(this)}")))]
        #[baml(each(each(constraint("this|startswith('a')", message = "odd {show(this)}"))))]
        map: BTreeMap<String, Vec<String>>,
    }

    assert_eq!(
        failures::<Readings>(json!({"list": [1, 2, -3, 4, -5], "map": {"a": ["ab", "x"], "long": ["ac", "y"]}})),
        [
            "/list/2: bad <-3>",
            "/list/4: bad <-5>",
            "/map/a/1: odd <x>",
            "/map/long: long <long>",
            "/map/long/1: odd <y>"
        ]
    );
}
