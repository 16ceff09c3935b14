//! Dialects: the forms of schema that different consumers accept.
//!
//! A dialect first rewrites the graph, which settles the wire form for the schema, the decoder and
//! the encoder alike. What is left is spelling, which changes no document's meaning.

mod budget;
mod canonical;
mod first_key;
mod inlining;
mod keywords;
mod pattern;
mod presence;
mod profile;
mod recursion;
mod reshape;
mod size;
mod spell;

use crate::constraint::Binding;
use crate::graph::Graph;
use crate::{Error, ErrorKind, Issue, schema};
use inlining::Layout;
use profile::Profile;
use serde_json::Value;

/// The consumer that a schema is written for.
///
/// A dialect reshapes what its consumer refuses, and the [`Codec`](crate::Codec) that gave the schema
/// undoes that when it decodes. A keyword that the consumer refuses moves into the description, and is
/// still enforced. What cannot be reshaped is [`ErrorKind::Unsupported`].
///
/// The providers' rules come from their published documents and SDKs. No live provider was called.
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
}

/// What a dialect goes by.
enum Rules {
    Neutral,
    Canonical,
    Consumer(&'static Profile),
}

impl Dialect {
    fn rules(self) -> Rules {
        match self {
            Dialect::Neutral => Rules::Neutral,
            Dialect::Canonical => Rules::Canonical,
            Dialect::Mcp => Rules::Consumer(&profile::MCP),
            Dialect::OpenAi => Rules::Consumer(&profile::OPENAI),
            Dialect::Anthropic => Rules::Consumer(&profile::ANTHROPIC),
            Dialect::Gemini => Rules::Consumer(&profile::GEMINI),
        }
    }

    /// Reshapes a neutral graph, which has a JSON form, into what the consumer accepts.
    pub(crate) fn rewrite(self, graph: &mut Graph) -> Result<(), Error> {
        match self.rules() {
            Rules::Neutral => {}
            Rules::Canonical => canonical::rewrite(graph),
            Rules::Consumer(profile) => {
                reshape::reshape(graph, profile);
                recursion::settle(graph, profile)?;
                presence::settle(graph, profile)?;
                // A bound ref may narrow an enum, so a schema that has refs is measured when it is asked for.
                if profile.size.is_some() && !graph.has_free_refs {
                    consumer_schema(graph, &[], profile)?;
                }
            }
        }
        Ok(())
    }

    /// The schema of a rewritten graph. `bindings` are the refs that count as literals.
    pub(crate) fn schema(self, graph: &Graph, bindings: &[Binding]) -> Result<Value, Error> {
        match self.rules() {
            Rules::Neutral => Ok(schema::neutral::spell(&schema::lower(graph, bindings))),
            Rules::Canonical => Ok(canonical::schema(graph, bindings)),
            Rules::Consumer(profile) => consumer_schema(graph, bindings, profile),
        }
    }
}

/// Writes declarations in place, unless only sharing them keeps the schema small enough.
fn consumer_schema(graph: &Graph, bindings: &[Binding], profile: &Profile) -> Result<Value, Error> {
    let all_apart = schema::lower_inlining(graph, bindings, &|_| false);
    let write = |layout: &Layout| {
        let defined = layout.defined_nodes(&all_apart);
        let document = schema::lower_inlining(graph, bindings, &|id| !defined.contains(&id));
        let schema = spell::spell(&document, profile);
        size::check(&schema, profile).map(|()| schema)
    };
    let mut layout = Layout::of(&all_apart);
    if !layout.blows_up()
        && let Ok(schema) = write(&layout)
    {
        return Ok(schema);
    }
    layout.define_repeated();
    write(&layout)
}

fn unsupported(path: impl Into<String>, message: String) -> Error {
    Error::new(ErrorKind::Unsupported, Issue::new(path, message))
}
