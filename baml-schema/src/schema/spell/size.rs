//! Holds a finished schema to a consumer's published limits on size.

use crate::error::{Error, ErrorKind, Issue};
use crate::json::{Step, member, pointer};
use crate::schema::profile::{Profile, SizeLimits};
use serde_json::Value;
use std::collections::HashMap;

const MAX_STEPS_DOWN: usize = 128;

pub(super) fn check(schema: &Value, profile: &Profile) -> Result<(), Error> {
    let Some(limits) = &profile.size else { return Ok(()) };
    let mut meter = Meter {
        root: schema,
        consumer: profile.name,
        limits,
        path: Vec::new(),
        levels: HashMap::new(),
        properties: 0,
        enum_values: 0,
        characters: 0,
    };
    meter.measure(schema, 0).map(drop)
}

struct Meter<'a> {
    root: &'a Value,
    consumer: &'a str,
    limits: &'a SizeLimits,
    /// The way to the value that is being measured.
    path: Vec<&'a str>,
    /// How deep each definition goes. One that is still open counts as 0, which ends a cycle.
    levels: HashMap<&'a str, usize>,
    properties: usize,
    enum_values: usize,
    characters: usize,
}

impl<'a> Meter<'a> {
    /// Counts a schema that lies inside `above` objects, and gives the levels of objects in it.
    fn measure(&mut self, schema: &'a Value, above: usize) -> Result<usize, Error> {
        let get = |keyword| schema.as_object().and_then(|members| member(members, keyword));
        let own = usize::from(get("type").is_some_and(|name| name == "object"));
        self.require_levels(above + own)?;
        let list = |keyword| get(keyword).and_then(Value::as_array).map_or(&[][..], Vec::as_slice);
        self.count_values(list("enum"), get("const"))?;
        let mut below = 0;
        if let Some(Value::Object(properties)) = get("properties") {
            for (name, property) in properties {
                self.path.push(name);
                self.properties += 1;
                self.require(self.properties, self.limits.properties, "properties in all", "Split the type")?;
                self.count_characters(name.chars().count())?;
                below = below.max(self.measure(property, above + own)?);
                self.path.pop();
            }
        }
        if let Some(item) = get("items") {
            self.path.push("*");
            below = self.measure(item, above)?;
            self.path.pop();
        }
        for alternative in list("anyOf") {
            below = below.max(self.measure(alternative, above)?);
        }
        if let Some(name) = get("$ref").and_then(Value::as_str).and_then(|target| target.rsplit('/').next()) {
            below = self.definition(name, above)?;
        }
        Ok(own + below)
    }

    fn definition(&mut self, name: &'a str, above: usize) -> Result<usize, Error> {
        if let Some(&levels) = self.levels.get(name) {
            return self.require_levels(above + levels).map(|()| levels);
        }
        // A long chain of lists passes no limit on objects, and must not take the stack.
        self.require(
            self.path.len(),
            MAX_STEPS_DOWN,
            "levels of objects and lists",
            "Flatten a level, or split the type",
        )?;
        self.levels.insert(name, 0);
        self.count_characters(name.len())?;
        let levels = self.measure(&self.root["$defs"][name], above)?;
        self.levels.insert(name, levels);
        Ok(levels)
    }

    fn count_values(&mut self, listed: &[Value], constant: Option<&Value>) -> Result<(), Error> {
        const FIX: &str = "Use fewer values, or a `String` that your own code checks";
        let length =
            |value: &Value| value.as_str().map_or_else(|| value.to_string().len(), |text| text.chars().count());
        let (limits, characters) = (self.limits, listed.iter().chain(constant).map(length).sum());
        self.enum_values += listed.len();
        self.require(self.enum_values, limits.enum_values, "enum values in all", FIX)?;
        if listed.len() > limits.long_enum_values && listed[0].is_string() {
            let what = format!("characters in an enum of more than {} values", limits.long_enum_values);
            self.require(characters, limits.long_enum_characters, &what, FIX)?;
        }
        self.count_characters(characters)
    }

    fn count_characters(&mut self, characters: usize) -> Result<(), Error> {
        self.characters += characters;
        let what = "characters in all names and enum values";
        self.require(self.characters, self.limits.characters, what, "Shorten the names, or split the type")
    }

    fn require_levels(&self, levels: usize) -> Result<(), Error> {
        self.require(levels, self.limits.levels, "levels of nested objects", "Flatten a level, or split the type")
    }

    fn require(&self, count: usize, limit: usize, what: &str, fix: &str) -> Result<(), Error> {
        if count <= limit {
            return Ok(());
        }
        let message = format!("{} takes at most {limit} {what}, and the schema passes that here. {fix}", self.consumer);
        Err(Error::new(
            ErrorKind::Unsupported,
            Issue::new(pointer(&Vec::from_iter(self.path.iter().map(|&key| Step::Key(key.into())))), message),
        ))
    }
}
