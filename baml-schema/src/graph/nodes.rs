//! The graph, and the kinds of node in it.

use super::annotations::Annotations;
use super::boundary::{Boundary, KeywordTest};
use super::key::{Key, Names};
use super::rule::{Rule, RuleId};
use crate::json::{JsonKinds, Step};
use crate::naming::Naming;
use crate::scalar::{BigIntRange, Constant, IntRange, Opaque, Precision, Text};
use crate::view::{Category, Declaration, Untyped, View};
use serde_json::Value;
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct NodeId(pub(super) u32);

impl NodeId {
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone)]
pub(crate) struct Graph {
    pub(super) nodes: Vec<Node>,
    pub rules: Vec<Rule>,
    pub root: Edge,
    /// The names that its keys and values were given.
    pub naming: Naming,
    /// A dialect other than the neutral one has given it its wire form.
    pub is_rewritten: bool,
    /// The root is a class that a dialect put around the value, which is its part 0.
    pub enveloped: bool,
    /// Enum values, tags and string literals are also taken in another letter case.
    pub folds_case: bool,
    /// The consumer has no type for null alone, so such a value may also be the string `"null"`.
    pub spells_null: bool,
    /// The consumer may check `format`, so a string outside its type's is not encoded.
    pub asserts_formats: bool,
    /// The schema of an enum with an `other` variant admits only its names, though the decoder takes any.
    pub lists_only_known_names: bool,
    /// Some ref is left to the codec to bind.
    pub has_free_refs: bool,
}

#[derive(Clone)]
pub(crate) struct Node {
    pub kind: Kind,
    /// The declaration that it stands for.
    pub name: Option<Name>,
    pub description: Option<String>,
    pub annotations: Annotations,
    /// Constraints on a whole struct, enum or variant.
    pub rules: Vec<RuleId>,
    /// What an imported schema says of its values besides their shape. That schema's judge enforces them.
    pub keywords: Vec<(&'static str, Value)>,
    /// The same of a scalar, as tests that tell apart a union's members of one shape.
    pub keyword_tests: Vec<KeywordTest>,
    pub facts: Facts,
}

#[derive(Clone)]
pub(crate) struct Name {
    pub text: String,
    /// The neutral schema writes it in place, and not under `$defs`.
    pub inline: bool,
    /// What its values show to a constraint when they are decoded without a Rust type.
    pub declaration: Arc<dyn Declaration>,
    pub category: Category,
}

/// What [`Graph::analyse`] works out.
#[derive(Clone, Copy, Default)]
pub(crate) struct Facts {
    pub form: Form,
    /// The kinds of JSON value that may fit. None do when it has no form.
    pub accepts: JsonKinds,
    /// There is a constraint on it or somewhere below.
    pub constrained: bool,
    pub recursive: bool,
    /// It reaches itself without entering an object or a list.
    pub loops_in_place: bool,
    /// It is a map, or flattens one, and so takes every key that is left.
    pub takes_rest: bool,
    /// Its constraints may need what only its Rust type has: a function, or a field's default.
    pub needs_rust: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Form {
    #[default]
    Json,
    /// It has values, and JSON can hold none of them.
    Formless,
    NoValues,
}

/// A use of a type, with what the holder says about that use.
#[derive(Clone)]
pub(crate) struct Edge {
    pub to: NodeId,
    pub rules: Vec<RuleId>,
    pub format: Option<Arc<str>>,
}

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

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Tag {
    pub name: Arc<str>,
    pub also: Vec<Arc<str>>,
    /// For an `other` variant: it takes every string but these.
    pub all_but: Option<Vec<Arc<str>>>,
}

/// An enum of bare names.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Enum {
    pub values: Vec<EnumValue>,
    /// Indexes into `values`.
    pub names: Names,
    /// The value that takes every unknown name.
    pub other: Option<usize>,
    /// Its values travel as integers, and their names are those integers' digits.
    pub is_numbered: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct EnumValue {
    /// Its index among the Rust enum's variants.
    pub variant: usize,
    pub rust_name: Arc<str>,
    pub name: Arc<str>,
    /// On one line.
    pub description: Option<String>,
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
    /// Its strings are not taken as they stand.
    pub is_normalized: bool,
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

#[derive(Clone)]
pub(crate) struct Union {
    pub members: Vec<Member>,
    pub selector: Selector,
    /// Indexes into `members`, for the tagged ones.
    pub names: Names,
    /// The member that takes every unknown tag.
    pub other: Option<usize>,
    /// The members that no tag selects.
    pub untagged: Vec<usize>,
    pub choice: Choice,
}

/// Which untagged member wins when several fit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    FewestUnreadKeys,
    First,
}

#[derive(Clone)]
pub(crate) struct Member {
    /// Its index among the Rust enum's variants.
    pub variant: usize,
    pub rust_name: Arc<str>,
    pub name: Arc<str>,
    pub has_fields: bool,
    /// The whole member, tag included.
    pub node: NodeId,
}

/// Where a value says which member it is.
#[derive(Clone)]
pub(crate) enum Selector {
    Nowhere,
    /// Apart from the value, as a tool's name is. The union has only that member.
    Known,
    /// In the string itself, or in an object's only key.
    Outside,
    /// In this field.
    Field(Key),
}

impl std::ops::Index<NodeId> for Graph {
    type Output = Node;

