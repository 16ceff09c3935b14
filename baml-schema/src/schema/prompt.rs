//! A [`SchemaTree`] as BAML shows a type in a prompt.

use super::lower::{SchemaOptions, lower_shapes};
use super::statements::visible;
use super::tree::{EnumSchema, JsonShape, NamedSchema, ObjectSchema, OtherKeys, Schema, SchemaTree};
use crate::constraint::{Keywords, LengthRange};
use crate::graph::{Graph, NodeId, NodeMap};
use crate::scalar::Constant;
use crate::wording::{count, escape_where, is_invisible, name_on_one_line, visible_json};

const NULL_IS_NOT_ABSENCE: &str = "Leave it out unless you mean to set it, even to null.";

/// An enum with more values than this is listed above the schema.
const MAX_INLINE_VALUES: usize = 6;
/// A type that would be written out deeper than this, or that repeats past this size, is defined above instead.
const MAX_INLINE_DEPTH: usize = 24;
const MAX_INLINE_SIZE: usize = 2000;
/// So is one whose copies would add more than this.
const MAX_COPIED_SIZE: usize = 10_000;
/// This much text counts as one more schema.
const BYTES_PER_SCHEMA: usize = 200;

pub(crate) fn output_format(graph: &Graph, options: SchemaOptions<'_>) -> String {
    let tree = &lower_shapes(graph, options);
    let mut printer = PromptPrinter::new(graph, tree);
    let recursive_root = [graph.root.to, graph.resolve(graph.root.to)].into_iter().find(|id| printer.is_hoisted(*id));
    let root = recursive_root.map_or_else(|| tree.root.clone(), |id| JsonShape::Ref(id).into());
    let request = printer.request(&root);
    let mut declarations = Vec::new();
    for entry in &tree.definitions {
        if printer.is_hoisted(entry.node) {
            declarations.push(printer.declaration(entry));
        }
    }
    let mut blocks: Vec<_> = printer.listed.iter().rev().map(|(name, choices)| listing(name, choices)).collect();
    blocks.append(&mut declarations);
    if !request.is_empty() {
        blocks.push(request);
    }
    blocks.join("\n\n")
}

struct PromptPrinter<'a> {
    tree: &'a SchemaTree,
    /// For each definition, whether it is written once above and used by name.
    hoisted: NodeMap<bool>,
    /// The enums that are listed above, with the names that they go by.
    listed: Vec<(String, EnumSchema)>,
}

impl<'a> PromptPrinter<'a> {
    fn new(graph: &Graph, tree: &'a SchemaTree) -> Self {
        let mut printer = PromptPrinter { tree, hoisted: NodeMap::new(), listed: Vec::new() };
        let mut uses = vec![0; tree.definitions.len()];
        let mut count_uses = |body: &Schema| {
            for schema in body.descendants() {
                if let JsonShape::Ref(id) = schema.shape {
                    uses[tree.position(id)] += 1;
                }
            }
        };
        count_uses(&tree.root);
        tree.definitions.iter().for_each(|entry| count_uses(&entry.schema));
        let mut extents = NodeMap::new();
        // A definition's extent needs those of the ones that it uses, and a long chain must not take stack.
        let mut stack: Vec<NodeId> = tree.definitions.iter().map(|entry| entry.node).collect();
        while let Some(&id) = stack.last() {
            let mut unknown = Vec::new();
            let is_recursive = graph[id].facts.recursive;
            let (size, depth) = if is_recursive { (1, 0) } else { extent(&tree[id].schema, &extents, &mut unknown) };
            if unknown.is_empty() {
                let copies = uses[tree.position(id)] - 1;
                let repeats_much = size > MAX_INLINE_SIZE && copies > 0 || (size - 1) * copies > MAX_COPIED_SIZE;
                let is_hoisted = is_recursive || depth > MAX_INLINE_DEPTH || repeats_much;
                extents.insert(id, if is_hoisted { (1, 0) } else { (size, depth) });
                printer.hoisted.insert(id, is_hoisted);
                stack.pop();
            }
            stack.extend(unknown);
        }
        printer
    }

