//! `keys(via_str)`: a map whose keys travel as text.

use super::via::{Converted, FromText, Pairs, Via};
use crate::typed::impls::prelude::*;
use std::collections::{BTreeMap, HashMap};
use std::fmt::Display;
use std::hash::{BuildHasher, Hash};
use std::str::FromStr;

pub struct TextKeys;

/// The same, where `C` converts the map's values.
pub struct TextKeysAnd<C>(C);

/// The conversion applies to the type's keys, and at `Depth` in its values.
pub struct AtKeys<Depth>(Depth);

macro_rules! text_keys {
    ($([$($bounds:tt)*] $($map:ident)::+ $(, $hasher:ident)?;)*) => {$(
        #[diagnostic::do_not_recommend]
        impl<K: FromStr<Err: Display> + Display + $($bounds)*, V: BamlSchema $(, $hasher: BuildHasher + Default)?>
            Via<TextKeys, AtKeys<()>> for $($map)::+<K, V $(, $hasher)?>
        {
            type Read = $($map)::+<Converted<K, FromText>, V $(, $hasher)?>;

            fn from_read(read: Self::Read) -> Self {
                read.into_iter().map(|(key, value)| (key.0, value)).collect()
            }

            fn to_wire<'a>(&'a self) -> Box<dyn Reflect + 'a>
            where
                TextKeys: 'a,
            {
                Box::new(Pairs(self.iter().map(|(key, value)| (key.to_string(), value)).collect()))
            }
        }

        #[diagnostic::do_not_recommend]
        impl<C, D, K: FromStr<Err: Display> + Display + $($bounds)*, V: Via<C, D> $(, $hasher: BuildHasher + Default)?>
            Via<TextKeysAnd<C>, AtKeys<D>> for $($map)::+<K, V $(, $hasher)?>
        {
            type Read = $($map)::+<Converted<K, FromText>, V::Read $(, $hasher)?>;

            fn from_read(read: Self::Read) -> Self {
                read.into_iter().map(|(key, value)| (key.0, V::from_read(value))).collect()
            }

            fn to_wire<'a>(&'a self) -> Box<dyn Reflect + 'a>
            where
                TextKeysAnd<C>: 'a,
            {
                Box::new(Pairs(self.iter().map(|(key, value)| (key.to_string(), value.to_wire())).collect()))
            }
        }
    )*};
}

text_keys! {
    [Ord] BTreeMap;
    [Eq + Hash] HashMap, S;
}

#[cfg(feature = "indexmap")]
text_keys!([Eq + Hash] indexmap::IndexMap, S;);
