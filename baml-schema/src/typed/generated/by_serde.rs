//! `via_serde`: a field that is checked as a wire type, and then read by serde.

use super::via::Conversion;
use crate::naming::Naming;
use crate::typed::impls::prelude::*;
use crate::typed::schema_trait::defaults;
use crate::typed::settings::Settings;
use crate::view::{Unavailable, Untyped};
use serde::de::DeserializeOwned;
use serde::ser::{Error as _, Serialize};
use serde_json::{Error, Value};
use std::marker::PhantomData;

/// serde's code for one of a declaration's fields, whose type is `T`.
pub trait SerdeCode<T, const FIELD: usize> {
    fn read(json: &Value) -> Result<T, Error>;

    fn write(value: &T) -> Result<Value, Error>;

    /// The value, if it is of its wire type and serde has no code of the field's own to write it.
    fn own_form(_value: &T) -> Option<&dyn Reflect> {
        None
    }
}

pub struct BySerde<Holder, Wire, const FIELD: usize>(PhantomData<(Holder, Wire)>);

#[diagnostic::do_not_recommend]
impl<T, Holder: SerdeCode<T, FIELD>, Wire: BamlSchema, const FIELD: usize> Conversion<T>
    for BySerde<Holder, Wire, FIELD>
{
    type Wire = Wire;

    fn decode(wire: Wire) -> Result<T, String> {
        let json = in_serde_names::<Wire>().encode_value(&wire).map_err(|error| error.to_string())?;
        Holder::read(&json).map_err(|error| error.to_string())
    }

    fn encode<'a>(value: &'a T) -> Box<dyn Reflect + 'a>
    where
        Self: 'a,
    {
        let written = Holder::write(value).map_err(
            |_| "serde cannot write this field. It needs `Serialize` or `serialize_with`, and no error from those",
        );
        let wire = written.and_then(|json| {
            in_serde_names::<Wire>()
                .parts_of(&json)
                .map_err(|_| "what serde writes for this field is not of its wire type")
        });
        match (wire, Holder::own_form(value)) {
            (Ok(wire), _) => Box::new(wire),
            (Err(_), Some(own)) => Box::new(own),
            (Err(reason), None) => Box::new(Untyped::Unavailable(Unavailable::Because(reason))),
        }
    }
}

fn in_serde_names<Wire: BamlSchema>() -> Settings {
    let mut settings = defaults::<Wire>();
    settings.naming = Naming::Declared;
    settings
}

pub fn deserialize<T: DeserializeOwned>(json: &Value) -> Result<T, Error> {
    T::deserialize(json)
}

pub fn no_serializer<T: ?Sized, S>(_value: &T, _serializer: S) -> Result<Value, Error> {
    Err(Error::custom("there is no serializer"))
}

/// Asks whether a type implements `Serialize`. The inherent method wins over [`Unserializable`]'s where it does.
pub struct MaybeSerialize<'a, T>(pub &'a T);

impl<T: Serialize> MaybeSerialize<'_, T> {
    pub fn __json(self) -> Result<Value, Error> {
        serde_json::to_value(self.0)
    }
}

pub trait Unserializable: Sized {
    fn __json(self) -> Result<Value, Error> {
        no_serializer(&self, ())
    }
}

impl<T> Unserializable for MaybeSerialize<'_, T> {}
