//! The kinds of node, and what lies below each.

use super::boundary::Boundary;
use super::field::{Edge, Field, Source};
use super::key::Names;
use super::key_table::KeyTable;
use super::node_id::NodeId;
use super::rule::RuleId;
use super::variants::{Enum, Tag, Union};
use crate::json::Step;
use crate::scalar::{BigIntRange, Constant, IntRange, Opaque, Precision, Text};
use std::sync::Arc;

#[derive(Clone)]
pub(crate) enum Kind {
    Null,
    Bool,
    Int(IntRange),
    BigInt(Quoting, BigIntRange),
    Float(Precision),
    Text(Text),
    Literal(Constant),
    /// The name of one variant.
    Tag(Tag),
    Enum(Enum),
    Json(Quoting),
    Optional(Edge),
    List(List),
    Map(Map),
    Tuple(Vec<Field>),
    Class(Class),
    Union(Union),
    /// A newtype, which travels as this field.
    Alias(Box<Field>),
    Validated(Edge),
    /// A Rust value that travels as another type, by `via`.
    Converted(Edge),
    /// A value that is read and checked as a whole, on its own, since its holder knows it only as JSON.
    Dynamic(Edge, Boundary),
    Never,
    Opaque(Opaque),
}

/// Whether a bigint or a JSON value is written as itself or inside a string.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Quoting {
    Bare,
    Quoted,
}

#[derive(Clone)]
pub(crate) struct List {
    pub item: Edge,
    pub unique: bool,
    pub length: Option<usize>,
}

#[derive(Clone)]
pub(crate) struct Map {
    pub key: Edge,
    pub value: Edge,
    /// When it travels as a list: the class of each entry, with the key as part 0 and the value as part 1.
    pub entry: Option<NodeId>,
}

#[derive(Clone)]
pub(crate) struct Class {
    pub fields: Vec<Field>,
    pub closed: bool,
    pub stands_for: StandsFor,
    /// The members that no field takes are part of its value, as in an imported object.
    pub keeps_others: bool,
    /// For a unit variant of an adjacently tagged enum: the key under which the others have their content.
    pub unused_content: Option<Arc<str>>,
    pub computed: Vec<Computed>,
    /// Indexes into `fields`, for those with a key.
    pub names: Names,
    /// The flattened fields, with the one that takes all remaining keys last.
    pub flattened: Vec<usize>,
    pub table: KeyTable,
}

/// A Rust field that is not on the wire, and that an expression fills.
#[derive(Clone)]
pub(crate) struct Computed {
    pub field: Field,
    pub rule: RuleId,
}

/// What a class is in the neutral dialect.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum StandsFor {
    Itself,
    Tuple,
    /// The root, which a dialect put inside it. Its field may be missing only from an empty object.
    Root,
    /// Its one field's value, which a dialect put inside it since the bare value would be taken for something else.
    Content,
    /// A flattened unit, which adds no keys to the object that it shares.
    Unit,
}

impl Kind {
    /// The edge of a wrapper that leaves the wire form as it is.
    #[inline]
    pub fn wrapped(&self) -> Option<&Edge> {
        match self {
            Kind::Alias(field) => Some(&field.edge),
            Kind::Validated(edge) | Kind::Converted(edge) | Kind::Dynamic(edge, _) => Some(edge),
            _ => None,
        }
    }

    /// Whether its one field is the value itself.
    pub fn wraps_value(&self) -> bool {
        matches!(self.fields(), [Field { source: Source::Inner, .. }])
    }

    /// Whether its values may hold others.
    #[inline]
    pub fn can_nest(&self) -> bool {
        !matches!(self, Kind::Bool | Kind::Int(_) | Kind::Float(_) | Kind::Text(_) | Kind::Tag(_))
    }

    #[inline]
    pub fn fields(&self) -> &[Field] {
        match self {
            Kind::Class(Class { fields, .. }) | Kind::Tuple(fields) => fields,
            Kind::Alias(field) => std::slice::from_ref(field),
            _ => &[],
        }
    }

    #[inline]
    pub fn computed(&self) -> &[Computed] {
        if let Kind::Class(class) = self { &class.computed } else { &[] }
    }

    pub fn fields_mut(&mut self) -> &mut [Field] {
        match self {
            Kind::Class(Class { fields, .. }) | Kind::Tuple(fields) => fields,
            Kind::Alias(field) => std::slice::from_mut(field),
            _ => &mut [],
        }
    }

    pub fn edges(&self) -> Vec<&Edge> {
        match self {
            Kind::Optional(edge) | Kind::Validated(edge) | Kind::Converted(edge) | Kind::Dynamic(edge, _) => vec![edge],
            Kind::List(list) => vec![&list.item],
            Kind::Map(map) => vec![&map.key, &map.value],
            _ => self.fields().iter().map(|field| &field.edge).collect(),
        }
    }

    /// The children that read the same JSON value as this node does.
    pub fn same_value_children(&self) -> Vec<NodeId> {
        match self {
            Kind::Class(class) => {
                class.fields.iter().filter(|field| field.key.is_none()).map(|field| field.edge.to).collect()
            }
            Kind::List(_) | Kind::Map(_) | Kind::Tuple(_) => Vec::new(),
            _ => self.children(),
        }
    }

    pub fn children(&self) -> Vec<NodeId> {
        match self {
            Kind::Union(union) => union.members.iter().map(|member| member.node).collect(),
            Kind::Map(Map { entry: Some(entry), .. }) => vec![*entry],
            Kind::Map(map) => vec![map.key.to, map.value.to],
            Kind::List(List { item: edge, .. })
            | Kind::Optional(edge)
            | Kind::Validated(edge)
            | Kind::Converted(edge)
            | Kind::Dynamic(edge, _) => vec![edge.to],
            _ => self.fields().iter().map(|field| field.edge.to).collect(),
        }
    }
}

impl List {
    /// The step to the item that the Rust collection yields at `index`.
    pub fn step(&self, index: usize) -> Step {
        if self.unique { Step::Member(index) } else { Step::Index(index) }
    }
}

impl Class {
    pub fn unit(closed: bool) -> Class {
        Class { stands_for: StandsFor::Unit, ..Class::new(Vec::new(), closed) }
    }

    /// [`Graph::analyse`] fills in `names` and `flattened`, and [`Graph::tabulate_keys`] the `table`.
    pub fn new(fields: Vec<Field>, closed: bool) -> Class {
        Class {
            fields,
            closed,
            stands_for: StandsFor::Itself,
            keeps_others: false,
            unused_content: None,
            computed: Vec::new(),
            names: Names::default(),
            flattened: Vec::new(),
            table: KeyTable::default(),
        }
    }
}
