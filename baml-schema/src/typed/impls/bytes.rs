//! Two JSON forms for bytes, which have none of their own.

use super::prelude::*;
use crate::scalar::{Meaning, Text};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// Bytes that travel as a string, in standard Base64 with padding.
///
/// Use it as a field's type, or put `#[baml(via = Base64)]` on a `Vec<u8>`.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Base64(pub Vec<u8>);

/// Bytes that travel as a list of integers, as serde writes a `Vec<u8>`.
///
/// Use it as a field's type, or put `#[baml(via = ByteList)]` on a `Vec<u8>`.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ByteList(pub Vec<u8>);

// The decoder takes only the one spelling that the encoder writes.
const BASE64: Text<&'static str> =
    Text { expected: "a Base64 string", encoding: Some("base64"), meaning: Meaning::Verbatim, ..Text::STRING };

text_type!(Base64, BASE64, |text| BASE64_STANDARD.decode(text).map(Base64), |bytes: &Base64| BASE64_STANDARD
    .encode(bytes));

impl BamlSchema for ByteList {
    const TYPE: Type = Type::of(Shape::List(&u8::TYPE));
    type __Owned = Self;

    fn __read(reader: &mut Reader<'_>, node: NodeId) -> Result<Self, Stop> {
        Vec::__read(reader, node).map(ByteList)
    }
}

impl Reflect for ByteList {
    fn __view(&self) -> View<'_> {
        self.0.__view()
    }
}

macro_rules! conversions {
    ($($wrapper:ident)*) => {$(
        impl From<Vec<u8>> for $wrapper {
            fn from(bytes: Vec<u8>) -> Self {
                $wrapper(bytes)
            }
        }

        impl<B: AsRef<[u8]> + ?Sized> From<&B> for $wrapper {
            fn from(bytes: &B) -> Self {
                $wrapper(bytes.as_ref().to_vec())
            }
        }

        impl From<$wrapper> for Vec<u8> {
            fn from(bytes: $wrapper) -> Self {
                bytes.0
            }
        }

        impl From<$wrapper> for Box<[u8]> {
            fn from(bytes: $wrapper) -> Self {
                bytes.0.into()
            }
        }

        impl<const N: usize> TryFrom<$wrapper> for [u8; N] {
            type Error = std::array::TryFromSliceError;

            fn try_from(bytes: $wrapper) -> Result<Self, Self::Error> {
                bytes.0[..].try_into()
            }
        }

        impl std::ops::Deref for $wrapper {
            type Target = [u8];

            fn deref(&self) -> &[u8] {
                &self.0
            }
        }

        impl AsRef<[u8]> for $wrapper {
            fn as_ref(&self) -> &[u8] {
                &self.0
            }
        }
    )*};
}

conversions!(Base64 ByteList);

impl Serialize for Base64 {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&BASE64_STANDARD.encode(self))
    }
}

impl<'de> Deserialize<'de> for Base64 {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        BASE64_STANDARD.decode(String::deserialize(deserializer)?).map(Base64).map_err(de::Error::custom)
    }
}

impl Serialize for ByteList {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for ByteList {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Vec::deserialize(deserializer).map(ByteList)
    }
}
