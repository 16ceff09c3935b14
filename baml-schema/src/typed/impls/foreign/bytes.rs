//! Byte buffers. Like `Vec<u8>`, they have a JSON form only by way of `Base64` or `ByteList`.

use crate::typed::impls::prelude::*;
use crate::{Base64, ByteList};
use bytes::{Bytes, BytesMut};

macro_rules! buffers {
    (@from $buffer:ty: $($wrapper:ty)*) => {$(
        impl From<$wrapper> for $buffer {
            fn from(bytes: $wrapper) -> Self {
                Self::from_iter(bytes.0)
            }
        }
    )*};
    ($($buffer:ty)*) => {$(
        impl BamlSchema for $buffer {
            const TYPE: Type = Vec::<u8>::TYPE;
            type __Owned = Self;

            fn __read(reader: &mut Reader<'_>, node: NodeId) -> Result<Self, Stop> {
                Err(reader.mismatch(node))
            }
        }

        impl Reflect for $buffer {
            fn __view(&self) -> View<'_> {
                self[..].__view()
            }
        }

        buffers!(@from $buffer: Base64 ByteList);
    )*};
}

buffers!(Bytes BytesMut);
