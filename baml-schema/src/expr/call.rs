//! Calls from a constraint to a Rust function.

use super::{Data, Failure, Number, Outcome, Value};
use crate::reflect::rule::Signature;
use crate::reflect::{Shape, Type};
use crate::{BamlSchema, wording};
use std::any::Any;
use std::marker::PhantomData;

/// One call: generated code takes its arguments from here, and leaves the result here.
pub struct Call<'a> {
    /// Which of the constraint's calls this is.
    pub number: usize,
    arguments: &'a [Data],
    max_depth: usize,
    result: Outcome<Data>,
    objection: Option<String>,
}

impl<'a> Call<'a> {
    pub(super) fn new(number: usize, arguments: &'a [Data], max_depth: usize) -> Self {
        Call { number, arguments, max_depth, result: Ok(Data::None), objection: None }
    }

    /// The computed argument at `index`, as the function's parameter type. `store` holds a converted one.
    pub fn argument<'s, T: Argument + ?Sized>(
        &mut self,
        index: usize,
        store: &'s mut Option<Box<dyn Any>>,
    ) -> Option<&'s T>
    where
        'a: 's,
    {
        let data = self.arguments.get(index)?;
        T::from_argument(Computed(data), store).or_else(|| {
            let (given, wanted) = (wording::excerpt(&data.to_string()), std::any::type_name::<T>());
            self.result = Err(Failure::invalid(format!("{given} does not fit the function's `{wanted}`")));
            None
        })
    }

    pub fn returned(&mut self, result: impl Returned) -> Option<()> {
        result.deliver(self);
        Some(())
    }

    /// The result, and what the function said if that was `Err`.
    pub(super) fn finish(self) -> (Outcome<Data>, Option<String>) {
        (self.result, self.objection)
    }
}

#[diagnostic::on_unimplemented(
    message = "a constraint cannot use the `{Self}` that this function returns",
    note = "return a `bool`, a `Result<(), impl Display>`, or any other type that implements `BamlSchema`"
)]
pub trait Returned {
    const TYPE: Type;

    fn deliver(self, call: &mut Call<'_>);
}

#[diagnostic::do_not_recommend]
impl<T: BamlSchema> Returned for T {
    const TYPE: Type = T::__INNERMOST;

    fn deliver(self, call: &mut Call<'_>) {
        call.result = Data::copy(self.__view(), call.max_depth);
    }
}

impl<E: std::fmt::Display> Returned for Result<(), E> {
    const TYPE: Type = Type::of(Shape::Bool);

    fn deliver(self, call: &mut Call<'_>) {
        call.result = Ok(Data::Bool(self.is_ok()));
        call.objection = self.err().map(|error| wording::reason(&error.to_string()));
    }
}

pub struct Computed<'a>(&'a Data);

#[diagnostic::on_unimplemented(
    message = "a constraint cannot pass a ref or a computed value as `&{Self}`",
    note = "such an argument is a `&str`, a `&bool` or a reference to a number. Only a plain field path can have another type"
)]
pub trait Argument: BamlSchema {
    fn from_argument<'s>(value: Computed<'s>, store: &'s mut Option<Box<dyn Any>>) -> Option<&'s Self>;
}

impl Argument for str {
    fn from_argument<'s>(value: Computed<'s>, _: &'s mut Option<Box<dyn Any>>) -> Option<&'s str> {
        match value.0 {
            Data::Text(text) => Some(text),
            Data::Ranked(ranked) => Some(&ranked.text),
            Data::Record(record) if record.definition.is_enum() => Some(record.variant.name),
            _ => None,
        }
    }
}

macro_rules! arguments {
    ($($ty:ty)* => |$value:ident| $convert:expr) => {$(
        impl Argument for $ty {
            fn from_argument<'s>(value: Computed<'s>, store: &'s mut Option<Box<dyn Any>>) -> Option<&'s Self> {
                let $value = Value::Data(value.0.clone());
                let converted: Self = $convert;
                store.insert(Box::new(converted)).downcast_ref()
            }
        }
    )*};
}

arguments!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize => |value| value.number().ok()?.to_string().parse().ok()?);
arguments!(f32 => |value| Some(value.number().ok()?.to_f64() as f32).filter(|float| float.is_finite())?);
arguments!(f64 => |value| value.number().map(Number::to_f64).ok()?);
arguments!(bool => |value| value.boolean().ok()?);
arguments!(char => |value| value.as_str()?.parse().ok()?);
arguments!(String => |value| value.name()?.to_owned());

/// The types of a call's computed arguments, as a list of [`parameter`] markers that ends in `()`.
pub trait Parameters {
    const FIRST: Option<&'static Signature>;
}

impl Parameters for () {
    const FIRST: Option<&'static Signature> = None;
}

impl<T: Argument + ?Sized, Rest: Parameters> Parameters for (PhantomData<T>, Rest) {
    const FIRST: Option<&'static Signature> = Some(&Signature { ty: T::TYPE, next: Rest::FIRST });
}

/// Stands for an argument in the closure given to [`signature`], which is never run.
pub fn parameter<'a, T: ?Sized>(_marker: PhantomData<T>) -> &'a T {
    unreachable!("a signature's closure is only inspected")
}

/// Learns a function's types from a closure that calls it.
pub const fn signature<R: Returned, P: Parameters>(_call: fn() -> (R, P)) -> Signature {
    Signature { ty: R::TYPE, next: P::FIRST }
}
