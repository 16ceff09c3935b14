//! The evaluator.

use super::compare::{contains, equal, order};
use super::program::{Lifetime, Step};
use super::{Data, Failure, Number, Outcome, Program, Value};
use crate::json::Limits;
use crate::source::derived::rule::{Arithmetic, Logic, Op, OpId};
use crate::view::{Caller, Record};
use std::cell::RefCell;
use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// A ref's value.
#[derive(Clone)]
pub(crate) struct Binding {
    pub name: &'static str,
    pub value: Data,
    /// Shared with its clones, so that every check of one document gains from the others.
    kept: Arc<Kept>,
}

/// The struct or variant whose constraints are running.
pub(crate) struct Holder<'a> {
    pub record: Record<'a>,
    /// The callers still to be used, for each constraint that has asked for its own.
    callers: RefCell<Vec<(usize, std::vec::IntoIter<Caller<'a>>)>>,
    kept: Kept,
}

/// Results of operations that would otherwise be evaluated again, by the operations' addresses.
#[derive(Default)]
pub(super) struct Kept(Mutex<Vec<(usize, Outcome<Data>)>>);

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
    pub this: Value<'a>,
    pub caller: Option<Caller<'h>>,
    /// The running filters, from the outermost.
    pub frames: Vec<Frame<'a>>,
    kept: Kept,
    /// What the last Rust function to return `Err` said.
    pub objection: Option<String>,
}

/// The item that a filter is looking at.
pub(super) struct Frame<'a> {
    /// The filter's input.
    pub input: OpId,
    pub item: Value<'a>,
    pub kept: Kept,
}

impl Binding {
    pub fn new(name: &'static str, value: Data) -> Binding {
        Binding { name, value, kept: Arc::default() }
    }
}

impl Kept {
    fn results(&self) -> MutexGuard<'_, Vec<(usize, Outcome<Data>)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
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
        Evaluation { program, context, this, caller, frames: Vec::new(), kept: Kept::default(), objection: None }
    }

    pub fn depth(&self) -> usize {
        self.context.max_depth
    }

    #[inline]
    pub fn value(&mut self, id: OpId) -> Outcome<Value<'a>> {
        match (&self.program.steps[id as usize], self.program.lifetimes[id as usize]) {
            (Step::Constant(data), _) => Ok(Value::Data(data.clone())),
            (step, Some(lifetime)) => self.kept_value(id, std::ptr::from_ref(step).addr(), lifetime).map(Value::Data),
            _ => self.evaluate(id),
        }
    }

    fn kept_value(&mut self, id: OpId, key: usize, lifetime: Lifetime) -> Outcome<Data> {
        if let Some((_, outcome)) = self.kept(lifetime).results().iter().find(|(known, _)| *known == key) {
            return outcome.clone();
        }
        let outcome = self.evaluate(id).and_then(|value| value.into_data(self.depth()));
        self.kept(lifetime).results().push((key, outcome.clone()));
        outcome
    }

    fn kept(&self, lifetime: Lifetime) -> &Kept {
        let is_read = |binding: &&Binding| self.program.refs().contains(&binding.name);
        let shared = match lifetime {
            // The innermost of its bindings goes out of scope first.
            Lifetime::Bindings => self.context.bindings.iter().rev().find(is_read).map(|binding| &*binding.kept),
            Lifetime::Holder => self.context.holder.map(|holder| &holder.kept),
            Lifetime::Item(input) => self.frame(input).map(|frame| &frame.kept),
            Lifetime::Program | Lifetime::Evaluation => None,
        };
        shared.unwrap_or(&self.kept)
    }

    fn frame(&self, input: OpId) -> Option<&Frame<'a>> {
        self.frames.iter().rev().find(|frame| frame.input == input)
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
            Op::Item(input) => self.frame(input).map_or(Value::Data(Data::None), |frame| frame.item.clone()),
            Op::None => Value::Data(Data::None),
            Op::Bool(value) => value.into(),
            Op::Int(value) => Number::Int(value).into(),
            Op::BigInt(digits) => Number::from_digits(digits).into(),
            Op::Float(value) => Number::Float(value).into(),
            Op::Str(text) => Value::Str(text),
            Op::List(items) => Value::Data(Data::list(self.copies(items)?)),
            Op::Field(of, name) => {
                let of = self.value(of)?;
                return self.member(id, of, name);
            }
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
            Op::Concat(a, b) => (self.value(a)?.show()? + &self.value(b)?.show()?).into(),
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
            Op::Template(pieces) => self.template(pieces).into(),
        })
    }

    fn copies(&mut self, ids: &[OpId]) -> Outcome<Vec<Data>> {
        ids.iter().map(|&id| self.value(id)?.into_data(self.depth())).collect()
    }

    /// The result of the `.name` at `id`.
    #[inline]
    pub fn member(&self, id: OpId, of: Value<'a>, name: &str) -> Outcome<Value<'a>> {
        match (&self.program.steps[id as usize], &of) {
            (Step::Unwrap, _) => Ok(of),
            (Step::Field(definition, index), Value::Record(record)) if std::ptr::eq(*definition, record.definition) => {
                Value::of(record.fields.field(*index).view(), self.depth())
            }
            _ => of.field(name, self.depth()),
        }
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
        let step = step?.unwrap_or(1);
        let range = slice_range(whole.length()?, start?, end?, step)?;
        match whole.substring(range.clone()) {
            Some(part) if step == 1 => Ok(part),
            Some(part) => Ok(stepped::<_, String>(part.string()?.chars(), step).into()),
            None => match whole.into_data(self.depth())? {
                Data::List(list) => Ok(Value::Data(Data::list(stepped(list.items[range].iter().cloned(), step)))),
                other => Err(Value::Data(other).expected("a list")),
            },
        }
    }
}

/// The positions that Python's `[start:end:step]` steps through.
fn slice_range(length: usize, start: Option<i128>, end: Option<i128>, step: i128) -> Outcome<Range<usize>> {
    if step == 0 {
        return Err(Failure::invalid("a slice's step is zero"));
    }
    // Going backwards, the range begins after `end` and takes in `start`.
    let (low, high, shift) = if step > 0 { (start, end, 0) } else { (end, start, 1) };
    let position = |bound: i128| {
        let from_start = if bound < 0 { bound + length as i128 } else { bound };
        from_start.saturating_add(shift).clamp(0, length as i128) as usize
    };
    let low = low.map_or(0, position);
    Ok(low..high.map_or(length, position).max(low))
}

fn stepped<T, C: FromIterator<T>>(items: impl DoubleEndedIterator<Item = T>, step: i128) -> C {
    let stride = usize::try_from(step.unsigned_abs()).unwrap_or(usize::MAX);
    if step > 0 { items.step_by(stride).collect() } else { items.rev().step_by(stride).collect() }
}
