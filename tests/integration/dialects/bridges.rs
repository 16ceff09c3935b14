//! The bridges, through serde and schemars.

use super::{admits, keys, rules, schema};
use baml_schema::bridge::{Anthropic, Gemini, Mcp, Neutral, OpenAi};
use baml_schema::{BamlSchema, Dialect, Validated};
use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, schema_for};
use serde::de::IntoDeserializer;
use serde::{Deserialize, Serialize};
use serde_json::{Value, from_str, from_value, json, to_value};
use std::collections::BTreeMap;

/// What to look for.
#[derive(BamlSchema, Clone, Debug, PartialEq)]
struct Search {
    #[baml(alias = "max", constraint("this <= 50", message = "too many"))]
    limit: u32,
    cursor: Option<String>,
    weights: BTreeMap<String, f64>,
}

fn search(limit: u32) -> Search {
    Search { limit, cursor: None, weights: [("a".to_owned(), 0.5)].into() }
}

#[derive(BamlSchema, Debug, PartialEq)]
struct Tree {
    #[baml(constraint = "this >= 1")]
    size: u8,
    kids: Vec<Tree>,
}

#[test]
fn each_bridge_speaks_its_dialect() {
    macro_rules! check {
        ($($bridge:ident $document:tt)*) => {$({
            let document = json!($document);
            assert_eq!(to_value($bridge::from(search(5))).unwrap(), document);
            assert_eq!(*from_value::<$bridge<Search>>(document).unwrap(), search(5));
            assert_eq!(to_value($bridge(search(51))).unwrap_err().to_string(), "/max: too many");

            let mut generated = schema_for!($bridge<Search>);
            assert_eq!(generated.remove("title"), Some("Search".into()));
            generated.remove("$schema");
            assert_eq!(generated.to_value(), schema::<Search>(Dialect::$bridge));
        })*};
    }
    check! {
        Neutral {"max": 5, "cursor": null, "weights": {"a": 0.5}}
        Mcp {"max": 5, "weights": {"a": 0.5}}
        OpenAi {"max": 5, "cursor": null, "weights": [{"key": "a", "value": 0.5}]}
        Anthropic {"max": 5, "cursor": null, "weights": [{"key": "a", "value": 0.5}]}
        Gemini {"max": 5, "cursor": null, "weights": {"a": 0.5}}
    }
}

#[test]
fn deserializing_reports_every_problem() {
    let error = from_value::<Mcp<Search>>(json!({"max": 51, "cursor": 1, "weights": {}})).unwrap_err().to_string();
    assert!(error.contains("/max: too many") && error.contains("/cursor: expected a string"), "{error}");
}

#[test]
fn nothing_is_lost_on_the_way_through_serde() {
    let repeated = from_str::<Mcp<Search>>(r#"{"max": 99, "max": 1, "weights": {}}"#).unwrap_err();
    assert!(repeated.to_string().contains("/max: this key is given more than once"), "{repeated}");
    let nan: Result<Neutral<Option<f64>>, serde::de::value::Error> =
        Deserialize::deserialize(f64::NAN.into_deserializer());
    assert_eq!(nan.unwrap_err().to_string(), "JSON has no number NaN");
    let odd = json!({"a,\"": [[], {}, ",", -1, u64::MAX, 1e300, null, true]});
    assert_eq!(from_str::<Neutral<Value>>(&odd.to_string()).unwrap().0, odd);
    assert_eq!(from_str::<Neutral<u8>>("30.0").unwrap().0, 30);
}

#[test]
fn a_value_that_is_too_deep_is_refused() {
    let deep = (0..200).fold(json!(1), |inner, _| json!([inner]));
    assert!(from_value::<Neutral<Value>>(deep).unwrap_err().to_string().contains("128 levels"));
}

#[test]
fn warnings_arrive_and_refs_are_unbound() {
    #[derive(BamlSchema, Debug)]
    struct Note {
        #[baml(constraint("this|length > 3", warning))]
        text: Validated<String>,
    }
    let note = from_value::<Mcp<Note>>(json!({"text": "hi"})).unwrap();
    assert_eq!(note.text.failed_constraints.len(), 1);
    assert_eq!(to_value(note).unwrap(), json!({"text": "hi"}));

    #[derive(BamlSchema, Debug)]
    #[baml(refs(cap = "u8"))]
    struct Capped {
        #[baml(constraint = "this <= cap")]
        size: u8,
    }
    assert!(from_value::<Mcp<Capped>>(json!({"size": 1})).unwrap_err().to_string().contains("`cap`"));
    assert!(to_value(Mcp(Capped { size: 1 })).unwrap_err().to_string().contains("`cap`"));
}

mod other {
    #[derive(baml_schema::BamlSchema, Debug, PartialEq)]
    pub struct Tree {
        pub next: Option<Box<Tree>>,
        pub flag: bool,
    }

    #[derive(schemars::JsonSchema, serde::Deserialize, serde::Serialize)]
    #[schemars(rename = "Tree")]
    pub struct Plain(pub String);
}

/// It has three different types called `Tree`, and refers to itself.
#[derive(JsonSchema, Deserialize, Serialize)]
struct Host {
    ours: Mcp<Tree>,
    again: Vec<Mcp<Tree>>,
    namesake: Option<Mcp<other::Tree>>,
    plain: other::Plain,
    host: Option<Box<Host>>,
}

#[test]
fn recursive_bridges_nest_inside_a_schemars_type() {
    let host = |size: u8, flag: Value| {
        let tree = json!({"size": 1, "kids": [{"size": size, "kids": []}]});
        let namesake = json!({"next": {"flag": flag}, "flag": true});
        json!({"ours": tree, "again": [tree], "namesake": namesake, "plain": "text", "host": null})
    };
    let good = host(1, json!(false));
    assert_eq!(to_value(from_value::<Host>(good.clone()).unwrap()).unwrap(), good);
    let settings = SchemaSettings::draft2020_12;
    let elsewhere = settings().with(|settings| settings.definitions_path = "#/components/schemas/".into());
    let inline = settings().with(|settings| settings.inline_subschemas = true);
    for settings in [settings(), settings().for_serialize(), elsewhere, inline] {
        let schema = settings.into_generator().into_root_schema_for::<Host>().to_value();
        assert!(admits(&schema, &good), "{schema}");
        for bad in [host(0, json!(false)), host(1, json!("no"))] {
            assert!(!admits(&schema, &bad) && from_value::<Host>(bad).is_err(), "{schema}");
        }
    }
    assert_eq!(keys(&schema_for!(Host).as_value()["$defs"]), ["Mcp_Tree", "Mcp2_Tree", "Tree"]);
}

#[test]
fn a_recursive_bridge_at_the_root_keeps_its_consumers_rules() {
    let mut generated = schema_for!(OpenAi<Tree>);
    generated.remove("$schema");
    generated.remove("title");
    assert_eq!(rules::breaches(generated.as_value(), Dialect::OpenAi), [""; 0]);
}

#[test]
#[should_panic(expected = "`Tree` is recursive, and Anthropic takes no recursive schema")]
fn schemars_panics_with_the_codecs_error() {
    let _ = schema_for!(Anthropic<Tree>);
}
