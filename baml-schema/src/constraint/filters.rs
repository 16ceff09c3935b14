//! The filters.

use super::compare::{Index, order};
use super::eval::{Evaluation, Frame};
use super::program::Step;
use super::{Data, Failure, Number, Outcome, Value};
use crate::source::derived::rule::{Arithmetic, Filter, Op, OpId};
use crate::view::{Part, View};
use std::cmp::Ordering;
use std::ops::ControlFlow;

/// A list, and how a filter gets the key of each of its items.
struct Source<'a> {
    list: Value<'a>,
    input: OpId,
    key: Option<OpId>,
}

const NEXT: Outcome<ControlFlow<()>> = Ok(ControlFlow::Continue(()));

impl<'a> Evaluation<'a, '_> {
    #[inline(never)]
    pub fn filter(
        &mut self,
        filter: Filter,
        input: OpId,
        key: Option<OpId>,
        argument: Option<OpId>,
    ) -> Outcome<Value<'a>> {
        let value = match (self.value(input), filter, argument) {
            (Err(Failure::Missing(_)) | Ok(Value::Data(Data::None)), Filter::Default, Some(fallback)) => {
                return self.value(fallback);
            }
            (value, Filter::Default, _) => return value,
            (value, ..) => value?,
        };
        let argument = argument.map(|id| self.value(id)).transpose()?;
        let text_argument = || argument.as_ref().map_or(Ok(""), Value::string);
        let source = |list| Source { list, input, key };
        Ok(match filter {
            Filter::Length => Number::Int(value.length()? as i128).into(),
            Filter::StartsWith => value.string()?.starts_with(text_argument()?).into(),
            Filter::EndsWith => value.string()?.ends_with(text_argument()?).into(),
            Filter::Lower => value.string()?.to_lowercase().into(),
            Filter::Upper => value.string()?.to_uppercase().into(),
            Filter::Trim => match value {
                Value::Str(text) => Value::Str(text.trim()),
                _ => value.string()?.trim().to_owned().into(),
            },
            Filter::Abs => value.number()?.abs()?.into(),
            Filter::Round => value.number()?.rounded(argument.as_ref().map_or(Ok(0), Value::integer)?)?.into(),
            Filter::First => self.item_at(&value, 0)?,
            Filter::Last => self.item_at(&value, -1)?,
            Filter::Keys | Filter::Values => match value.into_data(self.depth())? {
                Data::Map(map) => list(
                    map.entries
                        .iter()
                        .map(|(key, value)| if filter == Filter::Keys { key } else { value })
                        .cloned()
                        .collect(),
                ),
                other => return Err(Value::Data(other).expected("a map")),
            },
            Filter::Min => self.extreme(source(value), Ordering::Less)?,
            Filter::Max => self.extreme(source(value), Ordering::Greater)?,
            Filter::Sum => self.sum(source(value))?.into(),
            Filter::All => (!self.finds(source(value), false)?).into(),
            Filter::Any => self.finds(source(value), true)?.into(),
            Filter::Unique => list(self.unique(source(value))?),
            Filter::Sort { reverse, case_sensitive } => list(self.sort(source(value), reverse, case_sensitive)?),
            Filter::Join => self.join(source(value), text_argument()?)?.into(),
            Filter::Map | Filter::FlatMap | Filter::Select => list(self.transform(filter, source(value))?),
            Filter::Default => value,
        })
    }

    /// Visits each item with its key.
    fn each(
        &mut self,
        source: Source<'a>,
        mut visit: impl FnMut(&Self, Value<'a>, Value<'a>) -> Outcome<ControlFlow<()>>,
    ) -> Outcome<()> {
        let attribute = self.attribute(&source);
        source.list.for_each(self.depth(), &mut |item| {
            let Some(key) = source.key else { return visit(self, item.clone(), item) };
            let key = match attribute {
                Some(name) => self.member(key, item.clone(), name),
                None => {
                    self.frames.push(Frame { input: source.input, item: item.clone(), kept: Default::default() });
                    let key = self.value(key);
                    self.frames.pop();
                    key
                }
            };
            // Only the value that `default` is applied to may be missing, and not something in each item.
            let key =
                key.map_err(
                    |failure| if let Failure::Missing(reason) = failure { Failure::Invalid(reason) } else { failure },
                )?;
            visit(self, item, key)
        })
    }

    /// The name of the field that is each item's key, if the key is no more than that.
    fn attribute(&self, source: &Source<'a>) -> Option<&'static str> {
        let Op::Field(of, name) = *self.program.rule.op(source.key?) else { return None };
        matches!(self.program.rule.op(of), Op::Item(input) if *input == source.input).then_some(name)
    }

    fn extreme(&mut self, source: Source<'a>, wanted: Ordering) -> Outcome<Value<'a>> {
        let mut best: Option<(Value<'a>, Value<'a>)> = None;
        self.each(source, |this, item, key| {
            if best.as_ref().map_or(Ok(wanted), |(_, best)| order(&key, best, this.depth()))? == wanted {
                best = Some((item, key));
            }
            NEXT
        })?;
        best.map(|(item, _)| item).ok_or_else(|| Failure::Missing("the list is empty".to_owned()))
    }

    fn sum(&mut self, source: Source<'a>) -> Outcome<Number> {
        if let Some(sum) = self.plain_sum(&source) {
            return Ok(sum);
        }
        let mut sum = Number::Int(0);
        self.each(source, |_, _, key| {
            sum = sum.apply(
                Arithmetic::Add,
                key.number().map_err(|_| Failure::invalid(format!("cannot add {}", key.noun())))?,
            )?;
            NEXT
        })?;
        Ok(sum)
    }

    /// The sum of one field of a Rust list's structs, straight from their views. `None` leaves it to [`Self::each`].
    fn plain_sum(&self, source: &Source<'a>) -> Option<Number> {
        let (Value::List(items), Some(key), Some(_)) = (&source.list, source.key, self.attribute(source)) else {
            return None;
        };
        let Step::Field(definition, index) = self.program.steps[key as usize] else { return None };
        // No list is long enough for 64-bit items to overflow.
        let (mut ints, mut floats) = (None, None);
        let walk = items.visit(&mut |item| {
            let View::Record(record) = item else { return ControlFlow::Break(()) };
            // Neither view owns anything, and the calls to drop them would cost as much as the rest.
            std::mem::forget(item);
            if !std::ptr::eq(definition, record.definition) {
                return ControlFlow::Break(());
            }
            let Part::Place(place) = record.fields.field(index) else { return ControlFlow::Break(()) };
            let view = place.view();
            match view {
                View::Int(value) => ints = Some(ints.unwrap_or(0) + i128::from(value)),
                View::UInt(value) => ints = Some(ints.unwrap_or(0) + i128::from(value)),
                View::Float(value) => floats = Some(floats.unwrap_or(0.0) + value),
                _ => return ControlFlow::Break(()),
            }
            std::mem::forget(view);
            ControlFlow::Continue(())
        });
        match (ints, floats) {
            (ints, None) if walk.is_continue() => Some(Number::Int(ints.unwrap_or(0))),
            (None, Some(sum)) if walk.is_continue() && f64::is_finite(sum) => Some(Number::Float(sum)),
            _ => None,
        }
    }

    fn finds(&mut self, source: Source<'a>, wanted: bool) -> Outcome<bool> {
        let mut is_found = false;
        self.each(source, |_, _, key| {
            is_found = key.boolean()? == wanted;
            if is_found { Ok(ControlFlow::Break(())) } else { NEXT }
        })?;
        Ok(is_found)
    }

    fn transform(&mut self, filter: Filter, source: Source<'a>) -> Outcome<Vec<Data>> {
        let mut out = Vec::with_capacity(source.list.length().unwrap_or(0));
        self.each(source, |this, item, key| {
            match filter {
                Filter::Select if key.boolean()? => out.push(item.into_data(this.depth())?),
                Filter::Select => {}
                Filter::FlatMap => out.extend(this.items_of(key)?),
                _ => out.push(key.into_data(this.depth())?),
            }
            NEXT
        })?;
        Ok(out)
    }

    fn join(&mut self, source: Source<'a>, separator: &str) -> Outcome<String> {
        let mut pieces = Vec::new();
        self.each(source, |_, _, key| {
            pieces.push(key.show().map_err(|_| Failure::invalid(format!("cannot join {}", key.noun())))?);
            NEXT
        })?;
        Ok(pieces.join(separator))
    }

    /// Copies of the items, and of their keys.
    fn keyed(&mut self, source: Source<'a>) -> Outcome<(Vec<Data>, Vec<Data>)> {
        let (has_key, mut items, mut keys) = (source.key.is_some(), Vec::new(), Vec::new());
        self.each(source, |this, item, key| {
            let item = item.into_data(this.depth())?;
            keys.push(if has_key { key.into_data(this.depth())? } else { item.clone() });
            items.push(item);
            NEXT
        })?;
        Ok((items, keys))
    }

    fn unique(&mut self, source: Source<'a>) -> Outcome<Vec<Data>> {
        let (items, keys) = self.keyed(source)?;
        let (mut index, mut distinct) = (Index::for_items(keys.iter()), Vec::new());
        for (at, item) in items.into_iter().enumerate() {
            if index.find(&keys[..at], &keys[at])?.is_none() {
                index.insert(&keys[at], at);
                distinct.push(item);
            }
        }
        Ok(distinct)
    }

    fn sort(&mut self, source: Source<'a>, reverse: bool, case_sensitive: bool) -> Outcome<Vec<Data>> {
        let (items, keys) = self.keyed(source)?;
        let fold = |key| match key {
            Data::Text(text) if !case_sensitive => text.to_lowercase().into(),
            key => Value::Data(key),
        };
        let mut rows: Vec<(Value<'a>, Data)> = keys.into_iter().map(fold).zip(items).collect();
        let depth = self.depth();
        merge_sort(&mut rows, &|(a, _), (b, _)| if reverse { order(b, a, depth) } else { order(a, b, depth) })?;
        Ok(rows.into_iter().map(|(_, item)| item).collect())
    }
}

fn list<'a>(items: Vec<Data>) -> Value<'a> {
    Value::Data(Data::list(items))
}

/// A stable sort whose comparison may fail. The standard library's may panic on such an order.
fn merge_sort<T>(rows: &mut Vec<T>, compare: &dyn Fn(&T, &T) -> Outcome<Ordering>) -> Outcome<()> {
    if rows.len() < 2 {
        return Ok(());
    }
    let mut right = rows.split_off(rows.len() / 2);
    let mut left = std::mem::take(rows);
    merge_sort(&mut left, compare)?;
    merge_sort(&mut right, compare)?;
    let (mut left, mut right) = (left.into_iter().peekable(), right.into_iter().peekable());
    while let (Some(a), Some(b)) = (left.peek(), right.peek()) {
        rows.extend(if compare(a, b)?.is_gt() { right.next() } else { left.next() });
    }
    rows.extend(left.chain(right));
    Ok(())
}
