//! The nearest node for a conjunction: its alternatives, their names, and the scalars among them.

use super::conjunction::Conjunction;
use super::shaper::{BYTES_PER_STEP, Position, Shaped, Shaper, TypeUse, Unbuilt, is_identifier, note};
use crate::graph::{Edge, Enum, Graph, Kind, Name, NodeId, Quoting};
use crate::json::{JsonKinds, member};
use crate::scalar::{Constant, IntRange, Precision, Text};
use serde_json::Value;
use std::collections::HashSet;

/// A node inside this many others gets a name, which bounds how deep a schema is written in place.
const MAX_UNNAMED_DEPTH: usize = 4;
const ANY_INTEGER: IntRange = IntRange { min: i64::MIN as i128, max: u64::MAX as i128, excludes_zero: false };

/// The keywords that a node carries, for the dialects to write.
const STRING_KEYWORDS: &[&str] = &["minLength", "maxLength", "pattern", "format", "contentEncoding"];
const NUMBER_KEYWORDS: &[&str] = &["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"];
const LIST_KEYWORDS: &[&str] = &["minItems", "maxItems", "uniqueItems"];
const MAP_KEYWORDS: &[&str] = &["minProperties", "maxProperties"];

/// A conjunction taken apart.
#[derive(Default)]
struct Alternatives<'d> {
    /// Each has one kind of value other than null, or any.
    all: Vec<Conjunction<'d>>,
    admits_null: bool,
    /// That of the first definition that was a choice.
    name: Option<&'d str>,
    /// What the choices say of themselves.
    texts: Vec<&'d str>,
    /// What is said of null, which has no node of its own among the others.
    null_texts: Vec<&'d str>,
}

impl<'d> Shaper<'d> {
    pub fn shape(mut self) -> Shaped<Graph> {
        let root = Conjunction::of(self.document, [&self.document.root]);
        let root = self.type_of(root, Position { hint: "Value", depth: 0 })?;
        self.graph.root = Edge::to(self.described(root));
        while let Some(unbuilt) = self.unbuilt.pop() {
            self.define(unbuilt)?;
        }
        Ok(self.graph)
    }

    pub fn type_of(&mut self, mut conjunction: Conjunction<'d>, position: Position<'_>) -> Shaped<TypeUse> {
        self.spend(conjunction.size())?;
        let own = conjunction.annotated.iter().filter(|annotated| !annotated.is_shared);
        let own: Vec<_> = own.filter_map(|annotated| annotated.text(position.hint)).collect();
        conjunction.annotated.retain(|annotated| annotated.is_shared || member(annotated.schema, "title").is_some());
        let key = conjunction.name.map(|_| conjunction.key());
        let TypeUse { node, description } = match key.as_ref().and_then(|key| self.known.get(key)) {
            Some(known) => known.clone(),
            None => self.new_type(conjunction, position)?,
        };
        self.known.extend(key.map(|key| (key, TypeUse { node, description: description.clone() })));
        Ok(TypeUse { node, description: self.join(own.into_iter().chain(description.as_deref()))? })
    }

    fn new_type(&mut self, conjunction: Conjunction<'d>, position: Position<'_>) -> Shaped<TypeUse> {
        let Alternatives { mut all, admits_null, name, mut texts, null_texts } =
            self.alternatives(conjunction, position.hint)?;
        let admits_any =
            all.iter().any(|alternative| alternative.kinds == JsonKinds::ALL || is_constant_container(alternative));
        let mut listed = String::new();
        if admits_any && all.len() > 1 {
            // The shape is any JSON, so only words can tell of the alternatives.
            texts.extend(all.iter().flat_map(|one| &one.annotated).filter_map(|one| one.text(position.hint)));
            listed = self.list_values(&all, admits_null)?;
            all = vec![Conjunction::of(self.document, [])];
        }
        let name = if let [only] = &all[..] { only.name.or(name) } else { name };
        if let [only] = &all[..] {
            texts.extend(only.annotated.iter().filter(|own| !own.is_shared).filter_map(|own| own.text(position.hint)));
        }
        let label = if all.is_empty() { "" } else { "null: " };
        let node = match all.len() {
            0 => self.graph.add(if admits_null { Kind::Null } else { Kind::Never }),
            _ if admits_null && !admits_any => {
                let inner = self.node(all, name, position)?;
                self.graph.add(Kind::Optional(Edge::to(inner)))
            }
            _ => self.node(all, name, position)?,
        };
        let of_null = self.join(null_texts)?.map_or_else(String::new, |text| format!("{label}{text}"));
        Ok(TypeUse { node, description: self.join(texts.into_iter().chain([&*listed, &*of_null]))? })
    }

