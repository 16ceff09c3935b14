//! A dialect in one of its uses, and the profile that follows from the two.

use super::consumers::{ANTHROPIC, GEMINI, GEMINI_OPEN_API, GRAMMAR, MCP, NEUTRAL, OPENAI, OPENAI_BASIC};
use super::dialect::Dialect;
use super::lower::SchemaOptions;
use super::profile::{Budget, Definitions, Presence, Profile, Recursion, Root, SpellingStyle, WireRules};
use super::rewrite::{Spent, reshape};
use super::{canonical, rewrite, spell};
use crate::error::Error;
use crate::graph::Graph;
use serde_json::Value;

#[derive(Clone, Copy)]
pub(crate) struct Form {
    pub dialect: Dialect,
    pub role: Role,
}

/// What a schema is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Answer,
    /// A tool's parameters, which are always an object. It may have only part of its dialect's budget.
    Tool(Option<Budget>),
    /// The same for a tool that does not fit its dialect, in the nearest form that the consumer takes.
    LooseTool,
}

impl From<Dialect> for Form {
    fn from(dialect: Dialect) -> Form {
        Form { dialect, role: Role::Answer }
    }
}

impl Dialect {
    /// `None` for the canonical form, which is written for no consumer and has steps of its own.
    fn profile(self) -> Option<&'static Profile> {
        Some(match self {
            Dialect::Canonical => return None,
            Dialect::Neutral => &NEUTRAL,
            Dialect::Mcp => &MCP,
            Dialect::OpenAi => &OPENAI,
            Dialect::Anthropic => &ANTHROPIC,
            Dialect::Gemini => &GEMINI,
            Dialect::Grammar => &GRAMMAR,
            Dialect::GeminiOpenApi => &GEMINI_OPEN_API,
            Dialect::OpenAiBasic => &OPENAI_BASIC,
        })
    }

    /// The limits that hold for a whole request, over all of its strict schemas.
    pub(crate) fn budget(self) -> Option<Budget> {
        if let Presence::Budgeted(budget) = self.profile()?.wire?.presence { Some(budget) } else { None }
    }

    /// Whether its schemas are meant for a request's `strict` flag.
    pub(crate) fn is_strict(self) -> bool {
        matches!(self, Dialect::OpenAi | Dialect::OpenAiBasic | Dialect::Anthropic | Dialect::Grammar)
    }
}

impl Form {
    fn profile(self) -> Option<Profile> {
        let own = *self.dialect.profile()?;
        let Some(wire) = own.wire else { return Some(own) };
        let with = |base: Profile, wire| Profile { wire: Some(wire), ..base };
        Some(match self.role {
            Role::Answer => own,
            Role::Tool(budget) => with(
                own,
                WireRules { root: Root::Object, presence: budget.map_or(wire.presence, Presence::Budgeted), ..wire },
            ),
            // Gemini has no laxer mode. It can still be shown a recursive type as far as the first repeat.
            Role::LooseTool if matches!(self.dialect, Dialect::Gemini | Dialect::GeminiOpenApi) => {
                let style = SpellingStyle { definitions: Definitions::Elided, ..own.style };
                with(Profile { style, ..own }, WireRules { recursion: Recursion::Allowed, ..wire })
            }
            Role::LooseTool => with(MCP, WireRules { takes_root_key: wire.takes_root_key, ..MCP.wire? }),
        })
    }

    /// Reshapes a neutral graph, which has a JSON form, into what the consumer accepts.
    pub fn rewrite(self, graph: &mut Graph) -> Result<Spent, Error> {
        graph.is_rewritten = self.dialect != Dialect::Neutral;
        graph.spells_null = self.dialect == Dialect::GeminiOpenApi;
        if !matches!(self.dialect, Dialect::Neutral | Dialect::Mcp) {
            graph.annotated().into_iter().for_each(|place| place.get_mut(graph).keep_standard());
        }
        match self.profile() {
            Some(Profile { wire: Some(rules), name, .. }) => return rewrite::rewrite(graph, &rules, name),
            Some(_) => {}
            None => canonical::rewrite(graph),
        }
        if let (Some(rules), false) = (MCP.wire, self.role == Role::Answer) {
            reshape::require_object_root(graph, &rules);
            graph.analyse();
        }
        Ok(Spent::default())
    }

    /// Whether the consumer refuses a schema for its size, which only the finished schema shows.
    pub fn limits_size(self) -> bool {
        self.profile()
            .is_some_and(|profile| profile.size.is_some() || profile.style.definitions == Definitions::Refused)
    }

    /// The schema of a rewritten graph.
    pub fn schema(self, graph: &Graph, options: SchemaOptions<'_>) -> Result<Value, Error> {
        match self.profile() {
            Some(profile) => spell::schema(graph, options, &profile),
            None => Ok(canonical::schema(graph, options.bindings)),
        }
    }
}
