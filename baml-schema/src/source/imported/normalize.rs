//! From a schema of any draft, with the slips that servers make, to a [`Document`].

use super::document::{DEFINITIONS, Document, OverLimit, Refusal};
use super::limits::{self, Extent, Hop, MAX_BYTES, MAX_LEVELS, MAX_REGEX_SIZE, MAX_REVISITS, too_deep};
use super::resolve::Resolver;
use super::vocabulary::{Applies, Draft, Holds, is_annotation, keyword};
use crate::json::member;
use crate::wording::{nearest, quoted};
use serde_json::{Map, Value, json};
use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

const TYPES: [&str; 7] = ["null", "boolean", "integer", "number", "string", "array", "object"];
const MAX_NAME_CHARS: usize = 64;

/// Each distinct regex, with the first part of the original that has it.
pub(super) type Patterns<'s> = HashMap<&'s str, &'s Value>;
type Normalized<'s, T = Value> = Result<T, Refusal<'s>>;

struct Normalizer<'s> {
    root: &'s Value,
    draft: Draft,
    /// Most schemas have no `$ref` and no id, and need none.
    resolver: OnceCell<Resolver<'s>>,
    /// The root, and then what `$ref`s lead to. The same schema under other dynamic anchors is another.
    targets: Vec<Target<'s>>,
    numbers: HashMap<(*const Value, Vec<*const Value>), usize>,
    names: HashSet<String>,
    extents: Vec<Extent<'s>>,
    patterns: Patterns<'s>,
    regex_size: usize,
    revisits: usize,
    /// Of the targets so far. One may lie inside another, so they can add up to more than the original.
    bytes: usize,
}

struct Target<'s> {
    name: String,
    schema: &'s Value,
    context: Context<'s>,
}

#[derive(Clone)]
struct Context<'s> {
    resource: usize,
    draft: Draft,
    /// For each dynamic anchor's name, the outermost schema that has it on the way here.
    anchors: Rc<Vec<(&'s str, &'s Value)>>,
    levels: usize,
    /// Those since the last value was entered.
    levels_in_place: usize,
    /// How many of those ask what their subschemas have evaluated. Each goes through them once more.
    askers: usize,
    /// At most how often the validator goes through this schema for each time through the whole target.
    visits: usize,
}

pub(super) fn normalize(root: &Value) -> Normalized<'_, (Document, Patterns<'_>)> {
    let draft = Draft::named_by(root).unwrap_or(Draft::V2020);
    let context =
        Context { resource: 0, draft, anchors: Rc::default(), levels: 0, levels_in_place: 0, askers: 0, visits: 1 };
    let (resolver, numbers, names, extents, patterns) = Default::default();
    let targets = vec![Target { name: String::new(), schema: root, context }];
    let mut normalizer = Normalizer {
        root,
        draft,
        resolver,
        targets,
        numbers,
        names,
        extents,
        patterns,
        regex_size: 0,
        revisits: 0,
        bytes: 0,
    };
    let (mut normal, mut definitions) = (normalizer.next_target()?, Map::new());
    while let Some(target) = normalizer.targets.get(normalizer.extents.len()) {
        definitions.insert(target.name.clone(), normalizer.next_target()?);
    }
    let has_references = !definitions.is_empty();
    if has_references {
        limits::require_short_hops(&normalizer.extents)?;
        normal["$defs"] = definitions.into();
    }
    let may_run_long = has_references && limits::may_run_long(&normalizer.extents);
    Ok((Document { root: normal, may_run_long }, normalizer.patterns))
}

