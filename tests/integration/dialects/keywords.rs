//! A keyword that a consumer refuses moves into the description, and is still enforced.

use super::{CONSUMERS, codec, faults, lawful, schema};
use baml_schema::BamlSchema;
use baml_schema::Dialect::{self, Anthropic, Gemini, Mcp, OpenAi};
use serde_json::{Value, json};
use std::collections::BTreeMap;

#[derive(BamlSchema)]
struct Form {
    /// How sure.
    #[baml(constraint = "this > 0 and this <= 1")]
    score: f64,
    #[baml(constraint = "this|length <= 3")]
    code: String,
    #[baml(constraint = "this|length >= 2 and this|length <= 4")]
    votes: Vec<bool>,
    #[baml(constraint = r##"this|matches(#"\bx"#) and this|startswith('a.')"##)]
    word: String,
    #[baml(constraint = "this <= 9007199254740993")]
    id: i64,
    #[baml(format = "uri")]
    link: String,
    #[baml(constraint = "this == true")]
    agreed: bool,
    #[baml(keys(constraint = "this|length == 2"))]
    by_country: BTreeMap<String, bool>,
}

fn field(dialect: Dialect, name: &str) -> Value {
    schema::<Form>(dialect)["properties"][name].take()
}

#[test]
fn bounds() {
    let exact = json!({"type": "number", "exclusiveMinimum": 0, "maximum": 1, "description": "How sure."});
    assert_eq!([field(Mcp, "score"), field(OpenAi, "score")], [exact.clone(), exact]);
    let in_words = json!({"type": "number", "description": "How sure.\n\nexclusiveMinimum: 0\nmaximum: 1"});
    assert_eq!(field(Anthropic, "score"), in_words);
    let nearest =
        json!({"type": "number", "minimum": 0, "maximum": 1, "description": "How sure.\n\nexclusiveMinimum: 0"});
    assert_eq!(field(Gemini, "score"), nearest);
    for dialect in CONSUMERS {
        assert_eq!(field(dialect, "id"), json!({"type": "integer", "description": "maximum: 9007199254740993"}));
    }
}

#[test]
fn lengths() {
    assert_eq!(field(Mcp, "code"), json!({"type": "string", "maxLength": 3}));
    assert_eq!(field(OpenAi, "code"), json!({"type": "string", "description": "maxLength: 3"}));
    let items = json!({"type": "boolean"});
    assert_eq!(field(OpenAi, "votes"), json!({"type": "array", "items": items, "minItems": 2, "maxItems": 4}));
    let nearest = json!({"type": "array", "items": items, "minItems": 1, "description": "minItems: 2\nmaxItems: 4"});
    assert_eq!(field(Anthropic, "votes"), nearest);
}

#[test]
fn patterns() {
    let anchored = json!({"type": "string", "pattern": r"^a\.[\s\S]*$", "description": r"pattern: \bx"});
    for dialect in [Mcp, OpenAi, Anthropic] {
        assert_eq!(field(dialect, "word"), anchored);
    }
    assert_eq!(field(Gemini, "word"), json!({"type": "string", "description": "pattern: \\bx\npattern: ^a\\."}));

    #[derive(BamlSchema)]
    struct Counts {
        #[baml(constraint = r##"this|matches(#"^(?:[a{]{2,8}|\(\?){1,}$"#)"##)]
        narrow: String,
        #[baml(constraint = "this|matches('^a{1,500}$')")]
        wide: String,
        #[baml(constraint = r"this|matches('^[\x41]$') and this|matches('^.$')")]
        two: String,
    }
    let properties = &schema::<Counts>(Anthropic)["properties"];
    assert_eq!(properties["narrow"]["pattern"], r"^(?:[a{]{2,8}|\(\?){1,}$");
    assert_eq!(properties["wide"], json!({"type": "string", "description": "pattern: ^a{1,500}$"}));
    assert_eq!(properties["two"], json!({"type": "string", "pattern": "^.$", "description": r"pattern: ^[\x41]$"}));
    let first = json!({"type": "string", "pattern": r"^[\x41]$", "description": "pattern: ^.$"});
    assert_eq!(schema::<Counts>(OpenAi)["properties"]["two"], first);
}

#[test]
fn formats_constants_and_keys() {
    assert_eq!(field(Anthropic, "link"), json!({"type": "string", "format": "uri"}));
    assert_eq!(field(OpenAi, "link"), json!({"type": "string", "description": "format: uri"}));
    assert_eq!(field(OpenAi, "agreed"), json!({"type": "boolean", "const": true}));
    assert_eq!(field(Gemini, "agreed"), json!({"type": "boolean", "description": "const: true"}));
    assert_eq!(field(Mcp, "by_country")["propertyNames"], json!({"type": "string", "minLength": 2, "maxLength": 2}));
    assert_eq!(field(Gemini, "by_country")["description"], "Each key: minLength: 2\nmaxLength: 2");
}

#[test]
fn what_moved_is_still_enforced() {
    for dialect in CONSUMERS {
        let by_country = if matches!(dialect, Mcp | Gemini) { json!({}) } else { json!([]) };
        let form = json!({
            "score": 0, "code": "long", "votes": [true], "word": "a.y", "id": i64::MAX, "link": "", "agreed": false,
            "by_country": by_country,
        });
        assert_eq!(faults::<Form>(dialect, form), ["/score", "/code", "/votes", "/word", "/id", "/agreed"]);
    }
}

#[test]
fn a_bound_ref_is_a_keyword_in_every_dialect() {
    #[derive(BamlSchema)]
    #[baml(refs(labels = "Vec<String>"))]
    struct Ticket {
        #[baml(constraint = "this in labels")]
        label: String,
    }
    for dialect in CONSUMERS {
        let label = |labels: &[&str]| {
            lawful(codec::<Ticket>(dialect).bind("labels", labels).json_schema(), dialect)["properties"]["label"].take()
        };
        assert_eq!(label(&["bug", "idea"]), json!({"type": "string", "enum": ["bug", "idea"]}));
        let one = if matches!(dialect, Mcp | Gemini) { ("enum", json!(["bug"])) } else { ("const", json!("bug")) };
        assert_eq!(label(&["bug"])[one.0], one.1);
        assert_eq!(label(&[]), json!({"type": "string", "description": "enum: []"}));
    }
}
