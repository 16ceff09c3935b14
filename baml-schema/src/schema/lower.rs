//! From the graph to a [`SchemaTree`].

use super::constrain::constrain;
use super::names;
use super::statements::{self, Audience, Statements};
use super::tree::{EnumSchema, JsonShape, ObjectSchema, OtherKeys, Property, Schema, SchemaTree, paragraphs};
use crate::constraint::{Binding, Subject};
use crate::constraint::{Keywords, LengthRange};
use crate::graph::{
    Absent, Annotations, Boundary, Class, Edge, Enum, EnumValue, Field, Graph, Judge, Kind, Map, NodeId, NodeMap, Null,
    Quoting, Selector, Source, StandIn, StandsFor,
};
use crate::scalar::Constant;
use serde_json::Value;

/// Past this many types written inside each other, the next goes under `$defs`. That bounds the stack, and keeps
/// a schema within the 128 levels that serde_json parses.
const MAX_IN_PLACE: usize = 24;

/// What a codec adds to a schema or a prompt.
#[derive(Clone, Copy, Default)]
pub(crate) struct SchemaOptions<'a> {
    /// The refs that count as literals.
    pub bindings: &'a [Binding],
    pub states_rules: bool,
}

/// For the neutral schema, which writes in place the declarations that are marked `inline`.
pub(super) fn lower(graph: &Graph, options: SchemaOptions<'_>) -> SchemaTree {
    Lowering {
        imports: Some(NodeMap::new()),
        ..Lowering::new(graph, options, Audience::Schema, &|id| graph.is_inline(id))
    }
    .tree(Inline::Outermost)
}

/// For a prompt, which has no keywords for constraints.
pub(super) fn lower_shapes(graph: &Graph, options: SchemaOptions<'_>) -> SchemaTree {
    Lowering::new(graph, options, Audience::Prompt, &|id| graph.is_inline(id)).tree(Inline::Outermost)
}

/// Writes in place the declarations that `inlines` picks, and all those that describe the root value.
pub(super) fn lower_inlining(
    graph: &Graph,
    options: SchemaOptions<'_>,
    inlines: &dyn Fn(NodeId) -> bool,
) -> SchemaTree {
    Lowering::new(graph, options, Audience::Schema, inlines).tree(Inline::All)
}

/// Which of the declarations that describe a value are written in place, and not as a `$ref`.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Inline {
    /// Those that [`Lowering::inlines`] picks.
    Picked,
    /// Also the outermost, since the root is never a `$ref`.
    Outermost,
    /// All, up to the next object or list. A flattened part or a map's key cannot be a `$ref`.
    All,
}

struct Lowering<'a> {
    graph: &'a Graph,
    /// `None` when constraints add no keywords.
    bindings: Option<&'a [Binding]>,
    /// `None` unless rules are to be put into words.
    statements: Option<Statements<'a>>,
    audience: Audience,
    inlines: &'a dyn Fn(NodeId) -> bool,
    /// The declarations being written in place.
    open: Vec<NodeId>,
    /// Those of them that describe the current value.
    same_value: Vec<NodeId>,
    /// The declarations that a `$ref` points at, and that are yet to be lowered.
    wanted: Vec<NodeId>,
    /// The imported schemas that were met, if those are written as they stand and not by their graphs.
    imports: Option<NodeMap<Value>>,
    import_count: usize,
    imported_definitions: Vec<(String, Value)>,
}

impl<'a> Lowering<'a> {
    fn new(
        graph: &'a Graph,
        options: SchemaOptions<'a>,
        audience: Audience,
        inlines: &'a dyn Fn(NodeId) -> bool,
    ) -> Self {
        let (open, same_value, wanted, imported_definitions) = Default::default();
        let bindings = (audience == Audience::Schema).then_some(options.bindings);
        let statements = options.states_rules.then_some(Statements { graph, bindings: options.bindings, audience });
        Lowering {
            graph,
            bindings,
            statements,
            audience,
            inlines,
            open,
            same_value,
            wanted,
            imports: None,
            import_count: 0,
            imported_definitions,
        }
    }