    /// A line with the constants among the alternatives, or nothing if there is none.
    fn list_values(&mut self, alternatives: &[Conjunction<'d>], admits_null: bool) -> Shaped<String> {
        let lists: Vec<_> = alternatives.iter().map(Conjunction::values).collect();
        let mut values = lists.iter().flatten().flatten().map(|value| self.copy(value)).collect::<Shaped<Vec<_>>>()?;
        if values.is_empty() {
            return Ok(String::new());
        }
        values.extend(admits_null.then_some(Value::Null));
        Ok(note(if lists.iter().all(Option::is_some) { "enum" } else { "examples" }, &values.into()))
    }

    /// Unions inside unions are taken apart too, so that reading one value takes little stack.
    fn alternatives(&mut self, mut conjunction: Conjunction<'d>, hint: &str) -> Shaped<Alternatives<'d>> {
        let (mut found, mut open, mut seen) = (Alternatives::default(), Vec::new(), HashSet::new());
        loop {
            match conjunction.split() {
                Some(narrower) => {
                    found.name = found.name.or(conjunction.name);
                    found.texts.extend(conjunction.annotated.iter().filter_map(|annotated| annotated.text(hint)));
                    open.push(narrower);
                }
                None if conjunction.kinds == JsonKinds::NULL => {
                    found.admits_null = true;
                    let said =
                        conjunction.annotated.iter().filter_map(|one| member(one.schema, "description")?.as_str());
                    found.null_texts.extend(said);
                }
                None if conjunction.kinds == JsonKinds::NONE
                    || conjunction.values().is_some_and(|values| values.is_empty()) => {}
                None => found.all.push(conjunction),
            }
            conjunction = loop {
                let Some(narrower) = open.last_mut() else { return Ok(found) };
                let Some(next) = narrower.next() else {
                    open.pop();
                    continue;
                };
                self.spend(next.size())?;
                if seen.insert(next.key()) {
                    break next;
                }
            };
        }
    }

    /// The node for one or more alternatives. It has a name if it needs a declaration, or may be on a cycle.
    fn node(
        &mut self,
        alternatives: Vec<Conjunction<'d>>,
        name: Option<&str>,
        position: Position<'_>,
    ) -> Shaped<NodeId> {
        let is_declared = match &alternatives[..] {
            [only] if only.kinds == JsonKinds::OBJECT => self.is_class(only),
            _ => enum_values(&alternatives, position.hint).is_some(),
        };
        if name.is_none() && !is_declared && position.depth < MAX_UNNAMED_DEPTH {
            let id = self.graph.add(Kind::Never);
            return self.fill(id, alternatives, Position { depth: position.depth + 1, ..position }).map(|()| id);
        }
        let key: Vec<_> = alternatives.iter().map(Conjunction::key).collect();
        if let Some(&known) = self.named.get(&key) {
            return Ok(known);
        }
        let titles = alternatives.iter().filter(|_| alternatives.len() == 1).flat_map(|only| &only.annotated);
        let title = titles
            .filter_map(|annotated| member(annotated.schema, "title")?.as_str())
            .find(|title| is_identifier(title));
        let (id, name) =
            (self.graph.add(Kind::Never), name.or(title).map_or_else(|| type_name(position.hint), str::to_owned));
        self.named.insert(key, id);
        self.unbuilt.push(Unbuilt { id, name, alternatives });
        Ok(id)
    }

    fn define(&mut self, Unbuilt { id, name, alternatives }: Unbuilt<'d>) -> Shaped<()> {
        self.fill(id, alternatives, Position { hint: &name, depth: 0 })?;
        self.graph[id].name = Some(match &self.graph[id].kind {
            Kind::Class(class) => Name::of_class(&name, &class.fields),
            Kind::Enum(values) => Name::of_enum(&name, values),
            _ => {
                let inner = self.graph.add(Kind::Never);
                self.graph[inner].kind = std::mem::replace(&mut self.graph[id].kind, Kind::alias_of(inner));
                self.graph[inner].keywords = std::mem::take(&mut self.graph[id].keywords);
                Name::of_alias(&name)
            }
        });
        Ok(())
    }

    fn fill(&mut self, id: NodeId, alternatives: Vec<Conjunction<'d>>, position: Position<'_>) -> Shaped<()> {
        let values = enum_values(&alternatives, position.hint);
        let steps = |(name, text): &(&str, Option<&str>)| 1 + (name.len() + text.map_or(0, str::len)) / BYTES_PER_STEP;
        self.spend(values.iter().flatten().map(steps).sum())?;
        self.graph[id].kind = match (values, &alternatives[..]) {
            (Some(values), _) => Kind::Enum(Enum::of(values.into_iter())),
            (None, [only]) => self.kind_of(only, position)?,
            (None, _) => return self.union(alternatives, position).map(|union| self.graph[id].kind = union),
        };
        if let [only] = &alternatives[..] { self.add_keywords(id, only, position.hint) } else { Ok(()) }
    }

    fn union(&mut self, alternatives: Vec<Conjunction<'d>>, position: Position<'_>) -> Shaped<Kind> {
        let mut members = Vec::new();
        for alternative in alternatives {
            let own =
                alternative.annotated.iter().filter(|own| !own.is_shared).filter_map(|own| own.text(position.hint));
            let (description, name) = (self.join(own)?, alternative.name);
            let node = self.node(vec![alternative], name, position)?;
            members
                .push((name.unwrap_or(position.hint).into(), Edge::to(self.described(TypeUse { node, description }))));
        }
        Ok(self.graph.union_of(members))
    }

    fn kind_of(&mut self, conjunction: &Conjunction<'d>, position: Position<'_>) -> Shaped<Kind> {
        let values = conjunction.values();
        Ok(match (conjunction.kinds, values.as_deref()) {
            (_, Some([Value::String(text), ..])) => Kind::Literal(Constant::String(text.as_str().into())),
            (_, Some([Value::Bool(value)])) => Kind::Literal(Constant::Bool(*value)),
            (_, Some([Value::Number(number)])) => Kind::Literal(
                number.as_i128().map_or_else(|| Constant::Float(number.as_f64().unwrap_or_default()), Constant::Int),
            ),
            (JsonKinds::STRING, _) => Kind::Text(Text::STRING.owned()),
            (JsonKinds::BOOL, _) => Kind::Bool,
            (JsonKinds::NUMBER, Some(values)) if values.iter().all(|value| !value.is_f64()) => Kind::Int(ANY_INTEGER),
            (JsonKinds::NUMBER, _) if conjunction.is_integer => Kind::Int(ANY_INTEGER),
            (JsonKinds::NUMBER, _) => Kind::Float(Precision::Double),
            (JsonKinds::OBJECT, None) => self.object(conjunction, position)?,
            (JsonKinds::ARRAY, None) => self.array(conjunction, position)?,
            _ => Kind::Json(Quoting::Bare),
        })
    }

    /// Gives the node the keywords that a dialect may take, and describes the rest.
    fn add_keywords(&mut self, id: NodeId, conjunction: &Conjunction<'d>, hint: &str) -> Shaped<()> {
        let (carried, noted): (&[&'static str], &[&str]) = match &self.graph[id].kind {
            Kind::Text(_) => (STRING_KEYWORDS, &[]),
            Kind::Int(_) | Kind::Float(_) => (NUMBER_KEYWORDS, &[]),
            Kind::List(_) => (LIST_KEYWORDS, &["prefixItems", "contains", "minContains", "maxContains"]),
            Kind::Tuple(_) => (&[], &["uniqueItems", "contains", "minContains", "maxContains"]),
            Kind::Map(_) => (MAP_KEYWORDS, &["dependentRequired", "dependentSchemas"]),
            Kind::Class(_) => {
                (&[], &["minProperties", "maxProperties", "propertyNames", "dependentRequired", "dependentSchemas"])
            }
            Kind::Json(_) => (&[], &["const", "enum", "format"]),
            _ => (&[], &[]),
        };
        let (mut keywords, mut notes) = (Vec::new(), Vec::new());
        for (keyword, value) in conjunction.parts.iter().flat_map(|part| part.iter()) {
            match carried.iter().find(|carried| **carried == keyword) {
                _ if keyword == "uniqueItems" && *value == false => {}
                Some(keyword) => keywords.push((*keyword, self.copy(value)?)),
                None if noted.contains(&&**keyword) || matches!(&**keyword, "not" | "if" | "then" | "else") => {
                    notes.push(note(keyword, value))
                }
                None => {}
            }
        }
        if let (Kind::Int(_) | Kind::Float(_), Some(values)) = (&self.graph[id].kind, conjunction.values()) {
            self.spend(values.len())?;
            keywords.push(("enum", values.into_iter().cloned().collect()));
        }
        notes.extend(
            conjunction
                .undecided
                .iter()
                .filter_map(|choice| choice.written)
                .map(|(keyword, value)| note(keyword, value)),
        );
        let (shared, notes) = (conjunction.annotated.iter().filter(|annotated| annotated.is_shared), notes.join("\n"));
        self.graph[id].description = self.join(shared.filter_map(|annotated| annotated.text(hint)).chain([&*notes]))?;
        self.graph[id].keywords = keywords;
        Ok(())
    }
}

/// The names and descriptions of an enum, if the alternatives are nothing but two or more strings.
fn enum_values<'d>(alternatives: &[Conjunction<'d>], hint: &str) -> Option<Vec<(&'d str, Option<&'d str>)>> {
    let (mut all, mut seen) = (Vec::new(), HashSet::new());
    for alternative in alternatives {
        let values = (alternative.kinds == JsonKinds::STRING).then(|| alternative.values())??;
        let texts = alternative.annotated.iter().filter(|_| alternatives.len() > 1);
        let text = texts
            .filter_map(|annotated| annotated.text(hint).or_else(|| member(annotated.schema, "title")?.as_str()))
            .next();
        all.extend(
            values.into_iter().filter_map(Value::as_str).filter(|name| seen.insert(*name)).map(|name| (name, text)),
        );
    }
    (all.len() > 1).then_some(all)
}

/// No node says that a value is one of certain arrays or objects.
fn is_constant_container(conjunction: &Conjunction<'_>) -> bool {
    matches!(conjunction.kinds, JsonKinds::OBJECT | JsonKinds::ARRAY) && conjunction.values().is_some()
}

/// `OrderLines` for `order_lines`.
fn type_name(hint: &str) -> String {
    let capitalized = |word: &str| {
        let mut chars = word.chars();
        chars.next().into_iter().flat_map(char::to_uppercase).chain(chars).collect::<String>()
    };
    let name: String = hint.split(|c: char| !c.is_alphanumeric()).take(8).map(capitalized).collect();
    if name.is_empty() { "Value".to_owned() } else { name.chars().take(64).collect() }
}
