//! The evaluator.

use super::compare::{contains, equal, order};
use super::program::{Lifetime, Step};
use super::{Call, Data, Failure, Number, Outcome, Program, Value};
use crate::json::Limits;
use crate::reflect::rule::{Arithmetic, Logic, Op, OpId};
use crate::reflect::view::{Caller, Record};
use crate::wording;
use std::cell::RefCell;

/// A ref's value.
#[derive(Clone)]
pub(crate) struct Binding {
    pub name: &'static str,
    pub value: Data,
    kept: Kept,
}

/// The struct or variant whose constraints are running.
pub(crate) struct Holder<'a> {
    pub record: Record<'a>,
    /// The callers still to be used, for each constraint that has asked for its own.
    callers: RefCell<Vec<(usize, std::vec::IntoIter<Caller<'a>>)>>,
    kept: Kept,
}

/// Results of operations that would otherwise be evaluated again, by the operations' addresses.
#[derive(Clone, Default)]
struct Kept(RefCell<Vec<(*const Step, Data)>>);

/// What an expression can read besides `this`.
pub(crate) struct Context<'a, 'h> {
    pub holder: Option<&'a Holder<'h>>,
    /// The innermost binding of a name comes last.
    pub bindings: &'a [Binding],
    pub max_depth: usize,
}

pub(crate) enum Verdict {
    Holds,
    Fails { message: String, for_model: Option<String> },
    TooDeep,
}

pub(super) struct Evaluation<'a, 'h> {
    pub program: &'a Program,
    pub context: &'a Context<'a, 'h>,
    this: Value<'a>,
    caller: Option<Caller<'h>>,
    /// The current item of each running filter, by the filter's input.
    pub items: Vec<(OpId, Value<'a>)>,
    kept: Kept,
    /// What the last Rust function to return `Err` said.
    objection: Option<String>,
}

impl Binding {
    pub fn new(name: &'static str, value: Data) -> Binding {
        Binding { name, value, kept: Kept::default() }
    }
}

impl<'a> Holder<'a> {
    #[inline]
    pub fn new(record: Record<'a>) -> Self {
        Holder { record, callers: RefCell::default(), kept: Kept::default() }
    }

    /// A constraint meets its values in the order that the derive made their callers.
    fn next_caller(&self, rule: usize) -> Option<Caller<'a>> {
        let mut all = self.callers.borrow_mut();
        if !all.iter().any(|(number, _)| *number == rule) {
            let mut callers = Vec::new();
            self.record.fields.callers(rule, &mut callers);
            all.push((rule, callers.into_iter()));
        }
        all.iter_mut().find(|(number, _)| *number == rule)?.1.next()
    }
}

impl<'a> Context<'a, '_> {
    pub fn without_holder(bindings: &'a [Binding]) -> Self {
        Context { holder: None, bindings, max_depth: Limits::DEFAULT.layers() }
    }
}

impl Program {
    /// Runs a constraint.
    pub fn judge<'a>(&'a self, this: Outcome<Value<'a>>, context: &'a Context<'a, '_>) -> Verdict {
        let mut evaluation = Evaluation::new(self, context);
        let outcome = this.and_then(|this| {
            evaluation.this = this;
            evaluation.value(self.rule.root())?.boolean()
        });
        match outcome {
            Ok(true) => Verdict::Holds,
            Ok(false) => evaluation.explain(None),
            Err(Failure::Missing(reason) | Failure::Invalid(reason)) => evaluation.explain(Some(reason)),
            Err(Failure::TooDeep) => Verdict::TooDeep,
        }
    }

    /// Evaluates a `bind`, in which `this` is the holder too.
    pub fn bound_value(&self, context: &Context<'_, '_>) -> Outcome<Data> {
        let mut evaluation = Evaluation::new(self, context);
        evaluation.this = evaluation.holder()?;
        evaluation.value(self.rule.root())?.into_data(context.max_depth)
    }

    pub(super) fn value_of(&self, id: OpId, context: &Context<'_, '_>) -> Outcome<Data> {
        Evaluation::new(self, context).value(id)?.into_data(context.max_depth)
    }
}

