//! Several subschemas that all hold of one value, with `$ref` and `allOf` taken apart.

use super::document::Document;
use super::vocabulary::is_annotation;
use crate::json::{JsonKinds, member};
use serde_json::{Map, Value};
use std::collections::HashSet;

/// Beside its first choice, a conjunction's choices are multiplied out only up to this many alternatives.
const MAX_COMBINATIONS: usize = 64;
const KINDS: [JsonKinds; 6] =
    [JsonKinds::OBJECT, JsonKinds::ARRAY, JsonKinds::STRING, JsonKinds::NUMBER, JsonKinds::BOOL, JsonKinds::NULL];

pub(super) type Subschema<'d> = &'d Map<String, Value>;

#[derive(Clone)]
pub(super) struct Conjunction<'d> {
    document: &'d Document,
    /// Those that say something of the value themselves.
    pub parts: Vec<Subschema<'d>>,
    /// The `anyOf`s and `oneOf`s that are still to be decided.
    choices: Vec<Choice<'d>>,
    /// Those that the shape leaves to the judge.
    pub undecided: Vec<Choice<'d>>,
    /// The kinds of value that the parts leave. It is empty for a conjunction that admits nothing.
    pub kinds: JsonKinds,
    pub is_integer: bool,
    /// The first definition that a `$ref` led to, since the last choice.
    pub name: Option<&'d str>,
    /// The subschemas since the last choice, for their annotations.
    pub annotated: Vec<Annotated<'d>>,
    followed: HashSet<&'d str>,
    combinations: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Annotated<'d> {
    pub schema: Subschema<'d>,
    /// It is a definition's shape, so what it says holds for every use. Any other speaks of this use.
    pub is_shared: bool,
}

#[derive(Clone)]
pub(super) struct Choice<'d> {
    /// The keyword and its value, unless the schema has no such choice in so many words.
    pub written: Option<(&'d str, &'d Value)>,
    pub branches: Vec<&'d Value>,
}

/// Equal for conjunctions that have the same shape.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct ShapeKey(JsonKinds, Vec<usize>);

impl<'d> Conjunction<'d> {
    pub fn of(document: &'d Document, schemas: impl IntoIterator<Item = &'d Value>) -> Self {
        let (parts, choices, undecided, annotated, followed) = Default::default();
        let mut conjunction = Conjunction {
            document,
            parts,
            choices,
            undecided,
            kinds: JsonKinds::ALL,
            is_integer: false,
            name: None,
            annotated,
            followed,
            combinations: 1,
        };
        schemas.into_iter().for_each(|schema| conjunction.add(schema, false));
        conjunction
    }

    /// One of `branches`.
    pub fn any_of(document: &'d Document, branches: Vec<&'d Value>) -> Self {
        Conjunction::of(document, []).and_any_of(branches)
    }

    pub fn and_any_of(mut self, branches: Vec<&'d Value>) -> Self {
        match branches[..] {
            [] => {}
            [only] => self.add(only, false),
            _ => self.choices.push(Choice { written: None, branches }),
        }
        self
    }

    /// The limit on hops bounds how deep this goes.
    fn add(&mut self, schema: &'d Value, is_referred_to: bool) {
        let Value::Object(members) = schema else {
            self.kinds = if *schema == false { JsonKinds::NONE } else { self.kinds };
            return;
        };
        let is_assertion = |(name, value): (&String, &Value)| {
            !matches!(&**name, "$ref" | "$defs" | "allOf" | "anyOf" | "oneOf") && !is_annotation(name, value)
        };
        let says_something = members.iter().any(is_assertion) || member(members, "contentEncoding").is_some();
        self.parts.extend(says_something.then_some(members));
        self.annotated.push(Annotated { schema: members, is_shared: is_referred_to && says_something });
        for (keyword, value) in members {
            match (&**keyword, value) {
                ("type", _) => self.narrow_types(value),
                ("not", _) if *value == true || value.as_object().is_some_and(Map::is_empty) => {
                    self.kinds = JsonKinds::NONE
                }
                ("const", _) => self.kinds = self.kinds.within(kind_of(value)),
                ("enum", Value::Array(values)) => {
                    self.kinds = self.kinds.within(values.iter().map(kind_of).fold(JsonKinds::NONE, JsonKinds::with))
                }
                ("allOf", Value::Array(all)) => all.iter().for_each(|inner| self.add(inner, is_referred_to)),
                ("anyOf" | "oneOf", Value::Array(branches)) => {
                    self.choices.push(Choice { written: Some((keyword, value)), branches: branches.iter().collect() })
                }
                ("$ref", _) => {
                    if let Some((name, target)) =
                        self.document.target(value).filter(|(name, _)| self.followed.insert(name))
                    {
                        self.name.get_or_insert(name);
                        self.add(target, true);
                    }
                }
                _ => {}
            }
        }
    }

