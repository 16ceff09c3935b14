//! The forms that chrono, time and jiff share.

use crate::scalar::{Scale, Text};

/// A parsed value, or the reason why the string is none.
pub(super) type Parsed<T> = Result<T, Box<dyn std::error::Error>>;

pub(super) const OUT_OF_RANGE: &str = "it is out of range";

/// The patterns admit exactly what [`calendar`](crate::scalar::calendar) parses, but for days that a month lacks.
macro_rules! calendar_pattern {
    (@date) => { "([0-9]{4}|[+-][0-9]{4,6})-(0[1-9]|1[0-2])-(0[1-9]|[12][0-9]|3[01])" };
    (@time) => { r"([01][0-9]|2[0-3]):[0-5][0-9](:([0-5][0-9]|60)(\.[0-9]{1,9})?)?" };
    (@$literal:literal) => { $literal };
    ($($part:tt)*) => { concat!("^", $(calendar_pattern!(@$part),)* "$") };
}

pub(super) const INSTANT: Text<&'static str> =
    Text::ranked("a date and time such as \"2024-01-31T09:30:00Z\"", "date-time", &Scale::INSTANT);

pub(super) const DATE: Text<&'static str> = Text::ranked("a date such as \"2024-01-31\"", "date", &Scale::DATE);

// JSON Schema's `date-time` and `time` require an offset, so these two have other names.
pub(super) const DATE_TIME: Text<&'static str> = Text::ranked(
    "a date and time without an offset, such as \"2024-01-31T09:30:00\"",
    "date-time-local",
    &Scale::DATE_TIME,
)
.matching(calendar_pattern!(date "[T ]" time));

pub(super) const TIME: Text<&'static str> =
    Text::ranked("a time without an offset, such as \"09:30:00\"", "time-local", &Scale::TIME)
        .matching(calendar_pattern!(time));

/// For the types that cannot hold a leap second.
#[cfg(any(feature = "jiff", feature = "time"))]
pub(super) fn ordinary_second(second: u8) -> Parsed<u8> {
    if second < 60 { Ok(second) } else { Err("a leap second is not allowed".into()) }
}

/// Gives a fieldless enum the form of one that we derive, with the same name and variants.
#[cfg(any(feature = "chrono", feature = "time"))]
macro_rules! names {
    ($module:ident::Month) => {
        names!($module::Month: January February March April May June July August September October November December);
    };
    ($module:ident::$name:ident: $($variant:ident)*) => {
        const _: () = {
            #[derive(BamlSchema)]
            enum $name {
                $($variant),*
            }

            impl BamlSchema for $module::$name {
                const TYPE: Type = $name::TYPE;
                type __Owned = Self;

                fn __read(reader: &mut Reader<'_>, node: NodeId) -> Result<Self, Stop> {
                    reader.pick(node, [$(Self::$variant),*])
                }
            }

            impl Reflect for $module::$name {
                fn __view(&self) -> View<'_> {
                    match self {
                        $(Self::$variant => $name::$variant.__view()),*
                    }
                }
            }
        };
    };
}
