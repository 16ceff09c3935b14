//! Equality, order and membership.

use super::value::{List, OwnedRecord, rank};
use super::{Data, Failure, Number, Outcome, Value};
use crate::scalar::{Rank, Scale};
use crate::source::derived::definition::Builtin;
use std::cmp::Ordering;
use std::collections::HashMap;
use std::hash::{BuildHasher, Hash, Hasher, RandomState};
use std::ops::ControlFlow;
use std::sync::OnceLock;

/// Up to this many items, a search is quicker than hashing.
const SHORT_LIST: usize = 8;

pub(super) fn equal(a: &Value<'_>, b: &Value<'_>, depth: usize) -> Outcome<bool> {
    if let Some(is_equal) = equal_scalars(a, b) {
        return is_equal;
    }
    match (a, b) {
        (Value::Data(a), Value::Data(b)) => equal_data(a, b),
        // An enum value equals its variant's name.
        _ if a.as_str().is_some() || b.as_str().is_some() => Ok(a.name() == b.name()),
        _ if a.noun() != b.noun() => Ok(false),
        _ => equal_data(&a.clone().into_data(depth)?, &b.clone().into_data(depth)?),
    }
}

fn equal_data(a: &Data, b: &Data) -> Outcome<bool> {
    let all_equal = |a: &[Data], b: &[Data]| {
        a.iter().zip(b).try_fold(a.len() == b.len(), |is_equal, (a, b)| Ok(is_equal && equal_data(a, b)?))
    };
    match (a, b) {
        (Data::None, Data::None) => Ok(true),
        (Data::Bool(a), Data::Bool(b)) => Ok(a == b),
        (Data::List(a), Data::List(b)) => all_equal(&a.items, &b.items),
        (Data::Record(a), Data::Record(b)) => equal_records(a, b),
        (Data::Map(map), Data::Map(other)) if map.entries.len() == other.entries.len() => {
            map.entries.iter().try_fold(true, |is_equal, (key, value)| {
                let found = Value::Data(b.clone()).lookup(Value::Data(key.clone()).name().unwrap_or_default(), 0)?;
                Ok(is_equal && matches!(found, Some(Value::Data(found)) if equal_data(value, &found)?))
            })
        }
        _ => {
            let (a, b) = (Value::Data(a.clone()), Value::Data(b.clone()));
            equal_scalars(&a, &b).unwrap_or_else(|| Ok(a.name().is_some() && a.name() == b.name()))
        }
    }
}

fn label(record: &OwnedRecord) -> &'static str {
    if record.definition.is_enum() { record.variant.name } else { record.definition.name }
}

/// Fields are paired by name, since a ref may be bound to a namesake that declares them in another order.
fn equal_records(a: &OwnedRecord, b: &OwnedRecord) -> Outcome<bool> {
    let is_alike = label(a) == label(b) && a.fields.len() == b.fields.len();
    a.variant.fields.iter().zip(&a.fields).enumerate().try_fold(is_alike, |is_equal, (position, (own, value))| {
        let others = b.variant.fields.iter().zip(&b.fields);
        let other = others.clone().skip(position).chain(others).find(|(field, _)| field.name == own.name);
        Ok(is_equal && matches!(other, Some((_, other)) if equal_data(value, other)?))
    })
}

pub(super) fn order(a: &Value<'_>, b: &Value<'_>, depth: usize) -> Outcome<Ordering> {
    if let Some(order) = scalar_order(a, b) {
        return order?.ok_or_else(|| Failure::invalid("the order of the durations depends on the length of a month"));
    }
    let in_turn = |a: &[Data], b: &[Data]| {
        let mut orders = a.iter().zip(b).map(|(a, b)| order(&Value::Data(a.clone()), &Value::Data(b.clone()), depth));
        orders.find(|order| !matches!(order, Ok(Ordering::Equal))).unwrap_or(Ok(a.len().cmp(&b.len())))
    };
    match (a.clone().into_data(depth)?, b.clone().into_data(depth)?) {
        (Data::List(a), Data::List(b)) => in_turn(&a.items, &b.items),
        _ => Err(Failure::invalid(format!("cannot order {} against {}", a.noun(), b.noun()))),
    }
}

#[inline]
fn equal_scalars(a: &Value<'_>, b: &Value<'_>) -> Option<Outcome<bool>> {
    Some(scalar_order(a, b)?.map(|order| order == Some(Ordering::Equal)))
}

/// The order of two numbers, two strings or two values on a scale. The inner `None` is for unequal ones that have none.
#[inline]
fn scalar_order(a: &Value<'_>, b: &Value<'_>) -> Option<Outcome<Option<Ordering>>> {
    if let (Value::Data(Data::Number(a)), Value::Data(Data::Number(b))) = (a, b) {
        return Some(a.compare(b).map(Some).ok_or_else(|| Failure::invalid("NaN cannot be compared")));
    }
    match place(a).or_else(|| place(b)) {
        Some((scale, _)) => {
            let (a, b) = (rank_on(scale, a)?, rank_on(scale, b)?);
            Some(a.and_then(|a| Ok(scale.order(a, b?))))
        }
        None => Some(Ok(Some(a.as_str()?.cmp(b.as_str()?)))),
    }
}

