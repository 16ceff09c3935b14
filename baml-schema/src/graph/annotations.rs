//! The keywords that inform and do not validate, such as `default`.

use crate::view::Samples;
use serde_json::Value;
use std::sync::Arc;

pub(crate) type Annotation = (Arc<str>, Value);

#[derive(Clone, Default)]
pub(crate) struct Annotations {
    pub keywords: Vec<Annotation>,
    /// The user's code makes these, so it runs only when a schema or a prompt is asked for.
    pub samples: Option<Samples>,
}

impl Annotations {
    pub fn get(&self, keyword: &str) -> Option<&Value> {
        self.keywords.iter().find(|(known, _)| **known == *keyword).map(|(_, value)| value)
    }

    pub fn set(&mut self, keyword: &str, value: impl Into<Value>) {
        self.keywords.retain(|(known, _)| **known != *keyword);
        self.keywords.push((keyword.into(), value.into()));
    }

    pub fn add_example(&mut self, example: Value) {
        match self.keywords.iter_mut().find(|(keyword, _)| **keyword == *"examples") {
            Some((_, Value::Array(examples))) => examples.push(example),
            _ => self.set("examples", [example]),
        }
    }

    /// Leaves out the keywords that the user made up.
    pub fn keep_standard(&mut self) {
        self.keywords.retain(|(keyword, _)| matches!(&**keyword, "title" | "default" | "examples" | "deprecated"));
    }
}
