//! The declarations of types that have none in Rust, and the nodes that such types are made of.

use super::field::{Edge, Field, Source};
use super::key::Names;
use super::kind::Kind;
use super::nodes::{Graph, Name};
use super::variants::{Choice, Enum, EnumValue, Member, Selector, Union};
use crate::naming::Naming;
use crate::view::{Category, Content, Declaration};
use crate::wording::without_line_breaks;
use std::sync::Arc;

#[derive(Clone)]
struct Declared {
    name: Arc<str>,
    category: Category,
    /// A class's fields, or an enum's values.
    members: Arc<[Arc<str>]>,
}

impl Name {
    pub fn of_class(text: &str, fields: &[Field]) -> Name {
        Name::declared(text, Category::Struct, fields.iter().map(|field| field.rust_name.clone()).collect())
    }

    pub fn of_enum(text: &str, values: &Enum) -> Name {
        Name::declared(text, Category::Enum, values.values.iter().map(|value| value.name.clone()).collect())
    }

    /// For a type that constraints see as the one value that it holds.
    pub fn of_alias(text: &str) -> Name {
        Name::declared(text, Category::Wrapper, Arc::default())
    }

    fn declared(text: &str, category: Category, members: Arc<[Arc<str>]>) -> Name {
        let declaration = Arc::new(Declared { name: text.into(), category, members });
        Name { text: text.to_owned(), inline: false, declaration, category }
    }
}

impl Declaration for Declared {
    fn name(&self) -> &str {
        &self.name
    }

    fn variant_name(&self, variant: usize, _: Option<Naming>) -> &str {
        if self.category == Category::Enum { &self.members[variant] } else { &self.name }
    }

    fn content(&self, _: usize) -> Content {
        match self.category {
            Category::Enum => Content::Nothing,
            Category::Wrapper => Content::Field(0),
            Category::Struct | Category::Duration => Content::NamedFields,
        }
    }

    fn field_count(&self, _: usize) -> usize {
        match self.category {
            Category::Enum => 0,
            Category::Wrapper => 1,
            Category::Struct | Category::Duration => self.members.len(),
        }
    }

    fn field_name(&self, _: usize, index: usize) -> &str {
        self.members.get(index).map_or("0", |name| name)
    }

    fn shared(&self) -> Arc<dyn Declaration> {
        Arc::new(self.clone())
    }
}

impl Enum {
    /// From distinct names, each with its description.
    pub fn of<'a>(values: impl Iterator<Item = (&'a str, Option<&'a str>)>) -> Enum {
        let value = |(variant, (name, description)): (usize, (&str, Option<&str>))| {
            let name = Arc::<str>::from(name);
            let description = description.map(without_line_breaks).filter(|line| !line.is_empty());
            EnumValue { variant, rust_name: name.clone(), name, description }
        };
        Enum::new(values.enumerate().map(value).collect(), false)
    }

    /// One whose values have no further names, and that takes no unknown one.
    pub fn new(values: Vec<EnumValue>, is_numbered: bool) -> Enum {
        let names: Vec<_> = values.iter().enumerate().map(|(index, value)| (value.name.clone(), index)).collect();
        Enum { names: Names::from_iter(names), values, other: None, is_numbered }
    }
}

impl Graph {
    /// An untagged union of these types, each with the name that an error calls it.
    pub fn union_of(&mut self, types: Vec<(Arc<str>, Edge)>) -> Kind {
        let member = |(variant, (name, edge)): (usize, (Arc<str>, Edge))| {
            let node = self.add(Kind::Alias(Box::new(Field::new(None, Source::Part(0), edge))));
            Member { variant, rust_name: name.clone(), name, has_fields: true, node }
        };
        let members: Vec<_> = types.into_iter().enumerate().map(member).collect();
        let (untagged, choice) = (Vec::from_iter(0..members.len()), Choice::FewestUnreadKeys);
        Kind::Union(Union {
            members,
            selector: Selector::Nowhere,
            names: Names::default(),
            other: None,
            untagged,
            choice,
        })
    }
}

impl Kind {
    /// A node that adds only a name or a description to `inner`.
    #[cfg(feature = "import")]
    pub fn alias_of(inner: super::node_id::NodeId) -> Kind {
        Kind::Alias(Box::new(Field::new(None, Source::Inner, Edge::to(inner))))
    }
}
