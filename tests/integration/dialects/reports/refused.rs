//! A provider or a client refused the schema.

use crate::dialects::{CONSUMERS, STRICT, admits, codec, faults, schema, subschemas, travels_as};
use baml_schema::BamlSchema;
use baml_schema::Dialect::{Anthropic, Gemini, Mcp, Neutral, OpenAi};
use serde_json::{Value, json};
use std::collections::{HashMap, HashSet};

#[derive(BamlSchema, Debug, PartialEq)]
struct Row {
    text: String,
}

#[derive(BamlSchema, Debug, PartialEq)]
enum Level {
    Low,
    High,
}

/// Muvon/octocode#66
#[test]
fn r01_every_object_is_closed() {
    #[derive(BamlSchema)]
    enum Entry {
        One(Row),
        Group { entries: Option<Vec<Row>> },
    }
    #[derive(BamlSchema)]
    struct Batch {
        rows: Vec<Row>,
        entry: Entry,
    }
    for dialect in STRICT {
        let schema = schema::<Batch>(dialect);
        let objects = subschemas(&schema).into_iter().filter(|(_, node)| node["type"] == "object");
        assert_eq!(objects.map(|(_, node)| &node["additionalProperties"]).collect::<Vec<_>>(), [false; 7]);
    }
}

/// 0xPlaygrounds/rig#1089
#[test]
fn r02_openai_requires_every_field_and_null_asks_for_the_default() {
    #[derive(BamlSchema, Debug, PartialEq)]
    struct Query {
        text: String,
        lang: Option<String>,
        #[serde(default)]
        page: u32,
    }
    let (schema, document) = (schema::<Query>(OpenAi), json!({"text": "a", "lang": null, "page": null}));
    assert_eq!(schema["required"], json!(["text", "lang", "page"]));
    assert!(admits(&schema, &document));
    assert_eq!(codec(OpenAi).decode_value(&document), Ok(Query { text: "a".into(), lang: None, page: 0 }));
}

/// GREsau/schemars#473
#[test]
fn r03_a_description_is_kept_and_is_not_beside_a_ref() {
    #[derive(BamlSchema)]
    struct Job {
        /// how urgent
        prio: Level,
    }
    #[derive(BamlSchema)]
    struct Step {
        /// the others
        others: Vec<Step>,
    }
    #[derive(BamlSchema)]
    struct Plan {
        /// where to begin
        first: Step,
    }
    for dialect in CONSUMERS {
        let expected = json!({"type": "string", "enum": ["Low", "High"], "description": "how urgent"});
        assert_eq!(schema::<Job>(dialect)["properties"]["prio"], expected);
    }
    for dialect in [OpenAi, Gemini] {
        let expected = json!({"anyOf": [{"$ref": "#/$defs/Step"}], "description": "where to begin"});
        assert_eq!(schema::<Plan>(dialect)["properties"]["first"], expected);
    }
}

/// 0xPlaygrounds/rig#1120
#[test]
fn r04_no_enum_is_a_one_of() {
    #[derive(BamlSchema)]
    enum Side {
        /// we pay
        Buy,
        /// we get paid
        Sell,
    }
    #[derive(BamlSchema)]
    enum Price {
        Market,
        Limit(f64),
    }
    for dialect in CONSUMERS {
        let description = "- Buy: we pay\n- Sell: we get paid";
        let expected = json!({"type": "string", "enum": ["Buy", "Sell"], "description": description});
        assert_eq!(schema::<Side>(dialect)["properties"]["value"], expected);
        assert_eq!(schema::<Price>(dialect)["properties"]["value"]["anyOf"].as_array().unwrap().len(), 2);
    }
}

/// yvgude/lean-ctx#1346
#[test]
fn r05_the_root_is_always_an_object() {
    #[derive(BamlSchema, Debug, PartialEq)]
    #[serde(tag = "op")]
    enum Command {
        Get { id: u32 },
        Clear,
    }
    for dialect in CONSUMERS {
        travels_as(dialect, &Command::Get { id: 1 }, json!({"value": {"op": "Get", "id": 1}}));
        travels_as(dialect, &vec![Row { text: "a".into() }], json!({"value": [{"text": "a"}]}));
    }
}

