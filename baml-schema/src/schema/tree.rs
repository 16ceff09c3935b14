//! A schema as a tree. It says which JSON is admitted, and not which keywords a consumer takes.

use crate::constraint::Keywords;
use crate::graph::{Annotation, NodeId, NodeMap};
use crate::scalar::Constant;
use crate::sort;
use crate::wording::name_on_one_line;
use serde_json::Value;
use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

pub(super) struct SchemaTree {
    pub root: Schema,
    /// In the order in which a depth-first walk meets them.
    pub definitions: Vec<NamedSchema>,
    /// Those that the [`JsonShape::Verbatim`] schemas refer to.
    pub imported_definitions: Vec<(String, Value)>,
    /// Indexes into `definitions`.
    positions: NodeMap<usize>,
}

impl SchemaTree {
    pub fn new(root: Schema, definitions: Vec<NamedSchema>, imported_definitions: Vec<(String, Value)>) -> SchemaTree {
        let mut positions = NodeMap::new();
        definitions.iter().enumerate().for_each(|(position, entry)| positions.insert(entry.node, position));
        SchemaTree { root, definitions, imported_definitions, positions }
    }

    /// The index in `definitions` of the declaration that a [`JsonShape::Ref`] names.
    pub fn position(&self, id: NodeId) -> usize {
        self.positions[id]
    }

    pub fn has_definition(&self, id: NodeId) -> bool {
        self.positions.get(id).is_some()
    }
}

impl std::ops::Index<NodeId> for SchemaTree {
    type Output = NamedSchema;

    fn index(&self, id: NodeId) -> &NamedSchema {
        &self.definitions[self.position(id)]
    }
}

/// A declaration that is written once, under `$defs`.
pub(super) struct NamedSchema {
    pub node: NodeId,
    /// Unique in its tree.
    pub name: String,
    pub schema: Schema,
}

#[derive(Clone, PartialEq)]
pub(super) struct Schema {
    pub shape: JsonShape,
    pub description: Option<String>,
    pub keywords: Keywords,
    pub annotations: Vec<Annotation>,
}

#[derive(Clone, PartialEq)]
pub(super) enum JsonShape {
    Any,
    /// Only as the item of a list or map, which must then be empty.
    Never,
    Null,
    Bool,
    Integer,
    Number,
    String,
    /// An integer in a string.
    BigInt,
    /// JSON in a string.
    JsonText,
    Literal(Constant),
    Enum(EnumSchema),
    List(Box<Schema>),
    Tuple {
        items: Vec<Schema>,
        required: usize,
    },
    /// A map is an object with no properties and a `rest`.
    Object(ObjectSchema),
    /// Two or more distinct members, none of them a union, with null last.
    AnyOf(Vec<Schema>),
    Ref(NodeId),
    /// An imported schema as it stands, which only the neutral dialect writes.
    Verbatim(Value),
}

#[derive(Clone, PartialEq)]
pub(super) struct EnumSchema {
    pub name: String,
    /// The enum's own text, apart from what a field says of it.
    pub description: Option<String>,
    pub values: Vec<(String, Option<String>)>,
}

#[derive(Clone, Default, PartialEq)]
pub(super) struct ObjectSchema {
    /// `None` for a map.
    pub properties: Option<Vec<Property>>,
    pub rest: OtherKeys,
}

#[derive(Clone, PartialEq)]
pub(super) struct Property {
    pub name: String,
    pub schema: Schema,
    pub required: bool,
    /// Absence stands for null. A definition that `schema` refers to may still admit it.
    pub omits_null: bool,
    /// Absence and null are two answers.
    pub absence_differs: bool,
    /// It is a variant's tag or content, and no Rust field.
    pub is_of_variant: bool,
}

/// The keys that are not properties.
#[derive(Clone, Default, PartialEq)]
pub(super) enum OtherKeys {
    #[default]
    Open,
    Closed,
    /// `key` is `None` when any string will do.
    Map {
        key: Option<Box<Schema>>,
        value: Box<Schema>,
    },
}

