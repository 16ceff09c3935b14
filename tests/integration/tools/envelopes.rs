//! Where each API has a tool's schema, and that of structured output.

use super::APIS;
use baml_schema::tools::{Api, Tools};
use baml_schema::{BamlSchema, Codec, Dialect, ErrorKind};
use serde_json::{Value, json};

/// A place.
#[derive(BamlSchema)]
struct Place {
    city: String,
}

#[derive(BamlSchema)]
enum Travel {
    Visit(Place),
}

fn schema() -> Value {
    let city = json!({"city": {"type": "string"}});
    json!({"type": "object", "properties": city, "required": ["city"], "additionalProperties": false})
}

#[test]
fn tools() {
    let (name, about, schema) = ("Visit", "A place.", schema());
    let function = json!({"name": name, "description": about, "parameters": schema, "strict": true});
    let expected = [
        json!({"type": "function", "function": function}),
        json!({"type": "function", "name": name, "description": about, "parameters": schema, "strict": true}),
        json!({"name": name, "description": about, "input_schema": schema, "strict": true}),
        json!({"functionDeclarations": [{"name": name, "description": about, "parametersJsonSchema": schema}]}),
        json!({"toolSpec": {"name": name, "description": about, "inputSchema": {"json": schema}, "strict": true}}),
        json!({"type": "function", "function": {"name": name, "description": about, "parameters": schema}}),
        json!({"name": name, "description": about, "inputSchema": {
            "type": "object", "properties": schema["properties"], "required": ["city"],
        }}),
    ];
    for (api, expected) in APIS.into_iter().zip(expected) {
        assert_eq!(Tools::<Travel>::new(api).definitions(), Ok(json!([expected])), "{api:?}");
    }
    let older = Codec::<Travel>::new().api(Api::Gemini).dialect(Dialect::GeminiOpenApi).tools().definitions().unwrap();
    assert_eq!(older[0]["functionDeclarations"][0]["parameters"]["required"], json!(["city"]));
}

#[test]
fn response_formats() {
    let (name, about, mut schema) = ("Place", "A place.", schema());
    schema["description"] = about.into();
    let format = |api| Codec::<Place>::new().api(api).response_format();
    for (api, expected) in [
        (
            Api::OpenAiChat,
            json!({"response_format": {"type": "json_schema", "json_schema": {
                "name": name, "description": about, "schema": schema, "strict": true,
            }}}),
        ),
        (
            Api::OpenAiResponses,
            json!({"text": {"format": {
                "type": "json_schema", "name": name, "description": about, "schema": schema, "strict": true,
            }}}),
        ),
        (Api::Anthropic, json!({"output_config": {"format": {"type": "json_schema", "schema": schema}}})),
        (
            Api::Gemini,
            json!({"generationConfig": {"responseMimeType": "application/json", "responseJsonSchema": schema}}),
        ),
        (Api::Ollama, json!({"format": schema})),
    ] {
        assert_eq!(format(api), Ok(expected), "{api:?}");
    }
    let bedrock = &format(Api::Bedrock).unwrap()["outputConfig"]["textFormat"]["structure"]["jsonSchema"];
    assert_eq!(serde_json::from_str::<Value>(bedrock["schema"].as_str().unwrap()).unwrap(), schema);
    for unsupported in [format(Api::Mcp), Codec::<Place>::new().response_format()] {
        assert_eq!(unsupported.unwrap_err().kind(), ErrorKind::Unsupported);
    }
}

#[test]
fn a_later_dialect_overrides_that_of_the_api() {
    let codec = Codec::<Vec<i32>>::new().api(Api::OpenAiChat);
    let root =
        |codec: Codec<_>| codec.response_format().unwrap()["response_format"]["json_schema"]["schema"]["type"].clone();
    assert_eq!(root(codec.clone()), "object");
    assert_eq!(root(codec.dialect(Dialect::Grammar)), "array");
}

#[test]
fn prepare_gives_the_errors_that_need_no_input() {
    #[derive(BamlSchema)]
    #[baml(refs(most = "u8"))]
    struct Tree {
        #[baml(constraint("this|length <= most"))]
        children: Vec<Tree>,
    }
    let codec = Codec::<Tree>::new();
    assert_eq!(codec.prepare().unwrap_err().kind(), ErrorKind::Unbound);
    let codec = codec.bind("most", 3u8);
    assert_eq!(codec.prepare(), Ok(()));
    assert_eq!(codec.api(Api::Anthropic).prepare().unwrap_err().kind(), ErrorKind::Unsupported);
}