/// The scale that a value is on by its type, and where.
#[inline]
fn place(value: &Value<'_>) -> Option<(&'static Scale, Rank)> {
    let definition = match value {
        Value::Data(Data::Ranked(ranked)) => return Some((ranked.scale, ranked.rank)),
        Value::Data(Data::Record(record)) => record.definition,
        Value::Record(record) => record.definition,
        _ => return None,
    };
    let part = |name| match value.field(name, 1) {
        Ok(Value::Data(Data::Number(Number::Int(part)))) => Some(part),
        _ => None,
    };
    definition.builtin.filter(|builtin| *builtin == Builtin::Duration)?;
    Some((&Scale::DURATION, Rank::at(part("secs")? * 1_000_000_000 + part("nanos")?)))
}

/// `None` for a value that is neither on the scale nor a string.
fn rank_on(scale: &Scale, value: &Value<'_>) -> Option<Outcome<Rank>> {
    match place(value) {
        Some((own, rank)) if own.name == scale.name => Some(Ok(rank)),
        _ => Some(rank(scale, value.as_str()?)),
    }
}

fn place_of(data: &Data) -> Option<(&'static Scale, Rank)> {
    matches!(data, Data::Ranked(_) | Data::Record(_)).then(|| place(&Value::Data(data.clone())))?
}

/// `item in within`
pub(super) fn contains(within: &Value<'_>, item: &Value<'_>, depth: usize) -> Outcome<bool> {
    if let Some(text) = within.as_str() {
        return Ok(text.contains(item.string()?));
    }
    if within.is_map() {
        return Ok(item.name().map(|key| within.lookup(key, depth)).transpose()?.flatten().is_some());
    }
    match within {
        Value::Data(Data::List(list)) if list.items.len() > SHORT_LIST => {
            indexed_contains(list, &item.clone().into_data(depth)?)
        }
        _ => {
            let mut is_found = false;
            within.for_each(depth, &mut |held| {
                is_found = equal(&held, item, depth)?;
                Ok(if is_found { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
            })?;
            Ok(is_found)
        }
    }
}

fn indexed_contains(list: &List, item: &Data) -> Outcome<bool> {
    let index = list.index.get_or_init(|| {
        let mut index = Index::for_items(list.items.first().into_iter().chain([item]));
        list.items.iter().enumerate().for_each(|(at, item)| index.insert(item, at));
        index
    });
    Ok(index.find(&list.items, item)?.is_some())
}

/// Finds equal values in a list by hash.
pub(super) struct Index {
    /// Strings are hashed as values on this scale, since they compare as such.
    scale: Option<&'static Scale>,
    /// Strings are compared with enum values, which must then hash by name alone.
    by_name: bool,
    positions: HashMap<u64, Vec<usize>>,
}

impl Index {
    /// `samples` show what sorts of value will be compared.
    pub fn for_items<'a>(samples: impl Iterator<Item = &'a Data>) -> Index {
        let mut index = Index { scale: None, by_name: false, positions: HashMap::new() };
        for sample in samples {
            index.scale = place_of(sample).map(|(scale, _)| scale).or(index.scale);
            index.by_name |= matches!(sample, Data::Text(_));
        }
        index
    }

    pub fn insert(&mut self, item: &Data, at: usize) {
        self.positions.entry(self.hash_of(item)).or_default().push(at);
    }

    pub fn find(&self, items: &[Data], item: &Data) -> Outcome<Option<usize>> {
        // A bound list outlives one constraint, and the next may look for another sort of value.
        let is_foreign = match place_of(item) {
            Some((own, _)) => self.scale.is_none_or(|scale| scale.name != own.name),
            None => matches!(item, Data::Text(_)) && !self.by_name,
        };
        let every = if is_foreign { 0..items.len() } else { 0..0 };
        for at in self.positions.get(&self.hash_of(item)).into_iter().flatten().copied().chain(every) {
            if equal_data(&items[at], item)? {
                return Ok(Some(at));
            }
        }
        Ok(None)
    }

    fn hash_of(&self, data: &Data) -> u64 {
        static SEED: OnceLock<RandomState> = OnceLock::new();
        let seed = SEED.get_or_init(RandomState::new);
        let mut state = seed.build_hasher();
        if let Some((_, rank)) = place_of(data) {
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
                label(record).hash(&mut state);
                if !(self.by_name && record.definition.is_enum()) {
                    let fields = record.variant.fields.iter().zip(&record.fields);
                    let hashes = fields.map(|(field, value)| seed.hash_one((field.name, self.hash_of(value))));
                    state.write_u64(hashes.fold(0, u64::wrapping_add));
                }
            }
        }
        state.finish()
    }
}
