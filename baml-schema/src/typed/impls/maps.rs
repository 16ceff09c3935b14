//! Maps. The compile-time checks see to it that a key travels as a string.

use super::prelude::*;
use crate::read::{EntrySlots, Slot};
use std::collections::{BTreeMap, HashMap};
use std::hash::{BuildHasher, Hash};

struct Filling<M, K, V> {
    map: M,
    key: Option<K>,
    value: Option<V>,
    insert: fn(&mut M, K, V) -> Option<V>,
}

impl<M, K: BamlSchema, V: BamlSchema> EntrySlots for Filling<M, K, V> {
    fn key_and_value(&mut self) -> [&mut dyn Slot; 2] {
        [&mut self.key, &mut self.value]
    }

    fn insert(&mut self) -> bool {
        self.key
            .take()
            .zip(self.value.take())
            .is_some_and(|(key, value)| (self.insert)(&mut self.map, key, value).is_none())
    }
}

/// `insert` gives back the value that a key had already.
pub(super) fn read_map<M: Default, K: BamlSchema, V: BamlSchema>(
    reader: &mut Reader<'_>,
    node: NodeId,
    insert: fn(&mut M, K, V) -> Option<V>,
) -> Result<M, Stop> {
    let mut filling = Filling { map: M::default(), key: None, value: None, insert };
    reader.map(node, &mut filling).map(|()| filling.map)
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
