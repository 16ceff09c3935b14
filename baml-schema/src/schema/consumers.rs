//! Each consumer's rules and limits, with their sources. No hosted provider was called. Where the
//! sources disagree, or a rule rests on users' reports alone, the choice is safe either way.

use super::profile::{
    Annotations, Budget, Containers, Definitions, Engine, FirstKeys, KeywordRules, Maps, NumericConstants, Objects,
    Patterns, Presence, Profile, Recursion, Root, SizeLimits, SpellingStyle, Tuples, UnionTypes, WireRules,
};
use crate::graph::Quoting;

/// All of JSON Schema 2020-12, spelt as BAML spells it.
pub(super) const NEUTRAL: Profile = Profile {
    name: "JSON Schema",
    wire: None,
    keywords: None,
    style: SpellingStyle {
        definitions: Definitions::AsDeclared,
        containers: Containers::Standard,
        first_keys: FirstKeys::AsDeclared,
        unions: UnionTypes::ListForNullable,
        describes_refs: true,
        closes_empty_root: false,
    },
    size: None,
};

/// Source: the MCP specification's `schema.ts` and `server/tools.mdx`, versions 2025-06-18 to 2026-07-28.
///
/// It allows all of 2020-12 below an object root. The rest follows what users report of clients, which
/// trip on boolean subschemas, type lists, a parameter without `type`, and formats that they do not know.
pub(super) const MCP: Profile = Profile {
    name: "MCP",
    wire: Some(WireRules {
        root: Root::Object,
        objects: Objects::AsDeclared,
        maps: Maps::Objects,
        mixed_tuples: Tuples::Arrays,
        json: Quoting::Bare,
        presence: Presence::Absence,
        recursion: Recursion::Allowed,
        drifts_in_case: false,
        takes_root_key: |_| true,
    }),
    keywords: Some(KeywordRules {
        // google-genai drops `const` from a tool's schema.
        taken: &[
            "enum",
            "not",
            "allOf",
            "minimum",
            "maximum",
            "exclusiveMinimum",
            "exclusiveMaximum",
            "multipleOf",
            "minLength",
            "maxLength",
            "pattern",
            "format",
            "contentEncoding",
            "prefixItems",
            "minItems",
            "maxItems",
            "uniqueItems",
            "propertyNames",
            "minProperties",
            "maxProperties",
        ],
        // Those of JSON Schema 2020-12, without the four internationalised ones, which validators often lack.
        formats: &[
            "date-time",
            "time",
            "date",
            "duration",
            "email",
            "hostname",
            "ipv4",
            "ipv6",
            "uuid",
            "uri",
            "uri-reference",
            "uri-template",
            "json-pointer",
            "relative-json-pointer",
            "regex",
        ],
        patterns: Patterns::Portable,
        max_min_items: u64::MAX,
        max_count: u64::MAX,
        engine: Engine::Provider,
        // google-genai passes an `enum` on to a field that holds only strings.
        takes_value: |value| !value.is_boolean(),
        numeric_constants: NumericConstants::Bounded,
        annotations: Annotations::All,
    }),
    style: SpellingStyle {
        definitions: Definitions::Fewest,
        containers: Containers::Uniform,
        first_keys: FirstKeys::Tags,
        unions: UnionTypes::OnScalarProperties,
        describes_refs: false,
        // The specification recommends this for a tool without arguments.
        closes_empty_root: true,
    },
    size: None,
};

/// Sources: <https://developers.openai.com/api/docs/guides/structured-outputs>, `lib/_pydantic.py` in
/// the Python SDK 3.76.1, and `src/lib/transform.ts` in the JavaScript SDK 6.49.0.
pub(super) const OPENAI: Profile = Profile {
    name: "OpenAI",
    wire: Some(WireRules {
        root: Root::Object,
        objects: Objects::Closed,
        maps: Maps::Entries,
        mixed_tuples: Tuples::Objects(""),
        json: Quoting::Quoted,
        presence: Presence::Null,
        recursion: Recursion::Allowed,
        drifts_in_case: false,
        takes_root_key: |_| true,
    }),
    keywords: Some(KeywordRules {
        // The SDKs pass `minLength` and `maxLength` on, but the guide does not list them as supported.
        taken: &[
            "const",
            "enum",
            "minimum",
            "maximum",
            "exclusiveMinimum",
            "exclusiveMaximum",
            "multipleOf",
            "pattern",
            "format",
            "minItems",
            "maxItems",
        ],
        formats: &["date-time", "time", "date", "duration", "email", "hostname", "ipv4", "ipv6", "uuid"],
        patterns: Patterns::Portable,
        max_min_items: u64::MAX,
        max_count: u64::MAX,
        engine: Engine::Provider,
        // Users report a 400 for a quote and for a line break. The rest of what JSON escapes is left out with them.
        takes_value: |value| {
            !value.as_str().is_some_and(|text| text.contains(|c: char| c < ' ' || c == '"' || c == '\\'))
        },
        numeric_constants: NumericConstants::Listed,
        // Users have reported a 400 for `default` (instructor#1074).
        annotations: Annotations::BesideType(&[]),
    }),
    style: SpellingStyle {
        definitions: Definitions::Fewest,
        containers: Containers::Uniform,
        // Users report a 400 for members that share their first key (openai/openai-python#2193).
        first_keys: FirstKeys::AnyProperty,
        unions: UnionTypes::ListForNullableScalar,
        // The two SDKs differ on this, and users report a 400.
        describes_refs: false,
        closes_empty_root: false,
    },
    size: Some(SizeLimits {
        properties: 5_000,
        levels: 10,
        enum_values: 1_000,
        characters: 120_000,
        long_enum_values: 250,
        long_enum_characters: 15_000,
    }),
};

