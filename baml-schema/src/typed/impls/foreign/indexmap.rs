//! Maps and sets that keep the document's order.

use crate::typed::impls::lists::{insert_distinct, read_items};
use crate::typed::impls::maps::read_map;
use crate::typed::impls::prelude::*;
use indexmap::{IndexMap, IndexSet};
use std::hash::{BuildHasher, Hash};

impl<K: BamlSchema + Eq + Hash, V: BamlSchema, S: BuildHasher + Default> BamlSchema for IndexMap<K, V, S> {
    types!(of => Type::of(Shape::Map(&of!(K), &of!(V))));
    type __Owned = Self;

    fn __read(reader: &mut Reader<'_>, node: NodeId) -> Result<Self, Stop> {
        read_map(reader, node, Self::insert)
    }
}

impl<T: BamlSchema + Eq + Hash, S: BuildHasher + Default> BamlSchema for IndexSet<T, S> {
    types!(of => Type::of(Shape::Set(&of!(T))));
    type __Owned = Self;

    fn __read(reader: &mut Reader<'_>, node: NodeId) -> Result<Self, Stop> {
        let set_at = reader.constrained_at(node);
        let (items, offsets) = read_items::<T>(reader, node)?;
        let mut set = IndexSet::with_capacity_and_hasher(items.len(), S::default());
        insert_distinct(reader, items, &offsets, |item| set.insert(item))?;
        if let Some(set_at) = set_at {
            reader.note_members(set_at, offsets);
        }
        Ok(set)
    }
}

map_view!([K: Reflect, V: Reflect, S] IndexMap<K, V, S>;);
list_view!([S] IndexSet<T, S>;);
