//! Each consumer's rules and limits, with their sources. No live provider was called. Where the
//! sources disagree, or a rule rests on users' reports alone, the choice is safe either way.

use crate::graph::Quoting;
use serde_json::Value;

/// All that sets one dialect apart from another.
pub(super) struct Profile {
    /// The consumer's name in an error.
    pub name: &'static str,
    /// `None` if every type travels as it is declared.
    pub wire: Option<WireRules>,
    /// `None` if every keyword is taken as it is, wherever it stands.
    pub keywords: Option<KeywordRules>,
    pub style: SpellingStyle,
    pub size: Option<SizeLimits>,
}

/// The JSON that the consumer can describe. The graph is rewritten to fit, and its root becomes an object.
pub(super) struct WireRules {
    pub objects: Objects,
    pub maps: Maps,
    pub mixed_tuples: Tuples,
    /// How a `serde_json::Value` travels.
    pub json: Quoting,
    pub presence: Presence,
    pub recursion: Recursion,
    /// The model may write an enum's value in another letter case.
    pub drifts_in_case: bool,
    /// The keys that the root object may have. One with any other goes under `"value"`.
    pub takes_root_key: fn(&str) -> bool,
}

/// The keywords that the consumer takes, each only beside a `type`. Any other becomes a line of the description.
pub(super) struct KeywordRules {
    /// Those beyond `type`, `description`, `properties`, `required`, `additionalProperties`, `items`,
    /// `anyOf`, `$ref` and `$defs`, which every consumer takes.
    pub taken: &'static [&'static str],
    pub formats: &'static [&'static str],
    pub patterns: Patterns,
    pub max_min_items: u64,
    /// The values that `enum` and `const` may hold.
    pub takes_value: fn(&Value) -> bool,
    pub numeric_constants: NumericConstants,
    pub annotations: Annotations,
}

/// The keywords that only inform, such as `default`, which the consumer takes.
#[derive(Clone, Copy)]
pub(super) enum Annotations {
    All,
    BesideType(&'static [&'static str]),
}

/// The choices between ways to write the same schema.
pub(super) struct SpellingStyle {
    pub definitions: Definitions,
    pub containers: Containers,
    pub first_keys: FirstKeys,
    pub unions: UnionTypes,
    /// A `$ref` may have a `description` beside it.
    pub describes_refs: bool,
    /// A root with no properties gets `"additionalProperties": false`, though the decoder ignores other keys.
    pub closes_empty_root: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Objects {
    AsDeclared,
    Closed,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Maps {
    Objects,
    /// A list of `{"key", "value"}`.
    Entries,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Tuples {
    Arrays,
    /// With the positions as keys.
    Objects,
}

/// How a schema says that a field need not have a value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Presence {
    /// As the neutral schema does.
    AsDeclared,
    /// It is not required, and is never null.
    Absence,
    /// It is required, and may be null.
    Null,
    /// Either way, within a limit on each.
    Budgeted(Budget),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Budget {
    pub optional_parameters: usize,
    /// Past this many, a field is nullable instead, while there are unions left.
    pub safe_optional_parameters: usize,
    pub union_parameters: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Recursion {
    Allowed,
    /// Each cycle must pass through a property that is not required.
    ThroughOptionalProperty,
    Refused,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Patterns {
    /// Without Unicode classes, on which Python's `re` and xgrammar fail, or word boundaries and inner anchors,
    /// on which llguidance does.
    Portable,
    /// Also without numeric escapes, or a count above this.
    Simple { max_count: u32 },
}

/// How a schema says that a number has one value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum NumericConstants {
    Listed,
    /// As its `minimum` and its `maximum`.
    Bounded,
}

/// Which types go under `$defs`, and by what names.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Definitions {
    /// Each that is not marked `inline`, by its own name.
    AsDeclared,
    /// Only those that recursion or size forces there, by names that need no escape in a `$ref`.
    Fewest,
}

/// How arrays and maps are written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Containers {
    /// As JSON Schema 2020-12 has them: a tuple ends in `"items": false`, and a map has no `properties`.
    Standard,
    /// Every array has a schema for its `items`, and every object has `properties`.
    Uniform,
}

/// What may move to the front of an object, to tell it from the other members of its union.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum FirstKeys {
    /// Nothing moves.
    AsDeclared,
    /// A constant, or a key that names a variant.
    Tags,
    AnyProperty,
}

/// How `type` goes with a choice between schemas.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum UnionTypes {
    /// A nullable value has a list of two types, unless it is a constant. Any other choice is a bare `anyOf`.
    ListForNullable,
    /// The same, but only for a scalar whose values are not listed.
    ListForNullableScalar,
    BareAnyOf,
    /// A property shows its one scalar `type`, even beside `anyOf`. OpenAI's SDKs would close an object that stood
    /// there, and no value would fit.
    OnScalarProperties,
}

/// The most that a whole schema may hold.
pub(super) struct SizeLimits {
    pub properties: usize,
    /// How many objects may lie inside each other.
    pub levels: usize,
    pub enum_values: usize,
    /// Counted over property names, definition names, and `enum` and `const` values.
    pub characters: usize,
    /// An enum of more values than this is a long one.
    pub long_enum_values: usize,
    pub long_enum_characters: usize,
}

/// Users report a 400 from OpenAI and Anthropic for a 64-bit extreme, and from Bedrock for 2^53 - 1,
/// so no consumer is given a bound this large (traceroot-ai/traceroot#1971, tailcallhq/forgecode#3308).
pub(super) const HUGE_BOUND: f64 = ((1u64 << 53) - 1) as f64;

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
        objects: Objects::Closed,
        maps: Maps::Entries,
        mixed_tuples: Tuples::Objects,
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
        // Users report a 400 for a quote and for a line break. The rest of what JSON escapes is left out with them.
        takes_value: |value| {
            !value.as_str().is_some_and(|text| text.contains(|c: char| c < ' ' || c == '"' || c == '\\'))
        },
        numeric_constants: NumericConstants::Listed,
        // Users have reported a 400 for `default` (instructor#1074).
        annotations: Annotations::BesideType(&["title"]),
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
        objects: Objects::Closed,
        maps: Maps::Entries,
        mixed_tuples: Tuples::Objects,
        json: Quoting::Quoted,
        // These hold for a whole request, over all of its strict schemas. Users report failures from 11 optional ones.
        presence: Presence::Budgeted(Budget {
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

impl KeywordRules {
    pub fn takes(&self, keyword: &str) -> bool {
        self.taken.contains(&keyword)
    }
}
