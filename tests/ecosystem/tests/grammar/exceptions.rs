//! The ways in which a document that a strict schema admits may still be refused.

use baml_schema::Dialect::{Anthropic, Gemini, Grammar, OpenAi};
use baml_schema::{Dialect, Issue};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exception {
    /// A number is too large for a float, or for an integer of 64 bits or more.
    Overflow,
    /// A string is well formed as far as any keyword can say, but is no value: Base64, JSON, 30 February.
    Format,
    /// A set's item or a map's key comes twice.
    Repeat,
    /// The consumer does not take the keyword that would have prevented it.
    LeftOut,
}

const ALL: &[Dialect] = &[OpenAi, Anthropic, Gemini, Grammar];

/// A part of the message, and the dialects in which it is excused. The first match counts.
const EXCUSES: &[(&str, &[Dialect], Exception)] = &[
    ("is out of range", ALL, Exception::Overflow),
    ("to 9223372036854775807, found", ALL, Exception::Overflow),
    ("to 18446744073709551615, found", ALL, Exception::Overflow),
    ("repeats an earlier one", ALL, Exception::Repeat),
    ("this key is given more than once", ALL, Exception::Repeat),
    ("expected a Base64 string", ALL, Exception::Format),
    ("the string must hold JSON", ALL, Exception::Format),
    ("the calendar has no such day", ALL, Exception::Format),
    ("a leap second is not allowed", ALL, Exception::Format),
    ("it is finer than a nanosecond", ALL, Exception::Format),
    ("it has too many digits to hold exactly", ALL, Exception::Format),
    ("year was not in range", ALL, Exception::Format),
    ("'year' is not in the required range", ALL, Exception::Format),
    ("expected a date and time with a time zone", ALL, Exception::Format),
    ("expected an ISO 8601 duration", ALL, Exception::Format),
    ("expected an absolute URL", ALL, Exception::Format),
    // The pattern for an IPv6 address does not count its groups.
    ("expected an IP address", ALL, Exception::Format),
    ("and a port", ALL, Exception::Format),
    // None takes `minLength` or `not`.
    ("expected a string of one character", ALL, Exception::LeftOut),
    ("other than 0, found 0", ALL, Exception::LeftOut),
    ("other than 0, found -0", ALL, Exception::LeftOut),
    ("multipleOf", &[Anthropic, Gemini, Grammar], Exception::LeftOut),
    // OpenAI takes no `enum` with a quote in a value.
    ("enum with a quote", &[OpenAi], Exception::LeftOut),
    // Anthropic takes no numeric bounds, and no item counts past `minItems: 1`.
    ("bounds", &[Anthropic], Exception::LeftOut),
    ("expected an integer from", &[Anthropic], Exception::LeftOut),
    ("item counts", &[Anthropic], Exception::LeftOut),
    (" item, found", &[Anthropic], Exception::LeftOut),
    (" items, found", &[Anthropic], Exception::LeftOut),
    ("expected an empty array", &[Anthropic], Exception::LeftOut),
    ("expected nothing, found null", &[Anthropic], Exception::LeftOut),
    // Gemini takes no `pattern`, `propertyNames` or boolean `enum`, and only three formats.
    ("pattern", &[Gemini], Exception::LeftOut),
    ("in a string, such as", &[Gemini], Exception::LeftOut),
    ("without an offset", &[Gemini], Exception::LeftOut),
    ("expected a UUID", &[Gemini], Exception::LeftOut),
    ("expected an IPv", &[Gemini], Exception::LeftOut),
    ("expected true, found false", &[Gemini], Exception::LeftOut),
    ("expected false, found true", &[Gemini], Exception::LeftOut),
    // A local grammar takes no `propertyNames`, few patterns and four formats, and llama.cpp ignores the bounds of a float.
    ("pattern", &[Grammar], Exception::LeftOut),
    ("expected an IPv", &[Grammar], Exception::LeftOut),
    ("bounds", &[Grammar], Exception::LeftOut),
    ("must be at least", &[Grammar], Exception::LeftOut),
    ("must be at most", &[Grammar], Exception::LeftOut),
];

impl Exception {
    pub fn of(issue: &Issue, dialect: Dialect) -> Option<Exception> {
        // A union may word a float's overflow as another member's refusal of it.
        if issue.message().split(' ').skip_while(|word| *word != "found").nth(1).is_some_and(is_past_f64) {
            return Some(Exception::Overflow);
        }
        // The format of a map's keys is only in the description.
        if dialect == Grammar
            && issue.message().starts_with(&format!("expected a UUID, found \"{}\"", last_step(issue)))
        {
            return Some(Exception::LeftOut);
        }
        let excuse =
            EXCUSES.iter().find(|(part, dialects, _)| dialects.contains(&dialect) && issue.message().contains(part));
        excuse.map(|&(.., exception)| exception)
    }
}

fn is_past_f64(number: &str) -> bool {
    number.parse().is_ok_and(f64::is_infinite)
}

fn last_step(issue: &Issue) -> String {
    issue.path().rsplit('/').next().unwrap_or_default().replace("~1", "/").replace("~0", "~")
}
