//! Types that travel as strings.

use std::fmt::Display;

/// Implements the trait for such a type, given its [`Text`](crate::scalar::Text), a function that parses it, and one
/// that spells it.
macro_rules! text_type {
    ($ty:ty, $text:expr, $parse:expr, $spell:expr) => {
        const _: () = {
            use $crate::typed::impls::prelude::*;

            fn parse_own(text: &str) -> Result<$ty, impl std::fmt::Display> {
                $crate::typed::impls::text::parse_with(text, $parse)
            }

            impl BamlSchema for $ty {
                const TYPE: Type = Type::of(Shape::Text(&$crate::scalar::Text {
                    refusal: |text| $crate::typed::impls::text::refusal(parse_own(text)),
                    ..$text
                }));
                type __Owned = Self;

                fn __read(reader: &mut Reader<'_>, node: NodeId) -> Result<Self, Stop> {
                    reader.parsed(node, |text| parse_own(text).map_err(|error| error.to_string()))
                }
            }
        };

        spelt_view!($ty, $text.meaning, $spell);
    };
}

/// Implements the trait for an integer type that is wider than 64 bits.
macro_rules! big_integer {
    ($ty:ty, $meaning:expr) => {
        impl BamlSchema for $ty {
            const TYPE: Type = Type::of(Shape::BigInt(|digits| digits.parse::<$ty>().is_ok()));
            type __Owned = Self;

            fn __read(reader: &mut Reader<'_>, node: NodeId) -> Result<Self, Stop> {
                reader.big_integer(node, |digits| digits.parse().ok())
            }
        }

        spelt_view!($ty, $meaning, <$ty>::to_string);
    };
}

macro_rules! spelt_view {
    ($ty:ty, $meaning:expr, $spell:expr) => {
        impl $crate::view::Reflect for $ty {
            fn __view(&self) -> $crate::view::View<'_> {
                $crate::view::View::Text(self)
            }
        }

        impl $crate::view::Spelling for $ty {
            fn spelling(&self) -> String {
                $spell(self)
            }

            fn meaning(&self) -> $crate::scalar::Meaning {
                $meaning
            }
        }
    };
}

/// Gives a closure the type of its argument.
pub(super) fn parse_with<T, E>(text: &str, parse: impl FnOnce(&str) -> Result<T, E>) -> Result<T, E> {
    parse(text)
}

pub(super) fn refusal<T>(parsed: Result<T, impl Display>) -> Option<String> {
    parsed.err().map(|error| error.to_string())
}
