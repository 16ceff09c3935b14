//! The Rust values in attributes: examples, defaults, and the constants that expressions read.

use crate::source::derived::types::Type;
use crate::typed::impls::patch::Patch;
use crate::typed::impls::validated::Validated;
use crate::typed::schema_trait::BamlSchema;
use crate::view::ShowView;
use std::marker::PhantomData;

/// What is given becomes the value.
pub struct Itself;

/// It becomes the value inside an `Option` or the like.
pub struct Wrapped;

/// A type that `example = value` can be one of. The compiler infers `Which`.
#[diagnostic::on_unimplemented(
    message = "an example must be a value of `{Self}`, and this is a `{Given}`",
    label = "of another type"
)]
pub trait Example<Given, Which> {
    fn from_example(given: Given) -> Self;
}

/// The same for a string in `example` or `default`.
#[diagnostic::on_unimplemented(
    message = "a string in `default` or `example` is the value itself, and `{Self}` cannot be made from one",
    label = "not made from a string",
    note = "write an expression without quotes, such as `5` or `make_one()`"
)]
pub trait TextValue<'t, Which> {
    fn from_text(text: &'t str) -> Self;
}

#[diagnostic::do_not_recommend]
impl<T> Example<T, Itself> for T {
    fn from_example(given: T) -> T {
        given
    }
}

#[diagnostic::do_not_recommend]
impl<'t, T> TextValue<'t, Itself> for T
where
    &'t str: Into<T>,
{
    fn from_text(text: &'t str) -> T {
        text.into()
    }
}

macro_rules! wrapped {
    (text $($wrapper:ty: $wrap:expr;)*) => {$(
        #[diagnostic::do_not_recommend]
        impl<T: for<'a> From<&'a str>> TextValue<'static, Wrapped> for $wrapper {
            fn from_text(text: &'static str) -> Self {
                $wrap(text.into())
            }
        }
    )*};
    ($($wrapper:ty: $wrap:expr;)*) => {$(
        #[diagnostic::do_not_recommend]
        impl<T> Example<T, Wrapped> for $wrapper {
            fn from_example(given: T) -> Self {
                $wrap(given)
            }
        }
    )*};
}

wrapped!(Option<T>: Some; Patch<T>: Patch::Set; Validated<T>: Validated::from;);
wrapped!(text Option<T>: Some; Patch<T>: Patch::Set;);

/// Stands for a constant in the closure given to [`type_of`], which is never run.
pub fn marker<T: ?Sized>(_constant: &T) -> PhantomData<T> {
    PhantomData
}

pub const fn type_of<T: BamlSchema + ?Sized>(_marker: fn() -> PhantomData<T>) -> Type {
    T::__INNERMOST
}

pub fn show<T: BamlSchema + ?Sized>(constant: &T, show: ShowView<'_>) {
    show(constant.__view());
}
