//! Each consumer's rules and limits, with their sources. No live provider was called. Where the
//! sources disagree, or a rule rests on users' reports alone, the choice is safe either way.

use crate::graph::Spelling;

pub(super) struct Profile {
    /// As an error names the consumer.
    pub name: &'static str,
    pub objects: Objects,
    pub maps: Maps,
    pub mixed_tuples: Tuples,
    pub json: Spelling,
    pub presence: Presence,
    pub recursion: Recursion,
    /// The model may write an enum's value in another letter case.
    pub drifts_in_case: bool,
    /// The keys that the root object may have. One with any other goes under `"value"`.
    pub takes_root_key: fn(&str) -> bool,
    /// Those beyond `type`, `description`, `properties`, `required`, `additionalProperties`, `items`,
    /// `anyOf`, `$ref` and `$defs`, which every consumer takes.
    pub keywords: &'static [&'static str],
    pub formats: &'static [&'static str],
    pub patterns: Patterns,
    pub max_min_items: u64,
    /// `enum` may list `true` or `false`.
    pub lists_booleans: bool,
    pub typing: Typing,
    /// A `$ref` may have a `description` beside it.
    pub describes_refs: bool,
    pub size: Option<Size>,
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
    Any,
    /// Without lookaround, backreferences, word boundaries, Unicode classes or a count above this.
    Simple {
        max_count: u32,
    },
}

/// How `type` goes with a choice between schemas.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Typing {
    /// A nullable scalar has a list of two types. Any other choice is a bare `anyOf`.
    NullableLists,
    BareAnyOf,
    /// A property shows its one `type` wherever it has one, even beside `anyOf`.
    OnEveryProperty,
}

pub(super) struct Size {
    pub properties: usize,
    /// Of objects inside objects.
    pub levels: usize,
    pub enum_values: usize,
    /// In property names, definition names, and `enum` and `const` values.
    pub characters: usize,
    /// An enum of more values than this is a long one.
    pub long_enum_values: usize,
    pub long_enum_characters: usize,
}

/// Users report a 400 from OpenAI and Anthropic for a 64-bit extreme, and from Bedrock for 2^53 - 1,
/// so no consumer is given a bound this large (traceroot-ai/traceroot#1971, tailcallhq/forgecode#3308).
pub(super) const HUGE_BOUND: f64 = ((1u64 << 53) - 1) as f64;

/// Source: the MCP specification's `schema.ts` and `server/tools.mdx`, versions 2025-06-18 to 2026-07-28.
///
/// It allows all of 2020-12 below an object root. The rest follows what users report of clients, which
/// trip on boolean subschemas, type lists, a parameter without `type`, and formats that they do not know.
pub(super) const MCP: Profile = Profile {
    name: "MCP",
    objects: Objects::AsDeclared,
    maps: Maps::Objects,
    mixed_tuples: Tuples::Arrays,
    json: Spelling::Bare,
    presence: Presence::Absence,
    recursion: Recursion::Allowed,
    drifts_in_case: false,
    takes_root_key: |_| true,
    keywords: &[
        "const",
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
    patterns: Patterns::Any,
    max_min_items: u64::MAX,
    lists_booleans: true,
    typing: Typing::OnEveryProperty,
    describes_refs: false,
    size: None,
};

/// Sources: <https://developers.openai.com/api/docs/guides/structured-outputs>, `lib/_pydantic.py` in
/// the Python SDK 3.76.1, and `src/lib/transform.ts` in the JavaScript SDK 6.49.0.
pub(super) const OPENAI: Profile = Profile {
    name: "OpenAI",
    objects: Objects::Closed,
    maps: Maps::Entries,
    mixed_tuples: Tuples::Objects,
    json: Spelling::Quoted,
    presence: Presence::Null,
    recursion: Recursion::Allowed,
    drifts_in_case: false,
    takes_root_key: |_| true,
    // The SDKs pass `minLength` and `maxLength` on, but the guide does not list them as supported.
    keywords: &[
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
    patterns: Patterns::Any,
    max_min_items: u64::MAX,
    lists_booleans: true,
    typing: Typing::NullableLists,
    // The two SDKs differ on this, and users report a 400.
    describes_refs: false,
    size: Some(Size {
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
    objects: Objects::Closed,
    maps: Maps::Entries,
    mixed_tuples: Tuples::Objects,
    json: Spelling::Quoted,
    // These hold for a whole request, over all of its strict schemas.
    presence: Presence::Budgeted(Budget { optional_parameters: 24, union_parameters: 16 }),
    recursion: Recursion::Refused,
    drifts_in_case: true,
    // Reported for tools, in anthropics/claude-code#79418.
    takes_root_key: |key| {
        (1..=64).contains(&key.len()) && key.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_.-".contains(&byte))
    },
    keywords: &["const", "enum", "pattern", "format", "minItems"],
    formats: &["date-time", "time", "date", "duration", "email", "hostname", "ipv4", "ipv6", "uuid", "uri"],
    // The page bars wide counts, and gives no number.
    patterns: Patterns::Simple { max_count: 32 },
    max_min_items: 1,
    lists_booleans: true,
    // Users report a 400 for a type list beside `enum` (BerriAI/litellm#37881).
    typing: Typing::BareAnyOf,
    // The SDK keeps it, and an `anyOf` around the `$ref` would count as a union.
    describes_refs: true,
    size: None,
};

/// Sources: <https://ai.google.dev/gemini-api/docs/structured-output>, and the documentation of
/// `response_json_schema` in `types.py` of the google-genai SDK 3.12.0.
pub(super) const GEMINI: Profile = Profile {
    name: "Gemini",
    objects: Objects::Closed,
    maps: Maps::Objects,
    mixed_tuples: Tuples::Arrays,
    json: Spelling::Quoted,
    presence: Presence::AsDeclared,
    recursion: Recursion::ThroughOptionalProperty,
    drifts_in_case: false,
    takes_root_key: |_| true,
    keywords: &["enum", "minimum", "maximum", "format", "prefixItems", "minItems", "maxItems"],
    formats: &["date-time", "time", "date"],
    patterns: Patterns::Any,
    max_min_items: u64::MAX,
    lists_booleans: false,
    typing: Typing::NullableLists,
    describes_refs: false,
    size: None,
};

impl Profile {
    pub fn takes(&self, keyword: &str) -> bool {
        self.keywords.contains(&keyword)
    }
}
