//! The random types whose schemas are compared with BAML's engine.

#![allow(clippy::vec_box, reason = "the types are generated")]

macro_rules! cases {
    ($($id:literal => $ty:ty,)*) => {
        pub fn for_each_type(visitor: &mut impl super::zoo::Visitor) {
            $(visitor.visit::<$ty>($id);)*
        }
    };
}

include!("../../../integration/cases/schemas.rs");
