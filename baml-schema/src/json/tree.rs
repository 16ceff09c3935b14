//! JSON text into a `serde_json::Value`.

use super::limits::Limits;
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
                let (mut members, mut more) = (Map::new(), self.open(b'}')?);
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
        let text = self.number()?;
        let is_integer = text != "-0" && !text.contains(['.', 'e', 'E']);
        let integer = is_integer.then(|| text.parse().ok().and_then(Number::from_i128)).flatten();
        let may_round = !is_integer || wide == WideIntegers::Round;
        integer.or_else(|| text.parse().ok().filter(|_| may_round).and_then(Number::from_f64)).ok_or_else(|| {
            self.at = start;
            self.fail(Fault::Invalid("this number is too large for a JSON value"))
        })
    }
}

/// Parses text that has already passed the limits. Of a repeated key, the last value stays.
pub(crate) fn parse_payload(json: &str) -> Option<Value> {
    Scanner::new(json, Limits::NONE, Repeats::Ignore).tree(WideIntegers::Round).ok()
}
