//! One schema object while it is written. A keyword that the consumer refuses becomes a line of its description.

use super::pattern::{anchored, on_one_line};
use crate::constraint::Keywords;
use crate::json::{entry, member};
use crate::schema::profile::{Annotations, Engine, HUGE_BOUND, KeywordRules, NumericConstants};
use serde_json::{Map, Value};

pub(super) struct SchemaDraft<'a> {
    /// `None` if every keyword is taken.
    rules: Option<&'a KeywordRules>,
    pub members: Map<String, Value>,
    /// The lines to add to the description.
    pub notes: Vec<String>,
}

impl<'a> SchemaDraft<'a> {
    pub fn new(rules: Option<&'a KeywordRules>) -> Self {
        SchemaDraft { rules, members: Map::with_capacity(3), notes: Vec::new() }
    }

    /// Takes over a schema that is written already. Its description will follow any other.
    pub fn start_from(&mut self, members: Map<String, Value>) {
        self.notes.extend(member(&members, "description").and_then(Value::as_str).map(str::to_owned));
        self.members = members;
    }

    /// Writes an annotation where the consumer takes it, and else notes it.
    pub fn annotate(&mut self, keyword: &str, value: &Value) {
        let is_taken = match self.rules.map(|rules| rules.annotations) {
            None | Some(Annotations::All) => true,
            Some(Annotations::BesideType(taken)) => taken.contains(&keyword) && self.members.contains_key("type"),
        };
        let is_huge = self.rules.is_some() && value.as_f64().is_some_and(|number| number.abs() >= HUGE_BOUND);
        if is_taken && !is_huge {
            self.put(keyword, value.clone());
        } else if !value.is_null() {
            self.note(keyword, value);
        }
    }

    /// Writes a keyword without asking whether the consumer takes it.
    pub fn put(&mut self, key: &str, value: impl Into<Value>) {
        self.members.insert(key.to_owned(), value.into());
    }

    pub fn note(&mut self, key: &str, value: &Value) {
        // A constant is quoted, so that it can be empty or hold a line break.
        let prose = value.as_str().filter(|_| !matches!(key, "const" | "default"));
        self.notes.push(prose.map_or_else(|| format!("{key}: {value}"), |text| format!("{key}: {text}")));
    }

    /// Offers each of the `keywords`.
    pub fn offer_all(&mut self, mut keywords: Keywords) {
        let refused_patterns = self.rules.map_or_else(Vec::new, |rules| self.adapt(&mut keywords, rules));
        let is_for_grammar = self.rules.is_some_and(|rules| rules.engine == Engine::Grammar);
        let has_format = keywords.format.as_deref().is_some_and(|format| self.takes("format", &format.into()));
        let is_float = member(&self.members, "type").is_some_and(|name| name == "number");
        keywords.write(&mut |key, value| match key {
            "minLength" | "maxLength" if is_for_grammar && (has_format || !keywords.patterns.is_empty()) => {
                self.note(key, &value)
            }
            "minimum" | "maximum" | "exclusiveMinimum" | "exclusiveMaximum"
                if is_for_grammar && is_float && self.takes(key, &value) =>
            {
                self.note(key, &value);
                self.put(key, value);
            }
            _ => self.offer(key, value),
        });
        refused_patterns.into_iter().for_each(|pattern| self.note("pattern", &pattern.into()));
    }

    /// Puts bounds and patterns into the forms that the consumer takes. Gives the patterns that have no such form.
    fn adapt(&self, keywords: &mut Keywords, rules: &KeywordRules) -> Vec<String> {
        // In words, even a 32-bit extreme is only noise.
        keywords.drop_width_bounds(if rules.takes("minimum") { u32::MAX } else { u16::MAX.into() });
        if rules.numeric_constants == NumericConstants::Bounded {
            keywords.constant_to_bounds();
        }
        let mut refused = Vec::new();
        for pattern in std::mem::take(&mut keywords.patterns) {
            let has_room =
                self.takes("pattern", &Value::Null) && (keywords.patterns.is_empty() || rules.takes("allOf"));
            match anchored(&pattern, rules.patterns).filter(|_| has_room) {
                Some(anchored) => keywords.patterns.push(anchored),
                None => refused.push(on_one_line(&pattern)),
            }
        }
        refused
    }

    /// Writes a keyword if the consumer takes it, and else the nearest that it does take. What that loses is noted.
    pub fn offer(&mut self, key: &str, value: Value) {
        let Some(rules) = self.rules.filter(|_| !self.takes(key, &value)) else { return self.put(key, value) };
        let (nearest_key, nearest, is_exact) = match key {
            "const" => ("enum", vec![value.clone()].into(), true),
            "not" if value.get("const").is_some() => (key, entry("enum", vec![value["const"].clone()].into()), true),
            "exclusiveMinimum" => ("minimum", value.clone(), false),
            "exclusiveMaximum" => ("maximum", value.clone(), false),
            "minItems" if rules.max_min_items < u64::MAX => (key, rules.max_min_items.into(), false),
            _ => return self.note(key, &value),
        };
        let is_taken = self.takes(nearest_key, &nearest);
        if is_taken {
            self.put(nearest_key, nearest);
        }
        if !(is_taken && is_exact) {
            self.note(key, &value);
        }
    }

    fn takes(&self, key: &str, value: &Value) -> bool {
        let Some(rules) = self.rules else { return true };
        // Beside `$ref` or `anyOf`, consumers refuse every keyword.
        let Some(kind) = member(&self.members, "type") else { return false };
        rules.takes(key)
            && match (key, value) {
                ("minimum" | "maximum" | "exclusiveMinimum" | "exclusiveMaximum", _) => {
                    value.as_f64().is_some_and(|bound| bound.abs() < HUGE_BOUND)
                }
                ("multipleOf", _) => !self.members.contains_key(key),
                ("minItems", _) => value.as_u64() <= Some(rules.max_min_items.min(rules.max_count)),
                ("maxItems" | "minLength" | "maxLength", _) => value.as_u64() <= Some(rules.max_count),
                ("format", Value::String(format)) => kind == "string" && rules.formats.contains(&&**format),
                ("const", _) => (rules.takes_value)(value),
                ("enum", Value::Array(values)) => !values.is_empty() && values.iter().all(rules.takes_value),
                ("not", _) => value.get("const").is_none() || rules.takes("const"),
                _ => true,
            }
    }
}
