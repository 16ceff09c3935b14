//! A fast path for runs of scalars that fit as they stand, as most do. The full rules would write the same.
//!
//! Each loop is a function of its own, so that the little it needs stays in registers.

use super::draft::Written;
use super::fitter::Fitter;
use super::options::misses_option;
use crate::graph::{Class, Edge, Kind, Null};
use crate::json::push_quoted;
use crate::reply::repair::Fix;
use crate::reply::syntax::{Children, Loose, Token, Word};
use crate::reply::target::{declared_field, past_optional};
use crate::scalar::Meaning;

/// How far an object has been written.
pub(super) struct OpenObject {
    /// The offset of its brace in the draft.
    pub start: usize,
    /// Where its part of [`Fitter::fields`] starts.
    pub first: usize,
    /// The position after that of the latest field.
    pub next: usize,
    /// How many fields it has been given.
    pub count: usize,
}

/// What is written for a scalar.
enum Spelling<'t> {
    Json(&'t str),
    /// JSON's spelling of a word such as `None`.
    Respelt(&'static str),
    /// The inside of a string that has other quotes than JSON's.
    Text(&'t str),
}

impl Fitter<'_> {
    /// Writes the next members for as long as they are such scalars, under declared keys that are new.
    #[inline(never)]
    pub(super) fn plain_fields(&mut self, members: &mut Children<'_>, class: &Class, object: &mut OpenObject) {
        while let (Some(key), Some(value)) = (members.peek(0), members.peek(1))
            && !value.is_container()
            && let Some(index) = declared_field(class, key, object.next)
            && let field = &class.fields[index]
            && field.null != Null::MeansDefault
            && self.fields[object.first + index].is_none()
            && let Some(plain) = self.as_plain(value, &field.edge)
        {
            let key_at = self.draft.key(field, key, object.start);
            let value_at = self.draft.json.len();
            self.write_plain(value, plain);
            self.fields[object.first + index] = Some(Written { key_at, value: value_at..self.draft.json.len() });
            (object.next, object.count) = (index + 1, object.count + 1);
            self.draft.cost.known_keys += 1;
            members.pass_scalars(2);
        }
    }

    /// The same for the items of a list.
    #[inline(never)]
    pub(super) fn plain_items(&mut self, items: &mut Children<'_>, edge: &Edge) {
        while let Some(item) = items.peek(0)
            && let Some(plain) = self.as_plain(item, edge)
        {
            self.draft.separate();
            self.write_plain(item, plain);
            items.pass_scalars(1);
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn as_plain<'t>(&self, value: Loose<'t>, edge: &Edge) -> Option<Spelling<'t>> {
        let inner = past_optional(self.graph, edge);
        let kind = &self.graph[inner.to].kind;
        let literal =
            |json| if value.bytes() == str::as_bytes(json) { Spelling::Json(json) } else { Spelling::Respelt(json) };
        let is_plain_string = match (value.token(), kind) {
            (Token::Number, Kind::Int(range)) => {
                return range.contains(value.integer()?.into()).then(|| Spelling::Json(value.raw()));
            }
            (Token::Number, Kind::Float(_)) => return Some(Spelling::Json(value.raw())),
            (Token::Bare, _) => {
                return match (value.word()?, kind) {
                    (Word::Bool(true), Kind::Bool) => Some(literal("true")),
                    (Word::Bool(false), Kind::Bool) => Some(literal("false")),
                    // For an enum, `None` may be the name of a value.
                    (Word::Null, _) if inner.to != edge.to && !kind.can_nest() => Some(literal("null")),
                    _ => None,
                };
            }
            // In a call, the empty string may stand for no value.
            (Token::Plain, _) if self.is_for_call && value.bytes().is_empty() => false,
            (Token::Plain | Token::Escaped, Kind::Text(text)) => {
                let may_be_option = !inner.rules.is_empty()
                    && self.decoder.constraints.has_options()
                    && (value.token() == Token::Escaped
                        || text.normalization.is_some()
                        || misses_option(value.raw(), inner, self.decoder));
                matches!(text.meaning, Meaning::Verbatim) && self.trials.is_empty() && !may_be_option
            }
            (Token::Plain, Kind::Enum(values)) => !values.is_numbered && values.names.find(value.raw()).is_some(),
            (Token::Plain, Kind::Tag(tag)) => *tag.name == *value.raw(),
            _ => false,
        };
        match value.token() {
            _ if !is_plain_string => None,
            _ if value.is_json_string() => Some(Spelling::Json(value.json_string())),
            Token::Plain => Some(Spelling::Text(value.raw())),
            _ => None,
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn write_plain(&mut self, value: Loose<'_>, plain: Spelling<'_>) {
        self.draft.note_syntax(value);
        match plain {
            Spelling::Json(json) => self.draft.json.push_str(json),
            Spelling::Respelt(json) => {
                self.draft.note(Fix::Literal);
                self.draft.json.push_str(json);
            }
            Spelling::Text(text) => push_quoted(&mut self.draft.json, text),
        }
    }
}