/// Sources: <https://platform.claude.com/docs/en/build-with-claude/structured-outputs/schema-rules>,
/// and `lib/_parse/_transform.py` in the Python SDK 2.25.0.
pub(super) const ANTHROPIC: Profile = Profile {
    name: "Anthropic",
    wire: Some(WireRules {
        root: Root::Object,
        objects: Objects::Closed,
        maps: Maps::Entries,
        mixed_tuples: Tuples::Objects(""),
        json: Quoting::Quoted,
        // These hold for a whole request, over all of its strict schemas. Users report failures from 11 optional ones.
        presence: Presence::Budgeted(Budget {
            strict_tools: 20,
            optional_parameters: 24,
            safe_optional_parameters: 10,
            union_parameters: 16,
        }),
        recursion: Recursion::Refused,
        drifts_in_case: true,
        // Reported for tools, in anthropics/claude-code#79418.
        takes_root_key: |key| {
            (1..=64).contains(&key.len())
                && key.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_.-".contains(&byte))
        },
    }),
    keywords: Some(KeywordRules {
        taken: &["const", "enum", "pattern", "format", "minItems"],
        formats: &["date-time", "time", "date", "duration", "email", "hostname", "ipv4", "ipv6", "uuid", "uri"],
        // The page bars wide counts, and gives no number.
        patterns: Patterns::Simple { max_count: 32 },
        max_min_items: 1,
        max_count: u64::MAX,
        engine: Engine::Provider,
        takes_value: |_| true,
        numeric_constants: NumericConstants::Listed,
        annotations: Annotations::BesideType(&["title", "default"]),
    }),
    style: SpellingStyle {
        definitions: Definitions::Fewest,
        containers: Containers::Uniform,
        first_keys: FirstKeys::Tags,
        // Users report a 400 for a type list beside `enum` (BerriAI/litellm#37881).
        unions: UnionTypes::BareAnyOf,
        // The SDK keeps it, and an `anyOf` around the `$ref` would count as a union.
        describes_refs: true,
        closes_empty_root: false,
    },
    size: None,
};

/// Sources: <https://ai.google.dev/gemini-api/docs/structured-output>, and the documentation of
/// `response_json_schema` in `types.py` of the google-genai SDK 3.12.0.
pub(super) const GEMINI: Profile = Profile {
    name: "Gemini",
    wire: Some(WireRules {
        root: Root::Object,
        objects: Objects::Closed,
        maps: Maps::Objects,
        mixed_tuples: Tuples::Arrays,
        json: Quoting::Quoted,
        presence: Presence::AsDeclared,
        recursion: Recursion::ThroughOptionalProperty,
        drifts_in_case: false,
        takes_root_key: |_| true,
    }),
    keywords: Some(KeywordRules {
        taken: &["enum", "minimum", "maximum", "format", "prefixItems", "minItems", "maxItems"],
        formats: &["date-time", "time", "date"],
        patterns: Patterns::Portable,
        max_min_items: u64::MAX,
        max_count: u64::MAX,
        engine: Engine::Provider,
        // LiteLLM's source reports that an empty string is refused.
        takes_value: |value| !value.is_boolean() && value != "",
        numeric_constants: NumericConstants::Listed,
        annotations: Annotations::BesideType(&["title"]),
    }),
    style: SpellingStyle {
        definitions: Definitions::Fewest,
        containers: Containers::Uniform,
        first_keys: FirstKeys::Tags,
        unions: UnionTypes::ListForNullableScalar,
        describes_refs: false,
        closes_empty_root: false,
    },
    size: None,
};

