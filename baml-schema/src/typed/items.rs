//! The items of a list in a reply that arrives in pieces, each as a Rust value.

use super::plans::TypePlan;
use super::reply::Reply;
use super::schema_trait::{BamlSchema, defaults, filled};
use super::settings::Settings;
use crate::constraint::Binding;
use crate::error::{Error, ErrorKind, Issue};
use crate::graph::Kind;
use crate::plan::Plan;
use crate::read::Slot;
use crate::reply::{Decoded, ItemSink, ItemStream, ListPath, Repair};
use crate::source::derived::types::{Shape, Type};
use crate::wording::quoted;
use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

/// Reads a reply as it arrives, and gives each item of one of its lists as soon as that has ended. Made by
/// [`Codec::items`](crate::Codec::items).
///
/// Whenever [`finish`](Self::finish) succeeds, the items after the last [`Restart`](ItemEvent::Restart) are the answer's
/// list, however the text was split.
///
/// ```
/// use baml_schema::{BamlSchema, Codec, ItemEvent};
///
/// #[derive(BamlSchema, Debug, PartialEq)]
/// struct Book {
///     #[baml(constraint = "this >= 1")]
///     pages: u32,
/// }
///
/// let mut books = Codec::<Vec<Book>>::new().items::<Book>("")?;
/// assert_eq!(books.push(r#"[{"pages": 88"#)?, []);
/// assert_eq!(books.push(r#"0}, {"pa"#)?, [ItemEvent::Item(Book { pages: 880 })]);
/// assert!(matches!(books.push(r#"ges": 0}]"#)?[..], [ItemEvent::Invalid(_)]));
/// # Ok::<(), baml_schema::Error>(())
/// ```
pub struct Items<T, I> {
    /// An error if the codec cannot decode.
    untyped: Result<Box<UntypedItems>, Error>,
    ty: PhantomData<fn() -> (T, I)>,
}

/// What [`Items`] has found in a chunk.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ItemEvent<I> {
    /// The next item. It has passed its constraints, but for those that need the rest of the answer.
    Item(I),
    /// The next item does not fit its type, or breaks a constraint. The paths are those in the whole answer.
    Invalid(Error),
    /// All the items before this were a draft. Forget them.
    Restart,
}

impl<T: BamlSchema, I: BamlSchema> Items<T, I> {
    pub(super) fn new(settings: &Settings, pointer: &str) -> Result<Self, Error> {
        let plan = settings.plan()?;
        let path = path_to_list(plan, pointer, &I::TYPE).map_err(|problem| {
            let problem = format!("there is no list of `{}` at {}: {problem}", I::TYPE, quoted(pointer));
            Error::new(ErrorKind::Unsupported, Issue::new("", problem))
        })?;
        Ok(Items { untyped: UntypedItems::new(settings, plan, path), ty: PhantomData })
    }

    /// Adds the next chunk of the reply, and gives what has happened in it. It fails as [`Stream::push`](crate::Stream::push)
    /// does. A bad item does not stop it.
    pub fn push(&mut self, chunk: &str) -> Result<Vec<ItemEvent<I>>, Error> {
        let mut events = Events { slot: None, list: Vec::new() };
        self.untyped.as_mut().map_err(|error| error.clone())?.push(chunk, &mut None::<T>, &mut events)?;
        Ok(events.list)
    }

    /// The last events, and what [`Codec::decode_reply`](crate::Codec::decode_reply) gives for the whole text.
    pub fn finish(self) -> (Vec<ItemEvent<I>>, Result<Reply<T>, Error>) {
        let mut events = Events { slot: None, list: Vec::new() };
        let reply = Reply::read(|slot| self.untyped?.finish(slot, &mut events));
        (events.list, reply)
    }
}

impl<T, I> fmt::Debug for Items<T, I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let length = self.untyped.as_ref().map_or(0, |untyped| untyped.stream.length());
        f.debug_struct("Items").field("length", &length).finish_non_exhaustive()
    }
}

