//! Schemas, in two steps: the graph is lowered to a tree that no longer follows the Rust type, and
//! that tree is spelt out, as JSON Schema or as a prompt's output format.

pub(crate) mod dialect;
mod keywords;
mod lower;
mod names;
pub(crate) mod neutral;
mod prompt;

use crate::graph::NodeId;
use crate::scalar::Constant;
use crate::wording::name_on_one_line;
use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

pub(crate) use keywords::{Bound, Keywords, Origin, Span};
pub(crate) use lower::{lower, lower_inlining};
pub(crate) use names::reference;
pub(crate) use prompt::output_format;

pub(crate) struct Document {
    pub root: Schema,
    /// In the order in which a depth-first walk meets them.
    pub definitions: Vec<Definition>,
}

pub(crate) struct Definition {
    pub node: NodeId,
    /// Unique in its document.
    pub name: String,
    pub schema: Schema,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Schema {
    pub shape: Shape,
    pub description: Option<String>,
    pub keywords: Keywords,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Shape {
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
    Enum(Choices),
    List(Box<Schema>),
    Tuple {
        items: Vec<Schema>,
        required: usize,
    },
    /// A map is an object with no properties and a `rest`.
    Object(Object),
    /// Two or more distinct members, none of them a union, with null last.
    AnyOf(Vec<Schema>),
    Ref(NodeId),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Choices {
    pub name: String,
    /// The enum's own text, apart from what a field says of it.
    pub description: Option<String>,
    pub values: Vec<(String, Option<String>)>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Object {
    /// `None` for a map.
    pub properties: Option<Vec<Property>>,
    pub rest: Rest,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Property {
    pub name: String,
    pub schema: Schema,
    pub required: bool,
    /// Absence stands for null. A definition that `schema` refers to may still admit it.
    pub omits_null: bool,
    /// It is a variant's tag or content, and no Rust field.
    pub is_of_variant: bool,
}

/// The keys that are not properties.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Rest {
    #[default]
    Open,
    Closed,
    /// `key` is `None` when any string will do.
    Map {
        key: Option<Box<Schema>>,
        value: Box<Schema>,
    },
}

impl From<Shape> for Schema {
    fn from(shape: Shape) -> Schema {
        Schema { shape, description: None, keywords: Keywords::default() }
    }
}

impl Schema {
    /// The union of `members`, in the form that [`Shape::AnyOf`] promises, or else its only member.
    pub fn any_of(members: impl IntoIterator<Item = Schema>) -> Schema {
        let (mut distinct, mut by_names) = (Vec::new(), HashMap::<u64, Vec<usize>>::new());
        for member in members.into_iter().flat_map(Schema::into_members) {
            let alike = by_names.entry(member.hash_of_names()).or_default();
            if member.shape != Shape::Never && !alike.iter().any(|&at| distinct[at] == member) {
                alike.push(distinct.len());
                distinct.push(member);
            }
        }
        distinct.sort_by_key(|member| member.shape == Shape::Null);
        if distinct.len() > 1 { Shape::AnyOf(distinct).into() } else { distinct.pop().unwrap_or(Shape::Never.into()) }
    }

    /// Of the keys and tags that tell variants apart, so that a wide union is not compared pair by pair.
    fn hash_of_names(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        let properties = if let Shape::Object(object) = &self.shape { object.properties.as_deref() } else { None };
        let properties = properties.into_iter().flatten().map(|property| (&*property.name, &property.schema));
        for (name, schema) in properties.chain([("", self)]) {
            let tag = if let Shape::Literal(Constant::String(tag)) = &schema.shape { tag } else { "" };
            (name, tag).hash(&mut hasher);
        }
        hasher.finish()
    }

    /// A union's members, each under the union's description, or else just this schema.
    pub fn into_members(self) -> Vec<Schema> {
        match self.shape {
            Shape::AnyOf(members) => {
                members.into_iter().map(|member| member.under(self.description.as_deref())).collect()
            }
            _ => vec![self],
        }
    }

    pub fn or_null(self) -> Schema {
        match self.shape {
            Shape::Any => self,
            _ => self.with_members(|members| members.push(Shape::Null.into())),
        }
    }

    /// The same without null, unless that is all it admits.
    pub fn without_null(self) -> Schema {
        match self.shape {
            Shape::AnyOf(_) => self.with_members(|members| members.retain(|member| member.shape != Shape::Null)),
            _ => self,
        }
    }

    /// Changes the members, and leaves a union's description on the union.
    fn with_members(mut self, change: impl FnOnce(&mut Vec<Schema>)) -> Schema {
        let description = self.description.take_if(|_| matches!(self.shape, Shape::AnyOf(_)));
        let mut members = self.into_members();
        change(&mut members);
        Schema::any_of(members).under(description.as_deref())
    }

    /// Puts `text` before its description.
    pub fn under(mut self, text: Option<&str>) -> Schema {
        self.description = paragraphs([text, self.description.as_deref()]);
        self
    }

    /// Its description, with an enum's own text and a line for each documented value.
    pub fn full_description(&self) -> Option<String> {
        let Shape::Enum(choices) = &self.shape else { return self.description.clone() };
        let lines = choices
            .values
            .iter()
            .filter_map(|(name, text)| Some(format!("- {}: {}", name_on_one_line(name), text.as_ref()?)));
        let lines = lines.collect::<Vec<_>>().join("\n");
        paragraphs([self.description.as_deref(), choices.description.as_deref(), Some(&lines)])
    }

    /// The schemas directly inside it, in the order that they are written.
    pub fn children(&self) -> Vec<&Schema> {
        match &self.shape {
            Shape::List(item) => vec![item],
            Shape::Tuple { items, .. } | Shape::AnyOf(items) => items.iter().collect(),
            Shape::Object(object) => {
                let mut children: Vec<_> =
                    object.properties.iter().flatten().map(|property| &property.schema).collect();
                if let Rest::Map { key, value } = &object.rest {
                    children.extend(key.as_deref().into_iter().chain([&**value]));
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
pub(crate) fn paragraphs<'a>(texts: impl IntoIterator<Item = Option<&'a str>>) -> Option<String> {
    let texts: Vec<&str> = texts.into_iter().flatten().filter(|text| !text.is_empty()).collect();
    (!texts.is_empty()).then(|| texts.join("\n\n"))
}
