//! Constants and enum values, which consumers drop or refuse in some forms.

use super::{CONSUMERS, admits, codec, faults, lawful, schema, travels_as};
use baml_schema::BamlSchema;
use baml_schema::Dialect::{self, Anthropic, Gemini, Mcp, OpenAi};
use serde_json::{Value, json};

fn value<T: BamlSchema>(dialect: Dialect) -> Value {
    schema::<T>(dialect)["properties"]["value"].take()
}

#[test]
fn an_mcp_tag_is_an_enum_of_one_value() {
    #[derive(BamlSchema)]
    #[baml(tag = "op")]
    enum Command {
        Start,
        Stop,
    }
    let tag = &value::<Command>(Mcp)["anyOf"][1]["properties"]["op"];
    assert_eq!(*tag, json!({"type": "string", "enum": ["Stop"]}));
}

#[test]
fn an_mcp_constant_that_is_no_string_is_in_no_enum() {
    #[derive(BamlSchema)]
    struct Terms {
        #[baml(constraint = "this == 7")]
        version: u8,
        #[baml(constraint = "this == 0.5")]
        share: f64,
        #[baml(constraint = "this")]
        agreed: bool,
    }
    let expected = json!({
        "version": {"type": "integer", "minimum": 7, "maximum": 7},
        "share": {"type": "number", "minimum": 0.5, "maximum": 0.5},
        "agreed": {"type": "boolean", "description": "const: true"},
    });
    assert_eq!(schema::<Terms>(Mcp)["properties"], expected);
    let wrong = json!({"version": 8, "share": 1, "agreed": false});
    assert_eq!(faults::<Terms>(Mcp, wrong), ["/version", "/share", "/agreed"]);

    #[derive(BamlSchema)]
    #[baml(constraint = "this == 300")]
    struct Impossible(u8);
    assert!(!admits(&value::<Impossible>(Mcp), &json!(300)));
}

#[test]
fn openai_reads_a_value_that_needs_an_escape_in_the_description() {
    #[derive(BamlSchema, Debug, PartialEq)]
    enum Size {
        #[baml(alias = "12\"")]
        Small,
        /// For two.
        #[baml(alias = "very\nlarge")]
        Large,
    }
    let description = "- \"very\\nlarge\": For two.\n\nenum: [\"12\\\"\",\"very\\nlarge\"]";
    assert_eq!(value::<Size>(OpenAi), json!({"type": "string", "description": description}));
    assert_eq!(value::<Size>(Anthropic)["enum"], json!(["12\"", "very\nlarge"]));
    travels_as(OpenAi, &Size::Small, json!({"value": "12\""}));
    assert_eq!(faults::<Size>(OpenAi, json!({"value": "12"})), ["/value"]);

    #[derive(BamlSchema)]
    #[baml(constraint = r"this == 'a\tb'")]
    struct Fixed(String);
    assert_eq!(value::<Fixed>(OpenAi), json!({"type": "string", "description": r#"const: "a\tb""#}));
}

#[test]
fn gemini_reads_an_empty_value_in_the_description() {
    #[derive(BamlSchema, Debug, PartialEq)]
    #[baml(tag = "kind")]
    enum Unit {
        #[baml(alias = "")]
        Bare,
        Metre,
    }
    let tag = &value::<Unit>(Gemini)["anyOf"][0]["properties"]["kind"];
    assert_eq!(*tag, json!({"type": "string", "description": r#"const: """#}));
    travels_as(Gemini, &Unit::Bare, json!({"value": {"kind": ""}}));
    assert_eq!(faults::<Unit>(Gemini, json!({"value": {"kind": "Mile"}})), ["/value/kind"]);
}

#[test]
fn a_bound_list_is_held_to_the_same_rules() {
    #[derive(BamlSchema)]
    #[baml(refs(quotes = "Vec<String>"))]
    struct Citation {
        #[baml(constraint = "this in quotes")]
        quote: String,
    }
    for (refuser, odd) in [(OpenAi, "a \"b\""), (OpenAi, "a\r\nb"), (OpenAi, "a\\b"), (Gemini, "")] {
        for dialect in CONSUMERS {
            let codec = codec::<Citation>(dialect).bind("quotes", ["plain", odd]);
            let listed = json!(["plain", odd]);
            let expected = if dialect == refuser {
                json!({"type": "string", "description": format!("enum: {listed}")})
            } else {
                json!({"type": "string", "enum": listed})
            };
            assert_eq!(lawful(codec.json_schema(), dialect)["properties"]["quote"], expected);
            assert!(codec.decode_value(&json!({"quote": odd})).is_ok());
            assert!(codec.decode_value(&json!({"quote": "other"})).is_err());
        }
    }
}
