//! Finds the Rust values that a constraint's function is called with.

use crate::Validated;
use crate::typed::impls::patch::Patch;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, VecDeque};
use std::ops::Deref;
use std::option::IntoIter;

/// A field's value. An inherent method takes off an `Option`, and [`Unpeeled`] serves any other type.
pub struct Peel<'a, T>(pub &'a T);

impl<'a, T> Peel<'a, Option<T>> {
    pub fn present(self) -> IntoIter<&'a T> {
        self.0.as_ref().into_iter()
    }
}

impl<'a, T> Peel<'a, Validated<Option<T>>> {
    pub fn present(self) -> IntoIter<&'a T> {
        Peel(&self.0.value).present()
    }
}

impl<'a, T> Peel<'a, Patch<T>> {
    pub fn present(self) -> IntoIter<&'a T> {
        self.0.value().into_iter()
    }
}

pub trait Unpeeled<'a, T> {
    fn present(self) -> IntoIter<&'a T>;
}

impl<'a, T> Unpeeled<'a, T> for Peel<'a, T> {
    fn present(self) -> IntoIter<&'a T> {
        only(self.0)
    }
}

pub fn only<T: ?Sized>(value: &T) -> IntoIter<&T> {
    Some(value).into_iter()
}

/// For the closure that shows a function's types, which is never run.
pub fn first<I: Iterator>(mut values: I) -> I::Item {
    values.next().unwrap_or_else(super::support::unbuilt)
}

/// A collection, whose values come in the order that its view has them.
#[diagnostic::on_unimplemented(message = "a constraint cannot call a Rust function on the items or keys of `{Self}`")]
pub trait Collection {
    type Key;
    type Item;

    fn keys(&self) -> impl Iterator<Item = &Self::Key>;

    fn items(&self) -> impl Iterator<Item = &Self::Item>;
}

pub fn each<'a, C: Collection + ?Sized + 'a>(
    collections: impl Iterator<Item = &'a C>,
) -> impl Iterator<Item = &'a C::Item> {
    collections.flat_map(C::items)
}

pub fn keys<'a, C: Collection + ?Sized + 'a>(
    collections: impl Iterator<Item = &'a C>,
) -> impl Iterator<Item = &'a C::Key> {
    collections.flat_map(C::keys)
}

macro_rules! collections {
    ($([$($generics:tt)*] $ty:ty: $key:ty, $item:ty = |$this:ident| $keys:expr, $items:expr;)*) => {$(
        impl<$($generics)*> Collection for $ty {
            type Key = $key;
            type Item = $item;

            fn keys(&self) -> impl Iterator<Item = &Self::Key> {
                let $this = self;
                $keys
            }

            fn items(&self) -> impl Iterator<Item = &Self::Item> {
                let $this = self;
                $items
            }
        }
    )*};
    (lists $([$($generics:tt)*] $ty:ty;)*) => {
        collections!($([T, $($generics)*] $ty: (), T = |_list| std::iter::empty(), _list.iter();)*);
    };
    (wrappers $([$($generics:tt)*] $ty:ty;)*) => {
        collections!($([$($generics)*] $ty: C::Key, C::Item = |wrapper| C::keys(wrapper), C::items(wrapper);)*);
    };
}

collections!(lists [] Vec<T>; [] [T]; [const N: usize] [T; N]; [] VecDeque<T>; [] BTreeSet<T>; [S] HashSet<T, S>;);
collections!(wrappers
    [C: Collection] Validated<C>;
    [C: Collection + ?Sized] Box<C>;
    [C: Collection + ?Sized] &C;
    [C: Collection + ToOwned + ?Sized] std::borrow::Cow<'_, C>;
    [C: Collection + ?Sized] std::rc::Rc<C>;
    [C: Collection + ?Sized] std::sync::Arc<C>;
);
collections! {
    [K, V] BTreeMap<K, V>: K, V = |map| map.keys(), map.values();
    [K, V, S] HashMap<K, V, S>: K, V = |map| map.keys(), map.values();
    [] serde_json::Map<String, serde_json::Value>: String, serde_json::Value = |map| map.keys(), map.values();
    [C: Collection] Option<C>: C::Key, C::Item = |option| keys(option.iter()), each(option.iter());
}

#[cfg(feature = "indexmap")]
collections!([K, V, S] indexmap::IndexMap<K, V, S>: K, V = |map| map.keys(), map.values(););
#[cfg(feature = "indexmap")]
collections!(lists [S] indexmap::IndexSet<T, S>;);

/// A newtype and the value inside it: a function on the newtype's constraint may take either.
pub struct Either<'a, Outer, Inner>(pub &'a Outer, pub &'a Inner);

/// The compiler infers `Which` from the function's parameter type. For a generic function it falls back on `i32`.
#[diagnostic::on_unimplemented(
    message = "the function must take a reference to the newtype or to the value inside it, not `&{T}`"
)]
pub trait Lend<'a, T: ?Sized, Which> {
    fn lend(self) -> &'a T;
}

impl<'a, Outer, Inner> Lend<'a, Outer, u8> for Either<'a, Outer, Inner> {
    fn lend(self) -> &'a Outer {
        self.0
    }
}

impl<'a, Outer, Inner> Lend<'a, Inner, i32> for Either<'a, Outer, Inner> {
    fn lend(self) -> &'a Inner {
        self.1
    }
}

impl<'a, Outer, Inner: Deref> Lend<'a, Inner::Target, u16> for Either<'a, Outer, Inner> {
    fn lend(self) -> &'a Inner::Target {
        self.1
    }
}

impl<'a, Outer, Inner: Deref<Target: Deref>> Lend<'a, <Inner::Target as Deref>::Target, u32>
    for Either<'a, Outer, Inner>
{
    fn lend(self) -> &'a <Inner::Target as Deref>::Target {
        self.1
    }
}

impl<'a, Outer, T, const N: usize> Lend<'a, [T], u64> for Either<'a, Outer, [T; N]> {
    fn lend(self) -> &'a [T] {
        self.1
    }
}

pub fn lend<'a, T: ?Sized, Which>(either: impl Lend<'a, T, Which>, _which: Which) -> &'a T {
    either.lend()
}
