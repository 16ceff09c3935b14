//! The envelopes that providers' requests put around a schema.
//!
//! Sources: the request types of the SDKs openai 3.76.1, anthropic 2.25.0, google-genai 3.12.0, botocore 1.45.8 and
//! ollama 0.6.5, and version 2026-07-28 of MCP's schema.

use crate::schema::dialect::Dialect;
use serde_json::{Value, json};

/// A service's request format: where the schema of a tool or of structured output goes.
///
/// Each has a [`Dialect`] that goes with it. A server that only copies an API's format may need another, such as
/// [`Dialect::Grammar`] for llama.cpp behind `OpenAiChat`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Api {
    /// OpenAI's chat completions, and the many servers that copy them.
    OpenAiChat,
    /// OpenAI's responses.
    OpenAiResponses,
    /// Anthropic's messages.
    Anthropic,
    /// Gemini's `generateContent`.
    Gemini,
    /// Amazon Bedrock's Converse.
    Bedrock,
    /// Ollama's own `/api/chat`.
    Ollama,
    /// An MCP server's list of tools. It has no structured output.
    Mcp,
}

/// A schema, and what an envelope says of it.
pub(super) struct Described<'a> {
    pub name: &'a str,
    /// Empty if there is none.
    pub description: &'a str,
    pub schema: Value,
    pub dialect: Dialect,
    pub is_strict: bool,
}

impl Api {
    pub(super) fn dialect(self) -> Dialect {
        match self {
            Api::OpenAiChat | Api::OpenAiResponses => Dialect::OpenAi,
            Api::Anthropic | Api::Bedrock => Dialect::Anthropic,
            Api::Gemini => Dialect::Gemini,
            Api::Ollama => Dialect::Grammar,
            Api::Mcp => Dialect::Mcp,
        }
    }

    pub(super) fn has_strict(self) -> bool {
        !matches!(self, Api::Gemini | Api::Ollama | Api::Mcp)
    }

    /// `None` where none is published. OpenAI states its limit for chat completions, and it is safe for responses.
    pub(super) fn max_tools(self) -> Option<usize> {
        match self {
            Api::OpenAiChat | Api::OpenAiResponses => Some(128),
            Api::Gemini => Some(512),
            Api::Anthropic | Api::Bedrock | Api::Ollama | Api::Mcp => None,
        }
    }

    /// The nearest name that the API takes for a tool, with room for `suffix` at its end.
    pub(super) fn fit_name(self, name: &str, suffix: &str) -> String {
        let (max_chars, punctuation) = match self {
            Api::OpenAiChat | Api::OpenAiResponses | Api::Bedrock | Api::Ollama => (64, "_-"),
            Api::Anthropic => (128, "_-"),
            Api::Gemini => (128, "_-.:"),
            Api::Mcp => (128, "_-."),
        };
        let fit = name.chars().map(|c| if c.is_ascii_alphanumeric() || punctuation.contains(c) { c } else { '_' });
        let starts_badly =
            fit.clone().next().is_none_or(|first| self == Api::Gemini && !first.is_ascii_alphabetic() && first != '_');
        starts_badly
            .then_some('_')
            .into_iter()
            .chain(fit)
            .take(max_chars - suffix.len())
            .chain(suffix.chars())
            .collect()
    }

    pub(super) fn tool(self, tool: Described<'_>) -> Value {
        let flag = (tool.is_strict && self.has_strict()).then_some(true);
        match self {
            Api::OpenAiChat | Api::Ollama => {
                json!({"type": "function", "function": tool.members(None, "parameters", flag)})
            }
            // Here a tool is strict unless it says otherwise.
            Api::OpenAiResponses => tool.members(Some("function"), "parameters", flag.or(Some(false))),
            Api::Anthropic => tool.members(None, "input_schema", flag),
            Api::Gemini if tool.dialect == Dialect::GeminiOpenApi => {
                // Users report a 400 for an object with no properties (pipecat-ai/pipecat-flows#110, agno-agi/agno#2112).
                let has_any = tool.schema["properties"].as_object().is_some_and(|all| !all.is_empty());
                Described { schema: if has_any { tool.schema } else { Value::Null }, ..tool }.members(
                    None,
                    "parameters",
                    None,
                )
            }
            Api::Gemini => tool.members(None, "parametersJsonSchema", None),
            Api::Bedrock => {
                json!({"toolSpec": Described { schema: json!({"json": tool.schema}), ..tool }.members(None, "inputSchema", flag)})
            }
            Api::Mcp => tool.members(None, "inputSchema", None),
        }
    }

    /// The list that goes under the request's `tools`.
    pub(super) fn tool_list(self, tools: Vec<Value>) -> Value {
        if self == Api::Gemini && !tools.is_empty() { json!([{"functionDeclarations": tools}]) } else { tools.into() }
    }

    /// The members that ask for structured output, if the API has that.
    pub(super) fn response_format(self, format: Described<'_>) -> Option<Value> {
        let flag = Some(format.is_strict);
        Some(match self {
            Api::OpenAiChat => {
                json!({"response_format": {"type": "json_schema", "json_schema": format.members(None, "schema", flag)}})
            }
            Api::OpenAiResponses => json!({"text": {"format": format.members(Some("json_schema"), "schema", flag)}}),
            Api::Anthropic => json!({"output_config": {"format": {"type": "json_schema", "schema": format.schema}}}),
            Api::Gemini => {
                let key =
                    if format.dialect == Dialect::GeminiOpenApi { "responseSchema" } else { "responseJsonSchema" };
                json!({"generationConfig": {"responseMimeType": "application/json", key: format.schema}})
            }
            Api::Bedrock => {
                let schema =
                    Described { schema: format.schema.to_string().into(), ..format }.members(None, "schema", None);
                json!({"outputConfig": {"textFormat": {"type": "json_schema", "structure": {"jsonSchema": schema}}}})
            }
            Api::Ollama => json!({"format": format.schema}),
            Api::Mcp => return None,
        })
    }
}

impl Described<'_> {
    fn members(self, kind: Option<&str>, schema_key: &str, strict: Option<bool>) -> Value {
        let members = [
            ("type", kind.map(Value::from)),
            ("name", Some(self.name.into())),
            ("description", (!self.description.is_empty()).then(|| self.description.into())),
            (schema_key, Some(self.schema).filter(|schema| !schema.is_null())),
            ("strict", strict.map(Value::from)),
        ];
        members.into_iter().filter_map(|(key, value)| Some((key, value?))).collect()
    }
}
