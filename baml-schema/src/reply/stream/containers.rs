//! The containers that are open, and the preview's value, in which they lead to the place for the next one.

use crate::graph::{EdgeId, NodeId};
use crate::json::pointer_steps;
use crate::reply::bytes::is_same;
use crate::reply::growth::SlowGrowth;
use serde_json::{Map, Value};
use std::ops::Range;

/// A longer map key is not copied into the check of each value below it. Those wait for the map's end.
const MAX_CHECKED_KEY_BYTES: usize = 256;

#[derive(Default)]
pub(super) struct OpenContainers {
    pub value: Value,
    /// From the outside in.
    pub frames: Vec<Frame>,
    /// What the containers may be. Each has a range of these.
    pub nodes: Vec<NodeId>,
    /// The wire names of their current keys. Each has a range of this.
    keys: String,
    /// What the answer itself waits for.
    pub waits: Waits,
}

/// An open object or list.
pub(super) struct Frame {
    /// Its piece, or `None` for the list that one item stands for.
    pub index: Option<usize>,
    pub role: Role,
    pub ty: FrameType,
    pub nodes: Range<usize>,
    pub waits: Waits,
    /// How many bytes of it have been read a second time.
    pub reread: usize,
    /// How many values it has had, the current one included.
    pub count: usize,
    key: Range<usize>,
    pub destination: Destination,
}

/// What is known of a container's type when it opens.
#[derive(Clone, Copy)]
pub(super) struct FrameType {
    /// Its declared type, if only one is expected.
    pub edge: Option<EdgeId>,
    /// It is sure to have that type.
    pub is_certain: bool,
    /// Only trying will tell which of its nodes it is.
    pub is_tried: bool,
}

/// What must end before the preview of a value, and its checks, are sure to be complete and right.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Waits {
    #[default]
    Nothing,
    /// The value itself, if its type is certain, and else the nearest such container around it.
    Container,
    Reply,
}

/// Its tag has a byte of its own, which is quicker to test for each piece than a niche in the string.
#[repr(u8)]
pub(super) enum Role {
    Object,
    List,
    /// An object that stands for a tuple.
    Tuple,
    /// An object that stands for its one member, which may be null.
    Nullable,
    /// A list that stands for a map.
    Entries,
    /// An item of that list, with its key.
    Entry(String),
}

/// Where a container's current value goes in the preview.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Destination {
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
        self.ty.is_certain && !self.ty.is_tried && self.nodes.len() == 1 && self.key.len() <= MAX_CHECKED_KEY_BYTES
    }

    /// The key of its current value in the preview.
    #[inline]
    fn name<'k>(&'k self, keys: &'k str) -> &'k str {
        if let Role::Entry(name) = &self.role { name } else { &keys[self.key.clone()] }
    }

    #[inline]
    fn name_bytes<'k>(&'k self, keys: &'k str) -> &'k [u8] {
        if let Role::Entry(name) = &self.role { name.as_bytes() } else { &keys.as_bytes()[self.key.clone()] }
    }
}

impl OpenContainers {
    /// Opens a container that may be any of the nodes from `first` on.
    #[inline]
    pub fn open(&mut self, index: Option<usize>, role: Role, first: usize, ty: FrameType) {
        let (nodes, key) = (first..self.nodes.len(), self.keys.len()..self.keys.len());
        let (waits, destination) = (Waits::Nothing, Destination::Nowhere);
        self.frames.push(Frame { index, role, ty, nodes, waits, reread: 0, count: 0, key, destination });
    }

    #[inline]
    pub fn close(&mut self) -> Option<Frame> {
        let frame = self.frames.pop()?;
        self.nodes.truncate(frame.nodes.start);
        self.keys.truncate(frame.key.start);
        self.add_reread(frame.reread);
        Some(frame)
    }

