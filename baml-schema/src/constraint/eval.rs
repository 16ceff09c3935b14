//! Runs a program's steps.

use super::compare::{contains, equal, order};
use super::data::Data;
use super::failure::{Outcome, invalid, missing};
use super::number::{Number, on_floats, on_integers};
use super::program::{EvalStep, FieldOwner, Lifetime, Program};
use super::scope::{Binding, Memo, Scope, Shared};
use super::value::{Value, copy};
use crate::view::{Call, CallArgument, CallResult, View};
use crate::wording;
use baml_schema_syntax::{Arithmetic, Comparison, Filter, Logic, Op, OpId};
use std::cell::Cell;
use std::ops::Range;
use std::sync::Arc;

/// One run of a program. A filter runs its key in a copy that has one more frame.
#[derive(Clone, Copy)]
pub(super) struct Evaluation<'a> {
    pub program: &'a Program,
    pub scope: &'a Scope<'a>,
    pub this: &'a Value<'a>,
    pub notes: &'a Notes,
    /// The innermost running filter.
    pub frame: Option<&'a FilterFrame<'a>>,
}

/// What one run gathers on its way.
#[derive(Default)]
pub(super) struct Notes {
    memo: Memo,
    /// What the last Rust function to return `Err` said.
    pub objection: Cell<Option<String>>,
}

/// The item that a filter is looking at.
pub(super) struct FilterFrame<'a> {
    /// The filter's input.
    pub input: OpId,
    pub item: &'a Value<'a>,
    pub memo: Memo,
    pub outer: Option<&'a FilterFrame<'a>>,
}

/// The value of an operation that reads nothing but `bindings`.
pub(super) fn constant(program: &Program, id: OpId, bindings: &[Binding]) -> Outcome<Data> {
    let (scope, notes) = (&Scope::without_holder(bindings), &Notes::default());
    Evaluation { program, scope, this: &Value::None, notes, frame: None }.data(id)
}

impl<'a> Evaluation<'a> {
    #[inline]
    pub fn depth(&self) -> usize {
        self.scope.max_depth
    }

