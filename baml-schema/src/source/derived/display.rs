//! Types in BAML's syntax, and their names in a schema.

use super::types::{Argument, Builtin, Definition, Docs, Field, Naming, Shape, Style, Type, Variant, Wire};
use crate::scalar::Opaque;
use crate::wording::name_on_one_line;
use std::collections::HashSet;
use std::fmt::{self, Write};

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let declarations = if f.alternate() { self.declarations() } else { Vec::new() };
        if declarations.is_empty() {
            return f.pad(&Printer::default().spell(self));
        }
        f.write_str(&declarations.join("\n\n"))
    }
}

impl fmt::Debug for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Printer::default().spell(self))
    }
}

impl Type {
    /// The alternatives that it is written as. Only an inline enum has several.
    pub(crate) fn alternatives(&self) -> Vec<String> {
        Printer::default().members(self)
    }

    pub(crate) fn declarations(&self) -> Vec<String> {
        let mut speller = Printer::default();
        speller.spell(self);
        let (mut seen, mut declarations, mut next) = (HashSet::new(), Vec::new(), 0);
        while let Some(&definition) = speller.mentioned.get(next) {
            if seen.insert(definition.identity()) {
                declarations.push(speller.declare(definition));
            }
            next += 1;
        }
        declarations
    }

    /// A name for this type that is part of a generic instance's, as `User` is in `Page_User`.
    pub(crate) fn slug(&self) -> String {
        match self.bare().shape {
            Shape::Named(named) => named.definition().full_name(),
            Shape::Foreign(foreign) => (foreign.name)(),
            Shape::Optional(inner) => format!("{}_optional", inner.slug()),
            Shape::List(item) | Shape::Set(item) | Shape::Array(item, _) => format!("{}_list", item.slug()),
            Shape::Map(_, value) => format!("{}_map", value.slug()),
            Shape::Tuple(items) => items.iter().map(|item| item.slug() + "_").collect::<String>() + "tuple",
            _ => self.to_string(),
        }
    }
}

impl Definition {
    pub(crate) fn full_name(&self) -> String {
        let mut name = self.name.to_owned();
        for argument in self.instance.iter().flat_map(|instance| instance.arguments) {
            name.push('_');
            name += &match argument {
                Argument::Type(ty) => ty.slug(),
                Argument::Const(value) => value.to_string(),
            };
        }
        name
    }
}

#[derive(Default)]
struct Printer {
    /// The declarations that were written by name.
    mentioned: Vec<&'static Definition>,
    /// The inline declarations being written, so that a recursive one ends in its name.
    open: Vec<&'static Definition>,
}

impl Printer {
    fn spell(&mut self, ty: &Type) -> String {
        self.members(ty).join(" | ")
    }

    /// The type as the operand of `[]` or `?`.
    fn operand(&mut self, ty: &Type) -> String {
        let members = self.members(ty);
        if members.len() > 1 { format!("({})", members.join(" | ")) } else { members.concat() }
    }

    fn members(&mut self, ty: &Type) -> Vec<String> {
        vec![match ty.shape {
            Shape::Validated(inner) | Shape::Converted(inner) => return self.members(inner),
            Shape::Named(named) => return self.named(named.definition()),
            Shape::Optional(inner) if matches!(inner.bare().shape, Shape::Optional(_)) => return self.members(inner),
            Shape::Optional(inner) => self.operand(inner) + "?",
            Shape::List(item) | Shape::Set(item) | Shape::Array(item, _) => self.operand(item) + "[]",
            Shape::Tuple(items) => self.tuple(items.iter()),
            Shape::Map(key, value) => format!("map<{}, {}>", self.spell(key), self.spell(value)),
            Shape::Null => "null".into(),
            Shape::Bool => "bool".into(),
            Shape::Int(_) => "int".into(),
            Shape::BigInt(_) => "bigint".into(),
            Shape::Float(_) => "float".into(),
            Shape::Text(_) => "string".into(),
            Shape::Json | Shape::Foreign(_) => "json".into(),
            Shape::Never => "never".into(),
            Shape::Opaque(Opaque::Bytes) => "uint8array".into(),
            Shape::Opaque(Opaque::Function) => "function".into(),
            Shape::Opaque(Opaque::Future) => "future".into(),
            Shape::Opaque(Opaque::Type) => "type".into(),
            Shape::Opaque(Opaque::Unknown | Opaque::Foreign) | Shape::Parameter => "unknown".into(),
        }]
    }

