//! Lists, arrays and sets.

use super::prelude::*;
use crate::json::past_separator;
use crate::read::{ItemSlots, Slot};
use crate::scalar::Opaque;
use crate::view::Items;
use std::collections::{BTreeSet, HashMap, HashSet, VecDeque};
use std::hash::{BuildHasher, Hash};
use std::ops::ControlFlow;

struct Appending<T>(Vec<T>);

impl<T: BamlSchema> Slot for Appending<T> {
    fn read(&mut self, reader: &mut Reader<'_>, node: NodeId) -> Result<(), Stop> {
        T::__read(reader, node).map(|item| self.0.push(item))
    }

    fn value(&self) -> Option<&dyn Reflect> {
        Some(self.0.last()?)
    }
}

impl<T: BamlSchema> ItemSlots for Appending<T> {
    fn read_run(&mut self, text: &str, mut at: usize) -> (usize, usize) {
        let (before, mut end) = (self.0.len(), at);
        while T::__IS_PLAIN
            && let Some((item, item_end)) = T::__read_plain(text, at)
        {
            self.0.push(item);
            end = item_end;
            let Some(next) = past_separator(text.as_bytes(), end, b',') else { break };
            at = next;
        }
        (self.0.len() - before, end)
    }
}

/// The items of a set, and their offsets.
pub(super) fn read_items<T: BamlSchema>(reader: &mut Reader<'_>, node: NodeId) -> Result<(Vec<T>, Vec<usize>), Stop> {
    let mut items = Appending(Vec::new());
    let offsets = reader.located_items(node, &mut items)?;
    Ok((items.0, offsets))
}

/// Fails on every item that `insert` says is not new.
pub(super) fn insert_distinct<T>(
    reader: &mut Reader<'_>,
    items: Vec<T>,
    offsets: &[usize],
    mut insert: impl FnMut(T) -> bool,
) -> Result<(), Stop> {
    let mut result = Ok(());
    for (item, &at) in items.into_iter().zip(offsets) {
        if !insert(item) {
            result = Err(reader.repeated_item(at));
        }
    }
    result
}

/// Shows a collection of `T` as a list.
macro_rules! list_view {
    ($([$($generics:tt)*] $list:ty;)*) => {$(
        impl<T: $crate::view::Reflect, $($generics)*> $crate::view::Reflect for $list {
            fn __view(&self) -> View<'_> {
                View::List(self)
            }
        }

        impl<T: $crate::view::Reflect, $($generics)*> $crate::view::Items for $list {
            fn len(&self) -> usize {
                self.iter().len()
            }

            fn visit<'a>(&'a self, visit: &mut dyn FnMut(View<'a>) -> std::ops::ControlFlow<()>) -> std::ops::ControlFlow<()> {
                for item in self {
                    visit(item.__view())?;
                }
                std::ops::ControlFlow::Continue(())
            }

            fn get(&self, index: usize) -> Option<View<'_>> {
                Some(self.iter().nth(index)?.__view())
            }

            fn write_scalars(&self, out: &mut String) -> bool {
                for item in self {
                    if !$crate::write::push_scalar(out, &item.__view()) {
                        return false;
                    }
                    out.push(',');
                }
                true
            }
        }
    )*};
}

list_view! {
    [] Vec<T>;
    [] VecDeque<T>;
    [] BTreeSet<T>;
    [S] HashSet<T, S>;
    [const N: usize] [T; N];
}

impl<T: BamlSchema> BamlSchema for Vec<T> {
    types!(of => Type::of(if T::__IS_BYTE { Shape::Opaque(Opaque::Bytes) } else { Shape::List(&of!(T)) }));
    type __Owned = Self;

    fn __read(reader: &mut Reader<'_>, node: NodeId) -> Result<Self, Stop> {
        let mut items = Appending(Vec::new());
        reader.list(node, &mut items).map(|()| items.0)
    }
}

impl<T: BamlSchema> BamlSchema for [T] {
    types!(of => of!(Vec<T>));
    type __Owned = Vec<T>;
}

/// An unsized slice cannot be a `dyn Items` itself.
struct Slice<'a, T>(&'a [T]);

impl<T: Reflect> Reflect for [T] {
    fn __view(&self) -> View<'_> {
        View::Temporary(Box::new(Slice(self)))
    }
}

impl<T: Reflect> Reflect for Slice<'_, T> {
    fn __view(&self) -> View<'_> {
        View::List(self)
    }
}

impl<T: Reflect> Items for Slice<'_, T> {
    fn len(&self) -> usize {
        self.0.len()
    }

    fn visit<'a>(&'a self, visit: &mut dyn FnMut(View<'a>) -> ControlFlow<()>) -> ControlFlow<()> {
        self.0.iter().try_for_each(|item| visit(item.__view()))
    }

    fn get(&self, index: usize) -> Option<View<'_>> {
        self.0.get(index).map(T::__view)
    }
}

impl<T: BamlSchema> BamlSchema for VecDeque<T> {
    types!(of => Type::of(Shape::List(&of!(T))));
    type __Owned = Self;

    fn __read(reader: &mut Reader<'_>, node: NodeId) -> Result<Self, Stop> {
        Vec::__read(reader, node).map(Self::from)
    }
}

impl<T: BamlSchema, const N: usize> BamlSchema for [T; N] {
    types!(of => Type::of(Shape::Array(&of!(T), N)));
    type __Owned = Self;

    fn __read(reader: &mut Reader<'_>, node: NodeId) -> Result<Self, Stop> {
        Vec::__read(reader, node)?.try_into().map_err(|_| Stop)
    }
}

impl<T: BamlSchema + Ord> BamlSchema for BTreeSet<T> {
    types!(of => Type::of(Shape::Set(&of!(T))));
    type __Owned = Self;

    fn __read(reader: &mut Reader<'_>, node: NodeId) -> Result<Self, Stop> {
        let set_at = reader.constrained_at(node);
        let (items, offsets) = read_items::<T>(reader, node)?;
        if let Some(set_at) = set_at {
            let mut sorted: Vec<_> = items.iter().zip(&offsets).collect();
            sorted.sort();
            reader.note_members(set_at, sorted.into_iter().map(|(_, at)| *at).collect());
        }
        let mut set = BTreeSet::new();
        insert_distinct(reader, items, &offsets, |item| set.insert(item)).map(|()| set)
    }
}

impl<T: BamlSchema + Eq + Hash, S: BuildHasher + Default> BamlSchema for HashSet<T, S> {
    types!(of => Type::of(Shape::Set(&of!(T))));
    type __Owned = Self;

    fn __read(reader: &mut Reader<'_>, node: NodeId) -> Result<Self, Stop> {
        let set_at = reader.constrained_at(node);
        let (items, offsets) = read_items::<T>(reader, node)?;
        let mut set = HashSet::with_capacity_and_hasher(items.len(), S::default());
        // The items move into the set, so they are known again by their hashes.
        let hashes = items.iter().filter(|_| set_at.is_some()).map(|item| set.hasher().hash_one(item));
        let mut by_hash: HashMap<u64, Vec<usize>> = HashMap::new();
        hashes.zip(&offsets).for_each(|(hash, at)| by_hash.entry(hash).or_default().push(*at));
        insert_distinct(reader, items, &offsets, |item| set.insert(item))?;
        if let Some(set_at) = set_at {
            reader.note_members(
                set_at,
                set.iter().filter_map(|item| by_hash.get_mut(&set.hasher().hash_one(item))?.pop()).collect(),
            );
        }
        Ok(set)
    }
}