    /// Moves the innermost object on to its next member.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn next_member(&mut self, key: &str, destination: Destination) {
        let Some(frame) = self.frames.last_mut() else { return };
        self.keys.truncate(frame.key.start);
        self.keys.push_str(key);
        (frame.key.end, frame.count, frame.destination) = (self.keys.len(), frame.count + 1, destination);
    }

    /// The wire name of a frame's current key.
    pub fn key(&self, frame: &Frame) -> &str {
        &self.keys[frame.key.clone()]
    }

    /// The likeliest node of the innermost container.
    #[inline]
    pub fn node(&self) -> Option<NodeId> {
        self.nodes[self.frames.last()?.nodes.clone()].first().copied()
    }

    /// The innermost container and its node, if it can be only one.
    #[inline]
    pub fn sole_node(&self) -> Option<(&Frame, NodeId)> {
        let frame = self.frames.last().filter(|frame| frame.nodes.len() == 1)?;
        Some((frame, self.nodes[frame.nodes.start]))
    }

    /// Keeps those of the innermost container's nodes that pass, unless none does.
    #[inline]
    pub fn narrow(&mut self, mut passes: impl FnMut(&Self, NodeId) -> bool) {
        let Some(range) = self.frames.last().map(|frame| frame.nodes.clone()) else { return };
        let mut end = range.start;
        for at in range.clone() {
            if passes(self, self.nodes[at]) {
                self.nodes.swap(end, at);
                end += 1;
            }
        }
        if let Some(frame) = self.frames.last_mut().filter(|_| end > range.start) {
            frame.nodes.end = end;
            self.nodes.truncate(end);
        }
    }

    /// Has the innermost container wait, or else the answer.
    #[inline]
    pub fn wait_for(&mut self, waits: Waits) {
        let own = self.frames.last_mut().map_or(&mut self.waits, |holder| &mut holder.waits);
        *own = waits.max(*own);
    }

    pub fn add_reread(&mut self, bytes: usize) {
        if let Some(holder) = self.frames.last_mut() {
            holder.reread += bytes;
        }
    }

    /// Whether the preview of the innermost object has this key.
    pub fn has_key(&self, key: &str) -> bool {
        let holders = self.frames.split_last().map_or(&[][..], |(_, holders)| holders);
        let object = holders.iter().try_fold(&self.value, |value, frame| match frame.destination {
            Destination::Same => Some(value),
            Destination::Index(index) => value.get(index),
            Destination::Key => value.get(frame.name(&self.keys)),
            Destination::Nowhere => None,
        });
        object.is_some_and(|object| object.get(key).is_some())
    }

    /// Whether `pointer` leads to the root, to an open container, or to the current value if that `has_begun`.
    pub fn is_on_way(&self, pointer: &str, has_begun: bool) -> bool {
        let mut steps = pointer_steps(pointer);
        let frames = &self.frames[..self.frames.len().saturating_sub(usize::from(!has_begun))];
        let agrees = frames.iter().all(|frame| match frame.destination {
            Destination::Same => true,
            Destination::Key => steps.next().is_none_or(|step| step == frame.name(&self.keys)),
            Destination::Index(index) => steps.next().is_none_or(|step| step.parse() == Ok(index)),
            Destination::Nowhere => steps.next().is_none(),
        });
        agrees && steps.next().is_none()
    }

    /// The current value, if it has been put in.
    #[inline]
    pub fn current(&mut self) -> Option<&mut Value> {
        follow(&mut self.value, &self.frames, &self.keys)
    }

    #[inline]
    pub fn put(&mut self, value: Value) {
        let is_wrapped =
            matches!(self.frames.last(), Some(Frame { role: Role::Nullable, destination: Destination::Same, .. }));
        let frames = &self.frames[..self.frames.len() - usize::from(is_wrapped)];
        let Some((frame, holders)) = frames.split_last() else { return self.value = value };
        match (frame.destination, follow(&mut self.value, holders, &self.keys)) {
            (Destination::Key, Some(Value::Object(members))) => {
                drop(members.insert(frame.name(&self.keys).to_owned(), value))
            }
            (Destination::Index(index), Some(Value::Array(items))) if index < items.len() => items[index] = value,
            (Destination::Index(index), Some(Value::Array(items))) => {
                // A list of one would otherwise have room for four values, for two bytes of text.
                if items.is_empty() {
                    items.reserve_exact(1);
                }
                while items.len() < index {
                    items.push_growing_slowly(Value::Null);
                }
                items.push_growing_slowly(value);
            }
            // A flattened map that was read again as a whole.
            (Destination::Same, Some(Value::Object(members))) => {
                members.extend(if let Value::Object(entries) = value { entries } else { Map::new() });
            }
            _ => {}
        }
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn follow<'v>(mut value: &'v mut Value, frames: &[Frame], keys: &str) -> Option<&'v mut Value> {
    for frame in frames {
        value = match (frame.destination, value) {
            (Destination::Same, value) => value,
            (Destination::Index(index), Value::Array(items)) => items.get_mut(index)?,
            (Destination::Key, Value::Object(members)) => {
                // Where keys keep their order it is the last, which spares a look-up.
                if members.keys().next_back().is_some_and(|last| is_same(last.as_bytes(), frame.name_bytes(keys))) {
                    members.values_mut().next_back()?
                } else {
                    members.get_mut(frame.name(keys))?
                }
            }
            _ => return None,
        };
    }
    Some(value)
}
