//! Writes a document as a careless model might, without changing what it means.

use rand::Rng;
use rand::rngs::SmallRng;
use rand::seq::IndexedRandom;
use serde_json::Value;

const SURROUNDINGS: [(&str, &str); 8] = [
    ("", ""),
    ("```json\n", "\n```"),
    ("Here's the result:\n\n```\n", "\n```\nTell me if it's not what you need [1]."),
    ("Sure {really}! It is:\n", "\n\nHope that helps :-]"),
    ("<think>Perhaps {\"a\": [1, 2]}, or [3]?</think>\n", ""),
    ("Let me see... {\"a\": 1}?\n</think>\n\n", "\n"),
    ("<answer>", "</answer>"),
    ("\u{feff}\r\n", "\r\n"),
];

pub struct Damage<'a> {
    pub rng: &'a mut SmallRng,
    /// It also respells keys and numbers, and drops the brackets of lists. Only a type with no maps and no
    /// unions keeps its meaning through that.
    pub respells: bool,
}

impl Damage<'_> {
    /// Text to put before the document, and after it.
    pub fn surroundings(&mut self) -> (&'static str, &'static str) {
        *SURROUNDINGS.choose(self.rng).unwrap()
    }

    pub fn write(&mut self, value: &Value) -> String {
        match value {
            Value::Null => self.pick(&["null", "null", "None", "undefined"]),
            Value::Bool(true) => self.pick(&["true", "True"]),
            Value::Bool(false) => self.pick(&["false", "False"]),
            Value::Number(number) if self.respells && self.rng.random_ratio(1, 3) => format!("\"{number}\""),
            Value::Number(number) => number.to_string(),
            Value::String(text) => self.string(text),
            Value::Array(items) => {
                let items = items.iter().map(|item| self.nested(item)).collect();
                self.joined(["[", "]"], items)
            }
            Value::Object(members) => {
                let member =
                    |(key, value): (&String, _)| self.key(key) + &self.pick(&[":", ": ", " : "]) + &self.nested(value);
                let members = members.iter().map(member).collect();
                self.joined(["{", "}"], members)
            }
        }
    }

    fn nested(&mut self, value: &Value) -> String {
        match value {
            Value::String(text) if is_word(text) && self.rng.random_ratio(1, 4) => text.clone(),
            Value::Array(items) if self.respells && items.len() == 1 && self.rng.random() => self.write(&items[0]),
            _ => self.write(value),
        }
    }

    fn pick(&mut self, choices: &[&str]) -> String {
        choices.choose(self.rng).unwrap().to_string()
    }

    fn key(&mut self, key: &str) -> String {
        let key =
            if self.respells && self.rng.random() { key.to_uppercase().replace('_', "-") } else { key.to_owned() };
        if is_word(&key) && self.rng.random() { key } else { self.string(&key) }
    }

    fn string(&mut self, text: &str) -> String {
        let json = Value::from(text).to_string();
        let has_quotes = text.contains(['"', '\'', '`', '“', '”', '\\']);
        match self.rng.random_range(0..6) {
            0 => format!("'{}'", json[1..json.len() - 1].replace("\\\"", "\"").replace('\'', "\\'")),
            1 if !has_quotes => format!("“{text}”"),
            2 if !has_quotes => format!("\"{text}\""),
            _ => json,
        }
    }

    fn joined(&mut self, [open, close]: [&str; 2], parts: Vec<String>) -> String {
        let mut text = open.to_owned();
        for (position, part) in parts.iter().enumerate() {
            text += part;
            text += &match position + 1 < parts.len() {
                true => self.pick(&[",", ", ", ",\n  ", "\n", ", // it's \"so\"\n", ", /* ] */ ", "; "]),
                false => self.pick(&["", "", ",", "\n", ",\n", " // done\n"]),
            };
        }
        text + close
    }
}

/// Whether `text` reads as itself without quotes.
fn is_word(text: &str) -> bool {
    let is_literal = ["true", "false", "null", "none", "nil", "undefined", "nan", "inf", "infinity", "etc"];
    text.starts_with(char::is_alphabetic)
        && text.chars().all(|c| c.is_alphanumeric() || c == '_')
        && !is_literal.contains(&&*text.to_lowercase())
}
