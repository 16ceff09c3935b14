//! Guesses at a document for a schema. A validator has the last word, so a guess need not honour every keyword.

use super::pattern;
use rand::Rng;
use rand::rngs::SmallRng;
use rand::seq::{IndexedRandom, SliceRandom};
use serde_json::{Map, Value, json};

/// From here down, only what the schema requires is generated.
const SPARSE_DEPTH: usize = 4;
const MAX_DEPTH: usize = 14;
const MAX_STEPS: usize = 3000;
const TYPES: [&str; 7] = ["null", "boolean", "integer", "number", "string", "array", "object"];
const CHARS: [char; 16] = ['a', 'b', 'c', 'x', 'Z', '0', '7', ' ', '"', '\\', '/', '~', '\n', 'é', '語', '🦀'];

pub fn guess(schema: &Value, rng: &mut SmallRng) -> Option<Value> {
    Generator { root: schema, rng, steps: 0 }.value(&[schema], 0)
}

struct Generator<'a, 'r> {
    root: &'a Value,
    rng: &'r mut SmallRng,
    steps: usize,
}

/// Schemas that all apply to one value, with references followed and alternatives chosen.
#[derive(Default)]
struct Conjunction<'a>(Vec<&'a Map<String, Value>>);

impl<'a> Conjunction<'a> {
    fn all(&self, keyword: &'a str) -> impl Iterator<Item = &'a Value> {
        self.0.iter().filter_map(move |schema| schema.get(keyword))
    }

    fn text(&self, keyword: &'a str) -> Option<&'a str> {
        self.all(keyword).find_map(Value::as_str)
    }

    fn size_range(&self, min: &'a str, max: &'a str) -> (usize, usize) {
        let sizes = |keyword| self.all(keyword).filter_map(Value::as_u64).map(|size| size as usize);
        (sizes(min).max().unwrap_or(0), sizes(max).min().unwrap_or(usize::MAX))
    }

    fn allows(&self, name: &str) -> bool {
        let covers = |listed: &Value| listed == name || (listed == "number" && name == "integer");
        self.all("type").all(|types| types.as_array().map_or_else(|| covers(types), |types| types.iter().any(covers)))
    }

    fn member(&self, key: &str) -> Vec<&'a Value> {
        let of = |schema: &&'a Map<String, Value>| {
            schema.get("properties").and_then(|properties| properties.get(key)).or(schema.get("additionalProperties"))
        };
        self.0.iter().filter_map(of).collect()
    }

    fn item(&self, index: usize) -> Vec<&'a Value> {
        let of = |schema: &&'a Map<String, Value>| {
            schema.get("prefixItems").and_then(|items| items.get(index)).or(schema.get("items"))
        };
        self.0.iter().filter_map(of).collect()
    }
}