    fn is_hoisted(&self, id: NodeId) -> bool {
        self.hoisted.get(id) == Some(&true)
    }

    /// The schema that is written for `schema`, past definitions that are written in place.
    fn shown<'s>(&self, schema: &'s Schema) -> &'s Schema
    where
        'a: 's,
    {
        match schema.shape {
            JsonShape::Ref(id) if !self.is_hoisted(id) => self.shown(&self.tree[id].schema),
            _ => schema,
        }
    }

    fn request(&mut self, root: &Schema) -> String {
        let shown = self.shown(root);
        let lead = match &shown.shape {
            _ if shown.keywords.allowed.is_some() => format!("Answer with one of these values:\n{}", self.ty(root)),
            JsonShape::String => String::new(),
            JsonShape::Integer => "Answer as an int".to_owned(),
            JsonShape::Number => "Answer as a float".to_owned(),
            JsonShape::Bool => "Answer as a bool".to_owned(),
            JsonShape::Enum(choices) => {
                format!("Answer with any of the categories:\n{}", listing(&choices.name, choices))
            }
            JsonShape::Ref(_) => format!("Answer in JSON using this schema: {}", self.ty(root)),
            shape => {
                let lead = match shape {
                    JsonShape::Literal(_) => "Answer using this specific value:",
                    JsonShape::List(_) | JsonShape::Tuple { .. } => "Answer with a JSON Array using this schema:",
                    JsonShape::AnyOf(members) => match &members[..] {
                        [value, null] if null.shape == JsonShape::Null && matches!(value.shape, JsonShape::Enum(_)) => {
                            "Answer with any of the categories:"
                        }
                        [_, null] if null.shape == JsonShape::Null => "Answer in JSON using this schema:",
                        _ => "Answer in JSON using any of these schemas:",
                    },
                    _ => "Answer in JSON using this schema:",
                };
                format!("{lead}\n{}", self.ty(root))
            }
        };
        (self.remarks(root) + &lead).trim_end().to_owned()
    }

    fn declaration(&mut self, entry: &NamedSchema) -> String {
        let equals = if matches!(&entry.schema.shape, JsonShape::Object(object) if object.properties.is_some()) {
            ""
        } else {
            "= "
        };
        format!("{}{} {equals}{}", self.remarks(&entry.schema), name_on_one_line(&entry.name), self.ty(&entry.schema))
    }

    /// The comment lines for a value: its text and that of what it holds, except that a class has its own inside.
    fn remarks(&self, schema: &Schema) -> String {
        let own = || comment(schema.description.as_deref()) + &comment(hint(schema).as_deref());
        match &schema.shape {
            JsonShape::Object(object) if object.properties.is_some() => String::new(),
            JsonShape::Ref(id) if !self.is_hoisted(*id) => own() + &self.remarks(&self.tree[*id].schema),
            JsonShape::AnyOf(members) => {
                let labelled = |member: &Schema| match (&member.shape, &member.description) {
                    (JsonShape::Literal(literal), Some(text)) => {
                        comment(Some(&format!("{}: {text}", constant(literal))))
                    }
                    _ => self.remarks(member),
                };
                own() + &members.iter().map(labelled).collect::<String>()
            }
            _ => own() + &schema.children().into_iter().map(|child| self.remarks(child)).collect::<String>(),
        }
    }

    fn ty(&mut self, schema: &Schema) -> String {
        if let Some(values) = &schema.keywords.allowed {
            return values.iter().map(visible).collect::<Vec<_>>().join(" or ");
        }
        match &schema.shape {
            JsonShape::Any | JsonShape::Verbatim(_) => "json".into(),
            JsonShape::Never => "never".into(),
            JsonShape::Null => "null".into(),
            JsonShape::Bool => "bool".into(),
            JsonShape::Integer => "int".into(),
            JsonShape::Number => "float".into(),
            JsonShape::String => "string".into(),
            JsonShape::BigInt => "\"<int>\"".into(),
            JsonShape::JsonText => "\"<json>\"".into(),
            JsonShape::Literal(literal) => constant(literal),
            JsonShape::Enum(choices) => self.choices(choices, '\''),
            JsonShape::List(item) => self.list(item),
            JsonShape::Tuple { items, .. } => format!("[{}]", self.types(items, ", ")),
            JsonShape::Object(object) => self.object(object, schema.description.as_deref()),
            JsonShape::AnyOf(members) => self.types(members, " or "),
            JsonShape::Ref(id) if self.is_hoisted(*id) => name_on_one_line(&self.tree[*id].name),
            JsonShape::Ref(id) => self.ty(&self.tree[*id].schema),
        }
    }

    fn types(&mut self, schemas: &[Schema], separator: &str) -> String {
        schemas.iter().map(|schema| self.ty(schema)).collect::<Vec<_>>().join(separator)
    }

    fn choices(&mut self, choices: &EnumSchema, quote: char) -> String {
        let is_documented = choices.description.is_some() || choices.values.iter().any(|(_, text)| text.is_some());
        if choices.values.len() <= MAX_INLINE_VALUES && !is_documented {
            let quoted = |name: &str| {
                if name.contains(|c: char| matches!(c, '\'' | '"' | '\\') || is_invisible(c)) {
                    visible_json(name)
                } else {
                    format!("{quote}{name}{quote}")
                }
            };
            return choices.values.iter().map(|(name, _)| quoted(name)).collect::<Vec<_>>().join(" or ");
        }
        if let Some((name, _)) = self.listed.iter().find(|(_, listed)| listed == choices) {
            return name_on_one_line(name);
        }
        let namesakes = self.listed.iter().filter(|(_, listed)| listed.name == choices.name).count();
        let name = if namesakes == 0 { choices.name.clone() } else { format!("{}_{}", choices.name, namesakes + 1) };
        self.listed.push((name.clone(), choices.clone()));
        name_on_one_line(&name)
    }

    fn list(&mut self, item: &Schema) -> String {
        let (text, shown) = (self.ty(item), self.shown(item));
        let is_word = |schema: &Schema| {
            self.shown(schema).keywords.allowed.is_none()
                && !matches!(
                    self.shown(schema).shape,
                    JsonShape::Enum(_)
                        | JsonShape::List(_)
                        | JsonShape::Tuple { .. }
                        | JsonShape::Object(_)
                        | JsonShape::AnyOf(_)
                )
        };
        match &shown.shape {
            JsonShape::Never => "[]".into(),
            JsonShape::AnyOf(members) if members.iter().all(is_word) => format!("({text})[]"),
            _ if is_word(shown) => text + "[]",
            _ => format!("[\n{}\n]", indented(&text)),
        }
    }

    fn object(&mut self, object: &ObjectSchema, description: Option<&str>) -> String {
        let mut lines = Vec::new();
        for property in object.declared().iter() {
            let is_plain = property.name.chars().all(|c| c.is_alphanumeric() || "_- ".contains(c))
                && !property.name.trim().is_empty();
            let name = if is_plain { property.name.clone() } else { visible_json(&property.name) };
            // Where null is not admitted, only a mark can say that the field may be left out.
            let admits_null = |schema: &Schema| matches!(schema.shape, JsonShape::Null | JsonShape::Any);
            let shown = self.shown(&property.schema);
            let is_nullable = admits_null(shown)
                || matches!(&shown.shape, JsonShape::AnyOf(members) if members.iter().any(admits_null));
            let is_three_way = is_nullable && property.absence_differs && shown.shape != JsonShape::Any;
            let mark = if property.required || is_nullable && !is_three_way { "" } else { "?" };
            let remarks = self.remarks(&property.schema) + &comment(is_three_way.then_some(NULL_IS_NOT_ABSENCE));
            lines.push(format!("{remarks}{name}{mark}: {},", self.ty(&property.schema)));
        }
        if let OtherKeys::Map { key, value } = &object.rest
            && value.shape != JsonShape::Never
        {
            let key = match key.as_deref() {
                Some(Schema { shape: JsonShape::Enum(choices), .. }) => self.choices(choices, '"'),
                Some(key) => self.ty(key),
                None => "string".to_owned(),
            };
            let entry = format!("\"<{key}>\": {}", self.ty(value));
            if object.properties.is_none() {
                return format!("{{ {entry} }}");
            }
            lines.push(format!("{}{entry},", self.remarks(value)));
        }
        let heading = comment(description.filter(|_| object.properties.is_some()));
        if !heading.is_empty() {
            lines.insert(0, heading);
        }
        let body = lines.join("\n");
        if body.is_empty() { "{}".to_owned() } else { format!("{{\n{}\n}}", indented(&body)) }
    }
}

