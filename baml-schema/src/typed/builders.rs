//! The builders of enumerations and classes.

use super::dyn_type::DynType;
use crate::error::{Error, ErrorKind, Issue};
use crate::graph::{self, Annotations, Enum, Rule};
use crate::json::{Limits, Step, pointer};
use crate::naming::Naming;
use crate::plan::Plan;
use crate::source::built::{BuiltClass, BuiltEnum, BuiltField, Layer, check_fields, parse_rule};
use crate::source::link::{Root, link};
use crate::view::{Category, Reflect, Untyped, View};
use crate::wording::excerpt;
use crate::write::json_text;
use baml_schema_syntax::Op;
use baml_schema_syntax::parse::{Scope, Subject};
use serde_json::Value;
use std::collections::HashSet;
use std::sync::Arc;

/// Builds an enumeration. Made by [`DynType::enumeration`].
#[derive(Clone, Debug)]
#[must_use]
pub struct EnumBuilder {
    name: String,
    description: Option<String>,
    title: Option<String>,
    examples: Vec<Value>,
    values: Vec<(String, String)>,
}

/// Builds a class, which is what a struct with named fields is. Made by [`DynType::class`].
#[derive(Clone, Debug)]
#[must_use]
pub struct ClassBuilder {
    name: String,
    description: Option<String>,
    title: Option<String>,
    examples: Vec<Value>,
    fields: Vec<Field>,
    constraints: Vec<String>,
    closed: bool,
}

/// A field of a class that is being built.
#[derive(Clone, Debug)]
#[must_use]
pub struct Field {
    name: String,
    ty: DynType,
    description: Option<String>,
    title: Option<String>,
    examples: Vec<Value>,
    constraints: Vec<String>,
    default: Option<Value>,
}

impl DynType {
    /// Starts an enumeration of strings.
    pub fn enumeration(name: impl Into<String>) -> EnumBuilder {
        EnumBuilder { name: name.into(), description: None, title: None, examples: Vec::new(), values: Vec::new() }
    }

    /// Starts a class.
    pub fn class(name: impl Into<String>) -> ClassBuilder {
        ClassBuilder {
            name: name.into(),
            description: None,
            title: None,
            examples: Vec::new(),
            fields: Vec::new(),
            constraints: Vec::new(),
            closed: false,
        }
    }
}

impl EnumBuilder {
    /// Tells the model what it is for.
    pub fn description(self, text: impl Into<String>) -> Self {
        EnumBuilder { description: described(text.into()), ..self }
    }

    /// Sets the schema's `title`.
    pub fn title(self, text: impl Into<String>) -> Self {
        EnumBuilder { title: Some(text.into()), ..self }
    }

    /// Shows the model one of its values, given as JSON in the neutral form.
    pub fn example(mut self, value: impl Into<Value>) -> Self {
        self.examples.push(value.into());
        self
    }

    /// Adds a value. Its description may be empty.
    pub fn value(mut self, name: impl Into<String>, description: impl Into<String>) -> Self {
        self.values.push((name.into(), description.into()));
        self
    }

    /// It is [`Unsupported`](ErrorKind::Unsupported) with no value, with one twice, or with an example that is none of them.
    pub fn build(self) -> Result<DynType, Error> {
        let EnumBuilder { name, description, title, examples, values } = self;
        require_distinct(&name, values.iter().map(|(value, _)| &**value))?;
        if values.is_empty() {
            return Err(unsupported(
                &name,
                None,
                "an enumeration with no values has no JSON form. Add one with `value`",
            ));
        }
        let values = Enum::of(values.iter().map(|(value, text)| (&**value, Some(&**text))));
        let annotations = annotations(title.as_deref(), &examples);
        let built = DynType::new(Layer::Enum(BuiltEnum { name: name.clone(), description, annotations, values }));
        require_examples(&name, &built, &examples).map(|()| built)
    }
}

impl Field {
    /// A field, which is required unless its type admits null or it has a default.
    pub fn new(name: impl Into<String>, ty: DynType) -> Field {
        Field {
            name: name.into(),
            ty,
            description: None,
            title: None,
            examples: Vec::new(),
            constraints: Vec::new(),
            default: None,
        }
    }

    /// Tells the model what it is for.
    pub fn description(self, text: impl Into<String>) -> Self {
        Field { description: described(text.into()), ..self }
    }

    /// Sets the schema's `title`.
    pub fn title(self, text: impl Into<String>) -> Self {
        Field { title: Some(text.into()), ..self }
    }

