//! Calls from a constraint to a Rust function.

use crate::source::derived::types::{Shape, Signature, Type};
use crate::typed::schema_trait::BamlSchema;
use crate::view::{Call, CallArgument, CallResult, View};
use std::marker::PhantomData;

impl<'a> Call<'a> {
    /// The computed argument at `index`, as the function's parameter type. `store` holds a converted one.
    pub fn argument<'s, T: FromArgument + ?Sized>(
        &mut self,
        index: usize,
        store: &'s mut Option<Box<T>>,
    ) -> Option<&'s T>
    where
        'a: 's,
    {
        let argument = self.arguments.get(index)?;
        T::from_argument(argument, store).or_else(|| {
            (self.answer)(CallResult::Misfit(argument, std::any::type_name::<T>()));
            None
        })
    }

    pub fn returned(&mut self, result: impl Returned) -> Option<()> {
        result.deliver(self);
        Some(())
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
        (call.answer)(CallResult::Value(self.__view()));
    }
}

#[diagnostic::do_not_recommend]
impl<E: std::fmt::Display> Returned for Result<(), E> {
    const TYPE: Type = Type::of(Shape::Bool);

    fn deliver(self, call: &mut Call<'_>) {
        (call.answer)(match self {
            Ok(()) => CallResult::Value(View::Bool(true)),
            Err(error) => CallResult::Objection(error.to_string()),
        });
    }
}

#[diagnostic::on_unimplemented(
    message = "a constraint cannot pass a ref or a computed value as `&{Self}`",
    note = "such an argument is a `&str`, a `&bool` or a reference to a number. Only a plain field path can have another type"
)]
pub trait FromArgument {
    fn from_argument<'s>(argument: &'s CallArgument<'_>, store: &'s mut Option<Box<Self>>) -> Option<&'s Self>;
}

#[diagnostic::do_not_recommend]
impl FromArgument for str {
    fn from_argument<'s>(argument: &'s CallArgument<'_>, _: &'s mut Option<Box<str>>) -> Option<&'s str> {
        if let CallArgument::Text(text) = argument { Some(text) } else { None }
    }
}

macro_rules! arguments {
    ($kind:ident: $($ty:ty)* => $fits:expr) => {$(
        #[diagnostic::do_not_recommend]
        impl FromArgument for $ty {
            fn from_argument<'s>(argument: &'s CallArgument<'_>, store: &'s mut Option<Box<Self>>) -> Option<&'s Self> {
                let CallArgument::$kind(text) = argument else { return None };
                Some(store.insert(Box::new(text.parse().ok().filter($fits)?)))
            }
        }
    )*};
}

arguments!(Other: bool i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize => |_| true);
arguments!(Other: f32 f64 => |float: &Self| float.is_finite());
arguments!(Text: char String => |_| true);

/// The types of a call's computed arguments, as a list of [`parameter`] markers that ends in `()`.
pub trait Parameters {
    const FIRST: Option<&'static Signature>;
}

impl Parameters for () {
    const FIRST: Option<&'static Signature> = None;
}

impl<T: BamlSchema + ?Sized, Rest: Parameters> Parameters for (PhantomData<T>, Rest) {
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
