//! `dynamic`: a field that holds JSON whose type a codec defines.

use crate::error::IssueKind;
use crate::graph::Violation;
use crate::typed::impls::prelude::*;
use serde_json::{Map, Value};

/// A type that can have `#[baml(dynamic)]`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot hold a type that is defined at run time",
    label = "has `dynamic`",
    note = "use `String`, `serde_json::Value` or `serde_json::Map<String, Value>`, also inside `Option` and `Vec`"
)]
pub trait Dynamic: BamlSchema + Sized {
    /// The same, with `Defined` around a string or a map.
    type Read: BamlSchema;

    fn from_read(read: Self::Read) -> Self;
}

/// A string or a map that is read as the type that its node was given.
pub struct Defined<T>(T);

macro_rules! defined {
    ($($ty:ty: $variant:ident, $noun:literal;)*) => {$(
        impl BamlSchema for Defined<$ty> {
            const TYPE: Type = <$ty>::TYPE;
            type __Owned = Self;

            fn __read(reader: &mut Reader<'_>, node: NodeId) -> Result<Self, Stop> {
                if !reader.is_dynamic(node) {
                    return <$ty>::__read(reader, node).map(Defined);
                }
                reader.dynamic(node, |value| match value {
                    Value::$variant(value) => Ok(Defined(value)),
                    _ => Err(misfit($noun)),
                })
            }
        }

        #[diagnostic::do_not_recommend]
        impl Dynamic for $ty {
            type Read = Defined<$ty>;

            fn from_read(read: Self::Read) -> Self {
                read.0
            }
        }
    )*};
}

defined! {
    String: String, "a string";
    Map<String, Value>: Object, "an object";
}

/// An imported schema with no `type` admits values of every kind.
fn misfit(noun: &str) -> Violation {
    Violation { steps: Vec::new(), kind: IssueKind::WrongType, message: format!("expected {noun}") }
}

impl<T: Reflect> Reflect for Defined<T> {
    fn __view(&self) -> View<'_> {
        self.0.__view()
    }
}

#[diagnostic::do_not_recommend]
impl Dynamic for Value {
    type Read = Value;

    fn from_read(read: Value) -> Value {
        read
    }
}

#[diagnostic::do_not_recommend]
impl<T: Dynamic> Dynamic for Option<T> {
    type Read = Option<T::Read>;

    fn from_read(read: Self::Read) -> Self {
        read.map(T::from_read)
    }
}

#[diagnostic::do_not_recommend]
impl<T: Dynamic> Dynamic for Vec<T> {
    type Read = Vec<T::Read>;

    fn from_read(read: Self::Read) -> Self {
        read.into_iter().map(T::from_read).collect()
    }
}