    /// Shows the model a value for it, given as JSON in the neutral form.
    pub fn example(mut self, value: impl Into<Value>) -> Self {
        self.examples.push(value.into());
        self
    }

    /// Adds a constraint, in which `this` is the field's value and `super` is its class.
    pub fn constraint(mut self, expression: impl Into<String>) -> Self {
        self.constraints.push(expression.into());
        self
    }

    /// Sets the value that it has when a document leaves it out, as JSON in the neutral form. The schema shows a
    /// number, a boolean or an enumeration's value.
    pub fn default(self, value: Value) -> Self {
        Field { default: Some(value), ..self }
    }
}

impl ClassBuilder {
    /// Tells the model what it is for.
    pub fn description(self, text: impl Into<String>) -> Self {
        ClassBuilder { description: described(text.into()), ..self }
    }

    /// Sets the schema's `title`.
    pub fn title(self, text: impl Into<String>) -> Self {
        ClassBuilder { title: Some(text.into()), ..self }
    }

    /// Shows the model a whole value, given as JSON in the neutral form.
    pub fn example(mut self, value: impl Into<Value>) -> Self {
        self.examples.push(value.into());
        self
    }

    /// Adds a field.
    pub fn field(mut self, field: Field) -> Self {
        self.fields.push(field);
        self
    }

    /// Adds a constraint, in which `this` is the whole value.
    pub fn constraint(mut self, expression: impl Into<String>) -> Self {
        self.constraints.push(expression.into());
        self
    }

    /// Refuses unknown keys, which are otherwise ignored.
    pub fn closed(self) -> Self {
        ClassBuilder { closed: true, ..self }
    }

    /// It is [`Unsupported`](ErrorKind::Unsupported) with a name twice, a default or an example that does not fit, or a constraint
    /// that has bad syntax or an unknown field or filter.
    pub fn build(self) -> Result<DynType, Error> {
        require_distinct(&self.name, self.fields.iter().map(|field| &*field.name))?;
        let mut scope =
            Scope { fields: self.fields.iter().map(|field| field.name.clone()).collect(), ..Scope::default() };
        let own = self.parse(&self.constraints, &scope, None)?;
        scope.subject = Subject::Field;
        let mut of_fields = Vec::new();
        for field in &self.fields {
            of_fields.push(self.parse(&field.constraints, &scope, Some(field))?);
        }
        let field = |(field, rules): (&Field, &Vec<ParsedRule>)| BuiltField {
            name: field.name.clone(),
            ty: field.ty.blueprint.clone(),
            description: field.description.clone(),
            annotations: annotations(field.title.as_deref(), &[]),
            rules: rules.iter().map(|(rule, _)| rule.clone()).collect(),
            default: None,
        };
        let mut class = BuiltClass {
            name: self.name.clone(),
            description: self.description.clone(),
            annotations: annotations(self.title.as_deref(), &self.examples),
            fields: self.fields.iter().zip(&of_fields).map(field).collect(),
            rules: own.iter().map(|(rule, _)| rule.clone()).collect(),
            closed: self.closed,
        };
        self.require_known_fields(&class, &own, &of_fields)?;
        for (built, field) in class.fields.iter_mut().zip(&self.fields) {
            let read = |value, noun| {
                let refuse =
                    |cause| unsupported(&self.name, Some(&field.name), &format!("{noun} does not fit: {cause}"));
                read_alone(built, value).map_err(refuse)
            };
            field.examples.iter().try_for_each(|example| read(example, "an example").map(drop))?;
            let default = field.default.as_ref().map(|value| read(value, "the default")).transpose()?;
            if let Some(value) = &field.default
                && default.as_ref().is_some_and(is_shown)
            {
                built.annotations.set("default", value.clone());
            }
            field.examples.iter().for_each(|example| built.annotations.add_example(example.clone()));
            built.default = default.map(Arc::new);
        }
        let built = DynType::new(Layer::Class(class));
        require_examples(&self.name, &built, &self.examples).map(|()| built)
    }

    fn parse(&self, sources: &[String], scope: &Scope, field: Option<&Field>) -> Result<Vec<ParsedRule>, Error> {
        let refuse = |problem: String| unsupported(&self.name, field.map(|field| &*field.name), &problem);
        let mut rules = Vec::new();
        for source in sources {
            rules.push(parse_rule(source, scope).map_err(refuse)?);
        }
        Ok(rules)
    }