impl<'a> Generator<'a, '_> {
    fn value(&mut self, schemas: &[&'a Value], depth: usize) -> Option<Value> {
        (0..if depth < MAX_DEPTH { 3 } else { 0 }).find_map(|_| {
            let all = self.conjunction(schemas)?;
            self.attempt(&all, depth)
        })
    }

    fn conjunction(&mut self, schemas: &[&'a Value]) -> Option<Conjunction<'a>> {
        let (mut all, mut pending) = (Conjunction::default(), schemas.to_vec());
        while let Some(schema) = pending.pop() {
            self.steps += 1;
            if schema == false || self.steps > MAX_STEPS {
                return None;
            }
            let list = |keyword| schema[keyword].as_array();
            pending.extend(schema["$ref"].as_str().map(|reference| self.resolve(reference)));
            pending.extend(list("allOf").into_iter().flatten());
            pending.extend(["anyOf", "oneOf"].into_iter().filter_map(|keyword| list(keyword)?.choose(self.rng)));
            all.0.extend(schema.as_object());
        }
        Some(all)
    }

    fn resolve(&self, reference: &str) -> &'a Value {
        let mut pieces = reference.trim_start_matches('#').split('%');
        let mut pointer = Vec::from(pieces.next().unwrap());
        for piece in pieces {
            pointer.push(u8::from_str_radix(&piece[..2], 16).unwrap());
            pointer.extend(piece[2..].bytes());
        }
        self.root.pointer(str::from_utf8(&pointer).unwrap()).unwrap_or_else(|| panic!("dangling {reference}"))
    }

    fn attempt(&mut self, all: &Conjunction<'a>, depth: usize) -> Option<Value> {
        if let Some(only) = all.all("const").next() {
            return Some(only.clone());
        }
        if let Some(values) = all.all("enum").filter_map(Value::as_array).min_by_key(|values| values.len()) {
            return values.choose(self.rng).cloned();
        }
        let types: Vec<_> = TYPES.into_iter().filter(|name| all.allows(name)).collect();
        let name = if depth >= SPARSE_DEPTH && self.rng.random() { types.first() } else { types.choose(self.rng) };
        match *name? {
            "null" => Some(Value::Null),
            "boolean" => Some(self.rng.random::<bool>().into()),
            "integer" => self.integer(all),
            "number" => self.number(all),
            "string" => self.string(all).map(Value::String),
            "array" => self.array(all, depth),
            _ => self.object(all, depth),
        }
    }

    fn integer(&mut self, all: &Conjunction<'a>) -> Option<Value> {
        let bounds = |keyword, round: fn(f64) -> f64| {
            let whole = move |bound: &Value| bound.as_number()?.as_i128().or(Some(round(bound.as_f64()?) as i128));
            all.all(keyword).filter_map(whole)
        };
        let above = bounds("exclusiveMinimum", f64::floor).map(|bound| bound.saturating_add(1));
        let below = bounds("exclusiveMaximum", f64::ceil).map(|bound| bound.saturating_sub(1));
        let (min, max) =
            (bounds("minimum", f64::ceil).chain(above).max(), bounds("maximum", f64::floor).chain(below).min());
        let step = bounds("multipleOf", f64::ceil).product::<i128>();
        let (least, greatest) = (min.unwrap_or(i64::MIN.into()), max.unwrap_or(u64::MAX.into()));
        let small = self.rng.random_range(-3..40);
        let value = match (self.rng.random_range(0..8), min, max) {
            _ if least > greatest => return None,
            (0, Some(min), _) => min,
            (1, _, Some(max)) => max,
            (2, Some(min), Some(max)) => self.rng.random_range(min..=max),
            _ if (least..=greatest).contains(&small) => small,
            _ if least > small => least.saturating_add(small.abs()).min(greatest),
            _ => greatest.saturating_sub(small.abs()).max(least),
        };
        let below = value - value.rem_euclid(step);
        serde_json::Number::from_i128(if below < least { below + step } else { below }).map(Value::Number)
    }

    fn number(&mut self, all: &Conjunction<'a>) -> Option<Value> {
        let bounds = |keywords: [&'a str; 2]| keywords.into_iter().flat_map(|key| all.all(key)).flat_map(Value::as_f64);
        let min = bounds(["minimum", "exclusiveMinimum"]).reduce(f64::max);
        let max = bounds(["maximum", "exclusiveMaximum"]).reduce(f64::min);
        // Eighths are exact in an `f32` too.
        let eighths = f64::from(self.rng.random_range(0..800)) / 8.0;
        Some(json!(match (min, max) {
            (Some(min), Some(max)) => min + (max - min) * (eighths % 1.0),
            (Some(min), None) => min + eighths,
            (None, Some(max)) => max - eighths,
            (None, None) => eighths - 50.0,
        }))
    }

    fn string(&mut self, all: &Conjunction<'a>) -> Option<String> {
        let examples: &[&str] = match (all.text("format"), all.text("contentEncoding"), all.text("contentMediaType")) {
            (_, Some("base64"), _) => &["", "AA==", "aGk=", "/+8A"],
            (.., Some("application/json")) => &["null", "[1,\"a\"]", "{\"a\":{}}"],
            (Some("date-time"), ..) => &["2024-02-29T12:30:00Z", "1999-12-31T23:59:59Z"],
            (Some("date"), ..) => &["2024-02-29", "1999-12-31"],
            (Some("time"), ..) => &["12:30:00Z"],
            (Some("duration"), ..) => &["PT90S", "P1D"],
            (Some("uuid"), ..) => &["67e55044-10b1-426f-9247-bb680e5fe0c8"],
            (Some("ipv4"), ..) => &["192.0.2.1", "198.51.100.7"],
            (Some("ipv6"), ..) => &["2001:db8::1"],
            (Some("uri"), ..) => &["https://example.com/a"],
            (Some("email"), ..) => &["a@example.com"],
            _ => &[],
        };
        if let Some(example) = examples.choose(self.rng) {
            return Some((*example).to_owned());
        }
        let (min, max) = all.size_range("minLength", "maxLength");
        let patterns: Vec<_> = all.all("pattern").filter_map(Value::as_str).collect();
        if let Some(pattern) = patterns.choose(self.rng) {
            let mut samples = (0..20).map(|slack| pattern::sample(pattern, 4 + min * (slack % 3), self.rng));
            return samples.find(|text| (min..=max).contains(&text.chars().count()));
        }
        let length = self.size((min, max), 6)?;
        Some((0..length).filter_map(|_| CHARS.choose(self.rng)).collect())
    }

    fn size(&mut self, (min, max): (usize, usize), spread: usize) -> Option<usize> {
        (min <= max).then(|| self.rng.random_range(min..=max.min(min + spread)))
    }

    fn array(&mut self, all: &Conjunction<'a>, depth: usize) -> Option<Value> {
        let (min, max) = all.size_range("minItems", "maxItems");
        let length = self.size((min, max), if depth < SPARSE_DEPTH { 3 } else { 0 })?;
        let is_set = all.all("uniqueItems").any(|unique| unique == true);
        let mut items = Vec::new();
        for _ in 0..length * 3 {
            if items.len() < length
                && let Some(item) = self.value(&all.item(items.len()), depth + 1)
                && !(is_set && items.contains(&item))
            {
                items.push(item);
            }
        }
        (items.len() >= min).then(|| items.into())
    }

    fn object(&mut self, all: &Conjunction<'a>, depth: usize) -> Option<Value> {
        let required: Vec<_> =
            all.all("required").filter_map(Value::as_array).flatten().flat_map(Value::as_str).collect();
        let mut keys: Vec<String> = Vec::new();
        for key in all.all("properties").filter_map(Value::as_object).flat_map(Map::keys) {
            if required.contains(&&**key) || (depth < SPARSE_DEPTH && self.rng.random_bool(0.7)) {
                keys.push(key.clone());
            }
        }
        keys.extend(required.iter().map(|key| (*key).to_owned()));
        let is_map =
            all.all("additionalProperties").any(|schema| schema != false) || all.all("properties").count() == 0;
        if is_map {
            let (min, max) = all.size_range("minProperties", "maxProperties");
            let names: Vec<_> = all.all("propertyNames").collect();
            for _ in 0..self.size((min, max), if depth < SPARSE_DEPTH { 3 } else { 0 })? {
                keys.extend(self.key(&names));
            }
        }
        if self.rng.random_bool(0.3) {
            keys.shuffle(self.rng);
        }
        let mut members = Map::new();
        for key in keys {
            if members.contains_key(&key) {
                continue;
            }
            match self.value(&all.member(&key), depth + 1) {
                Some(value) => members.extend([(key, value)]),
                None if required.contains(&&*key) => return None,
                None => {}
            }
        }
        Some(members.into())
    }

    fn key(&mut self, schemas: &[&'a Value]) -> Option<String> {
        let all = self.conjunction(schemas)?;
        if all.all("const").chain(all.all("enum")).next().is_none() {
            return self.string(&all);
        }
        self.attempt(&all, 0)?.as_str().map(str::to_owned)
    }
}
