//! Equality, order and membership.

use super::data::{Data, HashIndex, OwnedList, OwnedRecord, rank};
use super::failure::{Outcome, invalid};
use super::value::{Value, value_at};
use crate::scalar::{Rank, Scale};
use crate::view::Category;
use std::cmp::Ordering;
use std::collections::HashMap;
use std::hash::{BuildHasher, Hash, Hasher, RandomState};
use std::ops::ControlFlow;
use std::sync::OnceLock;

/// Up to this many items, a search is quicker than hashing.
const SHORT_LIST: usize = 16;

#[inline]
pub(super) fn equal(a: &Value<'_>, b: &Value<'_>, depth: usize) -> Outcome<bool> {
    match (a, b) {
        (Value::Int(a), Value::Int(b)) => Ok(a == b),
        (Value::Str(a), Value::Str(b)) => Ok(a == b),
        _ => equal_others(a, b, depth),
    }
}

fn equal_others(a: &Value<'_>, b: &Value<'_>, depth: usize) -> Outcome<bool> {
    if let Some(order) = scalar_order(a, b) {
        return Ok(order? == Some(Ordering::Equal));
    }
    match (a, b) {
        (Value::None, _) | (_, Value::None) => Ok(a.is_none() && b.is_none()),
        (Value::Bool(a), Value::Bool(b)) => Ok(a == b),
        // An enum value equals its variant's name.
        _ if a.as_str().is_some() || b.as_str().is_some() => Ok(a.name() == b.name()),
        _ if a.noun() != b.noun() => Ok(false),
        _ => equal_compounds(&a.to_data(depth)?, &b.to_data(depth)?),
    }
}

/// Owned data has nothing left to copy, and so needs no depth.
fn equal_data(a: &Data, b: &Data) -> Outcome<bool> {
    equal(&a.into(), &b.into(), 0)
}

fn equal_compounds(a: &Data, b: &Data) -> Outcome<bool> {
    match (a, b) {
        (Data::List(a), Data::List(b)) if a.items.len() == b.items.len() => {
            all_equal(a.items.iter().zip(b.items.iter().map(Some)))
        }
        (Data::Map(map), Data::Map(other)) if map.entries.len() == other.entries.len() => all_equal(
            map.entries.iter().map(|(key, value)| (value, Value::from(key).name().and_then(|key| value_at(b, key)))),
        ),
        (Data::Record(a), Data::Record(b)) if a.label() == b.label() && a.fields.len() == b.fields.len() => all_equal(
            a.named_fields().enumerate().map(|(position, (name, value))| (value, namesake(b, name, position))),
        ),
        _ => Ok(false),
    }
}

fn all_equal<'d>(pairs: impl Iterator<Item = (&'d Data, Option<&'d Data>)>) -> Outcome<bool> {
    for (a, b) in pairs {
        if !b.map_or(Ok(false), |b| equal_data(a, b))? {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Fields are paired by name, since a ref may be bound to a type that declares them in another order.
fn namesake<'d>(record: &'d OwnedRecord, name: &str, likely_position: usize) -> Option<&'d Data> {
    let mut fields = record.named_fields().skip(likely_position).chain(record.named_fields());
    fields.find(|(known, _)| *known == name).map(|(_, value)| value)
}

#[inline]
pub(super) fn order(a: &Value<'_>, b: &Value<'_>, depth: usize) -> Outcome<Ordering> {
    match (a, b) {
        (Value::Int(a), Value::Int(b)) => Ok(a.cmp(b)),
        (Value::Float(a), Value::Float(b)) => comparable(a.partial_cmp(b)),
        _ => order_others(a, b, depth),
    }
}

#[inline]
fn comparable(order: Option<Ordering>) -> Outcome<Ordering> {
    order.ok_or_else(|| invalid("NaN cannot be compared"))
}

fn order_others(a: &Value<'_>, b: &Value<'_>, depth: usize) -> Outcome<Ordering> {
    if let Some(order) = scalar_order(a, b) {
        return order?.ok_or_else(|| invalid("the order of the durations depends on the length of a month"));
    }
    let (Data::List(first), Data::List(second)) = (a.to_data(depth)?, b.to_data(depth)?) else {
        return Err(invalid(format!("cannot order {} against {}", a.noun(), b.noun())));
    };
    let mut orders = first.items.iter().zip(&second.items).map(|(a, b)| order(&a.into(), &b.into(), depth));
    orders.find(|order| !matches!(order, Ok(Ordering::Equal))).unwrap_or(Ok(first.items.len().cmp(&second.items.len())))
}

/// The order of two numbers, two strings or two values on a scale. The inner `None` is for unequal ones that have none.
fn scalar_order(a: &Value<'_>, b: &Value<'_>) -> Option<Outcome<Option<Ordering>>> {
    if let Some(a) = a.as_number() {
        return Some(comparable(a.compare(&b.as_number()?)).map(Some));
    }
    match ranking(a).or_else(|| ranking(b)) {
        Some((scale, _)) => {
            let (a, b) = (rank_on(scale, a)?, rank_on(scale, b)?);
            Some(a.and_then(|a| Ok(scale.order(a, b?))))
        }
        None => Some(Ok(Some(a.as_str()?.cmp(b.as_str()?)))),
    }
}