    #[inline]
    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id.index()]
    }
}

impl std::ops::IndexMut<NodeId> for Graph {
    fn index_mut(&mut self, id: NodeId) -> &mut Node {
        &mut self.nodes[id.index()]
    }
}

impl std::ops::Index<RuleId> for Graph {
    type Output = Rule;

    #[inline]
    fn index(&self, id: RuleId) -> &Rule {
        &self.rules[id.0]
    }
}

impl Graph {
    /// A graph with no nodes yet. Its source adds them, sets the root and calls [`complete`](Self::complete).
    pub fn new(naming: Naming) -> Graph {
        Graph {
            nodes: Vec::new(),
            rules: Vec::new(),
            root: Edge::to(NodeId(0)),
            naming,
            is_rewritten: false,
            enveloped: false,
            folds_case: false,
            spells_null: false,
            asserts_formats: false,
            lists_only_known_names: false,
            has_free_refs: false,
        }
    }

    pub fn ids(&self) -> impl DoubleEndedIterator<Item = NodeId> + ExactSizeIterator + use<> {
        (0..self.nodes.len() as u32).map(NodeId)
    }

    pub fn add(&mut self, kind: Kind) -> NodeId {
        let (annotations, rules, keywords, keyword_tests, facts) = Default::default();
        self.nodes.push(Node {
            kind,
            name: None,
            description: None,
            annotations,
            rules,
            keywords,
            keyword_tests,
            facts,
        });
        NodeId(self.nodes.len() as u32 - 1)
    }

    /// Copies in the nodes of `other`, which has no rules, and gives its root.
    pub fn append(&mut self, other: &Graph) -> NodeId {
        let first = self.nodes.len();
        let shift = |id: &mut NodeId| id.0 += first as u32;
        self.nodes.extend_from_slice(&other.nodes);
        for node in &mut self.nodes[first..] {
            match &mut node.kind {
                Kind::Union(union) => union.members.iter_mut().for_each(|member| shift(&mut member.node)),
                Kind::Optional(edge) | Kind::List(List { item: edge, .. }) => shift(&mut edge.to),
                Kind::Map(map) => [&mut map.key.to, &mut map.value.to].into_iter().for_each(shift),
                kind => kind.fields_mut().iter_mut().for_each(|field| shift(&mut field.edge.to)),
            }
        }
        NodeId(other.root.to.0 + first as u32)
    }

    /// The description of the whole type.
    pub fn description(&self) -> Option<&str> {
        let start = if self.enveloped { self[self.root.to].kind.fields()[0].edge.to } else { self.root.to };
        let layers = std::iter::successors(Some(start), |&id| Some(self[id].kind.wrapped()?.to));
        layers.take(self.nodes.len()).find_map(|id| self[id].description.as_deref())
    }

    /// Whether the neutral schema writes the node in place.
    pub fn is_inline(&self, id: NodeId) -> bool {
        self[id].name.as_ref().is_none_or(|name| name.inline)
    }

    /// Whether there is a constraint on this use of a type, or somewhere below.
    #[inline]
    pub fn is_constrained(&self, edge: &Edge) -> bool {
        !edge.rules.is_empty() || self[edge.to].facts.constrained
    }

    /// Whether a field may be left out, and cannot be null.
    pub fn only_absence_is_empty(&self, field: &Field) -> bool {
        field.absent != Absent::Refused && !self[field.edge.to].takes_null()
    }

    /// Whether some field binds the ref `name` for the types below it.
    pub fn is_bound_by_holder(&self, name: &str) -> bool {
        self.nodes
            .iter()
            .flat_map(|node| node.kind.fields())
            .flat_map(|field| &field.binds)
            .any(|(bound, _)| **bound == *name)
    }

