//! A value's outermost layer, and the traits through which its parts are reached.

use crate::naming::Naming;
use crate::scalar::{Constant, Meaning};
use std::ops::ControlFlow;
use std::sync::Arc;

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
// A tag of its own is quicker to match on than one that is folded into a field.
#[repr(u8)]
pub enum View<'a> {
    Null,
    /// A field that has no value and is left out, which a constraint sees as none.
    Absent,
    Bool(bool),
    Int(i64),
    UInt(u64),
    Float(f64),
    Float32(f32),
    Str(&'a str),
    /// A scalar that must be spelt out, such as a date or a bigint.
    Text(&'a dyn Spelling),
    /// A list, a set or a tuple.
    List(&'a dyn Items),
    Map(&'a dyn Entries),
    Record(Record<'a>),
    /// A value that exists only for the view: a conversion's result, or a cell's guard.
    Temporary(Box<dyn Reflect + 'a>),
    Unavailable(Unavailable),
}

impl View<'_> {
    pub const FORMLESS: Self = View::Unavailable(Unavailable::NoJsonForm);

    pub(crate) fn is_absent(&self) -> bool {
        if let View::Temporary(value) = self { value.view().is_absent() } else { matches!(self, View::Absent) }
    }

    /// The same view again, past a temporary.
    #[inline]
    pub(crate) fn again(&self) -> View<'_> {
        match *self {
            View::Null => View::Null,
            View::Absent => View::Absent,
            View::Bool(value) => View::Bool(value),
            View::Int(value) => View::Int(value),
            View::UInt(value) => View::UInt(value),
            View::Float(value) => View::Float(value),
            View::Float32(value) => View::Float32(value),
            View::Str(text) => View::Str(text),
            View::Text(text) => View::Text(text),
            View::List(items) => View::List(items),
            View::Map(entries) => View::Map(entries),
            View::Record(record) => View::Record(record),
            View::Temporary(ref value) => value.view(),
            View::Unavailable(why) => View::Unavailable(why),
        }
    }
}

/// Why a value cannot be shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unavailable {
    NoJsonForm,
    /// It holds itself.
    Cycle,
    /// It is `None`, where another crate's `required` asks for a value.
    Required,
    Because(&'static str),
}

impl Unavailable {
    pub(crate) fn reason(self) -> &'static str {
        match self {
            Unavailable::NoJsonForm => "the value has no JSON form",
            Unavailable::Cycle => "the value contains itself",
            Unavailable::Required => "a value is required here, and there is none",
            Unavailable::Because(reason) => reason,
        }
    }
}

pub trait Spelling {
    fn spelling(&self) -> String;

    fn meaning(&self) -> Meaning;
}

pub trait Items {
    fn len(&self) -> usize;

    fn visit<'a>(&'a self, visit: &mut dyn FnMut(View<'a>) -> ControlFlow<()>) -> ControlFlow<()>;

    fn get(&self, index: usize) -> Option<View<'_>>;

    /// Writes each item with a comma after it, in a loop that knows their type. It gives up at one that is no scalar.
    fn write_scalars(&self, _out: &mut String) -> bool {
        false
    }
}

/// What a visitor gives back.
#[inline]
pub(crate) fn go_on_if(condition: bool) -> ControlFlow<()> {
    if condition { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
}

/// A value as the only part of the envelope that a dialect put around it.
pub(crate) struct Enveloped<'a>(pub &'a dyn Reflect);

impl Items for Enveloped<'_> {
    fn len(&self) -> usize {
        1
    }

    fn visit<'a>(&'a self, visit: &mut dyn FnMut(View<'a>) -> ControlFlow<()>) -> ControlFlow<()> {
        visit(self.0.view())
    }

    fn get(&self, index: usize) -> Option<View<'_>> {
        (index == 0).then(|| self.0.view())
    }
}

pub trait Entries {
    fn len(&self) -> usize;

    fn visit<'a>(&'a self, visit: &mut dyn FnMut(View<'a>, View<'a>) -> ControlFlow<()>) -> ControlFlow<()>;
}

/// A value of a struct or enum.
#[derive(Clone, Copy)]
pub struct Record<'a> {
    pub(crate) fields: &'a dyn Fields,
    pub(crate) variant: usize,
    pub(crate) category: Category,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Category {
    /// A struct with named fields.
    Struct,
    /// A struct of `secs` and `nanos`, by which constraints order it.
    Duration,
    /// Any other struct. Constraints see its [`Content`] in its place.
    Wrapper,
    Enum,
}

pub trait Fields {
    fn declaration(&self) -> &dyn Declaration;

    /// The field at this index in the variant that the value holds.
    fn field(&self, index: usize) -> View<'_>;

    /// What `skip_serializing_if` says of the field.
    fn omits(&self, _index: usize) -> bool {
        false
    }

    /// Shows the default of a field that has `skip_serializing_if`.
    fn show_default(&self, _index: usize, _show: ShowView<'_>) {}

    /// Whether the field got its default in the document that is being decoded.
    fn is_defaulted(&self, _index: usize) -> bool {
        false
    }

    /// The members that no field takes, where its class keeps those.
    fn others(&self) -> &[(String, serde_json::Value)] {
        &[]
    }

    /// Adds one caller for each value that the numbered constraint applies to, in viewing order.
    fn callers<'a>(&'a self, _rule: usize, _callers: &mut Vec<Caller<'a>>) {}
}

pub type ShowView<'a> = &'a mut dyn FnMut(View<'_>);

/// Shows the examples and the default that a declaration gives as Rust values.
pub type Samples = fn(&mut dyn FnMut(Sample, View<'_>));

#[derive(Clone, Copy)]
pub enum Sample {
    Example,
    /// One that `show_default` asks for.
    Default,
    LiteralDefault,
    /// A default that is written as this name. It is shown if that is a variant's.
    DefaultNamed(&'static str),
}

/// The names in a record's type. A constraint needs them for a value that no graph describes, such as a ref's.
pub trait Declaration: Send + Sync {
    fn name(&self) -> &str;

    /// Its Rust name, or else its name on the wire.
    fn variant_name(&self, variant: usize, naming: Option<Naming>) -> &str;

    fn content(&self, variant: usize) -> Content;

    fn field_count(&self, variant: usize) -> usize;

    fn field_name(&self, variant: usize, index: usize) -> &str;

    /// The same, for a copy of the value to keep.
    fn shared(&self) -> Arc<dyn Declaration>;
}

/// What a struct or a variant holds.
pub enum Content {
    Nothing,
    Constant(Constant),
    /// Only the field at this index, as a newtype does.
    Field(usize),
    NumberedFields,
    NamedFields,
}

/// Calls the Rust functions of one constraint, for one value of `this`.
pub type Caller<'a> = Box<CallFunctions<'a>>;

pub type CallFunctions<'a> = dyn Fn(&mut Call<'_>) -> Option<()> + 'a;

/// One call to a Rust function: generated code takes its arguments from here, and hands the result back.
pub struct Call<'a> {
    /// Which of the constraint's calls this is.
    pub number: usize,
    /// The computed ones.
    pub(crate) arguments: &'a [CallArgument<'a>],
    pub(crate) answer: &'a mut dyn FnMut(CallResult<'_>),
}

pub enum CallArgument<'a> {
    Text(&'a str),
    /// A number or a boolean, as Rust parses it.
    Other(String),
}

pub(crate) enum CallResult<'a> {
    Value(View<'a>),
    /// What the function's `Err` said.
    Objection(String),
    /// An argument, and the name of the type that cannot hold it.
    Misfit(&'a CallArgument<'a>, &'static str),
}
