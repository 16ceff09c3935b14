//! `Option`, pointers and references.

use super::prelude::*;
use crate::json::plain::{self, Plain};
use std::borrow::Cow;
use std::marker::PhantomData;
use std::rc::Rc;
use std::sync::Arc;

impl<T: BamlSchema> BamlSchema for Option<T> {
    types!(of => Type::of(Shape::Optional(&of!(T))));
    const __IS_PLAIN: bool = true;
    type __Owned = Self;

    #[inline]
    fn __read(reader: &mut Reader<'_>, node: NodeId) -> Result<Self, Stop> {
        match reader.optional(node)? {
            Some(inner) => T::__read(reader, inner).map(Some),
            None => Ok(None),
        }
    }

    #[inline(always)]
    fn __read_plain(text: &str, at: usize) -> Plain<Self> {
        match plain::word(text, at, "null") {
            Some(end) => Some((None, end)),
            None => T::__read_plain(text, at).map(|(value, end)| (Some(value), end)),
        }
    }
}

impl<T: Reflect> Reflect for Option<T> {
    fn __view(&self) -> View<'_> {
        match self {
            Some(value) => value.__view(),
            None => View::Null,
        }
    }
}

macro_rules! pointers {
    ($($pointer:ty => |$reader:ident, $node:ident| $read:expr;)*) => {$(
        impl<T: BamlSchema + ?Sized> BamlSchema for $pointer {
            types!(of => of!(T).behind_pointer());
            type __Owned = Self;

            fn __read($reader: &mut Reader<'_>, $node: NodeId) -> Result<Self, Stop> {
                $read
            }
        }

        impl<T: Reflect + ?Sized> Reflect for $pointer {
            fn __view(&self) -> View<'_> {
                (**self).__view()
            }
        }
    )*};
}

pointers! {
    Box<T> => |reader, node| T::__Owned::__read(reader, node).map(Into::into);
    Rc<T> => |reader, node| Box::<T>::__read(reader, node).map(Rc::from);
    Arc<T> => |reader, node| Box::<T>::__read(reader, node).map(Arc::from);
    &T => |reader, _node| Err(reader.reference());
    &mut T => |reader, _node| Err(reader.reference());
}

impl<T: BamlSchema + ToOwned<Owned: BamlSchema> + ?Sized> BamlSchema for Cow<'_, T> {
    types!(of => of!(T).behind_pointer());
    type __Owned = Self;

    fn __read(reader: &mut Reader<'_>, node: NodeId) -> Result<Self, Stop> {
        T::Owned::__read(reader, node).map(Cow::Owned)
    }
}

impl<T: Reflect + ToOwned + ?Sized> Reflect for Cow<'_, T> {
    fn __view(&self) -> View<'_> {
        (**self).__view()
    }
}

/// Null, as it is to serde.
impl<T: ?Sized> BamlSchema for PhantomData<T> {
    const TYPE: Type = <()>::TYPE;
    type __Owned = Self;

    fn __read(reader: &mut Reader<'_>, node: NodeId) -> Result<Self, Stop> {
        reader.fill(node, &mut []).map(|()| PhantomData)
    }
}

impl<T: ?Sized> Reflect for PhantomData<T> {
    fn __view(&self) -> View<'_> {
        View::Null
    }
}
