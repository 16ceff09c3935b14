//! Tuples of up to twelve items.

use super::prelude::*;
use crate::view::Items;
use std::ops::ControlFlow;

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
                View::List(self)
            }
        }

        impl<$($ty: Reflect),*> Items for ($($ty,)*) {
            fn len(&self) -> usize {
                [$($index),*].len()
            }

            fn visit<'a>(&'a self, visit: &mut dyn FnMut(View<'a>) -> ControlFlow<()>) -> ControlFlow<()> {
                (0..).map_while(|index| self.get(index)).try_for_each(visit)
            }

            fn get(&self, index: usize) -> Option<View<'_>> {
                match index {
                    $($index => Some(self.$index.__view()),)*
                    _ => None,
                }
            }
        }
    };
}

tuples!([] (0 A) (1 B) (2 C) (3 D) (4 E) (5 F) (6 G) (7 H) (8 I) (9 J) (10 K) (11 L));
