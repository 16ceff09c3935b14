//! Finds the parts of a constraint that a JSON Schema keyword could say.
//!
//! Whether a keyword says exactly the same also depends on the type, which `exact` judges.

use crate::constraint::compile::{Subjects, compile, invariance};
use crate::constraint::data::Data;
use crate::constraint::eval::constant;
use crate::constraint::program::{Lifetime, Program};
use crate::constraint::scope::Binding;
use crate::graph::{Graph, Rule};
use baml_schema_syntax::{Arithmetic, Comparison, Filter, Logic, Op, OpId};

/// What a keyword is about.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Subject<'r> {
    This,
    /// `this.name`, in a constraint on a struct.
    Field(&'r str),
}

pub(crate) enum Keyword<'r> {
    Compare(Comparison, Data),
    Length(Comparison, Data),
    ByteLength(Comparison, Data),
    MultipleOf(Data),
    OneOf(Data),
    NoneOf(Data),
    /// In ECMA-262's syntax, if that can say it.
    Matches(Option<&'r str>),
    Format(&'r str),
    StartsWith(Data),
    EndsWith(Data),
    Contains(Data),
    Is(bool),
    Unique,
}

/// For each part of `rule` that an `and` joins, its keyword if it has one. `bindings` count as literals.
pub(crate) fn keywords<'r>(
    rule: &'r Rule,
    graph: &Graph,
    bindings: &[Binding],
) -> Vec<Option<(Subject<'r>, Keyword<'r>)>> {
    let program = &compile(rule, graph, Subjects::default());
    // A binding keeps results under the addresses of a program's steps, which the next rule's program may reuse.
    let is_read = |binding: &&Binding| rule.refs().any(|name| *name == *binding.name);
    let fresh = |binding: &Binding| Binding::new(&binding.name, binding.value.data.clone());
    let bindings = &Vec::from_iter(bindings.iter().filter(is_read).map(fresh));
    let finder = KeywordFinder { rule, program, bindings, lifetimes: invariance(rule) };
    parts(rule).into_iter().map(|part| finder.keyword(part)).collect()
}

/// The list in a `this in list` that `rule` requires, if only constants and refs make that list.
pub(in crate::constraint) fn list_of_options(rule: &Rule) -> Option<OpId> {
    parts(rule).into_iter().find_map(|part| {
        let Op::In { mut item, within } = *rule.op(part) else { return None };
        while let (Op::Field(of, _), true) = (rule.op(item), rule.unwraps.contains(&item)) {
            item = *of;
        }
        (matches!(rule.op(item), Op::This) && invariance(rule)[usize::from(within)] <= Lifetime::Bindings)
            .then_some(within)
    })
}

/// The operations that `and` joins at the top of `rule`.
fn parts(rule: &Rule) -> Vec<OpId> {
    let (mut parts, mut pending) = (Vec::new(), vec![rule.root]);
    while let Some(part) = pending.pop() {
        match *rule.op(part) {
            Op::Logic(Logic::And, a, b) => pending.extend([b, a]),
            _ => parts.push(part),
        }
    }
    parts
}

struct KeywordFinder<'r, 'a> {
    rule: &'r Rule,
    program: &'a Program,
    bindings: &'a [Binding],
    lifetimes: Vec<Lifetime>,
}

impl<'r> KeywordFinder<'r, '_> {
    fn subject(&self, id: OpId) -> Option<Subject<'r>> {
        match self.rule.op(id) {
            Op::This => Some(Subject::This),
            Op::Field(of, _) if self.rule.unwraps.contains(&id) => self.subject(*of),
            Op::Field(of, name) if self.subject(*of) == Some(Subject::This) => Some(Subject::Field(name)),
            _ => None,
        }
    }

    fn literal(&self, id: OpId) -> Option<Data> {
        (self.lifetimes[usize::from(id)] <= Lifetime::Bindings)
            .then(|| constant(self.program, id, self.bindings).ok())?
    }

    /// The input of the filter at `id`, if it is `wanted` and has no key.
    fn input_of(&self, id: OpId, wanted: Filter) -> Option<OpId> {
        match *self.rule.op(id) {
            Op::Filter { filter, input, key: None, .. } if filter == wanted => Some(input),
            _ => None,
        }
    }

    fn keyword(&self, id: OpId) -> Option<(Subject<'r>, Keyword<'r>)> {
        let about = |subject, keyword: Keyword<'r>| Some((self.subject(subject)?, keyword));
        let with = |subject, keyword: fn(Data) -> Keyword<'r>, operand| {
            Some((self.subject(subject)?, keyword(self.literal(operand)?)))
        };
        match *self.rule.op(id) {
            Op::Compare(comparison, a, b) => {
                self.comparison(comparison, a, b).or_else(|| self.comparison(comparison.mirrored(), b, a))
            }
            Op::In { item, within } => {
                with(item, Keyword::OneOf, within).or_else(|| with(within, Keyword::Contains, item))
            }
            Op::Matches(input, ref pattern) => about(input, Keyword::Matches(pattern.ecma.as_deref())),
            Op::Filter { filter: Filter::HasFormat, input, argument, .. } => match self.rule.op(argument?) {
                Op::Str(format) => about(input, Keyword::Format(format)),
                _ => None,
            },
            Op::Filter { filter: Filter::StartsWith, input, argument, .. } => {
                with(input, Keyword::StartsWith, argument?)
            }
            Op::Filter { filter: Filter::EndsWith, input, argument, .. } => with(input, Keyword::EndsWith, argument?),
            Op::Not(operand) => match *self.rule.op(operand) {
                Op::In { item, within } => with(item, Keyword::NoneOf, within),
                _ => about(operand, Keyword::Is(false)),
            },
            _ => about(id, Keyword::Is(true)),
        }
    }

    fn comparison(&self, comparison: Comparison, left: OpId, right: OpId) -> Option<(Subject<'r>, Keyword<'r>)> {
        let is_equality = comparison == Comparison::Equal;
        if let Some(subject) = self.subject(left) {
            let is_unique = is_equality
                && self.input_of(right, Filter::Unique).and_then(|list| self.subject(list)) == Some(subject);
            return Some((
                subject,
                if is_unique { Keyword::Unique } else { Keyword::Compare(comparison, self.literal(right)?) },
            ));
        }
        if let Op::Arithmetic(Arithmetic::Remainder, dividend, divisor) = *self.rule.op(left) {
            let is_zero = is_equality && matches!(self.rule.op(right), Op::Int(0));
            return Some((self.subject(dividend).filter(|_| is_zero)?, Keyword::MultipleOf(self.literal(divisor)?)));
        }
        if let Some(input) = self.input_of(left, Filter::ByteLength) {
            return Some((self.subject(input)?, Keyword::ByteLength(comparison, self.literal(right)?)));
        }
        let subject = self.subject(self.input_of(left, Filter::Length)?)?;
        if let Some(bound) = self.literal(right) {
            return Some((subject, Keyword::Length(comparison, bound)));
        }
        let distinct = self.input_of(self.input_of(right, Filter::Length)?, Filter::Unique)?;
        (is_equality && self.subject(distinct) == Some(subject)).then_some((subject, Keyword::Unique))
    }
}
