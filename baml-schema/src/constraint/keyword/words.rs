//! Keywords in plain words, for feedback.

use super::exact::Stated;
use super::keywords::{Keywords, LengthRange};
use crate::wording::{self, alternatives, count, nearest_first, quoted, shown, suggestion};
use serde_json::Value as Json;

/// A verb, and what follows it.
type Phrase = (&'static str, String);

impl Stated<'_> {
    /// Such as "It must be at least 1 and at most 5". `found` is the string that failed, if it was one.
    pub fn sentences(&self, found: Option<&str>) -> Vec<String> {
        let sentence = |(field, keywords): &(Option<&crate::graph::Field>, Keywords)| {
            let key = field.and_then(|field| field.key.as_ref());
            let (subject, found) = key.map_or(("It".to_owned(), found), |key| (quoted(&key.name), None));
            let (mut words, mut last_verb) = (Vec::new(), "");
            for (verb, rest) in keywords.phrases(found) {
                words.push(if std::mem::replace(&mut last_verb, verb) == verb {
                    rest
                } else {
                    format!("{verb} {rest}")
                });
            }
            let names = keywords.allowed.as_deref().unwrap_or_default().iter().filter_map(Json::as_str);
            let meant = found.map(|found| suggestion(found, names)).unwrap_or_default();
            (!words.is_empty()).then(|| format!("{subject} must {}{meant}", words.join(" and ")))
        };
        self.parts.iter().filter_map(sentence).collect()
    }

    /// The values that the rule leaves to `this`, where it lists them.
    pub fn options(&self) -> Option<&[Json]> {
        self.parts.iter().find(|(field, _)| field.is_none())?.1.allowed.as_deref()
    }
}

impl Keywords {
    fn phrases(&self, found: Option<&str>) -> Vec<Phrase> {
        let mut phrases = Vec::new();
        let mut add = |verb, rest| phrases.push((verb, rest));
        for (bound, inclusive, exclusive) in
            [(&self.minimum, "at least", "more than"), (&self.maximum, "at most", "less than")]
        {
            if let Some(bound) = bound {
                let relation = if bound.exclusive { exclusive } else { inclusive };
                add("be", format!("{relation} {}", bound.value.to_string().trim_end_matches(".0")));
            }
        }
        if let Some(divisor) = self.multiple_of {
            add("be", format!("a multiple of {divisor}"));
        }
        if let Some(values) = &self.allowed {
            add("be", one_of(values, found));
        }
        for (range, noun) in [(self.chars, "character"), (self.items, "item"), (self.properties, "key")] {
            if let Some(words) = length(range, noun) {
                add("have", words);
            }
        }
        if self.unique {
            add("have", "no item twice".to_owned());
        }
        if let Some(format) = &self.format {
            add("have", format!("the format {}", quoted(format)));
        }
        for pattern in &self.patterns {
            add("match", format!("the pattern `{}`", wording::reason(pattern)));
        }
        phrases
    }
}

fn one_of(values: &[Json], found: Option<&str>) -> String {
    let mut names: Vec<_> = values.iter().map(shown).collect();
    if let Some(found) = found {
        nearest_first(&mut names, found);
    }
    match names.len() {
        0 => "one of a list that is empty".to_owned(),
        1 => alternatives(names),
        _ => format!("one of {}", alternatives(names)),
    }
}

fn length(LengthRange { min, max }: LengthRange, noun: &str) -> Option<String> {
    let counted = |length: u64| count(length as usize, noun);
    Some(match (min, max) {
        (Some(least), Some(most)) if least == most => format!("exactly {}", counted(most)),
        (Some(least), Some(most)) => format!("at least {least} and at most {}", counted(most)),
        (Some(least), None) => format!("at least {}", counted(least)),
        (None, most) => format!("at most {}", counted(most?)),
    })
}
