//! The containers that are open, and the preview that they lead into.

use super::checks::Link;
use crate::graph::{Edge, NodeId};
use serde_json::Value;
use std::borrow::Cow;
use std::ops::Range;

/// A longer map key is not copied into the check of each value below it. Those wait for the map's end.
const MAX_CHECKED_KEY_BYTES: usize = 256;

#[derive(Default)]
pub(super) struct Spine {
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
        let (nodes, key, place) = (first..self.nodes.len(), Cow::Borrowed(""), Place::Nowhere);
        self.frames.push(Frame { index, role, nodes, edge, is_tried, has_unchecked: false, count: 0, key, place });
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

    /// The way to the current value, where every frame is certain.
    pub fn links(&self) -> impl Iterator<Item = Link<'_>> + Clone {
        self.frames.iter().map(|frame| match (self.nodes[frame.nodes.start], frame.is_keyed()) {
            (node, true) => Link::Key(node, &frame.key),
            (node, false) => Link::Item(node, frame.count - 1),
        })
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
                items.resize_with(items.len().max(index + 1), Value::default);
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