/// The scale that a value is on by its type, and where.
fn ranking(value: &Value<'_>) -> Option<(&'static Scale, Rank)> {
    let category = match (value, value.data()) {
        (_, Some(Data::Ranked(ranked))) => return Some((ranked.scale, ranked.rank)),
        (_, Some(Data::Record(record))) => record.category,
        (Value::Record(record), _) => record.category,
        _ => return None,
    };
    let part = |index| value.field_at(index, 1)?.and_then(|part| part.integer()).ok();
    (category == Category::Duration).then(|| Some((&Scale::DURATION, Rank::at(part(0)? * 1_000_000_000 + part(1)?))))?
}

/// `None` for a value that is neither on the scale nor a string.
fn rank_on(scale: &Scale, value: &Value<'_>) -> Option<Outcome<Rank>> {
    match ranking(value) {
        Some((own, rank)) if own.name == scale.name => Some(Ok(rank)),
        _ => Some(rank(scale, value.as_str()?)),
    }
}

/// `item in within`
pub(super) fn contains(within: &Value<'_>, item: &Value<'_>, depth: usize) -> Outcome<bool> {
    match (within.data(), within.as_str()) {
        (Some(Data::List(list)), _) if list.items.len() > SHORT_LIST => indexed_contains(list, item, depth),
        (_, Some(text)) => Ok(text.contains(item.string()?)),
        _ if within.is_map() => Ok(item.name().map(|key| within.lookup(key, depth)).transpose()?.flatten().is_some()),
        _ => {
            let mut is_found = false;
            within.for_each(depth, |held| {
                is_found = equal(held, item, depth)?;
                Ok(if is_found { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
            })?;
            Ok(is_found)
        }
    }
}

fn indexed_contains(list: &OwnedList, item: &Value<'_>, depth: usize) -> Outcome<bool> {
    let item = &item.to_data(depth)?;
    let index = list.index.get_or_init(|| {
        let mut index = HashIndex::for_items(list.items.first().into_iter().chain([item]));
        list.items.iter().enumerate().for_each(|(at, item)| index.insert(item, at));
        Box::new(index)
    });
    index.has(&list.items, item)
}

impl HashIndex {
    /// `samples` show what sorts of value will be compared.
    pub fn for_items<'a>(samples: impl Iterator<Item = &'a Data>) -> HashIndex {
        let mut index = HashIndex { scale: None, by_name: false, positions: HashMap::new() };
        for sample in samples {
            index.scale = ranking(&sample.into()).map(|(scale, _)| scale).or(index.scale);
            index.by_name |= matches!(sample, Data::Text(_));
        }
        index
    }

    pub fn insert(&mut self, item: &Data, at: usize) {
        self.positions.entry(self.hash_of(item)).or_default().push(at);
    }

    /// Whether one of the `items` that were inserted equals `item`.
    pub fn has(&self, items: &[Data], item: &Data) -> Outcome<bool> {
        // A bound list outlives one constraint, and the next may look for another sort of value.
        let is_foreign = match ranking(&item.into()) {
            Some((own, _)) => self.scale.is_none_or(|scale| scale.name != own.name),
            None => matches!(item, Data::Text(_)) && !self.by_name,
        };
        let every = if is_foreign { 0..items.len() } else { 0..0 };
        for at in self.positions.get(&self.hash_of(item)).into_iter().flatten().copied().chain(every) {
            if equal_data(&items[at], item)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn hash_of(&self, data: &Data) -> u64 {
        static SEED: OnceLock<RandomState> = OnceLock::new();
        let seed = SEED.get_or_init(RandomState::new);
        let mut state = seed.build_hasher();
        if let Some((_, rank)) = ranking(&data.into()) {
            rank.hash(&mut state);
            return state.finish();
        }
        match data {
            Data::None | Data::Ranked(_) => {}
            Data::Bool(value) => value.hash(&mut state),
            Data::Number(number) => number.hash(&mut state),
            Data::Text(text) => match self.scale.and_then(|scale| (scale.rank)(text)) {
                Some(rank) => rank.hash(&mut state),
                None => text.hash(&mut state),
            },
            Data::List(list) => list.items.iter().for_each(|item| state.write_u64(self.hash_of(item))),
            Data::Map(map) => {
                let entries =
                    map.entries.iter().map(|(key, value)| self.hash_of(key).wrapping_mul(self.hash_of(value) | 1));
                state.write_u64(entries.fold(0, u64::wrapping_add));
            }
            Data::Record(record) => {
                record.label().hash(&mut state);
                if !(self.by_name && record.category == Category::Enum) {
                    let hashes = record.named_fields().map(|(name, value)| seed.hash_one((name, self.hash_of(value))));
                    state.write_u64(hashes.fold(0, u64::wrapping_add));
                }
            }
        }
        state.finish()
    }
}