impl<'s> Normalizer<'s> {
    fn next_target(&mut self) -> Normalized<'s> {
        let Target { schema, ref context, .. } = self.targets[self.extents.len()];
        let context = context.clone();
        if !self.extents.is_empty() {
            self.bytes += limits::measure(schema).0;
        }
        if self.bytes > MAX_BYTES {
            return Err(limits::too_large("what the schema's `$ref`s lead to is, in all,").at(schema));
        }
        self.extents.push(Extent::default());
        self.schema(schema, context)
    }

    fn resolver(&self) -> &Resolver<'s> {
        self.resolver.get_or_init(|| Resolver::new(self.root, self.draft))
    }

    /// Moves into a resource, whose dynamic anchors count unless an outer one has their names.
    fn enter(&self, context: &mut Context<'s>, index: usize) {
        let resource = self.resolver().resource(index);
        (context.resource, context.draft) = (index, resource.draft);
        for &(name, schema) in &resource.dynamic_anchors {
            if context.anchors.len() < MAX_LEVELS && context.anchors.iter().all(|(known, _)| *known != name) {
                Rc::make_mut(&mut context.anchors).push((name, schema));
            }
        }
    }

    fn inner(&mut self, schema: &'s Value, outer: &Context<'s>, applies: Applies) -> Normalized<'s> {
        let (levels_in_place, askers) =
            if applies == Applies::InPlace { (outer.levels_in_place + 1, outer.askers) } else { (0, 0) };
        let visits = outer.visits.saturating_mul(1 + askers);
        self.revisits = self.revisits.saturating_add(visits - 1);
        if self.revisits > MAX_REVISITS {
            return Err(limits::too_many_revisits().at(schema));
        }
        self.schema(schema, Context { levels: outer.levels + 1, levels_in_place, askers, visits, ..outer.clone() })
    }

    fn schema(&mut self, schema: &'s Value, mut context: Context<'s>) -> Normalized<'s> {
        let members = match schema {
            _ if context.levels > MAX_LEVELS => return Err(too_deep().at(schema)),
            Value::Bool(_) => return Ok(schema.clone()),
            Value::Object(members) => members,
            // PHP and Lua write an empty object so.
            Value::Array(items) if items.is_empty() => return Ok(json!({})),
            _ => return Err(Refusal::unsupported(schema, "a schema must be an object or a boolean")),
        };
        if let Some(extent) = self.extents.last_mut() {
            extent.subschemas += context.visits;
            extent.levels =
                extent.levels.max(if context.levels == context.levels_in_place { context.levels } else { 0 });
        }
        let (mut hides_others, mut is_nullable) = (false, false);
        for (name, value) in members {
            match &**name {
                "$id" | "id" | "$dynamicAnchor" | "$recursiveAnchor" | "$defs"
                    if context.levels > 0 || name.starts_with('$') =>
                {
                    let owner = self.resolver().owner_of(schema).unwrap_or(context.resource);
                    self.enter(&mut context, owner);
                }
                "$ref" => hides_others = value.is_string(),
                "unevaluatedProperties" | "unevaluatedItems" => context.askers += 1,
                "nullable" => is_nullable = *value == true,
                _ => {}
            }
        }
        hides_others &= context.draft <= Draft::V7;
        let mut normal = Map::with_capacity(members.len());
        for (name, value) in members {
            match keyword(name) {
                None if is_annotation(name, value) => drop(normal.insert(name.clone(), constant(value)?)),
                Some((holds, first)) if first <= context.draft && (!hides_others || name == "$ref") => {
                    self.keyword((name, value), holds, members, &context, &mut normal)?;
                }
                _ => {}
            }
        }
        if !hides_others {
            require_marked_properties(members, &mut normal);
        }
        Ok(if is_nullable { or_null(normal) } else { normal.into() })
    }

    /// Writes one keyword of `members` into `normal`, as draft 2020-12 has it.
    fn keyword(
        &mut self,
        (name, value): (&'s str, &'s Value),
        holds: Holds,
        members: &'s Map<String, Value>,
        context: &Context<'s>,
        normal: &mut Map<String, Value>,
    ) -> Normalized<'s, ()> {
        let lists_items = || member(members, "items").is_some_and(Value::is_array);
        let (name, holds) = match (name, holds) {
            (_, Holds::Any) => (name, holds),
            // Servers in Go and Java write null for a keyword that they have no value for.
            _ if value.is_null() => return Ok(()),
            (_, Holds::NamedSchemas(Applies::Nowhere)) => return Ok(()),
            ("items", _) if lists_items() => ("prefixItems", Holds::Schemas(Applies::ToParts)),
            ("items", _) => (name, Holds::Schema(Applies::ToParts)),
            ("additionalItems", _) if lists_items() => ("items", holds),
            ("additionalItems", _) => return Ok(()),
            ("dependencies" | "dependentRequired", _) => return self.dependencies(value, context, normal),
            ("$ref" | "$dynamicRef" | "$recursiveRef", _) => return self.reference(name, value, context, normal),
            _ => (name, holds),
        };
        let written = match (holds, value) {
            (Holds::Schema(applies), _) => self.inner(value, context, applies)?,
            (Holds::Schemas(_), Value::Array(items)) if items.is_empty() && !matches!(name, "anyOf" | "oneOf") => {
                return Ok(());
            }
            (Holds::Schemas(applies), Value::Array(items)) if !items.is_empty() => {
                self.listed(items, context, applies)?
            }
            (Holds::NamedSchemas(applies), Value::Object(named)) => self.named(named, name, context, applies)?,
            (Holds::NamedSchemas(_), Value::Array(items)) if items.is_empty() => json!({}),
            _ => return self.assertion((name, value), holds, members, normal),
        };
        add(normal, name, written);
        Ok(())
    }

    fn listed(&mut self, schemas: &'s [Value], context: &Context<'s>, applies: Applies) -> Normalized<'s> {
        let mut normal = Vec::with_capacity(schemas.len());
        for schema in schemas {
            normal.push(self.inner(schema, context, applies)?);
        }
        Ok(normal.into())
    }

    fn named(
        &mut self,
        schemas: &'s Map<String, Value>,
        keyword: &str,
        context: &Context<'s>,
        applies: Applies,
    ) -> Normalized<'s> {
        let mut normal = Map::with_capacity(schemas.len());
        for (name, schema) in schemas {
            if keyword == "patternProperties" {
                self.count_pattern(name, schema)?;
            }
            normal.insert(name.clone(), self.inner(schema, context, applies)?);
        }
        Ok(normal.into())
    }

    /// A keyword with no subschema.
    fn assertion(
        &mut self,
        (name, value): (&'s str, &'s Value),
        holds: Holds,
        members: &Map<String, Value>,
        normal: &mut Map<String, Value>,
    ) -> Normalized<'s, ()> {
        let must_be = |what: &str| Refusal::unsupported(value, format!("`{name}` must be {what}"));
        let is_count = |count: &f64| *count >= 0.0 && count.fract() == 0.0;
        let (name, written) = match (name, holds, value) {
            ("type", ..) => (name, type_names(value)?),
            ("enum", _, Value::Array(_)) | (_, Holds::Any, _) => (name, constant(value)?),
            ("enum", ..) => return Err(must_be("an array")),
            ("required" | "exclusiveMinimum" | "exclusiveMaximum", _, Value::Bool(_)) => return Ok(()),
            ("required", ..) => (name, distinct_names(value).ok_or_else(|| must_be("an array of names"))?),
            ("pattern", _, Value::String(pattern)) => {
                (name, self.count_pattern(pattern, value).map(|()| value.clone())?)
            }
            ("pattern", ..) => return Err(must_be("a string")),
            ("multipleOf", ..) if value.as_f64().is_none_or(|divisor| divisor <= 0.0) => {
                return Err(must_be("a number above 0"));
            }
            ("minimum", _, Value::Number(_)) if members.get("exclusiveMinimum") == Some(&Value::Bool(true)) => {
                ("exclusiveMinimum", value.clone())
            }
            ("maximum", _, Value::Number(_)) if members.get("exclusiveMaximum") == Some(&Value::Bool(true)) => {
                ("exclusiveMaximum", value.clone())
            }
            (_, Holds::Number | Holds::Special, Value::Number(_))
            | (_, Holds::Flag, Value::Bool(_))
            | (_, Holds::Text, Value::String(_)) => (name, value.clone()),
            (_, Holds::Count, _) => {
                let count = value.as_u64().or_else(|| value.as_f64().filter(is_count).map(|count| count as u64));
                (name, count.ok_or_else(|| must_be("an integer of at least 0"))?.into())
            }
            (_, Holds::Number | Holds::Special, _) => return Err(must_be("a number")),
            (_, Holds::Flag, _) => return Err(must_be("true or false")),
            (_, Holds::Text, _) => return Err(must_be("a string")),
            (_, Holds::Schemas(_), _) => return Err(must_be("an array of at least one schema")),
            (_, Holds::NamedSchemas(_) | Holds::Schema(_), _) => return Err(must_be("an object of schemas")),
        };
        add(normal, name, written);
        Ok(())
    }

    fn count_pattern(&mut self, pattern: &'s str, part: &'s Value) -> Normalized<'s, ()> {
        if !self.patterns.contains_key(pattern) {
            self.patterns.insert(pattern, part);
            // Even the shortest takes a while to compile.
            self.regex_size = self.regex_size.saturating_add(limits::regex_size(pattern).max(50));
        }
        let problem = || {
            format!(
                "the regexes have more than {MAX_REGEX_SIZE} characters in all, with their counted repeats written out"
            )
        };
        if self.regex_size > MAX_REGEX_SIZE { Err(OverLimit(problem()).at(part)) } else { Ok(()) }
    }

    fn dependencies(
        &mut self,
        value: &'s Value,
        context: &Context<'s>,
        normal: &mut Map<String, Value>,
    ) -> Normalized<'s, ()> {
        let named = value.as_object().ok_or_else(|| Refusal::unsupported(value, "dependencies must be an object"))?;
        let (mut required, mut schemas) = (Map::new(), Map::new());
        for (name, dependency) in named {
            match distinct_names(dependency) {
                Some(names) => required.insert(name.clone(), names),
                None => schemas.insert(name.clone(), self.inner(dependency, context, Applies::InPlace)?),
            };
        }
        for (keyword, named) in [("dependentRequired", required), ("dependentSchemas", schemas)] {
            if !named.is_empty() {
                add(normal, keyword, named.into());
            }
        }
        Ok(())
    }

    fn reference(
        &mut self,
        keyword: &str,
        reference: &'s Value,
        context: &Context<'s>,
        normal: &mut Map<String, Value>,
    ) -> Normalized<'s, ()> {
        let (mut schema, mut resource) = self.resolver().resolve(reference, context.resource)?;
        let text = reference.as_str().unwrap_or_default();
        // A dynamic reference that leads to such an anchor goes on to the outermost one with its name.
        let anchor = text.split_once('#').map_or("", |(_, fragment)| fragment);
        let is_anchor = |&(name, known): &(&str, &Value)| name == anchor && std::ptr::eq(known, schema);
        if keyword != "$ref"
            && self.resolver().resource(resource).dynamic_anchors.iter().any(is_anchor)
            && let Some(&(_, outermost)) = context.anchors.iter().find(|(name, _)| *name == anchor)
        {
            (schema, resource) = (outermost, self.resolver().owner_of(outermost).unwrap_or(resource));
        }
        let mut inner = Context { levels: 0, levels_in_place: 0, askers: 0, visits: 1, ..context.clone() };
        self.enter(&mut inner, resource);
        let key =
            (std::ptr::from_ref(schema), inner.anchors.iter().map(|(_, schema)| std::ptr::from_ref(*schema)).collect());
        let target = *self.numbers.entry(key).or_insert(self.targets.len());
        if target == self.targets.len() {
            let name = self.new_name(text, schema);
            self.targets.push(Target { name, schema, context: inner });
        }
        let hop = Hop {
            reference,
            target,
            levels: context.levels_in_place,
            visits: context.visits.saturating_mul(1 + context.askers),
            is_in_place: context.levels == context.levels_in_place,
        };
        self.extents.last_mut().into_iter().zip([hop]).for_each(|(extent, hop)| extent.hops.push(hop));
        add(normal, "$ref", format!("{DEFINITIONS}{}", self.targets[target].name).into());
        Ok(())
    }

    /// The last word of a reference, in characters that need no escape.
    fn new_name(&mut self, reference: &str, schema: &Value) -> String {
        let word =
            reference.rsplit(['/', '#']).find(|word| !word.is_empty()).or(schema.get("title").and_then(Value::as_str));
        let plain = |c: char| if c.is_ascii_alphanumeric() || c == '-' { c } else { '_' };
        let mut name: String =
            word.filter(|word| !word.is_empty()).unwrap_or("Root").chars().take(MAX_NAME_CHARS).map(plain).collect();
        while !self.names.insert(name.clone()) {
            name += &format!("_{}", self.targets.len());
        }
        name
    }
}

