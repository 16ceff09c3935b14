//! The filters.

use super::closest::closest_substring;
use super::compare::order;
use super::data::{Data, HashIndex};
use super::eval::{Evaluation, FilterFrame};
use super::failure::{Failure, Outcome, invalid, missing};
use super::format::has_format;
use super::number::Number;
use super::program::{EvalStep, FieldOwner};
use super::scope::Memo;
use super::value::Value;
use baml_schema_syntax::{Arithmetic, Filter, OpId};
use std::cmp::Ordering;
use std::ops::ControlFlow;

/// A list, and how a filter gets the key of each of its items.
#[derive(Clone, Copy)]
struct Keyed<'v> {
    list: &'v Value<'v>,
    input: OpId,
    key: Option<OpId>,
}

const NEXT: Outcome<ControlFlow<()>> = Ok(ControlFlow::Continue(()));

impl<'a> Evaluation<'a> {
    #[inline(never)]
    pub fn filter(&self, filter: Filter, input: OpId, key: Option<OpId>, argument: Option<OpId>) -> Outcome<Value<'a>> {
        let value = self.value(input);
        if filter == Filter::Default {
            let is_lacking =
                value.as_ref().map_or_else(|failure| matches!(**failure, Failure::Missing(_)), Value::is_none);
            return argument.filter(|_| is_lacking).map_or(value, |fallback| self.value(fallback));
        }
        let (value, argument) = (value?, argument.map(|id| self.value(id)).transpose()?);
        let text_argument = || argument.as_ref().map_or(Ok(""), Value::string);
        let items = Keyed { list: &value, input, key };
        Ok(match filter {
            Filter::Length => Value::Int(value.length()? as i64),
            Filter::ByteLength => {
                Value::Int(value.as_str().map_or_else(|| value.length(), |text| Ok(text.len()))? as i64)
            }
            Filter::HasFormat => Value::Bool(has_format(value.string()?, text_argument()?)?),
            Filter::ClosestSubstringMatch => {
                let (span, distance) = closest_substring(value.string()?, text_argument()?)?;
                Data::list(vec![Data::Text(span.into()), Data::Number(Number::Int(distance as i128))]).into()
            }
            Filter::Matches => return Err(invalid("the pattern is not known")),
            Filter::StartsWith => Value::Bool(value.string()?.starts_with(text_argument()?)),
            Filter::EndsWith => Value::Bool(value.string()?.ends_with(text_argument()?)),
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
            Filter::Keys | Filter::Values => {
                let Data::Map(map) = value.to_data(self.depth())? else { return Err(value.expected("a map")) };
                let parts = map.entries.iter().map(|(key, value)| if filter == Filter::Keys { key } else { value });
                Data::list(parts.cloned().collect()).into()
            }
            Filter::Min => self.extreme(items, Ordering::Less)?.into(),
            Filter::Max => self.extreme(items, Ordering::Greater)?.into(),
            Filter::Sum => self.sum(items)?,
            Filter::All => Value::Bool(!self.finds(items, false)?),
            Filter::Any => Value::Bool(self.finds(items, true)?),
            Filter::Unique => Data::list(self.unique(items)?).into(),
            Filter::Sort { reverse, case_sensitive } => Data::list(self.sort(items, reverse, case_sensitive)?).into(),
            Filter::Join => self.join(items, text_argument()?)?.into(),
            Filter::Map | Filter::FlatMap | Filter::Select => Data::list(self.transform(filter, items)?).into(),
            Filter::Default => value,
        })
    }

    /// Visits each item with its key.
    fn each(
        &self,
        items: Keyed<'_>,
        mut visit: impl FnMut(&Value<'_>, &Value<'_>) -> Outcome<ControlFlow<()>>,
    ) -> Outcome<()> {
        let (Keyed { list, input, key }, depth) = (items, self.depth());
        let own_field = key.and_then(|key| match *self.step(key) {
            EvalStep::Field { of: FieldOwner::Item(of), index, .. } if of == input => Some(index),
            _ => None,
        });
        list.for_each(depth, |item| {
            let frame;
            let key = match (key, own_field, item) {
                (None, ..) => Ok(item.reborrow()),
                (_, Some(index), Value::Record(record)) => Value::of(&record.fields.field(index), depth),
                (Some(key), ..) => {
                    frame = FilterFrame { input, item, memo: Memo::default(), outer: self.frame };
                    Evaluation { frame: Some(&frame), ..*self }.value(key)
                }
            };
            match &key {
                Ok(key) => visit(item, key),
                Err(failure) => Err(in_each_item(failure)),
            }
        })
    }

    fn extreme(&self, items: Keyed<'_>, wanted: Ordering) -> Outcome<Data> {
        let (depth, mut best) = (self.depth(), None::<(Data, Data)>);
        self.each(items, |item, key| {
            if best.as_ref().map_or(Ok(wanted), |(_, best)| order(key, &best.into(), depth))? == wanted {
                best = Some((item.to_data(depth)?, key.to_data(depth)?));
            }
            NEXT
        })?;
        best.map(|(item, _)| item).ok_or_else(|| missing("the list is empty"))
    }

    fn sum(&self, items: Keyed<'_>) -> Outcome<Value<'a>> {
        let mut sum = Value::Int(0);
        self.each(items, |_, key| {
            match (&mut sum, key) {
                (Value::Int(sum), Value::Int(key)) if sum.checked_add(*key).is_some() => *sum += key,
                (Value::Float(sum), Value::Float(key)) if (*sum + key).is_finite() => *sum += key,
                _ if key.as_number().is_none() => return Err(invalid(format!("cannot add {}", key.noun()))),
                _ => sum = self.arithmetic(Arithmetic::Add, &sum, key)?,
            }
            NEXT
        })?;
        Ok(sum)
    }

    fn finds(&self, items: Keyed<'_>, wanted: bool) -> Outcome<bool> {
        let mut is_found = false;
        self.each(items, |_, key| {
            is_found = key.boolean()? == wanted;
            if is_found { Ok(ControlFlow::Break(())) } else { NEXT }
        })?;
        Ok(is_found)
    }

    fn transform(&self, filter: Filter, items: Keyed<'_>) -> Outcome<Vec<Data>> {
        let mut out = Vec::with_capacity(items.list.length().unwrap_or(0));
        self.each(items, |item, key| {
            match filter {
                Filter::Select if key.boolean()? => out.push(item.to_data(self.depth())?),
                Filter::Select => {}
                Filter::FlatMap => out.extend(self.items_of(key)?),
                _ => out.push(key.to_data(self.depth())?),
            }
            NEXT
        })?;
        Ok(out)
    }

    fn join(&self, items: Keyed<'_>, separator: &str) -> Outcome<String> {
        let mut pieces = Vec::new();
        self.each(items, |_, key| {
            pieces.push(key.show().map_err(|_| invalid(format!("cannot join {}", key.noun())))?);
            NEXT
        })?;
        Ok(pieces.join(separator))
    }

    /// Copies of the items, and of their keys.
    fn copies(&self, items: Keyed<'_>) -> Outcome<(Vec<Data>, Vec<Data>)> {
        let (mut copies, mut keys) = (Vec::new(), Vec::new());
        self.each(items, |item, key| {
            let item = item.to_data(self.depth())?;
            keys.push(if items.key.is_some() { key.to_data(self.depth())? } else { item.clone() });
            copies.push(item);
            NEXT
        })?;
        Ok((copies, keys))
    }

    fn unique(&self, items: Keyed<'_>) -> Outcome<Vec<Data>> {
        let (items, keys) = self.copies(items)?;
        let (mut index, mut distinct) = (HashIndex::for_items(keys.iter()), Vec::new());
        for (at, item) in items.into_iter().enumerate() {
            if !index.has(&keys[..at], &keys[at])? {
                index.insert(&keys[at], at);
                distinct.push(item);
            }
        }
        Ok(distinct)
    }

    fn sort(&self, items: Keyed<'_>, reverse: bool, case_sensitive: bool) -> Outcome<Vec<Data>> {
        let (items, keys) = self.copies(items)?;
        let fold = |key| match key {
            Data::Text(text) if !case_sensitive => Data::Text(text.to_lowercase().into()),
            key => key,
        };
        let mut rows: Vec<(Data, Data)> = keys.into_iter().map(fold).zip(items).collect();
        merge_sort(&mut rows, &|(a, _), (b, _)| {
            let (first, second) = if reverse { (b, a) } else { (a, b) };
            order(&first.into(), &second.into(), self.depth())
        })?;
        Ok(rows.into_iter().map(|(_, item)| item).collect())
    }
}

/// Only the value that `default` is applied to may be missing, and not something in each item.
#[cold]
fn in_each_item(failure: &Failure) -> Box<Failure> {
    if let Failure::Missing(reason) = failure { invalid(reason) } else { Box::new(failure.clone()) }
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
