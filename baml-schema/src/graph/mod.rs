//! A type as a finite graph of its wire form. The graph owns all of its data, whatever made it.
//!
//! It keeps one node for each layer of the Rust type, so that typed decoding and encoding can walk it in step with a
//! value. Enum representations are spelt out as classes and tags, and naming is already applied.

mod alternatives;
mod analysis;
mod annotated;
mod annotations;
mod boundary;
mod declared;
mod edge_id;
mod form;
mod imported;
mod key;
pub(crate) mod likeness;
mod lookup;
mod nodes;
pub(crate) mod order;
mod rule;
pub(crate) mod soundness;

pub(crate) use annotated::Annotated;
pub(crate) use annotations::{Annotation, Annotations};
#[cfg(feature = "import")]
pub(crate) use boundary::KeywordTest;
pub(crate) use boundary::{Boundary, Judge, TooCostly, Violation};
pub(crate) use edge_id::EdgeId;
pub(crate) use imported::Imported;
pub(crate) use key::{Key, Names};
pub(crate) use lookup::{KeyMatch, Matching, NamedBy, ObjectField, ObjectFields};
pub(crate) use nodes::{
    Absent, Class, Computed, Edge, Enum, EnumValue, Field, Graph, Kind, List, Map, Member, Name, Node, Null, Quoting,
    Selector, Source, StandIn, StandsFor, Tag, Union,
};
pub use nodes::{Choice, NodeId, Omission};
pub(crate) use rule::{Rule, RuleId};