struct Events<I> {
    slot: Option<I>,
    list: Vec<ItemEvent<I>>,
}

impl<I: BamlSchema> ItemSink for Events<I> {
    fn slot(&mut self) -> &mut dyn Slot {
        &mut self.slot
    }

    fn push(&mut self, item: Result<Decoded, Error>) {
        let (settings, decoded) = (defaults::<I>, self.slot.take());
        let item = item.and_then(|item| match (item, decoded) {
            (Decoded::InSlot, Some(item)) => Ok(item),
            (Decoded::InSlot, None) => filled(|_| Ok(())).map(|(item, ())| item),
            (Decoded::Json(value), _) => {
                filled(|slot| settings().decode(&value.to_string(), slot)).map(|(item, ())| item)
            }
        });
        self.list.reserve_exact(usize::from(self.list.is_empty()));
        self.list.push(item.map_or_else(ItemEvent::Invalid, ItemEvent::Item));
    }

    fn restart(&mut self) {
        self.list.push(ItemEvent::Restart);
    }
}

/// The way to the list at `pointer`, if `wanted` is the type of its items.
fn path_to_list(
    TypePlan { plan, item_types, .. }: &TypePlan,
    pointer: &str,
    wanted: &Type,
) -> Result<ListPath, String> {
    let (graph, mut path) = (&plan.graph, ListPath::new(&plan.graph, pointer)?);
    let declared = item_types.iter().find(|(list, _)| *list == path.list && !path.is_run_time).map(|(_, ty)| ty);
    // A `dynamic` field's strings and maps are read by the graph too.
    let layers = graph.search(path.item(graph).to, |id| {
        if graph[id].name.is_none() { graph[id].kind.children() } else { Vec::new() }
    });
    let is_foreign = declared.is_some_and(|ty| matches!(ty.shape, Shape::Foreign(_)));
    path.is_run_time |= !is_foreign && layers.iter().any(|&(id, _)| matches!(graph[id].kind, Kind::Dynamic(..)));
    match declared {
        Some(declared) if declared.reads_like(wanted) => Ok(path),
        _ if path.is_run_time && matches!(wanted.shape, Shape::Json) => Ok(path),
        Some(declared) if declared == wanted => {
            Err("its items are read through a wrapper or a conversion that this type lacks".to_owned())
        }
        Some(declared) => Err(format!("its items are `{declared}`")),
        None => Err("its items have a type that is known only at run time, so ask for `serde_json::Value`".to_owned()),
    }
}

/// The same for any types, with all that its decoder is made of.
struct UntypedItems {
    settings: Settings,
    plan: Arc<Plan>,
    bindings: Vec<Binding>,
    stream: ItemStream,
}

impl UntypedItems {
    fn new(settings: &Settings, TypePlan { plan, refs, .. }: &TypePlan, path: ListPath) -> Result<Box<Self>, Error> {
        let bindings = settings.bindings.resolve(refs)?;
        let stream = ItemStream::new(path, &plan.decoder(settings.limits, bindings.clone()));
        Ok(Box::new(UntypedItems { settings: settings.clone(), plan: plan.clone(), bindings, stream }))
    }

    fn push(&mut self, chunk: &str, slot: &mut dyn Slot, sink: &mut dyn ItemSink) -> Result<(), Error> {
        let Some(held_back) = self.stream.append(chunk, self.settings.limits)? else { return Ok(()) };
        self.stream.read(held_back, &self.plan.decoder(self.settings.limits, self.bindings.clone()), slot, sink)
    }

    fn finish(self, slot: &mut dyn Slot, sink: &mut dyn ItemSink) -> Result<Vec<Repair>, Error> {
        let decoder = self.plan.decoder(self.settings.limits, self.bindings);
        self.stream.finish(&decoder, slot, sink, &|value| self.settings.encode(value).ok())
    }
}
