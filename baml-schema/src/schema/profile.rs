//! The ways in which one dialect can differ from another. `consumers` has the values.

use crate::graph::Quoting;
use serde_json::Value;

/// All that sets one dialect apart from another.
#[derive(Clone, Copy)]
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

/// The JSON that the consumer can describe. The graph is rewritten to fit.
#[derive(Clone, Copy)]
pub(super) struct WireRules {
    pub root: Root,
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
#[derive(Clone, Copy)]
pub(super) struct KeywordRules {
    /// Those beyond `type`, `description`, `properties`, `required`, `additionalProperties`, `items`,
    /// `anyOf`, `$ref` and `$defs`, which every consumer takes.
    pub taken: &'static [&'static str],
    pub formats: &'static [&'static str],
    pub patterns: Patterns,
    pub max_min_items: u64,
    /// The highest length or number of items that a keyword may give.
    pub max_count: u64,
    pub engine: Engine,
    /// The values that `enum` and `const` may hold.
    pub takes_value: fn(&Value) -> bool,
    pub numeric_constants: NumericConstants,
    pub annotations: Annotations,
}

/// What holds a model to the keywords.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Engine {
    Provider,
    /// A local grammar. One ignores the bounds of a float, so those are also put in words, and another refuses a
    /// length beside a pattern or a format, so that is only put in words.
    Grammar,
}

/// The keywords that only inform, such as `default`, which the consumer takes.
#[derive(Clone, Copy)]
pub(super) enum Annotations {
    All,
    BesideType(&'static [&'static str]),
}

/// The choices between ways to write the same schema.
#[derive(Clone, Copy)]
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
pub(super) enum Root {
    Any,
    /// Any other goes under `"value"`.
    Object,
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
    /// With the positions as keys, after this prefix.
    Objects(&'static str),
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
pub(crate) struct Budget {
    pub strict_tools: usize,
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
    /// In the few forms that llama.cpp turns into a grammar: with classes spelt out, nothing that JSON escapes, and
    /// counts that add up to no more than this.
    Spelt { max_count: u32 },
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
    /// There are none, and a type that would need one is refused.
    Refused,
    /// There are none. A type that would need one is written out once, and after that only named.
    Elided,
}

/// How arrays and maps are written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Containers {
    /// As JSON Schema 2020-12 has them: a tuple ends in `"items": false`, and a map has no `properties`.
    Standard,
    /// Every array has a schema for its `items`, and every object has `properties`.
    Uniform,
    /// The same, but an object has `propertyOrdering` and no `additionalProperties`.
    OpenApi,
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
    /// There is no null type, but `nullable`, and nothing stands beside `anyOf`.
    NullableFlag,
}

/// The most that a whole schema may hold.
#[derive(Clone, Copy)]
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

impl KeywordRules {
    pub fn takes(&self, keyword: &str) -> bool {
        self.taken.contains(&keyword)
    }
}
