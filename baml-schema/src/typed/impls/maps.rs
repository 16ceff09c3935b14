//! Maps. The compile-time checks see to it that a key travels as a string.

use super::prelude::*;
use crate::read::{EntrySlots, Slot};
use crate::view::Entries;
use std::collections::{BTreeMap, HashMap};
use std::hash::{BuildHasher, Hash};

/// Gives back the value that the key had already.
type Insert<M, K, V> = fn(&mut M, K, V) -> Option<V>;

struct Filling<M, K, V> {
    key: Option<K>,
    value: Option<V>,
    /// A map is made far quicker from all its entries than one by one.
    entries: Vec<(K, V)>,
    /// In their place, where a repeated key must be known at once.
    map: Option<(M, Insert<M, K, V>)>,
}

impl<M, K: BamlSchema, V: BamlSchema> EntrySlots for Filling<M, K, V> {
    fn key_and_value(&mut self) -> [&mut dyn Slot; 2] {
        [&mut self.key, &mut self.value]
    }

    fn insert(&mut self) -> bool {
        let (Some(key), Some(value)) = (self.key.take(), self.value.take()) else { return false };
        match &mut self.map {
            Some((map, insert)) => return insert(map, key, value).is_none(),
            None => self.entries.push((key, value)),
        }
        true
    }
}

pub(super) fn read_map<M: Default + FromIterator<(K, V)> + Entries, K: BamlSchema, V: BamlSchema>(
    reader: &mut Reader<'_>,
    node: NodeId,
    insert: Insert<M, K, V>,
) -> Result<M, Stop> {
    let map = reader.is_explaining().then(|| (M::default(), insert));
    let mut filling = Filling { key: None, value: None, entries: Vec::new(), map };
    reader.map(node, &mut filling)?;
    let count = filling.entries.len();
    match filling.map {
        Some((map, _)) => Ok(map),
        None => Some(M::from_iter(filling.entries)).filter(|map| map.len() == count).ok_or(Stop),
    }
}

/// Shows a collection of `K` and `V` as a map.
macro_rules! map_view {
    ($([$($generics:tt)*] $map:ty;)*) => {$(
        impl<$($generics)*> $crate::view::Reflect for $map {
            fn __view(&self) -> View<'_> {
                View::Map(self)
            }
        }

        impl<$($generics)*> $crate::view::Entries for $map {
            fn len(&self) -> usize {
                self.iter().len()
            }

            fn visit<'a>(&'a self, visit: &mut dyn FnMut(View<'a>, View<'a>) -> std::ops::ControlFlow<()>) -> std::ops::ControlFlow<()> {
                self.iter().try_for_each(|(key, value)| visit(key.__view(), value.__view()))
            }
        }
    )*};
}

map_view! {
    [K: Reflect, V: Reflect] BTreeMap<K, V>;
    [K: Reflect, V: Reflect, S] HashMap<K, V, S>;
    [] serde_json::Map<String, serde_json::Value>;
}

impl<K: BamlSchema + Ord, V: BamlSchema> BamlSchema for BTreeMap<K, V> {
    types!(of => Type::of(Shape::Map(&of!(K), &of!(V))));
    type __Owned = Self;

    fn __read(reader: &mut Reader<'_>, node: NodeId) -> Result<Self, Stop> {
        read_map(reader, node, Self::insert)
    }
}

impl<K: BamlSchema + Eq + Hash, V: BamlSchema, S: BuildHasher + Default> BamlSchema for HashMap<K, V, S> {
    types!(of => Type::of(Shape::Map(&of!(K), &of!(V))));
    type __Owned = Self;

    fn __read(reader: &mut Reader<'_>, node: NodeId) -> Result<Self, Stop> {
        read_map(reader, node, Self::insert)
    }
}
