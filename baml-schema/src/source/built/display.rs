//! Built and imported types in BAML's syntax, as derived ones are shown.

use super::blueprint::{Blueprint, Layer};
use crate::graph::{Enum, Graph, Kind, NodeId};
use crate::source::derived::types::Type;
use crate::wording::name_on_one_line;
use std::collections::HashSet;
use std::fmt::{self, Write};

/// What lies deeper is left out. No codec takes such a type.
const MAX_DEPTH: usize = 128;

#[derive(Clone, Copy)]
enum Shown<'a> {
    Built(&'a Blueprint),
    Imported(&'a Graph, NodeId),
}

/// The outermost layer of either kind of type.
enum Outline<'a> {
    Rust(&'static Type),
    Word(String),
    Optional(Shown<'a>),
    List(Shown<'a>),
    Map(Shown<'a>),
    Tuple(Vec<Shown<'a>>),
    Union(Vec<Shown<'a>>),
    Named(&'a str),
}

impl fmt::Display for Blueprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut printer = BuiltPrinter::default();
        let spelling = printer.spell(Shown::Built(self));
        let declarations = if f.alternate() { printer.declarations() } else { Vec::new() };
        if declarations.is_empty() { f.pad(&spelling) } else { f.write_str(&declarations.join("\n\n")) }
    }
}

impl Blueprint {
    /// A name for it, such as `User_list`.
    pub fn slug(&self) -> String {
        let (mut shown, mut suffix) = (Shown::Built(self), String::new());
        let stem = loop {
            let (inner, word) = match shown.outline() {
                Outline::Optional(inner) => (inner, "_optional"),
                Outline::List(item) => (item, "_list"),
                Outline::Map(value) => (value, "_map"),
                Outline::Union(members) if members.len() == 1 => (members[0], ""),
                Outline::Union(_) => break "union".to_owned(),
                Outline::Tuple(_) => break "tuple".to_owned(),
                Outline::Rust(ty) => break ty.slug(),
                Outline::Word(word) => break word,
                Outline::Named(name) => break name.to_owned(),
            };
            shown = inner;
            suffix.insert_str(0, word);
        };
        stem + &suffix
    }
}

impl<'a> Shown<'a> {
    fn outline(self) -> Outline<'a> {
        match self {
            Shown::Imported(graph, id) => match &graph[id].name {
                Some(name) => Outline::Named(&name.text),
                None => body(graph, id),
            },
            Shown::Built(blueprint) => match &blueprint.layer {
                _ if blueprint.depth > MAX_DEPTH => Outline::Word("unknown".to_owned()),
                Layer::Rust(leaf) => Outline::Rust(leaf.ty),
                Layer::Optional(inner) => Outline::Optional(Shown::Built(inner)),
                Layer::List(item) => Outline::List(Shown::Built(item)),
                Layer::Map(value) => Outline::Map(Shown::Built(value)),
                Layer::Union(members) => Outline::Union(members.iter().map(|member| Shown::Built(member)).collect()),
                Layer::Enum(built) => Outline::Named(&built.name),
                Layer::Class(built) => Outline::Named(&built.name),
                Layer::Imported(imported) => Shown::Imported(&imported.shape, imported.shape.root.to).outline(),
            },
        }
    }
}

/// An imported node without its name.
fn body(graph: &Graph, id: NodeId) -> Outline<'_> {
    let (kind, shown) = (&graph[id].kind, |id| Shown::Imported(graph, id));
    Outline::Word(String::from(match kind {
        Kind::Optional(inner) => return Outline::Optional(shown(inner.to)),
        Kind::List(list) => return Outline::List(shown(list.item.to)),
        Kind::Map(map) => return Outline::Map(shown(map.value.to)),
        Kind::Tuple(_) => return Outline::Tuple(kind.children().into_iter().map(shown).collect()),
        Kind::Union(_) | Kind::Alias(_) => return Outline::Union(kind.children().into_iter().map(shown).collect()),
        Kind::Literal(constant) => return Outline::Word(constant.to_string()),
        Kind::Null => "null",
        Kind::Bool => "bool",
        Kind::Int(_) => "int",
        Kind::Float(_) => "float",
        Kind::Text(_) => "string",
        Kind::Never => "never",
        _ => "json",
    }))
}

#[derive(Default)]
struct BuiltPrinter<'a> {
    /// The types that were written by name.
    mentioned: Vec<Shown<'a>>,
}

impl<'a> BuiltPrinter<'a> {
    fn spell(&mut self, shown: Shown<'a>) -> String {
        self.alternatives(shown, shown.outline()).join(" | ")
    }

    fn operand(&mut self, shown: Shown<'a>) -> String {
        let members = self.alternatives(shown, shown.outline());
        if members.len() > 1 { format!("({})", members.join(" | ")) } else { members.concat() }
    }

    fn alternatives(&mut self, shown: Shown<'a>, outline: Outline<'a>) -> Vec<String> {
        if matches!(outline, Outline::Rust(_) | Outline::Named(_)) {
            self.mentioned.push(shown);
        }
        vec![match outline {
            Outline::Rust(ty) => return ty.alternatives(),
            Outline::Union(members) if members.is_empty() => "never".to_owned(),
            Outline::Union(members) => {
                return members.into_iter().flat_map(|member| self.alternatives(member, member.outline())).collect();
            }
            Outline::Word(word) => word,
            Outline::Named(name) => name_on_one_line(name),
            Outline::Optional(inner) => self.operand(inner).trim_end_matches('?').to_owned() + "?",
            Outline::List(item) => self.operand(item) + "[]",
            Outline::Map(value) => format!("map<string, {}>", self.spell(value)),
            Outline::Tuple(items) => {
                format!("({})", items.into_iter().map(|item| self.spell(item)).collect::<Vec<_>>().join(", "))
            }
        }]
    }

    /// Those of the types that were mentioned, and of the types that those mention.
    fn declarations(mut self) -> Vec<String> {
        let (mut seen, mut declarations, mut next) = (HashSet::new(), Vec::new(), 0);
        while let Some(&shown) = self.mentioned.get(next) {
            let address = match shown {
                Shown::Built(blueprint) => std::ptr::from_ref(blueprint).addr(),
                Shown::Imported(graph, id) => std::ptr::from_ref(&graph[id]).addr(),
            };
            if seen.insert(address) {
                declarations.extend(self.declare(shown));
            }
            next += 1;
        }
        let mut written = HashSet::new();
        declarations.retain(|text| written.insert(text.clone()));
        declarations
    }

    fn declare(&mut self, shown: Shown<'a>) -> Vec<String> {
        let (keyword, lines, description) = match shown {
            Shown::Built(blueprint) => match &blueprint.layer {
                Layer::Class(class) => {
                    let fields = class
                        .fields
                        .iter()
                        .map(|field| self.field(&field.name, Shown::Built(&field.ty), &field.description));
                    ("class", fields.collect(), &class.description)
                }
                Layer::Enum(built) => ("enum", value_lines(&built.values), &built.description),
                Layer::Imported(imported) => {
                    return self.declare(Shown::Imported(&imported.shape, imported.shape.root.to));
                }
                Layer::Rust(leaf) => return leaf.ty.declarations(),
                _ => return Vec::new(),
            },
            Shown::Imported(graph, id) => match &graph[id].kind {
                Kind::Class(class) => {
                    let fields = class.fields.iter().map(|field| {
                        let name = field.key.as_ref().map_or("...", |key| &key.name);
                        self.field(name, Shown::Imported(graph, field.edge.to), &field.description)
                    });
                    ("class", fields.collect(), &graph[id].description)
                }
                Kind::Enum(values) => ("enum", value_lines(values), &graph[id].description),
                _ => {
                    return vec![format!(
                        "type {} = {}",
                        self.spell(shown),
                        self.alternatives(shown, body(graph, id)).join(" | ")
                    )];
                }
            },
        };
        let mut text = format!("{keyword} {} {{\n", self.spell(shown));
        for line in lines.into_iter().chain(description.iter().map(|text| format!("@@description({text:?})"))) {
            let _ = writeln!(text, "  {line}");
        }
        vec![text + "}"]
    }

    fn field(&mut self, name: &str, ty: Shown<'a>, description: &Option<String>) -> String {
        format!("{} {}{}", name_on_one_line(name), self.spell(ty), attribute(description))
    }
}

fn value_lines(values: &Enum) -> Vec<String> {
    values.values.iter().map(|value| name_on_one_line(&value.name) + &attribute(&value.description)).collect()
}

fn attribute(description: &Option<String>) -> String {
    description.as_ref().map(|text| format!(" @description({text:?})")).unwrap_or_default()
}
