//! The wrapper for each dialect, with its serde and schemars impls.

use super::transcode;
use crate::schema::dialect::Dialect;
use crate::typed::codec::Codec;
use crate::typed::schema_trait::BamlSchema;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};
use std::ops::{Deref, DerefMut};

fn serialize<T: BamlSchema, S: Serializer>(value: &T, dialect: Dialect, serializer: S) -> Result<S::Ok, S::Error> {
    let codec = Codec::new().dialect(dialect);
    let json = codec.check_constraints(value).and_then(|()| codec.encode_value(value));
    json.map_err(ser::Error::custom)?.serialize(serializer)
}

fn exactly<T: BamlSchema>(codec: &Codec<T>, json: &str) -> Result<T, String> {
    codec.decode(json).map_err(|error| error.to_string())
}

/// A server passes this error on to the model.
fn as_arguments<T: BamlSchema>(codec: &Codec<T>, json: &str) -> Result<T, String> {
    codec.decode_arguments(json).map(|reply| reply.value).map_err(|error| error.feedback())
}

macro_rules! bridges {
    ($($(#[$doc:meta])* $bridge:ident: $dialect:ident, $read:ident;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $bridge<T>(pub T);

        impl<T> From<T> for $bridge<T> {
            fn from(value: T) -> Self {
                $bridge(value)
            }
        }

        impl<T> Deref for $bridge<T> {
            type Target = T;

            fn deref(&self) -> &T {
                &self.0
            }
        }

        impl<T> DerefMut for $bridge<T> {
            fn deref_mut(&mut self) -> &mut T {
                &mut self.0
            }
        }

        impl<T: BamlSchema> Serialize for $bridge<T> {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serialize(&self.0, Dialect::$dialect, serializer)
            }
        }

        impl<'de, T: BamlSchema> Deserialize<'de> for $bridge<T> {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let json = transcode::to_json(deserializer)?;
                $read(&Codec::new().dialect(Dialect::$dialect), &json).map($bridge).map_err(de::Error::custom)
            }
        }

        /// What the encoder writes passes the decoder's schema, so one schema serves both of schemars' contracts.
        ///
        /// # Panics
        ///
        /// `json_schema` has no way to fail, so it panics where [`Codec::json_schema`] gives an error.
        #[cfg(feature = "schemars")]
        impl<T: BamlSchema> schemars::JsonSchema for $bridge<T> {
            fn inline_schema() -> bool {
                true
            }

            fn schema_name() -> std::borrow::Cow<'static, str> {
                Codec::<T>::new().name().into()
            }

            fn schema_id() -> std::borrow::Cow<'static, str> {
                // A panic shows this, so it has the public path, which `type_name::<Self>()` would not give.
                format!("baml_schema::bridge::{}<{}>", stringify!($bridge), std::any::type_name::<T>()).into()
            }

            fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
                const { crate::source::derived::compile_time::check_root(&T::TYPE) };
                match Codec::<T>::new().dialect(Dialect::$dialect).json_schema() {
                    Ok(schema) => super::embed::embed(schema, stringify!($bridge), generator),
                    Err(error) => panic!("`{}` has no schema: {error}", Self::schema_id()),
                }
            }
        }
    )*};
}

bridges! {
    /// A `T` that travels in [`Dialect::Neutral`].
    Neutral: Neutral, exactly;
    /// A `T` that travels in [`Dialect::Mcp`].
    Mcp: Mcp, exactly;
    /// A `T` that travels in [`Dialect::OpenAi`].
    OpenAi: OpenAi, exactly;
    /// A `T` that travels in [`Dialect::Anthropic`].
    Anthropic: Anthropic, exactly;
    /// A `T` that travels in [`Dialect::Gemini`].
    Gemini: Gemini, exactly;
    /// A tool's arguments. It has [`Mcp`]'s schema, and reads as [`Codec::decode_arguments`] does, so a client may send
    /// `"5812"` for a number, a list inside a string, or null for a default.
    Arguments: Mcp, as_arguments;
}
