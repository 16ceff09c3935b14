//! The containers that are open, and the preview that they lead into.

use super::checks::Link;
use crate::graph::{Edge, Graph, NodeId};
use crate::reply::fit::only_node;
use crate::reply::sparing::Sparing;
use serde_json::Value;
use std::borrow::Cow;
use std::ops::Range;

/// A longer map key is not copied into the check of each value below it. Those wait for the map's end.
const MAX_CHECKED_KEY_BYTES: usize = 256;

pub(super) struct Spine {
    graph: &'static Graph,
    pub value: Value,
    pub frames: Vec<Frame>,
    /// What the containers may be. Each has a range of these.
    pub nodes: Vec<NodeId>,
}

/// An open object or list.
pub(super) struct Frame {
    /// Its piece, or `None` for the list that one item stands for.
    pub index: Option<usize>,
    pub role: Role,
    pub nodes: Range<usize>,
    /// Its type, past wrappers and an optional, if that is certain.
    ty: Option<NodeId>,
    /// The position of the outermost open container of that type, which may be its own.
    outermost: usize,
    /// How many bytes the checks of the values in it have read.
    pub reread: usize,
    /// Its own declared type, if that is certain.
    pub edge: Option<&'static Edge>,
    /// Only trying will tell which of `nodes` it is.
    pub is_tried: bool,
    /// Some value in it could not be checked on its own.
    pub has_unchecked: bool,
    /// How many values it has had, the current one included.
    pub count: usize,
    /// The current value's key on the wire.
    pub key: Cow<'static, str>,
    pub place: Place,
}

#[derive(Clone, PartialEq, Eq)]
pub(super) enum Role {
    Object,
    List,
    /// An object that stands for a tuple.
    Tuple,
    /// A list that stands for a map.
    Entries,
    /// An item of that list, with its key.
    Entry(String),
}

/// Where a container's current value goes in the preview.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Place {
    Key,
    Index(usize),
    /// It is an entry or a flattened map, which fills the container's own object.
    Same,
    Nowhere,
}

impl Frame {
    #[inline]
    pub fn is_keyed(&self) -> bool {
        !matches!(self.role, Role::List | Role::Entries)
    }

    /// Whether the way through it to the current value is beyond doubt.
    #[inline]
    pub fn is_certain(&self) -> bool {
        self.edge.is_some() && !self.is_tried && self.nodes.len() == 1 && self.key.len() <= MAX_CHECKED_KEY_BYTES
    }

    #[inline]
    fn name(&self) -> &str {
        if let Role::Entry(name) = &self.role { name } else { &self.key }
    }
}

impl Spine {
    pub fn new(graph: &'static Graph) -> Spine {
        Spine { graph, value: Value::Null, frames: Vec::new(), nodes: Vec::new() }
    }

    /// Opens a container that may be any of the nodes from `first` on.
    #[inline]
    pub fn open(
        &mut self,
        index: Option<usize>,
        role: Role,
        first: usize,
        edge: Option<&'static Edge>,
        is_tried: bool,
    ) {
        let ty = match role {
            Role::Entry(_) => self.nodes.get(first).copied(),
            _ => edge.map(|edge| only_node(self.graph, edge.to)),
        };
        let is_recursive = ty.is_some_and(|ty| self.graph[ty].facts.recursive);
        let outermost = is_recursive.then(|| self.frames.iter().position(|frame| frame.ty == ty)).flatten();
        let outermost = outermost.unwrap_or(self.frames.len());
        let (nodes, key, place) = (first..self.nodes.len(), Cow::Borrowed(""), Place::Nowhere);
        self.frames.push(Frame {
            index,
            role,
            nodes,
            ty,
            outermost,
            reread: 0,
            edge,
            is_tried,
            has_unchecked: false,
            count: 0,
            key,
            place,
        });
    }

    #[inline]
    pub fn close(&mut self) -> Option<Frame> {
        self.frames.pop().inspect(|frame| self.nodes.truncate(frame.nodes.start))
    }

    /// The likeliest node of the innermost container.
    #[inline]
    pub fn node(&self) -> Option<NodeId> {
        self.nodes[self.frames.last()?.nodes.clone()].first().copied()
    }

    /// Keeps those of the innermost container's nodes that pass, unless none does.
    #[inline]
    pub fn narrow(&mut self, mut passes: impl FnMut(NodeId) -> bool) {
        let Some(Frame { nodes: range, .. }) = self.frames.last_mut() else { return };
        let mut end = range.start;
        for at in range.clone() {
            if passes(self.nodes[at]) {
                self.nodes.swap(end, at);
                end += 1;
            }
        }
        if end > range.start {
            range.end = end;
            self.nodes.truncate(end);
        }
    }

    /// Leaves the current value to be checked with its container.
    pub fn defer_check(&mut self) {
        if let Some(holder) = self.frames.last_mut() {
            holder.has_unchecked = true;
        }
    }

    /// Counts bytes that checks have read again inside the innermost container.
    pub fn add_reread(&mut self, bytes: usize) {
        if let Some(holder) = self.frames.last_mut() {
            holder.reread += bytes;
        }
    }

    /// Whether a container that has just closed lies inside another of its type.
    pub fn is_inside_its_like(&self, closed: &Frame) -> bool {
        closed.outermost < self.frames.len()
    }

    /// The way to the current value, where every frame is certain.
    pub fn links(&self) -> impl Iterator<Item = Link<'_>> {
        self.frames.iter().map(|frame| self.link(frame))
    }

    /// A way to a value of the same field or item that goes round no recursive type, from the inside out.
    pub fn short_links(&self) -> impl Iterator<Item = Link<'_>> + Clone {
        let holder = |frame: &&Frame| self.frames[..frame.outermost].last();
        std::iter::successors(self.frames.last(), holder).map(|frame| self.link(frame))
    }

    fn link<'k>(&self, frame: &'k Frame) -> Link<'k> {
        let node = self.nodes[frame.nodes.start];
        if frame.is_keyed() { Link::Key(node, &frame.key) } else { Link::Item(node, frame.count - 1) }
    }

    /// The current value, if it has been put in.
    #[inline]
    pub fn current(&mut self) -> Option<&mut Value> {
        follow(&mut self.value, &self.frames)
    }

    #[inline]
    pub fn put(&mut self, value: Value) {
        let Some((frame, holders)) = self.frames.split_last() else { return self.value = value };
        match (frame.place, follow(&mut self.value, holders)) {
            (Place::Key, Some(Value::Object(members))) => drop(members.insert(frame.name().to_owned(), value)),
            (Place::Index(index), Some(Value::Array(items))) => {
                // A list of one would otherwise have room for four values, for two bytes of text.
                items.reserve_exact(usize::from(items.is_empty()));
                while items.len() <= index {
                    items.push_sparingly(Value::Null);
                }
                items[index] = value;
            }
            _ => {}
        }
    }
}

#[inline]
fn follow<'v>(mut value: &'v mut Value, frames: &[Frame]) -> Option<&'v mut Value> {
    for frame in frames {
        value = match (frame.place, value) {
            (Place::Same, value) => value,
            (Place::Index(index), Value::Array(items)) => items.get_mut(index)?,
            (Place::Key, Value::Object(members)) => {
                // Where keys keep their order it is the last, which spares a look-up.
                if members.keys().next_back().is_some_and(|last| last == frame.name()) {
                    members.values_mut().next_back()?
                } else {
                    members.get_mut(frame.name())?
                }
            }
            _ => return None,
        };
    }
    Some(value)
}
