//! Tool calls: envelopes, sets of tools, and arguments.

mod arguments;
mod envelopes;
mod requests;
mod sets;

use baml_schema::BamlSchema;
use baml_schema::dynamic::DynType;
use baml_schema::tools::Api;
use serde_json::Value;

const APIS: [Api; 7] =
    [Api::OpenAiChat, Api::OpenAiResponses, Api::Anthropic, Api::Gemini, Api::Bedrock, Api::Ollama, Api::Mcp];

/// Searches the notes.
#[derive(BamlSchema, Debug, PartialEq)]
struct Search {
    query: String,
    #[baml(default = 10, constraint("this <= 50"))]
    limit: u8,
    #[baml(default)]
    tags: Vec<String>,
    exact: Option<bool>,
}

#[derive(BamlSchema, Debug, PartialEq)]
#[baml(rename_all = "snake_case")]
enum Tool {
    Search(Search),
    /// Reads one file.
    ReadFile {
        path: String,
    },
    /// The current time.
    Now,
}

#[track_caller]
fn import(schema: Value) -> DynType {
    DynType::from_json_schema(&schema).unwrap()
}