    #[inline]
    pub fn step(&self, id: OpId) -> &'a EvalStep {
        &self.program.steps[usize::from(id)]
    }

    /// The value of an operation that must be a boolean.
    pub fn test(&self, id: OpId) -> Outcome<bool> {
        self.test_step(self.step(id))
    }

    #[inline]
    fn test_step(&self, step: &'a EvalStep) -> Outcome<bool> {
        match *step {
            EvalStep::Plain(Op::Compare(comparison, a, b)) => {
                let (a, b) = (self.value(a)?, self.value(b)?);
                match comparison {
                    Comparison::Equal => equal(&a, &b, self.depth()),
                    Comparison::NotEqual => equal(&a, &b, self.depth()).map(|is_equal| !is_equal),
                    _ => order(&a, &b, self.depth()).map(|order| comparison.holds(order)),
                }
            }
            EvalStep::Plain(Op::Logic(logic, a, b)) => match (logic, self.test(a)?) {
                (Logic::And, false) => Ok(false),
                (Logic::Or, true) => Ok(true),
                (Logic::Xor, true) => Ok(!self.test(b)?),
                _ => self.test(b),
            },
            EvalStep::Plain(Op::Not(operand)) => Ok(!self.test(operand)?),
            EvalStep::Plain(Op::IsNone(operand)) => Ok(self.value(operand)?.is_none()),
            EvalStep::Plain(Op::In { item, within }) => {
                let item = self.value(item)?;
                contains(&self.value(within)?, &item, self.depth())
            }
            EvalStep::Matches(input, ref matcher) => matcher.is_match(self.value(input)?.string()?),
            _ => self.evaluate(step)?.boolean(),
        }
    }

    /// Most operands are constants and fields, which are read without a further call.
    #[inline]
    pub fn value(&self, id: OpId) -> Outcome<Value<'a>> {
        match self.step(id) {
            EvalStep::Constant(constant) => Ok(Value::from(&constant.data)),
            EvalStep::This => Ok(self.this.reborrow()),
            step => match self.field_view(step) {
                Some(view) => Value::of(&view, self.depth()),
                None => self.evaluate(step),
            },
        }
    }

    pub fn data(&self, id: OpId) -> Outcome<Data> {
        self.value(id)?.to_data(self.depth())
    }

    /// The value of a `bind`. One that stays the same is shared again, with all that was worked out from it.
    pub fn shared(&self, id: OpId) -> Outcome<Arc<Shared>> {
        match self.step(id) {
            EvalStep::Constant(constant) => Ok(constant.clone()),
            EvalStep::Plain(Op::Ref(name)) => self.bound(name).cloned(),
            EvalStep::Kept(lifetime, step) => self.kept(*lifetime, step).cloned(),
            _ => self.data(id).map(Shared::new),
        }
    }

    /// The view that `step` reads, if that is a field of a struct that is at hand.
    #[inline]
    fn field_view(&self, step: &EvalStep) -> Option<View<'a>> {
        let &EvalStep::Field { of, index, .. } = step else { return None };
        let owner = match of {
            FieldOwner::Holder => return Some(self.scope.holder?.record.fields.field(index)),
            FieldOwner::This => self.this,
            FieldOwner::Item(input) => self.frame(input)?.item,
            FieldOwner::Result(_) => return None,
        };
        if let Value::Record(record) = owner { Some(record.fields.field(index)) } else { None }
    }

    #[inline(never)]
    fn evaluate(&self, step: &'a EvalStep) -> Outcome<Value<'a>> {
        match *step {
            EvalStep::Constant(ref constant) => Ok(Value::from(&constant.data)),
            EvalStep::This => Ok(self.this.reborrow()),
            EvalStep::Field { of, index, ref name } => {
                let owner = match of {
                    FieldOwner::This => self.this.reborrow(),
                    FieldOwner::Holder => self.holder()?,
                    FieldOwner::Item(input) => self.item(input),
                    FieldOwner::Result(id) => self.value(id)?,
                };
                owner.field_at(index, self.depth()).unwrap_or_else(|| owner.field(name, self.depth()))
            }
            EvalStep::Same(id) => self.value(id),
            EvalStep::Kept(lifetime, ref step) => Ok(Value::from(&self.kept(lifetime, step)?.data)),
            EvalStep::Plain(Op::Item(input)) => Ok(self.item(input)),
            EvalStep::Plain(Op::Arithmetic(operator, a, b)) => {
                self.arithmetic(operator, &self.value(a)?, &self.value(b)?)
            }
            EvalStep::Plain(Op::Filter { filter: Filter::Length, input, .. }) => {
                Ok(Value::Int(self.length(input)? as i64))
            }
            EvalStep::Matches(..)
            | EvalStep::Plain(Op::Compare(..) | Op::Logic(..) | Op::Not(_) | Op::IsNone(_) | Op::In { .. }) => {
                self.test_step(step).map(Value::Bool)
            }
            EvalStep::Plain(ref op) => self.operate(op),
        }
    }

    /// The operations that make a value of their own, and so are too slow for a call to matter.
    #[inline(never)]
    fn operate(&self, op: &'a Op) -> Outcome<Value<'a>> {
        Ok(match *op {
            Op::Super => return self.holder(),
            Op::Ref(ref name) => Value::from(&self.bound(name)?.data),
            Op::Const { ref name, .. } => return Err(invalid(format!("the constant `{name}` cannot be read"))),
            Op::Bool(value) => Value::Bool(value),
            Op::Int(value) => Number::Int(value).into(),
            Op::BigInt(ref digits) => Number::from_digits(digits).into(),
            Op::Float(value) => Value::Float(value),
            Op::Str(ref text) => Value::Str(text),
            Op::List(ref items) => Data::list(items.iter().map(|&id| self.data(id)).collect::<Outcome<_>>()?).into(),
            Op::Field(of, ref name) => return self.value(of)?.field(name, self.depth()),
            Op::Index(of, index) => return self.index(&self.value(of)?, &self.value(index)?),
            Op::Slice { of, start, end, step } => return self.slice(of, [start, end, step]),
            Op::Negate(operand) => self.value(operand)?.number()?.negated()?.into(),
            Op::Concat(a, b) => (self.value(a)?.show()? + &self.value(b)?.show()?).into(),
            Op::If { condition, then, otherwise } => {
                return self.value(if self.test(condition)? { then } else { otherwise });
            }
            Op::Filter { filter, input, key, argument } => return self.filter(filter, input, key, argument),
            Op::Call { number, ref arguments } => self.call(number, arguments)?.into(),
            _ => Value::None,
        })
    }

    fn kept(&self, lifetime: Lifetime, step: &'a EvalStep) -> Outcome<&'a Arc<Shared>> {
        let refs = self.program.refs.iter().filter_map(|name| self.scope.bound(name));
        let memo = match lifetime {
            // The youngest of its refs' values is the first to go.
            Lifetime::Bindings => refs.clone().max_by_key(|value| value.serial).map(|value| &value.memo),
            Lifetime::Holder => self.scope.holder.map(|holder| &holder.memo),
            Lifetime::Item(input) => self.frame(input).map(|frame| &frame.memo),
            Lifetime::Program | Lifetime::Evaluation => None,
        };
        let key = [std::ptr::from_ref(step).addr() as u64].into_iter().chain(refs.map(|value| value.serial));
        memo.unwrap_or(&self.notes.memo).recall(key, || self.evaluate(step)?.to_data(self.depth()))
    }

    fn item(&self, input: OpId) -> Value<'a> {
        self.frame(input).map_or(Value::None, |frame| frame.item.reborrow())
    }

    #[inline]
    fn frame(&self, input: OpId) -> Option<&'a FilterFrame<'a>> {
        std::iter::successors(self.frame, |frame| frame.outer).find(|frame| frame.input == input)
    }

    fn holder(&self) -> Outcome<Value<'a>> {
        Value::content(*self.scope.holder.ok_or_else(|| invalid("there is no `super` here"))?.record, self.depth())
    }

    fn bound(&self, name: &str) -> Outcome<&'a Arc<Shared>> {
        self.scope.bound(name).ok_or_else(|| invalid(format!("the ref `{name}` is not bound")))
    }

    /// A field that exists only for its view is measured there, since as a value it would be copied.
    fn length(&self, of: OpId) -> Outcome<usize> {
        fn of_view(view: &View<'_>, depth: usize) -> Outcome<usize> {
            match view {
                View::Temporary(value) => of_view(&value.view(), depth),
                _ => Value::of(view, depth)?.length(),
            }
        }
        match self.field_view(self.step(of)) {
            Some(view) => of_view(&view, self.depth()),
            None => self.value(of)?.length(),
        }
    }

    #[inline]
    pub fn arithmetic<'v>(&self, operator: Arithmetic, a: &Value<'_>, b: &Value<'_>) -> Outcome<Value<'v>> {
        let small = match (a, b) {
            (&Value::Int(a), &Value::Int(b)) => on_integers(operator, a, b).map(Value::Int),
            (&Value::Float(a), &Value::Float(b)) => on_floats(operator, a, b).map(Value::Float),
            _ => None,
        };
        small.map_or_else(|| self.combine(operator, a, b), Ok)
    }

    fn combine<'v>(&self, operator: Arithmetic, a: &Value<'_>, b: &Value<'_>) -> Outcome<Value<'v>> {
        Ok(match (operator, a.as_str()) {
            (Arithmetic::Add, Some(text)) => [text, b.string()?].concat().into(),
            (Arithmetic::Add, None) if a.is_list() => {
                Data::list([self.items_of(a)?, self.items_of(b)?].concat()).into()
            }
            _ => a.number()?.apply(operator, &b.number()?)?.into(),
        })
    }

    pub fn items_of(&self, list: &Value<'_>) -> Outcome<Vec<Data>> {
        match list.to_data(self.depth())? {
            Data::List(list) => Ok(list.items.clone()),
            _ => Err(list.expected("a list")),
        }
    }

    fn index(&self, container: &Value<'a>, index: &Value<'_>) -> Outcome<Value<'a>> {
        match index.name() {
            Some(name) => container.field(name, self.depth()),
            None => self.item_at(container, index.integer()?),
        }
    }

    /// A negative index counts from the end.
    pub fn item_at(&self, container: &Value<'a>, index: i128) -> Outcome<Value<'a>> {
        let position = if index < 0 { index + container.length()? as i128 } else { index };
        let item = usize::try_from(position).ok().map(|position| container.item(position, self.depth())).transpose()?;
        item.flatten().ok_or_else(|| missing(format!("there is no item at index {index}")))
    }

    fn slice(&self, of: OpId, bounds: [Option<OpId>; 3]) -> Outcome<Value<'a>> {
        let whole = self.value(of)?;
        let [start, end, step] = bounds.map(|bound| bound.map(|id| self.value(id)?.integer()).transpose());
        let step = step?.unwrap_or(1);
        let range = slice_range(whole.length()?, start?, end?, step)?;
        match whole.substring(range.clone()) {
            Some(part) if step == 1 => Ok(part),
            Some(part) => Ok(stepped::<_, String>(part.string()?.chars(), step).into()),
            None => match whole.to_data(self.depth())? {
                Data::List(list) => Ok(Data::list(stepped(list.items[range].iter().cloned(), step)).into()),
                _ => Err(whole.expected("a list")),
            },
        }
    }

    /// Calls a Rust function.
    fn call(&self, number: usize, arguments: &[OpId]) -> Outcome<Data> {
        let (mut values, mut given) = (Vec::new(), Vec::new());
        for &id in arguments {
            values.push(self.value(id)?);
        }
        for value in &values {
            given.push(call_argument(value)?);
        }
        let caller = self.scope.caller.ok_or_else(|| invalid("the function's argument is not there"))?;
        let misfit = |given: String, wanted| Err(invalid(format!("{given} does not fit the function's `{wanted}`")));
        let mut result = Ok(Data::None);
        let mut answer = |answer: CallResult<'_>| {
            result = match answer {
                CallResult::Value(view) => copy(&view, self.depth()),
                CallResult::Objection(text) => {
                    self.notes.objection.set(Some(wording::reason(&text)));
                    Ok(Data::Bool(false))
                }
                CallResult::Misfit(CallArgument::Text(text), wanted) => misfit(wording::quoted(text), wanted),
                CallResult::Misfit(CallArgument::Other(text), wanted) => misfit(wording::excerpt(text), wanted),
            };
        };
        caller(&mut Call { number, arguments: &given, answer: &mut answer });
        result
    }
}

fn call_argument<'v>(value: &'v Value<'_>) -> Outcome<CallArgument<'v>> {
    value.name().map_or_else(|| value.show().map(CallArgument::Other), |text| Ok(CallArgument::Text(text)))
}

/// The positions that Python's `[start:end:step]` steps through.
fn slice_range(length: usize, start: Option<i128>, end: Option<i128>, step: i128) -> Outcome<Range<usize>> {
    if step == 0 {
        return Err(invalid("a slice's step is zero"));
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
