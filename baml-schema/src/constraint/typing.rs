//! From a program's steps to typed ones, where all of them have such a form.

use super::data::Data;
use super::program::{EvalStep, FieldOwner};
use super::typed::{Computation, NumberStep, Place, Position, Small, Test, TextStep};
use super::value::Value;
use crate::graph::{Graph, Kind, Names, NodeId};
use baml_schema_syntax::{Arithmetic, Comparison, Filter, Op, OpId};
use std::cmp::Ordering;

#[derive(Clone, Copy)]
pub(super) struct Typing<'p> {
    pub steps: &'p [EvalStep],
    pub graph: &'p Graph,
    /// The node of each operation's value, where that is known.
    pub nodes: &'p [Option<NodeId>],
    /// The input of the innermost filter.
    pub list: Option<OpId>,
}

impl Typing<'_> {
    fn step(&self, id: OpId) -> &EvalStep {
        match &self.steps[usize::from(id)] {
            EvalStep::Same(other) => self.step(*other),
            // Anything else that is kept may take long, and so must not be worked out again for each item.
            EvalStep::Kept(_, step) if matches!(**step, EvalStep::Field { .. }) && self.is_quick_to_view(id) => step,
            step => step,
        }
    }

    fn kind(&self, id: OpId) -> Option<&Kind> {
        Some(&self.graph[self.graph.seen_as(self.nodes[usize::from(id)]?)].kind)
    }

    fn is_quick_to_view(&self, id: OpId) -> bool {
        matches!(self.kind(id), Some(Kind::Bool | Kind::Int(_) | Kind::Float(_) | Kind::Enum(_)))
    }

    pub fn test(&self, id: OpId) -> Option<Test> {
        let op = match self.step(id) {
            EvalStep::Plain(Op::Item(_)) => return self.place(id).map(Test::IsTrue),
            EvalStep::Plain(op) => op,
            EvalStep::Matches(text, matcher) => return Some(Test::Matches(self.text(*text)?, matcher.clone())),
            _ => return self.place(id).map(Test::IsTrue),
        };
        Some(match *op {
            Op::Compare(comparison, a, b) => return self.comparison(comparison, a, b),
            Op::In { item, within } => return self.membership(item, within),
            Op::IsNone(operand) => Test::IsNone(self.place(operand)?),
            Op::Not(operand) => Test::Not(Box::new(self.test(operand)?)),
            Op::Logic(logic, a, b) => Test::Logic(logic, Box::new([self.test(a)?, self.test(b)?])),
            Op::If { condition, then, otherwise } => {
                Test::If(Box::new([self.test(condition)?, self.test(then)?, self.test(otherwise)?]))
            }
            Op::Filter { filter: filter @ (Filter::StartsWith | Filter::EndsWith), input, argument, .. } => {
                let position = if filter == Filter::StartsWith { Position::Start } else { Position::End };
                Test::Has(position, self.text(input)?, self.text(argument?)?)
            }
            Op::Filter { filter: filter @ (Filter::All | Filter::Any), input, key, .. } => {
                let test = key.map_or(Some(Test::IsTrue(Place::Item)), |key| self.within(input).test(key))?;
                let finds = Test::Finds(self.place(input)?, Box::new(test), filter == Filter::Any);
                if filter == Filter::Any { finds } else { Test::Not(Box::new(finds)) }
            }
            _ => return None,
        })
    }

    fn within(&self, list: OpId) -> Self {
        Typing { list: Some(list), ..*self }
    }

    fn comparison(&self, comparison: Comparison, a: OpId, b: OpId) -> Option<Test> {
        let texts = self.text(a).zip(self.text(b));
        match texts {
            Some((TextStep::Constant(name), other) | (other, TextStep::Constant(name)))
                if !comparison.is_ordering() =>
            {
                let is_it = Test::AmongNames(other, Names::from_iter([(name, 0)]));
                Some(if comparison == Comparison::Equal { is_it } else { Test::Not(Box::new(is_it)) })
            }
            Some((TextStep::At(_), TextStep::At(_))) if !matches!(self.kind(a), Some(Kind::Text(_))) => {
                self.numbers(comparison, a, b)
            }
            Some((a, b)) => Some(Test::Texts(comparison, a, b)),
            None => self.numbers(comparison, a, b),
        }
    }

    fn numbers(&self, comparison: Comparison, a: OpId, b: OpId) -> Option<Test> {
        Some(Test::Numbers(comparison, self.number(a)?, self.number(b)?))
    }

    fn membership(&self, item: OpId, within: OpId) -> Option<Test> {
        let Some(list @ Data::List(options)) = self.constant(within) else {
            return Some(Test::Has(Position::Anywhere, self.text(within)?, self.text(item)?));
        };
        let names = list.names();
        if names.len() == options.items.len() {
            return Some(Test::AmongNames(self.text(item)?, names.into_iter().map(|name| (name, 0)).collect()));
        }
        let integer = |option: &Data| if let Value::Int(value) = option.into() { Some(value) } else { None };
        let mut integers = options.items.iter().map(integer).collect::<Option<Vec<_>>>()?;
        crate::sort::by_key(&mut integers, |&value| value);
        Some(Test::AmongIntegers(self.number(item)?, integers))
    }

    fn number(&self, id: OpId) -> Option<NumberStep> {
        let op = match self.step(id) {
            EvalStep::Plain(Op::Item(_)) => return self.place(id).map(NumberStep::At),
            EvalStep::Plain(op) => op,
            EvalStep::Constant(constant) => return Small::of_value(&(&constant.data).into()).map(NumberStep::Constant),
            _ => return self.place(id).map(NumberStep::At),
        };
        let computation = match *op {
            Op::Arithmetic(operator, a, b) => Computation::Arithmetic(operator, self.number(a)?, self.number(b)?),
            Op::Negate(operand) => Computation::Arithmetic(
                Arithmetic::Multiply,
                NumberStep::Constant(Small::Int(-1)),
                self.number(operand)?,
            ),
            Op::Filter { filter: Filter::Abs, input, .. } => Computation::Abs(self.number(input)?),
            Op::Filter { filter: Filter::Length, input, .. } => self.length(input)?,
            Op::Filter { filter: Filter::Sum, input, key, .. } => {
                let term = key.map_or(Some(NumberStep::At(Place::Item)), |key| self.within(input).number(key))?;
                Computation::Sum(self.place(input)?, term)
            }
            Op::Filter { filter: filter @ (Filter::Min | Filter::Max), input, key: None, .. } => Computation::Extreme(
                self.place(input)?,
                if filter == Filter::Min { Ordering::Less } else { Ordering::Greater },
            ),
            _ => return None,
        };
        Some(NumberStep::Computed(Box::new(computation)))
    }

    fn length(&self, of: OpId) -> Option<Computation> {
        let EvalStep::Plain(Op::Filter { filter: Filter::Unique, input, key, .. }) = *self.step(of) else {
            return self.place(of).map(Computation::Length).or_else(|| self.text(of).map(Computation::TextLength));
        };
        let field = match key.map(|key| self.step(key)) {
            None => None,
            Some(&EvalStep::Field { of: FieldOwner::Item(list), index, .. }) if list == input => Some(index),
            Some(_) => return None,
        };
        Some(Computation::Distinct(self.place(input)?, field))
    }

    fn text(&self, id: OpId) -> Option<TextStep> {
        match *self.step(id) {
            EvalStep::Plain(Op::Str(ref text)) => Some(TextStep::Constant(text.clone())),
            EvalStep::Plain(Op::Filter { filter, input, .. }) => match (filter, Box::new(self.text(input)?)) {
                (Filter::Trim, text) => Some(TextStep::Trim(text)),
                (Filter::Lower, text) => Some(TextStep::Recased(text, u8::is_ascii_uppercase)),
                (Filter::Upper, text) => Some(TextStep::Recased(text, u8::is_ascii_lowercase)),
                _ => None,
            },
            _ => match self.constant(id) {
                Some(Data::Text(text)) => Some(TextStep::Constant((**text).into())),
                _ => self.place(id).map(TextStep::At),
            },
        }
    }

    fn constant(&self, id: OpId) -> Option<&Data> {
        if let EvalStep::Constant(constant) = self.step(id) { Some(&constant.data) } else { None }
    }

    fn place(&self, id: OpId) -> Option<Place> {
        match *self.step(id) {
            EvalStep::This => Some(Place::This),
            EvalStep::Plain(Op::Item(list)) if self.list == Some(list) => Some(Place::Item),
            EvalStep::Field { of, index, .. } => match of {
                FieldOwner::This => Some(Place::OwnField(index)),
                FieldOwner::Holder => Some(Place::HoldersField(index)),
                FieldOwner::Item(list) => {
                    (self.list == Some(list)).then(|| Place::FieldOf(Box::new(Place::Item), index))
                }
                FieldOwner::Result(owner) => Some(Place::FieldOf(Box::new(self.place(owner)?), index)),
            },
            _ => None,
        }
    }
}
