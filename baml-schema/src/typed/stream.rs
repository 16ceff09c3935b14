//! A reply that arrives in pieces, read as a Rust type.

use super::plans::TypePlan;
use super::reply::Reply;
use super::schema_trait::BamlSchema;
use super::settings::Settings;
use crate::constraint::Binding;
use crate::error::{Error, ErrorKind, Issue};
use crate::json::Limits;
use crate::plan::Plan;
use crate::read::Slot;
use crate::reply::{PreviewStream, Repair};
use serde_json::Value;
use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

/// Reads a reply as it arrives. Made by [`Codec::stream`](crate::Codec::stream).
///
/// The preview grows in place, so looking at [`partial`](Self::partial) after every chunk costs time in
/// proportion to the reply's length. For the checked items of a list, use [`Items`](crate::Items).
///
/// ```
/// use baml_schema::{BamlSchema, Codec};
/// use serde_json::json;
///
/// #[derive(BamlSchema)]
/// struct Book {
///     title: String,
///     pages: u32,
/// }
///
/// let mut stream = Codec::<Book>::new().stream();
/// stream.push(r#"Here it is: {"title": "Middlem"#)?;
/// assert_eq!(stream.partial(), &json!({"title": "Middlem"}));
/// stream.push(r#"arch", "pages": 8"#)?;
/// assert_eq!(stream.partial(), &json!({"title": "Middlemarch"}));
/// stream.push("80}")?;
/// assert_eq!(stream.finish()?.value.pages, 880);
/// # Ok::<(), baml_schema::Error>(())
/// ```
pub struct Stream<T> {
    /// An error if the codec cannot decode at all.
    untyped: Result<Box<UntypedStream>, Error>,
    ty: PhantomData<fn() -> T>,
}

impl<T: BamlSchema> Stream<T> {
    pub(super) fn new(settings: &Settings) -> Self {
        Stream { untyped: UntypedStream::new(settings), ty: PhantomData }
    }

    /// Adds the next chunk of the reply.
    ///
    /// It fails only with [`ErrorKind::Limit`] or [`ErrorKind::Unbound`], and then
    /// [`finish`](Self::finish) does too. Any other problem waits for the whole text.
    pub fn push(&mut self, chunk: &str) -> Result<(), Error> {
        match &mut self.untyped {
            Ok(untyped) => untyped.push(chunk, &mut None::<T>),
            Err(error) if error.kind() == ErrorKind::Unbound => Err(error.clone()),
            Err(_) => Ok(()),
        }
    }

    /// The answer so far, in wire names and with the dialect's reshaping undone. It is null before the answer starts.
    ///
    /// It shows an unfinished string, and leaves out an unfinished number, key or enum value. It is a
    /// preview: it has passed no checks, and a later answer in the same reply may replace it. Once a reply
    /// with one answer is whole, it is that answer.
    pub fn partial(&self) -> &Value {
        self.untyped.as_ref().map_or(&Value::Null, |untyped| untyped.reader.partial())
    }

    /// Whether [`partial`](Self::partial) has a value at this JSON Pointer, and that value is whole. One that is not may
    /// look valid all the same, as a string that is cut short does.
    pub fn is_finished(&self, pointer: &str) -> bool {
        self.untyped.as_ref().is_ok_and(|untyped| untyped.reader.is_finished(pointer))
    }

    /// The hard constraints that finished values have failed so far, so that a caller can cancel early.
    ///
    /// Those that use `super`, a ref or a Rust function may wait for [`finish`](Self::finish).
    pub fn issues(&self) -> &[Issue] {
        self.untyped.as_ref().map_or(&[], |untyped| untyped.reader.issues())
    }

    /// What [`Codec::decode_reply`](crate::Codec::decode_reply) gives for the whole text.
    pub fn finish(self) -> Result<Reply<T>, Error> {
        Reply::read(|slot| self.untyped?.finish(slot))
    }
}

impl<T> fmt::Debug for Stream<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let length = self.untyped.as_ref().map_or(0, |untyped| untyped.reader.length());
        f.debug_struct("Stream").field("length", &length).finish_non_exhaustive()
    }
}

/// A stream of any type, with all that its decoder is made of.
struct UntypedStream {
    plan: Arc<Plan>,
    limits: Limits,
    bindings: Vec<Binding>,
    reader: PreviewStream,
}

impl UntypedStream {
    fn new(settings: &Settings) -> Result<Box<UntypedStream>, Error> {
        let (TypePlan { plan, refs, .. }, limits) = (settings.plan()?, settings.limits);
        let (bindings, reader) = (settings.bindings.resolve(refs)?, PreviewStream::new(&plan.graph, limits.depth));
        Ok(Box::new(UntypedStream { plan: plan.clone(), limits, bindings, reader }))
    }

    fn push(&mut self, chunk: &str, slot: &mut dyn Slot) -> Result<(), Error> {
        self.reader.push(chunk, &self.plan.decoder(self.limits, self.bindings.clone()), slot)
    }

    fn finish(self, slot: &mut dyn Slot) -> Result<Vec<Repair>, Error> {
        self.reader.finish(&self.plan.decoder(self.limits, self.bindings), slot)
    }
}
