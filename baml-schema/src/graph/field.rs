//! One use of a type: an edge, or a field with all that its holder says of it.

use super::annotations::Annotations;
use super::key::Key;
use super::node_id::NodeId;
use super::rule::RuleId;
use crate::json::Step;
use crate::view::{Untyped, View};
use std::sync::Arc;

/// A use of a type, with what the holder says about that use.
#[derive(Clone)]
pub(crate) struct Edge {
    pub to: NodeId,
    pub rules: Vec<RuleId>,
    pub format: Option<Arc<str>>,
}

#[derive(Clone)]
pub(crate) struct Field {
    /// `None` when it is flattened, or is in a tuple or a newtype.
    pub key: Option<Key>,
    pub rust_name: Arc<str>,
    pub source: Source,
    pub edge: Edge,
    pub description: Option<String>,
    pub annotations: Annotations,
    pub binds: Vec<(Arc<str>, RuleId)>,
    /// What the decoder does without it.
    pub absent: Absent,
    /// Its default, where no Rust declaration supplies that.
    pub default: Option<Arc<Untyped>>,
    /// The schema asks for it, and so the encoder writes it.
    pub required: bool,
    pub null: Null,
    pub omission: Omission,
    /// Viewing it takes a lock, which one of its constraints may take again through the holder.
    pub may_relock: bool,
    /// It is a flattened map that a dialect gave a key.
    pub was_flattened: bool,
}

/// Where a field's value is in the Rust value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    /// The Rust field at this index.
    Part(usize),
    /// The same Rust value again: a variant's content under its name, or a tag.
    Whole,
    /// The value itself, which its holder only names or wraps. It is read into the holder's one slot.
    Inner,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Absent {
    Refused,
    /// It is decoded from this.
    Reads(StandIn),
    /// It takes its default.
    Default,
}

/// The JSON that stands in for a missing field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum StandIn {
    Null,
    /// Null, for a JSON value that travels in a string.
    QuotedNull,
    /// Null, for a field that the neutral dialect requires, and so one that a `Value` must have.
    NeededNull,
    /// The field stays absent, which is not the same as null.
    Nothing,
    EmptyList,
    EmptyMap,
}

/// When the encoder leaves a field out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Omission {
    Never,
    /// `#[serde(skip_serializing_if)]`
    OnRequest,
    /// `#[serde(skip_serializing)]`
    Always,
}

/// What null means in a field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Null {
    /// Whatever it means to the field's type.
    AsTyped,
    /// The schema leaves null out and the encoder leaves the field out. The decoder takes both.
    Omitted,
    /// The schema adds null, which asks for the field's default.
    MeansDefault,
}

impl Edge {
    pub fn to(to: NodeId) -> Edge {
        Edge { to, rules: Vec::new(), format: None }
    }
}

impl Field {
    /// A required field with nothing special about it.
    pub fn new(key: Option<Key>, source: Source, edge: Edge) -> Field {
        Field {
            key,
            rust_name: Arc::default(),
            source,
            edge,
            description: None,
            annotations: Annotations::default(),
            binds: Vec::new(),
            default: None,
            absent: Absent::Refused,
            required: true,
            null: Null::AsTyped,
            omission: Omission::Never,
            may_relock: false,
            was_flattened: false,
        }
    }

    /// Its value, given its holder's.
    #[inline]
    pub fn view_in<'a>(&self, holder: &'a View<'_>) -> View<'a> {
        match (self.source, holder) {
            (Source::Part(index), View::Record(record)) => record.fields.field(index),
            (Source::Part(index), View::List(items)) => items.get(index).unwrap_or(View::FORMLESS),
            _ => holder.again(),
        }
    }

    /// Whether it is a Rust field with a name, and not a numbered one or a variant's content.
    pub fn is_named(&self) -> bool {
        self.rust_name.starts_with(|c: char| !c.is_ascii_digit())
    }

    /// The step from its holder to it, if it stands at `position` in a tuple or has a key.
    pub fn step(&self, position: Option<usize>) -> Option<Step> {
        self.key.as_ref().map(|key| Step::Field(key.name.clone(), key.also.clone())).or(position.map(Step::Index))
    }
}

impl StandIn {
    pub fn json(self) -> &'static str {
        match self {
            StandIn::Null | StandIn::NeededNull | StandIn::Nothing => "null",
            StandIn::QuotedNull => "\"null\"",
            StandIn::EmptyList => "[]",
            StandIn::EmptyMap => "{}",
        }
    }
}
