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
mod field;
mod form;
mod imported;
mod key;
mod key_table;
mod kind;
pub(crate) mod likeness;
mod lookup;
mod node_id;
mod nodes;
pub(crate) mod order;
mod prefix;
mod rule;
pub(crate) mod soundness;
mod variants;
mod walks;

pub(crate) use annotated::Annotated;
pub(crate) use annotations::{Annotation, Annotations};
#[cfg(feature = "import")]
pub(crate) use boundary::KeywordTest;
pub(crate) use boundary::{Boundary, Judge, TooCostly, Violation};
pub(crate) use edge_id::EdgeId;
pub use field::Omission;
pub(crate) use field::{Absent, Edge, Field, Null, Source, StandIn};
pub(crate) use imported::Imported;
pub(crate) use key::{Key, Names};
pub(crate) use kind::{Class, Computed, Kind, List, Map, Quoting, StandsFor};
pub(crate) use lookup::{KeyMatch, Matching, NamedBy, ObjectField, ObjectFields};
pub use node_id::NodeId;
pub(crate) use node_id::NodeMap;
pub(crate) use nodes::{Graph, Name, Node};
pub(crate) use prefix::{Prefix, Window};
pub(crate) use rule::{Rule, RuleId};
pub use variants::Choice;
pub(crate) use variants::{Enum, EnumValue, Member, Selector, Tag, Union};
