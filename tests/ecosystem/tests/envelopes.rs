//! The envelopes, against the request types of async-openai and rmcp. Those ignore a key that they do not know, so each
//! envelope must also come back whole.

use async_openai::types::chat::{ChatCompletionTools, CreateChatCompletionRequest, ResponseFormat};
use async_openai::types::responses::{self, CreateResponse, TextResponseFormatConfiguration};
use baml_schema::dynamic::DynType;
use baml_schema::tools::{Api, Tools};
use baml_schema::{BamlSchema, Codec, Dialect};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Value, json};
use std::collections::BTreeMap;

/// What to look for.
#[derive(BamlSchema)]
struct Query {
    text: String,
    #[baml(constraint = "this <= 50")]
    limit: Option<u8>,
    filters: BTreeMap<String, String>,
}

#[derive(BamlSchema)]
#[baml(rename_all = "snake_case")]
enum Tool {
    /// Searches the notes.
    Search(Query),
    Now,
}

/// The last is too deep for OpenAI's strict mode.
fn tools(api: Api) -> Tools<Tool> {
    let holding = |inner| json!({"type": "object", "properties": {"inner": inner}, "required": ["inner"]});
    let nested = |levels| (0..levels).fold(json!({"type": "string"}), |inner, _| holding(inner));
    let import = |levels| DynType::from_json_schema(&nested(levels)).unwrap();
    Tools::new(api).external("files.read", "Reads a file.", &import(1)).external("deep", "", &import(12))
}

#[track_caller]
fn round_trip<T: Serialize + DeserializeOwned>(json: &Value) -> T {
    let typed = serde_json::from_value(json.clone()).unwrap();
    assert_eq!(&json!(typed), json);
    typed
}

#[track_caller]
fn chat_request(mut members: Value) -> CreateChatCompletionRequest {
    members["model"] = "any".into();
    members["messages"] = json!([{"role": "user", "content": "Hello."}]);
    round_trip(&members)
}

#[track_caller]
fn responses_request(mut members: Value) -> CreateResponse {
    members["input"] = "Hello.".into();
    round_trip(&members)
}

#[test]
fn tools_for_chat_completions() {
    let tools = tools(Api::OpenAiChat);
    let request = chat_request(json!({"tools": tools.definitions().unwrap()}));
    let flags = request.tools.iter().flatten().map(|tool| {
        let ChatCompletionTools::Function(tool) = tool else { panic!("{tool:?} is no function") };
        assert_eq!(json!(tool.function.parameters)["type"], "object");
        (&*tool.function.name, tool.function.strict)
    });
    let expected = [("search", Some(true)), ("now", Some(true)), ("files_read", Some(true)), ("deep", None)];
    assert_eq!(Vec::from_iter(flags), expected);
    assert_eq!(Vec::from_iter(tools.not_strict().into_iter().map(|(name, _)| name)), ["deep"]);
}

#[test]
fn tools_for_responses() {
    let request = responses_request(json!({"tools": tools(Api::OpenAiResponses).definitions().unwrap()}));
    let flags = request.tools.iter().flatten().map(|tool| {
        let responses::Tool::Function(tool) = tool else { panic!("{tool:?} is no function") };
        assert_eq!(json!(tool.parameters)["type"], "object");
        (&*tool.name, tool.strict)
    });
    let expected = [("search", Some(true)), ("now", Some(true)), ("files_read", Some(true)), ("deep", Some(false))];
    assert_eq!(Vec::from_iter(flags), expected);
}

#[test]
fn response_formats() {
    for (dialect, strict) in [(Dialect::OpenAi, true), (Dialect::OpenAiBasic, true), (Dialect::Neutral, false)] {
        let codec = |api| Codec::<Query>::new().api(api).dialect(dialect);
        let chat = chat_request(codec(Api::OpenAiChat).response_format().unwrap());
        let Some(ResponseFormat::JsonSchema { json_schema: for_chat }) = chat.response_format else {
            panic!("{chat:?}")
        };
        let text = responses_request(codec(Api::OpenAiResponses).response_format().unwrap()).text.unwrap();
        let TextResponseFormatConfiguration::JsonSchema(for_responses) = text.format else { panic!("{text:?}") };
        for format in [for_chat, for_responses] {
            assert_eq!((&*format.name, format.strict), ("Query", Some(strict)));
            assert_eq!(format.schema, Codec::<Query>::new().dialect(dialect).json_schema().unwrap());
        }
    }
}

#[test]
fn tools_for_mcp() {
    let listed: Vec<rmcp::model::Tool> = round_trip(&tools(Api::Mcp).definitions().unwrap());
    assert_eq!(
        Vec::from_iter(listed.iter().map(|tool| (&*tool.name, tool.description.as_deref()))),
        [("search", Some("Searches the notes.")), ("now", None), ("files.read", Some("Reads a file.")), ("deep", None)]
    );
    assert!(listed.iter().all(|tool| tool.input_schema["type"] == "object"));
    assert_eq!(listed[0].input_schema["required"], json!(["text", "filters"]));
}
