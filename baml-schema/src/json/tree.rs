//! JSON text into a `serde_json::Value`.

use super::float::float;
use super::limits::Limits;
use super::plain;
use super::scanner::{Fault, Repeats, Scanner, Stop};
use serde_json::{Map, Number, Value};

/// What to do with an integer that needs more than 64 bits, which a `Value` cannot hold.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum WideIntegers {
    /// Take the nearest float, as serde_json does.
    Round,
    Refuse,
}

impl Scanner<'_> {
    pub fn tree(&mut self, wide: WideIntegers) -> Result<Value, Stop> {
        Ok(match self.peek() {
            b'"' => Value::String(self.string()?.into_owned()),
            b'-' | b'0'..=b'9' => Value::Number(self.tree_number(wide)?),
            b't' => self.word("true").map(|()| Value::Bool(true))?,
            b'f' => self.word("false").map(|()| Value::Bool(false))?,
            b'[' => {
                let (mut items, mut more) = (Vec::new(), self.open(b']')?);
                while more {
                    items.push(self.tree(wide)?);
                    more = self.more(b']')?;
                }
                Value::Array(items)
            }
            b'{' => {
                // Growing a map costs more than its first members do, and one outermost object wastes little.
                let room = if self.depth == 0 { 7 } else { 0 };
                let (mut members, mut more) = (Map::with_capacity(room), self.open(b'}')?);
                while more {
                    let key_at = self.start();
                    if members.insert(self.key()?.into_owned(), self.tree(wide)?).is_some() {
                        self.repeated(key_at)?;
                    }
                    more = self.more(b'}')?;
                }
                Value::Object(members)
            }
            _ => self.word("null").map(|()| Value::Null)?,
        })
    }

    fn tree_number(&mut self, wide: WideIntegers) -> Result<Number, Stop> {
        let start = self.at;
        if let Some(integer) = self.take(|text, at| plain::integer(text, at).filter(|&(integer, _)| integer != 0)) {
            return Ok(integer.into());
        }
        parse_number(self.number()?, wide).ok_or_else(|| {
            self.at = start;
            self.fail(Fault::Invalid("this number is too large for a JSON value"))
        })
    }
}

/// The value of `text`, which is a JSON number, unless that is too large.
#[inline]
pub(crate) fn parse_number(text: &str, wide: WideIntegers) -> Option<Number> {
    let float = || float(text, 0).and_then(|(float, _)| Number::from_f64(float));
    match plain::integer(text, 0) {
        Some((integer, _)) if text != "-0" => Some(integer.into()),
        None if !text.bytes().any(|byte| matches!(byte, b'.' | b'e' | b'E')) => {
            text.parse().ok().and_then(Number::from_i128).or_else(|| float().filter(|_| wide == WideIntegers::Round))
        }
        _ => float(),
    }
}

/// Parses text that has already passed the limits. Of a repeated key, the last value stays.
pub(crate) fn parse_payload(json: &str) -> Option<Value> {
    Scanner::new(json, Limits::NONE, Repeats::Ignore).tree(WideIntegers::Round).ok()
}

/// The member `key` of an object. In a small one, a search is quicker than hashing.
#[inline]
pub(crate) fn member<'v>(members: &'v Map<String, Value>, key: &str) -> Option<&'v Value> {
    if members.len() <= 12 {
        members.iter().find(|(known, _)| *known == key).map(|(_, value)| value)
    } else {
        members.get(key)
    }
}