impl<'a, 'h> Evaluation<'a, 'h> {
    #[inline]
    fn new(program: &'a Program, context: &'a Context<'a, 'h>) -> Self {
        let caller = program.rule.callers.zip(context.holder).and_then(|(rule, holder)| holder.next_caller(rule));
        let this = Value::Data(Data::None);
        Evaluation { program, context, this, caller, items: Vec::new(), kept: Kept::default(), objection: None }
    }

    pub fn depth(&self) -> usize {
        self.context.max_depth
    }

    /// `reason` is why the expression has no value.
    #[cold]
    fn explain(&mut self, reason: Option<String>) -> Verdict {
        let (rule, objection) = (self.program.rule, self.objection.take());
        let own = rule.message.as_ref().map(|message| match self.value(rule.last()) {
            Ok(text) => text.as_str().unwrap_or(message.source).to_owned(),
            Err(_) => message.source.to_owned(),
        });
        let found = self.found();
        let word = |source: &str| match (&own, reason.as_ref(), objection.as_ref()) {
            (Some(own), Some(detail), _) | (Some(own), None, Some(detail)) => format!("{own}: {detail}"),
            (Some(text), None, None) | (None, None, Some(text)) => text.clone(),
            (None, Some(reason), _) => format!("must satisfy `{source}`: {reason}"),
            (None, None, None) => format!("must satisfy `{source}`{found}"),
        };
        Verdict::Fails { message: word(rule.source), for_model: self.program.source_for_model.as_deref().map(word) }
    }

    fn found(&self) -> String {
        let variant = self.this.variant().filter(|variant| variant.fields.is_empty());
        let name = variant.map(|variant| variant.wire_name(self.program.naming)).or(self.this.as_str());
        match (&self.this, name) {
            (_, Some(text)) => format!(", found {}", wording::quoted(text)),
            (Value::Data(data @ (Data::Number(_) | Data::Bool(_))), _) => {
                format!(", found {}", wording::excerpt(&data.to_string()))
            }
            (list, _) if list.is_list() => format!(", found {}", wording::count(list.length().unwrap_or(0), "item")),
            _ => String::new(),
        }
    }

