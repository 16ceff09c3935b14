//! OpenAI's published limits, and types that are too large to write in place.

use super::{codec, keys, refusal, schema};
use baml_schema::Dialect::{Anthropic, Canonical, Gemini, Mcp, Neutral, OpenAi};
use baml_schema::{BamlSchema, ErrorKind};
use serde_json::json;
use std::collections::BTreeMap;

macro_rules! chain {
    ($fields:tt: $last:ident) => {};
    ({ $($field:ident)* }: $inner:ident $outer:ident $($rest:ident)*) => {
        #[derive(BamlSchema)]
        struct $outer {
            $(#[doc = "A part."] $field: Box<$inner>,)*
        }
        chain!({ $($field)* }: $outer $($rest)*);
    };
}

chain!({ inner }: bool L1 L2 L3 L4 L5 L6 L7 L8 L9 L10 L11);
chain!({ a b c d e f g h }: bool W1 W2 W3 W4 W5 W6 W7 W8 W9 W10);

#[test]
fn openai_takes_ten_levels_of_objects() {
    schema::<L10>(OpenAi);
    let (path, message) = refusal::<L11>(OpenAi);
    assert_eq!(path, "/inner".repeat(10));
    assert!(message.contains("at most 10 levels") && message.ends_with("split the type"), "{message}");
    assert_eq!(refusal::<Vec<L10>>(OpenAi).0, format!("/value/*{}", "/inner".repeat(9)));
    // A definition is as deep as its deepest use.
    refusal::<(W1, W10)>(OpenAi);
}

#[test]
fn a_billion_copies_are_one_definition_each() {
    for dialect in [Mcp, OpenAi, Anthropic, Gemini, Canonical] {
        let schema = codec::<W10>(dialect).json_schema().unwrap();
        assert_eq!(keys(&schema["$defs"]).len(), 9, "{dialect:?}");
        assert!(schema.to_string().len() < 10_000);
    }
    assert_eq!(schema::<W3>(Mcp).get("$defs"), None);
    let part = json!({"anyOf": [{"$ref": "#/$defs/W4"}], "description": "A part."});
    assert_eq!(schema::<W5>(Mcp)["properties"]["a"], part);
    assert_eq!(schema::<W5>(Anthropic)["properties"]["a"], json!({"$ref": "#/$defs/W4", "description": "A part."}));
}

#[derive(BamlSchema, PartialEq, Eq, PartialOrd, Ord)]
#[rustfmt::skip]
enum Letter { A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T }

chain!({ a b c d e f g h }: Letter E1 E2);

#[test]
fn a_repeated_enum_is_shared_when_its_copies_would_pass_openais_limit() {
    assert_eq!(schema::<E1>(OpenAi).get("$defs"), None);
    assert_eq!(keys(&schema::<E2>(OpenAi)["$defs"]), ["E1", "Letter"]);
    assert_eq!(schema::<E2>(Gemini).get("$defs"), None);
}

#[test]
fn maps_by_enum_inside_each_other_stay_small_for_gemini() {
    type ByLetter<T> = BTreeMap<Letter, T>;
    let schema = schema::<ByLetter<ByLetter<ByLetter<bool>>>>(Gemini);
    assert!(schema["description"].as_str().unwrap().starts_with(r#"Keys: ["A","B","#));
    assert_eq!(keys(&schema["additionalProperties"]["properties"]).len(), 20);
}

#[test]
fn openai_limits_the_values_that_a_ref_brings() {
    #[derive(BamlSchema)]
    #[baml(refs(labels = "Vec<String>"))]
    struct Ticket {
        #[baml(constraint = "this in labels")]
        label: String,
    }
    let with = |count: usize, width: usize| {
        let labels: Vec<_> = (0..count).map(|number| format!("{number:0width$}")).collect();
        codec::<Ticket>(OpenAi).bind("labels", labels).json_schema()
    };
    for (count, width) in [(1_000, 15), (250, 400)] {
        with(count, width).unwrap();
    }
    for (count, width, limit) in [(1_001, 4, "1000 enum values"), (251, 60, "15000 char"), (250, 480, "120000 char")] {
        let error = with(count, width).unwrap_err();
        assert_eq!((error.kind(), error.issues()[0].path()), (ErrorKind::Unsupported, "/label"));
        assert!(error.to_string().contains(limit), "{error}");
    }
}

macro_rules! spread {
    ($holder:ident: $($part:ident $tag:literal $field:ident),*) => {
        $(#[derive(BamlSchema)] #[baml(tag = $tag)] enum $part { A, B, C, D, E, F, G, H, I, J, K, L })*
        #[derive(BamlSchema)]
        struct $holder {
            $(#[baml(flatten)] $field: $part,)*
        }
    };
}

#[test]
fn openai_limits_properties() {
    // 12 * 12 * 12 objects, of three properties each.
    spread!(Spread: First "first" first, Second "second" second, Third "third" third);
    assert!(refusal::<Spread>(OpenAi).1.contains("at most 5000 properties"));
}

#[test]
fn too_many_combinations_of_flattened_enums_are_refused() {
    spread!(Spread: First "first" first, Second "second" second, Third "third" third, Fourth "fourth" fourth);
    for dialect in [Neutral, Canonical, Mcp] {
        let (path, message) = refusal::<Vec<Spread>>(dialect);
        assert_eq!(path, "/*");
        assert!(message.contains("more than 10000"), "{message}");
    }
}
