//! Numbers, booleans, text and names.

use super::fitter::Fitter;
use crate::error::ErrorKind;
use crate::graph::likeness::{Found, is_among, undecorated};
use crate::graph::{Enum, Kind, Node, Quoting, Tag};
use crate::json::lexer::is_json_number;
use crate::json::{Decimal, push_quoted};
use crate::reply::cues;
use crate::reply::number::{self, UnreadNumber, Wanted};
use crate::reply::prose::words;
use crate::reply::repair::Fix;
use crate::reply::syntax::{Loose, Token, Word};
use crate::scalar::{Constant, IntRange, Meaning};
use crate::wording::quoted;
use std::borrow::Cow;
use std::sync::Arc;

/// More than any integer type has, and few enough to write out.
const MAX_DIGITS: usize = 5000;

/// Whether `text` has a space between two digits.
fn is_spaced(text: &str) -> bool {
    text.as_bytes().windows(3).any(|run| matches!(run, [b'0'..=b'9', b' ', b'0'..=b'9']))
}

fn is_in_range(number: &str, range: &IntRange) -> bool {
    let value = number.parse::<i64>().ok().map(i128::from);
    let value = value.or_else(|| Decimal::parse(number).integer(38).ok()?.parse().ok());
    value.is_some_and(|value| range.contains(value))
}