    fn tuple<'a>(&mut self, items: impl Iterator<Item = &'a Type>) -> String {
        format!("({})", items.map(|item| self.spell(item)).collect::<Vec<_>>().join(", "))
    }

    fn named(&mut self, definition: &'static Definition) -> Vec<String> {
        let is_scalar =
            !definition.is_enum() && matches!(definition.variants()[0].style, Style::Unit | Style::Literal(_));
        let is_open = self.open.iter().any(|open| open.identity() == definition.identity());
        let is_inline =
            definition.inline && !is_open && !is_class(definition) && !definition.is_unit_enum(Naming::Aliased);
        if is_scalar || is_inline {
            return self.expand(definition);
        }
        if definition.builtin != Some(Builtin::Media) {
            self.mentioned.push(definition);
        }
        vec![name_on_one_line(&definition.full_name())]
    }

    /// The right-hand side of `type Name = ..`.
    fn expand(&mut self, definition: &'static Definition) -> Vec<String> {
        use super::types::{Body, Tagging};
        self.open.push(definition);
        let mut members = Vec::new();
        for variant in definition.variants().iter().filter(|variant| !variant.wire.skips(Naming::Aliased)) {
            let content = self.content(variant);
            let name = variant.wire_name(Naming::Aliased);
            let tagging = match definition.body {
                Body::Enum { tagging, .. } if !variant.untagged => tagging,
                _ => Tagging::Untagged,
            };
            let (joined, is_unit) = (content.join(" | "), variant.style == Style::Unit);
            match tagging {
                Tagging::Untagged => members.extend(content),
                Tagging::External if is_unit => members.push(format!("{name:?}")),
                Tagging::External => members.push(format!("{{ {} {joined} }}", name_on_one_line(name))),
                Tagging::Internal { tag } | Tagging::Adjacent { tag, .. } if is_unit => {
                    members.push(format!("{{ {} {name:?} }}", name_on_one_line(tag)));
                }
                Tagging::Internal { tag } => {
                    members.push(format!("{{ {} {name:?}, ...{joined} }}", name_on_one_line(tag)))
                }
                Tagging::Adjacent { tag, content } => {
                    members.push(format!(
                        "{{ {} {name:?}, {} {joined} }}",
                        name_on_one_line(tag),
                        name_on_one_line(content)
                    ));
                }
            }
        }
        self.open.pop();
        if members.is_empty() { vec!["never".into()] } else { members }
    }

    fn content(&mut self, variant: &'static Variant) -> Vec<String> {
        let live = variant.fields.iter().filter(|field| !field.is_skipped(Naming::Aliased));
        vec![match variant.style {
            Style::Unit => "null".into(),
            Style::Literal(literal) => literal.to_string(),
            Style::Newtype(index) => return self.members(&variant.fields[index].ty),
            Style::Tuple => self.tuple(live.map(|field| &field.ty)),
            Style::Named => format!("{{ {} }}", live.map(|field| self.field(field)).collect::<Vec<_>>().join(", ")),
        }]
    }

    fn field(&mut self, field: &'static Field) -> String {
        let ty = self.spell(&field.ty);
        if field.wire.flatten {
            format!("...{ty}")
        } else {
            format!("{} {ty}{}", field.name, attributes(field.wire, &field.docs))
        }
    }

    fn declare(&mut self, definition: &'static Definition) -> String {
        let (name, mut text) = (name_on_one_line(&definition.full_name()), comment(&definition.docs, ""));
        let (keyword, lines): (_, Vec<_>) = if is_class(definition) {
            let fields = definition.variants()[0].fields.iter();
            ("class", fields.map(|field| comment(&field.docs, "  ") + "  " + &self.field(field)).collect())
        } else if definition.is_unit_enum(Naming::Aliased) {
            let line = |v: &Variant| format!("{}  {}{}", comment(&v.docs, "  "), v.name, attributes(v.wire, &v.docs));
            ("enum", definition.variants().iter().map(line).collect())
        } else {
            return format!("{text}type {name} = {}", self.expand(definition).join(" | "));
        };
        let _ = writeln!(text, "{keyword} {name} {{");
        for line in lines {
            let _ = writeln!(text, "{line}");
        }
        if !definition.docs.description.is_empty() {
            let _ = writeln!(text, "  @@description({:?})", definition.docs.description);
        }
        text + "}"
    }
}

fn is_class(definition: &Definition) -> bool {
    !definition.is_enum() && definition.variants()[0].style == Style::Named
}

fn comment(docs: &Docs, indent: &str) -> String {
    docs.tidy_comment().lines().map(|line| format!("{indent}/// {line}").trim_end().to_owned() + "\n").collect()
}

fn attributes(wire: &Wire, docs: &Docs) -> String {
    let mut text = String::new();
    if let Some(alias) = wire.aliased {
        let _ = write!(text, " @alias({alias:?})");
    }
    if !docs.description.is_empty() {
        let _ = write!(text, " @description({:?})", docs.description);
    }
    if wire.skips(Naming::Aliased) {
        text += " @skip";
    }
    text
}