/// What the type says of a string or a list that `string` and `[]` do not show.
fn hint(schema: &Schema) -> Option<String> {
    let Keywords { ref format, ref encoding, chars, items, .. } = schema.keywords;
    let exactly = |range: LengthRange, noun| {
        range
            .max
            .filter(|_| range.min == range.max || range.max == Some(0))
            .map(|length| format!("Exactly {}.", count(length as usize, noun)))
    };
    match schema.shape {
        JsonShape::String => format
            .as_deref()
            .or(encoding.as_deref())
            .map(|format| format!("Format: {}", name_on_one_line(format)))
            .or_else(|| exactly(chars, "character")),
        JsonShape::List(_) => exactly(items, "item"),
        _ => None,
    }
}

/// How many schemas `schema` holds once written out, and how deep. Adds the definitions not yet measured to `unknown`.
fn extent(schema: &Schema, known: &NodeMap<(usize, usize)>, unknown: &mut Vec<NodeId>) -> (usize, usize) {
    // A long enum is listed once, whatever uses it.
    let is_listed = matches!(&schema.shape, JsonShape::Enum(choices) if choices.values.len() > MAX_INLINE_VALUES);
    let text_size = if is_listed { 0 } else { schema.text_length() / BYTES_PER_SCHEMA };
    if let JsonShape::Ref(id) = schema.shape {
        unknown.extend(known.get(id).is_none().then_some(id));
        let (size, depth) = known.get(id).copied().unwrap_or((1, 0));
        return (size + text_size, depth);
    }
    let inner = schema.children().into_iter().map(|child| extent(child, known, unknown));
    let own = (1 + text_size, 1);
    inner.fold(own, |(size, depth), (child_size, child_depth)| (size + child_size, depth.max(child_depth + 1)))
}