impl ObjectSchema {
    pub fn declared(&self) -> &[Property] {
        self.properties.as_deref().unwrap_or_default()
    }
}

impl JsonShape {
    /// The `type` keyword, if all of its values have the same one.
    pub fn type_name(&self) -> Option<&'static str> {
        Some(match self {
            JsonShape::Null => "null",
            JsonShape::Bool | JsonShape::Literal(Constant::Bool(_)) => "boolean",
            JsonShape::Integer | JsonShape::Literal(Constant::Int(_)) => "integer",
            JsonShape::Number | JsonShape::Literal(Constant::Float(_)) => "number",
            JsonShape::String
            | JsonShape::BigInt
            | JsonShape::JsonText
            | JsonShape::Enum(_)
            | JsonShape::Literal(_) => "string",
            JsonShape::List(_) | JsonShape::Tuple { .. } => "array",
            JsonShape::Object(_) => "object",
            JsonShape::Any | JsonShape::Never | JsonShape::AnyOf(_) | JsonShape::Ref(_) | JsonShape::Verbatim(_) => {
                return None;
            }
        })
    }
}

impl From<JsonShape> for Schema {
    fn from(shape: JsonShape) -> Schema {
        Schema { shape, description: None, keywords: Keywords::default(), annotations: Vec::new() }
    }
}

impl Schema {
    /// The union of `members`, in the form that [`JsonShape::AnyOf`] promises, or else its only member.
    pub fn any_of(mut members: Vec<Schema>) -> Schema {
        if let [Schema { shape: JsonShape::Object(_), .. }] = members[..] {
            return members.remove(0);
        }
        let (mut distinct, mut by_names) = (Vec::new(), HashMap::<u64, Vec<usize>>::new());
        for member in members.into_iter().flat_map(Schema::into_members) {
            let alike = by_names.entry(member.hash_of_names()).or_default();
            if member.shape != JsonShape::Never && !alike.iter().any(|&at| distinct[at] == member) {
                alike.push(distinct.len());
                distinct.push(member);
            }
        }
        sort::by_key(&mut distinct, |member| member.shape == JsonShape::Null);
        if distinct.len() > 1 {
            JsonShape::AnyOf(distinct).into()
        } else {
            distinct.pop().unwrap_or(JsonShape::Never.into())
        }
    }

    /// Those that it declares, if it is an object.
    pub fn properties(&self) -> &[Property] {
        if let JsonShape::Object(object) = &self.shape { object.declared() } else { &[] }
    }

    /// A hash of the keys and tags that tell variants apart, so that a wide union is not compared pair by pair.
    fn hash_of_names(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        let mut add = |name: &str, schema: &Schema| {
            name.hash(&mut hasher);
            match &schema.shape {
                JsonShape::Literal(literal) => literal.to_string().hash(&mut hasher),
                JsonShape::Ref(id) => id.hash(&mut hasher),
                _ => {}
            }
        };
        self.properties().iter().for_each(|property| add(&property.name, &property.schema));
        add("", self);
        hasher.finish()
    }

    /// About how many bytes of text it has itself, which each copy of it repeats.
    pub fn text_length(&self) -> usize {
        let names = match &self.shape {
            JsonShape::Literal(Constant::String(text)) => text.len(),
            JsonShape::Enum(choices) => choices.values.iter().map(|(name, _)| name.len()).sum(),
            JsonShape::Object(object) => object.declared().iter().map(|property| property.name.len()).sum(),
            _ => 0,
        };
        let annotations = self.annotations.iter().map(|(_, value)| value.to_string().len());
        names
            + self.description.as_ref().map_or(0, String::len)
            + self.keywords.text_length()
            + annotations.sum::<usize>()
    }

    /// A union's members, each under the union's description, or else just this schema.
    pub fn into_members(self) -> Vec<Schema> {
        match self.shape {
            JsonShape::AnyOf(members) => {
                members.into_iter().map(|member| member.under(self.description.as_deref())).collect()
            }
            _ => vec![self],
        }
    }

