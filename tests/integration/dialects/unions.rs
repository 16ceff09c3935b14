//! Unions of objects: what stands beside `anyOf`, and which key each member begins with.

use super::{CONSUMERS, admits, keys, schema, subschemas, travels_as};
use baml_schema::BamlSchema;
use baml_schema::Dialect::{self, Anthropic, Gemini, Mcp, Neutral, OpenAi};
use serde_json::{Value, json};

#[derive(BamlSchema, Debug, PartialEq)]
#[baml(tag = "kind")]
enum Shape {
    Circle { radius: u8 },
    Point,
}

#[derive(BamlSchema, Debug, PartialEq)]
enum Paint {
    Grey(u8),
    Named(String),
}

#[derive(BamlSchema, Debug, PartialEq)]
struct Item<T> {
    id: u8,
    #[baml(flatten)]
    rest: T,
}

/// The keys of each member of the root's union, with spaces between them.
fn members<T: BamlSchema>(dialect: Dialect) -> Vec<String> {
    let schema = schema::<T>(dialect);
    let union = if dialect == Neutral { &schema } else { &schema["properties"]["value"] };
    union["anyOf"].as_array().unwrap().iter().map(|member| keys(&member["properties"]).join(" ")).collect()
}

#[test]
fn a_flattened_enums_tag_comes_first() {
    for dialect in CONSUMERS {
        assert_eq!(members::<Item<Shape>>(dialect), ["kind id radius", "kind id"]);
        assert_eq!(members::<Item<Paint>>(dialect), ["Grey id", "Named id"]);
        let point = Item { id: 1, rest: Shape::Point };
        travels_as(dialect, &point, json!({"value": {"kind": "Point", "id": 1}}));
    }
    assert_eq!(members::<Item<Shape>>(Neutral), ["id kind radius", "id kind"]);
}

#[test]
fn an_inner_tag_comes_first_where_the_outer_one_is_shared() {
    #[derive(BamlSchema)]
    #[baml(tag = "op")]
    enum Command {
        Draw(Shape),
        Clear,
    }
    for dialect in CONSUMERS {
        assert_eq!(members::<Command>(dialect), ["kind op radius", "kind op", "op"]);
    }
}

#[test]
fn a_constant_field_serves_as_a_tag() {
    #[derive(BamlSchema)]
    #[baml(untagged)]
    enum Message {
        Ask {
            text: String,
            #[baml(constraint = "this == 'ask'")]
            role: String,
        },
        Tell {
            text: String,
            #[baml(constraint = "this == 'tell'")]
            role: String,
        },
    }
    for dialect in CONSUMERS {
        assert_eq!(members::<Message>(dialect), ["role text", "role text"]);
    }
}

#[test]
fn only_openai_has_an_ordinary_field_moved() {
    #[derive(BamlSchema)]
    #[baml(untagged)]
    enum Lookup {
        ByName { reason: String, name: String },
        ById { reason: String, id: u8 },
        All { reason: String },
    }
    assert_eq!(members::<Lookup>(OpenAi), ["name reason", "id reason", "reason"]);
    for dialect in [Mcp, Anthropic, Gemini] {
        assert_eq!(members::<Lookup>(dialect), ["reason name", "reason id", "reason"]);
    }
}

#[test]
fn an_mcp_schema_still_fits_when_a_client_closes_every_object() {
    #[derive(BamlSchema)]
    struct Layer {
        below: Vec<Layer>,
    }
    #[derive(BamlSchema)]
    #[baml(untagged)]
    enum Samples {
        Flags(Vec<bool>),
        Words(Vec<String>),
    }
    #[derive(BamlSchema)]
    struct Draw {
        shape: Shape,
        layer: Layer,
        samples: Samples,
    }
    let original = schema::<Draw>(Mcp);
    let mut closed = original.clone();
    for (path, _) in subschemas(&original).into_iter().filter(|(_, node)| node["type"] == "object") {
        closed.pointer_mut(&path).unwrap()["additionalProperties"] = Value::Bool(false);
    }
    let call = json!({"shape": {"kind": "Point"}, "layer": {"below": []}, "samples": ["a"]});
    assert!(admits(&closed, &call), "{closed}");
    assert_eq!(keys(&original["properties"]["samples"]), ["anyOf"]);
}
