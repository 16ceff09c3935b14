//! Booleans, numbers, strings and null.

use super::prelude::*;
use crate::json::float;
use crate::json::plain::{self, Plain};
use crate::scalar::{IntRange, Meaning, Precision, Text};
use crate::view::Unavailable;
use std::borrow::Cow;
use std::num::NonZero;
use std::path::{Path, PathBuf};

macro_rules! scalar {
    ($ty:ty, $shape:expr, |$reader:ident, $node:ident| $read:expr, |$value:ident| $view:expr $(, $extra:item)*) => {
        impl BamlSchema for $ty {
            const TYPE: Type = Type::of($shape);
            type __Owned = Self;
            $($extra)*

            #[inline]
            fn __read($reader: &mut Reader<'_>, $node: NodeId) -> Result<Self, Stop> {
                $read
            }
        }

        impl Reflect for $ty {
            #[inline]
            fn __view(&self) -> View<'_> {
                let $value = self;
                $view
            }
        }
    };
}

macro_rules! plain {
    (|$text:ident, $at:ident| $read:expr) => {
        const __IS_PLAIN: bool = true;

        #[inline(always)]
        fn __read_plain($text: &str, $at: usize) -> Plain<Self> {
            $read
        }
    };
}

macro_rules! integers {
    ($view:ident: $($ty:ty)*) => {$(
        scalar!(
            $ty,
            Shape::Int(&IntRange { min: <$ty>::MIN as i128, max: <$ty>::MAX as i128, excludes_zero: false }),
            |reader, node| reader.integer(node, |value| value.try_into().ok()),
            |value| View::$view(*value as _),
            const __IS_BYTE: bool = <$ty>::MAX as u64 == 255;,
            plain!(|text, at| plain::integer(text, at).and_then(|(value, end)| Some((value.try_into().ok()?, end))));
        );
        scalar!(
            NonZero<$ty>,
            Shape::Int(&IntRange { min: Self::MIN.get() as i128, max: <$ty>::MAX as i128, excludes_zero: true }),
            |reader, node| reader.integer(node, |value| NonZero::new(value.try_into().ok()?)),
            |value| View::$view(value.get() as _)
        );
    )*};
}

integers!(Int: i8 i16 i32 i64 isize);
integers!(UInt: u8 u16 u32 u64 usize);
big_integer!(i128, Meaning::Integer);
big_integer!(u128, Meaning::Integer);
big_integer!(NonZero<i128>, Meaning::Integer);
big_integer!(NonZero<u128>, Meaning::Integer);
scalar!((), Shape::Null, |reader, node| reader.fill(node, &mut []), |_unit| View::Null);
scalar!(bool, Shape::Bool, |reader, node| reader.boolean(node), |value| View::Bool(*value), plain!(|text, at| plain::boolean(text, at)););
scalar!(f32, Shape::Float(Precision::Single), |reader, node| reader.float(node), |value| View::Float32(*value), plain!(|text, at| float(text, at)););
scalar!(f64, Shape::Float(Precision::Double), |reader, node| reader.float(node), |value| View::Float(*value), plain!(|text, at| float(text, at)););
scalar!(String, Shape::Text(&Text::STRING), |reader, node| reader.text(node).map(Cow::into_owned), |text| View::Str(text), plain!(|text, at| plain::owned_string(text, at)););
scalar!(PathBuf, Shape::Text(&Text::STRING), |reader, node| String::__read(reader, node).map(Self::from), |path| path
    .as_path()
    .__view());

const CHAR: Text<&'static str> = Text { expected: "a string of one character", length: Some(1), ..Text::STRING };
text_type!(char, CHAR, str::parse, char::to_string);

impl BamlSchema for str {
    const TYPE: Type = String::TYPE;
    type __Owned = String;
}

impl Reflect for str {
    #[inline]
    fn __view(&self) -> View<'_> {
        View::Str(self)
    }
}

impl BamlSchema for Path {
    const TYPE: Type = String::TYPE;
    type __Owned = PathBuf;
}

impl Reflect for Path {
    fn __view(&self) -> View<'_> {
        self.to_str().map_or(View::Unavailable(Unavailable::Because("the path is not valid UTF-8")), View::Str)
    }
}