    pub fn or_null(mut self) -> Schema {
        match self.shape {
            JsonShape::Any => self,
            JsonShape::Null | JsonShape::Never | JsonShape::AnyOf(_) => {
                self.with_members(|members| members.push(JsonShape::Null.into()))
            }
            _ => Schema {
                annotations: std::mem::take(&mut self.annotations),
                ..JsonShape::AnyOf(vec![self, JsonShape::Null.into()]).into()
            },
        }
    }

    /// The same without null, unless that is all it admits.
    pub fn without_null(self) -> Schema {
        match self.shape {
            JsonShape::AnyOf(_) => {
                self.with_members(|members| members.retain(|member| member.shape != JsonShape::Null))
            }
            _ => self,
        }
    }

    /// Changes the members, and leaves a union's description on the union.
    fn with_members(mut self, change: impl FnOnce(&mut Vec<Schema>)) -> Schema {
        let description = self.description.take_if(|_| matches!(self.shape, JsonShape::AnyOf(_)));
        let annotations = std::mem::take(&mut self.annotations);
        let mut members = self.into_members();
        change(&mut members);
        Schema::any_of(members).under(description.as_deref()).annotated(&annotations)
    }

    /// Adds `annotations`, in place of any that it has with the same keyword.
    pub fn annotated(mut self, annotations: &[Annotation]) -> Schema {
        self.annotations.retain(|(own, _)| annotations.iter().all(|(keyword, _)| keyword != own));
        self.annotations.extend_from_slice(annotations);
        self
    }

    /// Puts `text` before its description.
    pub fn under(mut self, text: Option<&str>) -> Schema {
        if text.is_some() {
            self.description = paragraphs(&[text, self.description.as_deref()]);
        }
        self
    }

    /// Puts `lines` after its description.
    pub fn above(mut self, lines: Vec<String>) -> Schema {
        if !lines.is_empty() {
            self.description = paragraphs(&[self.description.as_deref(), Some(&lines.join("\n"))]);
        }
        self
    }

    /// Its description, with an enum's own text and a line for each documented value.
    pub fn full_description(&self) -> Option<String> {
        let JsonShape::Enum(choices) = &self.shape else { return self.description.clone() };
        let lines = choices
            .values
            .iter()
            .filter_map(|(name, text)| Some(format!("- {}: {}", name_on_one_line(name), text.as_ref()?)));
        let lines = lines.collect::<Vec<_>>().join("\n");
        paragraphs(&[self.description.as_deref(), choices.description.as_deref(), Some(&lines)])
    }

    /// The schemas directly inside it, in the order that they are written.
    pub fn children(&self) -> Vec<&Schema> {
        match &self.shape {
            JsonShape::List(item) => vec![item],
            JsonShape::Tuple { items, .. } | JsonShape::AnyOf(items) => items.iter().collect(),
            JsonShape::Object(object) => {
                let mut children: Vec<_> = object.declared().iter().map(|property| &property.schema).collect();
                if let OtherKeys::Map { key, value } = &object.rest {
                    children.extend(key.as_deref());
                    children.push(value);
                }
                children
            }
            _ => Vec::new(),
        }
    }

    /// Itself and every schema inside it, without following a `$ref`.
    pub fn descendants(&self) -> impl Iterator<Item = &Schema> {
        let mut pending = vec![self];
        std::iter::from_fn(move || pending.pop().inspect(|schema| pending.extend(schema.children())))
    }
}

/// Joins texts with blank lines.
pub(super) fn paragraphs(texts: &[Option<&str>]) -> Option<String> {
    let mut all = String::new();
    for text in texts.iter().filter_map(|text| text.filter(|text| !text.is_empty())) {
        all += if all.is_empty() { "" } else { "\n\n" };
        all += text;
    }
    (!all.is_empty()).then_some(all)
}