    fn narrow_types(&mut self, names: &Value) {
        let names = names.as_array().map_or(std::slice::from_ref(names), Vec::as_slice);
        self.kinds = self.kinds.within(names.iter().map(kind_named).fold(JsonKinds::NONE, JsonKinds::with));
        self.is_integer |= names.iter().any(|name| name == "integer") && names.iter().all(|name| name != "number");
    }

    /// About how much work it was to make.
    pub fn size(&self) -> usize {
        let branches = self.choices.iter().chain(&self.undecided).map(|choice| choice.branches.len());
        1 + self.parts.len() + self.annotated.len() + self.followed.len() + branches.sum::<usize>()
    }

    pub fn key(&self) -> ShapeKey {
        let branches = self
            .choices
            .iter()
            .chain(&self.undecided)
            .flat_map(|choice| &choice.branches)
            .map(|branch| std::ptr::from_ref(*branch).addr());
        ShapeKey(self.kinds, self.parts.iter().map(|part| std::ptr::from_ref(*part).addr()).chain(branches).collect())
    }

    /// The value of `keyword` in each part that has it.
    pub fn all(&self, keyword: &'static str) -> impl Iterator<Item = &'d Value> + Clone {
        self.parts.iter().filter_map(move |part| member(part, keyword))
    }

    /// The default that stands in a choice's branch, if only one has any.
    pub fn default_of_one_branch(&self) -> Option<&'d Value> {
        let branches =
            self.choices.iter().filter(|choice| choice.written.is_some()).flat_map(|choice| &choice.branches);
        let mut defaults = branches.filter_map(|branch| member(branch.as_object()?, "default"));
        defaults.next().filter(|_| defaults.next().is_none())
    }

    fn has_any(&self, keywords: &[&str]) -> bool {
        self.parts.iter().any(|part| part.keys().any(|keyword| keywords.contains(&&**keyword)))
    }