/// Sources: for Azure OpenAI, `how-to-structured-outputs-content.md` in MicrosoftDocs/azure-ai-docs, dated 2026-05-13.
/// For fine-tuned models, OpenAI's guide. For DeepSeek, <https://api-docs.deepseek.com/guides/tool_calls>.
///
/// Each takes some keywords that the others do not, and `enum` is the only one that all three take.
pub(super) const OPENAI_BASIC: Profile = Profile {
    name: "Azure OpenAI",
    keywords: Some(KeywordRules {
        taken: &["enum"],
        formats: &[],
        annotations: Annotations::BesideType(&[]),
        ..OPENAI.keywords.unwrap()
    }),
    // Azure's page also claims to take all that OpenAI does, so these may be out of date.
    size: Some(SizeLimits { properties: 100, levels: 5, ..OPENAI.size.unwrap() }),
    ..OPENAI
};

/// Sources: class `Schema` in `types.py`, `_transformers.py` and `_mcp_utils.py`, of the google-genai SDK 3.12.0.
pub(super) const GEMINI_OPEN_API: Profile = Profile {
    name: "Gemini's OpenAPI subset",
    wire: Some(WireRules {
        root: Root::Object,
        // The SDK's MCP converter fails on `"additionalProperties": false`, so the schema cannot close an object.
        objects: Objects::AsDeclared,
        maps: Maps::Entries,
        mixed_tuples: Tuples::Objects("_"),
        json: Quoting::Quoted,
        presence: Presence::AsDeclared,
        recursion: Recursion::Refused,
        drifts_in_case: false,
        takes_root_key: |key| {
            (1..=64).contains(&key.len())
                && !key.starts_with(|c: char| c.is_ascii_digit())
                && key.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
        },
    }),
    keywords: Some(KeywordRules {
        taken: &["enum", "minimum", "maximum", "minLength", "maxLength", "pattern", "format", "minItems", "maxItems"],
        // The SDK names a few more as examples, and gives no list.
        formats: &["date-time"],
        patterns: Patterns::Portable,
        max_min_items: u64::MAX,
        max_count: u64::MAX,
        engine: Engine::Provider,
        // LiteLLM's source reports that an empty string is refused.
        takes_value: |value| value.as_str().is_some_and(|text| !text.is_empty()),
        numeric_constants: NumericConstants::Bounded,
        annotations: Annotations::BesideType(&["title", "default"]),
    }),
    style: SpellingStyle {
        definitions: Definitions::Refused,
        containers: Containers::OpenApi,
        first_keys: FirstKeys::Tags,
        // Users report that Vertex takes nothing beside `anyOf` (BerriAI/litellm#11164).
        unions: UnionTypes::NullableFlag,
        describes_refs: false,
        closes_empty_root: false,
    },
    size: None,
};

/// llama.cpp drops a grammar in which one repeat makes 2,000 rules, and a list makes a few beyond one for each item.
const MAX_REPEATS: u32 = 1_990;

/// Sources: `json-schema-to-grammar.cpp`, `llama-grammar.cpp` and `grammars/README.md` of llama.cpp, xgrammar 0.2.9,
/// `backend_xgrammar.py` of vLLM 0.35.0, and `api/types.go` of Ollama. llama.cpp's server was also run.
pub(super) const GRAMMAR: Profile = Profile {
    name: "a grammar",
    wire: Some(WireRules {
        root: Root::Any,
        objects: Objects::Closed,
        maps: Maps::Objects,
        // llama.cpp ignores `prefixItems` beside `items`.
        mixed_tuples: Tuples::Objects(""),
        json: Quoting::Bare,
        presence: Presence::AsDeclared,
        recursion: Recursion::Allowed,
        drifts_in_case: false,
        takes_root_key: |_| true,
    }),
    keywords: Some(KeywordRules {
        // Ollama drops `const` from a tool's schema.
        taken: &[
            "enum",
            "minimum",
            "maximum",
            "exclusiveMinimum",
            "exclusiveMaximum",
            "minLength",
            "maxLength",
            "pattern",
            "format",
            "minItems",
            "maxItems",
        ],
        formats: &["date-time", "time", "date", "uuid"],
        patterns: Patterns::Spelt { max_count: MAX_REPEATS },
        max_min_items: u64::MAX,
        max_count: MAX_REPEATS as u64,
        engine: Engine::Grammar,
        takes_value: |_| true,
        numeric_constants: NumericConstants::Listed,
        annotations: Annotations::BesideType(&["title", "default"]),
    }),
    style: SpellingStyle {
        definitions: Definitions::Fewest,
        containers: Containers::Uniform,
        // llama.cpp follows every member that still fits, which doubles at each level of a recursive union.
        first_keys: FirstKeys::AnyProperty,
        unions: UnionTypes::ListForNullableScalar,
        describes_refs: false,
        closes_empty_root: false,
    },
    size: None,
};
