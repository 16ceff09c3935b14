//! The kinds of scalar, each with all that a decoder needs to know of it.

use super::calendar;
use super::normalization::Normalization;
use super::scale::Scale;
use std::fmt;
use std::sync::Arc;

/// The one value of a literal type.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Literal {
    /// `literal = true`
    Bool(bool),
    /// `literal = 7`
    Int(i128),
    /// `literal = 7i128`, as its decimal digits.
    BigInt(&'static str),
    /// `literal = 0.5`
    Float(f64),
    /// `literal = "a"`
    String(&'static str),
}

/// A [`Literal`] that owns its text.
#[derive(Clone, Debug, PartialEq)]
pub enum Constant {
    Bool(bool),
    Int(i128),
    BigInt(Arc<str>),
    Float(f64),
    String(Arc<str>),
}

impl From<Literal> for Constant {
    fn from(literal: Literal) -> Constant {
        match literal {
            Literal::Bool(value) => Constant::Bool(value),
            Literal::Int(value) => Constant::Int(value),
            Literal::BigInt(digits) => Constant::BigInt(digits.into()),
            Literal::Float(value) => Constant::Float(value),
            Literal::String(text) => Constant::String(text.into()),
        }
    }
}

impl Constant {
    pub(crate) fn to_json(&self) -> serde_json::Value {
        match *self {
            Constant::Bool(value) => value.into(),
            Constant::Int(value) => {
                serde_json::Number::from_i128(value).map_or_else(|| (value as f64).into(), Into::into)
            }
            Constant::Float(value) => value.into(),
            Constant::String(ref text) | Constant::BigInt(ref text) => (**text).into(),
        }
    }
}

impl fmt::Display for Constant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Constant::Bool(value) => write!(f, "{value}"),
            Constant::Int(value) => write!(f, "{value}"),
            Constant::BigInt(digits) => write!(f, "{digits}n"),
            Constant::Float(value) => write!(f, "{value:?}"),
            Constant::String(text) => write!(f, "{text:?}"),
        }
    }
}

impl fmt::Display for Literal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Constant::from(*self).fmt(f)
    }
}

/// The values of an integer type of up to 64 bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct IntRange {
    pub min: i128,
    pub max: i128,
    pub excludes_zero: bool,
}

impl IntRange {
    #[inline]
    pub(crate) fn contains(&self, value: i128) -> bool {
        (self.min..=self.max).contains(&value) && !(self.excludes_zero && value == 0)
    }
}

/// The values of a wider integer type: it says whether the type holds these digits.
pub type BigIntRange = fn(&str) -> bool;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Precision {
    Single,
    Double,
}

/// A type that travels as a JSON string. As constant data it borrows its words, and in a graph it owns them.
#[derive(Clone, Copy, Debug)]
pub struct Text<Words = Arc<str>> {
    /// What an error says was expected, such as "a UUID".
    pub expected: Words,
    pub format: Option<Words>,
    pub pattern: Option<Words>,
    pub encoding: Option<Words>,
    /// The exact number of code points.
    pub length: Option<u64>,
    pub meaning: Meaning,
    pub normalization: Option<Normalization>,
    /// Says why a string is no value of the type.
    pub refusal: fn(&str) -> Option<String>,
}

/// How constraints treat a [`Text`].
#[derive(Clone, Copy, Debug)]
pub enum Meaning {
    /// As the string that the document holds.
    Verbatim,
    /// As the type's own spelling of the value, which may differ from the document's.
    OwnSpelling,
    /// As an integer of 128 bits.
    Integer,
    /// As an exact number.
    Decimal,
    /// By its place on a scale, such as time.
    Ranked(&'static Scale),
}

impl Text<&'static str> {
    pub const STRING: Self = Text {
        expected: "a string",
        format: None,
        pattern: None,
        encoding: None,
        length: None,
        meaning: Meaning::Verbatim,
        normalization: None,
        refusal: |_| None,
    };

    pub(crate) const fn ranked(expected: &'static str, format: &'static str, scale: &'static Scale) -> Self {
        Text { expected, format: Some(format), meaning: Meaning::Ranked(scale), ..Text::STRING }
    }

    /// For a format that JSON Schema does not define, whose name alone holds a model to nothing.
    pub(crate) const fn matching(self, pattern: &'static str) -> Self {
        Text { pattern: Some(pattern), ..self }
    }

    pub(crate) fn owned(&self) -> Text {
        let Text { expected, format, pattern, encoding, length, meaning, normalization, refusal } = *self;
        let [format, pattern, encoding] = [format, pattern, encoding].map(|words| words.map(Arc::from));
        Text { expected: expected.into(), format, pattern, encoding, length, meaning, normalization, refusal }
    }
}

impl Text {
    /// Whether a value's own spelling is within the type's `format`. Dates and instants can lie outside theirs.
    pub(crate) fn format_admits(&self, spelling: &str) -> bool {
        match self.format.as_deref() {
            Some("date") => calendar::Date::parse(spelling).is_ok_and(calendar::Date::is_in_rfc_3339),
            Some("date-time") => calendar::Instant::parse_zoned(spelling).is_ok_and(calendar::Instant::is_in_rfc_3339),
            _ => true,
        }
    }
}

impl<Words: PartialEq> PartialEq for Text<Words> {
    fn eq(&self, other: &Self) -> bool {
        (&self.format, &self.pattern, &self.encoding, self.length)
            == (&other.format, &other.pattern, &other.encoding, other.length)
    }
}

/// A type with values but no JSON form.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opaque {
    Bytes,
    Function,
    Future,
    Type,
    /// The type of a skipped field, when it does not implement the trait.
    Unknown,
    /// A `Schemars`, as an expression sees it.
    Foreign,
}

impl Opaque {
    pub const fn noun(self) -> &'static str {
        match self {
            Opaque::Bytes => "bytes",
            Opaque::Function => "a function",
            Opaque::Future => "a future",
            Opaque::Type => "a `Type`",
            Opaque::Unknown => "a value of unknown type",
            Opaque::Foreign => "a `Schemars`",
        }
    }

    pub const fn fix(self) -> &'static str {
        match self {
            Opaque::Bytes => "Use `Base64` or `ByteList`, as the type or with `#[baml(via = Base64)]`",
            _ => "Leave it out with `#[baml(skip)]`, or give it a form with `#[baml(via = ..)]`",
        }
    }
}