    /// The values that `enum` and `const` leave, of its kinds.
    pub fn values(&self) -> Option<Vec<&'d Value>> {
        let constants = self.all("const").map(std::slice::from_ref);
        let mut lists = constants.chain(self.all("enum").filter_map(Value::as_array).map(Vec::as_slice));
        let mut seen = HashSet::new();
        let is_kept =
            |value: &&'d Value| self.kinds.overlaps(kind_of(value)) && (value.is_string() || seen.insert(*value));
        let mut values: Vec<_> = lists.next()?.iter().filter(is_kept).collect();
        for list in lists {
            // To a validator `1` and `1.0` are one value, so numbers are left to it.
            let listed: HashSet<_> = list.iter().collect();
            values.retain(|value| value.is_number() || listed.contains(value));
        }
        Some(values)
    }

    /// The conjunctions that this one is a choice between, or `None` if it has one kind of value, or any.
    pub fn split(&mut self) -> Option<impl Iterator<Item = Conjunction<'d>> + use<'d>> {
        let choice = self.next_choice();
        if choice.is_none() && self.kinds == JsonKinds::ALL && !self.has_any(&["type", "enum"]) {
            self.kinds = self.implied_kinds()?;
        }
        let kinds = KINDS.into_iter().filter(|kind| choice.is_none() && self.kinds.overlaps(*kind));
        if choice.is_none() && kinds.clone().nth(1).is_none() {
            return None;
        }
        let (kinds, branches) = (Vec::from_iter(kinds), choice.map(|choice| choice.branches).unwrap_or_default());
        let base = Conjunction { name: None, annotated: Vec::new(), ..self.clone() };
        let narrowings = kinds
            .into_iter()
            .map(|kind| (kind, None))
            .chain(branches.into_iter().map(|branch| (JsonKinds::ALL, Some(branch))));
        Some(narrowings.map(move |(kinds, branch)| {
            let mut narrower = Conjunction { kinds: base.kinds.within(kinds), ..base.clone() };
            if let Some(branch) = branch {
                narrower.add(branch, false);
            }
            narrower
        }))
    }

    /// The next choice that gives its branches different shapes. Those that do not, or that would multiply the
    /// alternatives too far, are left to the judge.
    fn next_choice(&mut self) -> Option<Choice<'d>> {
        self.choices.reverse();
        while let Some(choice) = self.choices.pop() {
            let has_room =
                self.combinations == 1 || self.combinations.saturating_mul(choice.branches.len()) <= MAX_COMBINATIONS;
            if has_room && choice.branches.iter().any(|branch| self.is_shaped_by(branch)) {
                self.choices.reverse();
                // A choice inside a branch adds alternatives. Only one beside this one multiplies them.
                self.combinations *= if self.choices.is_empty() { 1 } else { choice.branches.len() };
                return Some(choice);
            }
            self.undecided.push(choice);
        }
        None
    }

    fn is_shaped_by(&self, branch: &Value) -> bool {
        branch.as_object().into_iter().flatten().any(|(keyword, value)| match &**keyword {
            "type" => kind_named(value) != self.kinds || !self.is_integer && value == "integer",
            "properties"
            | "patternProperties"
            | "additionalProperties"
            | "items"
            | "prefixItems"
            | "enum"
            | "const" => true,
            keyword => matches!(keyword, "$ref" | "allOf" | "anyOf" | "oneOf"),
        })
    }

    /// What a schema with no `type` is meant to admit, going by its other keywords.
    fn implied_kinds(&self) -> Option<JsonKinds> {
        let signs: [(JsonKinds, &[&str]); 4] = [
            (
                JsonKinds::OBJECT,
                &["properties", "required", "additionalProperties", "patternProperties", "propertyNames"],
            ),
            (JsonKinds::ARRAY, &["items", "prefixItems", "minItems", "maxItems"]),
            (JsonKinds::STRING, &["pattern", "minLength", "maxLength"]),
            (JsonKinds::NUMBER, &["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"]),
        ];
        signs.into_iter().filter(|(_, keywords)| self.has_any(keywords)).map(|(kind, _)| kind).reduce(JsonKinds::with)
    }

    /// The same with no choices, as a map's key must be.
    pub fn into_string(mut self) -> Self {
        if self.values().is_some_and(|values| !values.iter().any(|value| value.is_string())) {
            self.parts.clear();
        }
        self.undecided.append(&mut self.choices);
        Conjunction { kinds: JsonKinds::STRING, name: None, ..self }
    }
}

fn kind_named(name: &Value) -> JsonKinds {
    match name.as_str() {
        Some("object") => JsonKinds::OBJECT,
        Some("array") => JsonKinds::ARRAY,
        Some("string") => JsonKinds::STRING,
        Some("number" | "integer") => JsonKinds::NUMBER,
        Some("boolean") => JsonKinds::BOOL,
        Some("null") => JsonKinds::NULL,
        _ => JsonKinds::NONE,
    }
}

fn kind_of(value: &Value) -> JsonKinds {
    match value {
        Value::Object(_) => JsonKinds::OBJECT,
        Value::Array(_) => JsonKinds::ARRAY,
        Value::String(_) => JsonKinds::STRING,
        Value::Number(_) => JsonKinds::NUMBER,
        Value::Bool(_) => JsonKinds::BOOL,
        Value::Null => JsonKinds::NULL,
    }
}