/// Adds a keyword. One that is there already goes under `allOf`.
fn add(normal: &mut Map<String, Value>, keyword: &str, value: Value) {
    match (member(normal, keyword).is_some().then(|| normal.get_mut(keyword)).flatten(), value) {
        (None, value) => drop(normal.insert(keyword.to_owned(), value)),
        (Some(Value::Array(earlier)), Value::Array(more)) if keyword == "allOf" => earlier.extend(more),
        (Some(_), value) => add(normal, "allOf", Value::Array(vec![Value::from_iter([(keyword, value)])])),
    }
}

fn constant(value: &Value) -> Normalized<'_> {
    let is_nested = matches!(value, Value::Array(_) | Value::Object(_));
    if is_nested && limits::measure(value).1 > MAX_LEVELS { Err(too_deep().at(value)) } else { Ok(value.clone()) }
}

fn distinct_names(value: &Value) -> Option<Value> {
    let (names, mut seen) = (value.as_array().filter(|names| names.iter().all(Value::is_string))?, HashSet::new());
    Some(names.iter().filter(|name| names.len() == 1 || seen.insert(name.as_str())).cloned().collect())
}

fn type_names(value: &Value) -> Normalized<'_> {
    for name in value.as_array().filter(|names| !names.is_empty()).map_or(std::slice::from_ref(value), Vec::as_slice) {
        let Some(text) = name.as_str() else {
            return Err(Refusal::unsupported(name, "`type` must be a type's name, or an array of them"));
        };
        if !TYPES.contains(&text) {
            let advice = nearest(text, TYPES).map_or_else(
                || format!("The types are {}", TYPES.join(", ")),
                |meant| format!("Did you mean {}?", quoted(meant)),
            );
            return Err(Refusal::unsupported(name, format!("{} is not a type of JSON Schema. {advice}", quoted(text))));
        }
    }
    Ok(distinct_names(value).unwrap_or_else(|| value.clone()))
}

/// Requires the properties that say `"required": true` of themselves, as draft 3 had it.
fn require_marked_properties(members: &Map<String, Value>, normal: &mut Map<String, Value>) {
    let properties = member(members, "properties").and_then(Value::as_object).into_iter().flatten();
    let marked = properties.filter(|(_, schema)| {
        schema.as_object().and_then(|members| member(members, "required")) == Some(&Value::Bool(true))
    });
    let marked: Vec<Value> = marked.map(|(name, _)| name.as_str().into()).collect();
    if !marked.is_empty() {
        let required = normal.entry("required").or_insert(Value::Null);
        let all = required.as_array().into_iter().flatten().cloned().chain(marked).collect();
        *required = distinct_names(&all).unwrap_or(all);
    }
}

/// For OpenAPI's `nullable`, which is meant to admit null whatever else the schema says.
fn or_null(normal: Map<String, Value>) -> Value {
    let (mut annotations, rest): (Map<_, _>, Map<_, _>) =
        normal.into_iter().partition(|(name, value)| is_annotation(name, value));
    annotations.insert("anyOf".to_owned(), Value::Array(vec![rest.into(), json!({ "type": "null" })]));
    annotations.into()
}
