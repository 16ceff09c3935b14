//! The dialects, and their names.

use crate::error::{Error, ErrorKind, Issue};
use crate::wording::{alternatives, quoted};
use std::fmt;
use std::str::FromStr;

/// The provider that a schema is written for.
///
/// A dialect reshapes what its provider refuses, and the [`Codec`](crate::Codec) that gave the schema
/// undoes that when it decodes. A keyword that the provider refuses moves into the description, and is
/// still enforced. What cannot be reshaped is
/// [`ErrorKind::Unsupported`](crate::ErrorKind::Unsupported).
///
/// The providers' rules come from their published documents and SDKs. No hosted provider was called.
///
/// ```
/// use baml_schema::{Codec, Dialect};
/// use std::collections::BTreeMap;
///
/// // OpenAI takes no map, and only an object at the root.
/// let codec = Codec::<BTreeMap<String, u8>>::new().dialect(Dialect::OpenAi);
/// assert_eq!(codec.json_schema()?["properties"]["value"]["type"], "array");
///
/// let stock = codec.decode(r#"{"value": [{"key": "pears", "value": 3}]}"#)?;
/// assert_eq!(stock["pears"], 3);
/// # Ok::<(), baml_schema::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Dialect {
    /// Provider-neutral JSON Schema 2020-12, as BAML lowers a type.
    #[default]
    Neutral,
    /// One spelling for one set of values, to compare or hash: closed structs, absence for `None`,
    /// no names or descriptions, sorted keys, and unions in a fixed order.
    Canonical,
    /// An MCP tool's `inputSchema` or `outputSchema`, in the forms that real clients follow.
    Mcp,
    /// OpenAI's structured outputs and function tools, with `strict: true`.
    OpenAi,
    /// Anthropic's structured outputs, and its tools with `strict: true`.
    Anthropic,
    /// Gemini's `responseJsonSchema` and `parametersJsonSchema`.
    Gemini,
    /// Local servers that turn a schema into a grammar: llama.cpp, Ollama's `format` and vLLM.
    Grammar,
    /// Gemini's older `responseSchema` and `parameters`, and Vertex, which take a subset of OpenAPI.
    GeminiOpenApi,
    /// OpenAI's shape with `enum` as its only keyword: Azure, fine-tuned models and DeepSeek.
    OpenAiBasic,
}

const DIALECTS: [Dialect; 9] = [
    Dialect::Neutral,
    Dialect::Canonical,
    Dialect::Mcp,
    Dialect::OpenAi,
    Dialect::Anthropic,
    Dialect::Gemini,
    Dialect::Grammar,
    Dialect::GeminiOpenApi,
    Dialect::OpenAiBasic,
];

/// Its name as in Rust, such as `OpenAi`.
impl fmt::Display for Dialect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}"))
    }
}

/// Takes its name in any letter case, with or without `-`, `_` and spaces, such as `openai` or `open-ai`.
impl FromStr for Dialect {
    type Err = Error;

    fn from_str(name: &str) -> Result<Dialect, Error> {
        let squeezed = name.trim().replace(['-', '_', ' '], "");
        DIALECTS.into_iter().find(|dialect| dialect.to_string().eq_ignore_ascii_case(&squeezed)).ok_or_else(|| {
            let known = alternatives(DIALECTS.map(|dialect| dialect.to_string()));
            Error::new(
                ErrorKind::Unsupported,
                Issue::new("", format!("{} is no dialect. Expected {known}", quoted(name))),
            )
        })
    }
}
