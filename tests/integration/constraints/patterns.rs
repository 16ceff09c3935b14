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
    for text in passing.iter().chain(failing) {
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
