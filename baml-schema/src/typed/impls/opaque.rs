//! Types with no JSON form, or no values. They have a reflection type so that a union can drop them.

use super::prelude::*;
use crate::scalar::Opaque;
use crate::view::Unavailable;
use std::convert::Infallible;
use std::pin::Pin;

/// `$owned` is `Self`, or [`Nothing`] for an unsized type.
macro_rules! formless {
    ([$($generics:ident)*] $ty:ty, $shape:expr, $owned:ty $(, $read:item)?) => {
        #[diagnostic::do_not_recommend]
        impl<$($generics),*> BamlSchema for $ty {
            const TYPE: Type = Type::of($shape);
            type __Owned = $owned;
            $($read)?
        }

        impl<$($generics),*> Reflect for $ty {
            fn __view(&self) -> View<'_> {
                View::Unavailable(Unavailable::NoJsonForm)
            }
        }
    };
    ([$($generics:ident)*] $ty:ty, $shape:expr) => {
        formless!([$($generics)*] $ty, $shape, Self, fn __read(reader: &mut Reader<'_>, node: NodeId) -> Result<Self, Stop> {
            Err(reader.mismatch(node))
        });
    };
}

/// What is decoded to make a boxed closure or future.
pub enum Nothing {}

macro_rules! trait_objects {
    ([$($generics:ident)*] $opaque:ident: $($bound:tt)*) => {
        trait_objects!(@one [$($generics)*] $opaque, dyn $($bound)* + '_);
        trait_objects!(@one [$($generics)*] $opaque, dyn $($bound)* + Send + '_);
        trait_objects!(@one [$($generics)*] $opaque, dyn $($bound)* + Send + Sync + '_);
    };
    (@one [$($generics:ident)*] $opaque:ident, $ty:ty) => {
        formless!([$($generics)*] $ty, Shape::Opaque(Opaque::$opaque), Nothing);

        impl<$($generics),*> From<Nothing> for Box<$ty> {
            fn from(nothing: Nothing) -> Self {
                match nothing {}
            }
        }
    };
}

macro_rules! functions {
    ($([$($generics:ident)*] ($($argument:ty),*);)*) => {$(
        formless!([$($generics)* R] fn($($argument),*) -> R, Shape::Opaque(Opaque::Function));
        trait_objects!([$($generics)* R] Function: Fn($($argument),*) -> R);
        trait_objects!([$($generics)* R] Function: FnMut($($argument),*) -> R);
        trait_objects!([$($generics)* R] Function: FnOnce($($argument),*) -> R);
    )*};
}

functions! {
    [] ();
    [A] (A);
    [A B] (A, B);
    [A B C] (A, B, C);
    [A B C D] (A, B, C, D);
}

trait_objects!([T] Future: Future<Output = T>);
formless!([] Type, Shape::Opaque(Opaque::Type));
formless!([] Infallible, Shape::Never);
formless!([] Nothing, Shape::Never);

impl<T: BamlSchema + ?Sized> BamlSchema for Pin<Box<T>> {
    types!(of => of!(Box<T>));
    type __Owned = Self;

    fn __read(reader: &mut Reader<'_>, node: NodeId) -> Result<Self, Stop> {
        Box::<T>::__read(reader, node).map(Box::into_pin)
    }
}

impl<T: Reflect + ?Sized> Reflect for Pin<Box<T>> {
    fn __view(&self) -> View<'_> {
        (**self).__view()
    }
}
