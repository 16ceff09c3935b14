//! Types that other libraries could not describe, or described badly.

use crate::dialects::{CONSUMERS, admits, codec, keys, refusal, schema, travels_as};
use baml_schema::Dialect::{Anthropic, Gemini, Mcp, Neutral, OpenAi};
use baml_schema::{BamlSchema, ErrorKind};
use serde_json::json;
use std::collections::BTreeMap;
use std::net::Ipv4Addr;

/// juhaku/utoipa#1134
#[test]
fn r26_recursion_needs_no_annotation() {
    #[derive(BamlSchema, Debug, PartialEq)]
    struct Dir {
        files: Vec<File>,
    }
    #[derive(BamlSchema, Debug, PartialEq)]
    struct File {
        link: Option<Box<Dir>>,
    }
    let dir = Dir { files: vec![File { link: Some(Box::new(Dir { files: Vec::new() })) }] };
    let document = json!({"files": [{"link": {"files": []}}]});
    for dialect in [Neutral, Mcp, OpenAi, Gemini] {
        travels_as(dialect, &dir, document.clone());
        assert_eq!(
            codec::<Dir>(dialect).max_depth(3).decode(&document.to_string()).unwrap_err().kind(),
            ErrorKind::Limit
        );
    }
    assert_eq!(schema::<Dir>(Gemini)["$defs"]["File"]["required"], json!([]));
    let (path, message) = refusal::<Dir>(Anthropic);
    assert_eq!(path, "/files/*/link");
    assert!(message.starts_with("`Dir` is recursive") && message.contains("flat list"), "{message}");
}

mod db {
    #[derive(baml_schema::BamlSchema)]
    pub struct Config {
        url: String,
    }
}

mod web {
    #[derive(baml_schema::BamlSchema)]
    pub struct Config {
        port: u16,
    }
}

/// GREsau/schemars#177
#[test]
fn r27_namesakes_and_generic_instances_stay_apart() {
    #[derive(BamlSchema)]
    struct Page<T> {
        items: Vec<T>,
    }
    #[derive(BamlSchema)]
    struct All {
        a: db::Config,
        b: web::Config,
        p: Page<bool>,
        q: Page<String>,
    }
    assert_eq!(keys(&schema::<All>(Neutral)["$defs"]), ["Config", "Config_2", "Page_bool", "Page_string"]);
    let good = json!({"a": {"url": "u"}, "b": {"port": 1}, "p": {"items": [true]}, "q": {"items": ["s"]}});
    for dialect in CONSUMERS.into_iter().chain([Neutral]) {
        let schema = schema::<All>(dialect);
        assert!(admits(&schema, &good));
        for (key, namesake) in [("b", "a"), ("q", "p")] {
            let mut swapped = good.clone();
            swapped[key] = good[namesake].clone();
            assert!(!admits(&schema, &swapped));
        }
    }
}

/// GREsau/okapi#128. An integer key is a compile error, which the UI tests show.
#[test]
fn r28_a_maps_keys_keep_their_type() {
    #[derive(BamlSchema, Debug, PartialEq, Eq, PartialOrd, Ord)]
    enum Day {
        /// The first.
        Mon,
        Tue,
    }
    #[derive(BamlSchema, Debug, PartialEq)]
    struct Visits {
        by_day: BTreeMap<Day, u32>,
    }
    for dialect in CONSUMERS.into_iter().chain([Neutral]) {
        let on = |day: &str| match dialect {
            OpenAi | Anthropic => json!({"by_day": [{"key": day, "value": 2}]}),
            _ => json!({"by_day": {day: 2}}),
        };
        travels_as(dialect, &Visits { by_day: [(Day::Tue, 2)].into() }, on("Tue"));
        assert!(!admits(&schema::<Visits>(dialect), &on("Sun")));
        assert!(schema::<Visits>(dialect).to_string().contains("- Mon: The first."));
    }
    assert_eq!(keys(&schema::<Visits>(Gemini)["properties"]["by_day"]["properties"]), ["Mon", "Tue"]);
}

/// GREsau/schemars#218. The features for other crates' types have tests of their own.
#[test]
fn r29_a_foreign_type_has_a_format_or_a_stand_in() {
    #[derive(BamlSchema, Debug, PartialEq)]
    struct Log {
        host: Ipv4Addr,
        #[baml(via_str, format = "ipv4")]
        peer: Ipv4Addr,
    }
    let log = Log { host: Ipv4Addr::LOCALHOST, peer: Ipv4Addr::BROADCAST };
    for dialect in CONSUMERS {
        travels_as(dialect, &log, json!({"host": "127.0.0.1", "peer": "255.255.255.255"}));
        let (key, text) = if dialect == Gemini { ("description", "format: ipv4") } else { ("format", "ipv4") };
        let properties = &schema::<Log>(dialect)["properties"];
        assert_eq!([&properties["host"][key], &properties["peer"][key]], [text; 2]);
    }
}

/// GREsau/schemars#32
#[test]
fn r30_the_model_reads_fields_in_order_and_without_rustdoc_links() {
    #[derive(BamlSchema)]
    struct Verdict {
        /// See [`crate::Rules`].
        reasoning: String,
        label: bool,
    }
    for dialect in CONSUMERS {
        let properties = &schema::<Verdict>(dialect)["properties"];
        assert_eq!(keys(properties), ["reasoning", "label"]);
        assert_eq!(properties["reasoning"]["description"], "See `crate::Rules`.");
    }
}