    /// The node that `id` travels as, past the wrappers that leave its wire form as it is.
    #[inline]
    pub fn resolve(&self, id: NodeId) -> NodeId {
        if self[id].kind.wrapped().is_none() { id } else { self.unwrap(id) }
    }

    /// The node whose values an expression sees for those of `id`, but for none.
    pub fn seen_as(&self, mut id: NodeId) -> NodeId {
        // A cycle of wrappers ends nowhere.
        for _ in self.ids() {
            id = match (&self[id].kind, self[id].kind.wrapped()) {
                (Kind::Dynamic(_, Boundary::Json | Boundary::Imported(_)), _) => break,
                (Kind::Optional(inner), _) | (_, Some(inner)) => inner.to,
                _ => break,
            };
        }
        id
    }

    /// The type that was given to `id` at run time, or else `id` itself.
    pub fn past_boundaries(&self, mut id: NodeId) -> NodeId {
        while let Kind::Dynamic(inner, _) = &self[id].kind {
            id = inner.to;
        }
        id
    }

    fn unwrap(&self, mut id: NodeId) -> NodeId {
        // A cycle of newtypes ends nowhere.
        for _ in self.ids() {
            match self[id].kind.wrapped() {
                Some(inner) => id = inner.to,
                None => break,
            }
        }
        id
    }

    /// A map key as the wire has it.
    pub fn key_text(&self, id: NodeId, key: &View<'_>) -> Option<String> {
        match (&self[id].kind, key) {
            (_, View::Temporary(key)) => self.key_text(id, &key.view()),
            (_, View::Str(text)) => Some((*text).to_owned()),
            (_, View::Text(text)) => Some(text.spelling()),
            (Kind::Literal(Constant::String(text)), _) => Some(text.to_string()),
            (Kind::Enum(values), View::Record(record)) => Some(values.value_of(record.variant)?.name.to_string()),
            (Kind::Alias(field), _) => self.key_text(field.edge.to, &field.view_in(key)),
            (kind, _) => self.key_text(kind.wrapped()?.to, key),
        }
    }
}

impl Node {
    #[inline]
    pub fn has_form(&self) -> bool {
        self.facts.form == Form::Json
    }

    pub fn takes_null(&self) -> bool {
        self.facts.accepts.overlaps(JsonKinds::NULL)
    }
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

    pub fn children(&self) -> Vec<NodeId> {
        match self {
            Kind::Union(union) => union.members.iter().map(|member| member.node).collect(),
            Kind::Map(Map { entry: Some(entry), .. }) => vec![*entry],
            Kind::Class(_) | Kind::Tuple(_) | Kind::Alias(_) => {
                self.fields().iter().map(|field| field.edge.to).collect()
            }
            _ => self.edges().into_iter().map(|edge| edge.to).collect(),
        }
    }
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
            is_normalized: false,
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

impl Tag {
    /// One with no other names.
    pub fn new(name: Arc<str>) -> Tag {
        Tag { name, also: Vec::new(), all_but: None }
    }

    /// Whether the decoder takes exactly this string for it.
    pub fn takes(&self, text: &str) -> bool {
        let is_among = |names: &[Arc<str>]| names.iter().any(|name| **name == *text);
        *self.name == *text || is_among(&self.also) || self.all_but.as_deref().is_some_and(|known| !is_among(known))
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

    /// [`Graph::analyse`] fills in `names` and `flattened`.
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
        }
    }
}

impl Union {
    #[inline]
    pub fn member_of(&self, variant: usize) -> Option<&Member> {
        by_variant(&self.members, variant, |member| member.variant)
    }
}

impl Enum {
    /// One of its values, as the wire has it.
    pub fn json_of(&self, value: &EnumValue) -> Value {
        let number = self.is_numbered.then(|| value.name.parse().ok()).flatten();
        number.map_or_else(|| (*value.name).into(), Value::Number)
    }

    #[inline]
    pub fn value_of(&self, variant: usize) -> Option<&EnumValue> {
        by_variant(&self.values, variant, |value| value.variant)
    }
}

/// Rows are in variant order, and at their variant's index unless an earlier one is skipped.
#[inline]
fn by_variant<T>(rows: &[T], variant: usize, variant_of: impl Fn(&T) -> usize) -> Option<&T> {
    match rows.get(variant) {
        Some(row) if variant_of(row) == variant => Some(row),
        _ => rows.binary_search_by_key(&variant, variant_of).ok().map(|at| &rows[at]),
    }
}
