//! Equality, order and membership.

use super::value::{List, rank};
use super::{Data, Failure, Number, Outcome, Value};
use crate::reflect::definition::Builtin;
use crate::reflect::scalar::{Rank, Scale};
use std::cmp::Ordering;
use std::collections::HashMap;
use std::hash::{BuildHasher, Hash, Hasher, RandomState};
use std::ops::ControlFlow;
use std::sync::OnceLock;

/// Up to this many items, a search is quicker than hashing.
const SHORT_LIST: usize = 8;

pub(super) fn equal(a: &Value<'_>, b: &Value<'_>, depth: usize) -> Outcome<bool> {
    if let Some(order) = scalar_order(a, b) {
        return Ok(order?.is_eq());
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
        (Data::Record(a), Data::Record(b)) => Ok(a.variant.name == b.variant.name && all_equal(&a.fields, &b.fields)?),
        (Data::Map(map), Data::Map(other)) => {
            map.entries.iter().try_fold(map.entries.len() == other.entries.len(), |is_equal, (key, value)| {
                let found = Value::Data(b.clone()).lookup(Value::Data(key.clone()).name().unwrap_or_default(), 0)?;
                Ok(is_equal && matches!(found, Some(Value::Data(found)) if equal_data(value, &found)?))
            })
        }
        _ => {
            let (a, b) = (Value::Data(a.clone()), Value::Data(b.clone()));
            scalar_order(&a, &b)
                .map_or_else(|| Ok(a.name().is_some() && a.name() == b.name()), |order| Ok(order?.is_eq()))
        }
    }
}

pub(super) fn order(a: &Value<'_>, b: &Value<'_>, depth: usize) -> Outcome<Ordering> {
    if let Some(order) = scalar_order(a, b) {
        return order;
    }
    let in_turn = |a: &[Data], b: &[Data]| {
        let mut orders = a.iter().zip(b).map(|(a, b)| order(&Value::Data(a.clone()), &Value::Data(b.clone()), depth));
        orders.find(|order| !matches!(order, Ok(Ordering::Equal))).unwrap_or(Ok(a.len().cmp(&b.len())))
    };
    match (a.clone().into_data(depth)?, b.clone().into_data(depth)?) {
        (Data::List(a), Data::List(b)) => in_turn(&a.items, &b.items),
        (Data::Record(a), Data::Record(b)) if a.definition.builtin == Some(Builtin::Duration) => {
            in_turn(&a.fields, &b.fields)
        }
        _ => Err(Failure::invalid(format!("cannot order {} against {}", a.noun(), b.noun()))),
    }
}

/// The order of two numbers or two strings.
#[inline]
fn scalar_order(a: &Value<'_>, b: &Value<'_>) -> Option<Outcome<Ordering>> {
    Some(match (a, b) {
        (Value::Data(Data::Number(a)), Value::Data(Data::Number(b))) => {
            a.compare(b).ok_or_else(|| Failure::invalid("NaN cannot be compared"))
        }
        (Value::Data(Data::Ranked(ranked)), other) | (other, Value::Data(Data::Ranked(ranked))) => {
            other.as_str()?;
            rank_of(a, ranked.scale).and_then(|a| Ok(a.cmp(&rank_of(b, ranked.scale)?)))
        }
        _ => Ok(a.as_str()?.cmp(b.as_str()?)),
    })
}

fn rank_of(value: &Value<'_>, scale: &Scale) -> Outcome<Rank> {
    match value {
        Value::Data(Data::Ranked(ranked)) if ranked.scale.name == scale.name => Ok(ranked.rank),
        _ => rank(scale, value.string()?),
    }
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
            match sample {
                Data::Ranked(ranked) => index.scale = Some(ranked.scale),
                Data::Text(_) => index.by_name = true,
                _ => {}
            }
        }
        index
    }

    pub fn insert(&mut self, item: &Data, at: usize) {
        self.positions.entry(self.hash_of(item)).or_default().push(at);
    }

    pub fn find(&self, items: &[Data], item: &Data) -> Outcome<Option<usize>> {
        // A bound list outlives one constraint, and the next may look for another sort of value.
        let is_foreign = match item {
            Data::Ranked(ranked) => self.scale.is_none_or(|scale| scale.name != ranked.scale.name),
            Data::Text(_) => !self.by_name,
            _ => false,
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
        let mut state = SEED.get_or_init(RandomState::new).build_hasher();
        match data {
            Data::None => {}
            Data::Bool(value) => value.hash(&mut state),
            Data::Number(number) => hash_number(number, &mut state),
            Data::Ranked(ranked) => ranked.rank.hash(&mut state),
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
                record.variant.name.hash(&mut state);
                if !(self.by_name && record.definition.is_enum()) {
                    record.fields.iter().for_each(|field| state.write_u64(self.hash_of(field)));
                }
            }
        }
        state.finish()
    }
}

/// Equal numbers hash alike, whatever their types.
fn hash_number(number: &Number, state: &mut impl Hasher) {
    match *number {
        Number::Int(whole) | Number::Fixed { units: whole, scale: 0 } => whole.hash(state),
        Number::Float(value) if value.fract() == 0.0 && value < i128::MAX as f64 && value >= i128::MIN as f64 => {
            (value as i128).hash(state)
        }
        Number::Fixed { units, scale } if units % 10 == 0 => {
            hash_number(&Number::Fixed { units: units / 10, scale: scale - 1 }, state)
        }
        Number::Float(value) if value.fract() == 0.0 => format!("{value:.0}").hash(state),
        Number::Wide(ref digits) => digits.hash(state),
        _ => number.to_f64().to_bits().hash(state),
    }
}