impl Fitter<'_> {
    #[inline(never)]
    pub(super) fn scalar(&mut self, value: Loose<'_>, node: &Node) {
        match &node.kind {
            Kind::Text(text) if matches!(text.meaning, Meaning::Decimal) => self.quoted_number(value, Wanted::Any),
            Kind::Text(text) => {
                // Between members it counts whether the type takes the string. Elsewhere the decoder will say so.
                let is_refused = !self.trials.is_empty() && (text.refusal)(&value.text()).is_some();
                self.draft.cost.misfits += usize::from(is_refused);
                self.text(value);
            }
            Kind::Int(range) => self.number(value, Wanted::Integer, &|number| is_in_range(number, range)),
            Kind::Float(_) => self.number(value, Wanted::Any, &|_| true),
            Kind::Bool => self.boolean(value, None),
            Kind::Enum(values) if values.is_numbered => self.discriminant(value, values),
            Kind::Enum(values) => self.variant(value, node, values),
            Kind::BigInt(Quoting::Bare, _) => {
                self.number(value, Wanted::Integer, &|number| Decimal::parse(number).exponent >= 0)
            }
            Kind::BigInt(Quoting::Quoted, _) => self.quoted_number(value, Wanted::Integer),
            Kind::Null if value.word() == Some(Word::Null) => self.draft.literal(value, "null"),
            Kind::Null if self.graph.spells_null && value.raw() == "null" => self.draft.string(value),
            Kind::Tag(tag) => self.tag(value, tag),
            Kind::Literal(literal) => self.literal(value, literal),
            _ => self.misfit(value),
        }
    }

    fn text(&mut self, value: Loose<'_>) {
        match value.token() {
            Token::Number => {
                self.draft.coerce(Fix::Text);
                push_quoted(&mut self.draft.json, value.raw());
            }
            Token::Bare => self.bare_text(value),
            _ => self.draft.string(value),
        }
    }

    fn bare_text(&mut self, value: Loose<'_>) {
        if value.word().is_some() {
            return self.misfit(value);
        }
        if value.raw().starts_with('<') && cues::is_placeholder(value.raw()) {
            self.draft.refuse(ErrorKind::Shape, || format!("{} is a placeholder, not a value", quoted(value.raw())));
        }
        // Any bare text makes a string, so a member that reads more into it is the better one.
        self.draft.coerce(Fix::BareText);
        push_quoted(&mut self.draft.json, value.raw());
    }

    /// The number that `value` spells. If there is none, the value is written as a misfit.
    fn read_number<'t>(&mut self, value: Loose<'t>, wanted: Wanted) -> Option<Cow<'t, str>> {
        // In a string, `1.000` may be a thousand.
        if is_json_number(value.raw()) && (wanted == Wanted::Any || !value.is_quoted() || !value.raw().contains('.')) {
            return Some(Cow::Borrowed(value.raw()));
        }
        match number::respell(&value.text(), wanted) {
            Ok(_) if !value.is_quoted() && is_spaced(value.raw()) => {
                self.doubt(value, "it could be one number or several")
            }
            Ok(number) => return Some(Cow::Owned(number)),
            Err(UnreadNumber::Ambiguous(cause)) => self.doubt(value, cause),
            Err(UnreadNumber::NoNumber) => self.misfit(value),
        }
        None
    }

    fn number(&mut self, value: Loose<'_>, wanted: Wanted, fits: &dyn Fn(&str) -> bool) {
        let number = if value.token() == Token::Number {
            Cow::Borrowed(value.raw())
        } else {
            let Some(number) = self.read_number(value, wanted) else { return };
            self.draft.coerce(Fix::Number);
            number
        };
        self.draft.cost.misfits += usize::from(!fits(&number));
        self.draft.json.push_str(&number);
    }

    /// A bigint or a decimal, which travels in a string.
    fn quoted_number(&mut self, value: Loose<'_>, wanted: Wanted) {
        let Some(mut number) = self.read_number(value, wanted) else { return };
        if wanted == Wanted::Integer && number != "-0" {
            let Ok(digits) = Decimal::parse(&number).integer(MAX_DIGITS) else { return self.misfit(value) };
            number = Cow::Owned(digits);
        }
        if !value.is_quoted() || number != value.text() {
            self.draft.coerce(Fix::Number);
        }
        push_quoted(&mut self.draft.json, &number);
    }

    /// `only` is the one value that a literal type has.
    fn boolean(&mut self, value: Loose<'_>, only: Option<bool>) {
        let is_true = match value.word() {
            Some(Word::Bool(is_true)) => is_true,
            _ => {
                let is_spelt = |spellings: [&str; 3]| is_among(undecorated(value.raw()), &spellings);
                let is_true = is_spelt(["true", "yes", "1"]);
                if !is_true && !is_spelt(["false", "no", "0"]) {
                    return self.misfit(value);
                }
                // A digit is a number before it is a boolean.
                self.draft.cost.coercions += 2 * usize::from(is_json_number(value.raw()));
                self.draft.coerce(Fix::Boolean);
                is_true
            }
        };
        self.draft.cost.misfits += usize::from(only.is_some_and(|only| only != is_true));
        let json = if is_true { "true" } else { "false" };
        if value.word().is_some() { self.draft.literal(value, json) } else { self.draft.json.push_str(json) }
    }

    fn variant(&mut self, value: Loose<'_>, node: &Node, values: &Enum) {
        let text = value.text();
        if value.is_quoted() && (values.other.is_some() || values.names.find(&text).is_some()) {
            return self.draft.string(value);
        }
        match values.value_like(&text, node).filter(|_| value.word().is_none() || value.raw() != "null") {
            Some(index) => self.name(value, &values.values[index].name),
            None if values.other.is_some() && value.token() == Token::Bare && words(&text).count() == 1 => {
                self.bare_text(value);
            }
            None => self.misfit(value),
        }
    }

    /// The integer that an enum travels as, which may also be given by its variant's name.
    fn discriminant(&mut self, value: Loose<'_>, values: &Enum) {
        let names = values.values.iter().enumerate().map(|(index, known)| (&*known.rust_name, index));
        let text = value.text();
        let is_named = text.contains(char::is_alphabetic) && value.word().is_none();
        match Found::among(undecorated(&text), names).one().filter(|_| is_named) {
            Some(index) => {
                self.draft.coerce(Fix::Name);
                self.draft.json.push_str(&values.values[index].name);
            }
            None => self.number(value, Wanted::Integer, &|number| {
                Decimal::parse(number).integer(38).is_ok_and(|digits| values.names.find(&digits).is_some())
            }),
        }
    }

    fn tag(&mut self, value: Loose<'_>, tag: &Tag) {
        let text = value.text();
        let is_in = |names: &[Arc<str>]| names.iter().any(|name| **name == *text);
        let is_other = tag.all_but.as_ref().is_some_and(|known| !is_in(known));
        if value.is_quoted() && (is_other || is_in(&tag.also)) {
            self.draft.string(value);
        } else if tag.is_like(&text) {
            self.name(value, &tag.name);
        } else if is_other && words(&text).count() == 1 {
            self.text(value);
        } else {
            self.misfit(value);
        }
    }

    /// Writes the name that `value` is a spelling of.
    pub(super) fn name(&mut self, value: Loose<'_>, name: &str) {
        if value.text() != name || value.word().is_some() || value.token() == Token::Number {
            self.draft.coerce(Fix::Name);
        } else if !value.is_quoted() {
            self.draft.note(Fix::Unquoted);
        }
        push_quoted(&mut self.draft.json, name);
    }

    fn literal(&mut self, value: Loose<'_>, literal: &Constant) {
        match *literal {
            Constant::Bool(only) => self.boolean(value, Some(only)),
            Constant::Int(only) => {
                self.number(value, Wanted::Integer, &|number| {
                    Decimal::parse(number) == Decimal::parse(&only.to_string())
                });
            }
            Constant::Float(only) => self.number(value, Wanted::Any, &|number| number.parse() == Ok(only)),
            Constant::String(ref name) | Constant::BigInt(ref name) => self.tag(value, &Tag::new(name.clone())),
        }
    }
}
