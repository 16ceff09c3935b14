//! Validation keywords for a consumer. Those that it refuses become lines of the description.

use super::pattern::{anchored, on_one_line};
use super::profile::{HUGE_BOUND, NumericConstants, Profile};
use crate::schema::neutral::write_keywords;
use crate::schema::{Keywords, Origin};
use serde_json::{Map, Value, json};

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
        // A constant is quoted, so that it can be empty or hold a line break.
        let prose = value.as_str().filter(|_| key != "const");
        self.notes.push(prose.map_or_else(|| format!("{key}: {value}"), |text| format!("{key}: {text}")));
    }

    pub fn constrain(&mut self, mut keywords: Keywords) {
        // In words, even a 32-bit extreme is only noise.
        drop_width_bounds(&mut keywords, if self.profile.takes("minimum") { u32::MAX } else { u16::MAX.into() });
        if self.profile.numeric_constants == NumericConstants::Bounded {
            keywords.bound_constant();
        }
        let mut refused = Vec::new();
        for pattern in std::mem::take(&mut keywords.patterns) {
            let has_room =
                self.takes("pattern", &Value::Null) && (keywords.patterns.is_empty() || self.profile.takes("allOf"));
            match anchored(&pattern, self.profile.patterns).filter(|_| has_room) {
                Some(anchored) => keywords.patterns.push(anchored),
                None => refused.push(on_one_line(&pattern)),
            }
        }
        write_keywords(&keywords, &mut |key, value| self.keyword(key, value));
        refused.into_iter().for_each(|pattern| self.note("pattern", &pattern.into()));
    }

    pub fn keyword(&mut self, key: &str, value: Value) {
        if self.takes(key, &value) {
            return self.put(key, value);
        }
        let (nearest_key, nearest, is_exact) = match key {
            "const" => ("enum", json!([value]), true),
            "not" if value.get("const").is_some() => (key, json!({ "enum": [value["const"]] }), true),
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
                ("const", _) => (profile.takes_value)(value),
                ("enum", Value::Array(values)) => !values.is_empty() && values.iter().all(profile.takes_value),
                ("not", _) => value.get("const").is_none() || profile.takes("const"),
                _ => true,
            }
    }
}
