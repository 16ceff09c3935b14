//! What tells one scalar type from another.

pub(crate) mod calendar;
mod cursor;
mod duration;
mod scale;

pub use scale::{Rank, Scale};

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

/// The values of an integer type of up to 64 bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct IntRange {
    pub min: i128,
    pub max: i128,
    pub excludes_zero: bool,
}

/// A type that travels as a JSON string.
#[derive(Clone, Copy, Debug)]
pub struct Text {
    /// What an error says was expected, such as "a UUID".
    pub expected: &'static str,
    pub format: Option<&'static str>,
    pub pattern: Option<&'static str>,
    pub encoding: Option<&'static str>,
    /// The exact number of code points.
    pub length: Option<u64>,
    pub meaning: Meaning,
}

/// How constraints treat a [`Text`].
#[derive(Clone, Copy, Debug)]
pub enum Meaning {
    /// As the string that the document holds.
    Verbatim,
    /// As the type's own spelling of the value, which may differ from the document's.
    Normalized,
    /// As an exact number.
    Decimal,
    /// By its place on a scale, such as time.
    Ranked(&'static Scale),
}

impl Text {
    pub const STRING: Text = Text {
        expected: "a string",
        format: None,
        pattern: None,
        encoding: None,
        length: None,
        meaning: Meaning::Verbatim,
    };

    pub(crate) const fn ranked(expected: &'static str, format: &'static str, scale: &'static Scale) -> Text {
        Text { expected, format: Some(format), meaning: Meaning::Ranked(scale), ..Text::STRING }
    }

    /// For a format that JSON Schema does not define, whose name alone holds a model to nothing.
    pub(crate) const fn matching(self, pattern: &'static str) -> Text {
        Text { pattern: Some(pattern), ..self }
    }

    /// Whether a value's own spelling is within the type's `format`. Dates and instants can lie outside theirs.
    pub(crate) fn format_admits(&self, spelling: &str) -> bool {
        match self.format {
            Some("date") => calendar::Date::parse(spelling).is_ok_and(calendar::Date::is_in_rfc_3339),
            Some("date-time") => calendar::Instant::parse_zoned(spelling).is_ok_and(calendar::Instant::is_in_rfc_3339),
            _ => true,
        }
    }
}

impl PartialEq for Text {
    fn eq(&self, other: &Text) -> bool {
        self.expected == other.expected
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
}

impl Opaque {
    pub const fn noun(self) -> &'static str {
        match self {
            Opaque::Bytes => "bytes",
            Opaque::Function => "a function",
            Opaque::Future => "a future",
            Opaque::Type => "a `Type`",
            Opaque::Unknown => "a value of unknown type",
        }
    }

    pub const fn fix(self) -> &'static str {
        match self {
            Opaque::Bytes => "Use `Base64` or `ByteList`, as the type or with `#[baml(via = Base64)]`",
            _ => "Leave it out with `#[baml(skip)]`, or give it a form with `#[baml(via = ..)]`",
        }
    }
}
