//! Values as the encoder and the constraints see them, without their Rust types.

use crate::scalar::Text;
use crate::source::derived::definition::{Definition, Variant};
use std::ops::ControlFlow;

/// A value that can show its outermost layer.
#[diagnostic::on_unimplemented(message = "`{Self}` has no JSON form: it does not implement `BamlSchema`")]
pub trait Reflect {
    /// Named so that it never clashes with a user's method, where `T: BamlSchema` brings it into scope.
    fn __view(&self) -> View<'_>;
}

impl dyn Reflect + '_ {
    #[inline]
    pub(crate) fn view(&self) -> View<'_> {
        self.__view()
    }
}

/// `Some`, pointers and `Validated` have no layer of their own.
pub enum View<'a> {
    Null,
    Bool(bool),
    Int(i64),
    UInt(u64),
    Float(f64),
    Float32(f32),
    Str(&'a str),
    List(&'a dyn Items),
    Map(&'a dyn Entries),
    Tuple(&'a dyn Fields, usize),
    Record(Record<'a>),
    /// The decimal digits of a bigint.
    Digits(String),
    Text(String, &'static Text),
    /// A value that exists only for the view: a conversion's result, or a cell's guard.
    Temporary(Box<dyn Reflect + 'a>),
    Unavailable(Unavailable),
}

impl View<'_> {
    /// The same view again, past any temporary.
    #[inline]
    pub(crate) fn again(&self) -> View<'_> {
        match *self {
            View::Null => View::Null,
            View::Bool(value) => View::Bool(value),
            View::Int(value) => View::Int(value),
            View::UInt(value) => View::UInt(value),
            View::Float(value) => View::Float(value),
            View::Float32(value) => View::Float32(value),
            View::Str(text) => View::Str(text),
            View::List(items) => View::List(items),
            View::Map(entries) => View::Map(entries),
            View::Tuple(fields, length) => View::Tuple(fields, length),
            View::Record(record) => View::Record(record),
            View::Digits(ref digits) => View::Digits(digits.clone()),
            View::Text(ref text, kind) => View::Text(text.clone(), kind),
            View::Temporary(ref value) => value.view(),
            View::Unavailable(why) => View::Unavailable(why),
        }
    }

    /// The parts of a struct, a variant or a tuple.
    #[inline]
    pub(crate) fn fields(&self) -> Option<&dyn Fields> {
        match *self {
            View::Record(Record { fields, .. }) | View::Tuple(fields, _) => Some(fields),
            _ => None,
        }
    }
}

/// Why a value cannot be shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unavailable {
    NoJsonForm,
    /// It holds itself.
    Cycle,
    Because(&'static str),
}

impl Unavailable {
    pub(crate) fn reason(self) -> &'static str {
        match self {
            Unavailable::NoJsonForm => "the value has no JSON form",
            Unavailable::Cycle => "the value contains itself",
            Unavailable::Because(reason) => reason,
        }
    }
}

/// A value of a struct or enum.
#[derive(Clone, Copy)]
pub struct Record<'a> {
    pub fields: &'a dyn Fields,
    pub definition: &'static Definition,
    pub variant: usize,
}

impl Record<'_> {
    pub(crate) fn variant(&self) -> &'static Variant {
        &self.definition.variants()[self.variant]
    }
}

/// Calls the Rust functions of one constraint, for one value of `this`.
pub type Caller<'a> = Box<dyn Fn(&mut crate::source::derived::rule::Call<'_>) -> Option<()> + 'a>;

pub type ShowPart<'a> = &'a mut dyn FnMut(Part<'_>);

pub trait Fields {
    /// The field at this index in the variant that the value holds.
    fn field(&self, index: usize) -> Part<'_>;

    /// What `skip_serializing_if` says of the field.
    fn omits(&self, _index: usize) -> bool {
        false
    }

    /// Shows the default of a field that has `skip_serializing_if`.
    fn show_default(&self, _index: usize, _show: ShowPart<'_>) {}

    /// Whether the field got its default in the document that is being decoded.
    fn is_defaulted(&self, _index: usize) -> bool {
        false
    }

    /// Whether each constrained field of a struct is within the `bounds` at its index, or else `passes`.
    fn is_within(
        &self,
        _bounds: &[crate::source::derived::rule::Bounds],
        _passes: crate::source::derived::rule::Passes<'_>,
    ) -> bool {
        false
    }

    /// Adds one caller for each value that the numbered constraint applies to, in viewing order.
    fn callers<'a>(&'a self, _rule: usize, _callers: &mut Vec<Caller<'a>>) {}
}

/// A field, before it is viewed.
pub enum Part<'a> {
    Place(&'a dyn Reflect),
    Temporary(Box<dyn Reflect + 'a>),
    Unreadable,
}

impl<'a> Part<'a> {
    #[inline]
    pub(crate) fn view(self) -> View<'a> {
        match self {
            Part::Place(place) => place.view(),
            Part::Temporary(value) => View::Temporary(value),
            Part::Unreadable => View::Unavailable(Unavailable::NoJsonForm),
        }
    }
}

pub trait Items {
    fn len(&self) -> usize;

    fn visit<'a>(&'a self, visit: &mut dyn FnMut(View<'a>) -> ControlFlow<()>) -> ControlFlow<()>;

    fn get(&self, index: usize) -> Option<View<'_>>;
}

pub trait Entries {
    fn len(&self) -> usize;

    fn visit<'a>(&'a self, visit: &mut dyn FnMut(View<'a>, View<'a>) -> ControlFlow<()>) -> ControlFlow<()>;
}
