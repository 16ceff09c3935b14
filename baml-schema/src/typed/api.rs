//! The envelopes that providers' requests put around a schema.
//!
//! Sources: the request types of the SDKs openai 3.76.1, anthropic 2.25.0, google-genai 3.12.0, botocore 1.45.8 and
//! ollama 0.6.5, and version 2026-07-28 of MCP's schema.

use crate::json::{entry, object};
use crate::schema::dialect::Dialect;
use serde_json::Value;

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
        let mut fit = name.replace(|c: char| !c.is_ascii_alphanumeric() && !punctuation.contains(c), "_");
        if fit.is_empty() || self == Api::Gemini && !fit.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_') {
            fit.insert(0, '_');
        }
        fit.truncate(max_chars - suffix.len());
        fit + suffix
    }

    pub(super) fn tool(self, tool: Described<'_>) -> Value {
        let flag = (tool.is_strict && self.has_strict()).then_some(true);
        match self {
            Api::OpenAiChat | Api::Ollama => typed("function", "function", tool.members(None, "parameters", flag)),
            // Here a tool is strict unless it says otherwise.
            Api::OpenAiResponses => tool.members(Some("function"), "parameters", flag.or(Some(false))),
            Api::Anthropic => tool.members(None, "input_schema", flag),
            Api::Gemini if tool.dialect == Dialect::GeminiOpenApi => {
                // Users report a 400 for an object with no properties (pipecat-ai/pipecat-flows#110, agno-agi/agno#2112).
                let has_any = tool.schema["properties"].as_object().is_some_and(|all| !all.is_empty());
                let schema = if has_any { tool.schema } else { Value::Null };
                Described { schema, ..tool }.members(None, "parameters", None)
            }
            Api::Gemini => tool.members(None, "parametersJsonSchema", None),
            Api::Bedrock => {
                let tool = Described { schema: entry("json", tool.schema), ..tool };
                entry("toolSpec", tool.members(None, "inputSchema", flag))
            }
            Api::Mcp => tool.members(None, "inputSchema", None),
        }
    }

    /// The list that goes under the request's `tools`.
    pub(super) fn tool_list(self, tools: Vec<Value>) -> Value {
        if self == Api::Gemini && !tools.is_empty() {
            vec![entry("functionDeclarations", tools.into())].into()
        } else {
            tools.into()
        }
    }

    /// The members that ask for structured output, if the API has that.
    pub(super) fn response_format(self, format: Described<'_>) -> Option<Value> {
        let flag = Some(format.is_strict);
        Some(match self {
            Api::OpenAiChat => {
                entry("response_format", typed("json_schema", "json_schema", format.members(None, "schema", flag)))
            }
            Api::OpenAiResponses => entry("text", entry("format", format.members(Some("json_schema"), "schema", flag))),
            Api::Anthropic => entry("output_config", entry("format", typed("json_schema", "schema", format.schema))),
            Api::Gemini => {
                let key =
                    if format.dialect == Dialect::GeminiOpenApi { "responseSchema" } else { "responseJsonSchema" };
                entry(
                    "generationConfig",
                    object(vec![("responseMimeType", "application/json".into()), (key, format.schema)]),
                )
            }
            Api::Bedrock => {
                let schema =
                    Described { schema: format.schema.to_string().into(), ..format }.members(None, "schema", None);
                entry(
                    "outputConfig",
                    entry("textFormat", typed("json_schema", "structure", entry("jsonSchema", schema))),
                )
            }
            Api::Ollama => entry("format", format.schema),
            Api::Mcp => return None,
        })
    }
}

impl Described<'_> {
    fn members(self, kind: Option<&str>, schema_key: &str, strict: Option<bool>) -> Value {
        let mut members = Vec::new();
        if let Some(kind) = kind {
            members.push(("type", kind.into()));
        }
        members.push(("name", self.name.into()));
        if !self.description.is_empty() {
            members.push(("description", self.description.into()));
        }
        if !self.schema.is_null() {
            members.push((schema_key, self.schema));
        }
        if let Some(strict) = strict {
            members.push(("strict", strict.into()));
        }
        object(members)
    }
}

/// `{"type": kind, key: value}`
fn typed(kind: &str, key: &str, value: Value) -> Value {
    object(vec![("type", kind.into()), (key, value)])
}
