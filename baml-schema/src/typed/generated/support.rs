//! Helpers for generated code.

use crate::read::Slot;
use crate::scalar::Opaque;
use crate::source::derived::types::Definition;
use crate::typed::impls::prelude::*;
use std::marker::PhantomData;

/// Holds a declaration's definition where `Self` and its lifetimes are in scope.
pub trait Declare {
    const DEFINITION: Definition;
}

/// The same for a generic declaration as another's field has it.
pub trait Generic: Declare {
    const INNER: Definition;

    fn definition() -> &'static Definition {
        &Self::DEFINITION
    }
}

/// Stands for a type parameter while a generic declaration is checked. It meets the common bounds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Parameter;

impl BamlSchema for Parameter {
    const TYPE: Type = Type::of(Shape::Parameter);
    type __Owned = Self;

    fn __read(_: &mut Reader<'_>, _: NodeId) -> Result<Self, Stop> {
        Err(Stop)
    }
}

impl Reflect for Parameter {
    fn __view(&self) -> View<'_> {
        View::Null
    }
}

/// The slot of a field that is never read.
pub struct Unread;

impl Slot for Unread {
    fn read(&mut self, _: &mut Reader<'_>, _: NodeId) -> Result<(), Stop> {
        Err(Stop)
    }

    fn value(&self) -> Option<&dyn Reflect> {
        None
    }
}

/// Asks whether a skipped field's type implements the trait. An inherent item wins over
/// [`Unprobed`]'s, but only where its bounds hold.
pub struct Probe<T: ?Sized>(PhantomData<T>);

impl<T: BamlSchema> Probe<T> {
    pub const TYPE: Type = T::TYPE;
    pub const __INNER: Type = T::__INNER;
    pub const __INNERMOST: Type = T::__INNERMOST;

    pub fn __slot(slot: &mut Option<T>) -> &mut dyn Slot {
        slot
    }

    pub fn __part(value: &T) -> View<'_> {
        value.__view()
    }

    pub fn __copied<'a>(value: T) -> View<'a>
    where
        T: 'a,
    {
        copied(value)
    }
}

/// The same for a field that needs the trait. The reader reports one without it, while the
/// definition still compiles, so that the checks of the other fields run as well.
pub struct Required<T: ?Sized>(PhantomData<T>);

impl<T: BamlSchema> Required<T> {
    pub const TYPE: Type = T::TYPE;
    pub const __INNER: Type = T::__INNER;
    pub const __INNERMOST: Type = T::__INNERMOST;
}

pub trait Unprobed<T> {
    const TYPE: Type;
    const __INNER: Type = Self::TYPE;
    const __INNERMOST: Type = Self::TYPE;

    fn __slot(_: &mut Option<T>) -> &mut dyn Slot {
        // A box of nothing allocates nothing.
        Box::leak(Box::new(Unread))
    }

    fn __part(_: &T) -> View<'_> {
        View::FORMLESS
    }

    fn __copied<'a>(_: T) -> View<'a> {
        View::FORMLESS
    }
}

impl<T> Unprobed<T> for Probe<T> {
    const TYPE: Type = Type::of(Shape::Opaque(Opaque::Unknown));
}

impl<T> Unprobed<T> for Required<T> {
    const TYPE: Type = Parameter::TYPE;
}

#[diagnostic::on_unimplemented(
    message = "a type that skips this field has no JSON form: `{Self}` has no `Default` to fill it with",
    label = "skipped, with nothing to fill it",
    note = "implement `Default`, make the field an `Option`, or give a value with `#[baml(default = ..)]`"
)]
pub trait SkippedDefault {
    fn get() -> Self;
}

#[diagnostic::do_not_recommend]
impl<T: Default> SkippedDefault for T {
    #[inline]
    fn get() -> T {
        T::default()
    }
}

/// A field of a packed struct, which cannot be borrowed.
pub fn copied<'a, T: BamlSchema + 'a>(value: T) -> View<'a> {
    View::Temporary(Box::new(value))
}

/// Makes a value from its slots. Without optimization, this keeps the temporaries off the stack while its fields are read.
#[inline]
pub fn build<T>(from_slots: impl FnOnce() -> Result<T, Stop>) -> Result<T, Stop> {
    from_slots()
}

/// Fills a hole in the impl that accompanies a compile error, so that the error stands alone.
pub fn unbuilt<T>() -> T {
    unreachable!("this code belongs to a derive that failed")
}
