//! A table that most documents never need.

use std::collections::BTreeMap;

/// An empty `BTreeMap` is slow enough to drop that a few of them show in the time of a short document.
pub(crate) struct Sparse<K, V>(Option<BTreeMap<K, V>>);

impl<K, V> Default for Sparse<K, V> {
    #[inline]
    fn default() -> Self {
        Sparse(None)
    }
}

impl<K: Ord, V> Sparse<K, V> {
    pub fn get(&self, key: &K) -> Option<&V> {
        self.0.as_ref()?.get(key)
    }

    pub fn insert(&mut self, key: K, value: V) {
        self.0.get_or_insert_default().insert(key, value);
    }

    pub fn get_or_insert_with(&mut self, key: K, make: impl FnOnce() -> V) -> &V {
        self.0.get_or_insert_default().entry(key).or_insert_with(make)
    }
}
