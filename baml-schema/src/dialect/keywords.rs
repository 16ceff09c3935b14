//! Validation keywords for a consumer. Those that it refuses become lines of the description.

use super::profile::{HUGE_BOUND, Patterns, Profile};
use crate::schema::neutral::write_keywords;
use crate::schema::{Keywords, Origin};
use serde_json::{Map, Value};

/// One schema object, while it is written.
pub(super) struct Draft<'a> {
    profile: &'a Profile,
    pub members: Map<String, Value>,
    /// What the consumer would refuse as a keyword.
    pub notes: Vec<String>,
}

/// Drops the bounds that come from a Rust type and lie further than `limit` from zero.
pub(super) fn drop_width_bounds(keywords: &mut Keywords, limit: u32) {
    for bound in [&mut keywords.minimum, &mut keywords.maximum] {
        bound.take_if(|bound| bound.origin == Origin::Width && magnitude(bound.value.as_f64()) > f64::from(limit));
    }
}

fn magnitude(number: Option<f64>) -> f64 {
    number.map_or(f64::INFINITY, f64::abs)
}

impl<'a> Draft<'a> {
    pub fn new(profile: &'a Profile) -> Self {
        Draft { profile, members: Map::new(), notes: Vec::new() }
    }

    pub fn put(&mut self, key: &str, value: impl Into<Value>) {
        self.members.insert(key.to_owned(), value.into());
    }

    pub fn note(&mut self, key: &str, value: &Value) {
        self.notes.push(value.as_str().map_or_else(|| format!("{key}: {value}"), |text| format!("{key}: {text}")));
    }

    pub fn constrain(&mut self, mut keywords: Keywords) {
        // In words, even a 32-bit extreme is only noise.
        drop_width_bounds(&mut keywords, if self.profile.takes("minimum") { u32::MAX } else { u16::MAX.into() });
        let mut further = Vec::new();
        if !self.profile.takes("allOf") {
            keywords.patterns.sort_by_key(|pattern| !self.profile.patterns.include(pattern));
            further = keywords.patterns.split_off(keywords.patterns.len().min(1));
        }
        write_keywords(&keywords, &mut |key, value| self.keyword(key, value));
        further.into_iter().for_each(|pattern| self.note("pattern", &pattern.into()));
    }

    fn keyword(&mut self, key: &str, value: Value) {
        if self.takes(key, &value) {
            return self.put(key, value);
        }
        let (nearest_key, nearest, is_exact) = match key {
            "const" => ("enum", vec![value.clone()].into(), true),
            "exclusiveMinimum" => ("minimum", value.clone(), false),
            "exclusiveMaximum" => ("maximum", value.clone(), false),
            "minItems" => (key, self.profile.max_min_items.into(), false),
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
        // Beside `$ref` or `anyOf`, consumers refuse every keyword.
        let Some(kind) = self.members.get("type") else { return false };
        let profile = self.profile;
        profile.takes(key)
            && match (key, value) {
                ("minimum" | "maximum" | "exclusiveMinimum" | "exclusiveMaximum", _) => {
                    magnitude(value.as_f64()) < HUGE_BOUND
                }
                ("minItems", _) => value.as_u64() <= Some(profile.max_min_items),
                ("format", Value::String(format)) => kind == "string" && profile.formats.contains(&&**format),
                ("pattern", Value::String(pattern)) => profile.patterns.include(pattern),
                ("enum", Value::Array(values)) => !values.is_empty() && (profile.lists_booleans || kind != "boolean"),
                _ => true,
            }
    }
}

impl Patterns {
    /// `pattern` is in ECMA-262's syntax.
    fn include(self, pattern: &str) -> bool {
        let Patterns::Simple { max_count } = self else { return true };
        let (mut chars, mut in_class) = (pattern.chars(), false);
        while let Some(c) = chars.next() {
            let rest = chars.as_str();
            let is_simple = match c {
                '\\' => chars.next().is_some_and(|c| c.is_ascii_punctuation() || "dDsSwWnrt".contains(c)),
                '[' | ']' => {
                    in_class = c == '[';
                    true
                }
                '(' if !in_class => !rest.starts_with('?') || rest.starts_with("?:"),
                '{' if !in_class => rest.split_once('}').is_some_and(|(counts, _)| {
                    counts.split_terminator(',').all(|count| count.parse().is_ok_and(|count: u32| count <= max_count))
                }),
                _ => true,
            };
            if !is_simple {
                return false;
            }
        }
        true
    }
}
