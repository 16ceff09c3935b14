//! From any serde deserializer to JSON text.
//!
//! A `serde_json::Value` on the way would drop one of two repeated keys and turn NaN into null, in silence.

use crate::json::{Limits, push_quoted};
use crate::write::drop_last_comma;
use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};
use std::fmt;

/// With its `arbitrary_precision` feature, serde_json passes a number as a map with this one key.
const NUMBER_TOKEN: &str = "$serde_json::private::Number";

pub(super) fn to_json<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    let mut out = String::with_capacity(256);
    Transcoder { out: &mut out, depth: 0 }.deserialize(deserializer).map(|()| out)
}

struct Transcoder<'a> {
    out: &'a mut String,
    depth: usize,
}

impl Transcoder<'_> {
    #[inline]
    fn inner<E: Error>(&mut self) -> Result<Transcoder<'_>, E> {
        let limits = Limits::DEFAULT;
        if self.depth > limits.depth {
            return Err(E::custom(limits.too_deep()));
        }
        if self.out.len() > limits.bytes {
            return Err(E::custom(format_args!("the input is {}", limits.too_large())));
        }
        Ok(Transcoder { out: self.out, depth: self.depth + 1 })
    }

    fn write<E: Error>(self, json: &str) -> Result<(), E> {
        self.out.push_str(json);
        Ok(())
    }

    fn close<E: Error>(self, bracket: char) -> Result<(), E> {
        drop_last_comma(self.out);
        self.out.push(bracket);
        Ok(())
    }
}

/// Writes a key and its colon, and says whether it is the [`NUMBER_TOKEN`].
struct KeyWriter<'a>(&'a mut String);

impl<'de> DeserializeSeed<'de> for KeyWriter<'_> {
    type Value = bool;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<bool, D::Error> {
        deserializer.deserialize_string(self)
    }
}

impl Visitor<'_> for KeyWriter<'_> {
    type Value = bool;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a string")
    }

    fn visit_str<E: Error>(self, key: &str) -> Result<bool, E> {
        push_quoted(self.0, key);
        self.0.push(':');
        Ok(key == NUMBER_TOKEN)
    }

    fn visit_bytes<E: Error>(self, key: &[u8]) -> Result<bool, E> {
        self.visit_str(str::from_utf8(key).map_err(E::custom)?)
    }
}

impl<'de> DeserializeSeed<'de> for Transcoder<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

macro_rules! integers {
    ($($visit:ident: $ty:ty),*) => {$(
        fn $visit<E: Error>(self, value: $ty) -> Result<(), E> {
            self.write(itoa::Buffer::new().format(value))
        }
    )*};
}

impl<'de> Visitor<'de> for Transcoder<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a JSON value")
    }

    integers!(visit_i64: i64, visit_u64: u64, visit_i128: i128, visit_u128: u128);

    fn visit_bool<E: Error>(self, value: bool) -> Result<(), E> {
        self.write(if value { "true" } else { "false" })
    }

    fn visit_f64<E: Error>(self, value: f64) -> Result<(), E> {
        if !value.is_finite() {
            return Err(E::custom(format_args!("JSON has no number {value}")));
        }
        self.write(zmij::Buffer::new().format_finite(value))
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<(), E> {
        push_quoted(self.out, text);
        Ok(())
    }

    fn visit_unit<E: Error>(self) -> Result<(), E> {
        self.write("null")
    }

    fn visit_none<E: Error>(self) -> Result<(), E> {
        self.write("null")
    }

    fn visit_some<D: Deserializer<'de>>(mut self, deserializer: D) -> Result<(), D::Error> {
        self.inner()?.deserialize(deserializer)
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        self.visit_some(deserializer)
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<(), A::Error> {
        self.out.push('[');
        while items.next_element_seed(self.inner()?)?.is_some() {
            self.out.push(',');
        }
        self.close(']')
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut members: A) -> Result<(), A::Error> {
        let start = self.out.len();
        self.out.push('{');
        let mut next = members.next_key_seed(KeyWriter(self.out))?;
        if next == Some(true) {
            let number: serde_json::Number = members.next_value::<String>()?.parse().map_err(A::Error::custom)?;
            self.out.truncate(start);
            return self.write(&number.to_string());
        }
        while next.is_some() {
            members.next_value_seed(self.inner()?)?;
            self.out.push(',');
            next = members.next_key_seed(KeyWriter(self.out))?;
        }
        self.close('}')
    }
}
