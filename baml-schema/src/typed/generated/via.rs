//! `via` and `via_str`: a Rust value that travels as another type.

use crate::error::IssueKind;
use crate::typed::impls::patch::Patch;
use crate::typed::impls::prelude::*;
use crate::typed::impls::validated::Validated;
use crate::view::{Unavailable, Untyped};
use crate::wording;
use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, VecDeque};
use std::fmt::Display;
use std::hash::{BuildHasher, Hash, Hasher};
use std::marker::PhantomData;
use std::str::FromStr;

/// A way between `T` and its wire type.
#[diagnostic::on_unimplemented(
    message = "`{T}` cannot be converted to and from its wire type",
    note = "`via = Wire` needs `{T}: TryFrom<Wire>` with an error that implements `Display`, and `Wire: From<&{T}>`",
    note = "`via_str` needs `{T}: FromStr + Display`, with an error that implements `Display`"
)]
pub trait Conversion<T> {
    type Wire: BamlSchema;

    fn decode(wire: Self::Wire) -> Result<T, String>;

    /// A value that shows as a `Wire` does.
    fn encode<'a>(value: &'a T) -> Box<dyn Reflect + 'a>
    where
        Self: 'a;
}

/// `#[baml(via = W)]`
pub struct Through<W>(W);

/// `#[serde(try_from = "W", into = "W")]`
pub struct Cloned<W>(W);

/// `#[baml(via_str)]`
pub struct FromText;

#[diagnostic::do_not_recommend]
impl<T: TryFrom<W, Error: Display>, W: BamlSchema + for<'a> From<&'a T>> Conversion<T> for Through<W> {
    type Wire = W;

    fn decode(wire: W) -> Result<T, String> {
        T::try_from(wire).map_err(|error| error.to_string())
    }

    fn encode<'a>(value: &'a T) -> Box<dyn Reflect + 'a>
    where
        Self: 'a,
    {
        Box::new(W::from(value))
    }
}

#[diagnostic::do_not_recommend]
impl<T: TryFrom<W, Error: Display> + Into<W> + Clone, W: BamlSchema> Conversion<T> for Cloned<W> {
    type Wire = W;

    fn decode(wire: W) -> Result<T, String> {
        T::try_from(wire).map_err(|error| error.to_string())
    }

    fn encode<'a>(value: &'a T) -> Box<dyn Reflect + 'a>
    where
        Self: 'a,
    {
        Box::new(Into::<W>::into(value.clone()))
    }
}

#[diagnostic::do_not_recommend]
impl<T: FromStr<Err: Display> + Display> Conversion<T> for FromText {
    type Wire = String;

    fn decode(wire: String) -> Result<T, String> {
        wire.parse().map_err(|error: T::Err| format!("{error} (found {})", wording::quoted(&wire)))
    }

    fn encode<'a>(value: &'a T) -> Box<dyn Reflect + 'a>
    where
        Self: 'a,
    {
        Box::new(value.to_string())
    }
}

/// The `required` of schemars, validator and garde, on an `Option`.
pub struct Present;

#[diagnostic::do_not_recommend]
impl<T: BamlSchema> Conversion<Option<T>> for Present {
    type Wire = T;

    fn decode(wire: T) -> Result<Option<T>, String> {
        Ok(Some(wire))
    }

    fn encode<'a>(value: &'a Option<T>) -> Box<dyn Reflect + 'a>
    where
        Self: 'a,
    {
        value.as_ref().map_or(Box::new(Untyped::Unavailable(Unavailable::Required)), |value| Box::new(value))
    }
}

/// A `T` that implements the trait by way of `C`.
pub struct Converted<T, C>(pub(super) T, PhantomData<C>);

impl<T, C: Conversion<T>> BamlSchema for Converted<T, C> {
    types!(of => Type::of(Shape::Converted(&of!(C::Wire))));
    type __Owned = Self;

    fn __read(reader: &mut Reader<'_>, node: NodeId) -> Result<Self, Stop> {
        let mut wire = None;
        let at = reader.wire_value(node, &mut wire)?;
        Self::convert(reader, node, at, &mut wire)
    }
}

