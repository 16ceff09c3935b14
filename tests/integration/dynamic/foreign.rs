//! `Schemars<T>`, for a type that derives only serde and schemars.

use super::failure;
use crate::dialects::rules::breaches;
use crate::support::{DIALECTS, validator};
use baml_schema::bridge::{Mcp, Schemars};
use baml_schema::{BamlSchema, Codec, Dialect, ErrorKind};
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer};
use serde_json::json;
use std::collections::BTreeMap;

/// Finds notes.
#[derive(Deserialize, JsonSchema, Debug, PartialEq)]
struct Search {
    /// What to look for.
    #[serde(deserialize_with = "shouted")]
    query: String,
    #[schemars(range(min = 1, max = 50))]
    limit: Option<u32>,
    #[serde(default)]
    boosts: BTreeMap<String, u8>,
    within: Option<Box<Search>>,
}

fn shouted<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    let text = String::deserialize(deserializer)?;
    if text.is_empty() { Err(serde::de::Error::custom("say something")) } else { Ok(text.to_uppercase()) }
}

#[derive(BamlSchema, Debug)]
struct Batch {
    #[baml(constraint = "this|length <= 2")]
    searches: Vec<Schemars<Search>>,
    fallback: Option<Schemars<Search>>,
}

#[test]
fn it_has_the_schema_and_runs_its_own_deserialize() {
    let codec = Codec::<Schemars<Search>>::new().dialect(Dialect::OpenAi);
    let schema = codec.json_schema().unwrap();
    assert_eq!((&schema["description"], codec.name()), (&json!("Finds notes."), "Search".to_owned()));
    assert_eq!(schema["properties"]["limit"], json!({"type": ["integer", "null"], "minimum": 1, "maximum": 50}));
    let search = codec
        .decode(r#"{"query": "tea", "limit": null, "boosts": [{"key": "a", "value": 2}], "within": null}"#)
        .unwrap();
    assert_eq!(search.0, Search { query: "TEA".into(), limit: None, boosts: [("a".into(), 2)].into(), within: None });
    assert_eq!(Schemars::<Search>::from_reply("{query: tea, limit: '5'}").unwrap().limit, Some(5));
    assert_eq!(failure(codec.encode(&search)).0, ErrorKind::Unsupported);
    assert_eq!((Schemars::<Search>::TYPE.to_string(), search.check_constraints()), ("json".to_owned(), Ok(())));
}

#[test]
fn it_works_as_a_field_and_in_a_bridge() {
    for dialect in
        DIALECTS.into_iter().filter(|dialect| !matches!(dialect, Dialect::Anthropic | Dialect::GeminiOpenApi))
    {
        let schema = Codec::<Batch>::new().dialect(dialect).json_schema().unwrap();
        validator(&schema);
        assert_eq!(breaches(&schema, dialect), [""; 0], "{dialect:?}");
    }
    let bad = json!({"searches": [{"query": "a", "within": {"query": ""}}, {"query": "b", "limit": 0}]});
    assert!(!validator(&Batch::json_schema()).is_valid(&bad));
    let expected = ["/searches/0/within/query: say something", "/searches/1/limit: must be at least 1, found 0"];
    assert_eq!(failure(Codec::<Batch>::new().decode_value(&bad)).1, expected);
    assert_eq!(serde_json::from_value::<Mcp<Schemars<Search>>>(json!({"query": "a"})).unwrap().query, "A");
}

#[test]
fn a_required_null_gives_the_default_and_a_whole_float_an_integer() {
    #[derive(Deserialize, JsonSchema)]
    struct Page {
        #[serde(default = "five")]
        size: Option<u8>,
    }
    fn five() -> Option<u8> {
        Some(5)
    }
    let codec = Codec::<Schemars<Page>>::new();
    assert_eq!(codec.decode(r#"{"size": 2.0}"#).unwrap().size, Some(2));
    assert_eq!(codec.dialect(Dialect::OpenAi).decode(r#"{"size": null}"#).unwrap().size, Some(5));
}
