//! Finds the parts of a constraint that a JSON Schema keyword could say.
//!
//! Whether a keyword says exactly the same also depends on the type, which the schema writer judges.

use super::program::Step;
use super::{Binding, Context, Data, Program};
use crate::source::derived::compile_time::Ty;
use crate::source::derived::rule::{Arithmetic, Comparison, Filter, Logic, Op, OpId};

/// What a keyword is about.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Subject {
    This,
    /// `this.name`, in a constraint on a struct.
    Field(&'static str),
}

/// An operation whose value is a literal, once the codec's refs are bound.
#[derive(Clone, Copy)]
pub(crate) struct Operand(OpId);

#[derive(Clone, Copy)]
pub(crate) enum Keyword {
    Compare(Comparison, Operand),
    Length(Comparison, Operand),
    MultipleOf(Operand),
    OneOf(Operand),
    NoneOf(Operand),
    /// The operation is the `matches`. The pattern is in ECMA-262's syntax, if that can say it.
    Matches(OpId, Option<&'static str>),
    StartsWith(Operand),
    EndsWith(Operand),
    Contains(Operand),
    Is(bool),
    Unique,
}

/// The keywords of `program`, and whether they say all of it, about `this` alone.
pub(super) fn find(program: &Program, types: &[Ty]) -> (Vec<(Subject, Keyword)>, bool) {
    let (mut keywords, mut is_whole) = (Vec::new(), true);
    let mut parts = vec![program.rule.root()];
    while let Some(part) = parts.pop() {
        if let Op::Logic(Logic::And, a, b) = *program.rule.op(part) {
            parts.extend([b, a]);
            continue;
        }
        let found = (Finder { program, types }).keyword(part);
        is_whole &= matches!(found, Some((Subject::This, _)));
        keywords.extend(found);
    }
    (keywords, is_whole)
}

struct Finder<'a> {
    program: &'a Program,
    types: &'a [Ty],
}

impl Finder<'_> {
    fn op(&self, id: OpId) -> Op {
        *self.program.rule.op(id)
    }

    fn subject(&self, id: OpId) -> Option<Subject> {
        match self.op(id) {
            Op::This => Some(Subject::This),
            Op::Field(of, _) if matches!(self.program.steps[id as usize], Step::Unwrap) => self.subject(of),
            Op::Field(of, name) if self.subject(of) == Some(Subject::This) => Some(Subject::Field(name)),
            _ => None,
        }
    }

    fn literal(&self, id: OpId) -> Option<Operand> {
        self.program.is_literal(id).then_some(Operand(id))
    }

    /// The input of the filter at `id`, if it is `wanted` and has no key.
    fn input_of(&self, id: OpId, wanted: Filter) -> Option<OpId> {
        match self.op(id) {
            Op::Filter { filter, input, key: None, .. } if filter == wanted => Some(input),
            _ => None,
        }
    }

    fn keyword(&self, id: OpId) -> Option<(Subject, Keyword)> {
        let about = |subject, keyword: Option<Keyword>| Some((self.subject(subject)?, keyword?));
        match self.op(id) {
            Op::Compare(comparison, a, b) => {
                self.comparison(comparison, a, b).or_else(|| self.comparison(comparison.mirrored(), b, a))
            }
            Op::In { item, within } => about(item, self.literal(within).map(Keyword::OneOf))
                .or_else(|| about(within, self.literal(item).map(Keyword::Contains))),
            Op::Matches(input, pattern) => about(input, Some(Keyword::Matches(id, pattern.ecma))),
            Op::Filter { filter: Filter::StartsWith, input, argument, .. } => {
                about(input, self.literal(argument?).map(Keyword::StartsWith))
            }
            Op::Filter { filter: Filter::EndsWith, input, argument, .. } => {
                about(input, self.literal(argument?).map(Keyword::EndsWith))
            }
            Op::Not(operand) => match self.op(operand) {
                Op::In { item, within } => about(item, self.literal(within).map(Keyword::NoneOf)),
                _ => about(operand, Some(Keyword::Is(false))),
            },
            _ => about(id, self.types[id as usize].is_bool().then_some(Keyword::Is(true))),
        }
    }

    fn comparison(&self, comparison: Comparison, left: OpId, right: OpId) -> Option<(Subject, Keyword)> {
        let is_equality = comparison == Comparison::Equal;
        if let Some(subject) = self.subject(left) {
            let is_unique = is_equality
                && self.input_of(right, Filter::Unique).and_then(|list| self.subject(list)) == Some(subject);
            return Some((
                subject,
                if is_unique { Keyword::Unique } else { Keyword::Compare(comparison, self.literal(right)?) },
            ));
        }
        if let Op::Arithmetic(Arithmetic::Remainder, dividend, divisor) = self.op(left) {
            let is_zero = is_equality && matches!(self.op(right), Op::Int(0));
            return Some((self.subject(dividend).filter(|_| is_zero)?, Keyword::MultipleOf(self.literal(divisor)?)));
        }
        let subject = self.subject(self.input_of(left, Filter::Length)?)?;
        if let Some(bound) = self.literal(right) {
            return Some((subject, Keyword::Length(comparison, bound)));
        }
        let distinct = self.input_of(self.input_of(right, Filter::Length)?, Filter::Unique)?;
        (is_equality && self.subject(distinct) == Some(subject)).then_some((subject, Keyword::Unique))
    }
}

impl Program {
    /// The value of `operand`, unless it needs a ref that `bindings` lacks.
    pub fn operand(&self, operand: Operand, bindings: &[Binding]) -> Option<Data> {
        self.value_of(operand.0, &Context::without_holder(bindings)).ok()
    }
}
