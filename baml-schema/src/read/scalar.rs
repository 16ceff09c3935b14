//! Scalars, constants and enums.

use super::describe::expectation;
use super::reader::Reader;
use crate::error::{Error, IssueKind};
use crate::graph::{Enum, Kind, Names, NodeId, Quoting};
use crate::json::{Decimal, Float, NotInteger, Repeats, Scanner, Stop, WideIntegers, float, plain};
use crate::scalar::{Constant, Text};
use crate::wording::{excerpt, quoted, reason};
use std::borrow::Cow;
use std::fmt::Display;
use std::mem::ManuallyDrop;

/// Parsing a longer integer takes more than linear time.
const MAX_BIGINT_DIGITS: usize = 4300;

impl<'a> Reader<'a> {
    #[inline]
    pub(crate) fn boolean(&mut self, node: NodeId) -> Result<bool, Stop> {
        self.scan.peek();
        self.scan.take(plain::boolean).ok_or_else(|| self.mismatch(node))
    }

    /// Reads a string, and normalizes it if its node says so.
    #[inline]
    pub(crate) fn text(&mut self, node: NodeId) -> Result<Cow<'a, str>, Stop> {
        match self.graph[node].kind {
            Kind::Text(Text { normalization: Some(normalization), .. }) => Ok(normalization.apply(&self.string(node)?)),
            _ => self.string(node),
        }
    }

    #[inline]
    fn string(&mut self, node: NodeId) -> Result<Cow<'a, str>, Stop> {
        if self.scan.peek() == b'"' { self.scan.string() } else { Err(self.mismatch(node)) }
    }

    #[inline]
    fn number(&mut self, node: NodeId) -> Result<&'a str, Stop> {
        if matches!(self.scan.peek(), b'-' | b'0'..=b'9') { self.scan.number() } else { Err(self.mismatch(node)) }
    }

    /// Reads an integer that `fit` takes, however the number is spelt.
    #[inline]
    pub(crate) fn integer<T>(&mut self, node: NodeId, fit: impl Fn(i128) -> Option<T>) -> Result<T, Stop> {
        let at = self.scan.start();
        let value = match self.scan.take(plain::integer) {
            Some(value) => value.into(),
            None => self.long_integer(node)?,
        };
        fit(value).ok_or_else(|| self.out_of_range(node, at))
    }

    #[cold]
    fn long_integer(&mut self, node: NodeId) -> Result<i128, Stop> {
        let at = self.scan.at;
        self.whole_number(node, 38)?.parse().map_err(|_| self.out_of_range(node, at))
    }

    fn whole_number(&mut self, node: NodeId, max_digits: usize) -> Result<String, Stop> {
        let at = self.scan.start();
        Decimal::parse(self.number(node)?).integer(max_digits).map_err(|why| match why {
            NotInteger::Fraction => self.mismatch_at(node, at),
            NotInteger::TooLong => self.out_of_range(node, at),
        })
    }

    #[cold]
    pub(super) fn out_of_range(&mut self, node: NodeId, at: usize) -> Stop {
        let (graph, found) = (self.graph, &self.scan.text[at..self.scan.at]);
        self.problem(at, IssueKind::OutOfRange, || match graph[node].kind {
            Kind::Int(range) => {
                let but = if range.excludes_zero && range.min < 0 { " other than 0" } else { "" };
                format!("expected an integer from {} to {}{but}, found {}", range.min, range.max, excerpt(found))
            }
            _ => format!("the number {} is out of range", excerpt(found)),
        })
    }

    /// Reads an integer of any size whose digits `fit` takes.
    pub(crate) fn big_integer<T>(&mut self, node: NodeId, fit: impl FnOnce(&str) -> Option<T>) -> Result<T, Stop> {
        let at = self.scan.start();
        let digits = match self.graph[node].kind {
            Kind::BigInt(Quoting::Bare, _) => Cow::Owned(self.whole_number(node, MAX_BIGINT_DIGITS)?),
            _ => self.string(node)?,
        };
        let magnitude = digits.strip_prefix('-').unwrap_or(&digits);
        let is_integer = matches!(magnitude.as_bytes(), [b'0'] | [b'1'..=b'9', ..])
            && magnitude.bytes().all(|byte| byte.is_ascii_digit());
        if !is_integer {
            return Err(self.mismatch_at(node, at));
        }
        let digits = if magnitude == "0" { magnitude } else { &digits };
        (magnitude.len() <= MAX_BIGINT_DIGITS).then(|| fit(digits)).flatten().ok_or_else(|| self.out_of_range(node, at))
    }

    #[inline]
    pub(crate) fn float<T: Float>(&mut self, node: NodeId) -> Result<T, Stop> {
        let at = self.scan.start();
        match self.scan.take(float) {
            Some(value) => Ok(value),
            None => self.number(node).and_then(|_| Err(self.out_of_range(node, at))),
        }
    }

    /// Reads a string that `parse` takes.
    pub(crate) fn parsed<T, E: Display>(
        &mut self,
        node: NodeId,
        parse: impl FnOnce(&str) -> Result<T, E>,
    ) -> Result<T, Stop> {
        let (graph, at) = (self.graph, self.scan.start());
        let text = self.text(node)?;
        parse(&text).map_err(|error| {
            self.problem(at, IssueKind::WrongType, || {
                format!(
                    "expected {}, found {}: {}",
                    expectation(graph, node),
                    quoted(&text),
                    reason(&error.to_string())
                )
            })
        })
    }

    /// Reads any JSON value as it stands.
    pub(super) fn tree(&mut self) -> Result<serde_json::Value, Stop> {
        let (at, depth) = (self.scan.start(), self.scan.depth);
        self.scan.tree(WideIntegers::Round).map_err(|_| {
            let fault = std::mem::replace(&mut self.scan.at, at);
            self.scan.depth = depth;
            self.problem(fault, IssueKind::OutOfRange, || "this number is out of range".to_owned())
        })
    }

    pub(crate) fn json(&mut self, node: NodeId) -> Result<serde_json::Value, Stop> {
        match self.graph[node].kind {
            Kind::Json(Quoting::Quoted) => self.json_text(node),
            Kind::Dynamic(..) => self.dynamic(node, Ok),
            _ => self.tree(),
        }
    }

    fn json_text(&mut self, node: NodeId) -> Result<serde_json::Value, Stop> {
        let at = self.scan.start();
        let text = self.string(node)?;
        let mut inner = Scanner::new(&text, self.scan.limits, Repeats::Refuse);
        inner.depth = self.scan.depth;
        let value = inner.tree(WideIntegers::Round).and_then(|value| inner.end().map(|()| value));
        value.map_err(|_| {
            self.problem(at, IssueKind::WrongType, || {
                format!("the string must hold JSON: {}", Error::from_scanner(&inner))
            })
        })
    }

    /// Reads a type that has only one value.
    pub(crate) fn constant(&mut self, node: NodeId) -> Result<(), Stop> {
        let (graph, at) = (self.graph, self.scan.start());
        let is_match = match graph[node].kind {
            Kind::Null => self.scan.eat_word("null") || graph.spells_null && self.scan.eat_word("\"null\""),
            Kind::Literal(Constant::Bool(value)) => self.boolean(node)? == value,
            Kind::Literal(Constant::Int(value)) => {
                Decimal::parse(self.number(node)?) == Decimal::parse(&value.to_string())
            }
            Kind::Literal(Constant::Float(value)) => self.number(node)?.parse() == Ok(value),
            Kind::Literal(Constant::BigInt(ref digits)) => self.string(node)? == **digits,
            Kind::Literal(Constant::String(ref name)) => self.is_name(node, name, |text| *text == **name)?,
            Kind::Tag(ref tag) => self.is_name(node, &tag.name, |text| tag.takes(text))?,
            _ => false,
        };
        if is_match { Ok(()) } else { Err(self.wrong_constant(node, at)) }
    }

    /// Reads a string that `takes` takes, or that is `name` in another letter case where the dialect allows that.
    fn is_name(&mut self, node: NodeId, name: &str, takes: impl Fn(&str) -> bool) -> Result<bool, Stop> {
        let text = self.string(node)?;
        if takes(&text) {
            return Ok(true);
        }
        self.trials.slips += 1;
        Ok(self.graph.folds_case && text.to_lowercase() == name.to_lowercase())
    }

    #[inline]
    pub(super) fn find_name(&mut self, names: &Names, name: &str) -> Option<usize> {
        names.find(name).or_else(|| {
            self.graph.folds_case.then(|| names.find_ignoring_case(name)).flatten().inspect(|_| self.trials.slips += 1)
        })
    }

    /// The variant of a fieldless enum that comes next, from a table of them all.
    #[inline]
    pub fn pick<T, const N: usize>(&mut self, node: NodeId, variants: [T; N]) -> Result<T, Stop> {
        // The others own nothing, and the enum's own `Drop` must not hear of them.
        variants.map(ManuallyDrop::new).into_iter().nth(self.variant(node)?).map(ManuallyDrop::into_inner).ok_or(Stop)
    }

    /// Reads an enum none of whose variants has fields, and gives the variant's index.
    #[inline]
    pub(super) fn variant(&mut self, node: NodeId) -> Result<usize, Stop> {
        let Kind::Enum(values) = &self.graph[node].kind else { return self.fieldless_member(node) };
        let at = self.scan.start();
        match values.names.find_quoted(self.scan.rest()) {
            Some((index, length)) if !values.is_numbered => {
                self.scan.at += length;
                Ok(values.values[index].variant)
            }
            _ => self.spelt_variant(node, values, at),
        }
    }

    #[inline(never)]
    fn spelt_variant(&mut self, node: NodeId, values: &Enum, at: usize) -> Result<usize, Stop> {
        let name = if values.is_numbered { Cow::Owned(self.whole_number(node, 38)?) } else { self.string(node)? };
        match self.find_name(&values.names, &name).or(values.other) {
            Some(index) => Ok(values.values[index].variant),
            None => Err(self.mismatch_at(node, at)),
        }
    }
}