impl<T, C: Conversion<T>> Converted<T, C> {
    fn convert(reader: &mut Reader<'_>, node: NodeId, at: usize, wire: &mut Option<C::Wire>) -> Result<Self, Stop> {
        let wire = wire.take().ok_or(Stop)?;
        let copy = reader.copy_wire(node, at, &wire);
        let value =
            C::decode(wire).map_err(|reason| reader.problem(at, IssueKind::Other, || wording::reason(&reason)))?;
        let value = Converted(value, PhantomData);
        if let Some(copy) = copy {
            reader.keep_wire(node, at, copy, &value);
        }
        Ok(value)
    }
}

impl<T, C: Conversion<T>> Reflect for Converted<T, C> {
    fn __view(&self) -> View<'_> {
        View::Temporary(C::encode(&self.0))
    }
}

impl<T: PartialEq, C> PartialEq for Converted<T, C> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T: Eq, C> Eq for Converted<T, C> {}

impl<T: Ord, C> PartialOrd for Converted<T, C> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<T: Ord, C> Ord for Converted<T, C> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.cmp(&other.0)
    }
}

impl<T: Hash, C> Hash for Converted<T, C> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

/// A type to which, or to whose items, `C` applies. The compiler infers `Depth`, which says where.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be converted to and from its wire type",
    label = "no conversion applies to this type, or to its items",
    note = "`via = Wire` needs `T: TryFrom<Wire>` with an error that implements `Display`, `Wire: From<&T>` and `Wire: BamlSchema`",
    note = "`via_str` needs `T: FromStr + Display`, with an error that implements `Display`",
    note = "`keys(via_str)` needs a map with such keys"
)]
pub trait Via<C, Depth>: Sized {
    /// The same, with `Converted` around the values that `C` applies to.
    type Read: BamlSchema;

    fn from_read(read: Self::Read) -> Self;

    fn to_wire<'a>(&'a self) -> Box<dyn Reflect + 'a>
    where
        C: 'a;

    fn part<'a>(&'a self) -> View<'a>
    where
        C: 'a,
    {
        View::Temporary(self.to_wire())
    }

    /// For a field of a packed struct, which cannot be borrowed.
    fn copied<'a>(&self) -> View<'a>
    where
        Self: Copy + 'a,
        C: 'a,
        Depth: 'a,
    {
        View::Temporary(Box::new(Copied::<Self, C, Depth>(*self, PhantomData)))
    }
}

struct Copied<T, C, Depth>(T, PhantomData<(C, Depth)>);

impl<T: Via<C, Depth>, C, Depth> Reflect for Copied<T, C, Depth> {
    fn __view(&self) -> View<'_> {
        View::Temporary(self.0.to_wire())
    }
}

/// The conversion applies to the type itself.
pub struct Whole;

/// It applies at `Depth` in the type's items.
pub struct Inside<Depth>(Depth);

#[diagnostic::do_not_recommend]
impl<T, C: Conversion<T>> Via<C, Whole> for T {
    type Read = Converted<T, C>;

    fn from_read(read: Self::Read) -> T {
        read.0
    }

    fn to_wire<'a>(&'a self) -> Box<dyn Reflect + 'a>
    where
        C: 'a,
    {
        C::encode(self)
    }
}

/// A conversion that goes on into a map's values. That of keys stops at the outermost map.
pub trait ForValues {}

impl<W> ForValues for Through<W> {}
impl ForValues for FromText {}

/// Lets a conversion reach the `T` inside each container.
macro_rules! reach {
    ($([$($generics:tt)*] $container:ty => $read:ty $(where [$($bounds:tt)*])?, |$decoded:ident| $from:expr, |$this:ident| $to:expr;)*) => {$(
        #[diagnostic::do_not_recommend]
        impl<C, D, T: Via<C, D>, $($generics)*> Via<C, Inside<D>> for $container
        $(where $($bounds)*)?
        {
            type Read = $read;

            fn from_read($decoded: Self::Read) -> Self {
                $from
            }

            fn to_wire<'a>(&'a self) -> Box<dyn Reflect + 'a>
            where
                C: 'a,
            {
                let $this = self;
                Box::new($to)
            }
        }
    )*};
}

