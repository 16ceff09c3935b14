//! Tuples of up to twelve items.

use super::prelude::*;
use crate::view::{Fields, Part};

macro_rules! tuples {
    ([$($done:tt)*]) => {};
    ([$($done:tt)*] $next:tt $($rest:tt)*) => {
        tuple!($($done)* $next);
        tuples!([$($done)* $next] $($rest)*);
    };
}

macro_rules! tuple {
    ($(($index:tt $ty:ident))*) => {
        impl<$($ty: BamlSchema),*> BamlSchema for ($($ty,)*) {
            types!(of => Type::of(Shape::Tuple(&[$(of!($ty)),*])));
            type __Owned = Self;

            fn __read(reader: &mut Reader<'_>, node: NodeId) -> Result<Self, Stop> {
                let mut slots = ($(None::<$ty>,)*);
                reader.fill(node, &mut [$(&mut slots.$index),*])?;
                Ok(($(slots.$index.ok_or(Stop)?,)*))
            }
        }

        impl<$($ty: Reflect),*> Reflect for ($($ty,)*) {
            fn __view(&self) -> View<'_> {
                View::Tuple(self, [$($index),*].len())
            }
        }

        impl<$($ty: Reflect),*> Fields for ($($ty,)*) {
            fn field(&self, index: usize) -> Part<'_> {
                match index {
                    $($index => Part::Place(&self.$index),)*
                    _ => Part::Unreadable,
                }
            }
        }
    };
}

tuples!([] (0 A) (1 B) (2 C) (3 D) (4 E) (5 F) (6 G) (7 H) (8 I) (9 J) (10 K) (11 L));
