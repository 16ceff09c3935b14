//! Regular expressions: what they match, and how a schema spells them in ECMA-262.

use baml_schema::BamlSchema;
use serde_json::{Value, json};

/// Each row has a constraint, its `pattern` if it gets one, strings that pass, and strings that fail.
macro_rules! rows {
    ($($source:literal => $pattern:expr, $passing:expr, $failing:expr;)*) => {$({
        #[derive(BamlSchema)]
        #[baml(constraint = $source)]
        struct Text(String);

        check(&Text::json_schema(), json!($pattern), &$passing, &$failing, |json| Text::from_json(json).is_ok());
    })*};
}

#[track_caller]
fn check(schema: &Value, pattern: Value, passing: &[&str], failing: &[&str], decodes: fn(&str) -> bool) {
    assert_eq!(schema["pattern"], pattern);
    let validator = crate::support::validator(schema);
    for text in passing.iter().chain(failing) {
        // Beyond ASCII, the validator's classes are not ECMA-262's.
        if text.is_ascii() && !text.contains('\r') && !pattern.is_null() {
            assert_eq!(validator.is_valid(&json!(text)), passing.contains(text), "{pattern} on {text:?}");
        }
        assert_eq!(decodes(&json!(text).to_string()), passing.contains(text), "{pattern} on {text:?}");
    }
}

#[test]
fn classes_mean_what_they_do_in_json_schema() {
    rows! {
        r"this|matches('b+')" => "b+", ["abba"], ["a", "B"];
        r"this|matches('^\d$')" => r"^\d$", ["7"], ["٧", "7\n"];
        r"this|matches('^[^\d]\D$')" => r"^[^\d]\D$", ["٧٧"], ["7a", "a7"];
        r"this|matches('^[\w-]+$')" => r"^[\w-]+$", ["a_Z-9"], ["é"];
        r"this|matches('\bé|a\B')" => r"\bé|a\B", ["xé", "ab"], [" é", "aü"];
        r"this|matches('^\s\S$')" => r"^\s\S$", ["\u{feff}\u{85}", "\u{a0}a"], ["\u{85}a", "  "];
        r"this|matches('^.$')" => "^.$", ["𝄞", "\u{85}"], ["\n", "\r", "\u{2028}"];
    }
}

#[test]
fn rust_s_own_spellings_are_translated() {
    rows! {
        r"this|matches('\Aa\z')" => "^a$", ["a"], ["ba", "ab"];
        r"this|matches('^(?P<x>a|b)(?<y>)$')" => "^(a|b)()$", ["b"], ["c"];
        r"this|matches('^\pL\P{Lu}$')" => r"^\p{L}\P{Lu}$", ["Éé"], ["éÉ", "1a"];
        r"this|matches('^\#\-\ \.\x{41}$')" => r"^#- \.A$", ["#- .A"], ["#- xA"];
        r"this|matches('^[]\-]}]$')" => r"^[\]\-]\}\]$", ["]}]", "-}]"], ["a}]"];
    }
}

#[test]
fn a_hyphen_that_is_no_range_in_rust_is_none_in_the_schema() {
    rows! {
        r"this|matches('^[]-_]+$')" => r"^[\]\-_]+$", ["]-_"], ["^"];
        r"this|matches('^[]-.]+$')" => r"^[\]\-.]+$", ["]-."], ["a"];
        r"this|matches('^[^]-a-c]$')" => r"^[^\]\-a-c]$", ["^", "d"], ["-", "b"];
        r"this|matches('^[]-\d]$')" => r"^[\]\-\d]$", ["-", "7"], ["a"];
        r"this|matches('^[--a]$')" => r"^[-\-a]$", ["-", "a"], ["0"];
        r"this|matches('^[a-c-e]$')" => "^[a-c-e]$", ["-", "e"], ["d"];
    }
}

#[test]
fn what_ecma_262_cannot_say_is_only_enforced() {
    rows! {
        r"this|matches('(?i)^é$')" => (), ["É"], ["e"];
        r"this|matches('(?s)^.$')" => (), ["\n"], ["ab"];
        r"this|matches('(?m:^b$)')" => (), ["a\nb"], ["ab"];
        r"this|matches('^[[:upper:]]$')" => (), ["A"], ["a"];
        r"this|matches('^[a-z&&[^b]]$')" => (), ["a"], ["b", "&"];
        r"this|matches('^\p{Greek}$')" => (), ["λ"], ["l"];
        r"this|matches('^a{2}{2}$')" => (), ["aaaa"], ["aa"];
        r"this|matches('\<a')" => (), [" a"], ["ba"];
    }
}