    #[inline]
    pub fn value(&mut self, id: OpId) -> Outcome<Value<'a>> {
        match &self.program.steps[id as usize] {
            Step::Constant(data) => Ok(Value::Data(data.clone())),
            step @ Step::Keep(lifetime) => self.kept_value(id, step, *lifetime),
            Step::Evaluate | Step::Match(_) => self.evaluate(id),
        }
    }

    fn kept_value(&mut self, id: OpId, key: *const Step, lifetime: Lifetime) -> Outcome<Value<'a>> {
        let (context, refs) = (self.context, self.program.refs());
        let shared = match lifetime {
            // The innermost of its bindings goes out of scope first.
            Lifetime::Bindings => {
                context.bindings.iter().rev().find(|binding| refs.contains(&binding.name)).map(|binding| &binding.kept)
            }
            Lifetime::Holder => context.holder.map(|holder| &holder.kept),
            Lifetime::Evaluation => None,
        };
        if let Some((_, data)) = shared.unwrap_or(&self.kept).0.borrow().iter().find(|(known, _)| *known == key) {
            return Ok(Value::Data(data.clone()));
        }
        let data = self.evaluate(id)?.into_data(self.depth())?;
        shared.unwrap_or(&self.kept).0.borrow_mut().push((key, data.clone()));
        Ok(Value::Data(data))
    }

    fn holder(&self) -> Outcome<Value<'a>> {
        let holder = self.context.holder.ok_or_else(|| Failure::invalid("there is no `super` here"))?;
        Value::content(holder.record, self.depth())
    }

    fn evaluate(&mut self, id: OpId) -> Outcome<Value<'a>> {
        let depth = self.depth();
        Ok(match *self.program.rule.op(id) {
            Op::This => self.this.clone(),
            Op::Super => return self.holder(),
            Op::Ref(name) => {
                let binding = self.context.bindings.iter().rev().find(|binding| binding.name == name);
                Value::Data(
                    binding.ok_or_else(|| Failure::invalid(format!("the ref `{name}` is not bound")))?.value.clone(),
                )
            }
            Op::Item(input) => self
                .items
                .iter()
                .rev()
                .find(|(of, _)| *of == input)
                .map_or(Value::Data(Data::None), |(_, item)| item.clone()),
            Op::None => Value::Data(Data::None),
            Op::Bool(value) => value.into(),
            Op::Int(value) => Number::Int(value).into(),
            Op::BigInt(digits) => Number::from_digits(digits).into(),
            Op::Float(value) => Number::Float(value).into(),
            Op::Str(text) => Value::Str(text),
            Op::List(items) => Value::Data(Data::list(self.copies(items)?)),
            Op::Field(of, name) => return self.value(of)?.field(name, depth),
            Op::Index(of, index) => return self.index(of, index),
            Op::Slice { of, start, end, step } => return self.slice(of, [start, end, step]),
            Op::Not(operand) => (!self.value(operand)?.boolean()?).into(),
            Op::Negate(operand) => self.value(operand)?.number()?.negated()?.into(),
            Op::IsNone(operand) => self.value(operand)?.is_none().into(),
            Op::Logic(logic, a, b) => match (logic, self.value(a)?.boolean()?) {
                (Logic::And, false) => false.into(),
                (Logic::Or, true) => true.into(),
                (Logic::Xor, true) => (!self.value(b)?.boolean()?).into(),
                _ => self.value(b)?.boolean()?.into(),
            },
            Op::Compare(comparison, a, b) => {
                let (a, b) = (self.value(a)?, self.value(b)?);
                if comparison.is_ordering() {
                    comparison.holds(order(&a, &b, depth)?).into()
                } else {
                    (equal(&a, &b, depth)? == comparison.holds(std::cmp::Ordering::Equal)).into()
                }
            }
            Op::In { item, within } => {
                let item = self.value(item)?;
                contains(&self.value(within)?, &item, depth)?.into()
            }
            Op::Arithmetic(operator, a, b) => return self.arithmetic(operator, a, b),
            Op::Concat(a, b) => (self.scalar_text(a)? + &self.scalar_text(b)?).into(),
            Op::If { condition, then, otherwise } => {
                let arm = if self.value(condition)?.boolean()? { then } else { otherwise };
                return self.value(arm);
            }
            Op::Filter { filter, input, key, argument } => return self.filter(filter, input, key, argument),
            Op::Matches(input, _) => match (&self.program.steps[id as usize], self.value(input)?) {
                (Step::Match(matcher), text) => matcher.is_match(text.string()?)?.into(),
                _ => false.into(),
            },
            Op::Call { number, arguments, .. } => return self.call(number, arguments),
            Op::Template(pieces) => return self.template(pieces),
        })
    }

    fn copies(&mut self, ids: &[OpId]) -> Outcome<Vec<Data>> {
        ids.iter().map(|&id| self.value(id)?.into_data(self.depth())).collect()
    }

    fn scalar_text(&mut self, id: OpId) -> Outcome<String> {
        let value = self.value(id)?;
        if value.is_none() { Err(value.expected("a string")) } else { value.show(self.depth()) }
    }

    fn template(&mut self, pieces: &[OpId]) -> Outcome<Value<'a>> {
        let piece = |&id: &OpId| match *self.program.rule.op(id) {
            Op::Str(text) => Ok(text.to_owned()),
            _ => {
                let value = self.value(id)?;
                let name = value.variant().map(|variant| variant.wire_name(self.program.naming).to_owned());
                Ok(wording::reason(&name.map_or_else(|| value.show(self.depth()), Ok)?))
            }
        };
        pieces.iter().map(piece).collect::<Outcome<String>>().map(Value::from)
    }

    fn arithmetic(&mut self, operator: Arithmetic, a: OpId, b: OpId) -> Outcome<Value<'a>> {
        let (a, b) = (self.value(a)?, self.value(b)?);
        match (operator, a.as_str()) {
            (Arithmetic::Add, Some(text)) => Ok([text, b.string()?].concat().into()),
            (Arithmetic::Add, None) if a.is_list() => {
                Ok(Value::Data(Data::list([self.items_of(a)?, self.items_of(b)?].concat())))
            }
            _ => Ok(a.number()?.apply(operator, b.number()?)?.into()),
        }
    }

    pub fn items_of(&self, list: Value<'a>) -> Outcome<Vec<Data>> {
        match list.into_data(self.depth())? {
            Data::List(list) => Ok(list.items.clone()),
            other => Err(Value::Data(other).expected("a list")),
        }
    }

    fn index(&mut self, of: OpId, index: OpId) -> Outcome<Value<'a>> {
        let (container, index) = (self.value(of)?, self.value(index)?);
        match index.name() {
            Some(name) => container.field(name, self.depth()),
            None => self.item_at(&container, index.integer()?),
        }
    }

    /// A negative index counts from the end.
    pub fn item_at(&self, container: &Value<'a>, index: i128) -> Outcome<Value<'a>> {
        let position = if index < 0 { index + container.length()? as i128 } else { index };
        let item = usize::try_from(position).ok().map(|position| container.item(position, self.depth())).transpose()?;
        item.flatten().ok_or_else(|| Failure::Missing(format!("there is no item at index {index}")))
    }

    fn slice(&mut self, of: OpId, bounds: [Option<OpId>; 3]) -> Outcome<Value<'a>> {
        let whole = self.value(of)?;
        let [start, end, step] = bounds.map(|bound| bound.map(|id| self.value(id)?.integer()).transpose());
        let positions = slice_positions(whole.length()?, start?, end?, step?.unwrap_or(1))?;
        if let Some(text) = whole.as_str() {
            let chars: Vec<char> = text.chars().collect();
            return Ok(positions.map(|at| chars[at]).collect::<String>().into());
        }
        let items = self.items_of(whole)?;
        Ok(Value::Data(Data::list(positions.map(|at| items[at].clone()).collect())))
    }

    fn call(&mut self, number: usize, arguments: &[OpId]) -> Outcome<Value<'a>> {
        let arguments = self.copies(arguments)?;
        let caller = self.caller.as_ref().ok_or_else(|| Failure::invalid("the function's argument is not there"))?;
        let mut call = Call::new(number, &arguments, self.depth());
        caller(&mut call);
        let (result, objection) = call.finish();
        self.objection = objection.or(self.objection.take());
        result.map(Value::Data)
    }
}

/// The positions that Python's `[start:end:step]` picks.
fn slice_positions(
    length: usize,
    start: Option<i128>,
    end: Option<i128>,
    step: i128,
) -> Outcome<impl Iterator<Item = usize>> {
    if step == 0 {
        return Err(Failure::invalid("a slice's step is zero"));
    }
    let length = length as i128;
    let (low, high) = if step > 0 { (0, length) } else { (-1, length - 1) };
    let clamp = |bound: i128| (if bound < 0 { bound + length } else { bound }).clamp(low, high);
    let (first, stop) = if step > 0 { (low, high) } else { (high, low) };
    let (first, stop) = (start.map_or(first, clamp), end.map_or(stop, clamp));
    let positions = std::iter::successors(Some(first), move |at| at.checked_add(step));
    Ok(positions.take_while(move |&at| if step > 0 { at < stop } else { at > stop }).map(|at| at as usize))
}