/// GREsau/schemars#494
#[test]
fn r06_json_is_never_a_boolean_schema() {
    #[derive(BamlSchema, Debug, PartialEq)]
    struct Call {
        args: Value,
        more: Vec<Value>,
    }
    let call = Call { args: json!({"a": 1}), more: vec![json!("b")] };
    assert_eq!(schema::<Call>(Mcp)["properties"], json!({"args": {}, "more": {"type": "array", "items": {}}}));
    travels_as(Mcp, &call, json!({"args": {"a": 1}, "more": ["b"]}));
    for dialect in STRICT {
        travels_as(dialect, &call, json!({"args": r#"{"a":1}"#, "more": [r#""b""#]}));
    }
}

/// GREsau/schemars#43
#[test]
fn r07_a_number_has_no_format() {
    #[derive(BamlSchema)]
    struct Page {
        limit: usize,
        offset: u32,
        weight: f32,
    }
    for dialect in CONSUMERS.into_iter().chain([Neutral]) {
        assert!(!schema::<Page>(dialect).to_string().contains("format"));
    }
}

/// RevenueCat/ai-toolkit#26
#[test]
fn r08_bounds_from_a_64_bit_width_are_left_to_the_decoder() {
    #[derive(BamlSchema)]
    struct Pay {
        micros: i64,
        id: u64,
    }
    for dialect in CONSUMERS {
        let mut id = json!({"type": "integer", "minimum": 0});
        if dialect == Anthropic {
            id = json!({"type": "integer", "description": "minimum: 0"});
        }
        assert_eq!(schema::<Pay>(dialect)["properties"], json!({"micros": {"type": "integer"}, "id": id}));
        assert_eq!(faults::<Pay>(dialect, json!({"micros": u64::MAX, "id": -1})), ["/micros", "/id"]);
    }
}

/// Lazarus-AI/clearwing#50
#[test]
fn r09_a_refused_bound_is_described_and_enforced() {
    #[derive(BamlSchema)]
    struct Sizes {
        n: u32,
        #[baml(constraint = "this > 0")]
        k: i32,
    }
    let k = |dialect| schema::<Sizes>(dialect)["properties"]["k"].take();
    assert_eq!(k(Gemini), json!({"type": "integer", "minimum": 1, "maximum": i32::MAX}));
    assert_eq!(k(Anthropic), json!({"type": "integer", "description": "minimum: 1"}));
    assert_eq!(faults::<Sizes>(Anthropic, json!({"n": -1, "k": 0})), ["/n", "/k"]);
}

/// modelcontextprotocol/rust-sdk#135
#[test]
fn r10_an_optional_parameter_has_one_type() {
    #[derive(BamlSchema, Debug, PartialEq)]
    struct Find {
        cursor: Option<String>,
    }
    let expected = json!({"type": "object", "properties": {"cursor": {"type": "string"}}, "required": []});
    assert_eq!(schema::<Find>(Mcp), expected);
    travels_as(Mcp, &Find { cursor: None }, json!({}));
    assert_eq!(codec(Mcp).decode(r#"{"cursor": null}"#), Ok(Find { cursor: None }));
}

/// BerriAI/litellm#37881
#[test]
fn r11_a_nullable_enum_has_no_type_list() {
    #[derive(BamlSchema)]
    struct Rating {
        level: Option<Level>,
        done: bool,
    }
    for dialect in STRICT {
        let expected = json!({"anyOf": [{"type": "string", "enum": ["Low", "High"]}, {"type": "null"}]});
        assert_eq!(schema::<Rating>(dialect)["properties"]["level"], expected);
    }
}

/// 0xPlaygrounds/rig#592
#[test]
fn r12_each_parameter_shows_its_type() {
    #[derive(BamlSchema)]
    enum Target {
        File(String),
        Line(u32),
    }
    #[derive(BamlSchema)]
    #[baml(untagged)]
    enum Mode {
        Known(Level),
        Custom(String),
    }
    #[derive(BamlSchema)]
    struct Save {
        meta: Option<Row>,
        rows: Vec<Row>,
        target: Target,
        mode: Mode,
    }
    let save = schema::<Save>(Mcp);
    let types = ["/meta/type", "/rows/type", "/rows/items/type", "/target/anyOf/0/type", "/mode/type"];
    assert_eq!(
        types.map(|path| save["properties"].pointer(path).unwrap()),
        ["object", "array", "object", "object", "string"]
    );
    for dialect in CONSUMERS {
        assert!(!schema::<Save>(dialect).to_string().contains("$ref"));
    }
}

/// clifton/rstructor#58
#[test]
fn r13_a_map_keeps_its_data() {
    #[derive(BamlSchema, Debug, PartialEq)]
    struct Stock {
        counts: HashMap<String, u32>,
    }
    let (stock, entry) = (Stock { counts: [("figs".to_owned(), 2)].into() }, json!({"key": "figs", "value": 2}));
    for dialect in [OpenAi, Anthropic] {
        travels_as(dialect, &stock, json!({"counts": [entry]}));
        assert!(faults::<Stock>(dialect, json!({"counts": [entry, entry]}))[0].starts_with("/counts/1"));
    }
    travels_as(Gemini, &stock, json!({"counts": {"figs": 2}}));
}

/// microsoft/vscode#244467
#[test]
fn r14_every_array_has_items() {
    #[derive(BamlSchema, Debug, PartialEq)]
    struct Geo {
        at: (f64, f64),
        pair: (String, u8),
        tags: HashSet<String>,
    }
    let geo = Geo { at: (0.5, 1.5), pair: ("a".into(), 1), tags: ["t".to_owned()].into() };
    for dialect in CONSUMERS {
        let pair = if matches!(dialect, Mcp | Gemini) { json!(["a", 1]) } else { json!({"0": "a", "1": 1}) };
        travels_as(dialect, &geo, json!({"at": [0.5, 1.5], "pair": pair, "tags": ["t"]}));
        assert_eq!(faults::<Geo>(dialect, json!({"at": [0.5], "pair": pair, "tags": ["t", "t"]})), ["/at", "/tags/1"]);
    }
    let at = json!({"type": "array", "items": {"type": "number"}, "minItems": 2, "maxItems": 2});
    assert_eq!(schema::<Geo>(OpenAi)["properties"]["at"], at);
}

/// modelcontextprotocol/rust-sdk#303
#[test]
fn r15_a_tool_without_arguments_has_properties() {
    #[derive(BamlSchema)]
    struct Ping {}
    for dialect in CONSUMERS {
        let expected = json!({"type": "object", "properties": {}, "required": [], "additionalProperties": false});
        assert_eq!(schema::<Ping>(dialect), expected);
    }
}

/// google-gemini/gemini-cli#14970
#[test]
fn r16_no_schema_names_its_metaschema() {
    for dialect in CONSUMERS.into_iter().chain([Neutral]) {
        assert_eq!(schema::<Row>(dialect).get("$schema"), None);
    }
}