fn listing(name: &str, choices: &EnumSchema) -> String {
    let line = |(value, text): &(String, Option<String>)| {
        let value = name_on_one_line(value);
        text.as_ref().map_or_else(
            || format!("\n- {value}"),
            |text| format!("\n- {value}: {}", prose(&text.replace(LINE_BREAKS, " "))),
        )
    };
    format!(
        "{}{}\n----{}",
        comment(choices.description.as_deref()),
        name_on_one_line(name),
        choices.values.iter().map(line).collect::<String>()
    )
}

const LINE_BREAKS: [char; 7] = ['\n', '\r', '\u{b}', '\u{c}', '\u{85}', '\u{2028}', '\u{2029}'];

/// Every line of `text` stays inside the comment, whatever breaks it.
fn comment(text: Option<&str>) -> String {
    let mut comment = String::new();
    for line in text.unwrap_or_default().lines() {
        for part in line.split(LINE_BREAKS) {
            comment += format!("/// {}", prose(part)).trim_end();
            comment.push('\n');
        }
    }
    comment
}

/// A line of a description, with no control character but tabs.
fn prose(line: &str) -> String {
    escape_where(line, |c| c.is_control() && c != '\t')
}

fn indented(text: &str) -> String {
    text.lines()
        .map(|line| if line.is_empty() { String::new() } else { format!("  {line}") })
        .collect::<Vec<_>>()
        .join("\n")
}

fn constant(literal: &Constant) -> String {
    let value = literal.to_json();
    value.as_str().map_or_else(|| value.to_string(), visible_json)
}