reach! {
    [] Option<T> => Option<T::Read>, |read| read.map(T::from_read), |this| this.as_ref().map(T::to_wire);
    [] Patch<T> => Patch<T::Read>, |read| read.map(T::from_read), |this| this.as_ref().map(T::to_wire);
    [] Box<T> => Box<T::Read>, |read| Box::new(T::from_read(*read)), |this| T::to_wire(this);
    [] Validated<T> => Validated<T::Read>,
        |read| Validated { value: T::from_read(read.value), failed_constraints: read.failed_constraints },
        |this| T::to_wire(this);
    [const N: usize] [T; N] => [T::Read; N], |read| read.map(T::from_read), |this| wire_items(this);
    [] Vec<T> => Vec<T::Read>, |read| read_items::<C, D, T, _>(read), |this| wire_items(this);
    [] Box<[T]> => Vec<T::Read>, |read| read_items::<C, D, T, _>(read), |this| wire_items(this);
    [] VecDeque<T> => Vec<T::Read>, |read| read_items::<C, D, T, _>(read), |this| wire_items(this);
    [] BTreeSet<T> => BTreeSet<T::Read> where [T: Ord, T::Read: Ord], |read| read_items::<C, D, T, _>(read), |this| wire_items(this);
    [S: BuildHasher + Default] HashSet<T, S> => HashSet<T::Read, S> where [T: Eq + Hash, T::Read: Eq + Hash],
        |read| read_items::<C, D, T, _>(read), |this| wire_items(this);
    [K: BamlSchema + Ord] BTreeMap<K, T> => BTreeMap<K, T::Read> where [C: ForValues], |read| read_values::<C, D, K, T, _>(read), |this| wire_values(this);
    [K: BamlSchema + Eq + Hash, S: BuildHasher + Default] HashMap<K, T, S> => HashMap<K, T::Read, S> where [C: ForValues],
        |read| read_values::<C, D, K, T, _>(read), |this| wire_values(this);
}

#[cfg(feature = "indexmap")]
reach! {
    [S: BuildHasher + Default] indexmap::IndexSet<T, S> => indexmap::IndexSet<T::Read, S> where [T: Eq + Hash, T::Read: Eq + Hash],
        |read| read_items::<C, D, T, _>(read), |this| wire_items(this);
    [K: BamlSchema + Eq + Hash, S: BuildHasher + Default] indexmap::IndexMap<K, T, S> => indexmap::IndexMap<K, T::Read, S> where [C: ForValues],
        |read| read_values::<C, D, K, T, _>(read), |this| wire_values(this);
}

fn read_items<C, D, T: Via<C, D>, L: FromIterator<T>>(read: impl IntoIterator<Item = T::Read>) -> L {
    read.into_iter().map(T::from_read).collect()
}

fn read_values<C, D, K, T: Via<C, D>, M: FromIterator<(K, T)>>(read: impl IntoIterator<Item = (K, T::Read)>) -> M {
    read.into_iter().map(|(key, value)| (key, T::from_read(value))).collect()
}

fn wire_items<'a, C: 'a, D, T: Via<C, D> + 'a>(items: impl IntoIterator<Item = &'a T>) -> Vec<Box<dyn Reflect + 'a>> {
    items.into_iter().map(T::to_wire).collect()
}

fn wire_values<'a, C: 'a, D, K, T: Via<C, D> + 'a>(
    entries: impl IntoIterator<Item = (&'a K, &'a T)>,
) -> Pairs<&'a K, Box<dyn Reflect + 'a>> {
    Pairs(entries.into_iter().map(|(key, value)| (key, value.to_wire())).collect())
}

/// A map's entries, borrowed or converted.
pub(super) struct Pairs<K, V>(pub Vec<(K, V)>);

impl<K, V> Pairs<K, V> {
    fn iter(&self) -> std::slice::Iter<'_, (K, V)> {
        self.0.iter()
    }
}

map_view!([K: Reflect, V: Reflect] Pairs<K, V>;);