    fn require_known_fields(
        &self,
        class: &BuiltClass,
        own: &[ParsedRule],
        of_fields: &[Vec<ParsedRule>],
    ) -> Result<(), Error> {
        let reads_fields = |rule: &Rule| rule.ops.iter().any(|op| matches!(op, Op::Field(..) | Op::Index(..)));
        if !class.rules.iter().any(reads_fields)
            && !class.fields.iter().any(|field| field.rules.iter().any(reads_fields))
        {
            return Ok(());
        }
        let graph = link(Root::Class(class), &[], Naming::Aliased)?.graph;
        let check = |rules: &[ParsedRule], field: Option<&graph::Field>| {
            for rule in rules {
                check_fields(&graph, rule, graph.root.to, field.map(|field| field.edge.to))
                    .map_err(|problem| unsupported(&self.name, field.map(|field| &*field.rust_name), &problem))?;
            }
            Ok(())
        };
        for (rules, field) in of_fields.iter().zip(graph[graph.root.to].kind.fields()) {
            check(rules, Some(field))?;
        }
        check(own, None)
    }
}

/// Decodes `value` as the only field of a class, under the constraints that need no other field.
fn read_alone(field: &BuiltField, value: &Value) -> Result<Untyped, String> {
    let mut field = BuiltField { name: "value".to_owned(), ..field.clone() };
    field.rules.retain(|rule| !rule.needs_holder());
    let (class, mut read) = (BuiltClass { fields: vec![field], ..BuiltClass::default() }, Untyped::Absent);
    let decoded = link(Root::Class(&class), &[], Naming::Aliased).and_then(|linked| {
        let json = format!("{{\"value\":{}}}", json_text(&value.__view(), Limits::DEFAULT)?);
        Plan::for_constraints(linked.graph, linked.rust_readers)
            .decoder(Limits::DEFAULT, Vec::new())
            .decode_into(&json, &mut read)
    });
    decoded.map_err(|error| error.to_string().replace("/value: ", "").replace("/value/", "/"))?;
    Ok(if let Untyped::Record(mut record) = read { record.fields.0.swap_remove(0) } else { read })
}

fn require_examples(name: &str, ty: &DynType, examples: &[Value]) -> Result<(), Error> {
    let (description, annotations, rules, default) = Default::default();
    let field = BuiltField { name: String::new(), ty: ty.blueprint.clone(), description, annotations, rules, default };
    let misfit = examples.iter().find_map(|example| read_alone(&field, example).err());
    misfit.map_or(Ok(()), |cause| Err(unsupported(name, None, &format!("an example does not fit: {cause}"))))
}

fn annotations(title: Option<&str>, examples: &[Value]) -> Annotations {
    let mut annotations = Annotations::default();
    if let Some(title) = title {
        annotations.set("title", title);
    }
    examples.iter().for_each(|example| annotations.add_example(example.clone()));
    annotations
}

/// Whether a default is a number, a boolean or a variant. Any other may be a secret, as in a derived type.
fn is_shown(default: &Untyped) -> bool {
    match default.__view() {
        View::Bool(_) | View::Int(_) | View::UInt(_) | View::Float(_) | View::Float32(_) => true,
        View::Record(record) => {
            record.category == Category::Enum && record.fields.declaration().field_count(record.variant) == 0
        }
        _ => false,
    }
}

/// With the offsets of its operations in its source.
type ParsedRule = (Rule, Vec<u16>);

fn described(text: String) -> Option<String> {
    Some(text.trim().to_owned()).filter(|text| !text.is_empty())
}

fn require_distinct<'a>(type_name: &str, mut names: impl Iterator<Item = &'a str>) -> Result<(), Error> {
    if type_name.is_empty() {
        return Err(Error::new(ErrorKind::Unsupported, Issue::new("", "a type's name cannot be empty")));
    }
    let mut seen = HashSet::new();
    match names.find(|name| !seen.insert(*name)) {
        Some(name) => Err(unsupported(
            type_name,
            None,
            &format!("two members have the wire name `{}`. Rename one", excerpt(name)),
        )),
        None => Ok(()),
    }
}

fn unsupported(type_name: &str, field: Option<&str>, problem: &str) -> Error {
    let path = pointer(&field.map(|name| Step::Key(name.into())));
    Error::new(ErrorKind::Unsupported, Issue::new(path, format!("`{}`: {problem}", excerpt(type_name))))
}