    fn stated(&self, lines: impl FnOnce(&Statements<'_>) -> Vec<String>) -> Vec<String> {
        self.statements.as_ref().map(lines).unwrap_or_default()
    }

    fn annotated(&self, schema: Schema, Annotations { keywords, .. }: &Annotations) -> Schema {
        match self.audience {
            Audience::Schema => schema.annotated(keywords),
            Audience::Prompt => schema.above(statements::of_annotations(keywords, self.statements.is_some())),
        }
    }

    /// Adds what a field says of its type's schema.
    fn as_field(&self, field: &Field, schema: Schema) -> Schema {
        let schema = match field.null {
            Null::AsTyped => schema,
            Null::Omitted => schema.without_null(),
            Null::MeansDefault => schema.or_null(),
        };
        self.annotated(schema.under(field.description.as_deref()), &field.annotations)
    }

    fn tree(mut self, inline: Inline) -> SchemaTree {
        let (graph, mut bodies) = (self.graph, NodeMap::new());
        let root = self.edge(&graph.root, inline);
        while let Some(id) = self.wanted.pop() {
            if bodies.get(id).is_none() {
                bodies.insert(id, self.in_place(id, Inline::Picked));
            }
        }
        let definitions = names::assign(graph, &root, bodies);
        SchemaTree::new(root, definitions, self.imported_definitions)
    }

    fn verbatim(&mut self, id: NodeId, judge: &dyn Judge) -> Option<Schema> {
        let imports = self.imports.as_mut()?;
        if imports.get(id).is_none() {
            self.import_count += 1;
            // No Rust name has a dot, so the suffix keeps the definitions apart from all others.
            let suffix = if id == self.graph.root.to { String::new() } else { format!(".{}", self.import_count) };
            let (schema, definitions) = judge.schema(&suffix);
            self.imported_definitions.extend(definitions);
            imports.insert(id, schema);
        }
        Some(JsonShape::Verbatim(imports[id].clone()).into())
    }

    fn edge(&mut self, edge: &Edge, inline: Inline) -> Schema {
        // Constraints narrow an enum's list of names, which a shared definition cannot show.
        let is_narrowed =
            !edge.rules.is_empty() && matches!(self.graph[self.graph.past_boundaries(edge.to)].kind, Kind::Enum(_));
        let mut schema = self.node(edge.to, if is_narrowed { Inline::All } else { inline });
        constrain(&mut schema, self.graph, edge.to, &edge.rules, Subject::This, self.bindings);
        schema.keywords.format = edge.format.clone().or(schema.keywords.format);
        schema.above(self.stated(|statements| statements.of(edge.to, &edge.rules)))
    }

    /// Lowers a value that lies inside an object or a list.
    fn nested(&mut self, edge: &Edge, inline: Inline) -> Schema {
        let outer = std::mem::take(&mut self.same_value);
        let schema = self.edge(edge, inline);
        self.same_value = outer;
        schema
    }

    fn node(&mut self, id: NodeId, inline: Inline) -> Schema {
        let node = &self.graph[id];
        // A `$ref` to itself at the same value would send a validator round for ever, and adds nothing.
        if !node.has_form() || self.same_value.contains(&id) {
            return JsonShape::Never.into();
        }
        if node.name.is_none() {
            return self.body(id, inline);
        }
        let is_looping =
            node.facts.loops_in_place && self.same_value.iter().any(|open| self.graph[*open].facts.loops_in_place);
        let is_inline = (self.inlines)(id) && !self.open.contains(&id) && self.open.len() < MAX_IN_PLACE;
        match inline {
            Inline::Outermost if !(self.inlines)(id) => self.in_place(id, Inline::Picked),
            _ if inline != Inline::Picked || is_inline || is_looping => self.in_place(id, inline),
            _ => {
                self.wanted.push(id);
                JsonShape::Ref(id).into()
            }
        }
    }

    fn in_place(&mut self, id: NodeId, inline: Inline) -> Schema {
        self.open.push(id);
        self.same_value.push(id);
        let schema = self.body(id, inline);
        self.same_value.pop();
        self.open.pop();
        schema
    }

    fn body(&mut self, id: NodeId, inline: Inline) -> Schema {
        let node = &self.graph[id];
        let is_one_member = matches!(&node.kind, Kind::Union(union) if matches!(union.selector, Selector::Known));
        let in_members = if inline == Inline::All || is_one_member { inline } else { Inline::Picked };
        let with = |shape: JsonShape, keywords| Schema { keywords, ..shape.into() };
        let mut schema = match &node.kind {
            Kind::Null => JsonShape::Null.into(),
            Kind::Bool => JsonShape::Bool.into(),
            Kind::Int(range) => with(JsonShape::Integer, Keywords::of_range(range)),
            Kind::BigInt(Quoting::Quoted, _) => JsonShape::BigInt.into(),
            Kind::BigInt(Quoting::Bare, _) => JsonShape::Integer.into(),
            Kind::Float(_) => JsonShape::Number.into(),
            Kind::Text(text) => with(JsonShape::String, Keywords::of_text(text)),
            Kind::Literal(literal) => JsonShape::Literal(literal.clone()).into(),
            Kind::Tag(tag) => match tag.all_but.as_ref().filter(|_| !self.graph.lists_only_known_names) {
                Some(known) => with(
                    JsonShape::String,
                    Keywords { excluded: known.iter().map(|name| (**name).into()).collect(), ..Keywords::default() },
                ),
                None => JsonShape::Literal(Constant::String(tag.name.clone())).into(),
            },
            Kind::Enum(values) if values.is_numbered => numbered(values),
            Kind::Enum(values) => {
                let schema = self.choices(id, values).above(self.stated(|statements| statements.of_node(id)));
                return self.annotated(schema, &node.annotations);
            }
            Kind::Json(Quoting::Bare) => JsonShape::Any.into(),
            Kind::Json(Quoting::Quoted) => JsonShape::JsonText.into(),
            Kind::Optional(inner) => self.edge(inner, in_members).or_null(),
            Kind::List(list) => {
                let keywords = Keywords {
                    unique: list.unique,
                    items: LengthRange::exactly(list.length.map(|length| length as u64)),
                    ..Keywords::default()
                };
                with(JsonShape::List(Box::new(self.nested(&list.item, Inline::Picked))), keywords)
            }
            Kind::Map(map) => self.map(map).into(),
            Kind::Tuple(fields) => {
                let item = |field: &Field| {
                    let schema = self.nested(&field.edge, Inline::Picked);
                    self.as_field(field, schema)
                };
                let items = fields.iter().map(item).collect();
                JsonShape::Tuple { items, required: fields.iter().filter(|field| field.required).count() }.into()
            }
            Kind::Class(class) => self.class(id, class),
            Kind::Union(union) => {
                Schema::any_of(union.members.iter().map(|member| self.node(member.node, in_members)).collect())
            }
            Kind::Alias(field) => {
                let schema = self.edge(&field.edge, inline);
                self.as_field(field, schema)
            }
            Kind::Dynamic(inner, Boundary::Imported(judge)) if inline != Inline::All => {
                self.verbatim(id, &**judge).unwrap_or_else(|| self.edge(inner, inline))
            }
            Kind::Validated(inner) | Kind::Converted(inner) | Kind::Dynamic(inner, _) => self.edge(inner, inline),
            Kind::Never | Kind::Opaque(_) => JsonShape::Never.into(),
        };
        let is_entries = matches!(&node.kind, Kind::Map(map) if map.entry.is_some());
        node.keywords.iter().for_each(|(keyword, value)| schema.keywords.state(keyword, value, is_entries));
        constrain(&mut schema, self.graph, id, &node.rules, Subject::This, self.bindings);
        let schema = schema.under(node.description.as_deref()).above(self.stated(|statements| statements.of_node(id)));
        self.annotated(schema, &node.annotations)
    }

    fn choices(&self, id: NodeId, values: &Enum) -> Schema {
        let node = &self.graph[id];
        let mut schema = Schema::from(JsonShape::Enum(EnumSchema {
            name: node.name.as_ref().map_or_else(String::new, |name| name.text.clone()),
            description: node.description.clone(),
            values: values.values.iter().map(|value| (value.name.to_string(), value.description.clone())).collect(),
        }));
        constrain(&mut schema, self.graph, id, &node.rules, Subject::This, self.bindings);
        // The names still tell a model what to write.
        if values.other.is_some() && !self.graph.lists_only_known_names {
            Schema::any_of(vec![schema, JsonShape::String.into()])
        } else {
            schema
        }
    }

    fn map(&mut self, map: &Map) -> JsonShape {
        if let Some(entry) = map.entry {
            return JsonShape::List(Box::new(self.nested(&Edge::to(entry), Inline::Picked)));
        }
        let key = self.nested(&map.key, Inline::All);
        let says_nothing = key == JsonShape::String.into();
        let value = Box::new(self.nested(&map.value, Inline::Picked));
        JsonShape::Object(ObjectSchema {
            properties: None,
            rest: OtherKeys::Map { key: (!says_nothing).then(|| Box::new(key)), value },
        })
    }

    /// One object, or one for each combination of its flattened enums' variants.
    fn class(&mut self, id: NodeId, class: &Class) -> Schema {
        // The decoder refuses other keys in place of an envelope's field, so the schema may not admit them.
        let may_be_empty_envelope =
            class.stands_for == StandsFor::Root && class.fields.iter().any(|field| !field.required);
        let rest = if class.closed || may_be_empty_envelope { OtherKeys::Closed } else { OtherKeys::Open };
        let mut objects = vec![(ObjectSchema { properties: Some(Vec::new()), rest }, None)];
        let is_only_a_tag = matches!(&class.fields[..], [tag, _] if tag.source == Source::Whole);
        let mut of_parts = Vec::new();
        for field in &class.fields {
            let Some(key) = &field.key else {
                let mut part = self.edge(&field.edge, Inline::All);
                // A flattened type's text describes that type and not its holder,
                // unless the holder is just a tag around it.
                if part.description.take_if(|_| !is_only_a_tag).is_some() {
                    of_parts.extend(self.stated(|statements| statements.of_flattened(&field.edge)));
                }
                let parts = part.into_members();
                for object in std::mem::take(&mut objects) {
                    parts.iter().for_each(|part| objects.push(merged(object.clone(), part)));
                }
                continue;
            };
            let mut schema = self.nested(&field.edge, Inline::Picked);
            if schema.shape == JsonShape::Never && !field.required {
                continue;
            }
            if !self.graph[field.edge.to].takes_null() {
                constrain(
                    &mut schema,
                    self.graph,
                    field.edge.to,
                    &self.graph[id].rules,
                    Subject::Field(&field.rust_name),
                    self.bindings,
                );
            }
            let (name, schema) = (key.name.to_string(), self.as_field(field, schema));
            let property = Property {
                name,
                schema,
                required: field.required,
                omits_null: field.null == Null::Omitted,
                absence_differs: field.absent == Absent::Reads(StandIn::Nothing) && !field.required,
                is_of_variant: field.source == Source::Whole,
            };
            // Most classes are one object, which takes the property without a copy.
            if let [others @ .., (last, _)] = &mut objects[..] {
                others
                    .iter_mut()
                    .for_each(|(object, _)| object.properties.get_or_insert_default().push(property.clone()));
                last.properties.get_or_insert_default().push(property);
            }
        }
        let schema = |(object, description)| Schema { description, ..JsonShape::Object(object).into() };
        Schema::any_of(objects.into_iter().map(schema).collect()).above(of_parts)
    }
}

/// An enum that travels as integers. Only its description can say what they mean.
fn numbered(values: &Enum) -> Schema {
    let line = |value: &EnumValue| format!("- {}: {}", value.name, value.description.as_deref().unwrap_or_default());
    let allowed = Some(values.values.iter().map(|value| values.json_of(value)).collect());
    Schema { keywords: Keywords { allowed, ..Keywords::default() }, ..JsonShape::Integer.into() }
        .above(values.values.iter().map(line).collect())
}

/// Adds the keys and the description of a flattened `part` to those of its holder.
fn merged((mut object, description): (ObjectSchema, Option<String>), part: &Schema) -> (ObjectSchema, Option<String>) {
    if let JsonShape::Object(part) = &part.shape {
        object.properties.get_or_insert_default().extend_from_slice(part.declared());
        if let OtherKeys::Map { .. } = part.rest {
            object.rest = part.rest.clone();
        }
    }
    (object, paragraphs(&[description.as_deref(), part.description.as_deref()]))
}
