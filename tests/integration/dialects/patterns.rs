//! A consumer's pattern means the same whether it is searched for or matched against the whole string.

use super::{admits, codec, faults, schema};
use baml_schema::BamlSchema;
use baml_schema::Dialect::{Anthropic, Canonical, Gemini, Mcp, Neutral, OpenAi};
use serde_json::{Value, json};

/// Calls `$check` with a type for each constraint, and the pattern beside it.
macro_rules! rows {
    ($check:ident: $($source:literal => $pattern:expr;)*) => {$({
        #[derive(BamlSchema)]
        #[baml(constraint = $source)]
        struct Text(String);

        $check::<Text>($pattern);
    })*};
}

/// Every string of up to four of the characters that the rows use.
fn strings() -> Vec<String> {
    let longer = |texts: &Vec<String>| {
        Some(texts.iter().flat_map(|text| "ab$|\n".chars().map(move |c| format!("{text}{c}"))).collect())
    };
    std::iter::successors(Some(vec![String::new()]), longer).take(5).flatten().collect()
}

#[track_caller]
fn is_anchored_as<T: BamlSchema>(pattern: &str) {
    for dialect in [Mcp, OpenAi, Anthropic] {
        assert_eq!(schema::<T>(dialect)["properties"]["value"], json!({"type": "string", "pattern": pattern}));
    }
    let validator = crate::support::validator(&json!({"pattern": pattern}));
    for text in strings().into_iter().map(Value::from) {
        assert_eq!(validator.is_valid(&text), codec::<T>(Neutral).decode_value(&text).is_ok(), "{pattern} on {text}");
    }
}

#[test]
fn a_pattern_has_both_anchors_and_keeps_its_meaning() {
    rows! { is_anchored_as:
        "this|startswith('a')" => r"^a[\s\S]*$";
        "this|endswith('$')" => r"^[\s\S]*\$$";
        "'|' in this" => r"^[\s\S]*\|[\s\S]*$";
        r"this|startswith('a\n')" => r"^a\n[\s\S]*$";
        "this|startswith('')" => r"^[\s\S]*$";
        "this|matches('^a+$')" => "^a+$";
        "this|matches('[$|]')" => r"^[\s\S]*[$|][\s\S]*$";
        "this|matches('^a|b$')" => r"^(a[\s\S]*|[\s\S]*b)$";
        "this|matches('^a$|^b{2}$')" => "^(a|b{2})$";
        "this|matches('(a|b)+?a')" => r"^[\s\S]*(a|b)+?a[\s\S]*$";
        "this|matches('(^|b)a(?:b|$)')" => r"^(|[\s\S]*b)a(?:b[\s\S]*|)$";
        "this|matches('((^a$))')" => "^((a))$";
    }
}

#[test]
fn the_neutral_and_canonical_patterns_are_as_declared() {
    #[derive(BamlSchema)]
    #[baml(constraint = "this|startswith('INV-')")]
    struct Number(String);
    for dialect in [Neutral, Canonical] {
        assert_eq!(schema::<Number>(dialect)["pattern"], "^INV-");
    }
}

#[track_caller]
fn is_described_as<T: BamlSchema>(pattern: &str) {
    for dialect in [Mcp, OpenAi, Anthropic, Gemini] {
        let expected = json!({"type": "string", "description": format!("pattern: {pattern}")});
        assert_eq!(schema::<T>(dialect)["properties"]["value"], expected);
        assert_eq!(faults::<T>(dialect, json!({"value": "1"})), ["/value"]);
    }
}

#[test]
fn a_pattern_that_some_engine_cannot_parse_is_described_and_enforced() {
    rows! { is_described_as:
        r"this|matches('^\p{L}+$')" => r"^\p{L}+$";
        r"this|matches('^[a\PN]$')" => r"^[a\P{N}]$";
        r"this|matches('\ba')" => r"\ba";
        r"this|matches('a\B\n')" => r"a\B\n";
        "this|matches('(^a)+')" => "(^a)+";
    }
}

#[test]
fn an_escaped_backslash_starts_no_class() {
    rows! { is_anchored_as: r##"this|matches(#"^\\p\\b$"#)"## => r"^\\p\\b$"; }
}

#[test]
fn keys_and_further_patterns_are_anchored_too() {
    #[derive(BamlSchema)]
    struct Headers {
        #[baml(keys(constraint = r"this|matches('\pL') and this|startswith('x-') and 'y' in this"))]
        extra: std::collections::BTreeMap<String, bool>,
    }
    let schema = schema::<Headers>(Mcp);
    let names = json!({
        "type": "string", "pattern": r"^x-[\s\S]*$", "allOf": [{"pattern": r"^[\s\S]*y[\s\S]*$"}],
        "description": r"pattern: \p{L}",
    });
    assert_eq!(schema["properties"]["extra"]["propertyNames"], names);
    assert!(admits(&schema, &json!({"extra": {"x-key": true}})));
}
